//! The document through which a game reports on its lesson word: the misses so far, and then the outcome.
//!
//! A shared replay contains every document that its game read, so a game cannot read the lesson, which names other
//! words. This document contains no letter of any word.

use oxcade_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::hangman::lesson::{LessonPosition, WordOutcome};
use crate::hangman::puzzle::EarlierGuesses;
use crate::hangman::round::Round;
use crate::hangman::word::Word;

const KEY: &str = "attempt";

/// The state of the lesson word that was dealt last. The field names are stored, so they must not change.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// The `lesson_id` and `number` of the turn's [`LessonPosition`].
    turn: [i32; 2],
    /// The result of [`WordOutcome::encode`].
    outcome: i32,
    /// The missed letters, in the order guessed.
    wrong: String,
    wrong_words: i32,
    /// The indices of the revealed characters.
    revealed: Vec<i32>,
    clue: bool,
}

impl Attempt {
    /// Creates an attempt with no guesses.
    pub fn new(position: LessonPosition, outcome: Option<WordOutcome>) -> Self {
        Self { turn: [position.lesson_id, position.number], outcome: WordOutcome::encode(outcome), ..Self::default() }
    }

    /// Creates the attempt of a `round` in progress.
    pub fn from_round(position: LessonPosition, round: &Round, is_clue_revealed: bool) -> Self {
        let char_count = round.word().chars().count() as i32;
        Self {
            wrong: round.wrong_letters().into(),
            wrong_words: round.wrong_word_count(),
            revealed: (0..char_count).filter(|&index| round.is_revealed(index as usize)).collect(),
            clue: is_clue_revealed,
            ..Self::new(position, None)
        }
    }

    /// Loads the saved attempt if it belongs to the turn at `position`.
    pub fn load(position: LessonPosition, ctx: &Context) -> Option<Self> {
        Self::load_any(ctx).filter(|attempt| attempt.is_for(position))
    }

    /// Loads the saved attempt, whichever turn it belongs to.
    pub fn load_any(ctx: &Context) -> Option<Self> {
        ctx.load_data(KEY).ok().flatten()
    }

    pub fn is_for(&self, position: LessonPosition) -> bool {
        self.turn == [position.lesson_id, position.number]
    }

    pub fn save(&self, ctx: &mut Context) {
        ctx.save_data(KEY, self);
    }

    /// Replaces the saved attempt if it belongs to the same turn and is less advanced. So a race with a friend's lesson
    /// word saves nothing, and a rewind cannot remove a miss.
    pub fn save_if_advanced(&self, ctx: &mut Context) {
        let get_rank = |attempt: &Self| {
            let miss_count = attempt.wrong_words.saturating_add(attempt.wrong.chars().count() as i32);
            (attempt.outcome, miss_count, attempt.clue)
        };
        if Self::load_any(ctx).is_some_and(|saved| saved.turn == self.turn && get_rank(&saved) < get_rank(self)) {
            self.save(ctx);
        }
    }

    pub fn outcome(&self) -> Option<WordOutcome> {
        WordOutcome::decode(self.outcome)
    }

    /// Returns the guesses that bring a new round of `word` to this state.
    pub fn to_guesses(&self, word: &Word) -> EarlierGuesses {
        let hits =
            word.chars().zip(0..).filter(|(letter, index)| letter.is_alphabetic() && self.revealed.contains(index));
        EarlierGuesses {
            letters: hits.map(|(letter, _)| letter).chain(self.wrong.chars()).collect::<String>().into(),
            wrong_word_count: self.wrong_words,
            is_clue_revealed: self.clue,
        }
    }
}
