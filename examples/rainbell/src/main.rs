//! Rainbell: an adventure for one or two frogs, who climb a mountain to ring for rain.

// On Windows, this prevents a console window from opening with the game.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod art;
mod audio;
mod combat;
mod enemy;
mod fixture;
mod frog;
mod game;
mod info;
mod progress;
mod room;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod title;
mod view;

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use game::Game;
use info::{HARD, PLAYER_COUNT};
use progress::Progress;
use title::{FROM_SLOT, Title};

/// The entry that is 1 in the deal with which a won game returns to the title.
const WON: &str = "won";

#[derive(Clone, Serialize, Deserialize)]
enum Rainbell {
    Title(Title),
    Playing(Box<Game>),
    /// The ending accepts input once `input_delay` has expired.
    Ending {
        progress: Progress,
        player_count: usize,
        input_delay: Timer,
    },
}

impl Cart for Rainbell {
    const INFO: Info = info::INFO;
    snapshots!(art::WORLD, art::NPCS, art::ITEMS, art::BELL, audio::MAIN_MUSIC, audio::MOTH_MUSIC);

    fn new(ctx: &mut Context) -> Self {
        Self::Title(Title::new(false, ctx))
    }

    fn is_title(&self) -> bool {
        matches!(self, Self::Title(_))
    }

    fn dealt(deal: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        let progress = if deal.number(FROM_SLOT) == 1 { Progress::load(ctx)? } else { None };
        let game = Game::new(progress.unwrap_or_default(), ctx.option(PLAYER_COUNT) as usize, ctx.option(HARD));
        Ok(Self::Playing(Box::new(game)))
    }

    fn back(&mut self, back: Back, ctx: &mut Context) {
        match back {
            Back::Restart(deal) => ctx.start_game(deal),
            Back::Left(deal) => *self = Self::Title(Title::new(deal.number(WON) == 1, ctx)),
        }
    }

    fn pause_rows(&self, rows: &mut PauseRows) {
        if !self.is_title() {
            rows.add("quit", "Quit to title");
        }
    }

    fn pause_row_picked(&mut self, key: &str, _seat: usize, ctx: &mut Context) {
        if key == "quit" {
            ctx.leave_game(Deal::new());
        }
    }

    fn players(&self) -> usize {
        match self {
            Self::Title(_) => 1,
            Self::Playing(game) => game.frogs.len(),
            Self::Ending { player_count, .. } => *player_count,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        match self {
            Self::Title(title) => title.update(ctx),
            Self::Playing(game) => {
                game.update(ctx);
                if game.is_won {
                    let input_delay = Timer::new(2 * TICKS_PER_SECOND);
                    *self =
                        Self::Ending { progress: game.progress.clone(), player_count: game.frogs.len(), input_delay };
                }
            }
            Self::Ending { input_delay, .. } => {
                input_delay.tick();
                if !input_delay.running() && ctx.input().pressed(Button::A) {
                    ctx.leave_game(Deal::new().with(WON, 1));
                }
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        match self {
            Self::Title(title) => view::draw_title(screen, title),
            Self::Playing(game) => view::draw_game(screen, game),
            Self::Ending { progress, player_count, input_delay } => {
                view::draw_ending(screen, progress, *player_count, *input_delay);
            }
        }
    }

    fn state(&self, state: &mut State) {
        match self {
            Self::Title(title) => {
                state.add("phase", "title");
                state.add("slot", title.slot_title.as_deref().unwrap_or_default());
            }
            Self::Playing(game) => state::add_game_state(game, state),
            Self::Ending { .. } => {
                state.add("phase", "won");
                state.add("completion", 100);
            }
        }
    }

    fn check(&self) -> Result<(), String> {
        let Self::Playing(game) = self else { return Ok(()) };
        match game.frogs.iter().find(|frog| !frog.hop.running() && game.room.blocks_walk(frog.body.area)) {
            Some(frog) => Err(format!("a frog is inside an obstacle at {:?}", frog.position())),
            None => Ok(()),
        }
    }
}

fn main() -> ExitCode {
    oxcade::run::<Rainbell>()
}
