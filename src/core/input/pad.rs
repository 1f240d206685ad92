//! Queries on the input state of one pad.

use super::{Button, Input, Stick, axes_to_point};
use crate::Point;

/// The input state of one pad for one tick.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Pad {
    pub(super) held: u16,
    pub(super) previously_held: u16,
    pub(super) sticks: [[i8; 2]; 2],
    pub(super) presses: [Option<Button>; Input::MAX_EVENTS_PER_TICK],
}

impl Pad {
    /// Returns whether `button` is down. A press and release between two ticks counts as held for one tick.
    pub fn held(self, button: Button) -> bool {
        self.is_down(button) || self.pressed(button)
    }

    /// Returns whether `button` is down now. Unlike [`Pad::held`], this excludes a completed tap.
    #[doc(hidden)]
    pub fn is_down(self, button: Button) -> bool {
        self.held & button.to_bit_mask() != 0
    }

    /// Returns whether `button` was pressed since the last tick.
    pub fn pressed(self, button: Button) -> bool {
        self.presses().any(|pressed| pressed == button)
    }

    /// Returns whether `button` was released since the last tick.
    pub fn released(self, button: Button) -> bool {
        let was_down = self.previously_held & button.to_bit_mask() != 0;
        (was_down || self.pressed(button)) && !self.is_down(button)
    }

    /// Returns the presses since the last tick, in order.
    pub fn presses(self) -> impl Iterator<Item = Button> {
        self.presses.into_iter().map_while(|press| press)
    }

    /// Returns the left stick's position in percent, where right and down are positive. While the stick is centred,
    /// the position is derived from the direction buttons, so keyboards and touch screens also work.
    pub fn stick(self) -> Point {
        match (axes_to_point(self.sticks[Stick::Left as usize]), Point::new(self.dx(), self.dy())) {
            (Point::ZERO, direction) => direction * if direction.x * direction.y == 0 { 100 } else { 71 },
            (position, _) => position,
        }
    }

    /// Returns the right stick's position in percent. It has no direction button fallback.
    pub fn right_stick(self) -> Point {
        axes_to_point(self.sticks[Stick::Right as usize])
    }

    /// Returns -1 if Left is held, 1 if Right is held, and 0 for neither or both.
    pub fn dx(self) -> i32 {
        i32::from(self.held(Button::Right)) - i32::from(self.held(Button::Left))
    }

    /// Returns -1 if Up is held, 1 if Down is held, and 0 for neither or both.
    pub fn dy(self) -> i32 {
        i32::from(self.held(Button::Down)) - i32::from(self.held(Button::Up))
    }
}
