//! The state of a channel, and how notes and instruments change it.

use oxcade_core::runtime_api::Waveform;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Effect, Note, NoteAction};
use super::pitch::get_note_period;
use super::random::hash_to_unit_range;
use super::song::{ChannelSetup, DuplicateCheck, Instrument, ModuleFormat, Pan, Sample, Song};
use super::voice::{Articulation, MAX_CUTOFF, Voice};

/// The state that all channels share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SharedState {
    /// From 0 to 128.
    pub(super) global_volume: i16,
    /// The voices that later notes have replaced in their channels.
    pub(super) past_voices: Vec<Voice>,
    /// The number of random values that have been used.
    random_count: u32,
}

impl SharedState {
    /// Returns a value from -1 to 1.
    fn generate_random(&mut self) -> f32 {
        self.random_count += 1;
        hash_to_unit_range(self.random_count)
    }

    /// Adds `voice` to the past voices, and applies `action` to it.
    fn retire_voice(&mut self, song: &Song, mut voice: Voice, action: NoteAction) {
        voice.stop(song, action);
        if !voice.is_finished() {
            self.past_voices.push(voice);
        }
    }
}

/// The phase of an LFO effect, in 1/256 cycle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct LfoState {
    pub(super) phase: u8,
    pub(super) is_continuous: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Channel {
    pub(super) index: u8,
    /// The last note's voice, which stays here after it has ended.
    pub(super) voice: Option<Voice>,
    /// The last instrument and note in the channel's cells.
    instrument: Option<u8>,
    note: Option<u8>,
    /// The sample that ProTracker continues with at the end of the current one, or of its loop.
    queued_sample: Option<u16>,
    /// The note volume and the channel volume, from 0 to 64.
    pub(super) volume: i16,
    pub(super) channel_volume: i16,
    pub(super) pan: i16,
    pub(super) is_surround: bool,
    /// The stereo position that an instrument has set for the current note, in place of `pan`.
    pub(super) note_pan: Option<i16>,
    pub(super) period: f32,
    pub(super) glide_target: Option<f32>,
    pub(super) has_glissando: bool,
    pub(super) vibrato: LfoState,
    pub(super) tremolo: LfoState,
    pub(super) panbrello: LfoState,
    pub(super) tremor_count: u8,
    pub(super) retrigger_count: u8,
    pub(super) cutoff: u8,
    pub(super) resonance: u8,
}

impl Channel {
    pub(super) fn new(index: u8, setup: ChannelSetup) -> Self {
        let pan = match setup.pan {
            Pan::Position(position) => position as i16,
            Pan::Surround => 128,
        };
        let is_surround = setup.pan == Pan::Surround;
        Self { index, channel_volume: setup.volume.into(), pan, is_surround, cutoff: MAX_CUTOFF, ..Self::default() }
    }

    /// Applies the note and instrument columns of `cell`.
    pub(super) fn start_cell(&mut self, song: &Song, shared: &mut SharedState, cell: &Cell) {
        let is_playing = self.voice.as_ref().is_some_and(|voice| !voice.has_ended(song));
        let is_new_instrument = cell.instrument.is_some() && cell.instrument != self.instrument;
        self.instrument = cell.instrument.or(self.instrument);
        match cell.note {
            Some(Note::Play(note)) => {
                self.note = Some(note);
                let can_glide = is_playing || matches!(song.format, ModuleFormat::Mod | ModuleFormat::Xm);
                if can_glide && cell.effects.iter().any(|effect| matches!(effect, Effect::Glide(_))) {
                    self.start_glide(song, shared, cell, note);
                } else {
                    self.start_note(song, shared, cell, note);
                }
            }
            Some(Note::Stop(action)) => {
                self.stop_note(song, action);
                if cell.instrument.is_some() {
                    self.restore_defaults(song);
                }
            }
            None => match (song.format, self.note) {
                (ModuleFormat::It, Some(note)) if is_new_instrument || (cell.instrument.is_some() && !is_playing) => {
                    self.start_note(song, shared, cell, note);
                }
                // FastTracker 2 plays the last note again when an empty cell is delayed.
                (ModuleFormat::Xm, Some(note)) if cell.delay > 0 => self.start_note(song, shared, cell, note),
                _ if cell.instrument.is_some() => self.apply_instrument(song),
                _ => {}
            },
        }
    }

    /// Returns the sample index and transposed note with which the channel's instrument plays `note`.
    fn map_note(&self, song: &Song, note: u8) -> Option<(u16, u8)> {
        song.instruments.get(usize::from(self.instrument?))?.map_note(note)
    }

    /// Sets the volume and, in FastTracker 2, the stereo position to the defaults of the sample.
    fn restore_defaults(&mut self, song: &Song) {
        let sample_index = match song.format {
            ModuleFormat::Xm => self.voice.as_ref().map(|voice| voice.sample),
            _ => self.map_note(song, self.note.unwrap_or(60)).map(|(sample_index, _)| sample_index),
        };
        let Some(sample) = sample_index.map(|index| &song.samples[usize::from(index)]) else { return };
        self.volume = sample.volume.into();
        if let (ModuleFormat::Xm, Some(pan)) = (song.format, sample.pan) {
            self.pan = pan as i16;
        }
        self.mark_abrupt();
    }

    /// Makes the voice's gains change at the start of this tick.
    pub(super) fn mark_abrupt(&mut self) {
        if let Some(voice) = &mut self.voice {
            voice.controls.is_abrupt = true;
        }
    }

    /// Applies an instrument number that starts no note.
    fn apply_instrument(&mut self, song: &Song) {
        self.restore_defaults(song);
        if song.format == ModuleFormat::Mod && song.has_amiga_limits {
            self.queued_sample = self.map_note(song, 60).map(|(sample_index, _)| sample_index);
        }
        if let (ModuleFormat::Xm, Some(voice)) = (song.format, &mut self.voice) {
            voice.articulation = Articulation::new(voice.get_instrument(song));
            self.reset_lfos(song);
        }
    }

    fn start_glide(&mut self, song: &Song, shared: &mut SharedState, cell: &Cell, note: u8) {
        if cell.instrument.is_some() {
            self.apply_instrument(song);
        }
        let mapping = self.map_note(song, note);
        let Some(voice) = &mut self.voice else { return };
        if let (ModuleFormat::It, Some(instrument), Some((sample, _))) = (song.format, cell.instrument, mapping) {
            let is_new_instrument = std::mem::replace(&mut voice.instrument, instrument) != instrument;
            if song.has_compatible_glide || is_new_instrument {
                voice.articulation = Articulation::new(voice.get_instrument(song));
            }
            if !song.has_compatible_glide && sample != voice.sample {
                shared.retire_voice(song, voice.clone(), NoteAction::Cut);
                voice.sample = sample;
                voice.restart(0);
            }
        }
        let sample = voice.get_sample(song);
        let pitch = voice.get_instrument(song).map_note(note).map_or(note, |(_, pitch)| pitch);
        self.glide_target = Some(get_note_period(song, sample, pitch, sample.finetune));
    }

    fn start_note(&mut self, song: &Song, shared: &mut SharedState, cell: &Cell, note: u8) {
        let (Some(instrument_index), Some((sample_index, pitch))) = (self.instrument, self.map_note(song, note)) else {
            if matches!(song.format, ModuleFormat::Mod | ModuleFormat::Xm) {
                self.retire_voice(song, shared, NoteAction::Cut);
            }
            return;
        };
        let instrument = &song.instruments[usize::from(instrument_index)];
        let sample = &song.samples[usize::from(sample_index)];
        let mut voice = Voice::default();
        voice.channel = self.index;
        voice.instrument = instrument_index;
        voice.sample = sample_index;
        voice.note = note;
        voice.new_note_action = instrument.new_note_action;
        voice.gain_offset = shared.generate_random() * f32::from(instrument.volume_variation) / 100.0;
        voice.pan_offset = shared.generate_random() * f32::from(instrument.pan_variation);
        voice.articulation = self.create_articulation(song, cell, instrument_index);

        let mut finetune = sample.finetune;
        for effect in &cell.effects {
            match *effect {
                Effect::SetFinetune(value) => finetune = value,
                Effect::SetOffset(index) => voice.restart(resolve_offset(song, sample, index)),
                _ => {}
            }
        }
        self.stop_duplicates(song, shared, &voice);
        self.retire_voice(song, shared, self.voice.as_ref().map_or(NoteAction::Cut, |it| it.new_note_action));
        self.voice = Some(voice);
        self.queued_sample = None;
        self.period = get_note_period(song, sample, pitch, finetune);
        if song.format == ModuleFormat::It {
            self.glide_target = None;
            self.apply_note_settings(instrument, sample, note);
        }
        if cell.instrument.is_some() {
            self.restore_defaults(song);
        }
        self.reset_lfos(song);
    }

    /// Returns the state of the envelopes for a new note in `cell`.
    fn create_articulation(&self, song: &Song, cell: &Cell, instrument_index: u8) -> Articulation {
        let instrument = &song.instruments[usize::from(instrument_index)];
        let mut articulation = Articulation::new(instrument);
        let Some(previous) = &self.voice else { return articulation };
        if song.format == ModuleFormat::Xm && cell.instrument.is_none() && cell.delay == 0 {
            return previous.articulation;
        }
        if previous.instrument == instrument_index && !previous.has_ended(song) && !previous.articulation.is_released {
            for (index, envelope) in instrument.envelopes.iter().enumerate() {
                if envelope.as_ref().is_some_and(|it| it.is_carried) {
                    articulation.envelope_ticks[index] = previous.articulation.envelope_ticks[index];
                }
            }
        }
        articulation
    }

    /// Applies Impulse Tracker's stereo position and filter for `note`.
    fn apply_note_settings(&mut self, instrument: &Instrument, sample: &Sample, note: u8) {
        self.note_pan = sample.pan.or(instrument.pan).map(|pan| pan as i16);
        self.is_surround &= self.note_pan.is_none();
        if instrument.pitch_pan_separation != 0 {
            let interval = i16::from(note) - i16::from(instrument.pitch_pan_center);
            let offset = interval * i16::from(instrument.pitch_pan_separation) / 2;
            self.note_pan = Some((self.note_pan.unwrap_or(self.pan) + offset).clamp(0, 256));
        }
        self.cutoff = instrument.cutoff.unwrap_or(self.cutoff);
        self.resonance = instrument.resonance.unwrap_or(self.resonance);
    }

    fn reset_lfos(&mut self, song: &Song) {
        if !self.vibrato.is_continuous {
            self.vibrato.phase = 0;
        }
        if song.format != ModuleFormat::It {
            self.tremor_count = 0;
            if !self.tremolo.is_continuous {
                self.tremolo.phase = 0;
            }
        }
    }

    /// Applies the duplicate rule of `new_voice`'s instrument to the channel's earlier voices.
    fn stop_duplicates(&mut self, song: &Song, shared: &mut SharedState, new_voice: &Voice) {
        let Some((check, action)) = new_voice.get_instrument(song).duplicate_rule else { return };
        for voice in shared.past_voices.iter_mut().chain(&mut self.voice) {
            let is_match = match check {
                DuplicateCheck::Note => voice.note == new_voice.note,
                DuplicateCheck::Sample => voice.sample == new_voice.sample,
                DuplicateCheck::Instrument => true,
            };
            if is_match && voice.channel == self.index && voice.instrument == new_voice.instrument {
                voice.stop(song, action);
            }
        }
    }

    fn retire_voice(&mut self, song: &Song, shared: &mut SharedState, action: NoteAction) {
        if let Some(voice) = self.voice.take() {
            shared.retire_voice(song, voice, action);
        }
    }

    pub(super) fn stop_note(&mut self, song: &Song, action: NoteAction) {
        let Some(voice) = &mut self.voice else { return };
        voice.stop(song, action);
        if song.format == ModuleFormat::Xm && !voice.articulation.enabled_envelopes[0] {
            self.volume = 0;
        }
        if action == NoteAction::Cut {
            self.note = None;
        }
    }

    /// Plays the current sample from its start.
    pub(super) fn retrigger(&mut self, song: &Song, shared: &mut SharedState) {
        let Some(voice) = self.voice.as_mut().filter(|_| self.note.is_some()) else { return };
        if song.format != ModuleFormat::It || !voice.has_ended(song) {
            shared.retire_voice(song, voice.clone(), NoteAction::Cut);
            voice.restart(0);
        }
    }

    /// Switches to the loop of the queued sample, once the current one has played to its end.
    pub(super) fn start_queued_sample(&mut self, song: &Song, shared: &mut SharedState) {
        let Some(voice) = &mut self.voice else { return };
        let Some(sample_index) = self.queued_sample.take_if(|_| voice.get_overrun(song).is_some()) else { return };
        if sample_index != voice.sample {
            shared.retire_voice(song, voice.clone(), NoteAction::Cut);
            voice.sample = sample_index;
            let sample = voice.get_sample(song);
            voice.restart(sample.main_loop.map_or(get_silent_index(sample), |it| it.start));
        }
    }
}

/// Returns an index so far past the end of `sample` that nothing is heard from it.
fn get_silent_index(sample: &Sample) -> u32 {
    sample.length + Waveform::DECAY_COUNT as u32 + 1
}

/// Returns the index at which an offset effect with `index` starts `sample`.
fn resolve_offset(song: &Song, sample: &Sample, index: u32) -> u32 {
    match (song.format, sample.main_loop) {
        _ if index < sample.main_loop.map_or(sample.length, |it| it.end) => index,
        (ModuleFormat::It, _) if !song.has_old_effects => 0,
        (ModuleFormat::S3m, Some(_)) => index,
        (_, Some(main_loop)) => main_loop.start,
        (_, None) => get_silent_index(sample),
    }
}
