//! Raw input, as a host reports it.

/// The phase of a touch on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// The touch starts.
    Down,
    /// The touch moves.
    Move,
    /// The touch ends.
    Up,
}

/// Whether the host can map a pad's raw inputs to the standard controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadMapping {
    /// The host reports standard controls.
    Known,
    /// The host reports only button and axis numbers, so the pad needs a recorded layout.
    Unknown,
}

/// One input report, before bindings are applied. Positions are in screen pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostInput {
    /// A key is pressed: its `KeyboardEvent.code`, and the character that it types in the user's layout.
    KeyDown(String, Option<char>),
    /// The key with this code is released.
    KeyUp(String),
    /// A pad is connected or disconnected: its id, and whether it is now connected.
    Plugged(u32, bool),
    /// A pad's id, its model name and its mapping.
    PadModel(u32, String, PadMapping),
    /// On a pad with an unknown mapping: its id, a button's number, and whether that is pressed.
    NumberedButton(u32, u32, bool),
    /// On a pad with an unknown mapping: its id, an axis's number, and its position in percent.
    NumberedAxis(u32, u32, i32),
    /// A pad's id, a button's index in `PAD_CONTROLS`, and whether that is pressed.
    PadButton(u32, usize, bool),
    /// A pad's id, and its left stick's position in percent, to the right and down.
    Stick(u32, i32, i32),
    /// A pad's id, and its right stick's position in percent, to the right and down.
    RightStick(u32, i32, i32),
    /// The mouse's position.
    Mouse(i32, i32),
    /// Whether the mouse's primary button is pressed.
    MouseButton(bool),
    /// Whether the mouse's secondary button is pressed.
    RightButton(bool),
    /// The mouse wheel scrolled down by this many hundredths of a notch.
    Wheel(i32),
    /// A touch on the screen: its phase and its position.
    Finger(TouchPhase, i32, i32),
    /// An on-screen button's script name, and whether it is pressed.
    OnScreen(String, bool),
    /// An on-screen key typed this character.
    OnScreenKey(char),
}

impl HostInput {
    /// Whether it reports a pad's connection or model, which is tracked even while the session is unfocused.
    pub fn is_hotplug(&self) -> bool {
        matches!(self, Self::Plugged(..) | Self::PadModel(..))
    }

    /// Whether it presses a key or a pad button.
    pub(crate) fn is_press(&self) -> bool {
        matches!(self, Self::KeyDown(..) | Self::PadButton(.., true) | Self::NumberedButton(.., true))
    }

    /// Whether it releases a key or any button.
    pub(super) fn is_release(&self) -> bool {
        matches!(
            self,
            Self::KeyUp(_)
                | Self::PadButton(.., false)
                | Self::NumberedButton(.., false)
                | Self::OnScreen(_, false)
                | Self::MouseButton(false)
                | Self::RightButton(false)
        )
    }
}
