//! Constructors for host input.

use oxcade::prelude::*;
use oxcade_console::{HostInput, TouchPhase};

/// Returns a key press for the `KeyboardEvent.code` value `code`. A letter key also types its US layout character.
pub fn create_key_down(code: &str) -> HostInput {
    let character = code.strip_prefix("Key").and_then(|letter| letter.to_lowercase().chars().next());
    HostInput::KeyDown(code.into(), character)
}

pub fn create_key_up(code: &str) -> HostInput {
    HostInput::KeyUp(code.into())
}

/// Returns one random keyboard, mouse, gamepad or touch action, as the inputs that a host would report for it.
pub fn generate_random_inputs(rng: &mut Rng) -> Vec<HostInput> {
    // Enter is repeated to give it a higher probability.
    const KEYS: [&str; 16] = [
        "ArrowUp",
        "ArrowDown",
        "ArrowLeft",
        "ArrowRight",
        "KeyW",
        "KeyE",
        "KeyT",
        "Enter",
        "Enter",
        "Enter",
        "Space",
        "Backspace",
        "Tab",
        "KeyC",
        "F8",
        "Escape",
    ];
    let key = *rng.pick(&KEYS).unwrap();
    let (x, y) = (rng.below(WIDTH), rng.below(HEIGHT));
    match rng.below(14) {
        0 => vec![create_key_down(key)],
        1..4 => KEYS.map(create_key_up).into(),
        4 => vec![HostInput::Mouse(x, y), HostInput::MouseButton(rng.chance(50))],
        5 => vec![HostInput::Stick(0, x - 160, y - 90)],
        6 => vec![HostInput::Plugged(rng.below(3) as u32, rng.chance(70))],
        7 => vec![HostInput::Finger(TouchPhase::Down, x, y), HostInput::Finger(TouchPhase::Up, x + rng.below(30), y)],
        _ => vec![create_key_down(key), create_key_up(key)],
    }
}
