//! What the translators of effect codes share.

use std::collections::BTreeMap;

use oxcade_audio::decoder::module::{Effect, Lfo, LfoShape, Slide};

/// The meaning of an effect code.
#[derive(Clone, Copy)]
pub(super) enum Command {
    /// An effect that the player runs.
    Play(Effect),
    /// Starts the cell on this tick.
    DelayCell(u8),
    /// Sets the number of ticks in a row.
    SetSpeed(u8),
    SetTempo(u8),
    SlideTempo(i8),
    /// Continues at this order after the row.
    JumpToOrder(u8),
    /// Continues at this row of the next order.
    BreakToRow(u8),
    MarkLoopStart,
    /// Repeats the rows from the channel's mark, this many times.
    RepeatLoop(u8),
    /// Repeats the row this many times, without its notes.
    RepeatRow(u8),
    /// Adds this many ticks to the row.
    ExtendRow(u8),
    EndSong,
    /// An effect with this name, which is not played.
    Unsupported(&'static str),
}

/// The last parameters of a channel's effects, which a parameter of 0 stands for.
#[derive(Clone, Default)]
pub(super) struct EffectMemory {
    parameters: BTreeMap<char, u8>,
    pub(super) vibrato: LfoMemory,
    pub(super) tremolo: LfoMemory,
    pub(super) panbrello: LfoMemory,
    /// The multiple of 65,536 that is added to a sample offset.
    pub(super) high_offset: u8,
}

impl EffectMemory {
    /// Stores `parameter` under `key` unless it is 0, and returns the stored parameter.
    pub(super) fn recall(&mut self, key: char, parameter: u8) -> u8 {
        let stored = self.parameters.entry(key).or_default();
        if parameter != 0 {
            *stored = parameter;
        }
        *stored
    }
}

/// The settings of an LFO effect, in the file's units.
#[derive(Clone, Copy, Default)]
pub(super) struct LfoMemory {
    speed: u8,
    depth: u8,
    /// The low two bits select the shape, and the next makes the LFO continuous.
    pub(super) waveform: u8,
}

impl LfoMemory {
    /// Stores each nibble of `parameter` that is not 0: the speed, and then the depth, which is scaled by `depth_scale`.
    pub(super) fn update(&mut self, parameter: u8, depth_scale: u8) -> Self {
        let (speed, depth) = split_nibbles(parameter);
        if speed != 0 {
            self.speed = speed;
        }
        if depth != 0 {
            self.depth = depth * depth_scale;
        }
        *self
    }

    pub(super) fn to_lfo(self, shapes: [LfoShape; 4], speed_scale: u8, depth_scale: i16) -> Lfo {
        Lfo {
            shape: shapes[usize::from(self.waveform & 3)],
            speed: self.speed * speed_scale,
            depth: i16::from(self.depth) * depth_scale,
            is_continuous: self.waveform & 4 != 0,
        }
    }
}

/// Returns the high and the low four bits of `parameter`.
pub(super) fn split_nibbles(parameter: u8) -> (u8, u8) {
    (parameter >> 4, parameter & 15)
}

/// Returns the number whose decimal digits are the nibbles of `parameter`.
pub(super) fn parse_decimal(parameter: u8) -> u8 {
    (parameter >> 4) * 10 + (parameter & 15)
}

/// Converts a stereo position from 0 to 15.
pub(super) fn convert_pan_nibble(nibble: u8) -> u16 {
    (u16::from(nibble) * 256 + 8) / 15
}

/// Returns a slide by `amount * scale` on each tick but the first.
pub(super) fn create_slide(amount: u8, scale: i16) -> Slide {
    Slide { first: 0, later: i16::from(amount) * scale }
}

/// Returns a slide by `amount * scale` on the first tick only.
pub(super) fn create_fine_slide(amount: u8, scale: i16) -> Slide {
    Slide { first: i16::from(amount) * scale, later: 0 }
}
