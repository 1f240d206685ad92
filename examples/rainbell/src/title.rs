//! The title screen's menu.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::art::{THEME, WORLD};
use crate::audio;
use crate::info::{HARD, PLAYER_COUNT};
use crate::progress::Progress;

/// The deal's entry that is 1 if the game starts from the save slot.
pub const FROM_SLOT: &str = "from_slot";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Entry {
    Continue,
    Load,
    NewGame,
    Players,
    Hard,
}

/// The menu, and a copy of what it shows, because `draw` has no `Context`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Title {
    pub menu: ui::Menu,
    pub player_count: i32,
    /// Whether the last game was won, which changes the picture.
    pub is_raining: bool,
    /// The title of the slot's room, if the slot has a game.
    pub slot_title: Option<String>,
    /// The error from a slot that could not be read.
    pub slot_error: Option<String>,
    is_hard: bool,
    entries: Vec<Entry>,
}

impl Title {
    pub fn new(is_raining: bool, ctx: &mut Context) -> Self {
        let mut title = Self { is_raining, ..Self::default() };
        title.read_context(ctx);
        title
    }

    pub fn update(&mut self, ctx: &mut Context) {
        ctx.play_music(audio::MAIN_MUSIC.fade(45));
        let mut menu = self.menu;
        let choice = menu.update(ctx, self.get_menu_area(), &self.get_rows());
        self.menu = menu;
        let (index, step) = match choice {
            Some(ui::Choice::Pick(index)) => (index, 0),
            Some(ui::Choice::Adjust(index, step)) => (index, step),
            Some(ui::Choice::Back) | None => return self.read_context(ctx),
        };
        match self.entries[index] {
            Entry::Continue => ctx.continue_game(),
            Entry::Load => ctx.start_game(Deal::new().with(FROM_SLOT, 1)),
            Entry::NewGame => ctx.start_game(Deal::new()),
            Entry::Players => ctx.cycle_option(PLAYER_COUNT, step),
            Entry::Hard => ctx.cycle_option(HARD, step),
        }
        self.read_context(ctx);
    }

    pub fn get_rows(&self) -> Vec<ui::Row<'static>> {
        let create_row = |entry: &Entry| match entry {
            Entry::Continue => ui::Row::action("Continue"),
            Entry::Load => ui::Row::detail("Load", self.slot_title.as_deref().unwrap_or_default()),
            Entry::NewGame => ui::Row::action("New game"),
            Entry::Players => ui::Row::setting("Frogs", self.player_count),
            Entry::Hard => ui::Row::setting("Bites", if self.is_hard { "Fierce" } else { "Gentle" }),
        };
        self.entries.iter().map(create_row).collect()
    }

    pub fn get_menu_area(&self) -> Rect {
        let height = self.entries.len() as i32 * THEME.row_height();
        Rect::new(178, HEIGHT - 10 - height, 130, height)
    }

    /// Reads the options and the slot. They can change on any tick, for example when the player changes.
    fn read_context(&mut self, ctx: &mut Context) {
        self.player_count = ctx.option(PLAYER_COUNT);
        self.is_hard = ctx.option(HARD);
        let slot = Progress::load(ctx);
        self.slot_error = slot.as_ref().err().map(|problem| problem.message.clone());
        self.slot_title = slot.ok().flatten().map(|progress| {
            let level = WORLD.find_level(&progress.level_name);
            level.and_then(|level| level.properties.text("title")).unwrap_or_default().into()
        });
        self.entries.clear();
        self.entries.extend(ctx.can_continue().then_some(Entry::Continue));
        self.entries.extend(self.slot_title.is_some().then_some(Entry::Load));
        self.entries.extend([Entry::NewGame, Entry::Players, Entry::Hard]);
    }
}
