//! File structure, timing, controllers, loops and limits.

use super::*;

fn create_scale() -> TrackBuilder {
    TrackBuilder::new(0).with_keys(QUARTER, &[72, 74, 76, 77])
}

const SCALE_CHANGES: [(u32, u8); 4] = [(0, 72), (30, 74), (60, 76), (90, 77)];

#[test]
fn type_0_type_1_rmid_and_smpte_give_same_notes() {
    let type_1 = encode_file(1, 60, &[TrackBuilder::default(), create_scale()]);
    let size = type_1.len() as u32;
    let rmid = [b"RIFF", &(size + 12).to_le_bytes()[..], b"RMIDdata", &size.to_le_bytes(), &type_1].concat();
    // 30 frames per second of 4 pulses each. A tempo changes only the beats of such a file.
    let smpte = encode_file(1, 0xe204, &[create_scale().with_tempo(0, 250_000)]);
    assert_eq!(parse_directives(&arrange_bytes(&smpte, &[]).unwrap().text).beat_ticks[..3], [0, 15, 30]);
    for bytes in [encode_file(0, 60, &[create_scale()]), type_1, rmid, smpte] {
        let arrangement = arrange_bytes(&bytes, &[]).unwrap();
        assert_eq!(list_key_changes(&arrangement.text, 1), SCALE_CHANGES);
        assert_eq!(arrangement.warnings, [""; 0]);
    }
}

#[test]
fn running_status_continues_after_meta_event() {
    let track = TrackBuilder::new(0).with_event(0, &[0x90, 72, 100]).with_event(60, &[72, 0]).with_meta(60, 0x01, b"x");
    let track = track.with_event(60, &[74, 100]).with_event(240, &[74, 0]);
    assert_eq!(list_key_changes(&arrange_tracks(&[track]).text, 1), [(0, 72), (30, 74)]);
}

#[test]
fn notes_and_beats_follow_tempo_map_without_drift() {
    const TEMPOS: [u32; 4] = [461_538, 375_000, 612_345, 458_333];
    const BEATS_PER_TEMPO: u32 = 100;
    let conductor = (0..).zip(TEMPOS).fold(TrackBuilder::default(), |track, (index, tempo)| {
        track.with_tempo(index * BEATS_PER_TEMPO * QUARTER, tempo)
    });
    let keys = [72, 74, 76].repeat(TEMPOS.len() * BEATS_PER_TEMPO as usize);
    let text = arrange_tracks(&[conductor, TrackBuilder::new(0).with_keys(QUARTER / 3, &keys)]).text;
    let changes = list_key_changes(&text, 1);
    assert_eq!(changes.len(), keys.len());
    let mut expected_time = 0.0;
    for (index, &(tick, _)) in changes.iter().enumerate() {
        assert!((f64::from(tick) - expected_time).abs() < 0.501, "note {index} is at {tick}, not {expected_time}");
        expected_time += f64::from(TEMPOS[index / 3 / BEATS_PER_TEMPO as usize]) * 60e-6 / 3.0;
    }
    let expected_beats: Vec<u32> = changes.iter().step_by(3).map(|&(tick, _)| tick).collect();
    assert_eq!(parse_directives(&text).beat_ticks, expected_beats);
    assert!(text.starts_with("; @tempo 130*100 160*100 "), "{}", &text[..80]);
}

#[test]
fn time_signature_sets_beats_and_bars() {
    let track = TrackBuilder::new(0).with_time_signature(0, 3, 4).with_time_signature(3 * QUARTER, 6, 8);
    let text = arrange_tracks(&[track.with_keys(QUARTER, &[72, 74, 76, 77, 79])]).text;
    assert_eq!(parse_directives(&text).beat_ticks, [0, 30, 60, 90, 135]);
    assert!(text.contains("c5 d5 e5 | f5 g5 . |"), "{text}");
}

#[test]
fn sustain_pedal_holds_note_until_pedal_release_or_next_note() {
    let track = TrackBuilder::new(0).with_controller(0, 64, 127).with_keys(QUARTER / 2, &[72, 0, 74]);
    let text = arrange_tracks(&[track.with_controller(3 * QUARTER, 64, 0)]).text;
    assert_eq!(list_key_changes(&text, 1), [(0, 72), (30, 74), (90, 0)]);
}

#[test]
fn late_note_off_does_not_end_repeated_key() {
    let track = TrackBuilder::new(0).with_note(0, QUARTER + 1, 72, 100).with_note(QUARTER, QUARTER, 72, 100);
    assert!(arrange_tracks(&[track]).text.contains("c5 c5 .*2"));
}

#[test]
fn velocity_channel_volume_and_expression_scale_volume() {
    let track = TrackBuilder::new(0).with_note(0, 60, 72, 120).with_note(60, 60, 74, 60).with_note(120, 60, 76, 120);
    let track = track.with_controller(120, 7, 25).with_controller(180, 7, 100).with_controller(180, 11, 0);
    // The last note starts in silence and fades in.
    let text = arrange_tracks(&[track.with_note(180, 60, 77, 120).with_controller(200, 11, 85)]).text;
    assert!(text.contains("vol=12 c5 vol=6 d5 vol=3 e5 vol=8 f5"), "{text}");
}

#[test]
fn program_selects_waveform() {
    for (program, expected) in [(0, Wave::Pulse(50)), (25, Wave::Pulse(25)), (73, Wave::Triangle), (122, Wave::Noise)] {
        let text = arrange_tracks(&[TrackBuilder::new(0).with_program(program).with_keys(QUARTER, &[72])]).text;
        assert_eq!(list_voices(&text, 1)[0].wave, expected, "program {program}");
    }
}

#[test]
fn keys_out_of_range_move_by_an_octave() {
    assert_eq!(list_keys(&arrange_tracks(&[TrackBuilder::new(0).with_keys(120, &[1, 127])]).text, 1), [13, 115]);
}

#[test]
fn loop_markers_give_loop_directive() {
    let with_marker = |track: TrackBuilder, pulse, text: &str| track.with_meta(pulse, 0x06, text.as_bytes());
    for (track, expected) in [
        (create_scale(), None),
        (create_scale().with_controller(60, 111, 0), Some(30..120)),
        (with_marker(with_marker(create_scale(), 60, "loopStart"), 180, "[Loop End]"), Some(30..90)),
        (with_marker(create_scale(), 300, "loopEnd"), Some(0..150)),
    ] {
        assert_eq!(parse_directives(&arrange_tracks(&[track]).text).loop_ticks, expected);
    }
    let reversed = arrange_tracks(&[with_marker(with_marker(create_scale(), 180, "loopStart"), 60, "loopEnd")]);
    assert_eq!(reversed.warnings, ["the loop from tick 90 to 30 is empty, so it is ignored"]);
    assert_eq!(parse_directives(&reversed.text).loop_ticks, None);
}

#[test]
fn truncated_file_keeps_its_start_and_warns() {
    let bytes = encode_file(1, 60, &[create_scale(), create_scale()]);
    let arrangement = arrange_bytes(&bytes[..14 + 8 + 17], &[]).unwrap();
    assert_eq!(list_keys(&arrangement.text, 1), [72, 74, 0]);
    assert_eq!(
        arrangement.warnings,
        ["the file is truncated: it has 1 of 2 tracks", "track 1 is truncated or corrupt, so only its start was read"]
    );
}

#[test]
fn unusable_file_is_refused_with_reason() {
    let encode_track = |track| encode_file(1, 60, &[track]);
    let encode_long_note =
        |tempo, length| encode_track(TrackBuilder::new(0).with_tempo(0, tempo).with_note(0, length, 72, 9));
    // Each repeat is a delta time of 0, and the data of an event with running status.
    let encode_repeats = |status: u8, repeat_count| {
        let bytes = [vec![status, 1, 1], [0, 1, 1].repeat(repeat_count)].concat();
        encode_track(TrackBuilder::default().with_event(0, &bytes))
    };
    assert!(arrange_bytes(&encode_long_note(500_000, 3600 * QUARTER), &[]).is_ok());
    for (bytes, expected) in [
        (b"MThd".into(), "it is not a readable MIDI file"),
        (encode_file(1, 0, &[create_scale()]), "its time division is 0"),
        (encode_file(2, 60, &[create_scale(), create_scale()]), "type 2 are not supported"),
        (encode_track(TrackBuilder::default()), "the MIDI file has no notes"),
        (encode_long_note(500_000, 3601 * QUARTER), "lasts 31 minutes, and the limit is 30"),
        (encode_repeats(0x90, 200_000), "has 200001 notes, and the limit is 200000"),
        (encode_repeats(0xb0, 1_000_000), "more than 1000000 events"),
        (encode_long_note(1, 1 << 27), "more than 100000 beats"),
        (encode_track(TrackBuilder::new(0).with_keys(8, &[72; 20_001])), "notes and rests, and the limit is 20000"),
    ] {
        let error = arrange_bytes(&bytes, &[]).unwrap_err().to_string();
        assert!(error.starts_with("song.mid: ") && error.contains(expected), "{error}");
    }
}
