//! Tests of the saved lesson, attempt, tally and cycle, and of the question before New game discards one.

use oxcade_core::Button::{A, B, Down, X};
use oxcade_core::runtime_api::{BootConfig, Event, SaveUpdate, SaveView};

use super::support::{TestDriver, create_boot_config};

const LIST: &str = "ant,Small\nbee,Busy\ncat,Purrs\ndog,Barks\neel,Long\nfox,Sly\ngnu,Horned";
const LESSON: (&str, &str) = ("lesson", "5");
const TWO_PLAYERS: (&str, &str) = ("players", "2");

fn start_lesson(revision: u32) -> TestDriver {
    TestDriver::start_game(BootConfig { revision: Some(revision), ..create_boot_config(&[LESSON], Some(LIST)) })
}

/// Boots the title of the current revision on the saves of `driver`, with no suspended game.
fn reboot(driver: &TestDriver) -> TestDriver {
    TestDriver::new(BootConfig { seed: driver.boot.seed + 1, revision: None, ..driver.boot.clone() })
}

fn resume(driver: &TestDriver) -> TestDriver {
    let mut driver = reboot(driver);
    driver.tap(&[A]);
    driver
}

fn set_options(driver: &mut TestDriver, options: &[(&str, &str)]) {
    driver.tick(&[Event::SetOptions(create_boot_config(options, None).options)]);
}

/// Delivers the document `key` of `source`, as an import does if that copy is newer.
fn import_document(driver: &mut TestDriver, key: &str, source: &SaveView) {
    let update = SaveUpdate::Document(key.into(), source.documents.get(key).cloned());
    driver.boot.save_view.apply_update(update.clone());
    driver.tick(&[Event::UpdateSave(Box::new(update))]);
}

fn play_secret_word(driver: &mut TestDriver, guesses: &str) {
    driver.type_text("ox");
    driver.tap(&[A]);
    driver.guess_letters(guesses);
}

#[test]
fn lesson_writes_only_documents_and_idle_title_writes_nothing() {
    let mut driver = start_lesson(3);
    driver.win_word();
    driver.guess_letters(&driver.get_text("word"));
    assert_eq!(driver.boot.save_view.documents.keys().collect::<Vec<_>>(), ["attempt", "cycle", "lesson"]);
    assert!(driver.boot.save_view.saved.is_empty());
    let mut title = reboot(&driver);
    title.run_ticks(100);
    assert_eq!(title.boot.save_view, driver.boot.save_view);
}

#[test]
fn revision_2_lesson_and_cycle_continue_whole() {
    let play_first_words = |driver: &mut TestDriver| [driver.win_word(), driver.lose_word()];
    let play_last_words = |driver: &mut TestDriver| [driver.win_word(), driver.lose_word(), driver.win_word()];
    let mut reference = start_lesson(2);
    play_first_words(&mut reference);
    assert!(reference.boot.save_view.documents.is_empty());
    let mut migrated = resume(&reference);
    assert_eq!(migrated.format_state("lesson"), "[3,5]");
    assert_eq!(play_last_words(&mut migrated), play_last_words(&mut reference));
    assert_eq!(migrated.format_state("phase found missed"), reference.format_state("phase found missed"));
    assert_eq!(migrated.format_state("phase found"), "summary 3");

    migrated.run_ticks(30);
    migrated.tap(&[B]);
    assert_eq!(resume(&migrated).format_state("lesson"), "[1,5]", "the integers must not resume a second time");
}

#[test]
fn revision_2_word_reports_to_revision_3_title() {
    for should_restart in [false, true] {
        let mut old = start_lesson(2);
        let first_word = old.lose_word();
        let second_word = old.get_text("word");
        let mut driver = reboot(&old);
        driver.tick(&[Event::StartGame(Box::new(old.run.get_game_boot().unwrap().clone()))]);
        if should_restart {
            driver.tick(&[Event::Restart]);
        } else {
            driver.win_word();
        }
        assert_eq!(driver.run.get_game_boot().unwrap().revision, Some(3));
        assert_eq!(driver.format_state("lesson"), "[3,5]");
        for _ in 0..3 {
            driver.win_word();
        }
        let expected = if should_restart { format!("[{first_word},{second_word}]") } else { format!("[{first_word}]") };
        assert_eq!(driver.format_state("missed"), expected);
    }
}

#[test]
fn lesson_word_without_suspended_game_keeps_its_misses_and_clue() {
    let mut driver = TestDriver::start_game(create_boot_config(&[LESSON, ("whole-word", "on")], Some("ant,Small")));
    driver.tap(&[X]);
    driver.guess_letters("nqwzv");
    driver.type_text("cat");
    driver.tap(&[A]);
    let mut resumed = resume(&resume(&driver));
    assert_eq!(resumed.format_state("lives shown wrong clue"), "1 _N_ QWZV Small");
    resumed.guess_letters("at");
    assert_eq!(resumed.results, [("Own list".into(), 50 + 10 - 30)]);
}

#[test]
fn lesson_word_with_more_misses_than_lives_resumes_with_one_life() {
    let mut driver = TestDriver::start_game(create_boot_config(&[LESSON, ("lives", "10")], Some("ant")));
    driver.guess_letters("bcdefghi");
    driver.boot.options.pop();
    assert_eq!(resume(&driver).format_state("phase lives wrong"), "playing 1 BCDEF");
}

#[test]
fn rewind_cannot_remove_saved_miss_or_loss() {
    for (misses, guesses_after_rewind, names, expected) in
        [("bcdef", "z", "lives", "1"), ("bcdefg", "ant", "missed", "[ANT]")]
    {
        let mut driver = TestDriver::start_game(create_boot_config(&[LESSON], Some("ant")));
        let snapshot = driver.run.clone();
        driver.guess_letters(misses);
        driver.run = snapshot;
        let saves = driver.boot.save_view.clone();
        import_document(&mut driver, "attempt", &saves);
        driver.guess_letters(guesses_after_rewind);
        assert_eq!(resume(&driver).format_state(names), expected);
    }
}

#[test]
fn attempt_of_another_copy_of_lesson_is_ignored() {
    let mut original = start_lesson(3);
    original.guess_letters(&original.get_text("word"));
    let mut local = resume(&original);
    original.boot.seed = 100;
    let mut remote = resume(&original);
    remote.guess_letters("hijkmp");
    assert_eq!(remote.format_state("phase lesson"), "lost [2,5]");

    import_document(&mut local, "attempt", &remote.boot.save_view);
    assert_eq!(resume(&local).format_state("lesson lives"), "[2,5] 6");
    for _ in 0..4 {
        local.win_word();
    }
    assert_eq!(local.format_state("found missed"), "5 []");
}

#[test]
fn race_with_friends_word_does_not_change_lesson_or_tally() {
    for option in [LESSON, TWO_PLAYERS] {
        let start = |seed| TestDriver::start_game(BootConfig { seed, ..create_boot_config(&[option], Some(LIST)) });
        let friend_boot = start(50).run.get_game_boot().unwrap().clone();
        let mut driver = start(0);
        driver.guess_letters(&driver.get_text("word"));
        let saves = driver.boot.save_view.clone();
        driver.tick(&[Event::StartGame(Box::new(BootConfig { save_view: saves.clone(), ..friend_boot }))]);
        driver.guess_letters("hijkmp");
        assert_eq!(driver.get_text("phase"), "lost");
        assert_eq!(driver.boot.save_view, saves);
    }
}

#[test]
fn idle_title_follows_imported_lesson() {
    let mut remote = start_lesson(3);
    remote.win_word();
    let mut driver = TestDriver::new(create_boot_config(&[LESSON], Some(LIST)));
    assert!(!driver.is_text_drawn("word 2 of 5"));
    import_document(&mut driver, "lesson", &remote.boot.save_view);
    driver.run_ticks(30);
    assert!(driver.is_text_drawn("word 2 of 5"));
}

#[test]
fn undecodable_or_out_of_range_documents_start_valid_game() {
    for json in ["\"text\"", "[-7,99,2147483647,-1]", "[1,2,2147483647]", r#"{"turns":[[99999,-3,0]]}"#] {
        for options in [&[LESSON][..], &[TWO_PLAYERS], &[LESSON, TWO_PLAYERS]] {
            for list in [None, Some(LIST)] {
                let mut boot = create_boot_config(options, list);
                boot.save_view.documents =
                    ["attempt", "cycle", "lesson", "tally"].map(|key| (key.into(), json.into())).into();
                let mut driver = TestDriver::start_game(boot);
                if driver.get_text("phase") == "secret" {
                    play_secret_word(&mut driver, "");
                }
                driver.win_word();
                assert_eq!(driver.results.len(), 1, "{json} with {options:?}");
            }
        }
    }
}

#[test]
fn replacing_words_ends_lesson_with_notice_but_editing_clues_does_not() {
    const NOTICE: &str = "your lesson has ended";
    let mut driver = start_lesson(3);
    driver.win_word();
    driver.guess_letters("z");
    driver.boot.file = Some(LIST.replace("Small", "Tiny").into());
    assert!(!reboot(&driver).is_text_drawn(NOTICE));
    assert_eq!(resume(&driver).format_state("lesson lives"), "[2,5] 5");

    driver.boot.file = Some("owl".into());
    assert!(reboot(&driver).is_text_drawn(NOTICE));
    assert_eq!(resume(&driver).format_state("word lesson lives"), "OWL [1,1] 6");
    driver.boot.options.clear();
    assert!(reboot(&driver).is_text_drawn(NOTICE));
    assert!(!reboot(&resume(&driver)).is_text_drawn(NOTICE), "the next word must remove the notice");
}

#[test]
fn new_game_asks_before_discarding_lesson() {
    let mut driver = start_lesson(3);
    driver.win_word();
    let mut driver = reboot(&driver);
    let saves = driver.boot.save_view.clone();
    for keep_button in [A, B] {
        driver.tap(&[Down, A]);
        assert!(driver.get_text("phase") == "question" && driver.is_text_drawn("word 2 of 5"));
        driver.tap(&[keep_button]);
        assert_eq!((driver.get_text("phase"), &driver.boot.save_view), ("title".into(), &saves));
    }
    driver.tap(&[Down, A]);
    driver.tap(&[Down, A]);
    assert_eq!(driver.format_state("phase lesson"), "playing [1,5]");
}

#[test]
fn cart_does_not_ask_if_game_is_suspended_or_revision_is_2() {
    for (revision, has_suspended_game) in [(3, true), (2, false)] {
        let mut boot = start_lesson(revision).boot;
        boot.save_view.has_suspended_game = has_suspended_game;
        let mut driver = TestDriver::new(boot);
        driver.tap(&[Down, A]);
        assert_eq!(driver.get_text("phase"), "playing");
    }
}

#[test]
fn tally_survives_cancelled_entry_and_reboot_until_new_game_is_confirmed() {
    let mut driver = TestDriver::start_game(create_boot_config(&[TWO_PLAYERS], None));
    play_secret_word(&mut driver, "ox");
    driver.tap(&[A]);
    driver.tap(&[B]);
    assert!(driver.get_text("phase") == "title" && driver.is_text_drawn("0 to 1"));
    driver.tap(&[A]);
    play_secret_word(&mut driver, "ox");
    assert_eq!(driver.format_state("guesser tally"), "1 [1,1]");

    let mut driver = resume(&driver);
    play_secret_word(&mut driver, "");
    assert_eq!(driver.format_state("guesser tally"), "2 [1,1]");

    let mut driver = reboot(&driver);
    driver.tap(&[Down, A]);
    assert!(driver.is_text_drawn("The tally is 1 to 1."));
    driver.tap(&[Down, A]);
    play_secret_word(&mut driver, "");
    assert_eq!(driver.format_state("guesser tally"), "2 [0,0]");
}

#[test]
fn tally_of_revision_2_word_is_saved_by_revision_3_title() {
    let mut old = TestDriver::start_game(BootConfig { revision: Some(2), ..create_boot_config(&[TWO_PLAYERS], None) });
    play_secret_word(&mut old, "");
    let mut driver = reboot(&old);
    driver.tick(&[Event::StartGame(Box::new(old.run.get_game_boot().unwrap().clone()))]);
    driver.win_word();
    let mut driver = resume(&driver);
    play_secret_word(&mut driver, "");
    assert_eq!(driver.format_state("guesser tally"), "1 [0,1]");
}

#[test]
fn personal_options_apply_to_current_word_and_others_to_next() {
    const PERSONAL: [(&str, &str); 3] = [("picture", "gentle"), ("lower-case", "on"), ("instant", "on")];
    for revision in [2, 3] {
        let start = |options| {
            TestDriver::start_game(BootConfig { revision: Some(revision), ..create_boot_config(options, Some("ant")) })
        };
        let (mut driver, mut reference) = (start(&[]), start(&PERSONAL));
        set_options(&mut driver, &[&PERSONAL[..], &[("lives", "9")]].concat());
        reference.run_ticks(1);
        driver.type_text("z");
        reference.type_text("z");
        assert_eq!((driver.format_state("lives"), driver.render().hash()), ("5".into(), reference.render().hash()));
        driver.type_text("ant");
        driver.run_ticks(30);
        driver.tap(&[A]);
        assert_eq!(driver.format_state("lives"), "9");
    }
}

#[test]
fn lesson_that_was_turned_on_during_word_starts_with_next_word() {
    let mut driver = TestDriver::start_with_list(LIST);
    set_options(&mut driver, &[LESSON]);
    driver.win_word();
    assert_eq!(driver.format_state("lesson"), "[1,5]");
}
