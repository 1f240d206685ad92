//! Level selection and unlocking when `Rules::world_campaign` is off: the maze levels unlock strictly in order.

use oxcade_core::prelude::*;

use super::levels::MAZE_LEVEL_COUNT;

/// The save key of the highest level reached, which is the only progress that a linear campaign saves.
pub const FURTHEST_LEVEL_KEY: &str = "furthest";

fn load_furthest_level(ctx: &Context) -> i32 {
    ctx.saved(FURTHEST_LEVEL_KEY).clamp(1, MAZE_LEVEL_COUNT)
}

/// Adds `step` to the `level` option, wrapping around within the unlocked levels.
pub fn cycle_selected_level(step: i32, ctx: &mut Context) {
    // `--set` can select a locked level. A step in either direction then selects an unlocked one.
    let level = ctx.option("level") + step;
    let furthest = load_furthest_level(ctx);
    let wrapped = if step > 0 && level > furthest { 1 } else { level.min(furthest) };
    ctx.set_option("level", if level < 1 { furthest } else { wrapped });
}

/// Unlocks the level after `cleared_level`, except in a practice game.
pub fn unlock_next_level(cleared_level: i32, ctx: &mut Context) {
    if !ctx.is_practice() {
        ctx.save_highest(FURTHEST_LEVEL_KEY, cleared_level + 1);
    }
}

/// Returns the level at which Play again starts, after a game that ended in `last_level`.
pub fn get_restart_level(last_level: i32, was_lost: bool, ctx: &Context) -> i32 {
    let selected = ctx.option("level");
    if was_lost { load_furthest_level(ctx).min(last_level).max(selected) } else { selected }
}
