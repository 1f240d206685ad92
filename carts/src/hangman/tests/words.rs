//! Tests of the built-in words and of word selection.

use std::collections::BTreeSet;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{BootConfig, SaveView};

use super::support::{TestDriver, create_boot_config};
use crate::hangman::built_in::{CATEGORIES, WORDS, WordPool};
use crate::hangman::difficulty::Difficulty;
use crate::hangman::layout::{BOARD, BlankLayout, CLUE_STYLE};
use crate::hangman::rules::Rules;

#[test]
fn built_in_words_are_unique_and_fit_save_limit() {
    let distinct: BTreeSet<&str> = WORDS.iter().map(|entry| entry.word.as_str()).collect();
    assert_eq!(distinct.len(), WORDS.len());
    assert!(WORDS.len() > 1000 && CATEGORIES.len() > 21);
    assert!(WORDS.len().div_ceil(32) < Context::MOST_SAVED);
}

#[test]
fn built_in_words_fit_large_font_with_one_line_clues() {
    for entry in WORDS.iter() {
        assert_eq!(BlankLayout::new(&entry.word, BOARD).font, Font::Large, "{}", entry.word.as_str());
        assert_eq!(CLUE_STYLE.lines(entry.clue).count(), 1, "{}", entry.clue);
        assert!(entry.clue.len() > 5 && entry.clue.chars().all(|letter| Font::Small.has(letter)), "{}", entry.clue);
    }
}

#[test]
fn no_clue_contains_its_word() {
    for entry in WORDS.iter() {
        assert!(!entry.clue.to_uppercase().contains(entry.word.as_str()), "{}", entry.clue);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn built_in_words_are_in_dictionary() {
    let dictionary = std::fs::read_to_string("/usr/share/dict/american-english")
        .or_else(|_| std::fs::read_to_string("/usr/share/dict/words"))
        .expect("the spelling test needs the package wamerican");
    let known: BTreeSet<String> = dictionary.lines().map(str::to_lowercase).collect();
    let words = WORDS.iter().map(|entry| entry.word.as_str().to_lowercase());
    assert_eq!(words.filter(|word| !known.contains(word.as_str())).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_category_has_several_words_of_each_difficulty() {
    for (category, name) in CATEGORIES.iter().enumerate().skip(1) {
        for difficulty in Difficulty::ALL {
            let pool = WordPool::new(Some(difficulty), Some(category), Rules::REVISION_2);
            assert!(pool.iter_word_indices().count() >= 3, "{name} {difficulty:?}");
        }
    }
}

#[test]
fn seed_determines_first_word() {
    let first = |seed| TestDriver::start_game(BootConfig { seed, ..BootConfig::default() }).get_text("word");
    assert_eq!(first(3), first(3));
    assert!((0..50).map(first).collect::<BTreeSet<_>>().len() >= 45);
}

#[test]
fn options_filter_word_pool() {
    let mut driver =
        TestDriver::start_game(create_boot_config(&[("difficulty", "hard"), ("category", "sea-life")], None));
    for _ in 0..20 {
        assert_eq!([driver.get_text("difficulty"), driver.get_text("category")], ["hard", "sea life"]);
        driver.win_word();
    }
    assert_eq!(driver.results[0].0, "Hard words");
}

#[test]
fn no_word_repeats_until_pool_is_exhausted() {
    let mut driver = TestDriver::start_game(BootConfig::default());
    assert_eq!(WORDS.iter().map(|_| driver.win_word()).collect::<BTreeSet<_>>().len(), WORDS.len());
}

#[test]
fn no_word_repeats_across_sessions_and_pool_changes() {
    let mut saved = Default::default();
    let mut seen = BTreeSet::new();
    let birds = WORDS.iter().filter(|entry| CATEGORIES[entry.category] == "birds").count();
    for session in 0..birds {
        let difficulty = ["easy", "normal", "hard"].get(session / 4).unwrap_or(&"any");
        let driver = TestDriver::start_game(BootConfig {
            save_view: SaveView { saved, ..SaveView::default() },
            ..create_boot_config(&[("category", "birds"), ("difficulty", difficulty)], None)
        });
        assert!(seen.insert(driver.get_text("word")), "session {session}");
        saved = driver.boot.save_view.saved;
    }
}

#[test]
fn exhausted_pool_resets_without_repeating_last_word() {
    let small_pool = create_boot_config(&[("category", "birds"), ("difficulty", "hard")], None);
    let birds = CATEGORIES.iter().position(|&name| name == "birds");
    let size = WordPool::new(Some(Difficulty::Hard), birds, Rules::REVISION_2).iter_word_indices().count();
    for (boot, size) in [(small_pool, size), (create_boot_config(&[], Some("ant\nbee\ncat")), 3)] {
        let mut driver = TestDriver::start_game(boot);
        let words: Vec<String> = (0..size * 30).map(|_| driver.win_word()).collect();
        assert!(words.chunks(size).all(|cycle| cycle.iter().collect::<BTreeSet<_>>().len() == size));
        assert!(words.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(words.chunks(size).collect::<BTreeSet<_>>().len() > 2);
    }
}

#[test]
fn easy_pool_has_short_and_starter_words_except_in_revision_1() {
    let easy = |rules| {
        WordPool::new(Some(Difficulty::Easy), None, rules)
            .iter_word_indices()
            .map(|index| WORDS[index].word.as_str())
            .collect::<Vec<_>>()
    };
    assert!(easy(Rules::REVISION_2).contains(&"CAT") && !easy(Rules::REVISION_2).contains(&"RHINOCEROS"));
    assert!(WORDS.iter().filter(|entry| entry.is_starter()).count() >= 150);
    assert_eq!(
        (easy(Rules::REVISION_1).len(), WordPool::new(None, None, Rules::REVISION_1).iter_word_indices().count()),
        (448, 1104)
    );
}

#[test]
fn list_position_persists_until_words_change() {
    let mut record = Default::default();
    let mut seen = BTreeSet::new();
    for (seed, clue) in (0..5).zip(["a", "b", "c", "d", "e"]) {
        let driver = TestDriver::start_game(BootConfig {
            seed,
            save_view: record,
            ..create_boot_config(&[], Some(&format!("ant,{clue}\nbee\ncat\ndog\neel")))
        });
        assert!(seen.insert(driver.get_text("word")));
        record = driver.boot.save_view;
    }
    let mut driver =
        TestDriver::start_game(BootConfig { save_view: record, ..create_boot_config(&[], Some("fox\ngnu")) });
    assert_ne!(driver.win_word(), driver.win_word());
}

#[test]
fn daily_word_ignores_history_and_options() {
    let daily = |boot| TestDriver::start_game(BootConfig { seed: 7, day: Some(20_000), ..boot });
    let mut plain = daily(BootConfig::default());
    let chosen = daily(create_boot_config(&[("lesson", "5"), ("players", "2")], Some("ant")));
    assert_eq!(plain.run.state(), chosen.run.state());
    assert_eq!(plain.win_word(), plain.win_word());
    assert_eq!(plain.results[0].0, "Daily");
}
