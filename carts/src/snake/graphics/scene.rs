//! A [`Round`] with its render-only state: the background and the particle effects.

use std::ops::{Deref, DerefMut};

use oxcade_core::prelude::*;

use super::background::Background;
use super::effects::Effects;
use super::layout::{FIELD_AREA, get_cell_center};
use crate::snake::round::Round;

#[derive(Clone)]
pub struct Scene {
    round: Round,
    pub background: Background,
    pub effects: Effects,
}

impl Scene {
    pub fn new(round: Round) -> Self {
        let background = Background::new(&round.game.board, round.world);
        Self { round, background, effects: Effects::default() }
    }

    /// Advances the step timer and the effects by one tick.
    pub fn tick_animation(&mut self) {
        self.round.tick_animation();
        self.effects.tick();
    }

    /// Steps the round if its timer has expired, spawns the resulting effects, and returns whether it stepped.
    pub fn step_if_due(&mut self, rng: &mut Rng) -> bool {
        let stepped = self.round.step_if_due(rng);
        if stepped {
            self.effects.spawn_effects(&self.round.game, self.round.last_results);
        }
        stepped
    }

    /// Returns 2 if the board fits in [`FIELD_AREA`] at double size, and otherwise 1.
    pub fn get_board_scale(&self) -> i32 {
        let bounds = self.background.bounds();
        if bounds.w * 2 <= FIELD_AREA.w && bounds.h * 2 <= FIELD_AREA.h { 2 } else { 1 }
    }

    /// Returns the screen area of the board, which is centred in [`FIELD_AREA`].
    pub fn get_board_area(&self) -> Rect {
        let bounds = self.background.bounds();
        FIELD_AREA.centered(bounds.w * self.get_board_scale(), bounds.h * self.get_board_scale())
    }

    /// Returns the screen position of the centre of `cell`.
    pub fn cell_to_screen(&self, cell: Point) -> Point {
        self.get_board_area().corner() + get_cell_center(cell) * self.get_board_scale()
    }

    /// Returns the screen position of the head of the snake at `snake_index`.
    pub fn get_head_position(&self, snake_index: usize) -> Point {
        self.cell_to_screen(self.game.players[snake_index].body.head)
    }
}

impl Deref for Scene {
    type Target = Round;
    fn deref(&self) -> &Round {
        &self.round
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Round {
        &mut self.round
    }
}
