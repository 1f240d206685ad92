//! The console's persistent data: players, saves, scores, games in progress and settings.
//!
//! [`SaveData`] is the result of applying a set of [`JournalLine`]s, in any order. Rewinding a game does not affect it.

pub mod bindings;
mod checkpoint;
mod compaction;
mod entry;
mod games;
mod id_set;
mod import;
mod journal;
mod labels;
mod legacy;
mod loading;
mod players;
mod registers;
mod saves;
mod scores;
mod settings;
mod shelf;
mod source;
mod timestamp;

pub use checkpoint::JournalCheckpoint;
pub use compaction::{compact_journal, export_journal};
pub use entry::{
    DailyResult, Document, FileId, GameState, JournalEntry, JournalLine, PlayerId, Presence, SavedGame, Scope, Score,
    format_game_file_name,
};
use id_set::IdSet;
pub use import::{Export, ImportChoices, ImportPlan, MAX_EXPORT_SIZE, Namesake, check_export_size, is_export};
pub use journal::{JOURNAL_FORMAT_VERSION, JournalErrors, MAX_JOURNAL_SIZE};
pub use labels::MAX_FILE_NAME_LENGTH;
use players::PlayerAliases;
pub use players::{GUEST, MAX_PLAYER_NAME_LENGTH, Player, validate_player_name};
use registers::{Kind, Registers};
use scores::ScoreStore;
pub use settings::{DisplayOverrides, Settings, SettingsPatch};
pub use shelf::{FileShelf, ShelfFile, derive_shelf_name};
pub use source::JournalSource;
pub use timestamp::Timestamp;

/// The state that results from applying every line of a journal.
#[derive(Clone, Debug)]
pub struct SaveData {
    registers: Registers,
    scores: ScoreStore,
    /// The ids of all scores, including pruned ones.
    score_ids: IdSet,
    /// The replays of the scores that were dropped with a removed player.
    orphaned_replays: Vec<String>,
    aliases: PlayerAliases,
    current_player: PlayerId,
    settings: Settings,
    players: Vec<Player>,
    shelves: Vec<FileShelf>,
    /// Whether `players`, `shelves` and the owners and names in the other fields need [`SaveData::refresh`].
    is_stale: bool,
    /// Whether any score was applied after a later one.
    has_unsorted_journal: bool,
    /// The latest time of any line.
    latest_time: i64,
    version: u64,
}

impl Default for SaveData {
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            scores: ScoreStore::default(),
            score_ids: IdSet::default(),
            orphaned_replays: Vec::new(),
            aliases: PlayerAliases::default(),
            current_player: PlayerId::GUEST,
            settings: Settings::default(),
            players: vec![Player { id: PlayerId::GUEST, name: GUEST.into() }],
            shelves: Vec::new(),
            is_stale: false,
            has_unsorted_journal: false,
            latest_time: 0,
            version: 0,
        }
    }
}

impl SaveData {
    /// Applies `line`, which this console has just created. It is first given precedence over the line it replaces.
    pub fn apply_new_line(&mut self, line: &mut JournalLine) {
        self.raise_precedence(line);
        self.insert_line(line.clone());
        self.refresh();
        if matches!(line.entry, JournalEntry::Selected(_)) && line.scope.cart.is_empty() {
            self.select_player(line.scope.player);
        }
    }

    fn raise_precedence(&self, line: &mut JournalLine) {
        let is_score = matches!(line.entry, JournalEntry::Score(_));
        if let Some(rival) = if is_score { None } else { self.registers.find_rival(line) } {
            line.time = line.time.max(rival.time.saturating_add(1));
            if let (JournalEntry::Document(new), JournalEntry::Document(old)) = (&mut line.entry, &rival.entry) {
                new.rank = new.rank.max(old.rank);
            }
        }
        if let JournalEntry::GuestRenamed(_) = line.entry {
            // Guest may own lines from a console whose clock is ahead.
            line.time = line.time.max(self.latest_time);
        }
    }

    /// Returns the player who owns `line` now.
    fn resolve_owner(&self, line: &JournalLine) -> PlayerId {
        match line.entry {
            JournalEntry::SamePlayer(_) => line.scope.player,
            _ if line.belongs_to_player() => self.aliases.resolve_owner(line.scope.player, line.time),
            _ => self.aliases.resolve_id(line.scope.player),
        }
    }

    /// Applies `line`, and returns whether that changed anything. [`SaveData::refresh`] must follow a batch of calls.
    fn insert_line(&mut self, mut line: JournalLine) -> bool {
        self.latest_time = self.latest_time.max(line.time);
        line.scope.player = self.resolve_owner(&line);
        self.is_stale |= !self.is_stale && self.players.iter().all(|player| player.id != line.scope.player);
        let JournalLine { id, time, scope, entry } = line;
        let mut is_changed = false;
        match entry {
            JournalEntry::Score(score) => {
                is_changed = self.score_ids.insert(id);
                if is_changed {
                    let Scope { player, cart, file } = scope;
                    self.add_score(Score { order: (time, id), player, cart, file, ..score });
                }
            }
            JournalEntry::Settings(patch) => {
                for field in patch.split_fields() {
                    let entry = JournalEntry::Settings(field.clone());
                    if self.registers.insert(JournalLine { id, time, scope: Scope::default(), entry }) {
                        self.settings.apply(field);
                        is_changed = true;
                    }
                }
            }
            entry => is_changed = self.insert_register(JournalLine { id, time, scope, entry }),
        }
        self.version += u64::from(is_changed);
        is_changed
    }

    fn insert_register(&mut self, line: JournalLine) -> bool {
        let is_structural = matches!(
            line.entry,
            JournalEntry::Name(..)
                | JournalEntry::NumberedName(..)
                | JournalEntry::Versions(_)
                | JournalEntry::Presence(_)
                | JournalEntry::Selected(_)
                | JournalEntry::SamePlayer(_)
                | JournalEntry::GuestRenamed(_)
        );
        match line.entry {
            JournalEntry::SamePlayer(other) => self.aliases.merge(line.scope.player, other),
            JournalEntry::GuestRenamed(player) if self.registers.find_rival(&line).is_none() => {
                self.aliases.rename_guest(line.time, player);
                if self.current_player == PlayerId::GUEST {
                    self.current_player = player;
                }
            }
            _ => {}
        }
        let is_changed = self.registers.insert(line);
        self.is_stale |= is_changed && is_structural;
        is_changed
    }

    fn add_score(&mut self, score: Score) {
        if self.is_player_removed(score.player) {
            self.orphaned_replays.extend(score.replay);
        } else {
            self.scores.add(self.resolve_score_file(score));
        }
    }

    /// Brings everything that is derived from the lines up to date.
    fn refresh(&mut self) {
        if self.is_stale || self.scores.is_unsorted() {
            self.rebuild();
        }
    }

    /// Assigns every line to its present owner, drops finished games, and rebuilds the shelves, scores and players.
    fn rebuild(&mut self) {
        for mut line in self.registers.take_all() {
            line.scope.player = self.resolve_owner(&line);
            if self.is_finished_game(&line) {
                self.registers.superseded_size += line.estimate_size();
            } else {
                self.registers.insert(line);
            }
        }
        self.shelves = self.build_shelves();
        self.has_unsorted_journal |= self.scores.is_unsorted();
        for score in self.scores.take_all() {
            self.add_score(Score { player: self.aliases.resolve_owner(score.player, score.order.0), ..score });
        }
        self.players = self.build_players();
        self.current_player = self.get_player(self.current_player).map_or(PlayerId::GUEST, |player| player.id);
        self.is_stale = false;
    }

    /// Whether `line` belongs to a removed player or file. A removed file keeps its scores, and its name for them.
    fn is_removed(&self, line: &JournalLine) -> bool {
        let Scope { player, cart, file } = &line.scope;
        let is_file_removed = || {
            let presence = self.registers.get(Kind::Presence, cart, PlayerId::GUEST, *file, 0);
            presence.is_some_and(|line| line.entry == JournalEntry::Presence(Presence::Removed))
        };
        match line.entry {
            // These have no name in them, and keep another console from restoring what was removed.
            JournalEntry::Presence(_) | JournalEntry::Erased(_) | JournalEntry::SamePlayer(_) => false,
            JournalEntry::Score(_) | JournalEntry::Name(..) => self.is_player_removed(*player),
            _ => self.is_player_removed(*player) || file.is_some() && is_file_removed(),
        }
    }

    /// Whether `line`, which is in a register or is a score, still has any effect.
    fn is_in_effect(&self, line: &JournalLine) -> bool {
        !self.is_finished_game(line) && !self.is_removed(line)
    }

    /// Returns the latest time of any line.
    pub fn latest_time(&self) -> i64 {
        self.latest_time
    }

    /// Returns a counter that increases with every change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Returns the console's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Applies `overrides` to the settings without storing them.
    pub fn override_display(&mut self, overrides: DisplayOverrides) {
        self.settings.fullscreen = overrides.fullscreen.unwrap_or(self.settings.fullscreen);
        self.settings.filter = overrides.filter.unwrap_or(self.settings.filter);
    }
}
