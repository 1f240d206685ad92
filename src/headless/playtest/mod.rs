//! The playtester: runs a cart with generated input to find panics, invariant violations and nondeterminism.
//!
//! Half of the ticks are random input through the whole console. The other half is a search that reaches late states.

mod determinism;
mod explore;
mod fault;
mod fixed_options;
mod goldens;
mod memory;
mod minimize;
mod progress;
mod random;
mod random_input;
mod script_check;
mod search;
mod shrink;
mod starts;

use std::sync::mpsc;

use oxcade_console::script::ScriptPlayer;
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::script::ScriptHeader;

pub use explore::SourceLine;
pub use fault::{Failure, Fault, FaultKind};
pub use goldens::Golden;
pub use memory::MemoryLimit;
pub use progress::{ProgressCallback, ProgressEvent};
pub use random::run_random_episodes;
pub use script_check::check_script;
pub use search::{SearchConfig, SearchOutcome, Solution};

/// Playtests for about `ticks` ticks. If `flags` names no cart, all input is random and includes the console's menus.
///
/// The result depends only on the seed, not on the core count. The clock check makes it take at least one second.
pub fn run_playtest(
    carts: &[Cartridge],
    flags: &ScriptHeader,
    ticks: u64,
    progress: ProgressCallback,
) -> Result<Option<Failure>, Problem> {
    ScriptPlayer::new(carts, flags.clone()).console()?;
    let exploration_ticks = if flags.cart.is_some() { ticks / 2 } else { 0 };
    std::thread::scope(|scope| {
        // Dropping the sender, as an early return does, cancels the clock check's delay.
        let (_cancel_on_drop, cancellation) = mpsc::channel::<()>();
        let wait_for_delay =
            move || cancellation.recv_timeout(determinism::CLOCK_CHECK_DELAY) == Err(mpsc::RecvTimeoutError::Timeout);
        let clock_check = scope.spawn(move || random::detect_clock_dependence(carts, flags, ticks, wait_for_delay));
        if let Some(failure) = run_random_episodes(carts, flags, ticks - exploration_ticks, progress)? {
            return Ok(Some(failure));
        }
        if exploration_ticks > 0
            && let SearchOutcome::Failed(failure) = SearchConfig::new(exploration_ticks).run(carts, flags, progress)?
        {
            return Ok(Some(failure));
        }
        Ok(clock_check.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
