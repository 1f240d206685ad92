//! Helpers shared by the fuzz targets, which check that any input that parses also runs without a panic.

use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::Problem;
use oxcade_lists::CARTS;
use oxcade_runtime::decode_text;
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::script::ScriptHeader;

/// Runs the first 400 ticks of `script`. A parse error is acceptable.
///
/// # Panics
/// If the cart panics or violates one of its invariants.
pub fn run_script(script: &str, overrides: ScriptHeader, save_data: SaveData) {
    const MAX_TICK_COUNT: u32 = 400;
    let mut player = ScriptPlayer::new(CARTS, overrides).with_save_data(save_data);
    let result = player.play(script, &mut |event, console| match event {
        ScriptEvent::Tick if console.ticks() > MAX_TICK_COUNT => Err(Problem::new("the tick limit was reached")),
        _ => Ok(()),
    });
    assert_eq!(player.stop_reason(), None, "{result:?}");
}

/// Boots `cart` with `bytes` as its user file, and runs `script`.
pub fn run_script_with_file(cart: &str, bytes: &[u8], script: &str) {
    let Ok(text) = decode_text(bytes) else { return };
    let mut overrides = ScriptHeader { cart: Some(cart.into()), ..ScriptHeader::default() };
    overrides.boot.file = Some(text.into());
    run_script(script, overrides, SaveData::default());
}
