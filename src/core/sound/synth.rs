//! Renders audio frames to PCM at any sample rate, using only integer arithmetic.

use super::notes::MIDDLE_C_MILLIHERTZ;
use super::{CHANNELS, ChipFrame, Voice, Wave};
use crate::TICKS_PER_SECOND;

/// The peak amplitude of one channel. The sum of four channels at full volume fits in 16 bits.
const AMPLITUDE: i64 = 8000;
/// The resolution of oscillator volume relative to [`Voice::volume`], which allows smooth ramps.
const VOLUME_SCALE: i32 = 256;
const MAX_VOLUME: i32 = 255 * VOLUME_SCALE;
const PERIOD: i64 = 1 << 32;
/// Audio clock drift can skip frames. A sample keeps playing across a gap of up to this many frames.
const MAX_SKIPPED_FRAMES: u32 = 8;

/// Four oscillators. Phase is continuous across frames and volume changes are ramped, which prevents clicks.
#[derive(Clone, Debug)]
pub struct Synth {
    rate: u32,
    channels: [Oscillator; CHANNELS],
}

#[derive(Clone, Copy, Debug, Default)]
struct Oscillator {
    wave: Wave,
    phase: u32,
    step: u32,
    volume: i32,
    noise: u32,
    /// The playback position in a recording, and its increment per output sample. Both are 32.32 fixed point.
    position: u64,
    speed: u64,
}

impl Synth {
    /// Creates a silent synthesizer with an output sample rate of `rate` Hz.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.max(1), channels: [Oscillator { noise: 1, ..Oscillator::default() }; CHANNELS] }
    }

    /// Overwrites `samples` with the mix of the voices in `frame`.
    pub fn render(&mut self, frame: &ChipFrame, samples: &mut [i16]) {
        samples.fill(0);
        for (oscillator, voice) in self.channels.iter_mut().zip(frame) {
            oscillator.mix_into(voice, self.rate, samples);
        }
    }

    /// Has the effect of rendering `sample_count` samples of `frame`, in a time that does not grow with each sample.
    /// `frame` must have no [`Wave::Sample`].
    pub fn skip_samples(&mut self, frame: &ChipFrame, sample_count: u16) {
        for (oscillator, voice) in self.channels.iter_mut().zip(frame) {
            oscillator.skip_samples(voice, self.rate, sample_count.into());
        }
    }
}

/// Returns the largest change of volume per sample. The ramp from silence to full volume takes 2 ms.
#[inline(always)] // A browser's module has one caller, and is smaller with it inlined.
fn get_volume_slope(rate: u32) -> i32 {
    (MAX_VOLUME as u32 * 500 / rate).max(1) as i32
}

/// Returns the phase increment per sample of `voice`, at `rate` Hz.
#[inline(always)] // A browser's module has one caller, and is smaller with it inlined.
fn get_phase_step(voice: &Voice, rate: u32) -> u32 {
    ((u64::from(voice.millihertz) << 32) / (u64::from(rate) * 1000)).min(PERIOD as u64 / 2) as u32
}

impl Oscillator {
    fn mix_into(&mut self, voice: &Voice, rate: u32, samples: &mut [i16]) {
        let slope = get_volume_slope(rate);
        let step = get_phase_step(voice, rate);
        if self.is_continuation(voice.wave) {
            self.wave = voice.wave;
        }
        let (per_second, age) = match voice.wave {
            Wave::Sample { sample, age } => {
                (((u64::from(sample.rate()) * u64::from(voice.millihertz)) << 16) / u64::from(MIDDLE_C_MILLIHERTZ), age)
            }
            _ => (0, 0),
        };
        let speed = (per_second << 16) / u64::from(rate);
        for sample in samples {
            if self.volume == 0 {
                if voice.volume == 0 {
                    // Reset, so that the output after a silence does not depend on the silence's length.
                    self.phase = 0;
                    self.noise = 1;
                    return;
                }
                self.wave = voice.wave;
                self.position = (per_second / TICKS_PER_SECOND as u64).saturating_mul(u64::from(age) << 16);
                if speed > 0 && age == 0 {
                    // A recording contains its own attack, so it starts without a volume ramp.
                    self.volume = i32::from(voice.volume) * VOLUME_SCALE;
                }
            }
            // The previous waveform fades out at its previous pitch before the new one starts.
            let is_audible = self.wave == voice.wave && voice.volume > 0;
            if is_audible {
                self.step = step;
                self.speed = speed;
            }
            let target = if is_audible { i32::from(voice.volume) * VOLUME_SCALE } else { 0 };
            self.volume += (target - self.volume).clamp(-slope, slope);
            *sample += (self.next_sample() * i64::from(self.volume) / i64::from(MAX_VOLUME)) as i16;
        }
    }

    /// The closed form of `mix_into`'s change of state.
    fn skip_samples(&mut self, voice: &Voice, rate: u32, mut sample_count: i64) {
        let slope = i64::from(get_volume_slope(rate));
        if self.wave != voice.wave || voice.volume == 0 {
            let fade_count = ((i64::from(self.volume) + slope - 1) / slope).min(sample_count);
            self.advance(fade_count, 0, slope);
            sample_count -= fade_count;
        }
        if sample_count == 0 {
            return;
        }
        if voice.volume == 0 {
            self.phase = 0;
            self.noise = 1;
            return;
        }
        self.wave = voice.wave;
        self.step = get_phase_step(voice, rate);
        self.advance(sample_count, i32::from(voice.volume) * VOLUME_SCALE, slope);
    }

    /// Advances the phase and the noise register by `sample_count` samples, and ramps the volume to `target_volume`.
    fn advance(&mut self, sample_count: i64, target_volume: i32, slope: i64) {
        self.volume += i64::from(target_volume - self.volume).clamp(-slope * sample_count, slope * sample_count) as i32;
        let end_phase = i64::from(self.phase) + i64::from(self.step) * sample_count;
        let mut clock_count =
            if self.wave == Wave::Noise { (end_phase >> 28) - i64::from(self.phase >> 28) } else { 0 };
        self.phase = end_phase as u32;
        while clock_count > 0 {
            // The next 14 feedback bits depend only on the register's current 15 bits.
            let shift = clock_count.min(14);
            let feedback = (self.noise ^ self.noise >> 1) & ((1 << shift) - 1);
            self.noise = self.noise >> shift | feedback << (15 - shift);
            clock_count -= shift;
        }
    }

    /// Returns whether `next` is a later tick of the recording that is currently playing.
    fn is_continuation(&self, next: Wave) -> bool {
        let (Wave::Sample { sample, age }, Wave::Sample { sample: next_sample, age: next_age }) = (self.wave, next)
        else {
            return false;
        };
        sample == next_sample && next_age.wrapping_sub(age) <= MAX_SKIPPED_FRAMES
    }

    fn next_sample(&mut self) -> i64 {
        let (phase, step) = (i64::from(self.phase), i64::from(self.step.max(1)));
        self.phase = self.phase.wrapping_add(self.step);
        match self.wave {
            Wave::Pulse(duty) => {
                // Average the wave over this output sample (a box filter), which reduces aliasing.
                let width = PERIOD * i64::from(duty.min(100)) / 100;
                let high_until = |phase: i64| phase / PERIOD * width + (phase % PERIOD).min(width);
                let level = match high_until(phase + step) - high_until(phase) {
                    0 => 0,
                    high if high == step => AMPLITUDE,
                    high => AMPLITUDE * high / step,
                };
                level - AMPLITUDE * width / PERIOD
            }
            Wave::Triangle => AMPLITUDE - ((phase + PERIOD / 4) % PERIOD - PERIOD / 2).abs() * 4 * AMPLITUDE / PERIOD,
            Wave::Sample { sample, .. } => {
                let level = sample.interpolate_at(self.position);
                self.position = self.position.saturating_add(self.speed);
                level * AMPLITUDE / (1 << 15)
            }
            Wave::Noise => {
                // A 15-bit linear-feedback shift register, clocked 16 times per period.
                for _ in (phase >> 28)..((phase + step) >> 28) {
                    self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 1) & 1) << 14;
                }
                if self.noise & 1 == 0 { AMPLITUDE / 2 } else { -AMPLITUDE / 2 }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Sequencer;
    use crate::{Sample, Sound};

    fn make_voice(wave: Wave, hertz: u32) -> Voice {
        Voice { wave, millihertz: hertz * 1000, volume: 255, effect: false }
    }

    fn render_one_second(frame: ChipFrame, rate: u32) -> Vec<i16> {
        let mut samples = vec![0; rate as usize];
        Synth::new(rate).render(&frame, &mut samples);
        samples
    }

    #[test]
    fn frequency_is_independent_of_sample_rate() {
        for rate in [8000, 22_050, 44_100, 48_000, 192_000] {
            for wave in [Wave::Pulse(50), Wave::Pulse(12), Wave::Triangle] {
                let samples = render_one_second(
                    [make_voice(wave, 440), Voice::default(), Voice::default(), Voice::default()],
                    rate,
                );
                let periods = samples.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count();
                assert!(periods.abs_diff(440) <= 1, "{wave:?} at {rate}: {periods}");
            }
        }
    }

    #[test]
    fn full_volume_mix_has_no_clipping_or_dc_offset() {
        for wave in [Wave::Pulse(5), Wave::Pulse(95), Wave::Triangle, Wave::Noise] {
            let samples = render_one_second([make_voice(wave, 3000); CHANNELS], 48_000);
            let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
            assert!((15_000..=32_000).contains(&peak), "{wave:?}: {peak}");
            assert!(samples.iter().map(|&sample| i64::from(sample)).sum::<i64>().abs() / 48_000 < 300, "{wave:?}");
        }
    }

    /// Returns a 0.5 s recording of a 400 Hz sine wave.
    fn make_sine_sample() -> Sample {
        let values = (0..4000).flat_map(|index| (crate::sin(index * 18, 32_767) as i16).to_le_bytes());
        Sample::new(8000, values.collect::<Vec<_>>().leak())
    }

    fn render_ticks(sound: Sound, rate: u32, ticks: impl Iterator<Item = u32>) -> Vec<i16> {
        let mut sequencer = Sequencer::default();
        let mut synth = Synth::new(rate);
        let mut output = Vec::new();
        sequencer.play(Box::leak(Box::new(sound)), 0);
        for tick in ticks {
            let mut samples = vec![0; rate as usize / 60];
            synth.render(&sequencer.get_chip_frame(tick), &mut samples);
            output.extend(samples);
        }
        output
    }

    fn count_periods(samples: &[i16]) -> usize {
        samples.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count()
    }

    #[test]
    fn sample_plays_once_at_native_pitch_and_transposes() {
        for rate in [12_000, 44_100, 48_000] {
            let samples = render_ticks(Sound::sample(make_sine_sample()), rate, 0..60);
            let (first, second) = samples.split_at(samples.len() / 2 + 2);
            assert_eq!((count_periods(first), second.iter().all(|&sample| sample == 0)), (200, true), "{rate}");
            assert!((7800..=8000).contains(first[..first.len() / 200].iter().max().unwrap()), "{rate}");
        }
        let tune = Sound::with_samples(vec![make_sine_sample()].leak(), "sample=1 step=6 c5 c4");
        let samples = render_ticks(tune, 48_000, 0..12);
        assert!(count_periods(&samples[..4800]).abs_diff(80) <= 1 && count_periods(&samples[4800..]).abs_diff(40) <= 2);
    }

    #[test]
    fn sample_is_continuous_across_repeated_or_skipped_frames() {
        let steady = render_ticks(Sound::sample(make_sine_sample()), 48_000, 0..6);
        assert_eq!(render_ticks(Sound::sample(make_sine_sample()), 48_000, [0, 1, 1, 4, 5, 7].into_iter()), steady);
        assert_eq!(count_periods(&render_ticks(Sound::sample(make_sine_sample()), 48_000, 15..60)), 100);
    }

    #[test]
    fn skipping_samples_equals_rendering_them() {
        let mut rng = crate::Rng::new(1);
        for rate in [8000, 48_000] {
            let mut rendering_synth = Synth::new(rate);
            let mut skipping_synth = Synth::new(rate);
            for index in 0..2000 {
                let frame = std::array::from_fn(|_| {
                    let wave = [Wave::Pulse(25), Wave::Triangle, Wave::Noise][rng.below(3) as usize];
                    let volume = rng.range(-80..=255).max(0) as u8;
                    Voice { volume, ..make_voice(wave, rng.range(16..=8000) as u32) }
                });
                let mut expected = vec![0; rng.below(200) as usize];
                let mut actual = expected.clone();
                rendering_synth.render(&frame, &mut expected);
                if index % 3 == 0 {
                    skipping_synth.render(&frame, &mut actual);
                    assert_eq!(actual, expected, "frame {index} at {rate} Hz");
                } else {
                    skipping_synth.skip_samples(&frame, actual.len() as u16);
                }
            }
        }
    }

    #[test]
    fn note_transitions_have_no_discontinuity() {
        let mut synth = Synth::new(48_000);
        let mut output = vec![0];
        for voice in [make_voice(Wave::Triangle, 110), make_voice(Wave::Triangle, 147), Voice::default()] {
            let mut samples = [0; 800];
            synth.render(&[voice, Voice::default(), Voice::default(), Voice::default()], &mut samples);
            output.extend(samples);
        }
        assert!(output.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 200));
        assert_eq!(output.last(), Some(&0));
    }
}
