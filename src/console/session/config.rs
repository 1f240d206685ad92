//! The configuration from which every host starts a session.

use oxcade_core::runtime_api::Cartridge;
use oxcade_net::JoinLink;
use oxcade_runtime::save_data::{DisplayOverrides, JournalErrors, SaveData};
use oxcade_runtime::script::ScriptHeader;

use super::opening::ImportSupport;
use crate::capabilities::Capabilities;
use crate::host::{HostRequest, UserFile};
use crate::network_game::Pace;

/// Everything that a session starts from.
pub struct SessionConfig {
    /// The carts in the picker.
    pub carts: Vec<Cartridge>,
    /// The seed of the first run. With `None`, it is the launch header's seed or else a random one.
    pub seed: Option<u64>,
    /// The save data, as the host read it from the journal.
    pub save_data: SaveData,
    /// The journal's unreadable lines and its display name. New errors are reported to the player once.
    pub journal_errors: Option<(JournalErrors, String)>,
    /// The features of the host.
    pub capabilities: Capabilities,
    /// The player to select, who is created if necessary.
    pub player: Option<String>,
    /// The first screen.
    pub launch: Launch,
    /// The match to host or join after `launch`.
    pub network: Option<NetworkLaunch>,
    /// What drives the ticks.
    pub pace: Pace,
    /// Whether every run is passed to [`Platform::write_recording`](crate::Platform::write_recording).
    pub record: bool,
    /// Overrides the display settings without storing them.
    pub display: DisplayOverrides,
    /// Whether the carts' importers run. The constructor selects it.
    pub import_support: ImportSupport,
}

impl SessionConfig {
    /// The default configuration for `carts`: empty save data, and the picker or the only cart.
    pub fn new(carts: &[Cartridge]) -> Self {
        Self { import_support: ImportSupport::ENABLED, ..Self::without_importers(carts) }
    }

    /// Like [`SessionConfig::new`], for `carts` that have no importer. The review page is then not linked.
    pub fn without_importers(carts: &[Cartridge]) -> Self {
        Self {
            carts: carts.into(),
            seed: None,
            save_data: SaveData::default(),
            journal_errors: None,
            capabilities: Capabilities::default(),
            player: None,
            launch: Launch::default(),
            network: None,
            pace: Pace::Clock,
            record: false,
            display: DisplayOverrides::default(),
            import_support: ImportSupport::DISABLED,
        }
    }
}

/// The first screen of a session.
pub enum Launch {
    /// The cart that `header` names, or else the only cart, or else the picker.
    Cart {
        /// The cart, its options and its file.
        header: ScriptHeader,
        /// The original of the header's file. If importing it gave warnings, the review page shows them.
        source_file: Option<UserFile>,
    },
    /// A race against the challenge code or link in this text.
    Challenge(String),
    /// The replay viewer, or a race if the file is a challenge.
    Replay {
        /// The contents of a replay, a screenshot or a challenge.
        bytes: Vec<u8>,
        /// Values that replace those in the replay's header.
        overrides: ScriptHeader,
    },
    /// The end of a run from before a rebuild. The game is frozen until a key is pressed, and nothing is stored.
    HotReload {
        /// The replay of that run.
        replay: String,
    },
}

impl Default for Launch {
    fn default() -> Self {
        Self::Cart { header: ScriptHeader::default(), source_file: None }
    }
}

/// What a launch reports to its session.
#[derive(Default)]
pub(super) struct LaunchReport {
    /// Diagnostics for the host's log.
    pub(super) diagnostics: Vec<HostRequest>,
    /// Whether the game waits for a key press before its first tick.
    pub(super) is_held: bool,
    /// The whole replay of a hot-reloaded run that now fails before its end.
    pub(super) crash_replay: Option<String>,
}

/// A match that a session enters as it starts.
pub enum NetworkLaunch {
    /// Hosts the launched cart on the relay in the capabilities.
    Host,
    /// Joins a room, or rejoins it if the platform has the resume token of a console that was closed.
    Join {
        /// The room's link.
        link: JoinLink,
        /// The id of the only cart to accept.
        cart: Option<String>,
    },
}
