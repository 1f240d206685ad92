//! The settings that the state, frame and audio checks share.

use oxcade_console::script::ScriptPlayer;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::script::ScriptHeader;

/// The environment variable that makes the harness overwrite goldens with the current output. `1` accepts new frames
/// and audio, and `rules` also accepts changed rules.
pub const BLESS: &str = "OXCADE_BLESS";

/// The changes that the harness accepts by overwriting goldens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlessMode {
    Off,
    /// Frames, audio, notes and new state values.
    Presentation,
    /// Every change.
    Rules,
}

impl BlessMode {
    pub(super) fn from_environment() -> Self {
        match std::env::var_os(BLESS).unwrap_or_default() {
            value if value.is_empty() || value == "0" => Self::Off,
            value if value.eq_ignore_ascii_case("rules") => Self::Rules,
            _ => Self::Presentation,
        }
    }
}

/// The carts and save data that scripts boot with, and whether goldens are overwritten.
#[derive(Clone, Debug)]
pub(super) struct HarnessConfig {
    pub(super) carts: Vec<Cartridge>,
    pub(super) save_data: SaveData,
    pub(super) bless_mode: BlessMode,
}

impl HarnessConfig {
    pub(super) fn create_player(&self) -> ScriptPlayer {
        ScriptPlayer::new(&self.carts, ScriptHeader::default()).with_save_data(self.save_data.clone())
    }

    pub(super) fn is_blessing(&self) -> bool {
        self.bless_mode != BlessMode::Off
    }
}
