//! The keys of two players who share one keyboard.
//!
//! Player index 0 has the right half, with the arrow keys, and index 1 the left half, with WASD.

use oxcade_core::{Button, Device};
use serde::{Deserialize, Serialize};

use super::{Bindings, can_bind};

/// The number of buttons that each player has. They are the first entries of [`Button::ALL`].
pub const PLAYER_BUTTON_COUNT: usize = Button::Start as usize;
const KEY_COUNT: usize = 2 * PLAYER_BUTTON_COUNT;

/// The default keys of the first player and then the second, each in the order of [`Button::ALL`].
///
/// The letters for buttons are in the same position on QWERTY, QWERTZ and AZERTY. There is no keypad key, which a laptop
/// lacks, and no Shift key, which opens a system dialog when it is pressed repeatedly.
#[rustfmt::skip]
const DEFAULT_KEYS: [&str; KEY_COUNT] = [
    "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Backspace", "KeyO", "KeyP",
    "KeyW", "KeyS", "KeyA", "KeyD", "Space", "KeyV", "KeyX", "KeyC",
];
/// Further default keys, each with the index of its button in [`DEFAULT_KEYS`].
const SECONDARY_KEYS: [(&str, usize); 3] = [
    ("NumpadEnter", Button::A as usize),
    ("KeyZ", PLAYER_BUTTON_COUNT + Button::A as usize),
    ("Tab", PLAYER_BUTTON_COUNT + Button::X as usize),
];
/// Neither player can bind this key, so rewind always has one.
const REWIND_KEY: &str = "F8";

/// Returns whether a player on a shared keyboard can bind `key`.
pub fn can_bind_shared_key(key: &str) -> bool {
    can_bind(Device::Keyboard, key) && key != REWIND_KEY
}

/// Returns each of a player's buttons that has a custom key in `bindings`, with that key.
fn list_custom_keys(bindings: &Bindings) -> impl Iterator<Item = (Button, &str)> {
    let buttons = Button::ALL.into_iter().take(PLAYER_BUTTON_COUNT).filter(|&button| bindings.is_customized(button));
    buttons.map(|button| (button, bindings.get_primary_control(Device::Keyboard, button)))
}

/// Returns whether the custom keys in `bindings` for one player leave the second player's default keys free.
pub fn can_inherit_bindings(bindings: &Bindings) -> bool {
    list_custom_keys(bindings).all(|(_, key)| key != REWIND_KEY && !DEFAULT_KEYS[PLAYER_BUTTON_COUNT..].contains(&key))
}

/// The stored keys of both players, in the order of the defaults. It is empty until one of them binds a key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct SharedKeys(Vec<String>);

/// A stored list is ignored unless it gives every button its own valid key.
impl From<Vec<String>> for SharedKeys {
    fn from(keys: Vec<String>) -> Self {
        let is_usable = |(index, key): (usize, &String)| can_bind_shared_key(key) && !keys[..index].contains(key);
        if keys.len() == KEY_COUNT && keys.iter().enumerate().all(is_usable) { Self(keys) } else { Self::default() }
    }
}

/// The keys in effect on a shared keyboard. No two buttons have the same key.
#[derive(Clone, Copy, Debug)]
pub struct SharedKeyboard<'a> {
    keys: [&'a str; KEY_COUNT],
    is_stored: bool,
    /// The bindings for one player, which supply the key for rewind.
    single_bindings: &'a Bindings,
}

impl<'a> SharedKeyboard<'a> {
    /// Uses the `stored` keys. Without any, the first player has the custom keys of `single_bindings`, if they leave
    /// the second player's defaults free.
    pub fn new(stored: &'a SharedKeys, single_bindings: &'a Bindings) -> Self {
        let mut keyboard = Self { keys: DEFAULT_KEYS, is_stored: !stored.0.is_empty(), single_bindings };
        if can_inherit_bindings(single_bindings) {
            for (button, key) in list_custom_keys(single_bindings) {
                keyboard.bind(0, button, key);
            }
        }
        for (key, stored_key) in keyboard.keys.iter_mut().zip(&stored.0) {
            *key = stored_key;
        }
        keyboard
    }

    /// Returns whether both players have their default keys.
    pub fn has_default_keys(&self) -> bool {
        self.keys == DEFAULT_KEYS
    }

    /// Returns the key that prompts show for `button` of the player at `player_index`.
    pub fn get_key(&self, player_index: usize, button: Button) -> &'a str {
        self.keys[player_index * PLAYER_BUTTON_COUNT + button as usize]
    }

    /// Returns the player's index and the button that `key` is bound to. Start and Rewind have index 0.
    pub fn find_button(&self, key: &str) -> Option<(usize, Button)> {
        let find_console_button = || match self.single_bindings.find_button(Device::Keyboard, key) {
            _ if key == REWIND_KEY => Some((0, Button::Rewind)),
            button => button.filter(|&button| button >= Button::Start).map(|button| (0, button)),
        };
        // Players who rebind a button may have changed sides, so its default keys must not stay active.
        let is_active = |index: usize| !self.is_stored || self.keys[index] == DEFAULT_KEYS[index];
        let find_default_button = || {
            let mut defaults = DEFAULT_KEYS.into_iter().zip(0..).chain(SECONDARY_KEYS);
            defaults.find(|&(default, index)| default == key && is_active(index)).map(|(_, index)| split_index(index))
        };
        self.find_key_index(key).map(split_index).or_else(find_console_button).or_else(find_default_button)
    }

    /// Returns the key that prompts show for rewind.
    pub fn get_rewind_key(&self) -> &'a str {
        let key = self.single_bindings.get_primary_control(Device::Keyboard, Button::Rewind);
        if self.find_key_index(key).is_some() { REWIND_KEY } else { key }
    }

    /// Binds `key` to `button` of the player at `player_index`. If another button of either player had `key`, the two
    /// swap, and that player's index and button are returned.
    pub fn bind(&mut self, player_index: usize, button: Button, key: &'a str) -> Option<(usize, Button)> {
        let index = player_index * PLAYER_BUTTON_COUNT + button as usize;
        let other_index = self.find_key_index(key).filter(|&other_index| other_index != index);
        self.keys.swap(index, other_index.unwrap_or(index));
        self.keys[index] = key;
        other_index.map(split_index)
    }

    /// Returns the keys in their stored form.
    pub fn to_stored_keys(&self) -> SharedKeys {
        SharedKeys(self.keys.iter().map(|&key| key.into()).collect())
    }

    fn find_key_index(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|&bound_key| bound_key == key)
    }
}

/// Converts an `index` into the keys of both players to a player's index and a button.
fn split_index(index: usize) -> (usize, Button) {
    (index / PLAYER_BUTTON_COUNT, Button::ALL[index % PLAYER_BUTTON_COUNT])
}
