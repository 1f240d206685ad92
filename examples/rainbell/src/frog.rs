//! A player's character: walking, hopping and swinging the leaf.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::audio;
use crate::room::Room;

/// A hop covers about two cells, so it clears one cell of water.
const HOP_TICKS: i32 = 22;
const HOP_SPEED: i32 = 140;
const WALK_SPEED: i32 = 110;
pub const SWING_TICKS: i32 = 15;

#[derive(Clone, Serialize, Deserialize)]
pub struct Frog {
    /// The collision box, at the frog's feet.
    pub body: Mover,
    /// A unit vector along one axis.
    pub facing: Point,
    pub swing: Timer,
    pub hop: Timer,
    pub invulnerability: Timer,
    /// The number of consecutive ticks for which the frog has walked into an obstacle.
    pub push_ticks: i32,
    /// The collision box at the start of the hop, to which a frog in the water returns.
    takeoff_area: Rect,
}

impl Frog {
    pub const SIZE: Rect = Rect::new(0, 0, 10, 6);

    pub fn new(position: Point, facing: Point) -> Self {
        let area = Self::SIZE.centered_on(position);
        Self {
            body: Mover::new(area),
            facing,
            swing: Timer::default(),
            hop: Timer::default(),
            invulnerability: Timer::default(),
            push_ticks: 0,
            takeoff_area: area,
        }
    }

    pub fn position(&self) -> Point {
        self.body.area.center()
    }

    /// Moves the frog by the input of the pad `pad_index`.
    pub fn update(&mut self, pad_index: usize, room: &mut Room, ctx: &mut Context) {
        self.swing.tick();
        self.invulnerability.tick();
        if self.hop.running() {
            self.body.slide(|area| room.blocks_hop(area));
            if self.hop.tick() {
                self.finish_hop(room, ctx);
            }
            return;
        }
        let pad = ctx.pad(pad_index);
        let direction = if self.swing.running() { Point::ZERO } else { Point::new(pad.dx(), pad.dy()) };
        let is_diagonal = direction.x != 0 && direction.y != 0;
        if direction != Point::ZERO && !is_diagonal {
            self.facing = direction;
        } else if is_diagonal && self.facing.x != direction.x && self.facing.y != direction.y {
            self.facing = Point::new(direction.x, 0);
        }
        let get_velocity = |speed: i32| direction * if is_diagonal { speed * 3 / 4 } else { speed };
        if pad.pressed(Button::B) {
            self.body.speed = get_velocity(HOP_SPEED);
            self.hop = Timer::new(HOP_TICKS);
            self.takeoff_area = self.body.area;
            self.push_ticks = 0;
            ctx.play(&audio::HOP);
        } else {
            self.body.speed = get_velocity(WALK_SPEED);
            self.body.slide(|area| room.blocks_walk(area));
            self.push_ticks = if self.body.bumped == self.facing { self.push_ticks + 1 } else { 0 };
        }
    }

    /// Returns the area in front of the frog that its leaf hits.
    pub fn get_reach(&self) -> Rect {
        let size = if self.facing.x == 0 { Rect::new(0, 0, 24, 18) } else { Rect::new(0, 0, 18, 24) };
        size.centered_on(self.position() + self.facing * 11 - Point::new(0, 2))
    }

    /// Returns the height above the ground, in pixels.
    pub fn get_altitude(&self) -> i32 {
        if self.hop.running() { sin(self.hop.ease(Ease::Linear, 0, 180), 10) } else { 0 }
    }

    fn finish_hop(&mut self, room: &mut Room, ctx: &mut Context) {
        // A frog that only overhangs the water is moved onto the cell under its centre.
        if room.blocks_walk(self.body.area) {
            self.body.area = self.body.area.kept_inside(room.get_cell_area(self.position()));
        }
        if room.blocks_walk(self.body.area) {
            room.add_puff(self.position());
            self.body = Mover::new(self.takeoff_area);
            self.invulnerability = Timer::new(30);
            ctx.play(&audio::SPLASH);
        }
    }
}
