//! Tests of guessing, difficulty and scoring.

use oxcade_core::Rng;

use super::support::parse_word;
use crate::hangman::alphabet::Alphabet;
use crate::hangman::built_in::WORDS;
use crate::hangman::difficulty::Difficulty::{self, Easy, Hard, Normal};
use crate::hangman::round::{DEFAULT_LIVES, GuessResult, Round, RoundStatus};
use crate::hangman::score::Score;

fn play_round(text: &str, guesses: &str) -> Round {
    let mut round = Round::new(parse_word(text), Alphabet::latin(), DEFAULT_LIVES);
    for letter in guesses.chars() {
        round.guess_letter(letter);
    }
    round
}

#[test]
fn hit_reveals_all_occurrences_ignoring_case() {
    assert_eq!(play_round("Banana", "aN").format_masked_word(), "_ANANA");
}

#[test]
fn repeat_or_non_letter_costs_no_life() {
    let mut round = play_round("cat", "cz");
    assert_eq!(
        [round.guess_letter('C'), round.guess_letter('z')],
        [Some(GuessResult::Repeat('C')), Some(GuessResult::Repeat('Z'))]
    );
    assert!("7 -я語".chars().all(|letter| round.guess_letter(letter) == Some(GuessResult::NotALetter)));
    assert_eq!(round.wrong_letters(), "Z");
}

#[test]
fn sixth_miss_loses_and_later_guesses_are_ignored() {
    let mut round = play_round("cat", "zyxwv");
    assert_eq!(round.status(), RoundStatus::Playing);
    round.guess_letter('u');
    assert_eq!((round.status(), round.guess_letter('c'), round.wrong_letters()), (RoundStatus::Lost, None, "ZYXWVU"));
}

#[test]
fn punctuation_and_spaces_start_revealed() {
    assert_eq!(play_round("it’s a  yo-yo", "").format_masked_word(), "__'_ _ __-__");
    assert_eq!(play_round("it's a yo-yo", "itsayo").status(), RoundStatus::Won);
}

#[test]
fn random_guesses_match_reference_model() {
    let mut rng = Rng::new(1);
    for _ in 0..1000 {
        let word = rng.pick(&WORDS).unwrap().word;
        let mut round = Round::new(word, Alphabet::latin(), DEFAULT_LIVES);
        let mut tried = String::new();
        while round.status() == RoundStatus::Playing {
            let letter = char::from(if rng.chance(40) {
                *rng.pick(word.as_str().as_bytes()).unwrap()
            } else {
                rng.below(128) as u8
            });
            round.guess_letter(letter);
            let capital = letter.to_ascii_uppercase();
            if capital.is_ascii_uppercase() && !tried.contains(capital) {
                tried.push(capital);
            }
            let shown = word.as_str().replace(|letter| !tried.contains(letter), "_");
            let wrong = tried.replace(|letter| word.as_str().contains(letter), "");
            assert_eq!(round.status() == RoundStatus::Won, !shown.contains('_'));
            assert_eq!(round.status() == RoundStatus::Lost, wrong.len() == 6);
            assert_eq!(
                (round.format_masked_word(), round.wrong_letters(), round.check_invariants()),
                (shown, wrong.as_str(), Ok(()))
            );
        }
    }
}

#[test]
fn difficulty_depends_on_letters_not_length() {
    let difficulties =
        ["ear", "dandelion", "camel", "hammerhead", "gym", "blackberry"].map(|text| Difficulty::of(&parse_word(text)));
    assert_eq!(difficulties, [Easy, Easy, Normal, Normal, Hard, Hard]);
}

#[test]
fn score_includes_difficulty_lives_streak_and_clue_cost() {
    assert_eq!(Difficulty::ALL.map(|difficulty| Score::new(difficulty, 6, false, 0).total()), [110, 160, 210]);
    assert_eq!(Score::new(Easy, 1, true, 0).total(), 30);
    assert_eq!([1, 20, 500].map(|streak| Score::new(Normal, 2, false, streak).total()), [132, 360, 360]);
}
