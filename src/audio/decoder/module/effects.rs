//! Runs one tick of a cell's effects on its channel.

use super::cell::{Cell, Effect, Lfo, Note, NoteAction, Slide};
use super::channel::{Channel, LfoState, SharedState};
use super::pitch::{clamp_period, get_glissando_offset};
use super::song::{ModuleFormat, Song};
use super::voice::Controls;

/// The changes that last for one tick, and leave the channel's own values as they are.
#[derive(Default)]
struct Modulation {
    period: f32,
    semitones: f32,
    volume: f32,
    pan: f32,
    is_muted: bool,
}

/// One tick of one channel.
pub(super) struct ChannelTick<'a> {
    pub(super) song: &'a Song,
    pub(super) shared: &'a mut SharedState,
    pub(super) channel: &'a mut Channel,
    /// The tick's index in its row, and the number of ticks in a row without a delay.
    pub(super) tick: u16,
    pub(super) speed: u16,
}

impl ChannelTick<'_> {
    /// Runs `cell`, and sets the controls of the channel's voice.
    pub(super) fn run(mut self, cell: Option<&Cell>) {
        let mut modulation = Modulation::default();
        if let Some(cell) = cell.filter(|cell| self.tick >= cell.delay.into()) {
            if self.tick == u16::from(cell.delay) {
                self.channel.start_cell(self.song, self.shared, cell);
                for &effect in &cell.effects {
                    self.start_effect(effect);
                }
            }
            for &effect in &cell.effects {
                self.continue_effect(effect, cell, &mut modulation);
            }
        }
        self.channel.start_queued_sample(self.song, self.shared);
        let channel = self.channel;
        let Some(voice) = &mut channel.voice else { return };
        let volume = if modulation.is_muted { 0.0 } else { f32::from(channel.volume) + modulation.volume };
        voice.controls = Controls {
            volume: volume.clamp(0.0, 64.0) * f32::from(channel.channel_volume) / (64.0 * 64.0),
            pan: f32::from(channel.note_pan.unwrap_or(channel.pan)) + modulation.pan,
            is_surround: channel.is_surround,
            period: channel.period + modulation.period,
            semitones: modulation.semitones,
            cutoff: channel.cutoff,
            resonance: channel.resonance,
            is_abrupt: voice.controls.is_abrupt,
        };
    }

    /// Whether fine slides apply. A row delay repeats them, except in FastTracker 2.
    fn is_first_tick(&self) -> bool {
        self.tick == 0 || (self.song.format != ModuleFormat::Xm && self.tick.is_multiple_of(self.speed))
    }

    fn get_change(&self, slide: Slide) -> i16 {
        if self.is_first_tick() { slide.first } else { slide.later }
    }

    /// Applies `effect` if it is one that acts once, when its cell starts.
    fn start_effect(&mut self, effect: Effect) {
        let channel = &mut *self.channel;
        match (effect, &mut channel.voice) {
            (Effect::SetVolume(volume), _) => {
                channel.volume = volume.into();
                channel.mark_abrupt();
            }
            (Effect::SetChannelVolume(volume), _) => {
                channel.channel_volume = volume.into();
                channel.mark_abrupt();
            }
            (Effect::SetGlobalVolume(volume), _) => self.shared.global_volume = volume.into(),
            (Effect::SetPan(pan), _) => {
                channel.pan = pan as i16;
                channel.note_pan = None;
                channel.is_surround = false;
                channel.mark_abrupt();
            }
            (Effect::SetSurround(is_surround), _) => channel.is_surround = is_surround,
            (Effect::SetGlissando(is_enabled), _) => channel.has_glissando = is_enabled,
            (Effect::SetCutoff(cutoff), _) => channel.cutoff = cutoff,
            (Effect::SetResonance(resonance), _) => channel.resonance = resonance,
            (Effect::StopPastNotes(action), _) => {
                for voice in self.shared.past_voices.iter_mut().filter(|voice| voice.channel == channel.index) {
                    voice.stop(self.song, action);
                }
            }
            (Effect::SetNewNoteAction(action), Some(voice)) => voice.new_note_action = action,
            (Effect::SetEnvelopeTick(tick), Some(voice)) => voice.articulation.envelope_ticks[..2].fill(tick.into()),
            (Effect::EnableEnvelope(index, is_enabled), Some(voice)) => {
                voice.articulation.enabled_envelopes[usize::from(index)] = is_enabled;
            }
            _ => {}
        }
    }

    /// Applies `effect` if it is one that can act on any tick.
    fn continue_effect(&mut self, effect: Effect, cell: &Cell, modulation: &mut Modulation) {
        match effect {
            Effect::SlideVolume(slide) => {
                self.channel.volume = (self.channel.volume + self.get_change(slide)).clamp(0, 64);
            }
            Effect::SlideChannelVolume(slide) => {
                self.channel.channel_volume = (self.channel.channel_volume + self.get_change(slide)).clamp(0, 64);
            }
            Effect::SlideGlobalVolume(slide) => {
                self.shared.global_volume = (self.shared.global_volume + self.get_change(slide)).clamp(0, 128);
            }
            Effect::SlidePan(slide) => {
                let pan = self.channel.note_pan.take().unwrap_or(self.channel.pan);
                self.channel.pan = (pan + self.get_change(slide)).clamp(0, 256);
            }
            Effect::SlidePeriod(slide) => {
                self.channel.period = clamp_period(self.song, self.channel.period + f32::from(self.get_change(slide)));
            }
            Effect::Glide(speed) => modulation.semitones += self.run_glide(speed),
            Effect::Vibrato(lfo) => modulation.period += self.run_lfo(lfo, |channel| &mut channel.vibrato),
            Effect::Tremolo(lfo) => modulation.volume += self.run_lfo(lfo, |channel| &mut channel.tremolo),
            Effect::Panbrello(lfo) => modulation.pan += self.run_lfo(lfo, |channel| &mut channel.panbrello),
            Effect::Arpeggio(first, second) => {
                modulation.semitones += f32::from([0, first, second][self.get_arpeggio_index()]);
            }
            Effect::Tremor(on_count, off_count) => {
                let count = self.channel.tremor_count % (on_count + off_count);
                modulation.is_muted = count >= on_count;
                self.channel.tremor_count = count + u8::from(self.song.format != ModuleFormat::Xm || self.tick > 0);
            }
            Effect::Retrigger(interval) => {
                let is_skipped = self.tick == 0 && (cell.note.is_some() || self.song.format == ModuleFormat::Xm);
                if self.tick.is_multiple_of(interval.into()) && !is_skipped {
                    self.channel.retrigger(self.song, self.shared);
                }
            }
            Effect::MultiRetrigger { interval, volume_code } => self.run_multi_retrigger(interval, volume_code, cell),
            Effect::CutAt(tick) if self.tick == u16::from(tick) => match self.song.format {
                ModuleFormat::Mod | ModuleFormat::Xm => self.channel.volume = 0,
                ModuleFormat::S3m | ModuleFormat::It => self.channel.stop_note(self.song, NoteAction::Cut),
            },
            Effect::ReleaseAt(tick) if self.tick == u16::from(tick) => {
                self.channel.stop_note(self.song, NoteAction::Release);
            }
            _ => {}
        }
    }

    /// Moves the period towards its target by `speed`, and returns the glissando's correction in semitones.
    fn run_glide(&mut self, speed: u16) -> f32 {
        let Some(target) = self.channel.glide_target else { return 0.0 };
        let (period, speed) = (self.channel.period, if self.is_first_tick() { 0.0 } else { f32::from(speed) });
        self.channel.period = target.clamp(period - speed, period + speed);
        if self.channel.period == target && matches!(self.song.format, ModuleFormat::Mod | ModuleFormat::It) {
            self.channel.glide_target = None;
        }
        if self.channel.has_glissando { get_glissando_offset(self.song, self.channel.period, target) } else { 0.0 }
    }

    /// Returns the value of `lfo`, and advances the state that `select` returns.
    fn run_lfo(&mut self, lfo: Lfo, select: fn(&mut Channel) -> &mut LfoState) -> f32 {
        let (format, is_first_tick) = (self.song.format, self.is_first_tick());
        let state = select(self.channel);
        state.is_continuous = lfo.is_continuous;
        let old_phase = state.phase;
        if !is_first_tick || (format == ModuleFormat::It && !self.song.has_old_effects) {
            state.phase = old_phase.wrapping_add(lfo.speed);
        }
        let value = match format {
            ModuleFormat::Mod if is_first_tick => 0.0,
            ModuleFormat::It => lfo.shape.get_value(state.phase),
            _ => lfo.shape.get_value(old_phase),
        };
        (value * f32::from(lfo.depth)).trunc()
    }

    fn get_arpeggio_index(&self) -> usize {
        let tick = self.tick % self.speed;
        // FastTracker 2 counts ticks downwards.
        usize::from(if self.song.format == ModuleFormat::Xm && tick > 0 { self.speed - tick } else { tick } % 3)
    }

    fn run_multi_retrigger(&mut self, interval: u8, volume_code: u8, cell: &Cell) {
        if self.tick == 0 && matches!(cell.note, Some(Note::Play(_))) {
            self.channel.retrigger_count = u8::from(self.song.format == ModuleFormat::Xm);
            return;
        }
        self.channel.retrigger_count += 1;
        if self.channel.retrigger_count < interval {
            return;
        }
        self.channel.retrigger_count = 0;
        let volume = self.channel.volume;
        let new_volume = match volume_code {
            1..=5 => volume - (1 << (volume_code - 1)),
            6 => volume * 2 / 3,
            7 => volume / 2,
            9..=13 => volume + (1 << (volume_code - 9)),
            14 => volume * 3 / 2,
            15 => volume * 2,
            _ => volume,
        };
        self.channel.volume = new_volume.clamp(0, 64);
        self.channel.retrigger(self.song, self.shared);
    }
}
