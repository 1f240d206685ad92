//! [`Context`], the console services available to a cart during an update.

mod audio;
mod documents;
mod files;
mod games;
mod options;
mod players;
mod saves;
mod seats;
mod snapshot;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use audio::AudioFrame;
pub use files::FileKind;
pub use games::{GameCounts, SceneTransition};
pub use players::ResultMetadata;
pub use seats::SeatResult;
pub(crate) use snapshot::ContextState;
pub use snapshot::GameProgress;

use crate::save_view::{AccessedKeys, SaveView};
use crate::snapshot::assets::AssetList;
use crate::sound::Sequencer;
use crate::track::TrackSequencer;
use crate::ui::ActiveTheme;
use crate::{Info, Input, Pad, Pointer, Rng};

/// A command from a cart to the console. The console executes it, except during replay playback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CartCommand {
    /// A game ended.
    FinishGame {
        /// The name of the score table.
        mode: String,
        /// The final score.
        score: i32,
        /// Whether the game was practice.
        practice: bool,
        /// Optional fields set by the cart.
        metadata: ResultMetadata,
    },
    /// Sets a key of the save record to the value.
    SetSavedValue(String, i32),
    /// Raises a key of the save record to at least the value.
    RaiseSavedValue(String, i32),
    /// Replaces or removes a document.
    SaveDocument {
        /// The document's key.
        key: String,
        /// The value as one line of JSON, or `None` to remove the document.
        json: Option<Arc<str>>,
        /// Decides between two copies of the document: the higher rank is kept, and then the newer copy.
        rank: i32,
    },
    /// Shows this message about a document that was not saved.
    ReportSaveFailure(String),
    /// Stores the player's choice for an option, as its key and display value.
    SetOption(&'static str, String),
    /// Requests the list of player names.
    RequestPlayerNames,
    /// Resumes the suspended game.
    ContinueGame,
    /// Opens the shelf page.
    ShowShelf,
}

/// Input, random numbers, sound, options and saves. It is included in snapshots, so using it is deterministic.
#[derive(Clone, Debug)]
pub struct Context {
    pub(crate) info: &'static Info,
    /// The assets that snapshots and documents store by name.
    pub(crate) assets: AssetList,
    pub(crate) has_snapshots: bool,
    /// The game's progress in the snapshot that this instance was created from, if any.
    pub(crate) restored_progress: Option<GameProgress>,
    pub(crate) revision: u32,
    /// In the console's own context: the theme of its pages, in place of the one in `info`.
    theme_override: Option<ActiveTheme>,
    pub(crate) input: Input,
    pub(crate) options: Vec<i32>,
    /// After an [`Event::SetOptions`](crate::input::Event::SetOptions): the next game's options, by index.
    pub(crate) next_options: Option<Rc<[Option<i32>]>>,
    pub(crate) save_view: Rc<SaveView>,
    /// The keys of the documents whose current value this instance wrote.
    pub(crate) written_documents: Rc<[Rc<str>]>,
    /// The message of the latest [`Context::save_data`] that failed, or about a track that snapshots cannot store.
    pub(crate) save_failure: Option<Rc<str>>,
    pub(crate) file_name: Option<Arc<str>>,
    /// Shared between snapshots. Carts cannot read it, so it does not affect determinism.
    pub(crate) accessed_keys: Rc<RefCell<AccessedKeys>>,
    pub(crate) commands: Vec<CartCommand>,
    metadata: ResultMetadata,
    player_names_requested: bool,
    pub(crate) game_counts: GameCounts,
    pub(crate) last_score: i32,
    pub(crate) practice: bool,
    /// Whether this game's result was already stored before a rewind.
    pub(crate) result_stored: bool,
    pub(crate) transition: Option<SceneTransition>,
    pub(crate) next_seed: u64,
    pub(crate) day: Option<i32>,
    pub(crate) shake_ticks: i32,
    pub(crate) rng: Rng,
    decor_rng: Rng,
    ticks: u32,
    sequencer: Sequencer,
    tracks: TrackSequencer,
    /// A separate tick counter for audio, because playback continues across title screen and game instances.
    sound_ticks: u32,
}

impl Context {
    /// Creates a context with default options and an empty save record, for a cart's unit tests.
    pub fn new(info: &'static Info, seed: u64) -> Self {
        Self {
            info,
            assets: &[],
            has_snapshots: false,
            restored_progress: None,
            revision: info.revision,
            theme_override: None,
            input: Input::default(),
            options: info.options.iter().map(|option| option.default).collect(),
            next_options: None,
            save_view: Rc::default(),
            written_documents: Rc::default(),
            save_failure: None,
            file_name: None,
            accessed_keys: Rc::default(),
            commands: Vec::new(),
            metadata: ResultMetadata::default(),
            player_names_requested: false,
            game_counts: GameCounts::default(),
            last_score: 0,
            practice: false,
            result_stored: false,
            transition: None,
            next_seed: seed,
            day: None,
            shake_ticks: 0,
            rng: Rng::new(seed),
            decor_rng: Rng::new(seed.rotate_left(32) ^ 1),
            ticks: 0,
            sequencer: Sequencer::default(),
            tracks: TrackSequencer::default(),
            sound_ticks: 0,
        }
    }

    /// Returns the state of pad `index` (0 to 3). It is a copy, so it does not borrow the context.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; static INFO: Info = Info::new("a", "A"); let mut ctx = Context::new(&INFO, 0);
    /// let pad = ctx.pad(0);
    /// ctx.play(&ui::MOVE);
    /// assert_eq!(pad.dx(), 0);
    /// ```
    #[inline]
    pub fn pad(&self, index: usize) -> Pad {
        self.input.pad(index)
    }

    /// Returns the characters typed since the last tick. Empty unless [`Cart::typing`](crate::Cart::typing) is true.
    pub fn typed(&self) -> &[char] {
        self.input.typed()
    }

    /// Returns the mouse or touch pointer state.
    pub fn pointer(&self) -> Pointer {
        self.input.pointer()
    }

    /// Returns this tick's input for all pads.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Returns the random number generator for game rules.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// Returns a second generator for cosmetic effects. Its state is not part of a replay's checksums.
    pub fn decor_rng(&mut self) -> &mut Rng {
        &mut self.decor_rng
    }

    /// Returns the active rules revision: the cart's current one, or an earlier one during an old replay.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Returns the number of elapsed ticks.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Shakes the screen for `ticks` ticks, unless the player has enabled reduced motion.
    pub fn shake(&mut self, ticks: i32) {
        self.shake_ticks = self.shake_ticks.max(ticks);
    }
}

/// The [`Context`] methods that only the runtime calls.
pub trait ContextRuntimeExt {
    /// Returns the input for the next tick.
    fn input_mut(&mut self) -> &mut Input;
    /// Clears per-tick input and advances the tick counters.
    fn end_tick(&mut self);
    /// Returns the audio frame of the last completed tick.
    fn get_audio_frame(&self) -> AudioFrame;
    /// Returns the theme of the widgets that use this context.
    fn get_theme(&self) -> ActiveTheme;
    /// Replaces the cart's theme with `theme`.
    fn set_theme(&mut self, theme: ActiveTheme);
}

impl ContextRuntimeExt for Context {
    fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    fn get_theme(&self) -> ActiveTheme {
        self.theme_override.unwrap_or_else(|| ActiveTheme::new(self.info, self.revision))
    }

    fn set_theme(&mut self, theme: ActiveTheme) {
        self.theme_override = Some(theme);
    }

    fn end_tick(&mut self) {
        self.input.end_tick();
        self.ticks += 1;
        self.sound_ticks += 1;
        self.shake_ticks = (self.shake_ticks - 1).max(0);
    }

    fn get_audio_frame(&self) -> AudioFrame {
        let (sequencer, tick) = self.get_chip_state();
        AudioFrame {
            chip: tick.map(|tick| sequencer.get_chip_frame(tick)).unwrap_or_default(),
            tracks: self.get_track_state(),
        }
    }
}
