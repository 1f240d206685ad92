//! Mixes tracks without a clock, one tick at a time.

use oxcade_core::Problem;
use oxcade_core::runtime_api::TrackState;

use crate::decoder::downmix::quantize_sample;
use crate::{BlockDecoder, Mixer, StereoSample};

/// A mixer that waits for its decoder, so that its output depends only on its input.
pub struct OfflineMixer {
    mixer: Mixer,
    decoder: BlockDecoder,
    mix: Vec<[f32; 2]>,
}

impl OfflineMixer {
    /// Creates a mixer with an output of `sample_rate` Hz.
    pub fn new(sample_rate: u32) -> Self {
        Self { mixer: Mixer::new(sample_rate), decoder: BlockDecoder::default(), mix: Vec::new() }
    }

    /// Adds one tick of `tracks` to `samples`, which hold that tick of the chip channels.
    pub fn mix_tick(&mut self, tracks: &TrackState, samples: &mut [StereoSample]) -> Result<(), Problem> {
        for (track, _) in tracks.list_voices() {
            self.decoder.add_track(track.info.id, track.data);
        }
        self.mixer.apply_frame(&tracks.to_frame());
        while let Some(request) = self.mixer.take_request() {
            if let Some(block) = self.decoder.decode_block(&request)? {
                self.mixer.store_block(&block);
            }
        }
        self.mix.clear();
        self.mix.extend(samples.iter().map(|sample| sample.map(|value| f32::from(value) / 32768.0)));
        self.mixer.mix_into(&mut self.mix);
        for (sample, mixed) in samples.iter_mut().zip(&self.mix) {
            *sample = quantize_sample(*mixed);
        }
        Ok(())
    }
}
