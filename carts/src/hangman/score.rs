//! The scoring formula.

use super::difficulty::Difficulty;

/// The points deducted for revealing the clue.
pub const CLUE_COST: i32 = 30;
const POINTS_PER_LIFE: i32 = 10;
const BONUS_PERCENT_PER_WIN: i32 = 10;
const MAX_BONUS_STREAK: i32 = 20;

/// The components of a winning score, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub word: i32,
    pub lives: i32,
    /// Zero or negative.
    pub clue: i32,
    pub streak: i32,
}

impl Score {
    /// `lives` is the number of lives left, and `streak` is the number of consecutive wins before this one.
    pub fn new(difficulty: Difficulty, lives: i32, is_clue_charged: bool, streak: i32) -> Self {
        let word = match difficulty {
            Difficulty::Easy => 50,
            Difficulty::Normal => 100,
            Difficulty::Hard => 150,
        };
        let lives = lives * POINTS_PER_LIFE;
        let clue = if is_clue_charged { -CLUE_COST } else { 0 };
        let percent = streak.min(MAX_BONUS_STREAK) * BONUS_PERCENT_PER_WIN;
        Self { word, lives, clue, streak: (word + lives + clue) * percent / 100 }
    }

    pub fn total(self) -> i32 {
        self.word + self.lives + self.clue + self.streak
    }
}
