//! Translates the effect codes of IT files, and those of S3M files, which are a subset.

use oxcade_audio::decoder::module::{Effect, LfoShape, ModuleFormat, NoteAction, Slide};

use super::commands::{
    Command, EffectMemory, convert_pan_nibble, create_fine_slide, create_slide, parse_decimal, split_nibbles,
};
use super::source::{Slot, Source};

/// The code of an empty volume column.
pub(super) const EMPTY_VOLUME: u8 = 0xff;
/// The new note action of each code.
pub(super) const NEW_NOTE_ACTIONS: [NoteAction; 4] =
    [NoteAction::Cut, NoteAction::Continue, NoteAction::Release, NoteAction::Fade];
/// The glide speed of each code in the volume column.
const GLIDE_SPEEDS: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];
const SHAPES: [LfoShape; 4] = [LfoShape::Sine, LfoShape::RampDown, LfoShape::Pulse, LfoShape::Random];

/// Returns the commands of `slot` in `source`, and updates the `memory` of its channel.
pub(super) fn translate_slot(source: &Source, memory: &mut EffectMemory, slot: Slot) -> Vec<Command> {
    let mut translator = Translator { source, is_it: source.song.format == ModuleFormat::It, memory };
    let name = char::from(b'@'.saturating_add(slot.command));
    let volume_effect = translator.translate_volume(slot.volume);
    let continued_effect = match name {
        'K' => Some(translator.create_vibrato(0, 4)),
        'L' => Some(translator.create_glide(0)),
        _ => None,
    };
    let parameter = translator.resolve_parameter(name, slot.parameter);
    let effects = volume_effect.into_iter().chain(continued_effect).map(Command::Play);
    effects.chain(translator.translate_command(name, parameter)).collect()
}

struct Translator<'a> {
    source: &'a Source,
    is_it: bool,
    memory: &'a mut EffectMemory,
}

impl Translator<'_> {
    fn resolve_parameter(&mut self, name: char, parameter: u8) -> u8 {
        let key = match name {
            // Scream Tracker has one memory for most effects.
            'D' | 'E' | 'F' | 'I' | 'J' | 'K' | 'L' | 'Q' | 'R' | 'S' if !self.is_it => 'D',
            'K' | 'L' => 'D',
            'F' => 'E',
            'D' | 'E' | 'I' | 'J' | 'N' | 'O' | 'P' | 'Q' | 'S' | 'T' | 'W' => name,
            _ => return parameter,
        };
        self.memory.recall(key, parameter)
    }

    fn create_glide(&mut self, parameter: u8) -> Effect {
        let key = if self.is_it && !self.source.song.has_compatible_glide { 'E' } else { 'G' };
        Effect::Glide(4 * u16::from(self.memory.recall(key, parameter)))
    }

    fn create_vibrato(&mut self, parameter: u8, depth_scale: u8) -> Effect {
        // Impulse Tracker's own vibrato is half as deep, and starts upwards.
        let period_scale = if self.is_it && !self.source.song.has_old_effects { -1 } else { 2 };
        Effect::Vibrato(self.memory.vibrato.update(parameter, depth_scale).to_lfo(SHAPES, 4, period_scale))
    }

    fn translate_volume(&mut self, code: u8) -> Option<Effect> {
        Some(match code {
            0..=64 => Effect::SetVolume(code),
            65..=74 => Effect::SlideVolume(create_fine_slide(self.memory.recall('v', code - 65), 1)),
            75..=84 => Effect::SlideVolume(create_fine_slide(self.memory.recall('v', code - 75), -1)),
            85..=94 => Effect::SlideVolume(create_slide(self.memory.recall('v', code - 85), 1)),
            95..=104 => Effect::SlideVolume(create_slide(self.memory.recall('v', code - 95), -1)),
            105..=114 => Effect::SlidePeriod(create_slide(self.memory.recall('E', 4 * (code - 105)), 4)),
            115..=124 => Effect::SlidePeriod(create_slide(self.memory.recall('E', 4 * (code - 115)), -4)),
            128..=192 => Effect::SetPan(4 * u16::from(code - 128)),
            193..=202 => self.create_glide(GLIDE_SPEEDS[usize::from(code - 193)]),
            203..=212 => self.create_vibrato(code - 203, 4),
            _ => return None,
        })
    }

    fn translate_command(&mut self, name: char, parameter: u8) -> Option<Command> {
        let (high, low) = split_nibbles(parameter);
        // Scream Tracker's global volume and stereo position have half the range.
        let scale = if self.is_it { 1 } else { 2 };
        Some(Command::Play(match name {
            'A' if parameter != 0 => return Some(Command::SetSpeed(parameter)),
            'B' => return Some(Command::JumpToOrder(parameter)),
            'C' => return Some(Command::BreakToRow(if self.is_it { parameter } else { parse_decimal(parameter) })),
            'D' | 'K' | 'L' => Effect::SlideVolume(self.parse_volume_slide(parameter)),
            'E' => Effect::SlidePeriod(parse_period_slide(parameter, 1)),
            'F' => Effect::SlidePeriod(parse_period_slide(parameter, -1)),
            'G' => self.create_glide(parameter),
            'H' => self.create_vibrato(parameter, 4),
            'I' if self.is_it && !self.source.song.has_old_effects => Effect::Tremor(high.max(1), low.max(1)),
            'I' => Effect::Tremor(high + 1, low + 1),
            'J' => Effect::Arpeggio(high, low),
            'M' if parameter <= 64 => Effect::SetChannelVolume(parameter),
            'N' => Effect::SlideChannelVolume(parse_slide(parameter, 1)),
            'O' => Effect::SetOffset(u32::from_le_bytes([0, parameter, self.memory.high_offset, 0])),
            'P' => Effect::SlidePan(parse_slide(parameter, -4)),
            'Q' => Effect::MultiRetrigger { interval: low, volume_code: high },
            'R' => Effect::Tremolo(self.memory.tremolo.update(parameter, 1).to_lfo(SHAPES, 4, 2)),
            'S' => return self.translate_extended(high, low),
            'T' if high >= 2 => return Some(Command::SetTempo(parameter)),
            'T' => return Some(Command::SlideTempo(if high == 0 { -(low as i8) } else { low as i8 })),
            'U' => self.create_vibrato(parameter, 1),
            'V' if parameter <= 128 / scale => Effect::SetGlobalVolume(parameter * scale),
            'W' => Effect::SlideGlobalVolume(parse_slide(parameter, scale.into())),
            'X' if !self.is_it && parameter == 0xa4 => Effect::SetSurround(true),
            'X' => Effect::SetPan((u16::from(parameter) * u16::from(scale)).min(256)),
            'Y' => Effect::Panbrello(self.memory.panbrello.update(parameter, 1).to_lfo(SHAPES, 1, 8)),
            'Z' if self.is_it && high < 8 => Effect::SetCutoff(parameter),
            'Z' if self.is_it && high == 8 => Effect::SetResonance(8 * low),
            'Z' | '\\' if self.is_it => return Some(Command::Unsupported("custom MIDI macros")),
            _ => return None,
        }))
    }

    /// Translates the effect `S` with the nibbles `code` and `value`.
    fn translate_extended(&mut self, code: u8, value: u8) -> Option<Command> {
        // Impulse Tracker treats a tick of 0 as 1.
        let tick = value.max(self.is_it.into());
        Some(Command::Play(match (code, value) {
            (0x1, _) => Effect::SetGlissando(value != 0),
            (0x2, _) if !self.is_it => return Some(Command::Unsupported("finetune effects (S2x)")),
            (0x3..=0x5, _) => {
                let lfos = [&mut self.memory.vibrato, &mut self.memory.tremolo, &mut self.memory.panbrello];
                lfos[usize::from(code - 0x3)].waveform = value & 3;
                return None;
            }
            (0x6, _) => return Some(Command::ExtendRow(value)),
            (0x7, 0) => Effect::StopPastNotes(NoteAction::Cut),
            (0x7, 1) => Effect::StopPastNotes(NoteAction::Release),
            (0x7, 2) => Effect::StopPastNotes(NoteAction::Fade),
            (0x7, 3..=6) => Effect::SetNewNoteAction(NEW_NOTE_ACTIONS[usize::from(value - 3)]),
            (0x7, 7..=12) => Effect::EnableEnvelope((value - 7) / 2, value.is_multiple_of(2)),
            (0x8, _) => Effect::SetPan(convert_pan_nibble(value)),
            (0x9, 0 | 1) => Effect::SetSurround(value == 1),
            (0x9, 8..) => return Some(Command::Unsupported("ModPlug's sound controls (S98 to S9F)")),
            (0xa, _) if self.is_it => {
                self.memory.high_offset = value;
                return None;
            }
            (0xb, 0) => return Some(Command::MarkLoopStart),
            (0xb, _) => return Some(Command::RepeatLoop(value)),
            (0xc, _) if tick > 0 => Effect::CutAt(tick),
            (0xd, _) => return Some(Command::DelayCell(tick)),
            (0xe, _) => return Some(Command::RepeatRow(value)),
            (0xf, 1..) if self.is_it => return Some(Command::Unsupported("custom MIDI macros")),
            _ => return None,
        }))
    }

    fn parse_volume_slide(&self, parameter: u8) -> Slide {
        let slide = match split_nibbles(parameter) {
            (1..=14, down @ 1..=14) if !self.is_it => create_slide(down, -1),
            _ => parse_slide(parameter, 1),
        };
        let is_fast = slide.later.abs() == 15 || (self.source.has_fast_slides && slide.later != 0);
        if is_fast { Slide { first: slide.later, ..slide } } else { slide }
    }
}

/// Returns the slide up by the high nibble of `parameter` or down by the low one. A nibble of 15 makes the other fine.
fn parse_slide(parameter: u8, scale: i16) -> Slide {
    match split_nibbles(parameter) {
        (up, 0) => create_slide(up, scale),
        (0, down) => create_slide(down, -scale),
        (up, 15) => create_fine_slide(up, scale),
        (15, down) => create_fine_slide(down, -scale),
        _ => Slide::default(),
    }
}

fn parse_period_slide(parameter: u8, sign: i16) -> Slide {
    match split_nibbles(parameter) {
        (0xf, amount) => create_fine_slide(amount, 4 * sign),
        (0xe, amount) => create_fine_slide(amount, sign),
        _ => create_slide(parameter, 4 * sign),
    }
}
