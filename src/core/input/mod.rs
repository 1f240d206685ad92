//! The input state for one tick.

mod button;
mod event;
mod pad;
mod pointer;
pub(crate) mod seat_map;
mod seats;

use arrayvec::ArrayVec;
pub use button::{Button, PADS, Stick};
pub use event::{Event, ValueEdit};
pub use pad::Pad;
pub use pointer::Pointer;
pub use seat_map::SeatMap;
use seats::MatchInput;

use crate::{Point, Prefs};

/// The input of all devices: the held buttons, and the presses and typed characters since the last tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Input {
    held: [u16; PADS],
    previously_held: [u16; PADS],
    sticks: [[[i8; 2]; 2]; PADS],
    // A tap can begin and end between two ticks, so presses are queued, not sampled.
    #[serde(with = "crate::snapshot::fields::array_vec")]
    presses: ArrayVec<(u8, Button), { Input::MAX_EVENTS_PER_TICK }>,
    #[serde(with = "crate::snapshot::fields::array_vec")]
    typed: ArrayVec<char, { Input::MAX_EVENTS_PER_TICK }>,
    last_press: Option<(u8, Button)>,
    ticks_since_press: u32,
    pointer: Pointer,
    prefs: Prefs,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    match_input: Option<MatchInput>,
}

impl Input {
    /// The maximum number of presses, and of typed characters, that one tick stores.
    #[doc(hidden)]
    pub const MAX_EVENTS_PER_TICK: usize = 32;

    /// Returns the state of pad `index` (0 to 3). An out-of-range `index` returns an idle pad.
    #[inline]
    pub fn pad(&self, index: usize) -> Pad {
        let bits = |pads: &[u16; PADS]| pads.get(index).copied().unwrap_or(0);
        let sticks = self.sticks.get(index).copied().unwrap_or_default();
        let mut pad = Pad {
            held: bits(&self.held),
            previously_held: bits(&self.previously_held),
            sticks,
            presses: [None; Self::MAX_EVENTS_PER_TICK],
        };
        for (slot, (_, button)) in pad.presses.iter_mut().zip(self.presses().filter(|press| press.0 == index)) {
            *slot = Some(button);
        }
        pad
    }

    /// Returns the raw position of `stick` on pad `index`, without the direction button fallback.
    #[doc(hidden)]
    pub fn get_stick_position(&self, index: usize, stick: Stick) -> Point {
        self.sticks.get(index).map_or(Point::ZERO, |sticks| axes_to_point(sticks[stick as usize]))
    }

    /// Returns the presses on all pads in order, as `(pad index, button)` pairs.
    pub fn presses(&self) -> impl Iterator<Item = (usize, Button)> + '_ {
        self.presses.iter().map(|&(pad, button)| (pad.into(), button))
    }

    /// Returns whether `button` was pressed on any pad since the last tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.presses().any(|(_, pressed)| pressed == button)
    }

    /// Returns the presses on all pads, with auto-repeat for a held direction button.
    pub fn menu_presses(&self) -> ArrayVec<Button, { Input::MAX_EVENTS_PER_TICK }> {
        const REPEAT_DELAY_TICKS: u32 = 20;
        const REPEAT_PERIOD_TICKS: u32 = 5;
        let is_repeat_due =
            self.ticks_since_press >= REPEAT_DELAY_TICKS && self.ticks_since_press.is_multiple_of(REPEAT_PERIOD_TICKS);
        let repeats = |&(pad, button): &(u8, Button)| {
            is_repeat_due && button.direction().is_some() && self.pad(pad.into()).is_down(button)
        };
        self.presses.iter().copied().chain(self.last_press.filter(repeats)).map(|(_, button)| button).collect()
    }

    /// Returns the characters typed since the last tick, in order.
    pub fn typed(&self) -> &[char] {
        &self.typed
    }

    /// Returns the mouse or touch pointer state.
    pub fn pointer(&self) -> Pointer {
        self.pointer
    }

    /// Returns the player's preferences.
    pub fn prefs(&self) -> &Prefs {
        &self.prefs
    }

    /// Returns whether no button, text or pointer input has occurred since the last tick.
    pub fn is_quiet(&self) -> bool {
        self.held == self.previously_held
            && self.presses.is_empty()
            && self.typed.is_empty()
            && !(self.pointer.moved || self.pointer.clicked || self.pointer.right_clicked || self.pointer.wheel != 0)
    }

    /// Applies `event` to the input state of the next tick.
    #[doc(hidden)]
    pub fn apply_event(&mut self, event: &Event) {
        self.apply_console_event(event);
        let (_, event) = event.split_seat();
        match *event {
            Event::Press(pad, button) => {
                if let Some(held) = self.held.get_mut(usize::from(pad))
                    && self.presses.try_push((pad, button)).is_ok()
                {
                    *held |= button.to_bit_mask();
                    self.last_press = Some((pad, button));
                    self.ticks_since_press = 0;
                }
            }
            Event::Release(pad, button) => {
                if let Some(held) = self.held.get_mut(usize::from(pad)) {
                    *held &= !button.to_bit_mask();
                }
            }
            Event::Type(character) => {
                if !self.typed.is_full() {
                    self.typed.push(character);
                }
            }
            Event::PointerMove(_) | Event::PointerButton(_) | Event::PointerRightButton(_) | Event::Wheel(_) => {
                self.pointer.apply_event(event);
            }
            Event::StickMove(pad, stick, position) => {
                if let Some(sticks) = self.sticks.get_mut(usize::from(pad)) {
                    sticks[stick as usize] = [position.x, position.y].map(|percent| percent.clamp(-100, 100) as i8);
                }
            }
            Event::Prefs(ref prefs) => self.prefs = **prefs,
            Event::SetSeats(seat_map) => self.set_seat_map(seat_map),
            Event::FromSeat(..)
            | Event::PickRow(_)
            | Event::Practice { .. }
            | Event::UpdateSave(_)
            | Event::SetOptions(_)
            | Event::Edit(_)
            | Event::StartGame(_)
            | Event::Restart => {}
        }
    }

    /// Clears the per-tick presses, text and pointer flags. Held buttons are kept.
    #[doc(hidden)]
    pub fn end_tick(&mut self) {
        self.previously_held = self.held;
        self.presses.clear();
        self.typed.clear();
        self.ticks_since_press = self.ticks_since_press.wrapping_add(1);
        self.pointer.end_tick();
        if let Some(match_input) = &mut self.match_input {
            match_input.end_tick();
        }
    }

    /// Returns whether `other` has the same held buttons on every pad.
    #[doc(hidden)]
    pub fn has_same_held_buttons(&self, other: &Input) -> bool {
        self.held == other.held
    }
}

fn axes_to_point([x, y]: [i8; 2]) -> Point {
    Point::new(x.into(), y.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tap_between_ticks_is_pressed_and_held_for_one_tick() {
        let mut input = Input::default();
        input.apply_event(&Event::Press(1, Button::Left));
        input.apply_event(&Event::Release(1, Button::Left));
        assert!(input.pad(1).pressed(Button::Left) && input.pad(1).released(Button::Left));
        assert_eq!((input.pad(0).dx(), input.pad(1).dx(), input.pad(9).dx()), (0, -1, 0));
        input.end_tick();
        assert_eq!((input.pad(1).dx(), input.presses().count()), (0, 0));
    }

    #[test]
    fn menu_presses_repeat_only_directions() {
        for (button, expected) in [(Button::Down, 5), (Button::A, 1)] {
            let mut input = Input::default();
            input.apply_event(&Event::Press(0, button));
            let mut press_count = 0;
            for _ in 0..40 {
                press_count += input.menu_presses().len();
                input.end_tick();
            }
            assert_eq!(press_count, expected);
        }
    }
}
