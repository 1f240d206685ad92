//! Converts notes to periods and periods to frequencies, with each tracker's rounding.

use super::song::{ModuleFormat, Sample, Song};

/// The note that plays a sample at its own rate.
const BASE_NOTE: f32 = 60.0;
/// The rate of a sample without tuning, in Hz, and its period at `BASE_NOTE`.
const BASE_RATE: f32 = 8363.0;
const BASE_PERIOD: f32 = 1712.0;
/// The product of a period and its frequency on a PAL Amiga.
const AMIGA_CLOCK: f32 = 4.0 * 3_546_895.0;
/// The linear period of an octave.
pub(super) const OCTAVE_PERIOD: f32 = 768.0;
/// Scream Tracker's periods for the octave from `BASE_NOTE`.
const S3M_PERIODS: [u16; 12] = [1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907];
/// ProTracker's periods for the three octaves from note 48, in the Amiga's unit.
const MOD_PERIODS: [[u16; 12]; 3] = [
    [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453],
    [428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226],
    [214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113],
];

/// Returns the period at which `note` plays `sample`, detuned by `finetune` in 1/128 semitone.
pub(super) fn get_note_period(song: &Song, sample: &Sample, note: u8, finetune: i8) -> f32 {
    let detune_octaves = f32::from(finetune) / (128.0 * 12.0);
    let octaves = (f32::from(note) - BASE_NOTE) / 12.0 + detune_octaves;
    if song.has_linear_periods {
        return -OCTAVE_PERIOD * (octaves + libm::log2f(sample.rate as f32 / BASE_RATE));
    }
    let (octave, semitone) = (usize::from(note / 12), usize::from(note % 12));
    let period = match song.format {
        ModuleFormat::Mod => {
            let table_octave = octave.clamp(4, 6);
            let period = f32::from(MOD_PERIODS[table_octave - 4][semitone]);
            4.0 * (period * libm::exp2f(table_octave as f32 - octave as f32 - detune_octaves)).round()
        }
        ModuleFormat::Xm => (BASE_PERIOD * libm::exp2f(-octaves)).round(),
        ModuleFormat::S3m | ModuleFormat::It => {
            let product = BASE_RATE as u64 * 32 * u64::from(S3M_PERIODS[semitone]);
            (product / (u64::from(sample.rate) << octave)) as f32
        }
    };
    period.max(1.0)
}

/// Returns `period`, limited to the range that a slide can reach.
pub(super) fn clamp_period(song: &Song, period: f32) -> f32 {
    if song.has_linear_periods {
        period.clamp(-10.0 * OCTAVE_PERIOD, 10.0 * OCTAVE_PERIOD)
    } else if song.has_amiga_limits {
        period.clamp(4.0 * 113.0, 4.0 * 856.0)
    } else {
        period.clamp(1.0, 1e6)
    }
}

/// Returns the frequency of `period` in Hz, raised by `semitones`.
pub(super) fn get_frequency(song: &Song, period: f32, semitones: f32) -> f32 {
    if song.has_linear_periods {
        return BASE_RATE * libm::exp2f(semitones / 12.0 - period / OCTAVE_PERIOD);
    }
    let clock = if song.format == ModuleFormat::Mod { AMIGA_CLOCK } else { BASE_RATE * BASE_PERIOD };
    clock / period.max(1.0) * libm::exp2f(semitones / 12.0)
}

/// Returns the number of semitones from `period` up to the nearest note, given that `note_period` is a note's.
pub(super) fn get_glissando_offset(song: &Song, period: f32, note_period: f32) -> f32 {
    let semitones = 12.0 * libm::log2f(get_frequency(song, period, 0.0) / get_frequency(song, note_period, 0.0));
    semitones.round() - semitones
}
