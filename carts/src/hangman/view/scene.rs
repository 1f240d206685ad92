//! The animation state that both picture styles derive from a round.

use crate::hangman::round::{DEFAULT_LIVES, GuessResult, Round, RoundStatus};

/// The character's facial expression. The order matches the cells of both `FACES` sheets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expression {
    Calm,
    Blinking,
    Worried,
    Startled,
    Happy,
    Defeated,
}

impl Expression {
    /// Returns the default expression at `ticks`: calm, with a blink every 240 ticks.
    pub fn idle(ticks: i32) -> Self {
        if ticks % 240 >= 232 { Expression::Blinking } else { Expression::Calm }
    }
}

/// The inputs for drawing one frame of the picture.
pub struct Scene<'a> {
    pub round: &'a Round,
    pub last_guess: Option<GuessResult>,
    pub ticks_since_guess: i32,
    /// The counter of the looping animations.
    pub ticks: i32,
}

impl Scene<'_> {
    /// Returns the ticks since the last guess, if it was a miss that advanced the stage less than `max_ticks` ago.
    pub fn get_ticks_since_miss(&self, max_ticks: i32) -> Option<i32> {
        let has_stage_advanced = self.stage() > self.compute_stage(self.round.miss_count() - 1);
        let is_recent = self.ticks_since_guess < max_ticks;
        (self.is_last_guess_miss() && has_stage_advanced && is_recent).then_some(self.ticks_since_guess)
    }

    fn is_last_guess_miss(&self) -> bool {
        matches!(self.last_guess, Some(GuessResult::Miss(_) | GuessResult::WrongWord))
    }

    /// Returns the picture's stage, from 0 to 6. With more than six lives, some misses do not advance it.
    pub fn stage(&self) -> i32 {
        self.compute_stage(self.round.miss_count())
    }

    fn compute_stage(&self, miss_count: i32) -> i32 {
        miss_count * DEFAULT_LIVES / self.round.max_lives()
    }

    pub fn expression(&self) -> Expression {
        const REACTION_TICKS: i32 = 40;
        let is_reacting = self.last_guess.is_some() && self.ticks_since_guess < REACTION_TICKS;
        match self.round.status() {
            RoundStatus::Won => Expression::Happy,
            _ if is_reacting && self.is_last_guess_miss() => Expression::Startled,
            RoundStatus::Lost => Expression::Defeated,
            _ if is_reacting => Expression::Happy,
            _ if self.round.get_lives_left() <= 2 => Expression::Worried,
            _ => Expression::idle(self.ticks),
        }
    }
}
