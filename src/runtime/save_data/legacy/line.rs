//! The lines of journal formats 1 and 2, which name players and files and have no time.

use serde::Deserialize;
use serde_json::Value;

use crate::Day;
use crate::save_data::SettingsPatch;

/// One line, of which exactly one entry field is set.
#[derive(Deserialize)]
pub(in crate::save_data) struct LegacyLine {
    format: u32,
    /// Format 1 has no ids.
    pub(super) id: Option<u64>,
    pub(super) score: Option<Box<LegacyFields>>,
    pub(super) save: Option<Box<LegacyFields>>,
    pub(super) highest: Option<Box<LegacyFields>>,
    pub(super) option: Option<Box<LegacyFields>>,
    pub(super) daily: Option<Box<LegacyFields>>,
    pub(super) opened: Option<Box<LegacyFields>>,
    pub(super) player: Option<String>,
    pub(super) settings: Option<SettingsPatch>,
    pub(super) dropped: Option<u64>,
    pub(super) renamed: Option<(String, String)>,
    pub(super) removed: Option<String>,
    pub(super) told: Option<usize>,
    /// `[cart, change]`, where the change is `put`, `chose`, `renamed` or `removed`.
    pub(super) shelf: Option<Value>,
}

/// The fields of every entry that belongs to a player. One type for all of them keeps the browser's module small.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LegacyFields {
    pub(super) player: String,
    /// The cart's id. In a save, `/` and the name of the open file may follow it.
    pub(super) cart: String,
    pub(super) mode: String,
    pub(super) file: Option<String>,
    pub(super) score: i32,
    pub(super) date: String,
    pub(super) practice: bool,
    pub(super) missed: Option<String>,
    pub(super) replay: Option<String>,
    pub(super) began: u32,
    pub(super) key: String,
    pub(super) value: Value,
    pub(super) day: Option<Day>,
    pub(super) game: u64,
    pub(super) continues: Option<u64>,
}

impl LegacyLine {
    /// Returns `None` if `text` is malformed, has another format or has no entry.
    pub(in crate::save_data) fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|line: &Self| matches!(line.format, 1 | 2) && line.has_entry())
    }

    fn has_entry(&self) -> bool {
        let owned = [&self.score, &self.save, &self.highest, &self.option, &self.daily, &self.opened];
        owned.into_iter().flatten().any(|fields| !fields.cart.is_empty())
            || self.player.is_some()
            || self.settings.is_some()
            || self.dropped.is_some()
            || self.renamed.is_some()
            || self.removed.is_some()
            || self.told.is_some()
            || self.shelf.is_some()
    }
}
