//! Encodes a game's setup as the `Deal` passed between the title and the game. Options are passed separately.

use std::rc::Rc;

use oxcade_core::prelude::*;

use super::level_file::LevelFile;
use super::levels::LEVEL_COUNT;
use super::options::{Mode, Setup};
use super::progress::CampaignProgress;
use super::rules::Rules;

/// Keys that a finished game sets to 1: the player chose to play again, and the game was lost.
pub const PLAY_AGAIN_KEY: &str = "again";
pub const LOST_KEY: &str = "lost";
/// The value of [`CampaignProgress::find_final_level`], or 0 for `None`.
pub const FINAL_LEVEL_KEY: &str = "last-needed";
/// Set to 1 for a daily game, whose board is generated from `Context::day`.
pub const DAILY_KEY: &str = "daily";

/// Encodes `setup`. In Levels mode the deal includes the level that would complete `progress`, if any.
pub fn encode_setup(setup: &Setup, progress: &CampaignProgress) -> Deal {
    match &setup.mode {
        Mode::Classic(_) | Mode::Versus(_) => Deal::new(),
        Mode::Levels(level) => {
            Deal::new().with("level", *level).with(FINAL_LEVEL_KEY, progress.find_final_level(*level).unwrap_or(0))
        }
        Mode::File(file) => Deal::new().with_text("board", &file.text),
        Mode::Daily(_) => Deal::new().with(DAILY_KEY, 1),
    }
}

/// Encodes a request to the title to start another game with `setup`.
pub fn encode_play_again(setup: &Setup, was_lost: bool) -> Deal {
    encode_setup(setup, &CampaignProgress::EMPTY).with(PLAY_AGAIN_KEY, 1).with(LOST_KEY, was_lost.into())
}

/// Combines `deal` with the options in `ctx`. Fails if `deal` holds an invalid level file.
pub fn decode_setup(deal: &Deal, rules: Rules, ctx: &Context) -> Result<Setup, Problem> {
    let file = deal.text("board").map(LevelFile::parse).transpose()?.map(Rc::new);
    let mut setup = Setup::from_options(rules, file, ctx);
    if let Mode::Levels(level) = &mut setup.mode {
        *level = deal.number("level").clamp(1, LEVEL_COUNT);
    }
    Ok(setup)
}
