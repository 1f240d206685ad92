//! Plans the import of another console's data: what it adds, what clashes, and the lines to store.

mod description;
mod export;

use std::collections::{HashMap, HashSet};

pub use export::{Export, MAX_EXPORT_SIZE, check_export_size, is_export};

use super::labels::normalize_name;
use super::registers::Kind;
use super::{FileId, JournalEntry, JournalLine, PlayerId, Presence, SaveData, Scope, SettingsPatch};

/// A player in an export who has the name of a different local player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Namesake {
    /// The player in the export.
    pub imported: PlayerId,
    /// The player on this console.
    pub local: PlayerId,
    /// The local player's name.
    pub name: String,
}

/// The player's answers to the questions of an import. The defaults lose nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportChoices {
    /// The imported players who are the same person as their [`Namesake`].
    pub same_players: Vec<PlayerId>,
    /// Whether the export's settings replace this console's.
    pub takes_settings: bool,
}

/// What importing an export would do.
pub struct ImportPlan {
    /// The lines to add to the journal. They include scores that it has, since the earlier result of a game counts.
    pub lines: Vec<JournalLine>,
    /// The save data after the import. It may differ in which result of a game it has.
    pub result: SaveData,
    /// The players about whom to ask.
    pub namesakes: Vec<Namesake>,
    /// The export's settings that differ from this console's.
    settings: SettingsPatch,
    takes_settings: bool,
    /// Whether the import changes anything but stored files and settings.
    has_changes: bool,
    game_count: usize,
    /// The number of saves that the import adds or replaces.
    save_count: usize,
    /// The number of saves that differ and are newer on this console.
    kept_save_count: usize,
    /// The names of files that were changed on both consoles.
    forked_files: Vec<String>,
}

impl ImportPlan {
    /// Plans the import of `export` into `local`. Lines that the import itself creates have this `time`.
    pub fn new(local: &SaveData, export: &Export, choices: &ImportChoices, time: i64) -> Self {
        let mut result = local.clone();
        result.aliases.forget_guest_renames();
        let differing = export.save_data.settings().clone().compute_changes_since(local.settings());
        let mut plan = Self {
            lines: Vec::new(),
            result,
            namesakes: Vec::new(),
            settings: SettingsPatch { fullscreen: None, filter: None, ..differing },
            takes_settings: choices.takes_settings,
            has_changes: false,
            game_count: 0,
            save_count: 0,
            kept_save_count: 0,
            forked_files: Vec::new(),
        };
        plan.add_players(local, export, choices, time);
        let file_ids = plan.add_files(local, &export.save_data, time);
        plan.add_entries(&export.save_data, &file_ids);
        if choices.takes_settings {
            for field in plan.settings.clone().split_fields() {
                plan.create_line(time, Scope::default(), JournalEntry::Settings(field));
            }
        }
        plan.result.rebuild();
        plan
    }

    /// Whether the export has settings that differ from this console's.
    pub fn has_other_settings(&self) -> bool {
        self.settings != SettingsPatch::default()
    }

    /// Adds `line` if it changes the result, and returns whether it does.
    fn add_line(&mut self, line: JournalLine) -> bool {
        let is_new = self.result.insert_line(line.clone());
        if is_new {
            self.has_changes |= !matches!(line.entry, JournalEntry::Settings(_));
            self.lines.push(line);
        }
        is_new
    }

    /// Adds a line that is not in the export, and that overrides whatever this console has.
    fn create_line(&mut self, time: i64, scope: Scope, entry: JournalEntry) {
        let mut line = JournalLine { id: 0, time, scope, entry };
        self.result.raise_precedence(&mut line);
        self.add_line(line);
    }

    fn add_players(&mut self, local: &SaveData, export: &Export, choices: &ImportChoices, time: i64) {
        let incoming = &export.save_data;
        let merges = incoming.registers.iter_kind(Kind::SamePlayer).filter(|line| incoming.is_exported(line));
        let merges: Vec<_> = merges.collect();
        // Removals are undone first, or a merge would spread one to a local player.
        let merged_ids = merges.iter().flat_map(|line| match line.entry {
            JournalEntry::SamePlayer(other) => [line.scope.player, other],
            _ => [line.scope.player; 2],
        });
        for id in merged_ids.chain(incoming.players().iter().map(|player| player.id)) {
            let id = local.aliases.resolve_id(id);
            if self.result.is_player_removed(id) {
                self.create_line(time, Scope::of_player(id), JournalEntry::Presence(Presence::Local));
            }
        }
        for line in merges {
            self.add_line(line.clone());
        }
        if export.is_legacy {
            self.merge_renamed_players(local, incoming, time);
        }
        self.result.rebuild();
        let resolve_id = |plan: &Self, id| plan.result.aliases.resolve_id(id);
        let local_ids: HashSet<u64> = local.players().iter().map(|player| resolve_id(self, player.id).0).collect();
        let incoming_ids: HashSet<u64> =
            incoming.players().iter().map(|player| resolve_id(self, player.id).0).collect();
        for player in incoming.players() {
            let id = resolve_id(self, player.id);
            if local_ids.contains(&id.0) {
                continue;
            }
            // Two players who are both in the export are different people.
            let name = normalize_name(incoming.get_stored_name("", player.id, None).map_or("", |name| name.0));
            let namesake = local.players().iter().find(|other| {
                normalize_name(&other.name) == name
                    && !incoming_ids.contains(&resolve_id(self, other.id).0)
                    && self.namesakes.iter().all(|namesake| namesake.local != other.id)
            });
            let mut presence = Presence::Imported;
            if let Some(other) = namesake {
                self.namesakes.push(Namesake { imported: player.id, local: other.id, name: other.name.clone() });
                if choices.same_players.contains(&player.id) {
                    presence = Presence::Local;
                    self.create_line(time, Scope::of_player(id), JournalEntry::SamePlayer(other.id));
                    self.result.rebuild();
                }
            }
            self.create_line(time, Scope::of_player(resolve_id(self, id)), JournalEntry::Presence(presence));
        }
    }

    /// Merges the players who have the same score under two names, as a rename under format 1 or 2 causes.
    fn merge_renamed_players(&mut self, local: &SaveData, incoming: &SaveData, time: i64) {
        let owners: HashMap<u64, usize> = local.scores().iter().map(|score| score.order.1).zip(0..).collect();
        for score in incoming.scores().iter().filter(|score| score.player != PlayerId::GUEST) {
            let Some(other) = owners.get(&score.order.1).map(|&index| &local.scores()[index]) else { continue };
            let [first, second] = [score.player, other.player].map(|id| self.result.aliases.resolve_id(id));
            if first != second && second != PlayerId::GUEST && score.date == other.date {
                self.create_line(time, Scope::of_player(first), JournalEntry::SamePlayer(second));
            }
        }
    }

    /// Adds the contents of the files. Returns the local id of each imported file that has another one here.
    fn add_files(&mut self, local: &SaveData, incoming: &SaveData, time: i64) -> Vec<(FileId, FileId)> {
        let mut file_ids = Vec::new();
        for (cart, file) in incoming.iter_shelf_files() {
            let shelf = local.shelf(cart);
            let get_line = |save_data: &SaveData| {
                save_data.registers.get(Kind::Versions, cart, PlayerId::GUEST, Some(file.id), 0).cloned()
            };
            let Some(line) = get_line(incoming) else { continue };
            let Some(local_file) = shelf.get(file.id) else {
                if let Some(duplicate) = shelf.find_contents(file.storage_key()) {
                    file_ids.push((file.id, duplicate.id));
                } else {
                    self.create_line(time, line.scope.clone(), JournalEntry::Presence(Presence::Imported));
                    self.add_line(line);
                }
                continue;
            };
            let descends_from = |versions: &[String], key: &str| versions.iter().any(|version| version == key);
            let is_newer = descends_from(&file.versions, local_file.storage_key());
            let is_older = descends_from(&local_file.versions, file.storage_key());
            let wins = get_line(local).is_none_or(|rival| rival.get_precedence() < line.get_precedence());
            let loser = if wins { local_file } else { file };
            // The version that loses stays as a separate file, unless the winner replaced it.
            if !(if wins { is_newer } else { is_older })
                && shelf.find_contents(loser.storage_key()).is_none_or(|other| other.id == file.id)
            {
                let scope = Scope::of_file(cart, Some(FileId::derive(&format!("fork {}", loser.storage_key()))));
                if scope.file.is_some_and(|id| shelf.get(id).is_none()) {
                    self.forked_files.push(local_file.name.clone());
                    let name = JournalEntry::Name(incoming.get_label(&line.scope).name, line.time);
                    let versions = JournalEntry::Versions(vec![loser.storage_key().into()]);
                    for entry in [JournalEntry::Presence(Presence::Imported), name, versions] {
                        self.create_line(time, scope.clone(), entry);
                    }
                }
            }
            self.add_line(line);
        }
        file_ids
    }

    /// Whether this console named the file in `scope` itself, and not at the time `created`, as another console did.
    fn has_own_name(&self, scope: &Scope, created: i64) -> bool {
        let stored_name = self.result.get_stored_name(&scope.cart, scope.player, scope.file);
        scope.file.is_some()
            && self.result.get_presence(scope) == Presence::Local
            && stored_name.is_some_and(|(_, local_created)| local_created != created)
    }

    /// Adds everything but the settings and the contents of files.
    fn add_entries(&mut self, incoming: &SaveData, file_ids: &[(FileId, FileId)]) {
        for mut line in incoming.iter_lines().filter(|line| incoming.is_exported(line)) {
            let local_file = file_ids.iter().find(|ids| Some(ids.0) == line.scope.file).map(|ids| ids.1);
            line.scope.file = local_file.or(line.scope.file);
            line.scope.player = self.result.resolve_owner(&line);
            match line.entry {
                JournalEntry::Settings(_) | JournalEntry::Versions(_) => {}
                JournalEntry::Name(_, created) if local_file.is_some() || self.has_own_name(&line.scope, created) => {}
                JournalEntry::Score(_) => {
                    // The scores of a removed player are known by id until the journal is compacted.
                    let is_new = self.add_line(line.clone());
                    self.game_count += usize::from(is_new);
                    if !is_new {
                        self.lines.push(line);
                    }
                }
                _ if !self.result.is_in_effect(&line) => {}
                JournalEntry::Record(_) | JournalEntry::Maximum(..) | JournalEntry::Document(_) => {
                    let differs = self.result.registers.find_rival(&line).is_none_or(|rival| rival.entry != line.entry);
                    let is_newer = self.add_line(line);
                    self.save_count += usize::from(differs && is_newer);
                    self.kept_save_count += usize::from(differs && !is_newer);
                }
                _ => {
                    self.add_line(line);
                }
            }
        }
    }
}
