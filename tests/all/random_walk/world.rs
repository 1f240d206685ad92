//! The simulated computer of one walk: two consoles, their shared storage and a network.

use std::cell::RefCell;
use std::rc::Rc;

use oxcade::{Button, Cartridge, Rng};
use oxcade_console::{Capabilities, HostInput, NetworkLaunch, RelayAccess, SessionConfig};
use oxcade_lists::CARTS;
use oxcade_net::MICROS_PER_SECOND;
use oxcade_net::simulation::SimulatedNetwork;

use super::coverage::Coverage;
use super::file_pool::FilePool;
use super::invariants::{
    check_best_replays, check_daily_date, check_error_messages, check_page_text, check_save_data, read_entries_from,
    record_entry_features, run_checked_tick,
};
use crate::golden::template::Game;
use crate::support::{SharedNetwork, SimulatedTransport, Storage, TestPlayer, create_config, create_network};

/// The built-in carts, and the template as a cart without a title.
pub const WALK_CARTS: &[Cartridge] = &[CARTS[0], CARTS[1], Cartridge::of::<Game>()];

pub struct World {
    seed: u64,
    carts: &'static [Cartridge],
    pub rng: Rng,
    pub coverage: Coverage,
    network: SharedNetwork,
    storage: Rc<RefCell<Storage>>,
    consoles: Vec<TestPlayer>,
    /// The index in `consoles` of the console that receives input.
    active_index: usize,
    pub file_pool: FilePool,
    /// One line for each action, printed if the walk fails.
    action_log: Vec<String>,
}

impl World {
    pub fn new(seed: u64, carts: &'static [Cartridge]) -> Self {
        let mut world = Self {
            seed,
            carts,
            rng: Rng::new(seed),
            coverage: Coverage::default(),
            network: create_network(),
            storage: Rc::new(RefCell::new(Storage::new(""))),
            consoles: Vec::new(),
            active_index: 0,
            file_pool: FilePool::default(),
            action_log: Vec::new(),
        };
        for _ in 0..2 {
            let console = world.start_console("", None);
            world.consoles.push(console);
        }
        world
    }

    fn start_console(&mut self, header: &str, network: Option<NetworkLaunch>) -> TestPlayer {
        let capabilities = Capabilities {
            can_share_files: true,
            relay: RelayAccess::At(SimulatedNetwork::address()),
            ..Capabilities::default()
        };
        let seed = Some(self.rng.bits() >> 32);
        let config = SessionConfig { seed, capabilities, network, ..create_config(self.carts, header) };
        let transport = SimulatedTransport::new(&self.network);
        let (player, launch_result) = TestPlayer::try_start(config, Rc::clone(&self.storage), Some(transport));
        launch_result.unwrap();
        player
    }

    /// Replaces the active console with a new process, without closing it first.
    pub fn replace_console(&mut self, header: &str, network: Option<NetworkLaunch>) {
        self.player().transport.as_ref().unwrap().break_connection();
        self.consoles[self.active_index] = self.start_console(header, network);
    }

    /// Returns the active console.
    pub fn player(&mut self) -> &mut TestPlayer {
        &mut self.consoles[self.active_index]
    }

    pub fn get_screen_name(&self) -> &'static str {
        self.consoles[self.active_index].get_screen_name()
    }

    /// Makes the other console the active one, and gives it the focus.
    pub fn switch_console(&mut self) {
        self.active_index = 1 - self.active_index;
        self.player().set_focus(true);
    }

    pub fn log_action(&mut self, description: impl std::fmt::Debug) {
        let cart = self.player().console().timeline().map(|timeline| timeline.run().info().id);
        let line =
            format!("console {} on '{}' of {cart:?}: {description:?}", self.active_index, self.get_screen_name());
        self.action_log.push(line);
    }

    /// Advances the network and both consoles, checking every tick.
    pub fn run_ticks(&mut self, tick_count: u32) {
        for _ in 0..tick_count {
            self.network.borrow_mut().advance(MICROS_PER_SECOND / 60);
            for player in self.consoles.iter_mut().filter(|player| !player.is_asleep()) {
                run_checked_tick(player, &mut self.coverage);
            }
        }
    }

    /// Checks the active console's loaded data and the text on its screen.
    pub fn check_screen(&mut self) {
        let player = &mut self.consoles[self.active_index];
        check_save_data(player);
        check_error_messages(player);
        check_daily_date(player, &mut self.coverage);
        check_page_text(player, &mut self.coverage);
    }

    pub fn check_best_replays(&mut self) {
        check_best_replays(&mut self.consoles[self.active_index], &mut self.coverage);
    }

    /// Taps each of `buttons` on its own tick. On-screen buttons are used because remapping cannot change them.
    pub fn tap_buttons(&mut self, buttons: &[Button]) {
        for button in buttons {
            for is_down in [true, false] {
                self.player().receive(HostInput::OnScreen(button.name().into(), is_down));
            }
            self.run_ticks(1);
        }
    }

    /// Waits out the double press interval, then taps `a`.
    pub fn confirm(&mut self) {
        self.run_ticks(25);
        self.tap_buttons(&[Button::A]);
    }

    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.player().receive(HostInput::OnScreenKey(character));
            self.run_ticks(1);
        }
    }

    /// Drops a file on the active console.
    pub fn open_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.log_action(("open", name));
        let player = &mut self.consoles[self.active_index];
        let journal_length = player.storage().append_log.len();
        player.open_file(name, bytes);
        let entries = read_entries_from(player, journal_length);
        if name.ends_with(".challenge") && !player.console().is_online() {
            assert_eq!(player.get_screen_name(), "invitation", "a challenge must wait for a press");
            assert!(entries.is_empty(), "a waiting challenge stored {entries:?}");
        }
        record_entry_features(player, &entries, &mut self.coverage);
        self.run_ticks(1);
    }
}

impl Drop for World {
    fn drop(&mut self) {
        const PRINTED_ACTION_COUNT: usize = 25;
        if std::thread::panicking() {
            let latest_actions = &self.action_log[self.action_log.len().saturating_sub(PRINTED_ACTION_COUNT)..];
            eprintln!("seed {} failed after these actions:\n{}", self.seed, latest_actions.join("\n"));
        }
    }
}
