//! What the viewer of a network match knows about its seats. It is available only for drawing, so no rule can read it.

use super::Screen;
use crate::{Label, PADS};

/// The name of each seat's player, or an empty label if it is unknown.
pub type SeatNames = [Label; PADS];

impl Screen {
    /// Returns whether the frame belongs to a network match, or to the replay of one.
    pub fn is_match(&self) -> bool {
        self.seat_names.is_some()
    }

    /// Returns whether this console plays `seat`. Outside a match and in a replay, it plays every seat.
    pub fn is_local_seat(&self, seat: usize) -> bool {
        self.prefs.remote.get(seat) == Some(&false)
    }

    /// Returns the name of the player in `seat`. Without one, as in a replay, it is `Player 1` for seat 0, and so on.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let screen = Screen::new();
    /// assert_eq!(&*screen.seat_name(1), "Player 2");
    /// ```
    pub fn seat_name(&self, seat: usize) -> Label {
        match self.seat_names.as_ref().and_then(|names| names.get(seat)) {
            Some(name) if !name.is_empty() => *name,
            _ => Label::new(format_args!("Player {}", seat.saturating_add(1))),
        }
    }

    /// Runs `draw` for widgets that `seat` operates: prompts name that player's controls, and `prefs().looking_on` is
    /// whether another console plays that seat.
    pub fn with_seat(&mut self, seat: usize, draw: impl FnOnce(&mut Screen)) {
        let previous_prefs = self.prefs;
        self.prefs = previous_prefs.for_pad(seat, self.player_count);
        self.prefs.looking_on = !self.is_local_seat(seat);
        draw(self);
        self.prefs = previous_prefs;
    }
}
