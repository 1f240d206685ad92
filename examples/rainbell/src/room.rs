//! The current LDtk level: its collision, its entities and its puzzles.

use std::collections::BTreeSet;

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::art::{OBSTACLES, OVERHEAD, TERRAIN};
use crate::audio;
use crate::enemy::{Enemy, Species};
use crate::fixture::{Fixture, Kind, Lock};

pub const PUFF_TICKS: i32 = 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Room {
    pub level: &'static Level,
    pub fixtures: Vec<Fixture>,
    pub enemies: Vec<Enemy>,
    pub puffs: Vec<(Point, Timer)>,
    /// The number of chimes that have been struck in the correct sequence.
    pub chime_count: usize,
    /// The tile layers under the characters, back to front, and the one over them.
    pub ground_layers: Vec<TileMap>,
    pub overhead: TileMap,
    terrain: TileMap,
    obstacles: TileMap,
}

impl Room {
    /// Spawns the entities of `level`, except those in `removed_ids`.
    pub fn new(level: &'static Level, removed_ids: &BTreeSet<i32>) -> Self {
        let entities = || level.objects.iter().filter(|entity| !removed_ids.contains(&entity.id));
        let create_enemy = |entity: &MapObject| {
            let species = match entity.name {
                "Beetle" => Species::Beetle,
                "Ember" => Species::Ember,
                "Moth" => Species::Moth,
                _ => return None,
            };
            Some(Enemy::new(species, entity.area.center()))
        };
        let overhead = level.layer(OVERHEAD);
        Self {
            level,
            fixtures: entities().filter_map(Fixture::from_entity).collect(),
            enemies: entities().filter_map(create_enemy).collect(),
            puffs: Vec::new(),
            chime_count: 0,
            ground_layers: level.layers().into_iter().filter(|layer| layer.name() != overhead.name()).collect(),
            overhead,
            terrain: level.layer(TERRAIN),
            obstacles: level.layer(OBSTACLES),
        }
    }

    /// Returns whether `area` overlaps a wall, a prop or a solid fixture.
    fn is_solid(&self, area: Rect) -> bool {
        ["wall", "hedge"].iter().any(|value| self.terrain.touching_tile(area, value).is_some())
            || self.obstacles.touching_tile(area, "solid").is_some()
            || self.fixtures.iter().any(|fixture| fixture.is_solid() && fixture.area.overlaps(area))
    }

    pub fn blocks_walk(&self, area: Rect) -> bool {
        self.is_solid(area) || self.terrain.touching_tile(area, "water").is_some()
    }

    /// A hop crosses water, but cannot leave the level.
    pub fn blocks_hop(&self, area: Rect) -> bool {
        self.is_solid(area) || !self.is_inside(area)
    }

    pub fn is_inside(&self, area: Rect) -> bool {
        area.kept_inside(self.level.bounds) == area
    }

    pub fn get_cell_area(&self, point: Point) -> Rect {
        self.terrain.cell_rect(self.terrain.cell_at(point))
    }

    pub fn find_fixtures(&self, kind: Kind) -> impl Iterator<Item = &Fixture> {
        self.fixtures.iter().filter(move |fixture| fixture.kind == kind)
    }

    pub fn find_moth(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.species == Species::Moth)
    }

    pub fn add_puff(&mut self, position: Point) {
        self.puffs.push((position, Timer::new(PUFF_TICKS)));
    }

    pub fn update_animations(&mut self) {
        self.puffs.retain_mut(|(_, timer)| !timer.tick());
        for Fixture { draw_offset, .. } in &mut self.fixtures {
            *draw_offset = Point::new(approach(draw_offset.x, 0, 1), approach(draw_offset.y, 0, 1));
        }
    }

    /// Moves the block that overlaps `contact_area` one cell in `direction`, unless that cell is blocked or overlaps
    /// one of `frog_areas`.
    pub fn push_block(&mut self, contact_area: Rect, direction: Point, frog_areas: &[Rect], ctx: &mut Context) {
        let is_pushed = |fixture: &Fixture| fixture.kind == Kind::Block && fixture.area.overlaps(contact_area);
        let Some(index) = self.fixtures.iter().position(is_pushed) else { return };
        let area = self.fixtures[index].area;
        let offset = direction * area.w;
        let target = area.moved(offset.x, offset.y);
        let mut bodies = self.enemies.iter().map(|enemy| enemy.body.area).chain(frog_areas.iter().copied());
        if self.is_inside(target) && !self.blocks_walk(target) && !bodies.any(|body| body.overlaps(target)) {
            self.fixtures[index].area = target;
            self.fixtures[index].draw_offset = offset * -1;
            ctx.play(&audio::PUSH);
        }
    }

    pub fn has_block_on(&self, plate: &Fixture) -> bool {
        self.find_fixtures(Kind::Block).any(|block| block.area == plate.area)
    }

    pub fn count_pressed_plates(&self) -> usize {
        self.find_fixtures(Kind::Plate).filter(|plate| self.has_block_on(plate)).count()
    }

    /// Strikes the chime with index `order` in the sequence. A chime out of order resets the sequence.
    pub fn strike_chime(&mut self, order: usize, ctx: &mut Context) {
        if order > self.chime_count {
            self.chime_count = 0;
            ctx.play(&audio::WRONG_CHIME);
        } else {
            self.chime_count = self.chime_count.max(order + 1);
            ctx.play(&audio::CHIMES[order % audio::CHIMES.len()]);
        }
    }

    /// Returns whether the puzzle that controls `lock` is solved.
    pub fn is_solved(&self, lock: Lock) -> bool {
        match lock {
            Lock::Key => false,
            Lock::Plates => self.find_fixtures(Kind::Plate).all(|plate| self.has_block_on(plate)),
            Lock::Chimes => self.chime_count == audio::CHIMES.len(),
        }
    }
}
