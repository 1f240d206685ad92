//! The `tracks` module without the `audio` feature. Such a build cannot import a track, so every operation is empty.

use oxcade_core::runtime_api::{TrackState, TrackVoice};
use oxcade_core::{Problem, Track};

pub(crate) struct OfflineMixer;
pub(crate) struct TrackSender;
pub(crate) struct TrackRenderer;

pub(crate) fn list_voices(_: &TrackState) -> impl Iterator<Item = (&'static Track, TrackVoice)> {
    std::iter::empty()
}

pub(crate) fn start_track_playback(_sample_rate: u32, _frame_capacity: usize) -> (TrackSender, TrackRenderer) {
    (TrackSender, TrackRenderer)
}

impl OfflineMixer {
    pub(crate) fn new(_sample_rate: u32) -> Self {
        Self
    }

    pub(crate) fn mix_tick(&mut self, _: &TrackState, _: &mut [[i16; 2]]) -> Result<(), Problem> {
        Ok(())
    }
}

impl TrackSender {
    pub(crate) fn send_state(&mut self, _: &TrackState) {}

    pub(crate) fn take_error(&mut self) -> Option<(u64, Problem)> {
        None
    }
}

impl TrackRenderer {
    pub(crate) fn mix_into(&mut self, _: &mut [[f32; 2]]) {}
}
