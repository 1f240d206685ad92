//! One sounding note: its position in a sample, its envelopes, and its gains for the current tick.

use std::f32::consts::TAU;

use oxcade_core::runtime_api::{GainRamp, VoiceMixer, Waveform, WaveformLoop};
use serde::{Deserialize, Serialize};

use super::cell::NoteAction;
use super::pitch::get_frequency;
use super::song::{Instrument, ModuleFormat, SAMPLE_RATE, Sample, Song};

/// The lengths in samples of the ramps that avoid clicks, when a gain rises and falls abruptly.
const ATTACK_LENGTH: u32 = 17;
const RELEASE_LENGTH: u32 = 46;
/// The most values of a sample that one output sample advances by.
const MAX_STEP: f32 = 64.0;
/// The cutoff at which a filter without resonance is bypassed.
pub(super) const MAX_CUTOFF: u8 = 127;

/// The values that a channel sets for its current voice on each tick. An earlier voice keeps its last ones.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Controls {
    /// The product of the note volume and the channel volume, from 0 to 1.
    pub(super) volume: f32,
    pub(super) pan: f32,
    pub(super) is_surround: bool,
    pub(super) period: f32,
    pub(super) semitones: f32,
    pub(super) cutoff: u8,
    pub(super) resonance: u8,
    /// Whether the gains change at the start of this tick, instead of throughout it.
    pub(super) is_abrupt: bool,
}

/// The state of a note's envelopes, fade and vibrato.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Articulation {
    pub(super) envelope_ticks: [u16; 3],
    pub(super) enabled_envelopes: [bool; 3],
    pub(super) is_released: bool,
    is_fading: bool,
    /// The fraction of the volume that the fade has removed.
    fade_progress: f32,
    vibrato_phase: u8,
    vibrato_progress: f32,
}

impl Articulation {
    pub(super) fn new(instrument: &Instrument) -> Self {
        let enabled_envelopes =
            instrument.envelopes.each_ref().map(|slot| slot.as_ref().is_some_and(|it| it.is_enabled));
        Self { enabled_envelopes, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Voice {
    pub(super) channel: u8,
    pub(super) instrument: u8,
    pub(super) sample: u16,
    /// The note before transposition.
    pub(super) note: u8,
    pub(super) new_note_action: NoteAction,
    /// The random part of the gain, as a fraction of it, and of the stereo position.
    pub(super) gain_offset: f32,
    pub(super) pan_offset: f32,
    pub(super) controls: Controls,
    pub(super) articulation: Articulation,
    /// The number of values that have been played at the start of the tick, and the increment for each output sample.
    /// Both are 32.32 fixed point.
    position: u64,
    step: u64,
    /// Whether it is silent for good, after the current ramp.
    is_cut: bool,
    ramp: GainRamp,
    filter: Option<[f32; 3]>,
    /// The filter's last two outputs, for each channel of the sample.
    #[serde(skip)]
    filter_history: [[f32; 2]; 2],
}

impl Voice {
    pub(super) fn get_sample<'a>(&self, song: &'a Song) -> &'a Sample {
        &song.samples[usize::from(self.sample)]
    }

    pub(super) fn get_instrument<'a>(&self, song: &'a Song) -> &'a Instrument {
        &song.instruments[usize::from(self.instrument)]
    }

    fn get_loop(&self, sample: &Sample) -> Option<WaveformLoop> {
        sample.sustain_loop.filter(|_| !self.articulation.is_released).or(sample.main_loop)
    }

    /// Plays the sample from the value at `index`, with a ramp up from silence.
    pub(super) fn restart(&mut self, index: u32) {
        self.position = u64::from(index) << 32;
        self.is_cut = false;
        self.ramp = GainRamp::default();
        self.filter_history = Default::default();
    }

    /// Returns the number of values that have been played past the end of the sample or of its loop, if it is reached.
    pub(super) fn get_overrun(&self, song: &Song) -> Option<u64> {
        let sample = self.get_sample(song);
        (self.position >> 32).checked_sub(self.get_loop(sample).map_or(sample.length, |it| it.end).into())
    }

    /// Whether it has been cut, or has reached the end of a sample without a loop.
    pub(super) fn has_ended(&self, song: &Song) -> bool {
        self.is_cut || (self.get_loop(self.get_sample(song)).is_none() && self.get_overrun(song).is_some())
    }

    /// Whether its gains are zero throughout the tick.
    pub(super) fn is_silent(&self) -> bool {
        self.ramp.from == [0.0; 2] && self.ramp.to == [0.0; 2]
    }

    /// Whether it cannot be heard again without a channel that controls it.
    pub(super) fn is_finished(&self) -> bool {
        self.is_silent() && (self.is_cut || self.controls.volume == 0.0 || self.articulation.fade_progress >= 1.0)
    }

    pub(super) fn get_loudness(&self) -> f32 {
        self.ramp.to[0] + self.ramp.to[1].abs()
    }

    pub(super) fn stop(&mut self, song: &Song, action: NoteAction) {
        match action {
            NoteAction::Cut => self.is_cut = true,
            NoteAction::Continue => {}
            NoteAction::Fade => self.articulation.is_fading = true,
            NoteAction::Release => self.release(song),
        }
    }

    fn release(&mut self, song: &Song) {
        if let Some(sustain_loop) = self.get_sample(song).sustain_loop.filter(|_| !self.articulation.is_released) {
            let (index, _) = sustain_loop.locate_value(self.position >> 32);
            self.position = u64::from(index) << 32 | self.position & u64::from(u32::MAX);
        }
        self.articulation.is_released = true;
        // In Impulse Tracker, an envelope without a loop starts the fade when it ends.
        let envelope =
            self.get_instrument(song).envelopes[0].as_ref().filter(|_| self.articulation.enabled_envelopes[0]);
        let is_deferred = song.format == ModuleFormat::It && envelope.is_some_and(|it| it.main_loop.is_none());
        self.articulation.is_fading |= !is_deferred;
    }

    /// Moves the position on by `sample_count` output samples.
    pub(super) fn advance(&mut self, song: &Song, sample_count: u32) {
        self.position += self.step * u64::from(sample_count);
        let sample = self.get_sample(song);
        let Some(overrun) = self.get_overrun(song) else { return };
        match self.get_loop(sample) {
            // It stays past the loop's end, so that interpolation reads the looped value before it.
            Some(active_loop) => {
                let period = active_loop.get_period();
                self.position -= (overrun.saturating_sub(1) / period * period) << 32;
            }
            None if overrun > Waveform::DECAY_COUNT => {
                self.is_cut = true;
                self.step = 0;
                self.ramp = GainRamp::default();
            }
            None => {}
        }
    }

    /// Computes the step, gains and filter for a tick of `tick_length` samples. `gain` is that of the mix.
    pub(super) fn update(&mut self, song: &Song, gain: f32, tick_length: u32) {
        let from = self.ramp.to;
        if self.is_cut {
            self.ramp = GainRamp { from, to: [0.0; 2], length: RELEASE_LENGTH };
            return;
        }
        let (instrument, sample) = (self.get_instrument(song), self.get_sample(song));
        let [volume_value, pan_value, third_value] = self.run_envelopes(song);
        let (pitch_value, filter_value) =
            if instrument.has_filter_envelope { (None, third_value) } else { (third_value, None) };

        let semitones = self.controls.semitones + pitch_value.unwrap_or(0.0) / 2.0 + self.run_vibrato(sample);
        let step = (get_frequency(song, self.controls.period, semitones) / SAMPLE_RATE as f32).min(MAX_STEP);
        self.step = (f64::from(step) * (1u64 << 32) as f64) as u64;
        self.update_filter(filter_value);

        if self.articulation.is_fading {
            self.articulation.fade_progress = (self.articulation.fade_progress + instrument.fade_step).min(1.0);
        }
        let level = volume_value.unwrap_or(64.0) / 64.0 * (1.0 - self.articulation.fade_progress);
        let note_gain = (instrument.gain * sample.gain * (1.0 + self.gain_offset)).min(1.0);
        let to = self.get_pan_gains(song, pan_value).map(|side| side * gain * self.controls.volume * level * note_gain);
        let is_abrupt = std::mem::take(&mut self.controls.is_abrupt) || from == [0.0; 2] || to == [0.0; 2];
        let length = match (is_abrupt, to[0] > from[0] || to[1] > from[1]) {
            _ if from == to => 0,
            (false, _) => tick_length,
            (true, true) => ATTACK_LENGTH,
            (true, false) => RELEASE_LENGTH,
        };
        self.ramp = GainRamp { from, to, length };
    }

    /// Returns the value of each envelope that applies, and moves it on by a tick.
    fn run_envelopes(&mut self, song: &Song) -> [Option<f32>; 3] {
        let mut values = [None; 3];
        for (index, envelope) in self.get_instrument(song).envelopes.iter().enumerate() {
            let is_running = self.articulation.enabled_envelopes[index];
            let Some(envelope) = envelope.as_ref().filter(|it| it.is_enabled || is_running) else { continue };
            let tick = &mut self.articulation.envelope_ticks[index];
            let value = envelope.get_value(*tick);
            values[index] = Some(value);
            match envelope.get_next_tick(*tick, self.articulation.is_released) {
                _ if !is_running => {}
                Some(next_tick) => *tick = next_tick,
                None if index == 0 && song.format == ModuleFormat::It => {
                    self.articulation.is_fading = true;
                    self.is_cut = value == 0.0;
                }
                None => {}
            }
        }
        values
    }

    /// Returns the sample's vibrato in semitones, and moves it on by a tick.
    fn run_vibrato(&mut self, sample: &Sample) -> f32 {
        let (vibrato, state) = (sample.vibrato, &mut self.articulation);
        if vibrato.depth == 0 {
            return 0.0;
        }
        state.vibrato_phase = state.vibrato_phase.wrapping_add(vibrato.speed);
        state.vibrato_progress = (state.vibrato_progress + vibrato.sweep).min(1.0);
        vibrato.shape.get_value(state.vibrato_phase) * state.vibrato_progress * f32::from(vibrato.depth) / 64.0
    }

    fn get_pan_gains(&self, song: &Song, envelope_value: Option<f32>) -> [f32; 2] {
        if self.controls.is_surround {
            return [0.5, -0.5];
        }
        let pan = (self.controls.pan + self.pan_offset).clamp(0.0, 256.0);
        let right = (pan + envelope_value.unwrap_or(0.0) / 32.0 * pan.min(256.0 - pan)) / 256.0;
        if song.has_equal_power_pan { [(1.0 - right).sqrt(), right.sqrt()] } else { [1.0 - right, right] }
    }

    /// Computes the coefficients of Impulse Tracker's resonant low-pass filter.
    fn update_filter(&mut self, envelope_value: Option<f32>) {
        let cutoff = f32::from(self.controls.cutoff) * (envelope_value.unwrap_or(32.0) + 32.0) / 64.0;
        if cutoff >= MAX_CUTOFF.into() && self.controls.resonance == 0 {
            return;
        }
        let frequency = 110.0 * libm::exp2f(0.25 + cutoff / 24.0);
        let ratio = SAMPLE_RATE as f32 / (TAU * frequency);
        let damping = libm::exp10f(f32::from(self.controls.resonance) * (-24.0 / 128.0 / 20.0));
        let (linear, square) = (damping * ratio + damping - 1.0, ratio * ratio);
        self.filter = Some([1.0, linear + 2.0 * square, -square].map(|weight| weight / (1.0 + linear + square)));
    }

    /// Adds the voice to `output`, which starts `elapsed_count` samples into the tick and ends within it.
    pub(super) fn mix_into(
        &mut self,
        (song, pcm): (&Song, &[u8]),
        mixer: &mut VoiceMixer,
        elapsed_count: u32,
        output: &mut [[f32; 2]],
    ) {
        let audible_count = if self.ramp.to == [0.0; 2] { self.ramp.length } else { u32::MAX };
        let count = output.len().min(audible_count.saturating_sub(elapsed_count) as usize);
        if self.is_silent() || count == 0 {
            return;
        }
        let sample = self.get_sample(song);
        let byte_count = (sample.length as usize) << u32::from(sample.is_16_bit);
        for side in 0..=usize::from(sample.is_stereo) {
            let data = &pcm[sample.offset + side * byte_count..][..byte_count];
            let waveform = Waveform { data, is_16_bit: sample.is_16_bit, active_loop: self.get_loop(sample) };
            mixer.resample(&waveform, self.position + self.step * u64::from(elapsed_count), self.step, count);
            if let Some(coefficients) = self.filter {
                mixer.filter(coefficients, &mut self.filter_history[side]);
            }
            let mut ramp = self.ramp;
            if sample.is_stereo {
                ramp.from[1 - side] = 0.0;
                ramp.to[1 - side] = 0.0;
            }
            mixer.mix_into(ramp, elapsed_count, &mut output[..count]);
        }
    }
}
