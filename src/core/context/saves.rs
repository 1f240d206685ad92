//! Reading and writing the player's save record, and reading best scores.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{CartCommand, Context};
use crate::save_view::SaveUpdate;

pub(super) fn record_access(accessed: &mut BTreeSet<String>, key: &str) {
    if !accessed.contains(key) {
        accessed.insert(key.into());
    }
}

impl Context {
    /// The maximum number of keys in a save record.
    pub const MOST_SAVED: usize = 256;

    /// Returns the value of `key` in the current player's save record, or 0 if it is unset.
    pub fn saved(&self, key: &str) -> i32 {
        record_access(&mut self.accessed_keys.borrow_mut().saved, key);
        self.save_view.get_saved_value(key)
    }

    /// Sets `key` to `value` in the current player's save record. A rewind does not undo this.
    ///
    /// # Panics
    /// If the record would exceed [`Context::MOST_SAVED`] keys.
    #[track_caller]
    pub fn save(&mut self, key: &str, value: i32) {
        self.write_saved_value(key, value, CartCommand::SetSavedValue);
    }

    /// Sets `key` to the maximum of its current value and `value`. A concurrent console cannot lower the result.
    #[track_caller]
    pub fn save_highest(&mut self, key: &str, value: i32) {
        self.write_saved_value(key, value.max(self.save_view.get_saved_value(key)), CartCommand::RaiseSavedValue);
    }

    #[track_caller]
    fn write_saved_value(&mut self, key: &str, value: i32, make_command: fn(String, i32) -> CartCommand) {
        if self.save_view.get_saved_value(key) != value {
            let has_capacity = self.save_view.saved.len() < Self::MOST_SAVED || self.save_view.saved.contains_key(key);
            assert!(has_capacity, "cannot save '{key}': a save record holds {} values at most", Self::MOST_SAVED);
            Rc::make_mut(&mut self.save_view).apply_update(SaveUpdate::SavedValue(key.into(), value));
            self.commands.push(make_command(key.into(), value));
        }
    }

    /// Returns the best score in `mode` across all players on this console.
    pub fn best(&self, mode: &str) -> Option<i32> {
        record_access(&mut self.accessed_keys.borrow_mut().bests, mode);
        self.save_view.get_best_score(mode)
    }
}
