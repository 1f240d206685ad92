//! Tests of the music's key, harmony and loop length.

use oxcade_core::runtime_api::{BootConfig, Voice, Wave};

use super::support::TestDriver;
use crate::hangman::sounds::TUNE;

const TICKS_PER_BAR: u32 = 8 * 18;

/// Returns the pitch class of `voice` as semitones above G, from 0 to 11.
fn get_pitch_class(voice: &Voice) -> i32 {
    ((f64::from(voice.millihertz) / 392_000.0).log2() * 12.0).round().rem_euclid(12.0) as i32
}

#[test]
fn tune_is_32_bars_in_g_major_without_dissonance_and_loops_exactly() {
    assert_eq!(TUNE.ticks(), 32 * TICKS_PER_BAR);
    let mut driver = TestDriver::new(BootConfig::default());
    let mut chord = |_| {
        driver.run_ticks(1);
        driver.run.get_audio_frame().chip
    };
    let chords: Vec<_> = (0..TUNE.ticks()).map(&mut chord).collect();
    assert!((0..TUNE.ticks()).map(chord).eq(chords.iter().copied()));
    for (tick, chord) in (0..).zip(&chords) {
        let pitched = chord.iter().filter(|voice| voice.volume > 0 && voice.wave != Wave::Noise);
        let (degrees, bar): (Vec<i32>, _) = (pitched.map(get_pitch_class).collect(), tick / TICKS_PER_BAR + 1);
        for one in &degrees {
            assert!([0, 2, 4, 5, 7, 9, 11].contains(one), "bar {bar} has a note outside G major");
            let clashes = |other: &i32| [1, 6].contains(&(one - other).rem_euclid(12));
            assert!(!degrees.iter().any(clashes), "bar {bar} has a semitone or a tritone");
        }
    }
}
