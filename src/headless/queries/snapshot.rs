//! Queries about the serialized state of a cart that has snapshots.

use oxcade_console::Console;
use oxcade_core::Problem;
use oxcade_runtime::catch_panic::catch_panic;
use serde_json::{Value, json};

/// Answers `ask snapshot` with the cart's state as a string of JSON, or with `null` if there is none on screen.
///
/// It is a string because a parser could reorder its fields and round its numbers.
pub(super) fn describe_snapshot(console: &Console) -> Result<Value, Problem> {
    let timeline = console.timeline().filter(|timeline| timeline.cartridge().has_snapshots());
    let encoded = catch_panic(|| timeline.map(|timeline| timeline.run().instance().encode_cart()).transpose());
    Ok(json!({ "snapshot": encoded.map_err(|message| Problem::new(format!("the cart {message}")))?? }))
}
