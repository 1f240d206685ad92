//! The mapping from keyboard keys and gamepad controls to console buttons.
//!
//! Keys are identified by physical position, using the `KeyboardEvent.code` names that browsers and winit share.

pub mod labels;
pub mod layouts;
pub mod shared;

use std::collections::BTreeMap;

use oxcade_core::{Button, Device};
use serde::{Deserialize, Serialize};

/// The buttons that can be rebound. Start is fixed, so that the menu that resets the bindings is always reachable.
pub const REMAPPABLE_BUTTONS: [Button; 9] = {
    use Button::*;
    [Up, Down, Left, Right, A, B, X, Y, Rewind]
};

/// The default keys of each button, in the order of [`Button::ALL`]. Prompts show the first key.
const DEFAULT_KEYS: [&[&str]; Button::ALL.len()] = [
    &["ArrowUp", "KeyW"],
    &["ArrowDown", "KeyS"],
    &["ArrowLeft", "KeyA"],
    &["ArrowRight", "KeyD"],
    &["Enter", "Space", "NumpadEnter", "KeyZ"],
    &["Backspace"],
    &["Tab", "KeyX"],
    &["KeyC"],
    &["Escape"],
    &["KeyR", "F8"],
];
/// The default gamepad controls of each button, in the order of [`Button::ALL`].
const DEFAULT_PAD_CONTROLS: [&[&str]; Button::ALL.len()] = [
    &["DPadUp"],
    &["DPadDown"],
    &["DPadLeft"],
    &["DPadRight"],
    &["South"],
    &["East"],
    &["West"],
    &["North"],
    &["Start"],
    &["LeftShoulder"],
];

/// The names of a gamepad's controls, in the order of the W3C standard gamepad mapping.
pub const PAD_CONTROLS: [&str; 16] = [
    "South",
    "East",
    "West",
    "North",
    "LeftShoulder",
    "RightShoulder",
    "LeftTrigger",
    "RightTrigger",
    "Select",
    "Start",
    "LeftStick",
    "RightStick",
    "DPadUp",
    "DPadDown",
    "DPadLeft",
    "DPadRight",
];

/// How the running cart interprets the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyboardMode {
    /// Any key can be bound to a button.
    #[default]
    Buttons,
    /// Character keys produce text input.
    Typing,
    /// Two players share the keyboard: see [`shared`].
    Shared,
}

/// A host action bound to a function key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Saves a screenshot (F2).
    Screenshot,
    /// Saves a GIF (F4).
    Gif,
    /// Toggles the debug overlay (F9).
    Overlay,
    /// Toggles fullscreen (F11).
    Fullscreen,
}

impl Shortcut {
    /// Returns the shortcut bound to the key `code`, if any.
    pub fn from_key_code(code: &str) -> Option<Self> {
        let keys = [("F2", Self::Screenshot), ("F4", Self::Gif), ("F9", Self::Overlay), ("F11", Self::Fullscreen)];
        keys.into_iter().find(|&(key, _)| key == code).map(|(_, shortcut)| shortcut)
    }
}

fn get_default_controls(device: Device, button: Button) -> &'static [&'static str] {
    (if device == Device::Keyboard { DEFAULT_KEYS } else { DEFAULT_PAD_CONTROLS })[button as usize]
}

/// Returns the button that `control` is bound to by default.
pub fn get_default_button(device: Device, control: &str) -> Option<Button> {
    Button::ALL.into_iter().find(|&button| get_default_controls(device, button).contains(&control))
}

/// Returns whether `control` exists on `device` and is not reserved.
pub fn can_bind(device: Device, control: &str) -> bool {
    // Key combinations with a modifier are left to the operating system, so a modifier cannot be a button.
    let is_modifier = ["Control", "Alt", "Meta", "Super"].iter().any(|name| control.starts_with(name));
    let is_reserved = is_modifier
        || Shortcut::from_key_code(control).is_some()
        || get_default_button(device, control) == Some(Button::Start);
    let is_valid_name = !control.is_empty() && control.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_valid_name && !is_reserved && PAD_CONTROLS.contains(&control) == (device == Device::Pad)
}

/// Returns whether the key `code` produces no character, and so remains a button during text input.
pub fn is_non_character_key(code: &str) -> bool {
    const PREFIXES: [&str; 12] =
        ["Arrow", "F", "Shift", "Page", "Enter", "NumpadEnter", "Backspace", "Tab", "Delete", "Insert", "Home", "End"];
    PREFIXES.iter().any(|prefix| code.starts_with(prefix))
}

/// Custom bindings, from button name to control. A default binding stays active unless its control is reassigned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub struct Bindings(BTreeMap<String, String>);

/// Stored bindings are validated and applied one at a time, so that no button is left without a control.
impl From<BTreeMap<String, String>> for Bindings {
    fn from(stored: BTreeMap<String, String>) -> Self {
        let mut bindings = Self::default();
        for button in REMAPPABLE_BUTTONS {
            let Some(control) = stored.get(button.name()) else { continue };
            let device = if PAD_CONTROLS.contains(&control.as_str()) { Device::Pad } else { Device::Keyboard };
            if can_bind(device, control) {
                bindings.bind(device, button, control);
            }
        }
        bindings
    }
}

impl Bindings {
    /// Returns the control that prompts show for `button` on `device`.
    pub fn get_primary_control(&self, device: Device, button: Button) -> &str {
        self.0.get(button.name()).map_or(get_default_controls(device, button)[0], String::as_str)
    }

    /// Returns whether every button required in `mode` has a usable key. A shared keyboard has its own keys.
    pub fn supports(&self, mode: KeyboardMode) -> bool {
        match mode {
            KeyboardMode::Buttons | KeyboardMode::Shared => true,
            KeyboardMode::Typing => REMAPPABLE_BUTTONS
                .into_iter()
                .all(|button| button == Button::Y || self.find_non_character_key(button).is_some()),
        }
    }

    /// Returns these bindings if they support `mode`, and otherwise the defaults.
    pub fn resolve(&self, mode: KeyboardMode) -> &Self {
        static DEFAULTS: Bindings = Bindings(BTreeMap::new());
        if self.supports(mode) { self } else { &DEFAULTS }
    }

    /// Returns a key bound to `button` that still works during text input.
    pub fn find_non_character_key(&self, button: Button) -> Option<&str> {
        // Many keyboards have no numeric keypad, so its keys count only when they are bound explicitly.
        let default_keys = DEFAULT_KEYS[button as usize].iter().copied().filter(|key| !key.starts_with("Numpad"));
        let keys = [self.get_primary_control(Device::Keyboard, button)].into_iter().chain(default_keys);
        keys.filter(|key| is_non_character_key(key)).find(|key| self.find_button(Device::Keyboard, key) == Some(button))
    }

    /// Returns the button that `control` on `device` is bound to.
    pub fn find_button(&self, device: Device, control: &str) -> Option<Button> {
        let default = get_default_button(device, control);
        let find_bound_button =
            || REMAPPABLE_BUTTONS.into_iter().find(|&button| self.get_primary_control(device, button) == control);
        default.filter(|&button| button == Button::Start).or_else(find_bound_button).or(default)
    }

    /// Returns whether `button` has a custom binding.
    pub fn is_customized(&self, button: Button) -> bool {
        self.0.contains_key(button.name())
    }

    /// Binds `control` to `button`. If another button had `control`, the two swap, and that button is returned.
    pub fn bind(&mut self, device: Device, button: Button, control: &str) -> Option<Button> {
        let previous_control = self.get_primary_control(device, button).to_owned();
        let swapped = REMAPPABLE_BUTTONS
            .into_iter()
            .find(|&other| other != button && self.get_primary_control(device, other) == control);
        if let Some(other) = swapped {
            self.0.insert(other.name().into(), previous_control);
        }
        self.0.insert(button.name().into(), control.into());
        self.0.retain(|name, control| {
            get_default_button(device, control)
                .is_none_or(|button| button.name() != name || get_default_controls(device, button)[0] != control)
        });
        swapped
    }

    /// Removes all custom bindings.
    pub fn reset(&mut self) {
        self.0.clear();
    }
}
