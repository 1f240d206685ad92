//! Tracks in a real window: the captured output of Fireflies is compared with its music file.
//!
//! On a loaded machine the game loses ticks and the music seeks to follow it. So each check repeats until an attempt
//! is undisturbed, and expected offsets come from the game's recording, never from a clock.

mod capture;
mod reference;

use std::path::{Path, PathBuf};

use capture::{AudioCapture, SAMPLE_RATE, to_sample_count};
use oxcade::TICKS_PER_SECOND;
use reference::{MusicMatch, ReferenceMusic};

use crate::audio::create_audio_fixture;
use crate::fixture::{DisplayFixture, OXCADE_EXECUTABLE, wait_until};

const MUSIC_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/fireflies/audio/night.ogg");
/// The duration of each part of the capture that is compared.
const WINDOW_SECONDS: f32 = 0.1;
const FADE_IN_SECONDS: f32 = 0.02;
const MAX_BURST_WINDOW_COUNT: usize = 15;
/// The most that the music may differ from the run's offset, which is three ticks.
const MAX_OFFSET_ERROR_SECONDS: f64 = 0.05;
const MIN_CORRELATION: f32 = 0.9;

struct CapturedGame<'a> {
    fixture: &'a DisplayFixture,
    capture: AudioCapture,
    music: ReferenceMusic,
}

/// A sample of the capture, and the music's expected offset at it.
#[derive(Clone, Copy)]
struct SyncPoint {
    sample_index: usize,
    offset_seconds: f64,
}

impl SyncPoint {
    /// Returns the point that is `seconds` later, if the music plays continuously.
    fn shift(self, seconds: f32) -> Self {
        let sample_index = self.sample_index.saturating_add_signed((seconds * SAMPLE_RATE as f32) as isize);
        Self { sample_index, offset_seconds: self.offset_seconds + f64::from(seconds) }
    }
}

fn get_executable_path() -> PathBuf {
    let path = Path::new(OXCADE_EXECUTABLE).with_file_name("fireflies");
    assert!(path.exists(), "{} is missing; ./x test builds it", path.display());
    path
}

impl CapturedGame<'_> {
    /// Pauses and resumes the game, and then runs the xdotool `commands`, each of which has a leading space.
    ///
    /// Returns the music's last sample before the pause, and its first sample after it.
    fn pause_and_resume(&self, commands: &str) -> [SyncPoint; 2] {
        self.fixture.run_xdotool("key Escape");
        let end_index = self.capture.wait_for_track_end();
        let recording = self.fixture.read_file("run.replay");
        let resume_index = self.capture.count_samples();
        self.fixture.run_xdotool(&format!("key Escape{commands}"));
        let start_index = self.capture.wait_for_track_start(resume_index);
        let offset_seconds = self.compute_final_offset(recording);
        [end_index, start_index].map(|sample_index| SyncPoint { sample_index, offset_seconds })
    }

    /// Returns the music's offset at the end of `recording`, in seconds. The first press starts the game and its music.
    fn compute_final_offset(&self, recording: String) -> f64 {
        self.fixture.write_file("query.txt", &(recording + "ask marks\n"));
        let mut command = self.fixture.build_command(get_executable_path().to_str().unwrap());
        let output = command.args(["run", "--script", "query.txt"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let first_line = output.stdout.split(|&byte| byte == b'\n').next().unwrap();
        let markers: serde_json::Value = serde_json::from_slice(first_line).unwrap();
        let start_tick = markers["input"][0][0].as_f64().unwrap() - 1.0;
        (markers["end"].as_f64().unwrap() - start_tick) / f64::from(TICKS_PER_SECOND)
    }

    fn match_window(&self, start: SyncPoint, tolerance_seconds: f64) -> MusicMatch {
        let end_index = start.sample_index + to_sample_count(WINDOW_SECONDS);
        wait_until("the window's samples", || (self.capture.count_samples() >= end_index).then_some(()));
        let captured = self.capture.copy_samples(start.sample_index, end_index);
        let found = self.music.find_match(&captured, start.offset_seconds, tolerance_seconds);
        println!("expected the offset {:.3} s, found {found:.3?}", start.offset_seconds);
        found
    }

    /// Returns the match just after the `resume` point, if that is the music alone, at its expected offset.
    fn match_resume(&self, resume: SyncPoint) -> Option<MusicMatch> {
        let found = self.match_window(resume.shift(FADE_IN_SECONDS), MAX_OFFSET_ERROR_SECONDS);
        (found.correlation > MIN_CORRELATION).then_some(found)
    }

    /// Returns the match after a pause, if the music resumes at the run's offset.
    fn try_pause(&self) -> Option<MusicMatch> {
        self.capture.wait_for_seconds(1.0);
        self.match_resume(self.pause_and_resume("")[1])
    }

    /// Returns the match after a rewind, if the run has moved back and the music has followed it.
    fn try_rewind(&self) -> Option<MusicMatch> {
        self.capture.wait_for_seconds(0.5);
        let [_, before] = self.pause_and_resume(" sleep 0.1 keydown r sleep 1.2 keyup r sleep 0.3");
        let [end, resume] = self.pause_and_resume("");
        // The music of a game that loses ticks gets ahead of it before it seeks, so this tolerance is wider.
        let last_window = end.shift(-FADE_IN_SECONDS - WINDOW_SECONDS);
        let found = self.match_window(last_window, 0.25);
        let has_moved_back = end.offset_seconds < before.offset_seconds - 0.25;
        self.match_resume(resume).filter(|_| has_moved_back && found.correlation > MIN_CORRELATION)
    }

    /// Returns the samples of a burst of effects, if the music is in every window of it and keeps its offset.
    fn try_burst(&self) -> Option<Vec<[f32; 2]>> {
        // Backspace makes the fox bark.
        let [_, resume] = self.pause_and_resume(" sleep 0.15 key --delay 35 --repeat 10 BackSpace");
        let mut found = self.match_resume(resume)?;
        let mut point = resume.shift(FADE_IN_SECONDS);
        let mut effect_window_count = 0;
        for _ in 0..MAX_BURST_WINDOW_COUNT {
            point = SyncPoint { offset_seconds: found.offset_seconds, ..point }.shift(WINDOW_SECONDS);
            // The mixer follows clock drift by less than a millisecond in each window.
            found = self.match_window(point, 0.001);
            if found.gain < 0.4 {
                return None;
            } else if found.correlation < MIN_CORRELATION {
                effect_window_count += 1;
            } else if effect_window_count >= 3 {
                return Some(self.capture.copy_samples(resume.sample_index, point.sample_index));
            }
        }
        None
    }
}

#[test]
fn music_is_stereo_and_keeps_its_offset_through_a_pause_a_rewind_and_effects() {
    let fixture = create_audio_fixture();
    let capture = AudioCapture::start(fixture.path("card"));
    let game = CapturedGame { fixture: &fixture, capture, music: ReferenceMusic::load(Path::new(MUSIC_PATH)) };
    let launcher = fixture.build_command(get_executable_path().to_str().unwrap());
    let _window = fixture.open_titled_console("Fireflies", launcher, "--scale 1 --seed 1 --record run.replay");
    game.capture.wait_for_track_start(0);
    fixture.run_xdotool("key Return");

    let found = wait_until("the run's offset after a pause", || game.try_pause());
    assert!((0.7..=1.0).contains(&found.gain), "the music is not near its own level: {found:?}");
    assert!((found.side_gain / found.gain - 1.0).abs() < 0.1, "the music has lost its stereo width: {found:?}");

    wait_until("the run's offset after a rewind", || game.try_rewind());

    let burst = wait_until("continuous music during a burst of effects", || game.try_burst());
    assert!(burst.as_flattened().iter().all(|value| value.abs() < 0.99), "the burst clips");
    assert!(!fixture.read_file("stderr").contains("warning"), "{}", fixture.read_file("stderr"));
}
