//! Counts the pages and features that the walks reached, so that the test cannot pass by doing too little.

use std::collections::BTreeMap;

/// The screens from which a player can play without closing anything.
pub const PLAYABLE_SCREENS: [&str; 2] = ["cart", "picker"];

/// Every other value of `Console::get_screen_name`.
const PAGES: &[&str] = &[
    "challenges",
    "close-room",
    "continue",
    "controls",
    "daily",
    "data",
    "friends",
    "help",
    "import",
    "invitation",
    "join",
    "lobby",
    "match-menu",
    "match-over",
    "menu",
    "merge-players",
    "merge-with",
    "message",
    "name-taken",
    "new-game",
    "new-player",
    "open",
    "pad-setup",
    "paused",
    "players",
    "remove-file",
    "remove-player",
    "rename-file",
    "rename-player",
    "replace-file",
    "replay",
    "restart",
    "review",
    "rewind",
    "same-player",
    "save",
    "scores",
    "settings",
    "shelf",
    "shelf-file",
];

const FEATURES: &[&str] = &[
    "best replay checked",
    "challenge code created",
    "console killed",
    "console reloaded",
    "daily page checked",
    "daily result",
    "data exported",
    "data imported",
    "entry from other console",
    "file added",
    "file removed",
    "file renamed",
    "file shared",
    "game resumed",
    "hangman result",
    "match rejoined",
    "match result",
    "my-game result",
    "new best",
    "other day's game",
    "player removed",
    "player renamed",
    "player selected",
    "practice result",
    "race finished",
    "race resumed",
    "result with file",
    "scores page checked",
    "screenshot with replay",
    "screenshot without replay",
    "snake result",
];

/// Features that only the walk over pause rows reaches, and so are not required of the main walks.
const PAUSE_ROW_FEATURES: &[&str] = &["shop result"];

type Counts = BTreeMap<String, u32>;

#[derive(Debug, Default)]
pub struct Coverage {
    /// The number of ticks spent on each screen.
    screens: Counts,
    /// How often a return to a playable screen was verified from each screen.
    exits: Counts,
    features: Counts,
}

fn add_count(counts: &mut Counts, name: &str, count: u32) {
    *counts.entry(name.into()).or_default() += count;
}

impl Coverage {
    pub fn record_screen(&mut self, name: &str) {
        add_count(&mut self.screens, name, 1);
    }

    pub fn record_exit(&mut self, name: &str) {
        add_count(&mut self.exits, name, 1);
    }

    pub fn record_feature(&mut self, name: &str) {
        assert!(FEATURES.contains(&name) || PAUSE_ROW_FEATURES.contains(&name), "add '{name}' to FEATURES");
        add_count(&mut self.features, name, 1);
    }

    pub fn has_exited(&self, name: &str) -> bool {
        self.exits.contains_key(name)
    }

    pub fn merge(&mut self, other: Self) {
        for (counts, other_counts) in
            [(&mut self.screens, other.screens), (&mut self.exits, other.exits), (&mut self.features, other.features)]
        {
            for (name, count) in other_counts {
                add_count(counts, &name, count);
            }
        }
    }

    pub fn assert_complete(&self) {
        let assert_has_all = |counts: &Counts, names: &[&str], message: &str| {
            let missing: Vec<_> = names.iter().filter(|&&name| !counts.contains_key(name)).collect();
            assert!(missing.is_empty(), "{message}: {missing:?}");
        };
        assert_has_all(&self.screens, PAGES, "no walk reached these pages");
        assert_has_all(&self.exits, PAGES, "no walk verified an exit from these pages");
        assert_has_all(&self.features, FEATURES, "no walk reached these features");
        for name in self.screens.keys().map(String::as_str) {
            assert!(PAGES.contains(&name) || PLAYABLE_SCREENS.contains(&name), "add '{name}' to PAGES");
        }
    }
}
