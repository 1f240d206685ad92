//! The choice of notes and channels, the report, and the layout of the text.

use super::*;

const MELODY: [u8; 8] = [72, 74, 76, 77, 79, 77, 76, 74];
const BASS: [u8; 4] = [36, 43, 41, 43];

/// Returns two bars of triads, drums, bass and melody, which need six channels.
fn create_band() -> [TrackBuilder; 4] {
    let strings = TrackBuilder::new(0).with_name("Strings").with_program(48);
    [
        strings.with_keys(4 * QUARTER, &[60, 62]).with_keys(4 * QUARTER, &[64, 65]).with_keys(4 * QUARTER, &[67, 69]),
        TrackBuilder::new(9).with_keys(QUARTER / 2, &[42; 16]).with_keys(QUARTER, &[36, 38].repeat(4)),
        TrackBuilder::new(1).with_program(33).with_keys(2 * QUARTER, &BASS),
        TrackBuilder::new(2).with_name("Flute").with_program(73).with_keys(QUARTER, &MELODY),
    ]
}

#[test]
fn band_gives_readable_text_with_melody_bass_and_drums() {
    let expected = "\
; @tempo 120

; Track 4: Flute
1:
step=30 triangle attack=1 vibrato=2 vol=12 c5 d5 e5 f5 | g5 f5 e5 d5 | ; bar 1

; Track 1: Strings
2:
step=30 pulse duty=35 attack=3 vibrato=2 vol=12 g4*4 | a4*4 | ; bar 1

; Track 3: bass
3:
step=30 triangle vol=12 c2*2 g2*2 | f2*2 g2*2 | ; bar 1

; Track 2: drums
4:
[step=15 noise decay=6 vol=12 c2 vol=5 c8 vol=12 c5 vol=5 c8 vol=12 c2 vol=5 c8 vol=12 c5 vol=5 c8]2 | ; bar 1
";
    assert_eq!(arrange_tracks(&create_band()).text, expected);
}

#[test]
fn report_counts_dropped_notes_and_names_their_bars() {
    let mut tracks = create_band().to_vec();
    tracks.push(TrackBuilder::new(3).with_keys(QUARTER, &MELODY[..2]));
    let reports = arrange_tracks(&tracks).tracks;
    let counts: Vec<_> =
        reports.iter().map(|track| (track.kept_count, track.dropped_count, track.unison_count)).collect();
    assert_eq!(counts, [(2, 4, 0), (16, 8, 0), (4, 0, 0), (8, 0, 0), (0, 2, 2)]);
    assert_eq!(reports[0].dropped_bars, [1, 2]);
    assert_eq!(reports[4].dropped_bars, [0; 0]);
}

#[test]
fn piano_chords_keep_highest_and_lowest_notes() {
    let voices = [&MELODY[..4], &[67; 4], &[64; 4], &[60; 4], &[55; 4], &BASS];
    let piano = voices.into_iter().fold(TrackBuilder::new(0), |track, keys| track.with_keys(QUARTER, keys));
    let arrangement = arrange_tracks(&[piano]);
    assert_eq!(list_keys(&arrangement.text, 1), MELODY[..4]);
    assert_eq!(list_keys(&arrangement.text, 3), BASS);
    assert_eq!(arrangement.tracks[0].kept_count, 16);
}

#[test]
fn short_phrase_outranks_long_repeated_notes() {
    let mut tracks = create_band()[1..3].to_vec();
    tracks.extend([67, 71].map(|key| TrackBuilder::new(key % 8).with_keys(QUARTER / 2, &[key; 64])));
    let phrase =
        TrackBuilder::new(4).with_keys(QUARTER / 4, &[84, 89, 96, 91]).with_keys(QUARTER / 4, &[81, 86, 93, 88]);
    tracks.push(phrase);
    assert_eq!(list_keys(&arrange_tracks(&tracks).text, 1)[..4], [84, 89, 96, 91]);
}

#[test]
fn legato_line_stays_on_one_channel() {
    let notes = (0..).zip(MELODY);
    let track = notes.fold(TrackBuilder::new(0), |track, (index, key)| track.with_note(index * 60, 75, key, 100));
    let arrangement = arrange_tracks(&[track]);
    assert_eq!(list_keys(&arrangement.text, 1)[..8], MELODY);
    assert_eq!(arrangement.tracks[0].channels, [1]);
}

#[test]
fn tracks_are_selected_by_number_or_name() {
    let bytes = encode_file(1, 60, &create_band());
    let arrangement = arrange_bytes(&bytes, &["strings", "3"]).unwrap();
    let kept_counts: Vec<_> = arrangement.tracks.iter().map(|track| (track.is_selected, track.kept_count)).collect();
    assert_eq!(kept_counts, [(true, 6), (false, 0), (true, 4), (false, 0)]);
    assert_eq!(
        arrange_bytes(&bytes, &["Oboe"]).unwrap_err().to_string(),
        "song.mid: no track with notes has the name \"Oboe\"\n  \
         the tracks are 1 \"Strings\", 2 \"drums\", 3 \"bass\", 4 \"Flute\""
    );
}

#[test]
fn type_0_file_has_a_track_for_each_midi_channel() {
    let events = create_band().into_iter().flat_map(|track| track.events).collect();
    let arrangement = arrange_bytes(&encode_file(0, 60, &[TrackBuilder { midi_channel: 0, events }]), &["10"]).unwrap();
    let tracks: Vec<_> =
        arrangement.tracks.iter().map(|track| (track.number, &track.name[..], track.kept_count)).collect();
    assert_eq!(tracks, [(1, "ensemble", 0), (2, "bass", 0), (3, "pipe", 0), (10, "drums", 16)]);
}

#[test]
fn track_name_stays_inside_its_comment() {
    let text = arrange_tracks(&[TrackBuilder::new(0).with_name("a\n; @loop 9\r2: c4\0").with_keys(240, &[72])]).text;
    assert!(text.contains("; Track 1: a ; @loop 9 2: c4\n1:\n"), "{text}");
    assert_eq!(parse_directives(&text).loop_ticks, None);
}

#[test]
fn note_before_bar_line_starts_its_bar() {
    let track = TrackBuilder::new(0).with_note(0, 236, 72, 100).with_note(236, 244, 70, 100);
    let text = arrange_tracks(&[track.with_meta(0, 0x59, &[0xff, 0])]).text;
    assert_eq!(list_key_changes(&text, 1), [(0, 72), (118, 70)]);
    assert!(text.contains("| bb4*") && !text.contains('-'), "{text}");
}
