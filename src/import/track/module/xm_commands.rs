//! Translates the effect codes of XM files, and those of MOD files, which are a subset.

use oxcade_audio::decoder::module::{Effect, LfoShape, ModuleFormat, Note, Slide};

use super::commands::{
    Command, EffectMemory, convert_pan_nibble, create_fine_slide, create_slide, parse_decimal, split_nibbles,
};
use super::source::Slot;

const SHAPES: [LfoShape; 4] = [LfoShape::Sine, LfoShape::RampUp, LfoShape::Square, LfoShape::Square];
/// The name of each effect code.
const COMMAND_NAMES: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ\\";

/// Returns the commands of `slot`, and updates the `memory` of its channel.
pub(super) fn translate_slot(format: ModuleFormat, memory: &mut EffectMemory, slot: Slot) -> Vec<Command> {
    let mut translator = Translator { is_xm: format == ModuleFormat::Xm, memory };
    let name = COMMAND_NAMES.get(usize::from(slot.command)).map_or('?', |&name| name.into());
    let volume_effect = translator.translate_volume(slot.volume);
    let continued_effect = match name {
        '5' => Some(translator.create_glide(0)),
        '6' => Some(translator.create_vibrato(0)),
        _ => None,
    };
    let effects = volume_effect.into_iter().chain(continued_effect).map(Command::Play);
    effects.chain(translator.translate_command(name, slot)).collect()
}

struct Translator<'a> {
    is_xm: bool,
    memory: &'a mut EffectMemory,
}

impl Translator<'_> {
    /// Resolves the parameter of an effect that has a memory in FastTracker 2, and none in ProTracker.
    fn recall(&mut self, key: char, parameter: u8) -> u8 {
        if self.is_xm { self.memory.recall(key, parameter) } else { parameter }
    }

    fn create_glide(&mut self, parameter: u8) -> Effect {
        Effect::Glide(4 * u16::from(self.memory.recall('3', parameter)))
    }

    fn create_vibrato(&mut self, parameter: u8) -> Effect {
        Effect::Vibrato(self.memory.vibrato.update(parameter, 1).to_lfo(SHAPES, 4, 8))
    }

    fn translate_volume(&mut self, code: u8) -> Option<Effect> {
        Some(match split_nibbles(code) {
            (1..=4, _) | (5, 0) => Effect::SetVolume(code - 0x10),
            (6, amount) => Effect::SlideVolume(create_slide(amount, -1)),
            (7, amount) => Effect::SlideVolume(create_slide(amount, 1)),
            (8, amount) => Effect::SlideVolume(create_fine_slide(amount, -1)),
            (9, amount) => Effect::SlideVolume(create_fine_slide(amount, 1)),
            (10, speed) => {
                self.memory.vibrato.update(speed << 4, 1);
                return None;
            }
            (11, depth) => self.create_vibrato(depth),
            (12, position) => Effect::SetPan(16 * u16::from(position)),
            (13, amount) => Effect::SlidePan(create_slide(amount, -1)),
            (14, amount) => Effect::SlidePan(create_slide(amount, 1)),
            (15, speed) => self.create_glide(speed << 4),
            _ => return None,
        })
    }

    fn translate_command(&mut self, name: char, slot: Slot) -> Option<Command> {
        let parameter = slot.parameter;
        let (high, low) = split_nibbles(parameter);
        Some(Command::Play(match name {
            '0' if parameter != 0 => Effect::Arpeggio(high, low),
            '1' => Effect::SlidePeriod(create_slide(self.recall(name, parameter), -4)),
            '2' => Effect::SlidePeriod(create_slide(self.recall(name, parameter), 4)),
            '3' => self.create_glide(parameter),
            '4' => self.create_vibrato(parameter),
            '5' | '6' | 'A' => Effect::SlideVolume(parse_slide(self.recall('A', parameter), 1)),
            '7' => Effect::Tremolo(self.memory.tremolo.update(parameter, 1).to_lfo(SHAPES, 4, 4)),
            '8' => Effect::SetPan(parameter.into()),
            '9' if matches!(slot.note, Some(Note::Play(_))) || !self.is_xm => {
                Effect::SetOffset(256 * u32::from(self.memory.recall(name, parameter)))
            }
            'B' => return Some(Command::JumpToOrder(parameter)),
            'C' => Effect::SetVolume(parameter.min(64)),
            'D' => return Some(Command::BreakToRow(parse_decimal(parameter))),
            'E' => return self.translate_extended(high, low),
            'F' if parameter == 0 => return self.is_xm.then_some(Command::EndSong),
            'F' if parameter < 32 => return Some(Command::SetSpeed(parameter)),
            'F' => return Some(Command::SetTempo(parameter)),
            'G' => Effect::SetGlobalVolume(2 * parameter.min(64)),
            'H' => Effect::SlideGlobalVolume(parse_slide(self.recall(name, parameter), 2)),
            'K' => Effect::ReleaseAt(parameter),
            'L' => Effect::SetEnvelopeTick(parameter),
            'P' => Effect::SlidePan(parse_slide(self.recall(name, parameter), 1)),
            'R' => Effect::MultiRetrigger { interval: self.recall('R', low), volume_code: self.recall('r', high) },
            'T' => {
                let (on_count, off_count) = split_nibbles(self.recall(name, parameter));
                Effect::Tremor(on_count + 1, off_count + 1)
            }
            'X' if high == 1 => Effect::SlidePeriod(create_fine_slide(self.recall('x', low), -1)),
            'X' if high == 2 => Effect::SlidePeriod(create_fine_slide(self.recall('y', low), 1)),
            'X' | 'Y' | 'Z' | '\\' => return Some(Command::Unsupported("ModPlug's extensions to XM (X, Y and Z)")),
            _ => return None,
        }))
    }

    /// Translates the effect `E` with the nibbles `code` and `value`.
    fn translate_extended(&mut self, code: u8, value: u8) -> Option<Command> {
        Some(Command::Play(match code {
            0x1 => Effect::SlidePeriod(create_fine_slide(self.recall('u', value), -4)),
            0x2 => Effect::SlidePeriod(create_fine_slide(self.recall('d', value), 4)),
            0x3 => Effect::SetGlissando(value != 0),
            0x4 | 0x7 => {
                let lfo = if code == 0x4 { &mut self.memory.vibrato } else { &mut self.memory.tremolo };
                lfo.waveform = value;
                return None;
            }
            0x5 => Effect::SetFinetune((if self.is_xm { value ^ 8 } else { value } << 4) as i8),
            0x6 if value == 0 => return Some(Command::MarkLoopStart),
            0x6 => return Some(Command::RepeatLoop(value)),
            0x8 => Effect::SetPan(convert_pan_nibble(value)),
            0x9 if value != 0 => Effect::Retrigger(value),
            0xa => Effect::SlideVolume(create_fine_slide(self.recall('a', value), 1)),
            0xb => Effect::SlideVolume(create_fine_slide(self.recall('b', value), -1)),
            0xc => Effect::CutAt(value),
            0xd => return Some(Command::DelayCell(value)),
            0xe => return Some(Command::RepeatRow(value)),
            0xf if value != 0 && !self.is_xm => return Some(Command::Unsupported("invert loop effects (EFx)")),
            _ => return None,
        }))
    }
}

/// Returns the slide up by the high nibble of `parameter`, or else down by the low one, multiplied by `scale`.
fn parse_slide(parameter: u8, scale: i16) -> Slide {
    match split_nibbles(parameter) {
        (0, down) => create_slide(down, -scale),
        (up, _) => create_slide(up, scale),
    }
}
