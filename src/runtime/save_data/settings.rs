//! The console's settings.

use oxcade_core::runtime_api::{Filter, Voice};
use oxcade_core::{Device, Prefs};
use serde::{Deserialize, Serialize};

use super::bindings::labels::{ActiveDevice, apply_shared_labels};
use super::bindings::layouts::PadLayouts;
use super::bindings::shared::{SharedKeyboard, SharedKeys};
use super::bindings::{Bindings, KeyboardMode};

/// Defines [`Settings`] and [`SettingsPatch`] from one list of fields. The field names are the stored keys.
macro_rules! define_settings {
    ($($(#[$doc:meta])* $visibility:vis $name:ident: $kind:ty = $default:expr,)*) => {
        /// The console's settings, as edited on the settings page.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Settings {
            $($(#[$doc])* $visibility $name: $kind,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        /// A partial update of [`Settings`]. Storing only changed fields keeps two consoles from reverting each other.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct SettingsPatch {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$kind>,)*
        }

        impl Settings {
            /// Returns a patch with the fields that differ from `previous`.
            pub fn compute_changes_since(self, previous: &Settings) -> SettingsPatch {
                SettingsPatch { $($name: Some(self.$name).filter(|value| *value != previous.$name)),* }
            }

            pub(super) fn apply(&mut self, patch: SettingsPatch) {
                $(if let Some(value) = patch.$name {
                    self.$name = value;
                })*
            }
        }

        impl SettingsPatch {
            /// Returns one patch for each field that this one sets.
            pub(super) fn split_fields(self) -> Vec<Self> {
                let mut patches = Vec::new();
                $(if self.$name.is_some() {
                    patches.push(Self { $name: self.$name, ..Self::default() });
                })*
                patches
            }

            /// Returns the stored key of the first field that the patch sets.
            pub(super) fn get_first_field_name(&self) -> &'static str {
                $(if self.$name.is_some() {
                    return stringify!($name);
                })*
                ""
            }
        }
    };
}

define_settings! {
    /// The music volume, from 0 to [`Settings::MAX_VOLUME`].
    pub music: u8 = 7,
    /// The sound effect volume, from 0 to [`Settings::MAX_VOLUME`].
    pub effects: u8 = 8,
    /// Whether the window is fullscreen.
    pub fullscreen: bool = false,
    /// How the screen is enlarged.
    pub filter: Filter = Filter::Sharp,
    /// Whether screen shake and flashes are reduced.
    pub calm: bool = false,
    /// The keyboard bindings.
    keys: Bindings = Bindings::default(),
    /// The keys of two players on one keyboard.
    pub shared_keys: SharedKeys = SharedKeys::default(),
    /// The gamepad bindings.
    pad: Bindings = Bindings::default(),
    /// The layouts of gamepads that the player has configured.
    pub layouts: PadLayouts = PadLayouts::default(),
}

/// The settings that belong to one display. Changes by other consoles do not reach a running one.
#[derive(Clone, Copy, Debug, Default)]
pub struct DisplayOverrides {
    /// Replaces [`Settings::fullscreen`].
    pub fullscreen: Option<bool>,
    /// Replaces [`Settings::filter`].
    pub filter: Option<Filter>,
}

impl Settings {
    /// The maximum value of `music` and `effects`.
    pub const MAX_VOLUME: u8 = 10;

    /// Returns overrides that preserve the current display settings.
    pub(super) fn get_display_overrides(&self) -> DisplayOverrides {
        DisplayOverrides { fullscreen: Some(self.fullscreen), filter: Some(self.filter) }
    }

    /// Returns the keyboard bindings if `device` is the keyboard, and otherwise the gamepad bindings.
    pub fn bindings(&self, device: Device) -> &Bindings {
        if device == Device::Keyboard { &self.keys } else { &self.pad }
    }

    /// The mutable version of [`Settings::bindings`].
    pub fn bindings_mut(&mut self, device: Device) -> &mut Bindings {
        if device == Device::Keyboard { &mut self.keys } else { &mut self.pad }
    }

    /// Returns the keys that two players have when they share the keyboard.
    pub fn get_shared_keyboard(&self) -> SharedKeyboard<'_> {
        SharedKeyboard::new(&self.shared_keys, &self.keys)
    }

    /// Returns the volume of `voice` scaled by its setting. The curve is quadratic, to approximate perceived loudness.
    pub fn scale_volume(&self, voice: Voice) -> u8 {
        let level = u32::from(if voice.effect { self.effects } else { self.music }.min(Self::MAX_VOLUME));
        (u32::from(voice.volume) * level.pow(2) / u32::from(Self::MAX_VOLUME).pow(2)) as u8
    }

    /// Returns the preferences that carts see, given the active device and the number of connected gamepads.
    pub fn to_prefs(&self, active_device: ActiveDevice, gamepads: u8) -> Prefs {
        let names = active_device.get_hint_labels(self.bindings(active_device.device));
        let mut prefs = Prefs { calm: self.calm, gamepads, names, ..Prefs::new(active_device.device) };
        apply_shared_labels(
            &mut prefs,
            &self.get_shared_keyboard(),
            active_device.keyboard_mode == KeyboardMode::Shared,
        );
        prefs
    }
}
