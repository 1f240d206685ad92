//! Tests of lessons and two-player games.

use std::collections::BTreeSet;

use oxcade_core::Button::{A, B, Down, Right};
use oxcade_core::runtime_api::{BootConfig, Event, SaveUpdate};

use super::support::{TestDriver, create_boot_config};

const LIST: &str = "ant\nbee\ncat\ndog\neel\nfox\ngnu";

fn get_json(driver: &TestDriver, name: &str) -> String {
    driver.run.state()[name].to_string()
}

#[test]
fn lesson_ends_with_summary_and_retries_missed_words() {
    let mut driver = TestDriver::start_game(create_boot_config(&[("lesson", "5")], Some(LIST)));
    driver.win_word();
    let first = driver.lose_word();
    assert_eq!(get_json(&driver, "lesson"), "[3,5]");
    let second = driver.lose_word();
    driver.win_word();
    driver.win_word();
    driver.tap(&[A]);
    assert_eq!([driver.get_text("phase"), get_json(&driver, "found")], ["summary", "3"]);
    assert_eq!(get_json(&driver, "missed"), format!("[{first:?},{second:?}]"));
    let recorded_misses: Vec<_> =
        driver.result_metadata.iter().filter_map(|metadata| metadata.missed.clone()).collect();
    assert_eq!(recorded_misses, [first.clone(), second.clone()]);
    driver.run_ticks(30);
    driver.tap(&[A]);
    assert_eq!(get_json(&driver, "lesson"), "[1,2]");
    assert_eq!([driver.win_word(), driver.win_word()], [first, second]);
    driver.run_ticks(30);
    assert_eq!(get_json(&driver, "missed"), "[]");
    driver.tap(&[B]);
    driver.tap(&[A]);
    assert_eq!(get_json(&driver, "lesson"), "[1,5]");
}

#[test]
fn lesson_has_no_duplicate_words_when_pool_is_exhausted() {
    for (list, category, length) in [(Some(LIST), "any", 5), (Some("ant\nbee"), "any", 2), (None, "colors", 5)] {
        let mut driver = TestDriver::start_game(create_boot_config(&[("lesson", "5"), ("category", category)], list));
        for _ in 0..12 {
            assert_eq!((0..length).map(|_| driver.win_word()).collect::<BTreeSet<_>>().len(), length);
            driver.run_ticks(30);
            assert_eq!(driver.get_text("phase"), "summary");
            driver.tap(&[A]);
        }
    }
}

#[test]
fn lesson_resumes_after_reboot() {
    let lesson = || create_boot_config(&[("lesson", "5")], Some(LIST));
    let mut driver = TestDriver::start_game(lesson());
    let missed = driver.lose_word();
    driver.guess_letters(&driver.get_text("word"));
    let mut driver = TestDriver::start_game(BootConfig { save_view: driver.boot.save_view, seed: 9, ..lesson() });
    assert_eq!(get_json(&driver, "lesson"), "[3,5]");
    for _ in 0..3 {
        driver.win_word();
    }
    assert_eq!(get_json(&driver, "missed"), format!("[{missed:?}]"));
}

#[test]
fn restart_records_lesson_word_as_missed() {
    let mut driver = TestDriver::start_game(create_boot_config(&[("lesson", "5")], Some("ant")));
    driver.tick(&[Event::Restart]);
    assert_eq!(get_json(&driver, "missed"), "[\"ANT\"]");
}

#[test]
fn two_players_alternate_and_results_are_credited_to_guesser() {
    for lesson in ["off", "5"] {
        let mut driver = TestDriver::new(create_boot_config(&[("players", "2"), ("lesson", lesson)], Some(LIST)));
        driver.tick(&[Event::UpdateSave(Box::new(SaveUpdate::PlayerNames(vec!["Ana".into(), "Ben".into()])))]);
        for button in [Down, Down, Right] {
            driver.tap(&[button]);
        }
        driver.tap(&[oxcade_core::Button::Up, oxcade_core::Button::Up, A]);
        driver.win_word();
        driver.lose_word();
        driver.win_word();
        driver.win_word();
        assert_eq!([get_json(&driver, "tally"), get_json(&driver, "guesser")], ["[2,1]", "1"]);
        let credited: Vec<_> = driver.result_metadata.iter().map(|metadata| metadata.player.as_deref()).collect();
        assert_eq!(credited, [None, Some("Ben"), None, Some("Ben")]);
    }
}

#[test]
fn second_player_can_enter_new_name() {
    let mut driver = TestDriver::new(create_boot_config(&[("players", "2")], Some(LIST)));
    driver.tap(&[Down, Down, Down, A]);
    driver.type_text("Zoë");
    driver.tap(&[A]);
    driver.tap(&[A]);
    driver.win_word();
    driver.win_word();
    assert_eq!(driver.result_metadata[1].player.as_deref(), Some("Zoë"));
}
