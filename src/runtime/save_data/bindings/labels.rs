//! The labels that prompts display for keys and gamepad controls.

use oxcade_core::{Button, Device, Hint, Label, Prefs};

use super::shared::SharedKeyboard;
use super::{Bindings, KeyboardMode, PAD_CONTROLS};

/// The maximum length of a label in characters, which is the space that the carts' prompts reserve.
pub const MAX_LABEL_LENGTH: usize = 6;

/// The directions in the order in which a label names their keys, as in `WASD`.
const DIRECTIONS: [Button; 4] = [Button::Up, Button::Left, Button::Down, Button::Right];

/// The labelling scheme of a gamepad's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    /// A at the bottom, as on most pads.
    #[default]
    Xbox,
    /// Cross, circle, square and triangle.
    PlayStation,
    /// B at the bottom, with plus and minus.
    Switch,
    /// B at the bottom, with Start and Select.
    Retro,
}

impl PadFamily {
    /// Detects the family from the USB vendor id or the product name in `model`. A browser may report only one of them.
    pub fn from_model(model: &str) -> Self {
        let model = model.to_ascii_lowercase();
        let has_vendor_id = |vendor: &str| model.starts_with(vendor) || model.contains(&format!("vendor: {vendor}"));
        let contains_any = |names: &[&str]| names.iter().any(|name| model.contains(name));
        if has_vendor_id("054c") || contains_any(&["dualsense", "dualshock", "playstation", "ps3", "ps4", "ps5"]) {
            Self::PlayStation
        } else if contains_any(&["famicom", "snes"]) {
            Self::Retro
        } else if has_vendor_id("057e") || contains_any(&["switch", "joy-con"]) || model.starts_with("pro controller") {
            Self::Switch
        } else {
            Self::Xbox
        }
    }

    /// Returns the space-separated labels, in the order of [`PAD_CONTROLS`].
    const fn labels(self) -> &'static str {
        match self {
            Self::Xbox => "Ⓐ Ⓑ Ⓧ Ⓨ LB RB LT RT Select Start L3 R3 ↑ ↓ ← →",
            Self::PlayStation => "⊗ ⊚ ⊡ ◬ L1 R1 L2 R2 Share Option L3 R3 ↑ ↓ ← →",
            Self::Switch => "Ⓑ Ⓐ Ⓨ Ⓧ L R ZL ZR - + L3 R3 ↑ ↓ ← →",
            Self::Retro => "Ⓑ Ⓐ Ⓨ Ⓧ L R ZL ZR Select Start L3 R3 ↑ ↓ ← →",
        }
    }
}

/// Space-separated pairs of key code and label, for keys whose code is unsuitable as a label.
const KEY_LABELS: &str = "ArrowUp ↑ ArrowDown ↓ ArrowLeft ← ArrowRight → Backspace Bksp Escape Esc Backquote ` Minus - \
    Equal = BracketLeft [ BracketRight ] Backslash \\ Semicolon ; Quote ' Comma , Period . Slash / IntlBackslash < \
    IntlRo Ro IntlYen Yen ShiftLeft LShift ShiftRight RShift CapsLock Caps ContextMenu Menu PageUp PgUp PageDown PgDn \
    Insert Ins Delete Del PrintScreen PrtSc ScrollLock ScrLk NumLock NumLk NumpadEnter NumEnt NumpadAdd Num+ \
    NumpadSubtract Num- NumpadMultiply Num* NumpadDivide Num/ NumpadDecimal Num. NumpadComma Num, NumpadEqual Num=";

/// Returns the label of `control`, truncated to [`MAX_LABEL_LENGTH`] characters.
pub fn get_control_label(control: &str, family: PadFamily) -> Label {
    let pad = PAD_CONTROLS.into_iter().zip(family.labels().split(' '));
    let keys = KEY_LABELS.split(' ').step_by(2).zip(KEY_LABELS.split(' ').skip(1).step_by(2));
    let listed_label = pad.chain(keys).find(|&(code, _)| code == control).map(|(_, name)| name);
    let name = listed_label.or(control.strip_prefix("Key")).or(control.strip_prefix("Digit")).unwrap_or(control);
    let (prefix, rest) = name.strip_prefix("Numpad").map_or(("", name), |rest| ("Num", rest));
    let end = rest.char_indices().nth(MAX_LABEL_LENGTH - prefix.len()).map_or(rest.len(), |(end, _)| end);
    Label::new(format_args!("{prefix}{}", &rest[..end]))
}

/// The input device in use, which determines the labels in prompts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActiveDevice {
    /// The most recently used device.
    pub device: Device,
    /// The family of the most recently used gamepad.
    pub family: PadFamily,
    /// How the running cart interprets the keyboard.
    pub keyboard_mode: KeyboardMode,
}

impl ActiveDevice {
    /// Returns the label of each hint in [`Hint::ALL`], given the `bindings` of this device.
    pub fn get_hint_labels(self, bindings: &Bindings) -> [Label; Hint::ALL.len()] {
        const HINT_BUTTONS: [(Hint, Button); 6] = [
            (Hint::A, Button::A),
            (Hint::B, Button::B),
            (Hint::X, Button::X),
            (Hint::Y, Button::Y),
            (Hint::Start, Button::Start),
            (Hint::Rewind, Button::Rewind),
        ];
        let mut labels = Prefs::new(self.device).names;
        let (bindings, is_typing) = match self.device {
            Device::Touch => return labels,
            Device::Pad => (bindings, false),
            Device::Keyboard => (bindings.resolve(self.keyboard_mode), self.keyboard_mode == KeyboardMode::Typing),
        };
        let non_character_key = |button| is_typing.then(|| bindings.find_non_character_key(button)).flatten();
        let button_label = |button| {
            get_control_label(
                non_character_key(button).unwrap_or(bindings.get_primary_control(self.device, button)),
                self.family,
            )
        };
        let has_other_labels = self.device == Device::Pad && self.family != PadFamily::Xbox;
        for (hint, button) in HINT_BUTTONS {
            // The default label of Rewind lists both of its keys, so it is wrong if either is unavailable.
            let is_default_key_unavailable =
                || is_typing || self.device == Device::Keyboard && bindings.find_non_character_key(button).is_none();
            if has_other_labels
                || bindings.is_customized(button)
                || button == Button::Rewind && is_default_key_unavailable()
            {
                labels[hint as usize] = button_label(button);
            }
        }
        if DIRECTIONS.into_iter().any(|button| bindings.is_customized(button)) {
            labels[Hint::Move as usize] = combine_direction_labels(DIRECTIONS.map(button_label));
        }
        labels
    }
}

/// Makes `prefs` name the keys of both players of `keyboard`. If it `is_shared` now, plain prompts name the first's.
pub fn apply_shared_labels(prefs: &mut Prefs, keyboard: &SharedKeyboard, is_shared: bool) {
    let get_player_labels = |player_index| {
        let get_label = |button| get_control_label(keyboard.get_key(player_index, button), PadFamily::default());
        let directions = combine_direction_labels(DIRECTIONS.map(get_label));
        let directions = if &*directions == "↑←↓→" { Label::new("Arrows") } else { directions };
        [directions, get_label(Button::A), get_label(Button::B), get_label(Button::X), get_label(Button::Y)]
    };
    if !keyboard.has_default_keys() {
        prefs.shared_key_names = Some([get_player_labels(0), get_player_labels(1)]);
    }
    if is_shared && prefs.device == Device::Keyboard {
        *prefs = prefs.with_shared_key_names(0);
        let rewind_key = keyboard.get_rewind_key();
        // The default label already names R, together with F8.
        if rewind_key != "KeyR" {
            prefs.names[Hint::Rewind as usize] = get_control_label(rewind_key, PadFamily::default());
        }
    }
}

/// Combines the labels of the up, left, down and right controls into one.
fn combine_direction_labels(labels: [Label; 4]) -> Label {
    let [up, left, down, right] = labels;
    if labels.iter().all(|name| name.chars().count() == 1) {
        Label::new(format_args!("{up}{left}{down}{right}"))
    } else {
        Label::new(if labels.iter().all(|name| name.starts_with("Num")) { "Numpad" } else { "✚" })
    }
}
