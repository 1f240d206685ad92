//! Pitch, level, effects and instruments.

use oxcade_audio::decoder::module::ModuleFormat;

use super::files::{CYCLE_LENGTH, FORMATS, RELEASE, TestModule, write_at};
use super::{ROW, TICK, TrackFile, assert_near, decode_range, import_bytes, import_module, measure_peaks};

/// The peak of each side for a centred note in an IT file with the default mix volume.
const IT_PEAK: f64 = 127.0 * 256.0 * 48.0 / 128.0 / 2.0;

/// Returns the frequency of the left side in Hz, during the tick with index `tick`.
fn measure_frequency(track: &TrackFile, tick: u32) -> f64 {
    let samples = decode_range(track, tick * TICK..(tick + 1) * TICK);
    let pairs = samples.windows(2).map(|pair| (f64::from(pair[0][0]), f64::from(pair[1][0]))).enumerate();
    let rising_pairs = pairs.filter(|(_, (before, after))| *before < 0.0 && *after >= 0.0);
    let crossings: Vec<f64> =
        rising_pairs.map(|(index, (before, after))| index as f64 + before / (before - after)).collect();
    48_000.0 * (crossings.len() - 1) as f64 / (crossings[crossings.len() - 1] - crossings[0])
}

/// Returns the peak of the left side in the second half of the tick with index `tick`, which follows any short ramp.
fn measure_level(track: &TrackFile, tick: u32) -> f64 {
    measure_peaks(track, tick * TICK + TICK / 2..(tick + 1) * TICK)[0].into()
}

fn create_note(format: ModuleFormat) -> TestModule {
    TestModule::new(format, 1).with_note(0, 60)
}

#[test]
fn notes_have_the_pitch_and_level_of_openmpt() {
    // A MOD is tuned to a PAL Amiga. The peaks are those of `openmpt123 --render`.
    let expected =
        [(8287.0, [12_192.0, 4064.0]), (8363.0, [8621.0; 2]), (8363.0, [9763.0, 2429.0]), (8363.0, [IT_PEAK; 2])];
    for (format, (rate, peaks)) in FORMATS.into_iter().zip(expected) {
        let track = import_module(&create_note(format).with_note(1, 72));
        assert_near(measure_frequency(&track, 1), rate / CYCLE_LENGTH as f64, 0.001);
        assert_near(measure_frequency(&track, 7), 2.0 * rate / CYCLE_LENGTH as f64, 0.001);
        for (actual, expected) in measure_peaks(&track, 0..ROW).into_iter().zip(peaks) {
            assert_near(actual, expected, 0.01);
        }
    }
}

#[test]
fn volume_slide_skips_the_first_tick_and_is_remembered_except_in_mod() {
    for format in FORMATS {
        let track = import_module(&create_note(format).with_effect(1, "A04", "D04").with_effect(2, "A00", "D00"));
        let expected_volume = if format == ModuleFormat::Mod { 44.0 } else { 24.0 };
        assert_near(64.0 * measure_level(&track, 19) / measure_level(&track, 1), expected_volume, 0.01);
    }
}

#[test]
fn pitch_slide_is_linear_or_in_amiga_periods() {
    let amiga_ratio = 428.0 / (428.0 - 5.0 * 16.0);
    let linear_ratio = (5.0_f64 / 12.0).exp2();
    for (format, expected) in FORMATS.into_iter().zip([amiga_ratio, linear_ratio, amiga_ratio, linear_ratio]) {
        let track = import_module(&create_note(format).with_effect(1, "110", "F10"));
        assert_near(measure_frequency(&track, 13) / measure_frequency(&track, 1), expected, 0.002);
    }
}

#[test]
fn glide_stops_at_its_note() {
    for format in FORMATS {
        let track = import_module(&create_note(format).with_note(1, 72).with_effect(1, "360", "G60"));
        let ratios = [6, 7, 11].map(|tick| measure_frequency(&track, tick) / measure_frequency(&track, 1));
        assert_near(ratios[0], 1.0, 0.002);
        assert!((1.2..1.5).contains(&ratios[1]), "{format:?}: {ratios:?}");
        assert_near(ratios[2], 2.0, 0.002);
    }
}

#[test]
fn arpeggio_cycles_through_three_notes_and_backwards_in_xm() {
    for format in FORMATS {
        let track = import_module(&create_note(format).with_effect(1, "047", "J47"));
        let get_interval =
            |tick| (12.0 * (measure_frequency(&track, tick) / measure_frequency(&track, 1)).log2()).round();
        let expected = if format == ModuleFormat::Xm { [0.0, 7.0, 4.0, 0.0] } else { [0.0, 4.0, 7.0, 0.0] };
        assert_eq!([6, 7, 8, 12].map(get_interval), expected, "{format:?}");
    }
}

#[test]
fn note_is_delayed_and_cut_on_its_ticks() {
    for format in FORMATS {
        let track = import_module(&create_note(format).with_effect(0, "ED2", "SD2").with_effect(1, "EC3", "SC3"));
        assert_eq!(
            [1, 2, 8, 9].map(|tick| measure_level(&track, tick) > 0.0),
            [false, true, true, false],
            "{format:?}"
        );
    }
}

#[test]
fn pan_effect_moves_a_note_to_one_side() {
    for format in FORMATS {
        let track = import_module(&create_note(format).with_effect(0, "E8F", "S8F"));
        let [left, right] = measure_peaks(&track, 0..ROW);
        assert!(left == 0 && right > 12_000, "{format:?}: {left}, {right}");
    }
}

#[test]
fn xm_envelope_sustains_until_the_release() {
    let mut module = create_note(ModuleFormat::Xm).with_note(2, RELEASE);
    let points = [0u16, 64, 2, 32, 6, 0].map(u16::to_le_bytes).concat();
    module.instrument_fields = vec![(129, points), (225, vec![3, 0, 1]), (233, vec![3])];
    let track = import_module(&module);
    assert_near(measure_level(&track, 11), measure_level(&track, 0) / 2.0, 0.01);
    assert_eq!(measure_level(&track, 17), 0.0);
}

#[test]
fn it_envelope_has_up_to_25_points() {
    let mut module = create_note(ModuleFormat::It);
    let points = (0..25).flat_map(|index| [if index < 20 { 64 } else { 16 }, index, 0]).collect();
    module.instrument_fields = vec![(304, vec![1, 25]), (310, points)];
    let track = import_module(&module);
    assert_near(measure_level(&track, 18), IT_PEAK, 0.01);
    assert_near(measure_level(&track, 22), IT_PEAK / 4.0, 0.01);
}

#[test]
fn it_new_note_action_keeps_the_old_note_unless_it_is_a_duplicate() {
    // The second note is silent, so only the first is measured.
    for (action_and_check, expected) in [([0, 0], 0.0), ([1, 0], IT_PEAK), ([1, 1], 0.0)] {
        let mut module = create_note(ModuleFormat::It).with_note(1, 60).with_effect(1, "", "M00");
        module.instrument_fields = vec![(17, action_and_check.to_vec())];
        assert_near(measure_level(&import_module(&module), 20), expected, 0.01);
    }
}

#[test]
fn it_filter_attenuates_notes_above_its_cutoff() {
    let track = import_module(&TestModule::new(ModuleFormat::It, 1).with_note(0, 96).with_effect(1, "", "Z10"));
    assert_near(measure_level(&track, 3), IT_PEAK, 0.01);
    assert!((10.0..IT_PEAK / 50.0).contains(&measure_level(&track, 10)));
}

#[test]
fn stereo_s3m_sample_keeps_its_sides() {
    // The sine's positive half becomes the left channel, and its negative half the right.
    let mut bytes = create_note(ModuleFormat::S3m).to_bytes();
    write_at(&mut bytes, 256 + 16, &[CYCLE_LENGTH as u8 / 2]);
    write_at(&mut bytes, 256 + 31, &[3]);
    let [left, right] = decode_range(&import_bytes(&bytes).unwrap(), 46..47)[0];
    assert!(left > 9000 && right < -2000, "{left}, {right}");
}

#[test]
fn loud_song_is_attenuated_instead_of_clipped() {
    let module = (0..4).fold(TestModule::new(ModuleFormat::Mod, 1), |module, channel| {
        module.with_channel_note(0, channel, 60).with_effect(0, "E80", "")
    });
    // The four notes add up to twice the full scale.
    let track = import_module(&module.with_effect(1, "D00", ""));
    assert_near(measure_peaks(&track, 0..track.sample_count + track.loop_tail_count)[0], 29_000.0, 0.01);
}
