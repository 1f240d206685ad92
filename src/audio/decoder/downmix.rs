//! Mixes any number of channels to stereo.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::StereoSample;

const CENTER: [f32; 2] = [FRAC_1_SQRT_2; 2];
const LEFT: [f32; 2] = [FRAC_1_SQRT_2, 0.0];
const RIGHT: [f32; 2] = [0.0, FRAC_1_SQRT_2];

/// The left and right gains of ITU-R BS.775, for the speaker at each bit of a WAV channel mask.
const SPEAKER_GAINS: [[f32; 2]; 18] = [
    [1.0, 0.0], // Front left
    [0.0, 1.0], // Front right
    CENTER,     // Front center
    [0.0, 0.0], // Low-frequency effects
    LEFT,       // Rear left
    RIGHT,      // Rear right
    LEFT,       // Front left of center
    RIGHT,      // Front right of center
    [0.5, 0.5], // Rear center
    LEFT,       // Side left
    RIGHT,      // Side right
    CENTER,     // Top center
    LEFT,       // Top front left
    CENTER,     // Top front center
    RIGHT,      // Top front right
    LEFT,       // Top rear left
    CENTER,     // Top rear center
    RIGHT,      // Top rear right
];

/// Returns the left and right gain of each of `channel_count` channels. The sum on each side is at most 1, so the mix
/// does not clip.
///
/// The bits of `speaker_mask` name the channels' speakers, as in a WAV file. If it is 0, the layout is the usual one
/// for `channel_count`. A channel with no speaker is centered.
pub fn compute_stereo_gains(channel_count: usize, speaker_mask: u32) -> Vec<[f32; 2]> {
    let speaker_mask = match (channel_count, speaker_mask) {
        (1, _) => return vec![[1.0; 2]],
        (2, _) => 0x3,
        (3, 0) => 0x7,
        (4, 0) => 0x33,
        (5, 0) => 0x37,
        (6, 0) => 0x3f,
        (7, 0) => 0x70f,
        (_, 0) => 0x63f,
        _ => speaker_mask,
    };
    let speakers = SPEAKER_GAINS.into_iter().enumerate().filter(|(bit, _)| speaker_mask >> bit & 1 == 1);
    let mut gains: Vec<_> = speakers.map(|(_, gain)| gain).collect();
    gains.resize(channel_count, CENTER);
    let sum_side = |side: usize| gains.iter().map(|gain| gain[side]).sum::<f32>();
    let peak = sum_side(0).max(sum_side(1)).max(1.0);
    gains.iter().map(|[left, right]| [left / peak, right / peak]).collect()
}

/// Rounds a left and a right value, whose full scale is 1, to 16 bits. It clips values beyond that.
#[inline]
pub fn quantize_sample([left, right]: [f32; 2]) -> StereoSample {
    // `round` is a library call on most targets.
    let quantize = |value: f32| (value * 32768.0 + 0.5f32.copysign(value)) as i16;
    [quantize(left), quantize(right)]
}
