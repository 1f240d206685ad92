//! The body of the audio callback.

use oxcade_console::AudioQueue;
use oxcade_core::runtime_api::ChipFrame;

use crate::channel::{Consumer, Producer, create_channel};
use crate::tracks::{TrackRenderer, TrackSender, start_track_playback};

/// The most frames in transit, which is four seconds. A device that is further behind has stalled.
const FRAME_CAPACITY: usize = 240;
/// The most samples that are mixed at once. A larger device buffer is filled in parts.
const CHUNK_LENGTH: usize = 512;

/// Renders the frames of a [`Connection`] for one open device.
pub struct Renderer {
    channel_count: usize,
    chip_frames: Consumer<ChipFrame>,
    chip_queue: AudioQueue,
    tracks: TrackRenderer,
}

/// The sending side of a [`Renderer`], for [`FrameRouter::connect`](super::FrameRouter::connect).
pub struct Connection {
    pub(super) chip_frames: Producer<ChipFrame>,
    pub(super) tracks: TrackSender,
}

impl Renderer {
    /// Creates a renderer for a device with `sample_rate` Hz and `channel_count` channels, which is at least 1.
    pub fn new(sample_rate: u32, channel_count: usize) -> (Self, Connection) {
        let (producer, chip_frames) = create_channel(FRAME_CAPACITY);
        let (sender, tracks) = start_track_playback(sample_rate, FRAME_CAPACITY);
        let renderer = Self { channel_count, chip_frames, chip_queue: AudioQueue::new(sample_rate), tracks };
        (renderer, Connection { chip_frames: producer, tracks: sender })
    }

    /// Fills the interleaved `output`, without allocating, deallocating, locking or waiting.
    ///
    /// The first two channels get the stereo mix, and any others silence. A mono device gets the average of the two.
    /// `convert` maps a value with a full scale of 1 to the device's format.
    pub fn fill<T: Copy>(&mut self, output: &mut [T], convert: impl Fn(f32) -> T) {
        for chunk in output.chunks_mut(CHUNK_LENGTH * self.channel_count) {
            let mut mix = [[0.0; 2]; CHUNK_LENGTH];
            let mix = &mut mix[..chunk.len() / self.channel_count];
            self.render_mix(mix);
            for (values, &mut [left, right]) in chunk.chunks_exact_mut(self.channel_count).zip(mix) {
                match values {
                    [first, second, others @ ..] => {
                        *first = convert(left);
                        *second = convert(right);
                        others.fill(convert(0.0));
                    }
                    mono => mono.fill(convert((left + right) / 2.0)),
                }
            }
        }
    }

    /// Overwrites `mix`, which has at most `CHUNK_LENGTH` samples, with the chip channels and the tracks.
    fn render_mix(&mut self, mix: &mut [[f32; 2]]) {
        while let Some(frame) = self.chip_frames.receive() {
            self.chip_queue.push(frame);
        }
        let mut chip_samples = [0; CHUNK_LENGTH];
        self.chip_queue.fill(&mut chip_samples[..mix.len()]);
        for (sample, chip_sample) in mix.iter_mut().zip(chip_samples) {
            *sample = [f32::from(chip_sample) / 32768.0; 2];
        }
        self.tracks.mix_into(mix);
    }
}
