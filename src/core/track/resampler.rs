//! The inner loop of track mixing. It is in this crate because a cart's debug build optimizes no other.

use std::f64::consts::PI;

const TAP_COUNT: usize = 16;
const PHASE_BITS: u32 = 9;

/// A windowed-sinc interpolator for stereo samples, at any position and speed.
pub struct Resampler {
    /// The filter for each fraction of a sample.
    filters: Vec<[f32; TAP_COUNT]>,
    /// The left and right channels of the input.
    channels: [Vec<f32>; 2],
}

impl Resampler {
    /// The number of input samples that are needed before a position.
    pub const LEADING_COUNT: usize = TAP_COUNT / 2 - 1;

    /// Creates a resampler for inputs of up to `max_input_count` samples.
    pub fn new(max_input_count: usize) -> Self {
        let filters = (0..1 << PHASE_BITS).map(|phase| design_filter(f64::from(phase) / f64::from(1 << PHASE_BITS)));
        Self { filters: filters.collect(), channels: [vec![0.0; max_input_count], vec![0.0; max_input_count]] }
    }

    /// Returns the length of the input that [`Resampler::mix_into`] needs for `output_count` samples.
    pub fn count_input_samples(fraction: u32, step: u64, output_count: usize) -> usize {
        ((u64::from(fraction) + step * output_count as u64) >> 32) as usize + TAP_COUNT
    }

    /// Adds `input` to `output`, at a full scale of 1.
    ///
    /// The first position is `fraction` after `input[LEADING_COUNT]`, and each next one is `step` further. Both are
    /// 32.32 fixed point. The left and right gains ramp linearly from `start_gains` to `end_gains`.
    pub fn mix_into(
        &mut self,
        input: &[[i16; 2]],
        (fraction, step): (u32, u64),
        (start_gains, end_gains): ([f32; 2], [f32; 2]),
        output: &mut [[f32; 2]],
    ) {
        for (side, channel) in self.channels.iter_mut().enumerate() {
            for (value, sample) in channel.iter_mut().zip(input) {
                *value = f32::from(sample[side]) / 32768.0;
            }
        }
        let slopes = [0, 1].map(|side| (end_gains[side] - start_gains[side]) / output.len() as f32);
        let mut gains = start_gains;
        let mut position = u64::from(fraction);
        for sample in output {
            let filter = &self.filters[(position as u32 >> (32 - PHASE_BITS)) as usize];
            for side in 0..2 {
                gains[side] += slopes[side];
                sample[side] += gains[side] * convolve(&self.channels[side][(position >> 32) as usize..], filter);
            }
            position += step;
        }
    }
}

/// Each partial sum is one SIMD lane. There is no loop, because a browser's build optimizes this crate for size, and
/// would not unroll it.
#[inline(always)]
fn convolve(values: &[f32], filter: &[f32; TAP_COUNT]) -> f32 {
    let values = &values[..TAP_COUNT];
    macro_rules! sum_taps {
        ($($tap:literal)*) => { 0.0 $(+ values[$tap] * filter[$tap])* };
    }
    let sums = [sum_taps!(0 4 8 12), sum_taps!(1 5 9 13), sum_taps!(2 6 10 14), sum_taps!(3 7 11 15)];
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// Returns a sinc filter with a Blackman window and unity gain, for a position `fraction` after a sample.
fn design_filter(fraction: f64) -> [f32; TAP_COUNT] {
    let taps: [f64; TAP_COUNT] = std::array::from_fn(|tap| {
        let angle = PI * (tap as f64 - Resampler::LEADING_COUNT as f64 - fraction);
        let window_angle = angle / (TAP_COUNT / 2) as f64;
        let window = 0.42 + 0.5 * libm::cos(window_angle) + 0.08 * libm::cos(2.0 * window_angle);
        if angle == 0.0 { 1.0 } else { window * libm::sin(angle) / angle }
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum) as f32)
}
