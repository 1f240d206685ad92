//! Random testing: many short episodes of random input through the whole console.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use oxcade_console::find_cart;
use oxcade_console::script::ScriptPlayer;
use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Problem, Rng};
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::script::ScriptHeader;

use super::determinism::BaselineRun;
use super::fault::{Episode, Failure, Fault, FaultKind};
use super::fixed_options::FixedOptions;
use super::memory::MemoryLimit;
use super::progress::{ProgressCallback, ProgressEvent};
use super::random_input::RandomInputGenerator;
use super::script_check::{RENDER_INTERVAL, check_script_without_delay, detect_fault, observe_tick};
use super::shrink::{self, Shrinkable};

/// The length of an episode. Short episodes cover more seeds and options, and their failures shrink faster.
const EPISODE_TICKS: u64 = 5000;
/// A restart counts as at least this many ticks, for the cost of its boot.
const MIN_RESTART_TICKS: u32 = 60;
/// The number of episodes that the clock check replays after a delay.
const CLOCK_CHECK_EPISODE_COUNT: u64 = 4;
/// The total number of ticks that shrinking one failure may simulate.
const SHRINK_TICK_BUDGET: u64 = 1_500_000;

/// Plays `ticks` ticks of random input on all cores. If `flags` names no cart, it also tests the console's menus.
pub fn run_random_episodes(
    carts: &[Cartridge],
    flags: &ScriptHeader,
    ticks: u64,
    progress: ProgressCallback,
) -> Result<Option<Failure>, Problem> {
    ScriptPlayer::new(carts, flags.clone()).console()?;
    let next_episode = AtomicU64::new(0);
    let first_failure = Mutex::new(None::<(u64, Episode, Fault)>);
    let lock_first_failure = || first_failure.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let run_worker = || {
        loop {
            let episode_index = next_episode.fetch_add(1, Ordering::Relaxed);
            let length = get_episode_length(episode_index, ticks);
            if length == 0 || lock_first_failure().as_ref().is_some_and(|found| found.0 < episode_index) {
                return;
            }
            let found = check_episode(carts, flags, episode_index, length);
            progress(ProgressEvent::Ticks(length.into()));
            if let Some((episode, fault)) = found {
                let mut earliest = lock_first_failure();
                if earliest.as_ref().is_none_or(|found| episode_index < found.0) {
                    *earliest = Some((episode_index, episode, fault));
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(run_worker);
        }
    });
    let Some((_, episode, fault)) = lock_first_failure().take() else { return Ok(None) };
    progress(ProgressEvent::Minimizing);
    Ok(Some(shrink_failure(carts, flags, episode, fault)))
}

/// Plays `ticks` ticks and returns the first fault. Input that changes a fixed option restarts from a new boot.
fn check_episode(
    carts: &[Cartridge],
    flags: &ScriptHeader,
    episode_index: u64,
    ticks: u32,
) -> Option<(Episode, Fault)> {
    let mut ticks_left = ticks;
    while ticks_left > 0 {
        let (episode, mut player, result) = play_episode(carts, flags, episode_index, ticks - ticks_left, ticks_left);
        // Generated lines are always valid, so any other error is a panic during boot or in the console.
        let detected = detect_fault(result, &mut player);
        let to_panic_fault = |Problem { message, .. }| Some(Fault { kind: FaultKind::Panic, message });
        if let Some(fault) = detected.unwrap_or_else(to_panic_fault) {
            return Some((episode, fault));
        }
        ticks_left = ticks_left.saturating_sub(player.console().ok()?.ticks().max(MIN_RESTART_TICKS));
    }
    None
}

fn get_episode_length(episode_index: u64, ticks: u64) -> u32 {
    ticks.saturating_sub(episode_index * EPISODE_TICKS).min(EPISODE_TICKS) as u32
}

/// Plays up to `ticks` ticks from a new boot. `elapsed_ticks`, the length of earlier boots, varies the input.
fn play_episode(
    carts: &[Cartridge],
    flags: &ScriptHeader,
    episode_index: u64,
    elapsed_ticks: u32,
    ticks: u32,
) -> (Episode, ScriptPlayer, Result<(), Problem>) {
    let seed = flags.seed.unwrap_or(0).wrapping_add(episode_index);
    let mut generator =
        RandomInputGenerator::new(Rng::new(!seed ^ u64::from(elapsed_ticks) << 32), flags.cart.is_none());
    let cart = flags.cart.as_ref().and_then(|id| find_cart(carts, id).ok()).map(|index| carts[index].info);
    let mut episode = Episode { header: generator.generate_header(cart, seed, flags), lines: Vec::new() };
    let mut player = ScriptPlayer::new(carts, ScriptHeader::default());
    let result = catch_panic(|| {
        let fixed_options = cart.map(|cart| FixedOptions::new(cart, &flags.boot.options)).unwrap_or_default();
        let mut on_event =
            |event, console: &mut _| observe_tick(event, console, RENDER_INTERVAL, MemoryLimit::default());
        episode.header.lines().try_for_each(|line| player.play_line(line, &mut on_event))?;
        while player.console()?.ticks() < ticks {
            let console = player.console()?;
            let pick_line = generator.generate_pick_line(&console.list_pause_rows());
            let line =
                pick_line.unwrap_or_else(|| generator.generate_line(console.get_input_mode(), ticks - console.ticks()));
            let fixed_values = console.timeline().map(|timeline| fixed_options.read_values(timeline.run()));
            player.play_line(episode.lines.push_mut(line), &mut on_event)?;
            let mut checks = player.console()?.timeline().into_iter().zip(fixed_values);
            if checks.any(|(timeline, values)| fixed_options.has_changed(timeline.run(), &values)) {
                break;
            }
        }
        player.finish()
    });
    (episode, player, result.unwrap_or_else(|message| Err(Problem::new(format!("the console {message}")))))
}

/// Plays the first episodes before and after `wait_for_delay`, which returns false if the check was cancelled.
pub(super) fn detect_clock_dependence(
    carts: &[Cartridge],
    flags: &ScriptHeader,
    ticks: u64,
    wait_for_delay: impl FnOnce() -> bool,
) -> Option<Failure> {
    let record = |episode_index| {
        let (episode, mut player, result) =
            play_episode(carts, flags, episode_index, 0, get_episode_length(episode_index, ticks));
        let baseline = BaselineRun::record(result.and_then(|()| player.console()).ok()?.timeline()?)?;
        Some((episode, baseline))
    };
    let recorded: Vec<_> = (0..CLOCK_CHECK_EPISODE_COUNT).filter_map(record).collect();
    if recorded.is_empty() || !wait_for_delay() {
        return None;
    }
    let (mut episode, (fault, tick)) =
        recorded.into_iter().find_map(|(episode, baseline)| Some((episode, baseline.find_delayed_divergence()?)))?;
    // Each shrinking trial would take a second, so only the lines after the divergence are removed.
    let original_line_count = episode.lines.len();
    let mut elapsed_ticks = 0;
    if flags.cart.is_some() {
        episode.lines.retain(|line| {
            let start = elapsed_ticks;
            elapsed_ticks += line.ticks();
            start < tick
        });
    }
    Some(Failure::new(fault, &episode, original_line_count))
}

/// Removes input lines and random options from `episode` while it still triggers a fault of the same kind.
pub(super) fn shrink_failure(
    carts: &[Cartridge],
    flags: &ScriptHeader,
    mut episode: Episode,
    mut fault: Fault,
) -> Failure {
    let original_line_count = episode.lines.len();
    let mut ticks_played = 0;
    let mut still_fails = |header: &str, lines: &[String]| {
        if ticks_played > SHRINK_TICK_BUDGET {
            return false;
        }
        ticks_played += u64::from(shrink::count_ticks(lines)) + 20;
        let script = Episode { header: header.into(), lines: lines.into() }.to_script();
        match catch_panic(|| check_script_without_delay(carts, &script, 1)) {
            Ok(Some(found)) if found.kind == fault.kind => {
                fault = found;
                true
            }
            _ => false,
        }
    };
    loop {
        shrink::shrink_lines(&mut episode.lines, &mut |lines| still_fails(&episode.header, lines));
        let header = episode.header.clone();
        let set_lines: Vec<_> = header.split_inclusive('\n').filter(|line| line.starts_with("set ")).collect();
        // The options of `flags` are the last ones.
        for line in &set_lines[..set_lines.len() - flags.boot.options.len()] {
            let reduced_header = episode.header.replacen(line, "", 1);
            if still_fails(&reduced_header, &episode.lines) {
                episode.header = reduced_header;
            }
        }
        if episode.header == header {
            return Failure::new(fault, &episode, original_line_count);
        }
    }
}
