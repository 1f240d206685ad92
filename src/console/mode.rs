//! The console's mode: what runs underneath the pages.

use oxcade_runtime::CartRun;
use oxcade_runtime::timeline::Timeline;

use crate::local_game::LocalGame;
use crate::network_game::NetworkGame;
use crate::pages::Picker;
use crate::screen_state::{InputMode, ScreenKind};

pub(crate) enum Mode {
    Picker(Picker),
    Local(Box<LocalGame>),
    Network(Box<NetworkGame>),
}

impl Default for Mode {
    fn default() -> Self {
        Self::Picker(Picker::default())
    }
}

impl Mode {
    pub(crate) fn as_local(&self) -> Option<&LocalGame> {
        if let Self::Local(game) = self { Some(game) } else { None }
    }

    pub(crate) fn as_network(&self) -> Option<&NetworkGame> {
        if let Self::Network(game) = self { Some(game) } else { None }
    }

    /// The run that the player sees. In a match, it includes predicted ticks.
    pub(crate) fn run(&self) -> Option<&CartRun> {
        match self {
            Self::Picker(_) => None,
            Self::Local(game) => Some(game.run()),
            Self::Network(game) => game.run(),
        }
    }

    /// The timeline of a local game, or the confirmed ticks of a match.
    pub(crate) fn timeline(&self) -> Option<&Timeline> {
        match self {
            Self::Picker(_) => None,
            Self::Local(game) => Some(&game.timeline),
            Self::Network(game) => Some(game.client.rollback()?.confirmed()),
        }
    }

    /// Queries the cart for its input mode.
    pub(crate) fn get_input_mode(&self) -> InputMode {
        match self {
            Self::Picker(_) => InputMode::Menu,
            Self::Local(game) => game.get_input_mode(),
            Self::Network(game) => game.get_input_mode(),
        }
    }

    pub(crate) fn get_screen_kind(&self) -> ScreenKind {
        match self {
            Self::Picker(_) => ScreenKind::Picker,
            Self::Local(game) if game.rewind.is_active() => ScreenKind::Rewind,
            Self::Local(_) | Self::Network(_) => ScreenKind::Cart,
        }
    }
}
