//! Player preferences that affect rendering: the active device, its control names, and reduced motion.
//!
//! They are delivered and recorded as input events, so that a replay renders the same frames.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

use crate::PADS;

/// A fixed-capacity inline string. Text longer than 23 bytes is truncated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label(ArrayString<23>);

impl serde::Serialize for Label {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> serde::Deserialize<'de> for Label {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::new)
    }
}

impl Label {
    /// Formats `text` into a label, truncating it if necessary.
    pub fn new(text: impl fmt::Display) -> Self {
        let mut label = Self::default();
        // The only possible error is exceeding the capacity, which truncates the text.
        let _ = write!(label, "{text}");
        label
    }
}

impl Write for Label {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.0.try_push(character).map_err(|_| fmt::Error))
    }
}

impl std::ops::Deref for Label {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A type of input device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
    /// A touch screen.
    Touch,
}

/// A logical control that a prompt can refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Hint {
    /// The four directions.
    Move,
    /// Button `a`.
    A,
    /// Button `b`.
    B,
    /// Button `x`.
    X,
    /// Button `y`.
    Y,
    /// The button that opens the console's menu.
    Start,
    /// The button that rewinds the game.
    Rewind,
}

impl Hint {
    /// All hints, in declaration order.
    pub const ALL: [Hint; 7] = [Hint::Move, Hint::A, Hint::B, Hint::X, Hint::Y, Hint::Start, Hint::Rewind];
}

/// The number of hints that name one player's controls. They are the first entries of [`Hint::ALL`].
const PLAYER_HINT_COUNT: usize = Hint::Start as usize;
/// The names of the default keys of the first and the second player on a shared keyboard.
const SHARED_KEY_NAMES: [[&str; PLAYER_HINT_COUNT]; 2] =
    [["Arrows", "Enter", "Bksp", "O", "P"], ["WASD", "Space", "V", "X", "C"]];

/// The input source assigned to a pad in local multiplayer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Seat {
    /// The keyboard, or its right half if two players share it.
    Arrows,
    /// The left half of the keyboard.
    Wasd,
    /// A half of a shared keyboard whose direction keys the player has remapped, with their name.
    Keys(Label),
    /// The gamepad with this zero-based index, in connection order.
    Gamepad(u8),
    /// No device is assigned: another gamepad is required.
    Empty,
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Seat::Arrows => formatter.write_str("Arrows"),
            Seat::Wasd => formatter.write_str("WASD"),
            Seat::Keys(name) => formatter.write_str(name),
            Seat::Gamepad(index) => write!(formatter, "Pad {}", u32::from(*index) + 1),
            Seat::Empty => formatter.write_str("No pad"),
        }
    }
}

/// The player preferences and device state that affect rendering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Prefs {
    /// The most recently used device.
    pub device: Device,
    /// Whether the player has enabled reduced screen shake and flashing.
    pub calm: bool,
    /// The number of connected gamepads.
    pub gamepads: u8,
    /// The control name on `device` for each of [`Hint::ALL`].
    pub names: [Label; Hint::ALL.len()],
    /// The key names of the two players on a shared keyboard, or `None` for the defaults. [`Prefs::for_pad`] reads them.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_key_names: Option<[[Label; PLAYER_HINT_COUNT]; 2]>,
    /// While drawing a network match: whether each pad is controlled by a remote console.
    pub remote: [bool; PADS],
    /// While drawing a network match: whether the most recent input came from a remote console.
    pub looking_on: bool,
}

impl Prefs {
    /// Creates the default preferences for `device`.
    pub fn new(device: Device) -> Self {
        let names = match device {
            Device::Keyboard => ["Arrows", "Enter", "Bksp", "Tab", "C", "Esc", "R/F8"],
            Device::Pad => ["✚", "Ⓐ", "Ⓑ", "Ⓧ", "Ⓨ", "Start", "LB"],
            Device::Touch => ["✚", "Ⓐ", "Ⓑ", "Ⓧ", "Ⓨ", "Start", "Rewind"],
        };
        Self {
            device,
            calm: false,
            gamepads: 0,
            names: names.map(Label::new),
            shared_key_names: None,
            remote: [false; PADS],
            looking_on: false,
        }
    }

    /// Returns the control name for `hint`, such as `Enter` or `Ⓐ`.
    pub fn name(&self, hint: Hint) -> Label {
        self.names[hint as usize]
    }

    /// Returns the input source for `pad` with `players` players. Keyboard halves replace missing gamepads.
    pub fn seat(&self, pad: usize, players: usize) -> Seat {
        let seat = self.find_device(pad, players);
        let Some(player_index) = self.find_keyboard_half(seat, players) else { return seat };
        let name = self.with_shared_key_names(player_index).name(Hint::Move);
        if *name == *SHARED_KEY_NAMES[player_index][Hint::Move as usize] { seat } else { Seat::Keys(name) }
    }

    /// Returns these preferences with the control names of the player who has `pad`, with `players` players.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let screen = Screen::new();
    /// assert_eq!(&*screen.prefs().for_pad(1, 2).name(Hint::A), "Space");
    /// ```
    #[must_use]
    pub fn for_pad(&self, pad: usize, players: usize) -> Self {
        let seat = self.find_device(pad, players);
        // A console's only player has all of its devices.
        let has_own_device = self.count_local_pads(players) > 1 && self.remote.get(pad) == Some(&false);
        let device = match seat {
            _ if !has_own_device || self.device == Device::Touch => self.device,
            Seat::Gamepad(_) | Seat::Empty => Device::Pad,
            _ => Device::Keyboard,
        };
        // Only the names of the most recently used device are known, so another device has its defaults.
        let prefs =
            if device == self.device { *self } else { Self { device, names: Self::new(device).names, ..*self } };
        match self.find_keyboard_half(seat, players) {
            Some(player_index) if device == Device::Keyboard => prefs.with_shared_key_names(player_index),
            _ => prefs,
        }
    }

    /// Returns these preferences with the key names of the player at `player_index` (0 or 1) on a shared keyboard.
    #[doc(hidden)]
    #[must_use]
    pub fn with_shared_key_names(mut self, player_index: usize) -> Self {
        let get_default_names = || SHARED_KEY_NAMES[player_index].map(Label::new);
        let names = self.shared_key_names.map_or_else(get_default_names, |names| names[player_index]);
        self.names[..PLAYER_HINT_COUNT].copy_from_slice(&names);
        self
    }

    /// Returns whether two of `players` players share the keyboard.
    #[doc(hidden)]
    pub fn is_keyboard_shared(&self, players: usize) -> bool {
        (1..players.min(PADS)).any(|pad| self.find_device(pad, players) == Seat::Wasd)
    }

    /// Returns 0 or 1 if `seat`, from [`Prefs::find_device`], is the right or the left half of a shared keyboard.
    fn find_keyboard_half(&self, seat: Seat, players: usize) -> Option<usize> {
        let player_index = [Seat::Arrows, Seat::Wasd].iter().position(|&half| half == seat);
        player_index.filter(|_| self.is_keyboard_shared(players))
    }

    /// Returns how many of the first `pad_count` pads this console controls.
    fn count_local_pads(&self, pad_count: usize) -> usize {
        pad_count - self.remote.iter().take(pad_count).filter(|&&remote| remote).count()
    }

    /// Like [`Prefs::seat`], but never returns [`Seat::Keys`].
    fn find_device(&self, pad: usize, players: usize) -> Seat {
        if self.remote.get(pad) == Some(&true) {
            return Seat::Gamepad(pad as u8);
        }
        let pad = self.count_local_pads(pad);
        let players = self.count_local_pads(players);
        let gamepads = usize::from(self.gamepads);
        let keyboard_seats = &[Seat::Arrows, Seat::Wasd][..players.min(PADS).saturating_sub(gamepads).min(2)];
        match pad.checked_sub(keyboard_seats.len()) {
            None => keyboard_seats[pad],
            Some(index) if index < gamepads => Seat::Gamepad(index as u8),
            Some(_) => Seat::Empty,
        }
    }
}

impl Default for Prefs {
    fn default() -> Self {
        Self::new(Device::Keyboard)
    }
}
