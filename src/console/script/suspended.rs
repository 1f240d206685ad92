//! Loads a suspended game, from its latest snapshot or else from its whole replay.

use oxcade_core::Problem;
use oxcade_core::runtime_api::{BootConfig, Cartridge};
use oxcade_runtime::script::{extract_checkpoint_replay, format_replay_header};
use oxcade_runtime::timeline::Timeline;

use super::loading::{load_race, parse_header};
use crate::command::{Command, SuspendedGame};
use crate::launcher::find_cart;
use crate::race::{Race, RaceSource};
use crate::replay::Replay;

const CHANGED_MESSAGE: &str = "The cart has changed since it was played.";

/// Loads the file `replay` of the suspended game `game_id`. Returns the command that resumes it, or else reports why
/// it cannot go on.
pub(crate) fn load_suspended_game(
    carts: &[Cartridge],
    game_id: u64,
    replay: Result<String, Problem>,
    race: Option<Box<Race>>,
) -> Command {
    let load = |text: String| {
        // The last line is incomplete if the process was killed while writing it.
        let complete_lines = &text[..text.rfind('\n').map_or(0, |index| index + 1)];
        let timeline = adopt_current_revision(carts, load_timeline(carts, complete_lines)?);
        // If only the ghost no longer plays, the game continues without it.
        let load_stored_race = || load_race(carts, RaceSource::parse_header(complete_lines)?).ok();
        let race = race.filter(|race| race.is_same_game(timeline.run())).or_else(load_stored_race);
        Ok(SuspendedGame { game_id, timeline, race })
    };
    match replay.and_then(load) {
        Ok(game) => Command::Resume(Box::new(game)),
        Err(problem) => Command::ReportUnplayableGame { game_id, reason: problem.to_string() },
    }
}

/// Tries the latest snapshot with the input after it, then that snapshot alone, and then the whole replay.
fn load_timeline(carts: &[Cartridge], text: &str) -> Result<Timeline, Problem> {
    let checkpoint_replay = extract_checkpoint_replay(text);
    let latest = checkpoint_replay.as_deref().unwrap_or(text);
    let Some(snapshot_result) = restore_header_snapshot(carts, latest) else { return play_verified(carts, text) };
    match snapshot_result {
        // Under new rules, the last ticks could end the game before any checksum differs.
        Ok(restored) => {
            Ok(play_verified(carts, latest).ok().filter(|game| game.run().is_game_in_progress()).unwrap_or(restored))
        }
        Err(problem) => play_verified(carts, text).map_err(|_| Problem::new(CHANGED_MESSAGE).hint(problem.message)),
    }
}

fn play_verified(carts: &[Cartridge], text: &str) -> Result<Timeline, Problem> {
    let replay = Replay::open_unchecked(carts, text)?;
    if replay.warning.is_some() { Err(Problem::new(CHANGED_MESSAGE)) } else { Ok(replay.timeline) }
}

/// Moves a game of an earlier revision to the current rules, if its cart has snapshots.
fn adopt_current_revision(carts: &[Cartridge], timeline: Timeline) -> Timeline {
    let info = timeline.cartridge().info;
    if timeline.run().instance().context().revision() == info.revision {
        return timeline;
    }
    timeline.capture_boot().and_then(|boot| restore_snapshot(carts, info.id, boot)).unwrap_or(timeline)
}

/// Restores the snapshot in the header of `replay` under the current rules. Returns `None` if it has no snapshot.
pub(crate) fn restore_header_snapshot(carts: &[Cartridge], replay: &str) -> Option<Result<Timeline, Problem>> {
    let mut header = parse_header(replay);
    header.boot.snapshot.as_ref()?;
    header.boot.seed = header.seed.unwrap_or(0);
    Some(restore_snapshot(carts, &header.cart?, header.boot))
}

fn restore_snapshot(carts: &[Cartridge], cart: &str, mut boot: BootConfig) -> Result<Timeline, Problem> {
    let info = carts[find_cart(carts, cart)?].info;
    boot.revision = Some(info.revision);
    // An option that was removed, or whose value was, reverts to its default.
    boot.options.retain(|(key, value)| info.parse_option(key, value).is_ok());
    play_verified(carts, &format_replay_header(info.id, &boot))
}
