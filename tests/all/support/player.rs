//! A simulated player and host, which drives a `Session` through its events and requests.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use oxcade::prelude::*;
use oxcade::{Cartridge, Problem};
use oxcade_console::{
    Console, FileSource, HostEvent, HostInput, HostRequest, Launch, Session, SessionConfig, UserFile,
};
use oxcade_net::ResumeToken;
use oxcade_runtime::save_data::{JournalEntry, JournalLine, SaveData, Scope};
use oxcade_runtime::script::ScriptParser;
use serde_json::Value;

use super::carts::CARTS_WITHOUT_IMPORTER;
use super::input::{create_key_down, create_key_up};
use super::platform::{FakePlatform, Storage};
use super::transport::SimulatedTransport;

/// The keys that lead from the picker to the "Your data" page.
pub const OPEN_DATA_PAGE_KEYS: &str = "Escape ArrowUp ArrowUp Enter ArrowUp ArrowUp ArrowUp ArrowUp Enter";
/// Longer than the interval within which the console treats two confirmations as one double press.
const DEBOUNCE_TICKS: u32 = 30;

/// Returns a configuration with seed 0 that launches the script header `header`. An empty one selects no cart.
pub fn create_config(carts: &[Cartridge], header: &str) -> SessionConfig {
    let mut parser = ScriptParser::default();
    for line in header.lines() {
        parser.parse_line(line, &mut Vec::new()).unwrap();
    }
    let launch = Launch::Cart { header: parser.header(), source_file: None };
    SessionConfig { seed: Some(0), launch, ..SessionConfig::new(carts) }
}

/// A session, together with the results of its requests to the host.
pub struct TestPlayer {
    session: Session<FakePlatform>,
    pub transport: Option<SimulatedTransport>,
    pub clipboard: String,
    /// The name and contents of each capture, export and crash replay.
    pub saved_files: Vec<(String, Vec<u8>)>,
    /// Challenge codes, daily result lines and links to rooms.
    pub shared_texts: Vec<String>,
    /// The name and text of each file that was shared as a link.
    pub shared_files: Vec<(String, String)>,
    /// The latest request to open a file, until a test takes it.
    pub open_file_request: Option<FileSource>,
    /// The message of each cart panic that the console caught.
    pub panics: Vec<String>,
    pub has_quit: bool,
}

/// Constructors.
impl TestPlayer {
    /// Loads the journal in `storage` into `config` and starts a session. Also returns the result of the launch.
    pub fn try_start(
        config: SessionConfig,
        storage: Rc<RefCell<Storage>>,
        transport: Option<SimulatedTransport>,
    ) -> (Self, Result<(), Problem>) {
        let journal = storage.borrow().journal.clone();
        let (save_data, errors) = SaveData::from_journal(journal.as_bytes());
        let config = SessionConfig { save_data, journal_errors: Some((errors, "journal.jsonl".into())), ..config };
        let (session, launch_result) = Session::start(config, FakePlatform::new(storage));
        let mut player = Self {
            session,
            transport,
            clipboard: String::new(),
            saved_files: Vec::new(),
            shared_texts: Vec::new(),
            shared_files: Vec::new(),
            open_file_request: None,
            panics: Vec::new(),
            has_quit: false,
        };
        player.handle_requests();
        (player, launch_result)
    }

    /// Starts a session on its own `storage`, with no network. Panics if the launch fails.
    pub fn start(config: SessionConfig, storage: Storage) -> Self {
        let (player, launch_result) = Self::try_start(config, Rc::new(RefCell::new(storage)), None);
        launch_result.unwrap();
        player
    }

    /// Starts a session at the picker, or in the cart if `carts` has only one.
    pub fn with_carts(carts: &[Cartridge], journal: &str) -> Self {
        Self::start(create_config(carts, ""), Storage::new(journal))
    }

    pub fn with_cart<C: Cart>(journal: &str) -> Self {
        Self::with_carts(&[Cartridge::of::<C>()], journal)
    }

    /// Launches `header` with the built-in carts and empty storage.
    pub fn boot(header: &str) -> Self {
        Self::start(create_config(oxcade_lists::CARTS, header), Storage::new(""))
    }

    /// Like `boot`, but word lists open without the review page.
    pub fn boot_without_importer(header: &str) -> Self {
        Self::start(create_config(CARTS_WITHOUT_IMPORTER, header), Storage::new(""))
    }

    /// Launches `header` with recording enabled, as `--record` does, on empty storage.
    pub fn with_recording(carts: &[Cartridge], header: &str) -> Self {
        Self::start(SessionConfig { record: true, ..create_config(carts, header) }, Storage::new(""))
    }

    /// Launches `header` on a copy of the current storage of `other`, as if that process had been killed.
    pub fn from_storage_of(other: &mut TestPlayer, carts: &[Cartridge], header: &str) -> Self {
        Self::start(create_config(carts, header), other.storage().clone())
    }

    /// Starts a second console that shares this one's storage, and launches `header` in it.
    pub fn start_second_console(&mut self, header: &str) -> Self {
        let config = create_config(self.console().carts(), header);
        let (player, launch_result) = Self::try_start(config, self.share_storage(), None);
        launch_result.unwrap();
        player
    }

    /// Restarts the session on the same storage with `--player name`.
    pub fn restart_as(&mut self, name: &str) {
        let config = SessionConfig { player: Some(name.into()), ..create_config(self.console().carts(), "") };
        let (player, launch_result) = Self::try_start(config, self.share_storage(), None);
        launch_result.unwrap();
        *self = player;
    }
}

/// The host's event loop.
impl TestPlayer {
    fn handle_requests(&mut self) {
        for request in self.session.take_requests() {
            match request {
                HostRequest::SaveFile { name, bytes } => self.saved_files.push((name, bytes)),
                HostRequest::OpenFile(source) => self.open_file_request = Some(source),
                HostRequest::ShareFile { name, text, .. } => self.shared_files.push((name, text.to_string())),
                HostRequest::ShareText { text, .. } => self.shared_texts.push(text),
                HostRequest::Socket(command) => self.transport.as_ref().expect("no transport is set").execute(command),
                // Hosts store the token as text, so it must survive that round trip.
                HostRequest::StoreResumeToken(Some(token)) => {
                    let token = ResumeToken::parse(&token.to_string()).unwrap();
                    self.storage().resume_tokens.insert(token.format_key(), token);
                }
                HostRequest::StoreResumeToken(None) => {}
                HostRequest::CopyLink(link) => self.clipboard = link.to_string(),
                HostRequest::ShareLink(link) => self.shared_texts.push(link.to_string()),
                HostRequest::PasteText => self.session.receive(HostEvent::TextPasted(self.clipboard.clone())),
                HostRequest::StartRelay => panic!("StartRelay was requested without RelayAccess::BuiltIn"),
                HostRequest::CartPanicked(message) => self.panics.push(message),
                HostRequest::Quit => self.has_quit = true,
                HostRequest::AnnounceLink(_) | HostRequest::BootWarnings(_) | HostRequest::Log(_) => {}
            }
        }
    }

    /// Delivers `event` and handles the resulting requests, without running a tick.
    pub fn receive(&mut self, event: impl Into<HostEvent>) {
        self.session.receive(event);
        self.handle_requests();
    }

    /// Delivers the changes to the journal since the last call, by this console or another.
    pub fn poll_journal(&mut self) {
        while let Some(event) = self.platform().poll_journal() {
            self.receive(event);
        }
    }

    /// Whether the session has stopped ticking because it lost the focus.
    pub fn is_asleep(&self) -> bool {
        self.session.get_next_tick_time().is_none()
    }

    /// Polls the journal and the socket, then runs the ticks that are due. Returns whether any were.
    pub fn advance(&mut self) -> bool {
        self.poll_journal();
        while let Some(event) = self.transport.as_ref().and_then(SimulatedTransport::poll_event) {
            self.receive(HostEvent::Socket(event));
        }
        let has_ticked = self.session.advance();
        self.handle_requests();
        has_ticked
    }

    pub fn run_ticks(&mut self, tick_count: u32) {
        for _ in 0..tick_count {
            self.platform().micros = self.session.get_next_tick_time().expect("the session is asleep");
            assert!(self.advance());
        }
    }

    /// Runs ticks until the toast queue is empty.
    pub fn run_until_toasts_expire(&mut self) {
        const MAX_TICK_COUNT: u32 = 3600;
        for _ in 0..MAX_TICK_COUNT {
            if self.console().toasts().next().is_none() {
                return;
            }
            self.run_ticks(1);
        }
        panic!("toasts remain after {MAX_TICK_COUNT} ticks: {:?}", self.get_toasts());
    }

    pub fn draw(&mut self) -> &Screen {
        self.session.draw()
    }

    pub fn close(&mut self) -> Result<(), Problem> {
        self.poll_journal();
        let result = self.session.close();
        self.handle_requests();
        result
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.receive(HostEvent::Focus(is_focused));
    }

    /// Delivers a file as if it had been dropped on the window.
    pub fn open_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.receive(HostEvent::FileOpened(UserFile { name: name.into(), bytes: Ok(bytes.into()) }));
    }

    /// Delivers a file as if it had come from a list link.
    pub fn open_shared_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.receive(HostEvent::SharedFileOpened(UserFile { name: name.into(), bytes: Ok(bytes.into()) }));
    }
}

/// Player input.
impl TestPlayer {
    /// Delivers all of `inputs`, then runs one tick.
    pub fn send_inputs(&mut self, inputs: impl IntoIterator<Item = HostInput>) {
        for input in inputs {
            self.receive(input);
        }
        self.run_ticks(1);
    }

    /// Taps each of the space-separated key `codes`, one per tick.
    pub fn tap_keys(&mut self, codes: &str) {
        for code in codes.split(' ') {
            self.send_inputs([create_key_down(code), create_key_up(code)]);
        }
    }

    /// Waits out the double press interval, then calls `tap_keys`.
    pub fn wait_and_tap_keys(&mut self, codes: &str) {
        self.run_ticks(DEBOUNCE_TICKS);
        self.tap_keys(codes);
    }

    /// Presses Backspace once for each character of `text`.
    pub fn erase_text(&mut self, text: &str) {
        self.wait_and_tap_keys(&vec!["Backspace"; text.chars().count()].join(" "));
    }

    /// Holds the key `code` for `tick_count` ticks, then releases it on one more tick.
    pub fn hold_key(&mut self, code: &str, tick_count: u32) {
        self.receive(create_key_down(code));
        self.run_ticks(tick_count);
        self.send_inputs([create_key_up(code)]);
    }

    pub fn click(&mut self, x: i32, y: i32) {
        self.send_inputs([HostInput::Mouse(x, y), HostInput::MouseButton(true), HostInput::MouseButton(false)]);
    }

    /// Opens the pause menu and activates the row at the zero-based index `row_index`.
    pub fn select_pause_menu_row(&mut self, row_index: usize) {
        self.tap_keys(&format!("Escape {}Enter", "ArrowDown ".repeat(row_index)));
    }

    /// Presses the screenshot key, and returns the replay that is embedded in the PNG.
    pub fn take_screenshot_replay(&mut self) -> String {
        self.receive(create_key_down("F2"));
        oxcade_console::script::decode_script(&self.saved_files.pop().unwrap().1).unwrap()
    }

    /// Selects "Export" from the picker's menu, returns to the picker, and returns the exported file.
    pub fn export_data(&mut self) -> Vec<u8> {
        self.wait_and_tap_keys(&format!("{OPEN_DATA_PAGE_KEYS} Enter Escape Escape Escape"));
        let (name, bytes) = self.saved_files.pop().unwrap();
        assert!(name.starts_with("oxcade-data-2027") && name.ends_with(".jsonl"));
        bytes
    }

    /// Opens the export `file`, and accepts its plan. Players with one name stay apart.
    pub fn import_data(&mut self, file: impl Into<Vec<u8>>) {
        self.open_file("data.jsonl", file);
        assert_eq!(self.get_screen_name(), "import", "{:?}", self.get_screen_text());
        while ["import", "same-player"].contains(&self.get_screen_name()) {
            self.wait_and_tap_keys("Enter");
        }
    }

    /// Opens the challenge in `text`, and starts it from its invitation.
    pub fn accept_challenge(&mut self, text: impl Into<Vec<u8>>) {
        self.open_file("friend.challenge", text);
        assert_eq!(self.get_screen_name(), "invitation");
        self.wait_and_tap_keys("Enter");
    }

    /// Selects "Challenge a friend" for the game that has just ended, and returns the code.
    pub fn create_challenge_code(&mut self) -> String {
        const CHALLENGES_ROW_INDEX: usize = 4;
        self.select_pause_menu_row(CHALLENGES_ROW_INDEX);
        self.tap_keys("Enter");
        self.shared_texts.pop().unwrap()
    }
}

/// Inspection of the session and its storage.
impl TestPlayer {
    pub fn session(&mut self) -> &mut Session<FakePlatform> {
        &mut self.session
    }

    pub fn console(&self) -> &Console {
        self.session.console()
    }

    pub fn platform(&mut self) -> &mut FakePlatform {
        self.session.platform()
    }

    pub fn get_screen_name(&self) -> &'static str {
        self.console().get_screen_name()
    }

    /// Returns the state of the cart on screen.
    pub fn get_state(&mut self) -> State {
        self.session.console_mut().state()
    }

    pub fn get_state_value(&mut self, name: &str) -> Value {
        self.get_state()[name].clone()
    }

    /// Returns the queued toasts, starting with the visible one.
    pub fn get_toasts(&self) -> Vec<String> {
        self.console().toasts().map(String::from).collect()
    }

    pub fn storage(&mut self) -> RefMut<'_, Storage> {
        self.platform().storage.borrow_mut()
    }

    pub fn share_storage(&mut self) -> Rc<RefCell<Storage>> {
        Rc::clone(&self.platform().storage)
    }

    /// Overwrites this console's storage with a copy of the storage of `other`, which must extend the same journal.
    pub fn copy_storage_from(&mut self, other: &mut TestPlayer) {
        let storage = other.storage().clone();
        *self.storage() = storage;
    }

    /// Appends `entry` to the journal as another console would, and delivers it to the session.
    pub fn append_external_entry(&mut self, scope: Scope, entry: JournalEntry) {
        let id = Rng::new(oxcade_console::Platform::random_u64(self.platform())).bits();
        let time = self.load_stored_data().latest_time() + 1;
        self.storage().journal += &JournalLine { id, time, scope, entry }.into_text();
        self.poll_journal();
    }

    pub fn get_journal(&mut self) -> String {
        self.storage().journal.clone()
    }

    pub fn get_stored_files(&mut self) -> BTreeMap<String, String> {
        self.storage().files.clone()
    }

    /// Parses the journal as a new console would. Panics if any line is unreadable.
    pub fn load_stored_data(&mut self) -> SaveData {
        let (save_data, errors) = SaveData::from_journal(self.storage().journal.as_bytes());
        assert_eq!(errors.first_line, None);
        save_data
    }

    /// Returns the score and the practice flag of each stored game.
    pub fn get_stored_results(&mut self) -> Vec<(i32, bool)> {
        self.load_stored_data().scores().iter().map(|game| (game.score, game.practice)).collect()
    }
}
