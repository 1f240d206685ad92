//! Descriptions of the current screen, for hosts and tools.

use oxcade_core::State;
use serde::Serialize;

/// The console's state, as `oxcade-tools run` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    /// The console's tick count or, in a match, the match's.
    pub tick: u32,
    /// `picker`, `cart`, `paused`, `rewind`, or the name of another page.
    pub screen: &'static str,
    /// The id of the cart on screen.
    pub cart: Option<&'static str>,
    /// The frame's hash, in hexadecimal.
    pub frame: String,
    /// The cart's named values.
    pub state: State,
}

/// The category of the current screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenKind {
    /// The picker.
    Picker,
    /// A running cart.
    Cart,
    /// A cart that is being rewound.
    Rewind,
    /// The menu over a cart.
    Paused,
    /// The replay viewer.
    Replay,
    /// Any other console page.
    Page,
}

/// How keys and pad buttons are interpreted on the current screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputMode {
    /// As a cart's buttons, divided among this many players.
    Buttons(usize),
    /// As menu navigation, where the default bindings always work.
    Menu,
    /// Character keys enter text.
    Text,
    /// The next key or pad button is reported by name, to be bound to a console button.
    Binding,
}
