//! The summary screen at the end of a lesson, which lists the missed words and offers to retry them.

use oxcade_core::prelude::*;

use super::controls::read_end_buttons;
use super::lesson::{Lesson, Turn, WordOutcome};
use super::word::Word;

/// Input is ignored for this long, so that an Enter meant for the last word cannot skip the summary.
const INPUT_GUARD_TICKS: i32 = 20;

/// The player's choice on the summary screen.
pub enum SummaryAction {
    /// Start a lesson of these turns.
    Retry(Vec<Turn>),
    NewLesson,
    Title,
}

#[derive(Clone, Debug)]
pub struct LessonSummary {
    pub lesson: Lesson,
    /// Each missed word and the number of its guesser.
    pub missed_words: Vec<(Word, i32)>,
    pub player_names: Option<[String; 2]>,
    pub hover_position: Option<Point>,
    input_guard: Timer,
}

impl LessonSummary {
    pub fn new(lesson: Lesson, get_word: impl Fn(usize) -> Word, player_names: Option<[String; 2]>) -> Self {
        let missed_words = lesson
            .list_turns_with_outcome(WordOutcome::Missed)
            .filter_map(|turn| Some((get_word(turn.word_index?), turn.guesser)));
        Self {
            missed_words: missed_words.collect(),
            lesson,
            player_names,
            hover_position: None,
            input_guard: Timer::new(INPUT_GUARD_TICKS),
        }
    }

    pub fn found_count(&self) -> usize {
        self.lesson.list_turns_with_outcome(WordOutcome::Found).count()
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<SummaryAction> {
        if ctx.pointer().moved {
            self.hover_position = Some(ctx.pointer().at);
        }
        self.input_guard.tick();
        if self.input_guard.running() {
            return None;
        }
        let [again, title] = read_end_buttons(ctx);
        let retry = |turn| Turn { outcome: None, ..turn };
        match (again, title) {
            (true, _) if self.missed_words.is_empty() => Some(SummaryAction::NewLesson),
            (true, _) => Some(SummaryAction::Retry(
                self.lesson.list_turns_with_outcome(WordOutcome::Missed).map(retry).collect(),
            )),
            (_, true) => Some(SummaryAction::Title),
            _ => None,
        }
    }
}
