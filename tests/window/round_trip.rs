//! Checks shared by every platform: keyboard play, score persistence across a restart, and replay verification.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::fixture::{ConsoleWindow, DisplayFixture, wait_until};

/// Wins one game with each presenter. `open` starts the console with the given arguments, at `scale`.
pub fn assert_score_survives_restart<'a>(
    fixture: &'a DisplayFixture,
    scale: usize,
    open: impl Fn(&str) -> ConsoleWindow<'a>,
) {
    fixture.write_file("words.txt", "otter");
    for (previous_score_count, presenter) in ["cpu", "gpu"].into_iter().enumerate() {
        let game = open(&format!("hangman --file words.txt --mute --record run.replay --presenter {presenter}"));
        let read_state = |name: &str| {
            fixture.read_file("run.replay").contains("play").then(|| fixture.replay_recording("").state()[name].clone())
        };
        wait_until("the title", || read_state("phase").filter(|phase| phase == "title"));
        fixture.run_xdotool("key Return");
        wait_until("the word", || read_state("shown").filter(|shown| shown == "_____"));
        fixture.run_xdotool("key o Return t Return e Return r Return");
        wait_until("the score", || (fixture.load_scores().len() > previous_score_count).then_some(()));
        fixture.run_xdotool("key Escape");
        game.wait_for_frame("tap start", scale);
        drop(game);
        fs::remove_file(fixture.path("run.replay")).unwrap();
    }
    // Only a best score stores a replay, so a second score without one proves that the first score was loaded.
    let scores = fixture.load_scores();
    assert_eq!(scores.iter().map(|score| score.replay.is_some()).collect::<Vec<_>>(), [true, false]);
}

/// Runs the `verify` command of `tools` on the released replay fixtures.
pub fn verify_released_replays(mut tools: Command) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/replays-1");
    let names = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().file_name());
    let replays: Vec<_> = names.filter(|name| name.to_string_lossy().ends_with(".replay")).collect();
    assert!(replays.len() > 20);
    let output = tools.current_dir(directory).arg("verify").args(replays).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
