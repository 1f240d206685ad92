//! A player's progress in Levels mode: stars, best scores and unlocked levels.

use std::ops::RangeInclusive;

use oxcade_core::Label;
use oxcade_core::prelude::*;

use super::game::Game;
use super::levels::{self, LEVEL_COUNT, MAZE_LEVEL_COUNT};
use super::linear_campaign::FURTHEST_LEVEL_KEY;
use super::rules::Rules;
use super::world::World;

// The fields of a level. Each is a separate document, ranked by its value. With one document for the level, a merge of
// two consoles that have different stars in it would lose one of them.
const BEST: &str = "best";
const BONUS: &str = "bonus";
const WITHIN_PAR: &str = "quick";

/// The three stars of a level. Each is saved independently, so they can come from different games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stars {
    pub cleared: bool,
    /// The snake ate at least one bonus fruit.
    pub bonus: bool,
    /// The step count did not exceed the level's par.
    pub within_par: bool,
}

impl Stars {
    /// Returns the stars for `game`, which has just cleared `level`.
    pub fn from_game(level: i32, game: &Game) -> Self {
        Self {
            cleared: true,
            bonus: game.bonuses_eaten > 0,
            within_par: game.step_count <= levels::get_par_steps(level),
        }
    }

    pub fn to_array(self) -> [bool; 3] {
        [self.cleared, self.bonus, self.within_par]
    }

    pub fn count(self) -> i32 {
        self.to_array().map(i32::from).iter().sum()
    }

    /// Saves the stars and `points` for `level`. No game lowers another's result.
    pub fn save(self, level: i32, points: i32, rules: Rules, ctx: &mut Context) {
        for (field, value) in [(BEST, points), (BONUS, self.bonus.into()), (WITHIN_PAR, self.within_par.into())] {
            let key = format_key(field, level);
            if value > 0 && !rules.saves_documents {
                ctx.save_highest(&key, value);
            } else if value > 0 && value > load_document(&key, ctx) {
                ctx.save_ranked_data(&key, value, &value);
            }
        }
    }
}

fn format_key(field: &str, level: i32) -> Label {
    Label::new(format_args!("{field}-{level}"))
}

fn load_document(key: &str, ctx: &Context) -> i32 {
    ctx.load_data(key).ok().flatten().unwrap_or(0)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CampaignProgress {
    stars: [Stars; LEVEL_COUNT as usize],
    best_scores: [i32; LEVEL_COUNT as usize],
}

impl CampaignProgress {
    pub const MAX_STAR_COUNT: i32 = 3 * LEVEL_COUNT;

    pub const EMPTY: Self =
        Self { stars: [Stars { cleared: false, bonus: false, within_par: false }; _], best_scores: [0; _] };

    pub fn load(rules: Rules, ctx: &Context) -> Self {
        Self::load_levels(1..=LEVEL_COUNT, rules, ctx)
    }

    /// Loads only `level_numbers`. A replay stores every saved value that its game reads, so games read few.
    pub fn load_levels(level_numbers: RangeInclusive<i32>, rules: Rules, ctx: &Context) -> Self {
        let load_value = |field, index: usize| {
            let level = index as i32 + 1;
            if !level_numbers.contains(&level) {
                return 0;
            }
            // The integers still count, since a suspended game or an import of an earlier revision can raise them.
            let key = format_key(field, level);
            ctx.saved(&key).max(if rules.saves_documents { load_document(&key, ctx) } else { 0 })
        };
        let best_scores = std::array::from_fn(|index| load_value(BEST, index));
        let furthest = ctx.saved(FURTHEST_LEVEL_KEY).min(MAZE_LEVEL_COUNT);
        let stars = std::array::from_fn(|index| Stars {
            cleared: best_scores[index] > 0 || index as i32 + 1 < furthest,
            bonus: load_value(BONUS, index) > 0,
            within_par: load_value(WITHIN_PAR, index) > 0,
        });
        Self { stars, best_scores }
    }

    /// Sets the `level` option to [`FURTHEST_LEVEL_KEY`] for a player who has only linear campaign progress.
    pub fn migrate_furthest_level(rules: Rules, ctx: &mut Context) {
        let needs_migration = Self::load(rules, ctx).best_scores == [0; _];
        if needs_migration && ctx.option("level") == 1 && ctx.saved(FURTHEST_LEVEL_KEY) > 1 {
            ctx.set_option("level", ctx.saved(FURTHEST_LEVEL_KEY).min(MAZE_LEVEL_COUNT));
        }
    }

    /// Returns the level that completes the campaign in a game from `start_level`, or `None` if no level does.
    pub fn find_final_level(&self, start_level: i32) -> Option<i32> {
        (1..=LEVEL_COUNT).rfind(|&level| !self.stars(level).cleared).filter(|_| self.has_cleared(1..start_level))
    }

    pub fn add_stars(&mut self, level: i32, new: Stars) {
        let old = &mut self.stars[level as usize - 1];
        *old = Stars {
            cleared: old.cleared | new.cleared,
            bonus: old.bonus | new.bonus,
            within_par: old.within_par | new.within_par,
        };
    }

    pub fn stars(&self, level: i32) -> Stars {
        self.stars[level as usize - 1]
    }

    /// Returns the highest score earned within `level`, excluding points carried from earlier levels.
    pub fn best_score(&self, level: i32) -> Option<i32> {
        Some(self.best_scores[level as usize - 1]).filter(|&best| best > 0)
    }

    pub fn count_stars(&self, level_numbers: impl Iterator<Item = i32>) -> i32 {
        level_numbers.map(|level| self.stars(level).count()).sum()
    }

    pub fn has_cleared(&self, mut level_numbers: impl Iterator<Item = i32>) -> bool {
        level_numbers.all(|level| self.stars(level).cleared)
    }

    pub fn is_unlocked(&self, level: i32) -> bool {
        levels::get_index_in_world(level) == 0 || self.stars(level).cleared || self.stars(level - 1).cleared
    }

    /// Returns the first uncleared level of `world`, or its first level if all are cleared.
    pub fn find_first_uncleared_level(&self, world: World) -> i32 {
        levels::get_world_levels(world)
            .find(|&level| !self.stars(level).cleared)
            .unwrap_or(*levels::get_world_levels(world).start())
    }
}
