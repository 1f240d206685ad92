use oxcade::testing::Harness;

use super::{CHART, LANES, Rhythm};

#[test]
fn golden_frames_and_sound_match() {
    Harness::of::<Rhythm>().with_sound().check_folder("examples/rhythm/golden");
}

/// Plays the whole song, pressing each note's button `delay_ticks` after its beat, and returns the score.
fn play_song(delay_ticks: u32) -> Option<u64> {
    let mut script = format!("press a\nwait {}\n", 30 + delay_ticks);
    for lane in &CHART[1..] {
        script += &match LANES.get(usize::from(lane.wrapping_sub(b'0'))) {
            Some((button, ..)) => format!("press {0}\nwait 1\nrelease {0}\nwait 29\n", button.name()),
            None => "wait 30\n".into(),
        };
    }
    Harness::of::<Rhythm>().state(&script)["score"].as_u64()
}

#[test]
fn score_depends_on_the_ticks_between_a_beat_and_its_press() {
    let note_count = CHART.iter().filter(|lane| lane.is_ascii_digit()).count() as u64;
    assert_eq!([0, 6, 7].map(play_song), [Some(100 * note_count), Some(40 * note_count), Some(0)]);
}

#[test]
fn song_can_be_played_again_after_its_end() {
    assert_eq!(Harness::of::<Rhythm>().state("tap a\nwait 1200\ntap a\nwait 119\ntap down")["score"], 100);
}

#[test]
fn manual_quotes_this_example() {
    let manual = include_str!("../../docs/audio.md");
    let section = manual.split("\n## ").find(|section| section.starts_with("Rhythm")).unwrap();
    let excerpt = section.split("```").find_map(|block| block.strip_prefix("rust\n")).unwrap();
    for line in excerpt.lines().filter(|line| !line.trim_start().starts_with("//")) {
        assert!(include_str!("main.rs").contains(line.trim()), "main.rs does not have: {line}");
    }
}
