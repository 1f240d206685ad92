//! What the tracks play on one tick.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::sequencer::{MAX_EFFECT_COUNT, MAX_LOOP_COUNT, MAX_MUSIC_COUNT};
use super::{Track, TrackInfo, TrackSequencer};

/// Which of the player's volume settings applies to a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrackRole {
    /// It was started by `play_music`.
    Music,
    /// It was started by `play_effect`.
    Effect,
}

/// The parameters of one playing track for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackVoice {
    /// The track.
    pub info: TrackInfo,
    /// Whether it is music or an effect.
    pub role: TrackRole,
    /// The cart's tag.
    pub tag: u8,
    /// The [`TrackFrame::tick`] on which it started.
    pub start_tick: u32,
    /// Whether it repeats the track's loop.
    pub is_looped: bool,
    /// The offset at the start of the tick, in samples. In a loop it keeps growing: see [`TrackInfo::wrap_index`].
    pub played_count: u64,
    /// The volume at the end of the tick, relative to [`TrackVoice::FULL_VOLUME`].
    pub volume: u16,
    /// The stereo position, from -100 (left) to 100 (right).
    pub pan: i8,
    /// The speed, in percent.
    pub pitch: u16,
}

impl TrackVoice {
    /// The volume at which a track has its own level.
    pub const FULL_VOLUME: u16 = 10_000;

    /// Whether it is an effect that plays once.
    pub fn is_one_shot(&self) -> bool {
        self.role == TrackRole::Effect && !self.is_looped
    }

    /// Whether it differs from `other` at most in its start, its offset and its settings.
    pub fn has_same_source(&self, other: &Self) -> bool {
        (self.info, self.role, self.tag, self.is_looped) == (other.info, other.role, other.tag, other.is_looped)
    }

    /// Whether it is the same voice as `other`, which is from another frame.
    pub fn is_same_voice(&self, other: &Self) -> bool {
        // Several effects can start on one tick, and their settings never change.
        let has_same_settings = (self.pan, self.pitch) == (other.pan, other.pitch);
        self.has_same_source(other) && self.start_tick == other.start_tick && (has_same_settings || !self.is_one_shot())
    }
}

/// The tracks that play on one tick. It owns no memory, so an audio callback can receive and drop it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackFrame {
    /// The run's audio tick, or `None` if no run is audible, as in a pause.
    pub tick: Option<u32>,
    /// Whether a later frame may contradict this one, as in a network match.
    pub is_predicted: bool,
    /// The player's music volume setting, from 0 to 10.
    pub music_level: u8,
    /// The player's effects volume setting, from 0 to 10.
    pub effects_level: u8,
    /// The music, and then the effects.
    pub voices: ArrayVec<TrackVoice, { TrackFrame::MAX_VOICE_COUNT }>,
}

impl TrackFrame {
    /// The most tracks that play at once.
    pub const MAX_VOICE_COUNT: usize = MAX_MUSIC_COUNT + MAX_EFFECT_COUNT + MAX_LOOP_COUNT;
}

/// A [`TrackFrame`] that has not been computed yet, so that a program without tracks does not link that code.
#[derive(Clone, Debug, Default)]
pub struct TrackState {
    pub(crate) sequencer: TrackSequencer,
    pub(crate) tick: Option<u32>,
    /// See [`TrackFrame::is_predicted`].
    pub is_predicted: bool,
    /// See [`TrackFrame::music_level`].
    pub music_level: u8,
    /// See [`TrackFrame::effects_level`].
    pub effects_level: u8,
}

impl TrackState {
    /// Returns each track that plays, with its parameters.
    pub fn list_voices(&self) -> impl Iterator<Item = (&'static Track, TrackVoice)> {
        self.tick.into_iter().flat_map(|tick| self.sequencer.list_active(tick)).take(TrackFrame::MAX_VOICE_COUNT)
    }

    /// Computes the frame.
    pub fn to_frame(&self) -> TrackFrame {
        let Self { tick, is_predicted, music_level, effects_level, .. } = *self;
        let voices = self.list_voices().map(|(_, voice)| voice).collect();
        TrackFrame { tick, is_predicted, music_level, effects_level, voices }
    }
}
