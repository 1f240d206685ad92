//! The [`Context`] methods that play chip sounds and tracks.

use std::any::Any;

use super::{Context, ContextRuntimeExt};
use crate::snapshot::assets::Asset;
use crate::sound::{ChipFrame, Sequencer};
use crate::track::TrackState;
use crate::{MusicPosition, Playback, Sound, Track};

/// What a run plays on one tick.
#[derive(Clone, Debug, Default)]
pub struct AudioFrame {
    /// The chip channels.
    pub chip: ChipFrame,
    /// The music and effects from imported tracks.
    pub tracks: TrackState,
}

impl Context {
    /// Plays `effect` once, on an idle chip channel if there is one, otherwise on a channel taken from the chip's music.
    pub fn play(&mut self, effect: &'static Sound) {
        self.sequencer.play(self.get_theme().resolve_sound(effect), self.sound_ticks);
    }

    /// Plays `music` in a loop on the chip channels, in place of any other. If it is playing, it is not restarted.
    pub fn music(&mut self, music: &'static Sound) {
        self.tracks.clear_music();
        self.sequencer.set_music(Some(music), self.sound_ticks);
    }

    /// Stops the music, whether it is a [`Sound`] or a [`Track`].
    pub fn stop_music(&mut self) {
        self.tracks.clear_music();
        self.sequencer.set_music(None, self.sound_ticks);
    }

    /// Plays the track `music` in a loop, in place of any other music. Effects never interrupt it.
    ///
    /// If it is already playing, only its volume, pan and pitch change. A game's first call always starts the track,
    /// even if the title was playing it, so that the game sounds the same in its replay.
    pub fn play_music(&mut self, music: impl Into<Playback>) {
        let music = music.into();
        self.check_listed(music.track);
        self.sequencer.set_music(None, self.sound_ticks);
        self.tracks.play_music(music, self.sound_ticks);
    }

    /// Stops the music. A [`Track`] fades out over `ticks` ticks.
    pub fn fade_out_music(&mut self, ticks: u32) {
        self.sequencer.set_music(None, self.sound_ticks);
        self.tracks.fade_out_music(ticks, self.sound_ticks);
    }

    /// Returns the position of the music from [`Context::play_music`], or `None` if it has ended or been stopped.
    ///
    /// It depends only on ticks. In a game, it is also `None` for music that the title started.
    pub fn music_position(&self) -> Option<MusicPosition> {
        self.tracks.get_music_position(self.sound_ticks)
    }

    /// Plays the track `effect`, beside up to 15 others and 8 loops. Beyond that, the oldest stops.
    ///
    /// Identical calls on one tick play it once. If it is [`looped`](Playback::looped) and is already looping, only its
    /// volume, pan and pitch change.
    pub fn play_effect(&mut self, effect: impl Into<Playback>) {
        let effect = effect.into();
        if effect.is_looped == Some(true) {
            self.check_listed(effect.track);
        }
        self.tracks.play_effect(effect, self.sound_ticks);
    }

    /// Stops each effect with the track and [`tag`](Playback::tag) of `effect`, over its [`fade`](Playback::fade).
    pub fn stop_effect(&mut self, effect: impl Into<Playback>) {
        self.tracks.stop_effect(effect.into(), self.sound_ticks);
    }

    /// Fails the cart's tests if it has snapshots, which would have to store `track`, and does not list `track`.
    fn check_listed(&mut self, track: &'static Track) {
        let is_track = |(_, asset): &(_, &dyn Asset)| (*asset as &dyn Any).downcast_ref() == Some(track);
        if self.has_snapshots && self.save_failure.is_none() && !self.assets.iter().any(is_track) {
            self.save_failure = Some(track.format_unlisted_error().into());
        }
    }

    /// Returns the chip's sequencer and the audio tick that last completed, or `None` before the first tick.
    pub(crate) fn get_chip_state(&self) -> (&Sequencer, Option<u32>) {
        (&self.sequencer, self.sound_ticks.checked_sub(1))
    }

    /// Returns the tracks of the last completed tick.
    pub(crate) fn get_track_state(&self) -> TrackState {
        TrackState { sequencer: self.tracks.clone(), tick: self.sound_ticks.checked_sub(1), ..TrackState::default() }
    }

    pub(crate) fn copy_audio_from(&mut self, other: &Context) {
        self.sequencer.clone_from(&other.sequencer);
        self.tracks.continue_from(&other.tracks);
        self.sound_ticks = other.sound_ticks;
    }
}
