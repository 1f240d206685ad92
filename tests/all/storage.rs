//! Persistence of players, scores and settings, including on the file system.

use std::fs;

use oxcade::{Cartridge, Device};
use oxcade_console::SessionConfig;
use oxcade_headless::disk;
use oxcade_headless::disk::DataDir;
use oxcade_runtime::save_data::{DisplayOverrides, JournalEntry, JournalLine, SaveData, Scope, Score};

use crate::support::{InputLogCart, SaveDataExt, Storage, TestPlayer, create_config, create_harness};

fn allocate_entry_id() -> u64 {
    static NEXT_ID: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(1);
    NEXT_ID.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}

/// Formats a line of Guest's in Snake.
fn format_line(entry: JournalEntry) -> String {
    let id = allocate_entry_id();
    JournalLine { id, time: id as i64, scope: Scope::of_file("snake", None), entry }.into_text()
}

fn format_score_line(mode: &str, score: i32) -> String {
    format_line(JournalEntry::Score(Score { mode: mode.into(), score, ..Score::default() }))
}

fn get_scores(save_data: &SaveData) -> Vec<i32> {
    save_data.scores().iter().map(|score| score.score).collect()
}

#[test]
fn result_is_stored_on_final_tick_of_game() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.tap_keys("Enter Backspace");
    let stored = player.load_stored_data();
    let Score { cart, mode, score, date, .. } = &stored.scores()[0];
    assert_eq!(
        [stored.list_score_owners()[0], cart, mode, date],
        ["Guest", "probe", "Only", "2027-01-02T18:15:04+01:00"]
    );
    assert_eq!((*score, player.console().save_data().scores()), (10, stored.scores()));
}

#[test]
fn saves_are_per_player_and_names_are_case_insensitive() {
    let mut ada = TestPlayer::with_cart::<InputLogCart>("");
    ada.restart_as("Ada");
    let random_value = ada.get_state_value("random_value").as_i64().unwrap();
    ada.tap_keys("Backspace Backspace");
    let mut get_random_value = |name: &str| {
        let config = SessionConfig { player: Some(name.into()), ..create_config(ada.console().carts(), "") };
        TestPlayer::start(config, Storage::new(&ada.get_journal())).get_state_value("random_value")
    };
    assert_eq!([get_random_value("ADA"), get_random_value("Bo")], [random_value + 2, random_value]);
}

#[test]
fn failed_write_is_retried() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.platform().is_disk_full = true;
    player.tap_keys("Enter Backspace");
    assert!(player.close().is_err());
    player.platform().is_disk_full = false;
    player.tap_keys("Enter Enter Backspace");
    assert_eq!(get_scores(&player.load_stored_data()), [10, 20]);
}

#[test]
fn truncated_journal_preserves_earlier_results_and_accepts_appends() {
    let directory = tempfile::tempdir().unwrap();
    let data = DataDir::new(Some(directory.path().into())).unwrap();
    let first = format_score_line("Zoë", 1);
    let second = format_score_line("Zoë", 2);
    for length in 0..second.len() - 1 {
        fs::write(data.get_journal_path(), [first.as_bytes(), &second.as_bytes()[..length]].concat()).unwrap();
        disk::append_lines(&data.get_journal_path(), &format_score_line("Zoë", 3)).unwrap();
        let (save_data, errors) = data.load_save_data().unwrap();
        assert_eq!((get_scores(&save_data), errors.line_count() > 0), (vec![1, 3], length > 0));
    }
}

#[test]
fn corrupt_and_newer_format_lines_are_preserved_skipped_and_reported() {
    let directory = tempfile::tempdir().unwrap();
    let data = DataDir::new(Some(directory.path().into())).unwrap();
    let newer = format_score_line("Ada", 2).replace("\"format\":3", "\"format\":4");
    let before = [
        "\u{feff}".as_bytes(),
        format_score_line("Ada", 1).replace('\n', "\r\n\r\n").as_bytes(),
        b"\xff\0junk\n",
        newer.as_bytes(),
    ]
    .concat();
    fs::write(data.get_journal_path(), &before).unwrap();
    disk::append_lines(&data.get_journal_path(), &format_score_line("Ada", 3)).unwrap();
    let (save_data, errors) = data.load_save_data().unwrap();
    assert_eq!(get_scores(&save_data), [1, 3]);
    assert!(
        errors
            .describe("journal.jsonl")
            .unwrap()
            .contains("journal.jsonl:3: 1 line is damaged and 1 line is from a newer oxcade")
    );
    assert!(fs::read(data.get_journal_path()).unwrap().starts_with(&before));
}

#[test]
fn write_new_never_overwrites_existing_file() {
    let directory = tempfile::tempdir().unwrap();
    let paths =
        [b"a", b"b", b"c"].map(|bytes| disk::write_new_file(&directory.path().join("shot.png"), bytes).unwrap());
    assert_eq!(paths.each_ref().map(|path| path.file_name().unwrap()), ["shot.png", "shot-2.png", "shot-3.png"]);
    assert_eq!(paths.map(|path| fs::read(path).unwrap()), [b"a", b"b", b"c"]);
}

/// The fixture is a format 1 data directory. Every later release must load all of it, so never regenerate it.
#[test]
fn format_1_data_directory_loads_completely() {
    let data = DataDir::new(Some("fixtures/data-1".into())).unwrap();
    let (save_data, errors) = data.load_save_data().unwrap();
    assert_eq!(
        (errors.first_line, save_data.current_player_name(), save_data.list_player_names()),
        (None, "Ada", vec!["Guest", "Ada", "Bo"])
    );
    assert_eq!(get_scores(&save_data), [20, 50, 10, 30, 30, 20, 0, 10, 120, 0]);
    assert!(save_data.scores()[5].practice);
    let settings = save_data.settings();
    assert_eq!((settings.music, settings.calm), (4, true));
    assert_eq!(settings.bindings(Device::Keyboard).get_primary_control(Device::Keyboard, oxcade::Button::Y), "KeyQ");
    for best in save_data.scores().iter().filter(|score| score.replay.is_some()) {
        let replay = oxcade_headless::disk::read_script(&data.replay_path(best.replay.as_ref().unwrap())).unwrap();
        assert_eq!(create_harness().state(&replay)["score"], best.score);
    }
    let get_boot_config =
        |script| create_harness().with_save_data(save_data.clone()).play(script).timeline().unwrap().boot().clone();
    assert!(get_boot_config("cart snake").options.contains(&("speed".into(), "4".into())));
    assert_eq!(get_boot_config("cart snake").save_view.saved["furthest"], 3);
    assert_eq!(get_boot_config("cart hangman").save_view.saved["last-word"], 715);
}

#[test]
fn highest_value_wins_regardless_of_line_order() {
    let format_line = |value| format_line(JournalEntry::Maximum("furthest".into(), value));
    let console = create_harness()
        .with_save_data(SaveData::from_journal((format_line(4) + &format_line(2)).as_bytes()).0)
        .play("cart snake");
    assert_eq!(console.timeline().unwrap().boot().save_view.saved["furthest"], 4);
}

#[test]
fn settings_from_two_consoles_merge_and_fullscreen_flag_is_not_stored() {
    let get_journal_after = |keys: &str| {
        let config = create_config(&[Cartridge::of::<InputLogCart>()], "");
        let display = DisplayOverrides { fullscreen: Some(true), filter: None };
        let mut player = TestPlayer::start(SessionConfig { display, ..config }, Storage::new(""));
        assert!(player.session().is_fullscreen());
        player.tap_keys(&format!("Escape ArrowUp ArrowUp ArrowUp Enter {keys}"));
        player.get_journal()
    };
    let save_data = SaveData::from_journal(
        (get_journal_after("ArrowLeft") + &get_journal_after("ArrowDown ArrowRight")).as_bytes(),
    )
    .0;
    assert_eq!(
        (save_data.settings().music, save_data.settings().effects, save_data.settings().fullscreen),
        (6, 9, false)
    );
}

#[test]
fn read_only_file_is_not_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let original_permissions = file.path().metadata().unwrap().permissions();
    disk::write_file(file.path(), b"mine").unwrap();
    let mut permissions = file.path().metadata().unwrap().permissions();
    assert_eq!(permissions, original_permissions);
    permissions.set_readonly(true);
    fs::set_permissions(file.path(), permissions).unwrap();
    assert!(disk::write_file(file.path(), b"other").is_err());
    assert_eq!(fs::read(file.path()).unwrap(), b"mine");
}
