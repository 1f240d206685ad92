//! Converts a WAV file to a 16-bit mono or stereo track.

use std::path::Path;

use oxcade_audio::decoder::downmix::{compute_stereo_gains, quantize_sample};
use oxcade_core::runtime_api::TrackFormat;

use super::track::{create_track, set_loop};
use crate::Result;
use crate::track::TrackFile;
use crate::wav::WavFile;
use crate::wav::encoding::Encoding;

/// Reads the WAV file in `bytes`, with the first loop of its `smpl` chunk.
pub(crate) fn read_wav(path: &Path, bytes: &[u8]) -> Result<TrackFile> {
    let wav = WavFile::parse(path, bytes)?;
    let format = if wav.channel_count == 1 { TrackFormat::MonoPcm } else { TrackFormat::StereoPcm };
    let mut track = create_track(path, format, wav.sample_rate, wav.sample_count() as u64)?;
    track.data = convert_samples(&wav);
    if let Some(sampler_loop) = wav.sampler_loop {
        set_loop(&mut track, sampler_loop.first_index.into(), u64::from(sampler_loop.last_index) + 1);
        if !sampler_loop.is_forward {
            track.warnings.push("its loop is backward or alternating, and will play forward".into());
        }
    }
    Ok(track)
}

/// Returns the samples of `wav` as 16-bit little-endian values, in at most two channels.
fn convert_samples(wav: &WavFile) -> Vec<u8> {
    if wav.encoding == Encoding::Signed(2) && wav.channel_count <= 2 {
        return wav.data.to_vec();
    }
    let gains = compute_stereo_gains(wav.channel_count, wav.speaker_mask);
    let mut data = Vec::new();
    for values in wav.decode_values().chunks_exact(wav.channel_count) {
        let mut sum = [0.0; 2];
        for (&value, gain) in values.iter().zip(&gains) {
            sum[0] += value as f32 * gain[0];
            sum[1] += value as f32 * gain[1];
        }
        let [left, right] = quantize_sample(sum);
        data.extend_from_slice(&left.to_le_bytes());
        if wav.channel_count > 1 {
            data.extend_from_slice(&right.to_le_bytes());
        }
    }
    data
}
