//! The users' files on each cart's shelf: their entries in the save data, and a cache of their contents.

use std::collections::HashMap;
use std::sync::Arc;

use oxcade_core::Problem;
use oxcade_core::runtime_api::{BootConfig, Cartridge};
use oxcade_runtime::save_data::{FileId, GameState, JournalEntry, Presence, SaveData, Scope, ShelfFile};
use xxhash_rust::xxh3::xxh3_64;

use crate::request::Request;
use crate::services::Services;
use crate::trial::{recognizes_file, validate_file};

/// The file name that a host gives to text from the clipboard.
pub const PASTED_FILE_NAME: &str = "Pasted";

/// Returns the name under which `text` is stored. It depends on the contents, so a stored file never changes.
fn format_storage_key(cart: Cartridge, text: &str) -> String {
    format!("{}-{:016x}.txt", cart.info.id, xxh3_64(text.as_bytes()))
}

/// Returns the name of the file on the shelf of `cart` that has the same contents as `text`.
pub(crate) fn find_duplicate<'a>(save_data: &'a SaveData, cart: Cartridge, text: &str) -> Option<&'a str> {
    let shelf = save_data.shelf(cart.info.id);
    // Validation parses the whole file, which an empty shelf does not need.
    if shelf.files().is_empty() {
        return None;
    }
    Some(&shelf.find_contents(&format_storage_key(cart, &validate_file(cart, text).ok()?))?.name)
}

/// Returns the cart that recognizes `text`, or else the first that can open it, starting with the selected cart.
pub(crate) fn find_cart_for_file(services: &Services, text: &str) -> Result<usize, Problem> {
    let try_cart = |index: usize| validate_file(services.carts[index], text).map(|_| index);
    if let Some(index) = services.carts.iter().position(|&cart| recognizes_file(cart, text)) {
        return try_cart(index);
    }
    let mut other_indices = (0..services.carts.len()).filter(|&index| index != services.selected);
    try_cart(services.selected).or_else(|problem| other_indices.find_map(|index| try_cart(index).ok()).ok_or(problem))
}

fn create_file(cart: &str, name: &str, storage_key: String, services: &mut Services) {
    // With an id that depends on the contents, a list that a teacher hands out is one list on every console.
    let derived_id = FileId::derive(&storage_key);
    let is_taken = services.save_data.shelf(cart).get(derived_id).is_some();
    let scope = Scope::of_file(cart, Some(if is_taken { FileId(services.generate_id()) } else { derived_id }));
    let time = services.generate_time();
    services.store_entry(scope.clone(), JournalEntry::Presence(Presence::Local));
    services.store_entry(scope.clone(), JournalEntry::Name(name.into(), time));
    services.store_entry(scope, JournalEntry::Versions(vec![storage_key]));
}

/// Gives `file` the contents under `storage_key`, and discards every player's suspended games of the old ones.
fn replace_contents(cart: &str, file: ShelfFile, storage_key: String, services: &mut Services) {
    let games = services.save_data.iter_open_games().filter(|(scope, _)| scope.file == Some(file.id));
    let games: Vec<_> = games.map(|(scope, game)| (scope.clone(), game.clone())).collect();
    if !games.is_empty() {
        services.show_toast(format!("{} has changed, so the unfinished games in it have ended.", file.name));
    }
    for (scope, game) in games {
        services.close_game(scope, game, GameState::Discarded);
    }
    let old_key = file.storage_key().to_owned();
    let mut versions = file.versions;
    versions.push(storage_key);
    services.store_entry(Scope::of_file(cart, Some(file.id)), JournalEntry::Versions(versions));
    if services.save_data.shelf(cart).find_contents(&old_key).is_none() {
        services.push_request(Request::RemoveFile(old_key));
    }
}

/// The contents of shelf files by storage key. A read error is cached until it has been reported once.
#[derive(Default)]
pub(crate) struct ShelfFiles(HashMap<String, Result<Arc<str>, Problem>>);

impl ShelfFiles {
    /// Returns the storage key of the file `name`, if the file is on the shelf of `cart` but has not been read.
    pub(crate) fn find_unread_key(&self, cart: Cartridge, name: &str, save_data: &SaveData) -> Option<String> {
        let storage_key = save_data.shelf(cart.info.id).find(name)?.storage_key();
        (!self.0.contains_key(storage_key)).then(|| storage_key.into())
    }

    pub(crate) fn insert(&mut self, storage_key: String, text: Result<String, Problem>) {
        self.0.insert(storage_key, text.map(Arc::from));
    }

    /// Returns the cached contents of the file `name` on the shelf of `cart`.
    pub(crate) fn get_text(&mut self, cart: Cartridge, name: &str, save_data: &SaveData) -> Result<Arc<str>, Problem> {
        let file = save_data.shelf(cart.info.id).find(name);
        let storage_key = file.ok_or_else(|| Problem::new("it is no longer on the shelf"))?.storage_key();
        let text = self.0.remove(storage_key).unwrap_or_else(|| Err(Problem::new("its contents were not stored")))?;
        self.0.insert(storage_key.into(), Ok(Arc::clone(&text)));
        Ok(text)
    }

    /// Selects the file `name` on the shelf of `cart`, or the built-in content if it is `None`.
    pub(crate) fn select_file(&mut self, cart: Cartridge, name: Option<&str>, services: &mut Services) {
        let shelf = services.save_data.shelf(cart.info.id);
        let file = name.and_then(|name| shelf.find(name)).map(|file| file.id);
        if shelf.selected().map(|file| file.id) != file {
            services.store_entry(Scope::of_file(cart.info.id, file), JournalEntry::Selected(true));
        }
    }

    /// Stores the file of `boot` on the shelf of `cart`, and selects it. Returns whether it replaced other contents.
    ///
    /// Pass a timeline's boot configuration: it has only what the cart uses, so a column of private notes is not stored.
    pub(crate) fn add_file(&mut self, cart: Cartridge, boot: &BootConfig, services: &mut Services) -> bool {
        let (Some(name), Some(text)) = (&boot.file_name, &boot.file) else { return false };
        let storage_key = format_storage_key(cart, text);
        // The file is always written, so that opening it again restores a lost copy.
        services.push_request(Request::WriteShelfFile { storage_key: storage_key.clone(), text: Arc::clone(text) });
        self.0.insert(storage_key.clone(), Ok(Arc::clone(text)));
        let existing = services.save_data.shelf(cart.info.id).find(name).cloned();
        let is_replacement = existing.as_ref().is_some_and(|file| file.storage_key() != storage_key);
        match existing {
            Some(file) if is_replacement => replace_contents(cart.info.id, file, storage_key, services),
            Some(_) => {}
            None => create_file(cart.info.id, name, storage_key, services),
        }
        self.select_file(cart, Some(name), services);
        is_replacement
    }

    /// Adds the selected file of `cart` to `preset`, unless that is a daily game. A file that fails is deselected.
    pub(crate) fn attach_selected_file(&mut self, cart: Cartridge, preset: &mut BootConfig, services: &mut Services) {
        let selected = services.save_data.shelf(cart.info.id).selected();
        let Some(name) = selected.filter(|_| preset.day.is_none()).map(|file| file.name.clone()) else { return };
        let text = self.get_text(cart, &name, &services.save_data);
        match text.and_then(|text| validate_file(cart, &text).map(|_| text)) {
            Ok(text) => {
                preset.file = Some(text);
                preset.file_name = Some(name);
            }
            Err(problem) => {
                self.select_file(cart, None, services);
                services.show_toast(format!("{name} did not open: {}", problem.message));
            }
        }
    }
}
