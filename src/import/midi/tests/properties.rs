//! Invariants that hold for any file, checked on seeded random ones.

use oxcade_core::Rng;

use super::*;

/// Returns a file with random notes, tempos, time signatures and controllers, and its number of notes.
fn create_random_file(rng: &mut Rng) -> (Vec<u8>, usize) {
    let pulse_count = *rng.pick(&[20, 600, 3000]).unwrap();
    let mut note_count = 0;
    let mut tracks = Vec::new();
    for _ in 0..rng.range(1..=6) {
        let mut track = TrackBuilder::new(rng.range(7..=10) as u8).with_program(rng.below(128) as u8);
        for index in 0..rng.range(1..=40) {
            let pulse = rng.below(pulse_count) as u32;
            track = match if index == 0 { 3 } else { rng.below(20) } {
                0 => track.with_tempo(pulse, 1 << rng.range(13..=21)),
                1 => track.with_time_signature(pulse, rng.below(13) as u8, 1 << rng.below(8)),
                2 => {
                    track.with_controller(pulse, *rng.pick(&[7, 64, 111, 120, 123]).unwrap(), rng.range(1..=127) as u8)
                }
                _ => {
                    note_count += 1;
                    track.with_note(pulse, rng.below(200) as u32, rng.below(128) as u8, rng.range(1..=127) as u8)
                }
            };
        }
        tracks.push(track);
    }
    (encode_file(1, 60, &tracks), note_count)
}

#[track_caller]
fn assert_consistent(arrangement: &Arrangement, seed: u64) {
    let tick_count = NoteScore::parse(&arrangement.text).unwrap().ticks();
    assert_eq!(parse_directives(&arrangement.text).beat_ticks.first(), Some(&0), "seed {seed}");
    for channel_text in arrangement.text.split("\n\n").skip(1) {
        assert_eq!(NoteScore::parse(channel_text).unwrap().ticks(), tick_count, "seed {seed}");
    }
    for track in &arrangement.tracks {
        assert_eq!(track.kept_count + track.dropped_count, track.note_count, "seed {seed}");
    }
}

#[test]
fn random_file_gives_valid_text_and_accounts_for_every_note() {
    for seed in 0..100 {
        let (bytes, note_count) = create_random_file(&mut Rng::new(seed));
        let arrangement = arrange_bytes(&bytes, &[]).unwrap();
        assert_consistent(&arrangement, seed);
        assert_eq!(arrangement.tracks.iter().map(|track| track.note_count).sum::<usize>(), note_count, "seed {seed}");
    }
}

#[test]
fn corrupt_file_gives_valid_text_or_error() {
    let mut error_count = 0;
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let (mut bytes, _) = create_random_file(&mut rng);
        for _ in 0..4 {
            let index = rng.below(bytes.len() as i32) as usize;
            bytes[index] = rng.below(256) as u8;
        }
        if rng.chance(50) {
            bytes.truncate(rng.below(bytes.len() as i32) as usize);
        }
        match arrange_bytes(&bytes, &[]) {
            Ok(arrangement) => assert_consistent(&arrangement, seed),
            Err(_) => error_count += 1,
        }
    }
    assert!((1..50).contains(&error_count), "{error_count}");
}
