//! Length, rows, beats, loops and seeks.

use oxcade_audio::decoder::module::ModuleFormat;
use oxcade_core::runtime_api::RowStart;

use super::files::{FORMATS, TestModule, write_at};
use super::{ROW, TICK, assert_near, decode_range, import_bytes, import_module, measure_peaks, open_track};

#[test]
fn plain_song_has_a_row_for_each_row_and_a_beat_for_every_fourth() {
    for format in FORMATS {
        let track = import_module(&TestModule::new(format, 2).with_note(0, 60));
        assert_eq!(
            (track.sample_rate, track.sample_count, &track.loop_range),
            (48_000, 128 * ROW, &None),
            "{format:?}"
        );
        assert_eq!(track.rows.len(), 128);
        assert_eq!(track.rows[65], RowStart { sample_index: 65 * ROW, order: 1, row: 1 });
        assert_eq!(track.beats, (0..32).map(|beat| beat * 4 * ROW).collect::<Vec<_>>());
        assert_eq!(track.warnings, [""; 0]);
    }
}

#[test]
fn it_row_highlight_sets_the_beat() {
    let mut bytes = TestModule::new(ModuleFormat::It, 1).to_bytes();
    write_at(&mut bytes, 30, &[6, 24]);
    write_at(&mut bytes, 46, &[4]);
    assert_eq!(import_bytes(&bytes).unwrap().beats[..3], [0, 6 * ROW, 12 * ROW]);
}

#[test]
fn speed_tempo_row_delay_and_break_change_the_length() {
    for format in FORMATS {
        let module = TestModule::new(format, 1)
            .with_effect(1, "F03", "A03")
            .with_effect(2, "FFA", "TFA")
            .with_effect(3, "EE2", "SE2")
            .with_effect(4, "D00", "C00");
        let track = import_module(&module);
        let starts: Vec<u32> = track.rows.iter().map(|row| row.sample_index).chain([track.sample_count]).collect();
        assert_eq!(starts, [0, 12, 18, 21, 30, 33].map(|half_ticks| half_ticks * TICK / 2), "{format:?}");
    }
}

#[test]
fn pattern_loop_is_unrolled() {
    for format in FORMATS {
        let module = TestModule::new(format, 1).with_effect(1, "E60", "SB0").with_effect(2, "E62", "SB2");
        let track = import_module(&module.with_effect(3, "D00", "C00"));
        assert_eq!(track.rows.iter().map(|row| row.row).collect::<Vec<_>>(), [0, 1, 2, 1, 2, 1, 2, 3], "{format:?}");
    }
}

#[test]
fn backward_jump_starts_the_loop_after_an_intro() {
    for format in FORMATS {
        let track =
            import_module(&TestModule::new(format, 2).with_effect(70, "B01", "B01").with_effect(70, "D02", "C02"));
        assert_eq!(track.loop_range, Some(66 * ROW..71 * ROW), "{format:?}");
        assert_eq!(track.sample_count, 71 * ROW);
    }
}

#[test]
fn restart_position_starts_the_loop_after_an_intro() {
    for format in [ModuleFormat::Mod, ModuleFormat::Xm] {
        let mut module = TestModule::new(format, 2);
        module.restart_order = 1;
        assert_eq!(import_module(&module).loop_range, Some(64 * ROW..128 * ROW), "{format:?}");
    }
}

#[test]
fn note_rings_over_the_loop_point_without_a_click() {
    for format in FORMATS {
        // The first pass is silent until row 2. In the second, the note of row 3 is still sounding there.
        let module = TestModule::new(format, 1).with_note(2, 60).with_channel_note(3, 1, 55);
        let track = import_module(&module.with_effect(3, "D00", "C00"));
        let (end, tail_end) = (track.sample_count, track.sample_count + track.loop_tail_count);
        assert_eq!(track.loop_tail_count, 4 * ROW);
        assert_eq!(measure_peaks(&track, 0..2 * ROW), [0, 0]);
        assert!(measure_peaks(&track, end + ROW..end + 2 * ROW)[0] > 5000, "{format:?}");

        // The mixer plays the tail twice in a row, as it is as long as the loop.
        let samples = [decode_range(&track, end - TICK..tail_end), decode_range(&track, end..end + TICK)].concat();
        let max_jump = samples.windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0])).max().unwrap();
        assert!(max_jump < 1200, "{format:?} jumps by {max_jump}");
        assert_eq!(measure_peaks(&track, tail_end..tail_end + TICK), [0, 0]);
    }
}

#[test]
fn song_that_fades_out_is_heard_again_without_its_last_note() {
    for format in [ModuleFormat::Xm, ModuleFormat::It] {
        let module = TestModule::new(format, 1).with_note(1, 60).with_effect(2, "G00", "V00");
        let track = import_module(&module.with_effect(3, "D00", "C00"));
        let end = track.sample_count;
        assert_eq!(measure_peaks(&track, end..end + ROW), [0, 0], "{format:?}");
        assert_eq!(decode_range(&track, end + ROW..end + 2 * ROW), decode_range(&track, ROW..2 * ROW));
    }
}

#[test]
fn seek_gives_the_same_samples_as_playing() {
    for format in FORMATS {
        let module = TestModule::new(format, 1).with_note(0, 60).with_effect(1, "103", "F03");
        let track = import_module(&module.with_channel_note(2, 1, 67).with_effect(3, "448", "H48"));
        let played = decode_range(&track, 0..6 * ROW);
        let mut decoder = open_track(&track);
        for start in [5 * ROW + 17, 3, 3 * ROW + TICK, 2 * ROW - 9] {
            let mut samples = [[0; 2]; 1500];
            decoder.read_samples(start, &mut samples).unwrap();
            assert!(samples == played[start as usize..][..1500], "{format:?} at {start}");
        }
    }
}

#[test]
fn note_from_the_first_row_still_sounds_after_a_seek_past_a_checkpoint() {
    // Ticks of 4 channels cost 1,536 for each pattern, so the last patterns follow a checkpoint.
    let module = TestModule::new(ModuleFormat::Xm, 30).with_channel_note(0, 3, 60);
    let track = import_module(&module);
    let first_peak = measure_peaks(&track, ROW..2 * ROW)[0];
    assert_near(measure_peaks(&track, track.sample_count - ROW..track.sample_count)[0], first_peak.into(), 0.01);
    assert!(track.data.len() < module.to_bytes().len());
}
