//! Connects the game loop, the mixer in the audio callback, and the decoder thread.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Thread;

use oxcade_audio::{Block, BlockRequest, Mixer};
use oxcade_core::runtime_api::{TrackFrame, TrackState};
use oxcade_core::{Problem, Track};

use super::decoder_thread::{DecoderChannels, spawn_decoder};
use crate::channel::{Consumer, Producer, create_channel};

/// The most requests, and the most blocks, in transit: two for each voice.
const BLOCK_CAPACITY: usize = 2 * TrackFrame::MAX_VOICE_COUNT;

/// The game loop's side. The decoder thread exits after it is dropped.
pub(crate) struct TrackSender {
    frames: Producer<TrackFrame>,
    new_tracks: Sender<&'static Track>,
    /// The ids of the tracks that have been sent to the decoder thread.
    sent_ids: BTreeSet<u64>,
    errors: Receiver<(u64, Problem)>,
}

/// The audio callback's side.
pub(crate) struct TrackRenderer {
    mixer: Mixer,
    frames: Consumer<TrackFrame>,
    requests: Producer<BlockRequest>,
    blocks: Consumer<Block>,
    decoder_thread: Thread,
}

/// Starts a decoder thread, for an output of `sample_rate` Hz and up to `frame_capacity` frames in transit.
pub(crate) fn start_track_playback(sample_rate: u32, frame_capacity: usize) -> (TrackSender, TrackRenderer) {
    let (frame_producer, frame_consumer) = create_channel(frame_capacity);
    let (request_producer, request_consumer) = create_channel(BLOCK_CAPACITY);
    let (block_producer, block_consumer) = create_channel(BLOCK_CAPACITY);
    let (track_sender, track_receiver) = mpsc::channel();
    let (error_sender, error_receiver) = mpsc::channel();
    let decoder_thread = spawn_decoder(DecoderChannels {
        new_tracks: track_receiver,
        requests: request_consumer,
        blocks: block_producer,
        errors: error_sender,
    });
    let sender = TrackSender {
        frames: frame_producer,
        new_tracks: track_sender,
        sent_ids: BTreeSet::new(),
        errors: error_receiver,
    };
    let renderer = TrackRenderer {
        mixer: Mixer::new(sample_rate),
        frames: frame_consumer,
        requests: request_producer,
        blocks: block_consumer,
        decoder_thread,
    };
    (sender, renderer)
}

impl TrackSender {
    /// Sends the frame of `state`. Its new tracks are sent first, so the decoder has a track before any request for it.
    pub(crate) fn send_state(&mut self, state: &TrackState) {
        for (track, _) in state.list_voices() {
            if self.sent_ids.insert(track.info.id) {
                // The receiver exists for as long as this sender does.
                let _ = self.new_tracks.send(track);
            }
        }
        self.frames.send(state.to_frame());
    }

    /// Returns the decoder's next error, with its track's id.
    pub(crate) fn take_error(&mut self) -> Option<(u64, Problem)> {
        self.errors.try_recv().ok()
    }
}

impl TrackRenderer {
    /// Adds the tracks to `samples`, which hold the chip channels.
    pub(crate) fn mix_into(&mut self, samples: &mut [[f32; 2]]) {
        while let Some(frame) = self.frames.receive() {
            self.mixer.apply_frame(&frame);
        }
        let mut has_decoder_work = false;
        while let Some(block) = self.blocks.receive() {
            self.mixer.store_block(&block);
            // The decoder may have stopped at a full channel.
            has_decoder_work = true;
        }
        while !self.requests.is_full()
            && let Some(request) = self.mixer.take_request()
        {
            self.requests.send(request);
            has_decoder_work = true;
        }
        if has_decoder_work {
            // This is an atomic swap and at most one system call that does not block.
            self.decoder_thread.unpark();
        }
        self.mixer.mix_into(samples);
    }
}
