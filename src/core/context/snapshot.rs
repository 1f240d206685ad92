//! The part of a snapshot that holds the context's state. Options and save data are in the boot configuration instead.

use serde::{Deserialize, Serialize};

use super::{Context, GameCounts, ResultMetadata};
use crate::snapshot::fields::clamp_ticks;
use crate::sound::{Music, Sequencer};
#[cfg(feature = "audio")]
use crate::track::TrackSequencer;
use crate::{Input, Rng};

/// How far the current game had come when a snapshot was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameProgress {
    /// The number of ticks since the game began.
    pub elapsed_ticks: u32,
    /// Whether the game had ended.
    pub has_ended: bool,
}

/// The serialized names must not change, and a new field needs a default.
#[derive(Serialize, Deserialize)]
pub(crate) struct ContextState {
    #[serde(deserialize_with = "clamp_ticks")]
    ticks: u32,
    progress: GameProgress,
    rng: Rng,
    decor_rng: Rng,
    next_seed: u64,
    game_counts: GameCounts,
    last_score: i32,
    practice: bool,
    result_stored: bool,
    has_read_saves: bool,
    metadata: ResultMetadata,
    #[serde(deserialize_with = "clamp_ticks")]
    shake_ticks: i32,
    #[serde(deserialize_with = "clamp_ticks")]
    sound_ticks: u32,
    music: Music,
    #[cfg(feature = "audio")]
    #[serde(default, skip_serializing_if = "TrackSequencer::is_empty")]
    tracks: TrackSequencer,
    input: Input,
}

impl Context {
    pub(crate) fn capture_state(&self, progress: GameProgress) -> ContextState {
        ContextState {
            ticks: self.ticks,
            progress,
            rng: self.rng.clone(),
            decor_rng: self.decor_rng.clone(),
            next_seed: self.next_seed,
            game_counts: self.game_counts,
            last_score: self.last_score,
            practice: self.practice,
            result_stored: self.result_stored,
            has_read_saves: self.accessed_keys.borrow().has_saved_keys(),
            metadata: self.metadata.clone(),
            shake_ticks: self.shake_ticks,
            sound_ticks: self.sound_ticks,
            music: self.sequencer.get_music(),
            #[cfg(feature = "audio")]
            tracks: self.tracks.clone(),
            input: self.input.clone(),
        }
    }

    pub(crate) fn restore_state(&mut self, state: ContextState) {
        self.ticks = state.ticks;
        self.restored_progress = Some(state.progress);
        self.rng = state.rng;
        self.decor_rng = state.decor_rng;
        self.next_seed = state.next_seed;
        self.game_counts = state.game_counts;
        self.last_score = state.last_score;
        self.practice = state.practice;
        self.result_stored = state.result_stored;
        self.accessed_keys.borrow_mut().has_earlier_reads = state.has_read_saves;
        self.metadata = state.metadata;
        self.shake_ticks = state.shake_ticks;
        self.sound_ticks = state.sound_ticks;
        self.sequencer = Sequencer::with_music(state.music, state.sound_ticks);
        #[cfg(feature = "audio")]
        {
            self.tracks = state.tracks;
        }
        self.input = state.input;
    }
}
