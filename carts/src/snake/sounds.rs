//! Music and sound effects.

use oxcade_core::prelude::*;

use super::cutscene::CutsceneKind;
use super::game::{BONUS_LIFETIME_STEPS, Fruit, StepResult};
use super::round::Round;
use super::world::World;

/// 24 bars in A minor, eight steps to the bar. Effects preempt channel 4, so it has only the off-beat harmony.
pub static MAIN_MUSIC: Sound = Sound::new(
    "step=14
    1: duty=25 vol=6 decay=30 sustain=55 vibrato=1
         a4 . c5 e5 - d5 c5 d5 | e5 - a4 - . e4 g4 a4 | c5 . a4 c5 f5 - d5 c5 | d5 - b4 g4 - - . .
         a4 . c5 e5 - d5 c5 d5 | e5 - g5 - e5 d5 c5 - | d5 . f5 d5 a4 - c5 d5 | e5 - b4 - g4 - . .
         a4 . c5 e5 - d5 c5 d5 | e5 - a5 - . g5 e5 d5 | c5 . a4 c5 f5 - g5 a5 | g5 - d5 b4 - - . d5
         e5 . g5 e5 c5 - d5 e5 | f5 - a5 - f5 - c5 -  | d5 - g5 d5 b4 - g4 b4 | a4 - - - - - . .
       duty=50 vol=5 attack=2 vibrato=2
         a5 - - g5 f5 - c5 -   | g5 - - e5 d5 - b4 -  | c5 - e5 - g5 - e5 g5  | a5 - - - e5 - . .
         f5 - - d5 a4 - d5 f5  | g5 - d5 - b4 - d5 -  | c5 - a4 c5 f5 - c5 a4 | b4 - - - g4 - e4 -
    2: triangle vol=11 decay=24 sustain=50
       [ a2 - . a2 e3 - a2 e3 ]2                      | f2 - . f2 c3 - f2 c3  | g2 - . g2 d3 - b2 g2
         a2 - . a2 e3 - a2 e3  | c3 - . c3 g2 - c3 g2 | d3 - . d3 a2 - d3 a2  | e2 - . e2 b2 - e3 g2
       [ a2 - . a2 e3 - a2 e3 ]2                      | f2 - . f2 c3 - f2 c3  | g2 - . g2 d3 - b2 g2
         c3 - . c3 g2 - c3 g2  | f2 - . f2 c3 - f2 c3 | g2 - . g2 d3 - g2 e2  | a2 - e3 - a2 - g2 -
         f2 - - c3 f3 - c3 -   | g2 - - d3 g3 - d3 -  | c3 - - g2 c3 - g2 -   | a2 - - e3 a3 - e3 -
         d3 - - a2 d3 - a2 -   | g2 - - d3 g3 - d3 -  | f2 - - c3 f3 - c3 -   | e2 - b2 - e3 - g2 -
    3: noise
       [ vol=6 decay=6 c3 vol=2 decay=3 c8 vol=4 decay=8 c6 vol=2 decay=3 c8 ]7
         vol=6 decay=6 c3 c3 vol=4 decay=7 c6 c6
    4: duty=12 vol=3 decay=10
       [ . c4 . e4 ]4 [ . a3 . c4 ]2 [ . b3 . d4 ]2   [ . c4 . e4 ]2 [ . e4 . g3 ]2 [ . f4 . a3 ]2 [ . g3 . b3 ]2
       [ . c4 . e4 ]4 [ . a3 . c4 ]2 [ . b3 . d4 ]2   [ . e4 . g3 ]2 [ . a3 . c4 ]2 [ . b3 . d4 ]2 [ . c4 . e4 ]2
       [ f3 a3 c4 a3 ]2 [ g3 b3 d4 b3 ]2 [ g3 c4 e4 c4 ]2 [ a3 c4 e4 c4 ]2
       [ a3 d4 f4 d4 ]2 [ g3 b3 d4 b3 ]2 [ f3 a3 c4 a3 ]2 [ e3 g3 b3 g3 ]2",
);

/// Indexed by [`World`]. `World::Lawn` has no entry and uses [`MAIN_MUSIC`].
static WORLD_MUSIC: [Sound; World::ALL.len()] = [
    Sound::new(include_str!("music/garden.txt")),
    Sound::new(include_str!("music/dunes.txt")),
    Sound::new(include_str!("music/glacier.txt")),
    Sound::new(include_str!("music/caverns.txt")),
    Sound::new(include_str!("music/volcano.txt")),
    Sound::new(include_str!("music/stars.txt")),
    Sound::new(include_str!("music/castle.txt")),
    Sound::new(include_str!("music/hive.txt")),
];

pub fn get_world_music(world: World) -> &'static Sound {
    WORLD_MUSIC.get(world as usize).unwrap_or(&MAIN_MUSIC)
}

static WORLD_ENDING_MUSIC: Sound = Sound::new(include_str!("music/world_ending.txt"));
static GAME_ENDING_MUSIC: Sound = Sound::new(include_str!("music/game_ending.txt"));

pub fn get_cutscene_music(kind: CutsceneKind) -> &'static Sound {
    if kind == CutsceneKind::Game { &GAME_ENDING_MUSIC } else { &WORLD_ENDING_MUSIC }
}

pub static READY: Sound = Sound::new("step=10 duty=25 vol=7 decay=12 a4 .*2 a4 .*2 a4");
pub static ROUND_START: Sound = Sound::new("step=10 duty=25 vol=8 decay=24 a5*2");
pub static CLEARED: Sound =
    Sound::new("step=5 decay=30 1: duty=25 vol=8 c5 e5 g5 c6*2 g5 c6*6  2: triangle vol=11 c3*3 g3*3 c4*6");
pub static WON: Sound = Sound::new(
    "step=7 decay=50 sustain=20
    1: duty=25 vol=8 g4 c5 e5 g5*2 e5 a5*2 f5 b5*2 g5 c6*8
    2: triangle vol=11 c3*6 f3*3 g3*3 c3*8
    4: duty=50 vol=4 e4 g4 c5 e5*2 c5 f5*2 c5 d5*2 b4 e5*8",
);
pub static LOST: Sound = Sound::new(
    "step=10 decay=40 1: duty=25 vol=7 .*3 e5 d5 c5 b4 vibrato=4 a4*4  2: triangle vol=11 .*3 a2*2 e2*2 a2*4",
);

/// The pitch rises with each apple, and resets after each bonus fruit spawns.
static EAT_APPLE: [Sound; 5] = [
    Sound::new("step=3 vol=9 decay=9 a4>e5 a5*2"),
    Sound::new("step=3 vol=9 decay=9 c5>g5 c6*2"),
    Sound::new("step=3 vol=9 decay=9 d5>a5 d6*2"),
    Sound::new("step=3 vol=9 decay=9 e5>b5 e6*2"),
    Sound::new("step=3 vol=9 decay=9 g5>d6 g6*2"),
];
static BONUS_SPAWN: Sound = Sound::new("step=3 duty=12 vol=8 decay=9 g5>d6 g6 . e6 a6 e6 a6*2");
static EAT_BONUS: Sound = Sound::new("step=3 duty=25 vol=9 decay=14 a5 c6 e6 a6 e6 a6*4");
static TAKE_KEY: Sound =
    Sound::new("3: noise step=4 vol=7 decay=5 c5 . c4  4: step=3 duty=12 vol=8 decay=12 e6 b6 . g6 b6*3");
static TELEPORT: Sound = Sound::new("step=5 duty=25 vol=7 decay=12 vibrato=8 e4>e6 b5>e5*2");
static CRASH: Sound = Sound::new("3: noise step=22 vol=13 decay=22 c6>c2  4: step=14 vol=9 decay=14 a3>a1");

/// Returns the effects for the last step of `round`. A later effect preempts an earlier one on the same channel.
pub fn select_step_effects(round: &Round) -> impl Iterator<Item = &'static Sound> {
    let has_bonus_spawned = round.game.bonus.is_some_and(|bonus| bonus.steps_left == BONUS_LIFETIME_STEPS);
    round.last_results.into_iter().filter_map(move |result| match result {
        StepResult::Ate(Fruit::Apple, _) if has_bonus_spawned => Some(&BONUS_SPAWN),
        StepResult::Ate(Fruit::Apple, _) => Some(&EAT_APPLE[(round.game.apples_eaten - 1) as usize % EAT_APPLE.len()]),
        StepResult::Ate(Fruit::Bonus(_), _) => Some(&EAT_BONUS),
        StepResult::TookKey(..) => Some(&TAKE_KEY),
        StepResult::Teleported => Some(&TELEPORT),
        StepResult::Crashed => Some(&CRASH),
        StepResult::Inactive | StepResult::Moved => None,
    })
}
