//! The random input policies that rollouts use.

use oxcade_core::{Button, HEIGHT, PADS, Point, Rng, WIDTH};
use oxcade_runtime::CartRun;

use super::trajectory::InputAction;

const DIRECTIONS: [Button; 4] = [Button::Up, Button::Down, Button::Left, Button::Right];
const ACTION_BUTTONS: [Button; 6] = [Button::A, Button::A, Button::A, Button::B, Button::X, Button::Y];
/// The probability that a gesture for menus first picks one of the cart's pause rows.
const PICK_PERCENT: i32 = 3;

/// The kind of input that a policy generates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum InputStyle {
    /// Taps directions only, which suits a maze.
    TapDirections,
    /// Holds directions and toggles action buttons, which suits a platformer.
    HoldDirections,
    /// Taps any button and types characters, which suits a menu.
    TapAndType,
    /// Clicks at random positions.
    Click,
}

/// An input style, and the maximum number of ticks between two gestures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InputPolicy(InputStyle, i32);

impl InputPolicy {
    pub(super) const ALL: [InputPolicy; 9] = {
        use InputStyle::*;
        [
            InputPolicy(TapDirections, 12),
            InputPolicy(TapDirections, 32),
            InputPolicy(TapDirections, 90),
            InputPolicy(HoldDirections, 10),
            InputPolicy(HoldDirections, 24),
            InputPolicy(HoldDirections, 60),
            InputPolicy(TapAndType, 4),
            InputPolicy(TapAndType, 40),
            InputPolicy(Click, 16),
        ]
    };

    /// Appends one random gesture, which is a few input actions followed by a wait, to `actions`.
    pub(super) fn generate_gesture(self, run: &CartRun, rng: &mut Rng, actions: &mut Vec<InputAction>) {
        let InputPolicy(style, max_wait_ticks) = self;
        let pad = rng.below(run.cart().players().min(PADS) as i32) as u8;
        let pick_button = |rng: &mut Rng, buttons: &[Button]| buttons[rng.below(buttons.len() as i32) as usize];
        if style == InputStyle::TapAndType {
            let rows = run.instance().list_pause_rows();
            if !rows.as_slice().is_empty() && rng.chance(PICK_PERCENT) {
                actions.extend(rng.pick(rows.as_slice()).map(|&(key, _)| InputAction::PickRow(key)));
            }
        }
        match style {
            InputStyle::TapDirections => actions.push(InputAction::Tap(pad, pick_button(rng, &DIRECTIONS))),
            InputStyle::HoldDirections => {
                let is_down = |button: &Button| run.input().pad(pad.into()).is_down(*button);
                if rng.chance(if DIRECTIONS.iter().any(is_down) { 25 } else { 80 }) {
                    let released = DIRECTIONS.into_iter().filter(|button| is_down(button) && rng.chance(80));
                    actions.extend(released.map(|button| InputAction::Release(pad, button)));
                    let direction = pick_button(rng, &DIRECTIONS);
                    if !is_down(&direction) {
                        actions.push(InputAction::Press(pad, direction));
                    }
                }
                let button = pick_button(rng, &ACTION_BUTTONS);
                if rng.chance(70) {
                    actions.push(if is_down(&button) {
                        InputAction::Release(pad, button)
                    } else {
                        InputAction::Press(pad, button)
                    });
                }
            }
            InputStyle::TapAndType if run.cart().typing() && rng.chance(80) => {
                let special_character = rng.pick(&[' ', '7', '-', 'é', '語']).copied().filter(|_| rng.chance(8));
                actions.push(InputAction::Type(special_character.unwrap_or(char::from(b'a' + rng.below(26) as u8))));
                if rng.chance(60) {
                    actions.push(InputAction::Tap(pad, Button::A));
                }
            }
            InputStyle::TapAndType if rng.chance(55) => {
                actions.push(InputAction::Tap(pad, pick_button(rng, &DIRECTIONS)))
            }
            InputStyle::TapAndType => actions.push(InputAction::Tap(pad, pick_button(rng, &ACTION_BUTTONS))),
            InputStyle::Click => actions.push(InputAction::Click(Point::new(rng.below(WIDTH), rng.below(HEIGHT)))),
        }
        actions.push(InputAction::Wait(rng.range(max_wait_ticks / 4..=max_wait_ticks) as u32));
    }
}
