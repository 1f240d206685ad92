//! The enemies and their movement.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::audio;

pub const MOTH_HEALTH: i32 = 12;
/// The moth's cycle, in ticks: it circles and fires, dives at a frog, then rests on the ground.
const DIVE_START_TICK: i32 = 200;
const DIVE_TICKS: i32 = 50;
const REST_START_TICK: i32 = DIVE_START_TICK + DIVE_TICKS;
const CYCLE_TICKS: i32 = 350;
const FLIGHT_ALTITUDE: i32 = 22;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Species {
    /// Walks in a random direction.
    Beetle,
    /// Flies over obstacles towards a nearby frog.
    Ember,
    Moth,
    /// The moth's projectile.
    Spark,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Enemy {
    pub species: Species,
    pub body: Mover,
    pub health: i32,
    /// Runs after a hit. The enemy is knocked back, and neither takes nor deals damage.
    pub stun: Timer,
    /// The height above the ground, in pixels. Only an enemy at 0 collides.
    pub altitude: i32,
    cycle_tick: i32,
}

impl Enemy {
    pub fn new(species: Species, position: Point) -> Self {
        let (width, height, health) = match species {
            Species::Beetle => (12, 8, 2),
            Species::Ember => (8, 8, 1),
            Species::Moth => (22, 16, MOTH_HEALTH),
            Species::Spark => (4, 4, 1),
        };
        let body = Mover::new(Rect::new(0, 0, width, height).centered_on(position));
        Self { species, body, health, stun: Timer::default(), altitude: 0, cycle_tick: 0 }
    }

    pub fn position(&self) -> Point {
        self.body.area.center()
    }

    pub fn collides_with(&self, area: Rect) -> bool {
        self.altitude == 0 && !self.stun.running() && self.body.area.overlaps(area)
    }

    /// A moth is harmless once it has landed.
    pub fn is_harmful(&self) -> bool {
        self.species != Species::Moth || self.cycle_tick == REST_START_TICK
    }

    /// Takes one point of damage from a frog at `source`.
    pub fn take_hit(&mut self, source: Point) {
        self.health -= 1;
        self.stun = Timer::new(24);
        if self.species != Species::Moth {
            self.body.speed = get_velocity(source.angle_to(self.position()), 120);
        }
    }

    /// Advances by one tick, with the nearest frog at `target`. Returns the sparks that it fired.
    pub fn update(&mut self, target: Point, is_blocked: impl Fn(Rect) -> bool, ctx: &mut Context) -> Vec<Enemy> {
        self.stun.tick();
        self.cycle_tick = (self.cycle_tick + 1) % CYCLE_TICKS;
        match self.species {
            Species::Beetle => {
                if !self.stun.running() && (self.stun.elapsed() > 0 || self.cycle_tick % 70 == 1) {
                    self.stun = Timer::default();
                    self.body.speed = get_velocity(90 * ctx.rng().range(0..=3), 50);
                }
                self.body.bounce(100, is_blocked);
            }
            Species::Ember => {
                let speed = if self.position().distance(target) < 90 { 45 } else { 0 };
                self.body.speed = get_velocity(self.position().angle_to(target) + sin(self.cycle_tick * 4, 50), speed);
                self.body.fly();
            }
            Species::Spark => {
                self.body.fly();
                self.health -= i32::from(self.cycle_tick == CYCLE_TICKS - 1);
            }
            Species::Moth => return self.update_moth(target, ctx),
        }
        Vec::new()
    }

    fn update_moth(&mut self, target: Point, ctx: &mut Context) -> Vec<Enemy> {
        let tick = self.cycle_tick;
        if tick < DIVE_START_TICK {
            let waypoint = Point::new(WIDTH / 2 + sin(tick * 2, 70), 92 + sin(tick * 4, 14));
            self.body.speed = (waypoint - self.position()) * 4;
            self.altitude = approach(self.altitude, FLIGHT_ALTITUDE, 1);
        } else if tick == DIVE_START_TICK {
            self.body.speed = (target - self.position()) * (Mover::PIXEL / DIVE_TICKS);
        } else if tick < REST_START_TICK {
            self.altitude = Ease::In.between(FLIGHT_ALTITUDE, 1, tick - DIVE_START_TICK, DIVE_TICKS);
        } else if tick == REST_START_TICK {
            self.body.speed = Point::ZERO;
            self.altitude = 0;
            ctx.shake(8);
        }
        self.body.fly();
        if tick != 80 && tick != 160 {
            return Vec::new();
        }
        ctx.play(&audio::SPARK);
        let spark_count = if self.health > MOTH_HEALTH / 2 { 6 } else { 10 };
        let create_spark = |index| {
            let mut spark = Enemy::new(Species::Spark, self.position());
            spark.body.speed = get_velocity(self.position().angle_to(target) + index * 360 / spark_count, 90);
            spark
        };
        (0..spark_count).map(create_spark).collect()
    }
}

fn get_velocity(degrees: i32, speed: i32) -> Point {
    Point::new(cos(degrees, speed), sin(degrees, speed))
}
