//! Checks one script for panics, invariant violations and nondeterminism.

use oxcade_console::Console;
use oxcade_console::script::{ScriptEvent, ScriptPlayer, StopReason};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::script::ScriptHeader;

use super::determinism::{self, BaselineRun};
use super::fault::{Fault, FaultKind};
use super::memory::MemoryLimit;

/// Rendering is much slower than a tick, so a search renders once in this many ticks. Shrinking renders every tick.
pub(super) const RENDER_INTERVAL: u32 = 13;
/// The number of ticks between two measurements of memory. A timeline adds at most one clone in that time.
const MEMORY_CHECK_INTERVAL: u32 = 120;

/// Runs all playtest checks on `script`, and returns the first fault. The clock check takes one second.
pub fn check_script(carts: &[Cartridge], flags: &ScriptHeader, script: &str) -> Result<Option<Fault>, Problem> {
    let mut player = ScriptPlayer::new(carts, flags.clone());
    let result = player.play(script, &mut |event, console| observe_tick(event, console, 1, MemoryLimit::default()));
    if let Some(fault) = detect_fault(result, &mut player)? {
        return Ok(Some(fault));
    }
    let Some(baseline) = player.console()?.timeline().and_then(BaselineRun::record) else { return Ok(None) };
    std::thread::sleep(determinism::CLOCK_CHECK_DELAY);
    Ok(baseline.find_delayed_divergence().map(|(fault, _)| fault))
}

/// Like [`check_script`], but skips the clock check and renders only once in `render_interval` ticks.
pub(super) fn check_script_without_delay(carts: &[Cartridge], script: &str, render_interval: u32) -> Option<Fault> {
    let mut player = ScriptPlayer::new(carts, ScriptHeader::default());
    let result = player
        .play(script, &mut |event, console| observe_tick(event, console, render_interval, MemoryLimit::default()));
    detect_fault(result, &mut player).ok().flatten()
}

/// Plays `script` on a console within `memory_limit`, and returns its player.
pub(super) fn play_script(
    carts: &[Cartridge],
    script: &str,
    memory_limit: MemoryLimit,
) -> Result<ScriptPlayer, Problem> {
    let mut player = ScriptPlayer::new(carts, ScriptHeader::default());
    player.play(script, &mut |event, console| observe_tick(event, console, u32::MAX, memory_limit))?;
    Ok(player)
}

/// Renders once in `render_interval` ticks, and frees the console's rewind snapshots near `memory_limit`.
pub(super) fn observe_tick(
    event: ScriptEvent,
    console: &mut Console,
    render_interval: u32,
    memory_limit: MemoryLimit,
) -> Result<(), Problem> {
    if event != ScriptEvent::Tick {
        return Ok(());
    }
    if console.ticks().is_multiple_of(render_interval) {
        console.draw();
    }
    if console.ticks().is_multiple_of(MEMORY_CHECK_INTERVAL) && memory_limit.measure_high_usage().is_some() {
        console.discard_snapshots();
    }
    Ok(())
}

/// Classifies the `result` of running `player`, and checks determinism if it is `Ok`. `Err` means an invalid script.
pub(super) fn detect_fault(result: Result<(), Problem>, player: &mut ScriptPlayer) -> Result<Option<Fault>, Problem> {
    match (result, player.stop_reason()) {
        (Ok(()), _) => Ok(player.console()?.timeline().and_then(determinism::check_determinism)),
        (Err(Problem { message, .. }), Some(StopReason::Panic)) => Ok(Some(Fault { kind: FaultKind::Panic, message })),
        (Err(Problem { message, .. }), Some(StopReason::Invariant)) => {
            Ok(Some(Fault { kind: FaultKind::Invariant, message }))
        }
        (Err(problem), None) => Err(problem),
    }
}
