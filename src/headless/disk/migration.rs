//! Selects a program's data directory, and migrates its data out of the journal that all programs used to share.

use std::path::{Path, PathBuf};

use oxcade_console::{DataStore, describe_journal_error};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::save_data::compact_journal;
use serde_json::Value;

use super::data_dir::DataDir;
use super::read::read_file;
use super::store::DiskStore;
use super::write::write_file;

/// The `saved_in` value of the built-in carts. They use the root data directory, and other games a subdirectory.
const CONSOLE_DIRECTORY_NAME: &str = "oxcade";

impl DataDir {
    /// Uses `override_path` if given, and otherwise the data directory of the first of `carts`.
    pub fn for_carts(carts: &[Cartridge], override_path: Option<PathBuf>) -> Result<Self, Problem> {
        if override_path.is_some() { Self::new(override_path) } else { Self::resolve_under(Self::new(None)?, carts) }
    }

    fn resolve_under(shared: Self, carts: &[Cartridge]) -> Result<Self, Problem> {
        let Some(info) =
            carts.first().map(|cart| cart.info).filter(|info| info.saved_in != Some(CONSOLE_DIRECTORY_NAME))
        else {
            return Ok(shared);
        };
        let game_dir = shared.game_subdirectory(info.saved_in.unwrap_or(info.id));
        // A cart that sets `saved_in` postdates the shared journal, so entries with its id belong to another game.
        if info.saved_in.is_none() && !game_dir.get_journal_path().exists() && shared.get_journal_path().is_file() {
            game_dir.migrate_from(&shared, carts)?;
        }
        Ok(game_dir)
    }

    /// Copies the entries and replays of `carts`, and all players and settings, from `shared`, which is not modified.
    fn migrate_from(&self, shared: &Self, carts: &[Cartridge]) -> Result<(), Problem> {
        let mut compacted = Vec::new();
        compact_journal(&mut *DiskStore::new(shared).open_journal()?, Vec::new(), &mut compacted)
            .map_err(describe_journal_error)?;
        let mut journal = Vec::new();
        let mut has_cart_entries = false;
        for line in compacted.split_inclusive(|&byte| byte == b'\n') {
            let Ok(fields) = serde_json::from_slice::<Value>(line) else { continue };
            let belongs_to_carts = carts.iter().any(|cart| fields["cart"] == cart.info.id);
            if belongs_to_carts || fields["cart"].is_null() && fields["told"].is_null() {
                journal.extend(line);
            }
            has_cart_entries |= belongs_to_carts;
            if belongs_to_carts && let Some(name) = fields["score"]["replay"].as_str() {
                copy_if_exists(&shared.replay_path(name), &self.replay_path(name))?;
            }
        }
        // The journal is written last, because its existence marks the migration as complete.
        if has_cart_entries { write_file(&self.get_journal_path(), &journal) } else { Ok(()) }
    }
}

fn copy_if_exists(from: &Path, to: &Path) -> Result<(), Problem> {
    if from.is_file() { write_file(to, &read_file(from)?) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use oxcade_core::prelude::*;

    use super::*;

    /// Three carts with the same id. `Game<0>` has no `saved_in`, and the other two have distinct values.
    #[derive(Clone)]
    struct Game<const AUTHOR: u8>;

    impl<const AUTHOR: u8> Cart for Game<AUTHOR> {
        const INFO: Info = match (AUTHOR, Info::new("game", "Game")) {
            (0, info) => info,
            (1, info) => info.saved_in("game-1"),
            (_, info) => info.saved_in("game-2"),
        };
        fn new(_: &mut Context) -> Self {
            Self
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, _: &mut Screen) {}
    }

    fn format_score_line(cart: &str) -> String {
        let score =
            format!(r#""player":"Ada","cart":"{cart}","mode":"M","score":7,"date":"","replay":"{cart}.replay""#);
        format!("{{\"format\":1,\"score\":{{{score}}}}}\n")
    }

    #[test]
    fn each_game_has_its_own_directory_and_shared_data_is_migrated_once() {
        let directory = tempfile::tempdir().unwrap();
        let shared = DataDir::new(Some(directory.path().into())).unwrap();
        let shared_journal = format!(
            "{{\"format\":1,\"player\":\"Ada\"}}\n{}torn\n{}",
            format_score_line("snake"),
            format_score_line("game")
        );
        write_file(&shared.get_journal_path(), shared_journal.as_bytes()).unwrap();
        for name in ["game.replay", "snake.replay"] {
            write_file(&shared.replay_path(name), b"kept").unwrap();
        }
        let resolve = |cart| DataDir::resolve_under(shared.clone(), &[cart]).unwrap();
        let stored_cart_ids = |data_dir: &DataDir| {
            data_dir.load_save_data().unwrap().0.scores().iter().map(|game| game.cart.clone()).collect::<Vec<_>>()
        };

        let game_dir = resolve(Cartridge::of::<Game<0>>());
        assert_eq!(stored_cart_ids(&game_dir), ["game"]);
        assert_eq!(game_dir.load_save_data().unwrap().0.current_player_name(), "Ada");
        assert!(game_dir.replay_path("game.replay").exists() && !game_dir.replay_path("snake.replay").exists());
        write_file(&game_dir.get_journal_path(), b"").unwrap();
        assert!(stored_cart_ids(&resolve(Cartridge::of::<Game<0>>())).is_empty());
        assert_eq!(read_file(&shared.get_journal_path()).unwrap(), shared_journal.as_bytes());

        write_file(&resolve(Cartridge::of::<Game<1>>()).get_journal_path(), format_score_line("game").as_bytes())
            .unwrap();
        assert!(stored_cart_ids(&resolve(Cartridge::of::<Game<2>>())).is_empty());
    }
}
