//! The world map's state: the selected level, and cursor movement.

use oxcade_core::prelude::*;

use super::levels::{self, LEVEL_COUNT, LEVELS_PER_WORLD};
use super::progress::CampaignProgress;
use super::world::World;

const MOVE_ANIMATION_TICKS: i32 = 18;

/// A clickable element of the world map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapTarget {
    /// The level at this index in the displayed world.
    Level(i32),
    World(World),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapAction {
    Play,
    Back,
}

#[derive(Clone, Copy, Debug)]
pub struct WorldMap {
    pub level: i32,
    /// The index in the world of the level that the snake animates from. -1 is off screen.
    pub previous_index: i32,
    pub move_timer: Timer,
}

impl WorldMap {
    pub fn new(level: i32) -> Self {
        Self {
            level,
            previous_index: levels::get_index_in_world(level) - 1,
            move_timer: Timer::new(MOVE_ANIMATION_TICKS),
        }
    }

    /// Applies this tick's input. `clicked` is the element that the pointer clicked, if any.
    pub fn update(
        &mut self,
        progress: &CampaignProgress,
        clicked: Option<MapTarget>,
        ctx: &mut Context,
    ) -> Option<MapAction> {
        self.move_timer.tick();
        match clicked {
            Some(MapTarget::Level(index)) if index == levels::get_index_in_world(self.level) => {
                return Self::confirm_action(MapAction::Play, ctx);
            }
            Some(MapTarget::Level(index)) => {
                self.select_level(self.level - levels::get_index_in_world(self.level) + index, progress, ctx)
            }
            Some(MapTarget::World(world)) => {
                self.select_level(progress.find_first_uncleared_level(world), progress, ctx)
            }
            None => {}
        }
        for button in ctx.input().menu_presses() {
            let world = levels::get_world(self.level) as usize;
            let find_unlocked_level = |step: i32| {
                let mut candidates =
                    (1..=LEVEL_COUNT).map(|distance| (self.level - 1 + distance * step).rem_euclid(LEVEL_COUNT) + 1);
                candidates.find(|&level| progress.is_unlocked(level)).unwrap_or(1)
            };
            let level = match button {
                Button::Left => find_unlocked_level(-1),
                Button::Right => find_unlocked_level(1),
                Button::Up => {
                    progress.find_first_uncleared_level(World::ALL[(world + World::ALL.len() - 1) % World::ALL.len()])
                }
                Button::Down => progress.find_first_uncleared_level(World::ALL[(world + 1) % World::ALL.len()]),
                Button::A => return Self::confirm_action(MapAction::Play, ctx),
                Button::B => return Self::confirm_action(MapAction::Back, ctx),
                _ => continue,
            };
            self.select_level(level, progress, ctx);
        }
        None
    }

    fn select_level(&mut self, level: i32, progress: &CampaignProgress, ctx: &mut Context) {
        if !progress.is_unlocked(level) {
            ctx.play(&ui::REFUSE);
            return;
        }
        ctx.play(&ui::MOVE);
        let is_same_world = (level - 1) / LEVELS_PER_WORLD == (self.level - 1) / LEVELS_PER_WORLD;
        *self = if is_same_world {
            Self { previous_index: levels::get_index_in_world(self.level), ..Self::new(level) }
        } else {
            Self::new(level)
        };
    }

    fn confirm_action(action: MapAction, ctx: &mut Context) -> Option<MapAction> {
        ctx.play(if action == MapAction::Play { &ui::CONFIRM } else { &ui::BACK });
        Some(action)
    }
}
