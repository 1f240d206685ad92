//! The state of the menu that follows a game, or a round of a match.

use oxcade_core::prelude::*;
use ui::{Choice, Menu, Row};

/// The duration of the panel's slide-in animation.
pub const SLIDE_IN_TICKS: i32 = 24;

/// What the menu's first row starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    Game,
    Round,
    Match,
}

#[derive(Clone, Copy)]
pub struct GameOverMenu {
    pub next_step: NextStep,
    pub slide_in: Timer,
    pub menu: Menu,
}

impl GameOverMenu {
    pub fn new(next_step: NextStep) -> Self {
        Self { next_step, slide_in: Timer::new(SLIDE_IN_TICKS), menu: Menu::default() }
    }

    pub fn rows(self) -> [Row<'static>; 2] {
        [["Play again", "Next round", "New match"][self.next_step as usize], "Title"].map(Row::action)
    }

    pub fn update(&mut self, area: Rect, ctx: &mut Context) -> Option<Choice> {
        self.slide_in.tick();
        // Ignore directions during the animation, so that a late steering press does not move the cursor.
        if self.slide_in.running() && !ctx.input().pressed(Button::A) {
            return None;
        }
        let rows = self.rows();
        self.menu.update(ctx, area, &rows)
    }
}
