//! Keeps the mix within full scale.

/// The highest output level. The chip channels alone stay below it, so they pass unchanged.
const CEILING: f32 = 0.98;
/// The gain stays reduced for this long after a peak, which is longer than the period of any audible tone.
const HOLD_SECONDS: f32 = 0.05;
/// It then recovers at this rate.
const RECOVERY_PER_SECOND: f32 = 2.0;

/// A peak limiter with no delay. Both channels share its gain, so the stereo image does not move.
pub(super) struct Limiter {
    sample_rate: f32,
    gain: f32,
    remaining_hold_count: u32,
}

fn get_level([left, right]: [f32; 2]) -> f32 {
    left.abs().max(right.abs())
}

impl Limiter {
    pub(super) fn new(sample_rate: u32) -> Self {
        Self { sample_rate: sample_rate as f32, gain: 1.0, remaining_hold_count: 0 }
    }

    /// Looks ahead to the end of `samples`, and lowers the gain gradually before a peak, so that the peak keeps its shape.
    pub(super) fn limit_samples(&mut self, samples: &mut [[f32; 2]]) {
        let mut peak = 0.0;
        // The largest change of gain per sample that brings every sample below the ceiling in time.
        let mut slope = f32::MAX;
        for (index, &sample) in samples.iter().enumerate() {
            let level = get_level(sample);
            if level > peak {
                peak = level;
                slope = slope.min((CEILING / level - self.gain) / (index + 1) as f32);
            }
        }
        let target_gain = (CEILING / peak).min(1.0);
        if target_gain <= self.gain {
            self.remaining_hold_count = (HOLD_SECONDS * self.sample_rate) as u32;
        }
        for sample in samples {
            self.remaining_hold_count = self.remaining_hold_count.saturating_sub(1);
            if self.gain > target_gain {
                self.gain = (self.gain + slope).max(target_gain);
            } else if self.remaining_hold_count == 0 {
                self.gain = (self.gain + RECOVERY_PER_SECOND / self.sample_rate).min(target_gain);
            }
            sample[0] *= self.gain;
            sample[1] *= self.gain;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loud_peak_keeps_its_shape_and_the_gain_recovers() {
        let mut limiter = Limiter::new(48_000);
        let input: Vec<[f32; 2]> = (0..480).map(|index| [2.0 * (index as f32 / 150.0).sin(); 2]).collect();
        let mut output = input.clone();
        limiter.limit_samples(&mut output);
        assert!(output.iter().all(|sample| sample[0] < CEILING + 0.0001));
        // A clipped peak would be flat for 320 samples.
        assert!(output.iter().filter(|sample| sample[0] > CEILING - 0.001).count() < 30);
        let mut quiet_output = [[0.5; 2]; 480];
        for _ in 0..35 {
            quiet_output.fill([0.5; 2]);
            limiter.limit_samples(&mut quiet_output);
        }
        assert_eq!(quiet_output, [[0.5; 2]; 480]);
    }
}
