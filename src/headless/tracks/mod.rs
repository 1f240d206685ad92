//! All that this crate does with tracks. Without the `audio` feature, `disabled.rs` replaces this module.

mod decoder_thread;
mod live;
#[cfg(test)]
mod tests;

pub(crate) use live::{TrackRenderer, TrackSender, start_track_playback};
pub(crate) use oxcade_audio::OfflineMixer;
use oxcade_core::Track;
use oxcade_core::runtime_api::{TrackState, TrackVoice};

/// Returns each track that plays in `state`, with its parameters.
pub(crate) fn list_voices(state: &TrackState) -> impl Iterator<Item = (&'static Track, TrackVoice)> {
    state.list_voices()
}
