//! Sends each tick's tracks to the page, which passes them to a separate module: `src/audio/track_player.rs`.

use std::cell::Cell;

use oxcade_core::runtime_api::TrackFrame;
use oxcade_net::protocol::encode;

use super::ffi;
use super::protocol::PageRequest;

thread_local! {
    static HAS_PLAYED_TRACK: Cell<bool> = const { Cell::new(false) };
}

/// Sends `frame`, unless no track has played yet. The page of a program that imports none does not handle the request.
pub(super) fn send_frame(frame: &TrackFrame) {
    if HAS_PLAYED_TRACK.get() || !frame.voices.is_empty() {
        HAS_PLAYED_TRACK.set(true);
        ffi::send_request(&PageRequest::ApplyTrackFrame, &encode(frame));
    }
}
