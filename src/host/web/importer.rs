//! Runs the word list importer, which the page loads as a separate module.

use oxcade_core::{ImportOverrides, ImportResult, Problem};

use super::ffi;
use super::protocol::PageCall;

/// Imports the file `bytes` with the player's format `overrides`. This is an [`Importer`](oxcade_core::Importer).
pub fn import(bytes: &[u8], overrides: &ImportOverrides) -> Result<ImportResult, Problem> {
    let json = ffi::make_call(&PageCall::RunImporter { overrides }, bytes)?;
    ffi::from_json(json.as_bytes())
}
