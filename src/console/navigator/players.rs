//! The commands that select, add, rename, merge and remove players, and the reaction to another console's changes.

use oxcade_core::Problem;
use oxcade_runtime::save_data::{JournalEntry, PlayerId, Presence, Scope};

use super::Navigator;
use crate::command::{Command, PlayerCommand};
use crate::mode::Mode;
use crate::request::Request;
use crate::services::Services;

impl Navigator<'_> {
    /// Runs `command`. A game in progress is suspended for the player who started it, unless they play on.
    pub(super) fn run_player_command(&mut self, command: PlayerCommand) -> Result<(), Problem> {
        let keeps_player = match command {
            PlayerCommand::Select(id) => id == self.services.save_data.current_player(),
            PlayerCommand::Rename(..) => true,
            _ => false,
        };
        let restarts_cart = self.mode.as_local().is_some() && !keeps_player;
        if restarts_cart {
            self.set_mode(Mode::default());
        }
        self.services.store_name_numbers();
        self.track_removed_players(|services| store_player_change(command, services));
        self.pages.clear();
        if restarts_cart {
            self.services.show_toast(format!("Playing as {}", self.services.save_data.current_player_name()));
            self.reboot()?;
        }
        Ok(())
    }

    /// Applies `change`, and notes the names of the players that it removes.
    fn track_removed_players(&mut self, change: impl FnOnce(&mut Services)) {
        let players = self.services.save_data.players().to_vec();
        change(self.services);
        for player in players {
            if self.services.save_data.get_player(player.id).is_none() {
                self.services.removed_names.push(player.name);
                // The stored copies of these have been redacted.
                self.launcher.suspended_replays.clear();
            }
        }
    }

    /// Applies `change`, which comes from another console or an import. It stops a game whose player or file is gone.
    pub(crate) fn change_save_data(&mut self, change: impl FnOnce(&mut Services)) {
        let player = self.services.save_data.current_player();
        let open_file = self.get_open_file().cloned();
        self.track_removed_players(change);
        let shelf = self.services.get_selected_shelf();
        let current_file = open_file.as_ref().and_then(|file| shelf.get(file.id));
        let notice = match (&open_file, current_file) {
            _ if self.services.save_data.get_player(player).is_none() => {
                "That player was removed in another window. Playing as Guest.".into()
            }
            (Some(old), Some(new)) if old.storage_key() == new.storage_key() => {
                self.launcher.preset.file_name = Some(new.name.clone());
                return;
            }
            (Some(old), _) => format!("{} was changed or removed, so the game in it has ended.", old.name),
            (None, _) => return,
        };
        self.services.show_toast(notice);
        if self.mode.as_local().is_some() {
            // The game is not suspended, because it would be stored for another player or file.
            *self.mode = Mode::default();
            self.apply_action(Command::Start.into());
        }
    }
}

/// Stores the entries of `command`.
fn store_player_change(command: PlayerCommand, services: &mut Services) {
    match command {
        PlayerCommand::Select(id) => services.store_entry(Scope::of_player(id), JournalEntry::Selected(true)),
        PlayerCommand::Create(name) => {
            let id = services.create_player(name);
            store_player_change(PlayerCommand::Select(id), services);
        }
        PlayerCommand::Rename(PlayerId::GUEST, name) => {
            // Guest is the same player on every console, so their data moves to a new one.
            let id = services.create_player(name);
            services.store_entry(Scope::default(), JournalEntry::GuestRenamed(id));
            store_player_change(PlayerCommand::Select(id), services);
            services.push_request(Request::Compact);
        }
        PlayerCommand::Rename(id, name) => services.store_name(Scope::of_player(id), name),
        PlayerCommand::Merge { from, into } => {
            let name = services.save_data.get_player_name(into).to_owned();
            services.store_entry(Scope::of_player(from), JournalEntry::SamePlayer(into));
            services.store_name(Scope::of_player(from.min(into)), name);
        }
        PlayerCommand::Remove(id) => {
            services.store_entry(Scope::of_player(id), JournalEntry::Presence(Presence::Removed));
            services.push_request(Request::Compact);
        }
    }
}
