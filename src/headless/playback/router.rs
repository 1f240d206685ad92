//! The game loop's side of real-time audio.

use std::collections::BTreeSet;

use oxcade_console::AudioQueue;
use oxcade_core::runtime_api::{AudioFrame, TrackState};
use oxcade_core::{Problem, TICKS_PER_SECOND};

use super::Connection;
use crate::tracks::list_voices;

/// The pending queue only stores frames, so any rate is valid.
const PENDING_SAMPLE_RATE: u32 = 48_000;

/// Sends each tick's frame to the connected renderer, and outlives the renderers.
pub struct FrameRouter {
    connection: Option<Connection>,
    /// The chip frames since the last connection. Tracks need no queue, since each frame has their offsets.
    pending: AudioQueue,
    /// The number of consecutive silent ticks while the game is paused.
    idle_ticks: i32,
    is_suspended: bool,
    /// The ids of the tracks whose decoder errors have been returned.
    reported_ids: BTreeSet<u64>,
}

impl Default for FrameRouter {
    fn default() -> Self {
        Self {
            connection: None,
            pending: AudioQueue::new(PENDING_SAMPLE_RATE),
            idle_ticks: 0,
            is_suspended: false,
            reported_ids: BTreeSet::new(),
        }
    }
}

impl FrameRouter {
    /// Sends the pending frames, from the first audible one, and all later frames to `connection`.
    pub fn connect(&mut self, mut connection: Connection) {
        for frame in self.pending.drain_from_first_audible() {
            connection.chip_frames.send(frame);
        }
        self.connection = Some(connection);
    }

    /// Drops the connection and the pending frames. Later frames are kept for the next connection.
    pub fn reset(&mut self) {
        self.connection = None;
        self.pending = AudioQueue::new(PENDING_SAMPLE_RATE);
    }

    /// Queues the `frame` of one tick, in which the game was paused if `is_game_paused`.
    pub fn queue_frame(&mut self, frame: &AudioFrame, is_game_paused: bool) {
        let is_silent = frame.chip.iter().all(|voice| voice.volume == 0) && list_voices(&frame.tracks).next().is_none();
        self.idle_ticks = if is_game_paused && is_silent { self.idle_ticks.saturating_add(1) } else { 0 };
        // A paused stream receives nothing, so silence would fill its channel and displace the next sound.
        if self.is_idle() {
            return;
        }
        let Some(connection) = &mut self.connection else { return self.pending.push(frame.chip) };
        connection.chip_frames.send(frame.chip);
        if !self.is_suspended {
            connection.tracks.send_state(&frame.tracks);
        }
    }

    /// Whether a paused game has been silent for one second, so that the stream can be paused.
    pub fn is_idle(&self) -> bool {
        self.idle_ticks >= TICKS_PER_SECOND
    }

    /// Whether the device should be closed.
    pub fn is_suspended(&self) -> bool {
        self.is_suspended
    }

    /// Fades out the tracks if `is_suspended`, so that the device can close without a click.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.is_suspended = is_suspended;
        if is_suspended && let Some(connection) = &mut self.connection {
            connection.tracks.send_state(&TrackState::default());
        }
    }

    /// Returns the next decoder error. Only the first error of each track is returned.
    pub fn take_decoder_error(&mut self) -> Option<Problem> {
        loop {
            let (track_id, problem) = self.connection.as_mut()?.tracks.take_error()?;
            if self.reported_ids.insert(track_id) {
                return Some(problem);
            }
        }
    }
}
