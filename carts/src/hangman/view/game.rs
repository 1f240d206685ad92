//! Composes the game screen from its parts.

use oxcade_core::prelude::*;

use super::board::draw_board;
use super::key_grid::draw_key_grid;
use super::picture::draw_picture;
use super::progress::draw_progress;
use super::result::draw_result;
use super::scene::Scene;
use crate::hangman::game::Game;
use crate::hangman::layout::PICTURE;
use crate::hangman::round::RoundStatus;

/// Draws the whole game screen. `ticks` is the counter of the looping animations.
pub fn draw_game(screen: &mut Screen, game: &Game, ticks: i32) {
    let scene =
        Scene { round: &game.round, last_guess: game.last_guess, ticks_since_guess: game.ticks_since_guess, ticks };
    screen.with_clip(PICTURE, |screen| draw_picture(screen, game.options.picture, &scene));
    draw_key_grid(screen, game);
    draw_progress(screen, game);
    draw_board(screen, game);
    if game.round.status() != RoundStatus::Playing {
        draw_result(screen, game);
    }
}
