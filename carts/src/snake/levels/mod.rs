//! The built-in levels, with their apple targets and par step counts.

use oxcade_core::prelude::*;

use super::level::Level;
use super::world::World;

macro_rules! level_files {
    ($($number:literal: $par:literal)*) => { &[$((include_str!(concat!($number, ".txt")), $par)),*] };
}

/// The text and par, in steps, of each level. Par is 1.4 times the AI player's median step count over 21 seeds.
const LEVEL_FILES: &[(&str, i32)] = level_files!(
    "01": 130 "02": 150 "03": 180 "04": 210 "05": 240 "06": 270
    "07": 310 "08": 320 "09": 350 "10": 480 "11": 380 "12": 430
    "13": 440 "14": 750 "15": 510 "16": 710 "17": 540 "18": 650
    "19": 610 "20": 630 "21": 660 "22": 1120 "23": 740 "24": 720
    "25": 670 "26": 1470 "27": 800 "28": 780 "29": 940 "30": 1100
    "31": 100 "32": 180 "33": 290 "34": 280 "35": 380 "36": 380
    "37": 180 "38": 270 "39": 410 "40": 450 "41": 630 "42": 600
    "43": 130 "44": 220 "45": 320 "46": 390 "47": 420 "48": 490
);

pub const LEVEL_COUNT: i32 = LEVEL_FILES.len() as i32;
/// The number of leading levels that have only walls. Revision 1 has only these.
pub const MAZE_LEVEL_COUNT: i32 = 30;
pub const LEVELS_PER_WORLD: i32 = 6;

/// Parses built-in level `number`, which starts at 1.
pub fn load_level(number: i32) -> Level {
    Level::parse(LEVEL_FILES[number as usize - 1].0).unwrap_or_else(|problem| panic!("level {number}: {problem}"))
}

/// Returns the apple count that clears level `number`. It restarts at 6 in each world that adds a feature.
pub fn get_apple_target(number: i32) -> i32 {
    if number <= MAZE_LEVEL_COUNT {
        lerp(6, 24, number - 1, MAZE_LEVEL_COUNT - 1)
    } else {
        6 + 2 * get_index_in_world(number)
    }
}

/// Returns the highest step count that earns the par star in level `number`.
pub fn get_par_steps(number: i32) -> i32 {
    LEVEL_FILES[number as usize - 1].1
}

pub fn get_world(number: i32) -> World {
    World::ALL[((number - 1) / LEVELS_PER_WORLD) as usize]
}

/// Returns the 0-based index of level `number` within its world.
pub fn get_index_in_world(number: i32) -> i32 {
    (number - 1) % LEVELS_PER_WORLD
}

/// Returns the level numbers in `world`.
pub fn get_world_levels(world: World) -> std::ops::RangeInclusive<i32> {
    world as i32 * LEVELS_PER_WORLD + 1..=(world as i32 + 1) * LEVELS_PER_WORLD
}
