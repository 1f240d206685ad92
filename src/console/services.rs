//! The state that every mode and page shares. Pages see nothing else of the console.

use std::rc::Rc;
use std::sync::Arc;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{ActiveTheme, Cartridge, ContextRuntimeExt, Event};
use oxcade_runtime::Day;
use oxcade_runtime::save_data::bindings::labels::{ActiveDevice, PadFamily};
use oxcade_runtime::save_data::{
    FileId, FileShelf, GameState, JournalEntry, JournalLine, PlayerId, SaveData, SavedGame, Scope, Settings, Timestamp,
};

use crate::brand::find_only_cart;
use crate::capabilities::Capabilities;
use crate::redaction::redact_names;
use crate::request::Request;
use crate::room_view::RoomView;
use crate::toasts::{ToastQueue, ToastScope};

pub(crate) struct Services {
    pub(crate) carts: Rc<[Cartridge]>,
    /// The index of the running cart, or of the cart under the picker's cursor.
    pub(crate) selected: usize,
    /// The contents of the file that a cart was last started with, whose letters are offered for a name.
    pub(crate) open_file_text: Option<Arc<str>>,
    /// The input and audio of the console's own screens.
    pub(crate) ctx: Context,
    pub(crate) save_data: SaveData,
    /// Generates entry and game ids. A session seeds it randomly, so that ids are unique across consoles.
    pub(crate) ids: Rng,
    /// The host's clock at the start of the tick. A script has none.
    pub(crate) now: Option<Timestamp>,
    /// The time of this console's latest journal line.
    last_line_time: i64,
    /// The names of the players who were removed while this console ran. A running game may still hold them.
    pub(crate) removed_names: Vec<String>,
    /// The current date, if the host or a script has provided one.
    pub(crate) today: Option<Day>,
    pub(crate) capabilities: Capabilities,
    pub(crate) toasts: ToastQueue,
    pub(crate) requests: Vec<Request>,
    /// The room of the network game, if there is one.
    pub(crate) room: Option<RoomView>,
    /// Whether the debug overlay is shown. The setting is not stored.
    pub(crate) shows_overlay: bool,
    /// The family of the most recently used pad.
    pub(crate) pad_family: PadFamily,
    /// The number of runs started, which identifies the current run.
    pub(crate) run_count: u32,
    /// The number of titles, games and results shown, from which the input debouncer detects a change of scene.
    pub(crate) scene_count: u32,
    /// The message of the latest cart failure, until a session or a script takes it.
    pub(crate) panic_message: Option<String>,
}

impl Services {
    pub(crate) fn new(carts: &[Cartridge], seed: u64, save_data: SaveData) -> Self {
        const INFO: Info = Info::new("console", "oxcade");
        Self {
            carts: Rc::from(carts),
            selected: 0,
            open_file_text: None,
            ctx: Context::new(&INFO, seed),
            ids: Rng::new(save_data.version()),
            save_data,
            now: None,
            last_line_time: 0,
            removed_names: Vec::new(),
            today: None,
            capabilities: Capabilities::default(),
            toasts: ToastQueue::default(),
            requests: Vec::new(),
            room: None,
            shows_overlay: false,
            pad_family: PadFamily::default(),
            run_count: 0,
            scene_count: 0,
            panic_message: None,
        }
    }

    pub(crate) fn get_selected_info(&self) -> &'static Info {
        self.carts[self.selected].info
    }

    /// The theme of the top page. A page measures its text and its rows with it.
    pub(crate) fn theme(&self) -> ActiveTheme {
        self.ctx.get_theme()
    }

    /// The shelf of the selected cart.
    pub(crate) fn get_selected_shelf(&self) -> &FileShelf {
        self.save_data.shelf(self.get_selected_info().id)
    }

    /// Whether the rewind button works for the selected cart in the current mode.
    pub(crate) fn can_rewind(&self) -> bool {
        self.get_selected_info().allows_rewind && !self.is_in_match()
    }

    /// Whether the selected cart has scores, and so a daily game and challenges.
    pub(crate) fn has_scores(&self) -> bool {
        self.get_selected_info().has_scores
    }

    pub(crate) fn has_single_cart(&self) -> bool {
        find_only_cart(&self.carts).is_some()
    }

    pub(crate) fn is_in_match(&self) -> bool {
        self.room.is_some()
    }

    pub(crate) fn push_request(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    pub(crate) fn show_toast(&mut self, text: impl Into<String>) {
        self.toasts.push(text.into(), ToastScope::Session);
    }

    /// Shows a toast that is dropped if the player leaves the current run first.
    pub(crate) fn show_run_toast(&mut self, text: impl Into<String>) {
        self.toasts.push(text.into(), ToastScope::Run);
    }

    /// Records that a new run is on screen.
    pub(crate) fn count_new_run(&mut self) {
        self.run_count += 1;
        self.scene_count += 1;
    }

    pub(crate) fn generate_id(&mut self) -> u64 {
        self.ids.bits()
    }

    /// Returns the current player's scope in `cart` with `file` open.
    pub(crate) fn build_scope(&self, cart: &str, file: Option<FileId>) -> Scope {
        Scope { player: self.save_data.current_player(), cart: cart.into(), file }
    }

    /// Returns the time for a new line: the clock's, but later than this console's previous line.
    ///
    /// It also follows the latest line of any other console, unless that one's clock is far ahead.
    pub(crate) fn generate_time(&mut self) -> i64 {
        const MAX_CLOCK_SKEW_MILLIS: i64 = 60_000;
        let after_latest = self.save_data.latest_time().saturating_add(1);
        let time = match self.now.map(|now| now.unix_millis) {
            Some(now) if !(now..now + MAX_CLOCK_SKEW_MILLIS).contains(&after_latest) => now,
            _ => after_latest,
        };
        self.last_line_time = time.max(self.last_line_time.saturating_add(1));
        self.last_line_time
    }

    /// Applies `entry` to the save data, and requests that it be appended to the journal.
    pub(crate) fn store_entry(&mut self, scope: Scope, entry: JournalEntry) {
        let id = self.generate_id();
        self.store_entry_with_id(id, scope, entry);
    }

    pub(crate) fn store_entry_with_id(&mut self, id: u64, scope: Scope, entry: JournalEntry) {
        let mut line = Box::new(JournalLine { id, time: self.generate_time(), scope, entry });
        self.save_data.apply_new_line(&mut line);
        self.push_request(Request::AppendLine(line));
    }

    /// Gives `name` to the file or the player in `scope`.
    pub(crate) fn store_name(&mut self, scope: Scope, name: String) {
        let time = self.generate_time();
        self.store_entry(scope.clone(), self.save_data.build_name_entry(&scope, name, time));
    }

    /// Fixes the numbers in the names of players and files, so that no name passes to another.
    pub(crate) fn store_name_numbers(&mut self) {
        for (scope, entry) in self.save_data.list_numbering_entries() {
            self.store_entry(scope, entry);
        }
    }

    /// Adds a player called `name`, and returns their id.
    pub(crate) fn create_player(&mut self, name: String) -> PlayerId {
        let id = PlayerId(self.generate_id());
        self.store_name(Scope::of_player(id), name);
        id
    }

    /// Whether `name` belonged to a player who was removed while this console ran, and belongs to nobody now.
    pub(crate) fn is_removed_name(&self, name: &str) -> bool {
        self.removed_names.iter().any(|removed| removed == name) && self.save_data.find_player(name).is_none()
    }

    /// Returns the text of a suspended game without the names of removed players.
    pub(crate) fn redact_removed_names(&self, replay: String) -> String {
        if self.removed_names.is_empty() { replay } else { redact_names(&replay, &|name| !self.is_removed_name(name)) }
    }

    /// Sets the `state` of a suspended `game`, which can then no longer be resumed, and removes its replay.
    pub(crate) fn close_game(&mut self, scope: Scope, game: SavedGame, state: GameState) {
        let file_name = game.format_file_name();
        self.store_entry(scope, JournalEntry::Game(SavedGame { state, ..game }));
        self.push_request(Request::RemoveFile(file_name));
    }

    /// Discards the current player's suspended game `game_id` in `cart`.
    pub(crate) fn discard_game(&mut self, cart: &str, game_id: u64) {
        if let Some((scope, game)) = self.save_data.get_open_game(cart, game_id) {
            self.close_game(scope.clone(), game.clone(), GameState::Discarded);
        }
    }

    /// Returns the id of the suspended game that the picker offers for the cart at `cart_index`.
    pub(crate) fn find_offered_game(&self, cart_index: usize, day: Option<Day>) -> Option<u64> {
        let cart = self.carts[cart_index].info.id;
        self.save_data.find_saved_game(cart, self.save_data.shelf(cart).selected().map(|file| file.id), day)
    }

    /// The most recently used device, as the console's menus label it.
    pub(crate) fn get_active_device(&self) -> ActiveDevice {
        ActiveDevice { device: self.ctx.input().prefs().device, family: self.pad_family, ..ActiveDevice::default() }
    }

    /// Applies `update` to the settings, and stores the fields that it changed.
    pub(crate) fn update_settings(&mut self, update: impl FnOnce(&mut Settings)) {
        let mut settings = self.save_data.settings().clone();
        update(&mut settings);
        if settings != *self.save_data.settings() {
            let prefs = settings.to_prefs(self.get_active_device(), self.ctx.input().prefs().gamepads);
            self.ctx.input_mut().apply_event(&Event::Prefs(Box::new(prefs)));
            let patch = settings.compute_changes_since(self.save_data.settings());
            self.store_entry(Scope::default(), JournalEntry::Settings(patch));
        }
    }
}
