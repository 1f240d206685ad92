//! The events that a run receives between two ticks.

use super::button::{Button, Stick};
use super::seat_map::SeatMap;
use crate::boot_config::BootConfig;
use crate::save_view::SaveUpdate;
use crate::{Point, Prefs};

/// A state change applied between two ticks. Scripts, replays and hosts all produce these events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A button is pressed on the pad with this index.
    Press(u8, Button),
    /// A button is released on the pad with this index.
    Release(u8, Button),
    /// A character is typed.
    Type(char),
    /// The pointer moves to this screen position.
    PointerMove(Point),
    /// The primary pointer button is pressed (`true`) or released.
    PointerButton(bool),
    /// The right mouse button is pressed (`true`) or released.
    PointerRightButton(bool),
    /// The wheel moves by this many notches.
    Wheel(i32),
    /// A stick on the pad with this index moves to a position, in percent. Right and down are positive.
    StickMove(u8, Stick, Point),
    /// The player picks the cart's pause row with this key. A row that the cart does not offer is ignored.
    PickRow(String),
    /// The player's preferences change.
    Prefs(Box<Prefs>),
    /// A character, a pointer event, a pause row or preferences from the console that plays this seat.
    /// [`Event::with_seat`] creates this variant. Without it, preferences belong to no seat, and the others to seat 0.
    FromSeat(u8, Box<Event>),
    /// A seat of the match is taken or freed. With `None`, the run continues as a local game.
    SetSeats(Option<SeatMap>),
    /// The current game is marked as practice.
    Practice {
        /// Whether its result was already stored, in which case it must not be stored again.
        result_stored: bool,
    },
    /// The save data changes.
    UpdateSave(Box<SaveUpdate>),
    /// The player's current options, as keys and unparsed values. Personal options apply immediately, and the others
    /// from the next game. Options that the game's revision does not have are ignored.
    SetOptions(Vec<(String, String)>),
    /// A value in the state of a cart that has snapshots is replaced, and the game becomes practice.
    Edit(Box<ValueEdit>),
    /// The next tick starts a game from this configuration, as Continue does.
    StartGame(Box<BootConfig>),
    /// The next tick restarts the current game.
    Restart,
}

/// The replacement of one value in a cart's serialized state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueEdit {
    /// Field names and array indices, separated by periods.
    pub path: String,
    /// The new value, as one line of JSON.
    pub json: String,
}

impl Event {
    /// Returns this event as input from `seat`. A pad's event moves to that seat's pad, and a console's is unchanged.
    #[must_use]
    pub fn with_seat(self, seat: u8) -> Self {
        match self {
            Event::Press(_, button) => Event::Press(seat, button),
            Event::Release(_, button) => Event::Release(seat, button),
            Event::StickMove(_, stick, position) => Event::StickMove(seat, stick, position),
            Event::FromSeat(_, event) => event.with_seat(seat),
            event if !event.is_input() => event,
            event => Event::FromSeat(seat, Box::new(event)),
        }
    }

    /// Returns the seat and the event inside an [`Event::FromSeat`], or else seat 0 and this event.
    pub fn split_seat(&self) -> (u8, &Event) {
        match self {
            Event::FromSeat(seat, event) => (*seat, event),
            event => (0, event),
        }
    }

    /// Returns whether this is an [`Event::PickRow`], from any seat.
    pub fn is_row_pick(&self) -> bool {
        matches!(self.split_seat().1, Event::PickRow(_))
    }

    /// Returns whether the event comes from the player's input devices rather than from the console.
    pub fn is_input(&self) -> bool {
        !matches!(
            self,
            Event::Practice { .. }
                | Event::SetSeats(_)
                | Event::UpdateSave(_)
                | Event::SetOptions(_)
                | Event::Edit(_)
                | Event::StartGame(_)
                | Event::Restart
        )
    }
}
