//! Loads and saves the lesson, as a document or as integers according to the rules. Only the title calls these
//! functions, except for [`report_outcome`].

use oxcade_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::{generate_game_id, lesson_integers};
use crate::hangman::lesson::{Lesson, LessonPosition, MAX_LESSON_LENGTH, Turn, WordOutcome};
use crate::hangman::rules::Rules;

const KEY: &str = "lesson";

/// The stored form of a [`Lesson`]. The field names must not change.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LessonDocument {
    id: i32,
    source: i32,
    /// Each turn's word index or -1, its guesser, and the result of [`WordOutcome::encode`].
    turns: Vec<[i32; 3]>,
}

fn decode_document(document: LessonDocument) -> Lesson {
    let decode_turn = |&[word_index, guesser, outcome]: &[i32; 3]| Turn {
        word_index: usize::try_from(word_index).ok(),
        guesser: guesser.clamp(1, 2),
        outcome: WordOutcome::decode(outcome),
    };
    let turns = document.turns.iter().take(MAX_LESSON_LENGTH).map(decode_turn).collect();
    Lesson { id: document.id, source_fingerprint: document.source, turns }
}

fn save_document(lesson: &Lesson, ctx: &mut Context) {
    let encode_turn = |turn: &Turn| {
        [turn.word_index.map_or(-1, |index| index as i32), turn.guesser, WordOutcome::encode(turn.outcome)]
    };
    let turns = lesson.turns.iter().map(encode_turn).collect();
    ctx.save_data(KEY, &LessonDocument { id: lesson.id, source: lesson.source_fingerprint, turns });
}

/// Loads the saved lesson, whichever word source it belongs to, with the outcome that its last game reported.
pub fn load(rules: Rules, ctx: &Context) -> Option<Lesson> {
    let document = if rules.saves_documents { ctx.load_data(KEY).ok()? } else { None };
    let mut lesson = document.map_or_else(|| lesson_integers::load(ctx), decode_document);
    if rules.saves_documents
        && let Some(attempt) = Attempt::load_any(ctx)
        && let Some(index) = (0..lesson.turns.len()).find(|&index| attempt.is_for(lesson.get_position(index)))
    {
        lesson.turns[index].outcome = lesson.turns[index].outcome.max(attempt.outcome());
    }
    Some(lesson).filter(|lesson| !lesson.turns.is_empty())
}

/// Creates a lesson of `turns`. It replaces the saved one no later than its first [`start_turn`].
pub fn create(turns: Vec<Turn>, source_fingerprint: i32, rules: Rules, ctx: &mut Context) -> Lesson {
    let mut lesson = Lesson { id: 0, source_fingerprint, turns };
    if !rules.saves_documents {
        lesson_integers::save_new(&mut lesson, ctx);
    }
    lesson
}

/// Saves `lesson` before its turn at `index` is dealt. Returns the earlier attempt if that turn was already dealt.
pub fn start_turn(lesson: &mut Lesson, index: usize, rules: Rules, ctx: &mut Context) -> Option<Attempt> {
    if !rules.saves_documents {
        lesson_integers::save_turn(lesson, index, ctx);
        return None;
    }
    let attempt = Attempt::load(lesson.get_position(index), ctx);
    if attempt.is_none() {
        lesson.id = generate_game_id(lesson.id, ctx);
    }
    // The lesson is saved first, because the attempt that is replaced holds the previous turn's outcome.
    save_document(lesson, ctx);
    if attempt.is_none() {
        Attempt::new(lesson.get_position(index), None).save(ctx);
    }
    attempt
}

/// In a game: saves the `outcome` of the turn at `position`, unless another turn has been dealt since.
pub fn report_outcome(position: LessonPosition, outcome: WordOutcome, rules: Rules, ctx: &mut Context) {
    if rules.saves_documents {
        Attempt::new(position, Some(outcome)).save_if_advanced(ctx);
    } else {
        lesson_integers::save_outcome(position, outcome, ctx);
    }
}

/// Like [`report_outcome`], but matches `position` against the lesson itself. This also works if the game is of an
/// earlier revision, or if an import has replaced its attempt.
pub fn record_outcome(position: LessonPosition, outcome: WordOutcome, rules: Rules, ctx: &mut Context) {
    if !rules.saves_documents {
        return lesson_integers::save_outcome(position, outcome, ctx);
    }
    if let Some(mut lesson) = load(rules, ctx).filter(|lesson| lesson.id == position.lesson_id)
        && let Some(turn) = lesson.turns.get_mut(position.number as usize - 1)
        && turn.outcome < Some(outcome)
    {
        turn.outcome = Some(outcome);
        save_document(&lesson, ctx);
    }
}

pub fn clear(rules: Rules, ctx: &mut Context) {
    if rules.saves_documents {
        // Removing the document instead would expose the integers of a lesson that has been migrated.
        save_document(&Lesson::default(), ctx);
    } else {
        lesson_integers::clear(ctx);
    }
}
