//! A lesson as integers in the save record, which is the format of revision 2.

use oxcade_core::Label;
use oxcade_core::prelude::*;

use crate::hangman::lesson::{Lesson, LessonPosition, MAX_LESSON_LENGTH, Turn, WordOutcome};

const ID_KEY: &str = "lesson";
const LENGTH_KEY: &str = "lesson-length";
const SOURCE_KEY: &str = "lesson-source";

fn format_turn_key(field: &str, number: i32) -> Label {
    Label::new(format_args!("lesson-{field}-{number}"))
}

fn load_length(ctx: &Context) -> i32 {
    ctx.saved(LENGTH_KEY).min(MAX_LESSON_LENGTH as i32)
}

/// Loads the saved lesson, which has no turns if there is none.
pub fn load(ctx: &Context) -> Lesson {
    let load_turn = |number| {
        let packed = ctx.saved(&format_turn_key("word", number));
        Turn {
            word_index: usize::try_from(packed / 2 - 1).ok(),
            guesser: 1 + packed.rem_euclid(2),
            outcome: WordOutcome::decode(ctx.saved(&format_turn_key("verdict", number))),
        }
    };
    Lesson {
        id: ctx.saved(ID_KEY),
        source_fingerprint: ctx.saved(SOURCE_KEY),
        turns: (1..=load_length(ctx)).map(load_turn).collect(),
    }
}

/// Replaces the saved lesson with `lesson`, and assigns its id.
pub fn save_new(lesson: &mut Lesson, ctx: &mut Context) {
    clear(ctx);
    lesson.id = ctx.saved(ID_KEY).wrapping_add(1);
    ctx.save(ID_KEY, lesson.id);
    ctx.save(SOURCE_KEY, lesson.source_fingerprint);
    ctx.save(LENGTH_KEY, lesson.turns.len() as i32);
    for index in 0..lesson.turns.len() {
        save_turn(lesson, index, ctx);
    }
}

/// Saves the word and the guesser of the turn at `index`.
pub fn save_turn(lesson: &Lesson, index: usize, ctx: &mut Context) {
    let Turn { word_index, guesser, .. } = lesson.turns[index];
    let word_number = word_index.map_or(0, |word_index| word_index as i32 + 1);
    ctx.save(&format_turn_key("word", index as i32 + 1), word_number * 2 + guesser - 1);
}

/// Saves the `outcome` of the turn at `position`, unless a different lesson has started since it was dealt.
pub fn save_outcome(position: LessonPosition, outcome: WordOutcome, ctx: &mut Context) {
    if ctx.saved(ID_KEY) == position.lesson_id {
        ctx.save_highest(&format_turn_key("verdict", position.number), outcome as i32);
    }
}

pub fn clear(ctx: &mut Context) {
    for number in 1..=load_length(ctx) {
        ctx.save(&format_turn_key("word", number), 0);
        ctx.save(&format_turn_key("verdict", number), 0);
    }
    ctx.save(LENGTH_KEY, 0);
}
