//! The parameters passed between a title screen and its games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The key prefix under which the placeholder of a private text is stored.
const PLACEHOLDER_PREFIX: &str = "shared ";

/// The named parameters of one game, such as its level or word, and values carried over from the previous game.
///
/// A deal is stored in the game's replay. Include only what the game displays, and add personal names with
/// [`Deal::with_private_text`].
///
/// ```
/// # use oxcade_core::prelude::*;
/// let deal = Deal::new().with("streak", 2).with_text("word", "OXEN");
/// assert_eq!((deal.number("streak"), deal.text("word"), deal.number("level")), (2, Some("OXEN"), 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal(BTreeMap<String, serde_json::Value>);

impl Deal {
    /// Creates an empty deal.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `name` to `number`.
    #[must_use]
    pub fn with(mut self, name: &str, number: i32) -> Self {
        self.0.insert(name.into(), number.into());
        self
    }

    /// Sets `name` to `text`.
    #[must_use]
    pub fn with_text(mut self, name: &str, text: &str) -> Self {
        self.0.insert(name.into(), text.into());
        self
    }

    /// Sets `name` to `text`, which is replaced by `stand_in` in screenshots, challenges and other shared replays.
    /// The value may affect rendering, but must not affect the rules.
    #[must_use]
    pub fn with_private_text(self, name: &str, text: &str, stand_in: &str) -> Self {
        self.with_text(name, text).with_text(&format!("{PLACEHOLDER_PREFIX}{name}"), stand_in)
    }

    /// Returns the deal with each private text replaced by its placeholder.
    #[doc(hidden)]
    #[must_use]
    pub fn into_redacted(mut self) -> Self {
        let placeholders: Vec<_> = self.0.extract_if(.., |name, _| name.starts_with(PLACEHOLDER_PREFIX)).collect();
        self.0.extend(placeholders.into_iter().map(|(name, text)| (name[PLACEHOLDER_PREFIX.len()..].into(), text)));
        self
    }

    /// Returns whether any text was set with [`Deal::with_private_text`].
    #[doc(hidden)]
    pub fn has_private_text(&self) -> bool {
        self.0.keys().any(|name| name.starts_with(PLACEHOLDER_PREFIX))
    }

    /// Returns the number stored under `name`, or 0 if there is none.
    pub fn number(&self, name: &str) -> i32 {
        self.get_number(name).unwrap_or(0)
    }

    /// Returns the number stored under `name`, or `None` if it is absent or not an `i32`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// let deal = Deal::new().with("level", 0).with_text("word", "OXEN");
    /// assert_eq!(["level", "word", "streak"].map(|name| deal.get_number(name)), [Some(0), None, None]);
    /// ```
    pub fn get_number(&self, name: &str) -> Option<i32> {
        self.0.get(name)?.as_i64()?.try_into().ok()
    }

    /// Returns the text stored under `name`, or `None` if there is none.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }
}

/// The reason that control returned to a title screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Back {
    /// The game called [`Context::leave_game`](crate::Context::leave_game) with this deal.
    Left(Deal),
    /// The player selected Restart in the game that started from this deal.
    Restart(Deal),
}
