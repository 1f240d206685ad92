//! A thistle: a hazard that moves along a closed path from the map.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Thistle {
    /// The sprite's rotation, in degrees.
    pub angle: i32,
    /// While this timer runs, the thistle does not move or collide.
    pub freeze_timer: Timer,
    path: Vec<Point>,
    /// The index in `path` of the current segment's start, and the distance from it in hundredths of a pixel.
    segment_index: usize,
    segment_progress: i32,
    speed: i32,
}

impl Thistle {
    pub fn new(object: &MapObject) -> Self {
        let speed = object.properties.number("speed").unwrap_or(50);
        Self {
            angle: 0,
            freeze_timer: Timer::new(0),
            path: object.points.to_vec(),
            segment_index: 0,
            segment_progress: 0,
            speed,
        }
    }

    pub fn update(&mut self) {
        self.freeze_timer.tick();
        if self.freeze_timer.running() {
            return;
        }
        self.angle = (self.angle + self.speed / 8) % 360;
        self.segment_progress += self.speed;
        if self.segment_progress >= self.get_current_segment().2 {
            self.segment_index = (self.segment_index + 1) % self.path.len();
            self.segment_progress = 0;
        }
    }

    pub fn position(&self) -> Point {
        let (from, to, length) = self.get_current_segment();
        Point::new(lerp(from.x, to.x, self.segment_progress, length), lerp(from.y, to.y, self.segment_progress, length))
    }

    pub fn collides_with(&self, point: Point, radius: i32) -> bool {
        !self.freeze_timer.running() && self.position().distance(point) < radius
    }

    /// Returns the current path segment's start, end, and length in hundredths of a pixel.
    fn get_current_segment(&self) -> (Point, Point, i32) {
        let from = self.path[self.segment_index];
        let to = self.path[(self.segment_index + 1) % self.path.len()];
        (from, to, from.distance(to) * Mover::PIXEL)
    }
}
