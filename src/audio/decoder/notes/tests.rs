use oxcade_core::{Rng, Sound};

use super::*;

const SONG: &str = "step=5
    1: duty=25 vibrato=4 [c5 e5>g5*3 . duty=50 attack=3 decay=9 sustain=40 b4*5]24
    2: triangle c3*2 g2
    4: noise decay=6 c7 c2*2 pulse a3";

fn read_range(decoder: &mut NotesDecoder, start: u32, sample_count: u32) -> Vec<i16> {
    let mut samples = vec![[1; 2]; sample_count as usize];
    decoder.read_samples(start, &mut samples).unwrap();
    assert!(samples.iter().all(|[left, right]| left == right));
    samples.iter().map(|sample| sample[0]).collect()
}

#[test]
fn samples_equal_chip_output_until_final_fade() {
    static CHIP_SOUND: Sound = Sound::new("1: [c5 e5>g5]2 2: triangle c3*4 4: noise decay=6 [c7]4");
    let mut decoder = NotesDecoder::new(b"1: c5 e5>g5 2: triangle c3*4 4: noise decay=6 c7").unwrap();
    let mut synth = Synth::new(SAMPLE_RATE);
    let mut expected = vec![0; 24 * SAMPLES_PER_TICK as usize];
    for (frame, samples) in CHIP_SOUND.audio_frames().zip(expected.chunks_mut(SAMPLES_PER_TICK as usize)) {
        synth.render(&frame, samples);
    }
    let actual = read_range(&mut decoder, 0, 25 * SAMPLES_PER_TICK);
    let fade_start = expected.len() - FADE_SAMPLE_COUNT as usize;
    assert_eq!(actual[..fade_start], expected[..fade_start]);
    assert!(actual[expected.len() - 1..].iter().all(|&value| value == 0));
}

#[test]
fn seek_gives_samples_of_sequential_read() {
    let text = format!("; @loop 33 420\n{SONG}");
    let sample_count = 1201 * SAMPLES_PER_TICK;
    let expected = read_range(&mut NotesDecoder::new(text.as_bytes()).unwrap(), 0, sample_count);
    let mut reused_decoder = NotesDecoder::new(text.as_bytes()).unwrap();
    let mut rng = Rng::new(7);
    let random_starts = (0..20).map(|_| rng.below(sample_count as i32 - 1000) as u32);
    let starts_near_reset = (RESET_INTERVAL - 30..RESET_INTERVAL + 3).rev().map(|tick| tick * SAMPLES_PER_TICK);
    for start in random_starts.chain(starts_near_reset) {
        let expected = &expected[start as usize..][..1000];
        assert_eq!(read_range(&mut reused_decoder, start, 1000), expected, "{start}");
        assert_eq!(read_range(&mut NotesDecoder::new(text.as_bytes()).unwrap(), start, 1000), expected, "{start}");
    }
    assert_eq!(read_range(&mut reused_decoder, u32::MAX, 3), [0; 3]);
}

#[test]
fn loop_inside_held_note_has_no_discontinuity() {
    for (directive, start_tick, end_tick) in [("", 0, 30), ("; @loop 7", 7, 30), ("; @loop 7 20", 7, 20)] {
        let mut decoder = NotesDecoder::new(format!("{directive}\ntriangle vol=15 step=30 b2").as_bytes()).unwrap();
        let mut samples = read_range(&mut decoder, end_tick * SAMPLES_PER_TICK - 400, 400);
        samples.extend(read_range(&mut decoder, start_tick * SAMPLES_PER_TICK, 400));
        assert!(samples.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 200), "{directive}");
        assert!(samples.iter().any(|&value| value > 7000), "{directive}");
    }
}

#[test]
fn reset_falls_between_notes_and_has_no_discontinuity() {
    let mut decoder = NotesDecoder::new(b"triangle vol=15 step=100 [b2]11").unwrap();
    let samples = read_range(&mut decoder, 995 * SAMPLES_PER_TICK, 35 * SAMPLES_PER_TICK);
    assert!(samples.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 200));
    let silent_indices: Vec<usize> = (1..samples.len()).filter(|&index| samples[index - 1..=index] == [0, 0]).collect();
    let note_start = 5 * SAMPLES_PER_TICK as usize;
    assert!(silent_indices.contains(&note_start));
    assert!(silent_indices.iter().all(|index| index.abs_diff(note_start) < FADE_SAMPLE_COUNT as usize));
}

#[test]
fn tempo_directives_give_beats_without_drift() {
    let parse_beats = |text, tick_count| Directives::parse(text, tick_count).unwrap().beat_ticks;
    assert_eq!(parse_beats("; @tempo 120*2\n c4\n ;@tempo 180*1 ; faster", 121), [0, 30, 60, 80, 100, 120]);
    assert_eq!(parse_beats("; @tempo 130", 200_000)[130 * 55], 3600 * 55);
    assert_eq!(Directives::parse("; the @tempo is free\nc4 ; @loop 1", 6), Ok(Directives::default()));
}

#[test]
fn invalid_directive_reports_line() {
    for (text, message) in [
        ("\n; @tempo fast", "line 2: 'fast' is not a tempo"),
        ("; @tempo 0", "line 1: '0' is not a tempo"),
        ("; @tempo NaN", "line 1: 'NaN' is not a tempo"),
        ("; @tempo 3601", "line 1: '3601' is not a tempo"),
        ("; @tempo", "line 1: @tempo has no value"),
        ("; @tempo 120\n; @tempo 90", "line 2: the tempo before '90' has no beat count"),
        ("; @loop", "line 1: @loop needs a start tick"),
        ("; @loop 60", "line 1: the loop from tick 60 to 60 is empty or past the end"),
        ("; @loop 0 61", "line 1: the loop from tick 0 to 61"),
        ("; @loop 1\n; @loop 2", "line 2: the text already has a @loop"),
    ] {
        let error = Directives::parse(text, 60).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
