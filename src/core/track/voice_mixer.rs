//! The inner loops of module playback. They are in this crate because a cart's debug build optimizes no other.

use serde::{Deserialize, Serialize};

const TAP_COUNT: usize = 4;
const PHASE_BITS: u32 = 10;

/// The looped part of a [`Waveform`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaveformLoop {
    /// The index of the first value.
    pub start: u32,
    /// The index after the last value. It is above `start`.
    pub end: u32,
    /// The number of values that a bidirectional loop plays backwards, down to `start`. It is 0 in a forward loop.
    pub backward_count: u32,
}

impl WaveformLoop {
    /// Returns the number of values in one iteration.
    pub fn get_period(self) -> u64 {
        u64::from(self.end - self.start) + u64::from(self.backward_count)
    }

    /// Returns the index of the value that follows `played_count` others, and whether it is played backwards.
    pub fn locate_value(self, played_count: u64) -> (u32, bool) {
        if played_count < self.end.into() {
            return (played_count as u32, false);
        }
        let phase = (played_count - u64::from(self.start)) % self.get_period();
        let is_backward = phase >= u64::from(self.end - self.start);
        let offset = if is_backward { self.get_period() - 1 - phase } else { phase };
        (self.start + offset as u32, is_backward)
    }
}

/// One channel of an instrument's sample.
#[derive(Clone, Copy, Debug)]
pub struct Waveform<'a> {
    /// Signed little-endian values. There is at least one.
    pub data: &'a [u8],
    /// Whether a value has 16 bits instead of 8.
    pub is_16_bit: bool,
    /// The loop, which is inside `data`.
    pub active_loop: Option<WaveformLoop>,
}

impl Waveform<'_> {
    /// Past the end, the last value decays to zero over this many values, which avoids a click.
    pub const DECAY_COUNT: u64 = 32;

    /// Fills `output` with the values from `index` on, at a full scale of 32,768.
    fn convert_values(&self, index: usize, output: &mut [f32]) {
        if self.is_16_bit {
            for (target, bytes) in output.iter_mut().zip(&self.data.as_chunks().0[index..]) {
                *target = i16::from_le_bytes(*bytes).into();
            }
        } else {
            for (target, &byte) in output.iter_mut().zip(&self.data[index..]) {
                *target = f32::from(byte as i8) * 256.0;
            }
        }
    }

    /// Fills `output` with the values that follow `played_count` others, with the loop unrolled.
    fn read_values(&self, mut played_count: u64, mut output: &mut [f32]) {
        let Some(active_loop) = self.active_loop else { return self.read_unlooped_values(played_count, output) };
        while !output.is_empty() {
            let (index, is_backward) = active_loop.locate_value(played_count);
            let run_length = if is_backward { index + 1 - active_loop.start } else { active_loop.end - index };
            let (run, rest) = output.split_at_mut(output.len().min(run_length as usize));
            if is_backward {
                self.convert_values(index as usize + 1 - run.len(), run);
                run.reverse();
            } else {
                self.convert_values(index as usize, run);
            }
            played_count += run.len() as u64;
            output = rest;
        }
    }

    fn read_unlooped_values(&self, played_count: u64, output: &mut [f32]) {
        let length = (self.data.len() >> u32::from(self.is_16_bit)) as u64;
        let (run, rest) = output.split_at_mut(length.saturating_sub(played_count).min(output.len() as u64) as usize);
        self.convert_values(played_count.min(length) as usize, run);
        let mut last_value = [0.0];
        self.convert_values(length as usize - 1, &mut last_value);
        for (target, excess) in rest.iter_mut().zip(played_count.saturating_sub(length) + 1..) {
            *target = last_value[0] * Self::DECAY_COUNT.saturating_sub(excess) as f32 / Self::DECAY_COUNT as f32;
        }
    }
}

/// A linear change of the left and right gains.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GainRamp {
    /// The gains before the ramp.
    pub from: [f32; 2],
    /// The gains after the ramp.
    pub to: [f32; 2],
    /// The duration, in samples.
    pub length: u32,
}

/// Plays waveforms at any pitch, with cubic interpolation. Call `resample`, optionally `filter`, and `mix_into`.
pub struct VoiceMixer {
    /// The weights of four neighbouring values, for each fraction of a value.
    weights: Box<[[f32; TAP_COUNT]; 1 << PHASE_BITS]>,
    /// The part of the waveform that `resample` reads.
    input: Vec<f32>,
    /// The result of `resample`.
    signal: Vec<f32>,
}

impl Default for VoiceMixer {
    fn default() -> Self {
        let weights = std::array::from_fn(|phase| compute_catmull_rom_weights(phase as f32 / (1 << PHASE_BITS) as f32));
        Self { weights: Box::new(weights), input: Vec::new(), signal: Vec::new() }
    }
}

impl VoiceMixer {
    /// Computes `count` samples of `waveform`, from `position` on and `step` apart. Both are 32.32 fixed point.
    pub fn resample(&mut self, waveform: &Waveform, position: u64, step: u64, count: usize) {
        let mut offset = position & u64::from(u32::MAX);
        self.input.resize(((offset + step * count as u64) >> 32) as usize + TAP_COUNT, 0.0);
        match (position >> 32).checked_sub(1) {
            Some(played_count) => waveform.read_values(played_count, &mut self.input),
            None => {
                self.input[0] = 0.0;
                waveform.read_values(0, &mut self.input[1..]);
            }
        }
        self.signal.resize(count, 0.0);
        let (input, all_weights) = (self.input.as_slice(), &*self.weights);
        for target in &mut self.signal {
            let index = (offset >> 32) as usize;
            let values = &input[index..index + TAP_COUNT];
            let weights = &all_weights[(offset as u32 >> (32 - PHASE_BITS)) as usize];
            let products: [f32; TAP_COUNT] = std::array::from_fn(|tap| values[tap] * weights[tap]);
            *target = (products[0] + products[2]) + (products[1] + products[3]);
            offset = offset.wrapping_add(step);
        }
    }

    /// Applies a two-pole filter. `coefficients` weigh the input and the two previous outputs, which `history` holds.
    pub fn filter(&mut self, coefficients: [f32; 3], history: &mut [f32; 2]) {
        /// Keeps a decaying output from becoming subnormal, which is slow.
        const BIAS: f32 = 1e-12;
        let [mut last, mut second_last] = *history;
        for value in &mut self.signal {
            *value = *value * coefficients[0] + BIAS + second_last * coefficients[2] + last * coefficients[1];
            second_last = last;
            last = *value;
        }
        *history = [last, second_last];
    }

    /// Adds the signal to `output`, whose first sample is `elapsed_count` samples after the start of `ramp`.
    pub fn mix_into(&self, ramp: GainRamp, elapsed_count: u32, output: &mut [[f32; 2]]) {
        let ramp_count = (ramp.length.saturating_sub(elapsed_count) as usize).min(output.len());
        let (ramped, steady) = output.split_at_mut(ramp_count);
        let slopes = [0, 1].map(|side| (ramp.to[side] - ramp.from[side]) / ramp.length as f32);
        for (index, (sample, value)) in ramped.iter_mut().zip(&self.signal).enumerate() {
            let progress = (index as i32).wrapping_add(elapsed_count as i32) as f32;
            sample[0] += value * (ramp.from[0] + slopes[0] * progress);
            sample[1] += value * (ramp.from[1] + slopes[1] * progress);
        }
        for (sample, value) in steady.iter_mut().zip(&self.signal[ramp_count..]) {
            sample[0] += value * ramp.to[0];
            sample[1] += value * ramp.to[1];
        }
    }
}

fn compute_catmull_rom_weights(fraction: f32) -> [f32; TAP_COUNT] {
    let (square, cube) = (fraction * fraction, fraction * fraction * fraction);
    [
        -0.5 * cube + square - 0.5 * fraction,
        1.5 * cube - 2.5 * square + 1.0,
        -1.5 * cube + 2.0 * square + 0.5 * fraction,
        0.5 * cube - 0.5 * square,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play_values(active_loop: Option<WaveformLoop>, count: usize) -> Vec<f32> {
        let mut mixer = VoiceMixer::default();
        mixer.resample(&Waveform { data: &[1, 2, 3, 4, 32], is_16_bit: false, active_loop }, 0, 1 << 32, count);
        mixer.signal.iter().map(|value| value / 256.0).collect()
    }

    #[test]
    fn loops_repeat_forwards_or_in_both_directions() {
        let play_loop = |backward_count| play_values(Some(WaveformLoop { start: 1, end: 4, backward_count }), 9);
        assert_eq!(play_loop(0), [1.0, 2.0, 3.0, 4.0, 2.0, 3.0, 4.0, 2.0, 3.0]);
        assert_eq!(play_loop(2), [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 2.0, 3.0, 4.0]);
        assert_eq!(play_loop(3), [1.0, 2.0, 3.0, 4.0, 4.0, 3.0, 2.0, 2.0, 3.0]);
    }

    #[test]
    fn last_value_decays_to_zero() {
        let values = play_values(None, 40);
        assert_eq!(values[3..7], [4.0, 32.0, 31.0, 30.0]);
        assert_eq!(values[35..], [1.0, 0.0, 0.0, 0.0, 0.0]);
    }
}
