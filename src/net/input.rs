//! Player input as it is sent over the network, and its conversion to and from cart events.
//!
//! An [`InputAction`] has no pad index. The relay validates the seat of each [`TimedInput`], so a client can control
//! neither another player's pad nor the console's own buttons.

use oxcade_core::runtime_api::{Event, SeatMap, Stick};
use oxcade_core::{Button, Device, Input, Point, Prefs};
use oxcade_runtime::CartRun;
use serde::{Deserialize, Serialize};

/// The number of buttons that a cart can read. They are the first entries of [`Button::ALL`].
const CART_BUTTON_COUNT: u8 = Button::Start as u8;
const DEVICES: [Device; 3] = [Device::Keyboard, Device::Pad, Device::Touch];

fn hash_row_key(key: &str) -> u32 {
    xxhash_rust::xxh3::xxh3_64(key.as_bytes()) as u32
}

/// One change in a player's input. The variant order is part of the wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InputAction {
    /// Presses the button with this index in [`Button::ALL`].
    Press(u8),
    /// Releases the button with this index in [`Button::ALL`].
    Release(u8),
    /// Types a character.
    Type(char),
    /// Moves the pointer to these coordinates.
    PointerMove(i16, i16),
    /// Presses the primary pointer button at these coordinates.
    PointerDown(i16, i16),
    /// Releases the primary pointer button.
    PointerUp,
    /// Presses the right mouse button at these coordinates.
    RightButtonDown(i16, i16),
    /// Releases the right mouse button.
    RightButtonUp,
    /// Scrolls the wheel by this many notches.
    Wheel(i8),
    /// Moves the left stick (`false`) or the right stick (`true`) to this x and y deflection, in percent.
    StickMove(bool, i8, i8),
    /// Replaces the seat map. Only the relay issues it, with seat 0.
    SetSeats(SeatMap),
    /// Picks the cart's pause row whose key has this hash. An index would change with the cart's state in transit.
    PickRow(u32),
}

/// An action with its tick and seat. The field order is part of the wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedInput {
    /// The number of ticks executed before the action is applied.
    pub tick: u32,
    /// The seat that sent the action, which is also the index of the pad that it controls.
    pub seat: u8,
    /// The input device: 0 for a keyboard, 1 for a gamepad, 2 for a touch screen.
    pub device: u8,
    /// The change in input.
    pub action: InputAction,
}

impl InputAction {
    /// Converts `event` to an action, or returns `None` if it is not cart input. `pointer` is the pointer's position.
    pub fn from_event(event: &Event, pointer: Point) -> Option<Self> {
        let clamp_coordinate = |coordinate: i32| coordinate.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let clamp_percent = |count: i32| count.clamp(-100, 100) as i8;
        let action = match *event {
            Event::Press(_, button) => Self::Press(button as u8),
            Event::Release(_, button) => Self::Release(button as u8),
            Event::Type(character) => Self::Type(character),
            Event::PointerMove(position) => {
                Self::PointerMove(clamp_coordinate(position.x), clamp_coordinate(position.y))
            }
            Event::PointerButton(true) => Self::PointerDown(clamp_coordinate(pointer.x), clamp_coordinate(pointer.y)),
            Event::PointerButton(false) => Self::PointerUp,
            Event::PointerRightButton(true) => {
                Self::RightButtonDown(clamp_coordinate(pointer.x), clamp_coordinate(pointer.y))
            }
            Event::PointerRightButton(false) => Self::RightButtonUp,
            Event::Wheel(notches) => Self::Wheel(clamp_percent(notches)),
            Event::StickMove(_, stick, deflection) => {
                Self::StickMove(stick == Stick::Right, clamp_percent(deflection.x), clamp_percent(deflection.y))
            }
            Event::PickRow(ref key) => Self::PickRow(hash_row_key(key)),
            _ => return None,
        };
        action.is_valid().then_some(action)
    }

    /// Returns whether this is a button press, a typed character or a primary click.
    pub(crate) fn is_activation(self) -> bool {
        matches!(self, Self::Press(_) | Self::Type(_) | Self::PointerDown(..))
    }

    /// Returns whether a client may send this action.
    pub fn is_player_input(self) -> bool {
        !matches!(self, Self::SetSeats(_))
    }

    fn is_valid(self) -> bool {
        !matches!(self, Self::Press(CART_BUTTON_COUNT..) | Self::Release(CART_BUTTON_COUNT..))
    }
}

impl TimedInput {
    /// Returns whether the seat, device and button index are in range.
    pub fn is_valid(&self) -> bool {
        usize::from(self.seat) < oxcade_core::PADS && usize::from(self.device) < DEVICES.len() && self.action.is_valid()
    }

    /// Returns the key that orders inputs independently of their arrival order.
    ///
    /// The seat map comes first, so that it applies to the tick's input. Pointer moves are next, where they cannot
    /// displace another seat's click in the merged pointer.
    pub(crate) fn get_sort_key(&self) -> (u32, u8, u8) {
        let rank = match self.action {
            InputAction::SetSeats(_) => 0,
            InputAction::PointerMove(..) => 1,
            _ => 2,
        };
        (self.tick, rank, self.seat)
    }

    /// Converts this input to events for `run`. An activation also reports its device, which cart rules may read.
    pub(crate) fn to_events(self, run: &CartRun) -> impl Iterator<Item = Event> + use<> {
        let point = |x: i16, y: i16| Event::PointerMove(Point::new(x.into(), y.into()));
        let button = |index: u8| Button::ALL[usize::from(index)];
        let (first, second) = match self.action {
            InputAction::Press(index) => (Event::Press(self.seat, button(index)), None),
            InputAction::Release(index) => (Event::Release(self.seat, button(index)), None),
            InputAction::Type(character) => (Event::Type(character), None),
            InputAction::PointerMove(x, y) => (point(x, y), None),
            InputAction::PointerDown(x, y) => (point(x, y), Some(Event::PointerButton(true))),
            InputAction::PointerUp => (Event::PointerButton(false), None),
            InputAction::RightButtonDown(x, y) => (point(x, y), Some(Event::PointerRightButton(true))),
            InputAction::RightButtonUp => (Event::PointerRightButton(false), None),
            InputAction::Wheel(notches) => (Event::Wheel(notches.into()), None),
            InputAction::StickMove(is_right, x, y) => {
                let deflection = Point::new(x.clamp(-100, 100).into(), y.clamp(-100, 100).into());
                (Event::StickMove(self.seat, Stick::ALL[usize::from(is_right)], deflection), None)
            }
            InputAction::SetSeats(seat_map) => (Event::SetSeats(Some(seat_map)), None),
            InputAction::PickRow(hash) => {
                let key = run.instance().list_pause_rows().keys().find(|key| hash_row_key(key) == hash);
                // The cart may have withdrawn the row while the menu was open.
                let Some(key) = key else { return attribute_events([None, None, None], self.seat) };
                (Event::PickRow(key.into()), None)
            }
        };
        let device = DEVICES[usize::from(self.device)];
        let is_device_known = |input: &Input| input.prefs().device == device;
        let reports_device = self.action.is_activation()
            && !(is_device_known(run.input()) && is_device_known(&run.input().for_seat(self.seat.into())));
        let prefs = reports_device.then(|| Event::Prefs(Box::new(Prefs::new(device))));
        attribute_events([prefs, Some(first), second], self.seat)
    }
}

/// Returns the `events` that are present, as input from `seat`.
fn attribute_events(events: [Option<Event>; 3], seat: u8) -> impl Iterator<Item = Event> {
    events.into_iter().flatten().map(move |event| event.with_seat(seat))
}

/// The inputs that one seat is holding, each stored as the action that releases it.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeldInputs(Vec<InputAction>);

impl HeldInputs {
    /// Updates the set with `action`. Returns `false` if `action` releases an input that is not held.
    pub(crate) fn record(&mut self, action: InputAction) -> bool {
        let release = match action {
            InputAction::Press(index) | InputAction::Release(index) => InputAction::Release(index),
            InputAction::PointerDown(..) | InputAction::PointerUp => InputAction::PointerUp,
            InputAction::RightButtonDown(..) | InputAction::RightButtonUp => InputAction::RightButtonUp,
            InputAction::StickMove(is_right, ..) => InputAction::StickMove(is_right, 0, 0),
            InputAction::Type(_)
            | InputAction::PointerMove(..)
            | InputAction::Wheel(_)
            | InputAction::SetSeats(_)
            | InputAction::PickRow(_) => {
                return true;
            }
        };
        let was_held = self.0.contains(&release);
        self.0.retain(|&held| held != release);
        if action != release {
            self.0.push(release);
        }
        was_held || action != release
    }

    /// Returns the actions that release every held input.
    pub(crate) fn release_actions(&self) -> impl Iterator<Item = InputAction> + use<> {
        self.0.clone().into_iter()
    }
}
