//! The operations that change the console's mode. Pages, carts and the session issue them; the navigator runs them.

use std::sync::Arc;

use oxcade_core::runtime_api::{ImportResult, Importer};
use oxcade_net::{JoinLink, RelayAddress, StoredTokens};
use oxcade_runtime::Day;
use oxcade_runtime::save_data::{PlayerId, Score};
use oxcade_runtime::timeline::Timeline;

use crate::race::Race;
use crate::replay::Replay;

pub(crate) enum Command {
    /// Starts the selected cart with the file that is selected on its shelf.
    Start,
    /// Starts the selected cart in this day's daily game.
    StartDaily(Day),
    /// Requests the replay of the selected cart's suspended game.
    Continue,
    /// Resumes a suspended game whose replay has been loaded.
    Resume(Box<SuspendedGame>),
    /// Shows why a suspended game cannot be played, and asks whether to keep it.
    ReportUnplayableGame {
        game_id: u64,
        reason: String,
    },
    /// Discards the suspended game with this id, as the player has chosen.
    DiscardGame(u64),
    /// Asks whether the game that a title has just started should replace the suspended one, which the cart
    /// describes with this noun.
    ConfirmNewGame(&'static str),
    /// Keeps the game that a title has just started, and discards the suspended one.
    AcceptNewGame,
    /// Boots the running cart again, which abandons a game that was not accepted.
    Reboot,
    /// Restarts the current game or, on a title or in a cart without one, the whole cart.
    Restart,
    /// Closes the menu, and sends the cart its pause row with this key.
    PickRow(&'static str),
    /// Suspends the current game and shows the picker.
    ExitToPicker,
    Player(PlayerCommand),
    /// Starts a race.
    Race(Box<Race>),
    /// Shares a challenge for the current game.
    ShareChallenge,
    /// Opens the replay viewer at `tick`.
    Watch {
        replay: Box<Replay>,
        tick: u32,
    },
    /// Opens the replay viewer on the game that achieved `best`.
    WatchBest {
        replay: Box<Replay>,
        best: Box<Score>,
    },
    /// Continues from the replay viewer's position as a local game.
    TakeOver,
    /// Continues from the end of a replay after a rebuild, storing nothing.
    HotReload(Box<Replay>),
    /// Opens a user's file in whichever cart accepts it.
    OpenFile {
        name: String,
        text: Arc<str>,
    },
    /// Opens a user's file in the cart at `cart_index`, asking first if its name is already on that shelf.
    OpenFileIn {
        cart_index: usize,
        name: String,
        text: Arc<str>,
    },
    Shelf(ShelfCommand),
    Match(MatchCommand),
}

impl Command {
    /// The heading of the message page that reports this command's failure.
    pub(crate) fn get_failure_heading(&self) -> &'static str {
        match self {
            Self::Race(_) => "That cannot be raced",
            Self::ShareChallenge => "There is no challenge",
            Self::Watch { .. } | Self::WatchBest { .. } => "The cart stopped",
            Self::OpenFile { .. } | Self::OpenFileIn { .. } | Self::Shelf(ShelfCommand::Add { .. }) => {
                "That did not open"
            }
            Self::Shelf(ShelfCommand::Share(_)) => "That cannot be shared",
            Self::Match(_) => "No match",
            _ => "The cart did not start",
        }
    }

    /// Whether the command would replace a network game, and is therefore refused during one.
    pub(crate) fn replaces_game(&self) -> bool {
        matches!(self, Self::Race(_) | Self::Watch { .. } | Self::WatchBest { .. } | Self::OpenFile { .. })
    }
}

/// An operation on the console's players.
pub(crate) enum PlayerCommand {
    Select(PlayerId),
    /// Adds a player with this name, and selects them.
    Create(String),
    Rename(PlayerId, String),
    /// Makes two players one, with the name of `into`.
    Merge {
        from: PlayerId,
        into: PlayerId,
    },
    Remove(PlayerId),
}

/// An operation on a cart's shelf. Files are identified by their names on the shelf.
pub(crate) enum ShelfCommand {
    /// Opens the shelf page of the selected cart.
    Show,
    /// Starts the cart at `cart_index` with `text`, and stores it on that cart's shelf as `name`. `text`
    /// may start with a link's options line.
    Add {
        cart_index: usize,
        name: String,
        text: Arc<str>,
    },
    /// Restarts the selected cart with this file, or with its built-in content.
    Play(Option<String>),
    Share(String),
    /// Opens the page that asks for this file's new name.
    AskName(String),
    Rename {
        from: String,
        to: String,
    },
    Remove(String),
}

/// An operation on a network game.
pub(crate) enum MatchCommand {
    /// Hosts the selected cart on the host's relay.
    Host,
    /// Hosts the selected cart on this relay.
    HostAt(RelayAddress),
    /// Joins a room, as the member that one of the stored tokens identifies if that member has no other console.
    Join(Box<JoinTarget>, StoredTokens),
    /// Asks for this many seats for this console.
    RequestSeats(u8),
    Start,
    Leave,
}

/// A room to join.
pub(crate) struct JoinTarget {
    pub(crate) link: JoinLink,
    /// The id of the only cart to accept.
    pub(crate) cart: Option<String>,
    /// Whether the player entered the link on the join page, which then reopens if the link is wrong.
    pub(crate) is_typed: bool,
}

/// A suspended game, replayed up to the tick at which it was left.
pub(crate) struct SuspendedGame {
    pub(crate) game_id: u64,
    pub(crate) timeline: Timeline,
    /// The race that the game was started as, if any.
    pub(crate) race: Option<Box<Race>>,
}

impl SuspendedGame {
    /// The day in days since the epoch, if this is a daily game.
    pub(crate) fn get_epoch_day(&self) -> Option<i32> {
        let instance = self.timeline.run().instance();
        // In a cart without a title, only the first game after the boot is the daily game.
        self.timeline.boot().day.filter(|_| instance.game_counts().ended == 0)
    }
}

/// A user's file with the result of its first import.
pub(crate) struct ImportedFile {
    /// The index of the cart that the importer belongs to.
    pub(crate) cart_index: usize,
    pub(crate) importer: Importer,
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) result: ImportResult,
}
