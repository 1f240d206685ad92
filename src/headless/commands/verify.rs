//! The `verify` command: plays replays and compares the state with their checksums and state logs.

use std::path::{Path, PathBuf};

use oxcade_console::script::ScriptPlayer;
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::script::ScriptHeader;

use crate::disk;
use crate::output::{print_diagnostic, print_result};
use crate::state_log::{check_checksums, find_state_changes};

/// The arguments of `verify`.
#[derive(Debug, clap::Args)]
pub struct VerifyArgs {
    /// Replays, screenshots with an embedded replay, or scripts with a .state file
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(crate) fn verify_replays(carts: &[Cartridge], args: &VerifyArgs) -> Result<(), Problem> {
    let mut failure_count = 0;
    for path in &args.files {
        match verify_replay(carts, path).map_err(|problem| problem.in_file(path.display())) {
            Ok(summary) => print_result(format_args!("ok  {}: {summary}", path.display()))?,
            Err(problem) if args.files.len() == 1 => return Err(problem),
            Err(problem) => {
                failure_count += 1;
                print_diagnostic(format_args!("error: {problem}"));
            }
        }
    }
    if failure_count == 0 {
        Ok(())
    } else {
        Err(Problem::new(format!("{failure_count} of {} replays failed", args.files.len())))
    }
}

/// Verifies the replay at `path`, and returns a summary.
fn verify_replay(carts: &[Cartridge], path: &Path) -> Result<String, Problem> {
    let script = disk::read_script(path)?;
    let mut player = ScriptPlayer::new(carts, ScriptHeader::default());
    if let Err(problem) = player.play(&script, &mut |_, _| Ok(())) {
        // An earlier divergence is the likely cause of the error.
        return check_checksums(&mut player, &script).and(Err(problem));
    }
    let changes = find_state_changes(path, &script, &mut player)?;
    if let Some(problem) = changes.rules {
        return Err(problem);
    }
    let checksum_count = player.checksum_count();
    if checksum_count == 0 && !changes.has_log {
        return Err(changes.others.unwrap_or_else(|| {
            Problem::new("it has no checksums and no .state file, so there is nothing to verify")
                .hint("record a replay with 'oxcade --record FILE', or play this script with 'run'")
        }));
    }
    let end_tick = player.end_tick();
    let last_checked_tick = if changes.has_log { end_tick } else { player.last_checksum_tick() };
    let unchecked_ticks = end_tick - last_checked_tick;
    let log_suffix = if changes.has_log { "; every tick matches its .state file" } else { "" };
    let other_changes_suffix = changes.others.map(|changes| format!("\n  {changes}")).unwrap_or_default();
    let unchecked_suffix =
        if unchecked_ticks > 0 { format!("; the last {unchecked_ticks} ticks have no check") } else { String::new() };
    let revision =
        player.revisions().map(|(recorded, current)| format!("; recorded with revision {recorded}, this is {current}"));
    let has_snapshot = player.console()?.timeline().is_some_and(|timeline| timeline.boot().snapshot.is_some());
    let snapshot_suffix = if has_snapshot { "; it starts from a snapshot" } else { "" };
    let changed_frames_suffix = match player.frame_mismatches().len() {
        0 => String::new(),
        count => format!("; format 1 checks pictures, not rules, and {count} look different now"),
    };
    Ok(format!(
        "{last_checked_tick} ticks, {checksum_count} checks{log_suffix}{snapshot_suffix}{unchecked_suffix}\
         {changed_frames_suffix}{}{other_changes_suffix}",
        revision.unwrap_or_default()
    ))
}
