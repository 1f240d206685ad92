//! End-to-end tests of the `oxcade-tools` executable, without a display.

#[path = "command_line/data.rs"]
mod data;
#[path = "command_line/output_files.rs"]
mod output_files;
#[path = "command_line/preview.rs"]
mod preview;
#[path = "command_line/preview_audio.rs"]
mod preview_audio;
#[path = "command_line/queries.rs"]
mod queries;

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::process::{Command, Output, Stdio};

use image::AnimationDecoder;
use serde_json::Value;
use tempfile::TempDir;

const TOOLS_EXECUTABLE: &str = env!("CARGO_BIN_EXE_oxcade-tools");
const SNAKE_SCRIPT: &str = "cart snake\nseed 7\ntap a\nwait 150\ntap up left\nwait 30\n";

/// A temporary directory that is both the working directory and `HOME` of the commands under test.
struct TestDirectory(TempDir);

impl TestDirectory {
    fn with_files(files: &[(&str, &str)]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(directory.path().join(name), text).unwrap();
        }
        Self(directory)
    }

    fn build_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("HOME", self.0.path()).env_remove("XDG_DATA_HOME").env_remove("DISPLAY");
        command
    }

    fn run_tools(&self, args: &str) -> Output {
        self.build_command(TOOLS_EXECUTABLE).args(args.split(' ')).output().unwrap()
    }

    #[track_caller]
    fn assert_success(&self, args: &str) -> String {
        let output = self.run_tools(args);
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn assert_failure(&self, args: &str, expected_status: i32, expected_stderr: &str) {
        let output = self.run_tools(args);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(expected_status) && stderr.contains(expected_stderr),
            "{args}: {}: {stderr}",
            output.status
        );
    }

    fn run_for_state(&self, args: &str) -> Value {
        serde_json::from_str(self.assert_success(args).lines().last().unwrap()).unwrap()
    }

    fn read_file(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn read_image(&self, name: &str) -> image::RgbaImage {
        image::load_from_memory(&self.read_file(name)).unwrap().into_rgba8()
    }

    fn list_file_names(&self, directory: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(directory)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn version_list_and_completions_are_printed() {
    let directory = TestDirectory::with_files(&[]);
    assert_eq!(directory.assert_success("--version"), concat!("oxcade-tools ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(directory.assert_success("list").contains("--set speed=3  (1 to 5)\n"));
    assert!(directory.assert_success("completions bash").contains("--every"));
}

#[test]
fn run_prints_state_and_flags_override_script_header() {
    let directory = TestDirectory::with_files(&[
        ("game.txt", SNAKE_SCRIPT),
        ("lose.txt", "tap a\nwait 900"),
        ("words.csv", "Word;Clue\nOtter;Swims"),
    ]);
    let line = directory.assert_success("run --script game.txt");
    assert!(line.starts_with(r#"{"tick":182,"screen":"cart","cart":"snake","frame":""#), "{line}");
    assert_eq!(directory.assert_success("run snake --seed 7 --script game.txt"), line);
    assert_ne!(directory.assert_success("run --seed 8 --script game.txt"), line);
    assert_ne!(directory.assert_success("run --set speed=5 --script game.txt"), line);
    assert_eq!(directory.run_for_state("run")["screen"], "picker");
    assert_eq!(directory.run_for_state("run hangman --file words.csv --script lose.txt")["state"]["word"], "OTTER");
    assert_eq!(directory.run_for_state("run snake --script lose.txt")["state"]["phase"], "lost");
    assert_eq!(
        directory.list_file_names("."),
        ["game.txt", "lose.txt", "words.csv"],
        "a finished game must not be stored"
    );
}

#[test]
fn run_reads_script_interactively_from_stdin() {
    let directory = TestDirectory::with_files(&[]);
    let mut command = directory.build_command(TOOLS_EXECUTABLE);
    let mut child =
        command.args(["run", "hangman", "--script", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut query_state = |script: &str| {
        writeln!(input, "{script}\nshow").unwrap();
        serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["state"].clone()
    };
    let mut state = query_state("tap a");
    for letter in state["word"].as_str().unwrap().to_owned().chars() {
        if state["phase"] == "playing" {
            state = query_state(&format!("type {letter}\ntap a"));
        }
    }
    assert_eq!(state["phase"], "won");
    // Close stdout first: a broken pipe while printing the final state must not fail the command.
    drop(lines);
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn invalid_input_exits_1_with_location_and_invalid_usage_exits_2() {
    let directory = TestDirectory::with_files(&[
        ("bad.txt", "tap a\nwiat 3"),
        ("maze.txt", "....\n..>.\n.@..\n...."),
        ("zero.txt", "\0\0"),
    ]);
    fs::File::create(directory.0.path().join("huge.txt")).unwrap().set_len(1 << 33).unwrap();
    directory.assert_failure(
        "run --script bad.txt",
        1,
        "error: bad.txt:2: 'wiat' is not a script command\n  did you mean 'wait'?",
    );
    directory.assert_failure("run snkae", 1, "error: there is no cart called 'snkae'\n  did you mean 'snake'?");
    directory.assert_failure("run snake --file maze.txt", 1, "error: maze.txt:3: '@'");
    directory.assert_failure("run snake --set speed=9", 1, "valid values: 1 to 5");
    directory.assert_failure("run --script none.txt", 1, "error: none.txt: cannot read it");
    directory.assert_failure("run --script zero.txt", 1, "error: zero.txt: this is not a text file");
    directory.assert_failure("run hangman --file huge.txt", 1, "error: huge.txt: the file is larger than 32 MB");
    directory.assert_failure("dump --out x.jpg", 1, "end it in .png, .gif, .wav or .state");
    directory.assert_failure("dump --out bad.txt/x.png", 1, "x.png: cannot write it");
    directory.assert_failure("dump --script bad.txt --out x.gif", 1, "bad.txt:2");
    directory.assert_failure("dump --scale 25 --out x.png", 2, "1..=24");
    directory.assert_failure("run snake --set speed", 2, "KEY=VALUE");
    assert_eq!(directory.list_file_names("."), ["bad.txt", "huge.txt", "maze.txt", "zero.txt"]);
}

#[test]
fn dump_scales_exactly_and_numbers_every_nth_frame() {
    let directory = TestDirectory::with_files(&[("game.txt", SNAKE_SCRIPT)]);
    directory.assert_success("dump --script game.txt --out one.png");
    directory.assert_success("dump --script game.txt --scale 5 --out deep/five.PNG");
    directory.assert_success("dump --script game.txt --every 91 --out frames");
    let one = directory.read_image("one.png");
    let five = directory.read_image("deep/five.PNG");
    assert_eq!(five, image::RgbaImage::from_fn(1600, 900, |x, y| one[(x / 5, y / 5)]));
    assert_eq!(directory.list_file_names("frames"), ["00000091.png", "00000182.png"]);
    assert_eq!(directory.read_image("frames/00000182.png"), one);
}

#[test]
fn dump_applies_the_crt_filter_to_a_png_and_a_gif() {
    let directory = TestDirectory::with_files(&[("game.txt", SNAKE_SCRIPT)]);
    directory.assert_success("dump --script game.txt --scale 3 --out sharp.png");
    directory.assert_success("dump --script game.txt --filter CRT --out crt.png");
    directory.assert_success("dump --script game.txt --filter crt --every 60 --out crt.gif");
    let [sharp, crt] = ["sharp.png", "crt.png"].map(|name| directory.read_image(name));
    assert!(sharp.dimensions() == crt.dimensions() && sharp != crt);
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(directory.read_file("crt.gif"))).unwrap();
    assert!(image::AnimationDecoder::into_frames(gif).last().unwrap().unwrap().into_buffer() == crt);
    directory.assert_failure("dump snake --filter crt --scale 1 --out x.png", 1, "--scale 2 or more");
}

#[test]
fn gif_has_exact_frames_total_duration_and_minimum_delay() {
    let directory = TestDirectory::with_files(&[("game.txt", &format!("{SNAKE_SCRIPT}tap start\nwait 57"))]);
    directory.assert_success("dump --script game.txt --scale 2 --out game.gif");
    directory.assert_success("dump --script game.txt --scale 2 --every 2 --out frames");
    let mut expected: Vec<_> = directory
        .list_file_names("frames")
        .iter()
        .map(|name| directory.read_image(&format!("frames/{name}")))
        .collect();
    expected.dedup();
    let gif = image::codecs::gif::GifDecoder::new(Cursor::new(directory.read_file("game.gif"))).unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    assert!(frames.iter().map(image::Frame::buffer).eq(&expected));
    let delays: Vec<u32> = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).collect();
    assert_eq!((delays.iter().sum::<u32>(), delays.iter().min()), (4000, Some(&30)));
}

#[test]
fn wav_has_expected_pitch_and_duration() {
    // Moving the picker's cursor plays the note e5 (659 Hz) for two ticks.
    let directory = TestDirectory::with_files(&[("blip.txt", "wait 10\ntap right\nwait 49")]);
    directory.assert_success("dump --script blip.txt --out blip.wav");
    let mut wav = hound::WavReader::new(Cursor::new(directory.read_file("blip.wav"))).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().bits_per_sample, wav.duration()), (48_000, 16, 48_000));
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    let first = samples.iter().position(|&sample| sample != 0).unwrap();
    let last = samples.iter().rposition(|&sample| sample != 0).unwrap();
    assert!(first == 8000 && (9600..9700).contains(&last), "{first} to {last}");
    let falling_edges: Vec<usize> =
        (1..samples.len()).filter(|&index| samples[index - 1] > 0 && samples[index] <= 0).collect();
    assert!((falling_edges[20] - falling_edges[0]).abs_diff(48_000 * 20 / 659) <= 1, "{falling_edges:?}");
}

#[test]
fn verify_reports_first_mismatched_tick() {
    let replay = include_str!("../../tests/replays/snake-2.replay");
    let directory = TestDirectory::with_files(&[
        ("good", replay),
        ("bad", &replay.replacen("+u", "+d", 1)),
        ("typed", SNAKE_SCRIPT),
    ]);
    assert!(directory.assert_success("verify good").starts_with("ok  good: "));
    directory.assert_failure("verify bad", 1, "no longer matches at tick ");
    directory.assert_failure("verify typed", 1, "it has no checksums");
    directory.assert_failure("verify good bad typed", 1, "2 of 3 replays failed");
    directory.assert_failure("run --script bad", 1, "no longer matches");
    let (_, closed) = std::io::pipe().unwrap();
    let status = directory
        .build_command(TOOLS_EXECUTABLE)
        .args(["verify", "good", "bad"])
        .stdout(closed)
        .stderr(Stdio::null())
        .status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn verify_names_the_value_and_the_tick_from_a_state_log() {
    let replay = include_str!("../../tests/replays/snake-2.replay");
    let directory = TestDirectory::with_files(&[
        ("good.replay", replay),
        ("bad.replay", &replay.replacen("+u", "+d", 1)),
        ("typed.txt", SNAKE_SCRIPT),
    ]);
    directory.assert_failure("verify bad.replay", 1, "`heading` is \"");
    directory.assert_failure("dump --script bad.replay --out bad.state", 1, "no longer matches");
    assert!(!directory.0.path().join("bad.state").exists());
    directory.assert_failure("dump --seed 3 --script typed.txt --out typed.state", 1, "from a script file alone");
    for (script, log) in [("good.replay", "good.state"), ("typed.txt", "typed.state")] {
        directory.assert_success(&format!("dump --script {script} --out {log}"));
        assert!(directory.assert_success(&format!("verify {script}")).contains("every tick matches"));
        let log_path = directory.0.path().join(log);
        let text = fs::read_to_string(&log_path).unwrap();
        fs::write(&log_path, text.replace("note \"new_best\"", "note \"record\"")).unwrap();
        assert!(directory.assert_success(&format!("verify {script}")).contains("`new_best` is new in the state"));
        fs::write(&log_path, text.replace("add \"score\"\n  0=0", "add \"score\"\n  0=0 1=4")).unwrap();
        directory.assert_failure(&format!("verify {script}"), 1, "`score` is 0, expected 4, from tick 1");
    }
}

#[test]
fn playtest_without_fault_writes_no_file() {
    let directory = TestDirectory::with_files(&[]);
    assert_eq!(
        directory.assert_success("playtest hangman --ticks 7000 --set instant=on"),
        "ok  hangman: 7000 ticks, no fault\n"
    );
    assert_eq!(directory.list_file_names("."), [""; 0]);
}

#[test]
fn scores_prints_a_table_or_json() {
    let format_score_line = |player: &str, score: i32, practice: bool| {
        let date = format!("2027-01-{:02}T09:00:00+00:00", score / 10);
        let score = serde_json::json!({"player": player, "cart": "snake", "mode": "Classic", "score": score, "date": date, "practice": practice});
        format!("{}\n", serde_json::json!({"format": 1, "score": score}))
    };
    let journal = [
        format_score_line("Ada", 10, false),
        format_score_line("\u{1b}[2J", 30, false),
        format_score_line("Ada", 80, true),
        format_score_line("ada", 40, false),
    ]
    .concat();
    let directory = TestDirectory::with_files(&[("journal.jsonl", &journal)]);
    let table = "\
CART   MODE     PLAYER  BEST  DATE        GAMES  LATEST GAMES
snake  Classic  Ada       40  2027-01-04      3  ▁▄█
snake  Classic  �[2J      30  2027-01-03      1  █
";
    assert_eq!(directory.assert_success("scores --data-dir ."), table);
    let last = directory.run_for_state("scores --data-dir . --json");
    assert_eq!((&last["player"], &last["cart"], &last["score"]), (&"Ada".into(), &"snake".into(), &80.into()));
    assert_eq!(directory.assert_success("scores --data-dir nowhere --json"), "");
}

#[test]
fn new_rejects_non_empty_directory() {
    let directory = TestDirectory::with_files(&[]);
    directory.assert_success("new moon-hop");
    assert!(
        String::from_utf8(directory.read_file("moon-hop/src/main.rs"))
            .unwrap()
            .contains(r#"Info::new("moon-hop", "Moon Hop")"#)
    );
    fs::write(directory.0.path().join("moon-hop/src/main.rs"), "mine").unwrap();
    directory.assert_failure("new moon-hop", 1, "the directory is not empty");
    assert_eq!(directory.read_file("moon-hop/src/main.rs"), b"mine");
}

#[test]
#[cfg(target_os = "linux")]
fn write_failure_exits_1_and_preserves_existing_file() {
    let directory =
        TestDirectory::with_files(&[("game.txt", SNAKE_SCRIPT), ("x.png", "old"), ("x.gif", "old"), ("x.wav", "old")]);
    let run_shell =
        |script: &str| directory.build_command("sh").args(["-c", script, TOOLS_EXECUTABLE]).output().unwrap();
    for name in ["x.png", "x.gif", "x.wav"] {
        let output = run_shell(&format!("trap '' XFSZ; ulimit -f 1; \"$0\" dump --script game.txt --out {name}"));
        assert_eq!((output.status.code(), directory.read_file(name)), (Some(1), b"old".into()));
        assert!(String::from_utf8_lossy(&output.stderr).contains("free some space"));
    }
    assert_eq!(directory.list_file_names("."), ["game.txt", "x.gif", "x.png", "x.wav"]);
    assert_eq!(run_shell("\"$0\" run > /dev/full").status.code(), Some(1));
}
