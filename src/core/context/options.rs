//! Reading and changing a cart's option values.

use std::rc::Rc;

use super::{CartCommand, Context};
use crate::{AsOptionKey, OptionValue};

impl Context {
    /// Returns the value of option `key`.
    ///
    /// # Panics
    /// If the cart's [`Info`](crate::Info) does not declare `key`. This applies to all option methods. An
    /// [`OptionKey`](crate::OptionKey) is checked at compile time instead.
    #[track_caller]
    pub fn option<K: AsOptionKey>(&self, key: K) -> K::Value {
        K::Value::from_number(self.options[self.find_option_index(key.as_key())])
    }

    /// Returns whether option `key` exists in the active revision. Menus should omit options that do not.
    #[track_caller]
    pub fn has_option(&self, key: impl AsOptionKey) -> bool {
        self.info.options[self.find_option_index(key.as_key())].since <= self.revision
    }

    /// Returns a menu row with the label and current value of option `key`.
    #[track_caller]
    pub fn option_row(&self, key: impl AsOptionKey) -> crate::ui::Row<'static> {
        let index = self.find_option_index(key.as_key());
        let option = &self.info.options[index];
        crate::ui::Row::setting(option.label, option.display_value(self.options[index]))
    }

    /// Sets option `key` to `value`, clamped to its range. The console persists the choice.
    #[track_caller]
    pub fn set_option<K: AsOptionKey>(&mut self, key: K, value: K::Value) {
        self.store_option(self.find_option_index(key.as_key()), value.to_number());
    }

    fn store_option(&mut self, index: usize, value: i32) {
        let option = &self.info.options[index];
        let value = value.clamp(option.min, option.get_max_for_revision(self.revision));
        if std::mem::replace(&mut self.options[index], value) != value {
            if let Some(next_options) = &mut self.next_options {
                Rc::make_mut(next_options)[index] = Some(value);
            }
            self.commands.push(CartCommand::SetOption(option.key, option.display_value(value).to_string()));
        }
    }

    /// Adds `step` to option `key`, wrapping around its range.
    #[track_caller]
    pub fn cycle_option(&mut self, key: impl AsOptionKey, step: i32) {
        let index = self.find_option_index(key.as_key());
        let option = &self.info.options[index];
        let (min, max) = (i64::from(option.min), i64::from(option.get_max_for_revision(self.revision)));
        let value = min + (i64::from(self.options[index]) + i64::from(step) - min).rem_euclid(max - min + 1);
        self.store_option(index, value as i32);
    }

    /// Applies the personal ones among `options` now, or all of them `on_title`, and keeps them for the next game.
    pub(crate) fn receive_options(&mut self, options: &[(String, String)], on_title: bool) {
        let mut next_options = vec![None; self.options.len()];
        for (key, text) in options {
            let Ok((index, value)) = self.info.parse_option_for_revision(self.revision, key, text) else { continue };
            let is_personal = self.info.options[index].personal;
            // A daily game uses the same rules for every player.
            if is_personal || self.day.is_none() {
                next_options[index] = Some(value);
                if is_personal || on_title {
                    self.options[index] = value;
                }
            }
        }
        self.next_options = (!on_title).then(|| next_options.into());
    }

    /// Sets each option that has a value in `options`, by index.
    pub(crate) fn overwrite_options(&mut self, options: &[Option<i32>]) {
        for (current, value) in self.options.iter_mut().zip(options) {
            *current = value.unwrap_or(*current);
        }
    }

    #[track_caller]
    fn find_option_index(&self, key: &str) -> usize {
        match self.info.options.iter().position(|option| option.key == key) {
            Some(index) => index,
            None => panic!("{} has no option '{key}': declare it with Info::options", self.info.id),
        }
    }
}
