//! Describes an import's plan to the player.

use super::{Export, ImportPlan};
use crate::save_data::SaveData;

fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns the name of a setting, as the settings page shows it, for its stored `key`.
fn get_setting_label(key: &str) -> &str {
    match key {
        "calm" => "shake and flash",
        "shared_keys" => "keys for two",
        "pad" => "pad buttons",
        "layouts" => "pad layouts",
        key => key,
    }
}

impl ImportPlan {
    /// Returns one line for each kind of change that the plan makes to `local`, and for each clash.
    ///
    /// `file_count` is the number of the export's stored files that this console lacks.
    pub fn describe(&self, local: &SaveData, export: &Export, file_count: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut add_list = |heading: &str, items: Vec<String>| {
            if !items.is_empty() {
                lines.push(format!("{heading}: {}", items.join(", ")));
            }
        };
        let mut new_players = Vec::new();
        let mut renames = Vec::new();
        for player in self.result.players() {
            let mut previous = local.players().iter().filter(|old| self.result.get_player(old.id) == Some(player));
            match previous.next() {
                None => new_players.push(player.name.clone()),
                Some(old) => {
                    let renamed = [old].into_iter().chain(previous).filter(|old| old.name != player.name);
                    renames.extend(renamed.map(|old| format!("{} is now {}", old.name, player.name)));
                }
            }
        }
        let mut new_files = Vec::new();
        let mut updated_files = Vec::new();
        for (cart, file) in self.result.iter_shelf_files() {
            let Some(old) = local.shelf(cart).get(file.id) else {
                new_files.push(file.name.clone());
                continue;
            };
            if old.name != file.name {
                renames.push(format!("{} is now {}", old.name, file.name));
            }
            if old.storage_key() != file.storage_key() {
                updated_files.push(file.name.clone());
            }
        }
        let is_new_game = |game_id| local.iter_open_games().all(|(_, game)| game.id != game_id);
        let open_game_count = self.result.iter_open_games().filter(|(_, game)| is_new_game(game.id)).count();
        let counts =
            [(self.game_count, "finished game"), (open_game_count, "unfinished game"), (self.save_count, "save")];
        let counts = counts.into_iter().filter(|count| count.0 > 0);
        add_list("Adds", counts.map(|(count, noun)| format_count(count, noun)).collect());
        if file_count > 0 {
            add_list("Replays and lists to copy", vec![file_count.to_string()]);
        }
        add_list("New players", new_players);
        add_list("New lists and levels", new_files);
        add_list("Newer versions of", updated_files);
        add_list("Changed on both consoles, so both are kept", self.forked_files.clone());
        add_list("Renamed", renames);
        add_list("Names that are taken here", self.namesakes.iter().map(|namesake| namesake.name.clone()).collect());
        if self.kept_save_count > 0 {
            add_list("Newer here, so kept", vec![format_count(self.kept_save_count, "save")]);
        }
        let fields = self.settings.clone().split_fields();
        let settings = fields.iter().map(|field| get_setting_label(field.get_first_field_name()).into()).collect();
        add_list(if self.takes_settings { "Settings to replace" } else { "Settings that stay as they are" }, settings);
        if !self.has_changes && file_count == 0 {
            lines.insert(0, "This console has all of its games, saves and lists already.".into());
        } else if lines.is_empty() {
            lines.push("Adds players' options and recent changes.".into());
        }
        if export.errors.line_count() > 0 {
            let count = format_count(export.errors.line_count(), "line");
            lines.push(format!("{count} cannot be read. The file may be cut short, or from a newer oxcade."));
        }
        let mut absent_files = export.save_data.list_referenced_files();
        for name in export.files.iter().map(|file| &file.0).chain(&local.list_referenced_files()) {
            absent_files.remove(name);
        }
        if !absent_files.is_empty() {
            lines.push(format!("Replays and lists that it names and lacks: {}. Is it cut short?", absent_files.len()));
        }
        lines
    }
}
