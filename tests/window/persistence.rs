//! Tests that save data survives SIGKILL, concurrent consoles, write failures and a corrupt journal.

use std::time::Duration;

use oxcade::Rng;

use crate::fixture::{ChildGuard, DisplayFixture, OXCADE_EXECUTABLE, wait_until};

/// The keys that start and win a game whose word list is the single word "a".
const WINNING_KEYS: &str = "Return a Return";

fn create_one_letter_fixture() -> DisplayFixture {
    let fixture = DisplayFixture::new();
    fixture.write_file("words.txt", "a");
    fixture
}

/// `OXCADE_KILLS` sets the number of iterations, which is 6 by default. Use 200 for a soak test.
#[test]
fn kill_at_random_time_loses_no_score() {
    let fixture = create_one_letter_fixture();
    let mut rng = Rng::new(5);
    let mut previous_scores = Vec::new();
    for _ in 0..std::env::var("OXCADE_KILLS").map_or(6, |kill_count| kill_count.parse().unwrap()) {
        let mut game = fixture.open_console("hangman --file words.txt --scale 1 --record run.replay");
        let mut keys = ChildGuard::spawn(
            fixture
                .build_command("xdotool")
                .args(["key", "--delay", "2"])
                .args([WINNING_KEYS; 20].join(" Left ").split(' ')),
        );
        wait_until("a result", || (fixture.load_scores().len() > previous_scores.len()).then_some(()));
        std::thread::sleep(Duration::from_micros(rng.below(200_000) as u64));
        let scores_before_kill = fixture.load_scores();
        game.process.0.kill().unwrap();
        game.process.0.wait().unwrap();
        keys.0.wait().unwrap();

        let scores_after_kill = fixture.load_scores();
        assert!(scores_before_kill.starts_with(&previous_scores) && scores_after_kill.starts_with(&scores_before_kill));
        assert!(
            scores_after_kill.len() - previous_scores.len()
                >= fixture.replay_recording("").timeline().unwrap().run().game_counts().ended as usize
        );
        let mut best_replays =
            scores_after_kill[previous_scores.len()..].iter().filter_map(|score| score.replay.as_ref());
        assert!(best_replays.all(|name| {
            fixture
                .build_command(OXCADE_EXECUTABLE)
                .arg("verify")
                .arg(format!("data/replays/{name}"))
                .output()
                .unwrap()
                .status
                .success()
        }));
        previous_scores = scores_after_kill;
        std::fs::remove_file(fixture.path("run.replay")).unwrap();
    }
}

#[test]
fn concurrent_consoles_both_store_scores() {
    let fixture = create_one_letter_fixture();
    let games =
        ["Ada", "Bo"].map(|name| fixture.open_console(&format!("hangman --file words.txt --scale 1 --player {name}")));
    for (index, game) in games.iter().cycle().take(4).enumerate() {
        game.focus();
        // The console paused when it lost focus, and Escape resumes it.
        fixture.run_xdotool(&format!("sleep 0.1 key Escape Left {WINNING_KEYS}"));
        wait_until("the result", || (fixture.load_scores().len() > index).then_some(()));
    }
    let save_data = fixture.load_save_data();
    assert_eq!(
        save_data.scores().iter().map(|score| save_data.get_player_name(score.player)).collect::<Vec<_>>(),
        ["Ada", "Bo", "Ada", "Bo"]
    );
}

#[test]
fn console_without_focus_restores_its_scores_to_an_overwritten_journal() {
    let fixture = create_one_letter_fixture();
    let _game = fixture.open_console("hangman --file words.txt --scale 1");
    fixture.run_xdotool(&format!("key {WINNING_KEYS}"));
    wait_until("the result", || fixture.load_scores().pop());
    // The console that takes the focus is stopped, so that it cannot restore the score itself.
    let focused_game = fixture.open_console("snake --scale 1");
    focused_game.process.send_signal("STOP");
    let other_journal = r#"{"format":3,"id":1,"time":1,"cart":"snake","score":{"mode":"M","score":7,"date":""}}"#;
    fixture.write_file("data/journal.jsonl", &format!("{other_journal}\n"));
    wait_until("both scores", || (fixture.load_scores().len() == 2).then_some(()));
}

#[test]
fn journal_write_failure_warns_and_leaves_journal_intact() {
    const MAX_FILE_SIZE: usize = 1 << 20;
    let fixture = create_one_letter_fixture();
    let line = "{\"format\":1,\"player\":\"Ada\"}\n";
    let journal = line.repeat((MAX_FILE_SIZE - 10) / line.len());
    std::fs::create_dir(fixture.path("data")).unwrap();
    fixture.write_file("data/journal.jsonl", &journal);
    let mut launcher = fixture.build_command("bash");
    launcher.args([
        "-c",
        &format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" \"$@\"", MAX_FILE_SIZE / 1024),
        OXCADE_EXECUTABLE,
    ]);
    let _game = fixture.open_console_with(launcher, "hangman --file words.txt --scale 1 --record run.replay");
    fixture.run_xdotool(&format!("key {WINNING_KEYS} Left {WINNING_KEYS} Escape"));
    wait_until("both games", || (fixture.replay_recording("").state()["streak"] == 2).then_some(()));
    assert!(fixture.read_file("stderr").contains("journal.jsonl: cannot write it"));
    assert_eq!(fixture.read_file("data/journal.jsonl"), journal);
}

#[test]
fn recordings_use_numbered_files_and_overwrite_nothing() {
    let fixture = create_one_letter_fixture();
    let existing_text = "replay the last level tomorrow";
    fixture.write_file("run.replay", existing_text);
    let games = ["snake", "hangman"].map(|cart| fixture.open_console(&format!("{cart} --scale 1 --record run.replay")));
    drop(games);
    assert_eq!(fixture.read_file("run.replay"), existing_text);
    for (name, cart) in [("run-2.replay", "cart snake"), ("run-3.replay", "cart hangman")] {
        assert!(fixture.read_file(name).contains(cart));
        assert!(fixture.build_command(OXCADE_EXECUTABLE).args(["verify", name]).output().unwrap().status.success());
    }
}

#[test]
fn killed_game_resumes_with_wrong_guesses_intact() {
    let fixture = create_one_letter_fixture();
    let mut game = fixture.open_console("hangman --file words.txt --scale 1");
    fixture.run_xdotool("key Return x Return y Return");
    let read_saved_game =
        || std::fs::read_to_string(fixture.path("data/replays").read_dir().ok()?.next()?.ok()?.path()).ok();
    wait_until("two misses", || read_saved_game().filter(|replay| replay.matches("+a").count() == 2));
    game.process.0.kill().unwrap();
    game.process.0.wait().unwrap();
    let _game = fixture.open_console("hangman --scale 1");
    fixture.run_xdotool("key Return a Return");
    let score = wait_until("the result", || fixture.load_scores().pop());
    assert_eq!((score.mode.as_str(), score.score, score.practice), ("List: words", 90, false));
}

#[test]
fn corrupt_journal_is_reported_preserved_and_appended_to() {
    let fixture = create_one_letter_fixture();
    let damaged = "{\"format\":1,\"player\":\"Ada\"}\n{\"format\":9,\"novelty\":1}\n{\"form";
    std::fs::create_dir(fixture.path("data")).unwrap();
    fixture.write_file("data/journal.jsonl", damaged);
    let _game = fixture.open_console("hangman --file words.txt --scale 1");
    fixture.run_xdotool(&format!("key Return {WINNING_KEYS}"));
    wait_until("the result", || fixture.read_file("data/journal.jsonl").contains("\"score\":{").then_some(()));
    assert!(fixture.read_file("data/journal.jsonl").starts_with(damaged));
    assert!(
        fixture.read_file("stderr").contains("journal.jsonl:2: 1 line is damaged and 1 line is from a newer oxcade")
    );
}
