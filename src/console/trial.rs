//! Calls into a cart other than the running one, such as a preview or a test of a file.
//!
//! A panic here becomes an error, and leaves the running game untouched. A panic in the running game is handled by
//! `Console::guard`.

use oxcade_core::Problem;
use oxcade_core::runtime_api::{BootConfig, Cartridge};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;

/// Runs `operation`, and converts a panic into an error whose message starts with `subject`.
pub(crate) fn run_trial<T>(subject: &str, operation: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_panic(operation).map_err(|message| Problem::new(format!("{subject} {message}")))?
}

/// Boots a temporary run of `cartridge` from `boot`, and returns the result of `inspect` on it.
pub(crate) fn inspect_cart<T>(
    cartridge: Cartridge,
    boot: &BootConfig,
    inspect: impl FnOnce(CartRun) -> T,
) -> Result<T, Problem> {
    run_trial(cartridge.info.id, || Ok(inspect(CartRun::new(cartridge, boot)?.0)))
}

/// Whether the current revision of `cartridge` boots to a title that deals its games.
pub(crate) fn has_title(cartridge: Cartridge) -> bool {
    inspect_cart(cartridge, &BootConfig::default(), |run| run.cart().is_title()) == Ok(true)
}

/// Returns whether `cartridge` recognizes the file format of `text`.
pub(crate) fn recognizes_file(cartridge: Cartridge, text: &str) -> bool {
    run_trial(cartridge.info.id, || Ok(cartridge.recognizes(text))) == Ok(true)
}

/// Opens `text` in `cartridge`, and returns the part of it that the cart uses.
pub(crate) fn validate_file(cartridge: Cartridge, text: &str) -> Result<String, Problem> {
    let boot = BootConfig { file: Some(text.into()), ..BootConfig::default() };
    inspect_cart(cartridge, &boot, |run| run.cart().file_to_keep().unwrap_or_else(|| text.into()))
}
