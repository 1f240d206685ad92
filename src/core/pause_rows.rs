//! The rows that a cart adds to the console's pause menu.

use std::fmt::Display;

use crate::info::assert_valid_identifier;

/// The rows that a cart adds to the pause menu, in order. [`Cart::pause_rows`](crate::Cart::pause_rows) fills it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PauseRows(Vec<(&'static str, String)>);

impl PauseRows {
    /// The maximum number of rows.
    pub const MAX_COUNT: usize = 8;

    /// Appends a row that shows `label`. Replays and scripts identify it by `key`, so a release must not change that.
    ///
    /// # Panics
    /// If `key` has characters other than a-z, 0-9, `-` and `_`, or there are already [`PauseRows::MAX_COUNT`] rows.
    #[track_caller]
    pub fn add(&mut self, key: &'static str, label: impl Display) {
        assert_valid_identifier(key);
        assert!(
            self.0.len() < Self::MAX_COUNT,
            "cannot add '{key}': a cart has {} pause rows at most",
            Self::MAX_COUNT
        );
        self.0.push((key, label.to_string()));
    }

    /// Returns each row's key and label.
    #[doc(hidden)]
    pub fn as_slice(&self) -> &[(&'static str, String)] {
        &self.0
    }

    /// Returns each row's key.
    #[doc(hidden)]
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|row| row.0)
    }
}
