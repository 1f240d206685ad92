//! The screen that asks before New game discards a lesson or a tally.

use oxcade_core::prelude::*;
use ui::{Choice, Menu, Row};

use super::lesson::LessonPosition;

/// The saved progress that New game would discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedProgress {
    /// A lesson, with its next turn.
    Lesson(LessonPosition),
    /// The number of words found by player 1 and by player 2.
    Tally([i32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Keep,
    Discard,
}

#[derive(Clone, Debug)]
pub struct DiscardQuestion {
    pub subject: SavedProgress,
    pub menu: Menu,
}

impl DiscardQuestion {
    pub const MENU_AREA: Rect = SCREEN.centered(120, 2 * Menu::ROW_HEIGHT).moved(0, 16);

    pub fn new(subject: SavedProgress) -> Self {
        Self { subject, menu: Menu::default() }
    }

    /// Returns the menu's rows. The first discards nothing, so a repeated press is harmless.
    pub fn rows(&self) -> [Row<'static>; 2] {
        let keep_label = match self.subject {
            SavedProgress::Lesson(_) => "Keep the lesson",
            SavedProgress::Tally(_) => "Keep the tally",
        };
        [keep_label, "New game"].map(Row::action)
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Answer> {
        let rows = self.rows();
        let choice = self.menu.update(ctx, Self::MENU_AREA, &rows)?;
        Some(if choice == Choice::Pick(1) { Answer::Discard } else { Answer::Keep })
    }
}
