//! A firefly, which orbits its spawn area, the fox or a lantern.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FireflyState {
    /// Orbits its spawn area, or returns to it. It cannot be attracted until `cooldown_ticks` is 0.
    Wild {
        cooldown_ticks: i32,
    },
    Following,
    /// Orbits the lantern at this position.
    Settled(Point),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Firefly {
    pub position: [f32; 2],
    pub state: FireflyState,
    /// The orbit phase, in radians.
    pub angle: f32,
    velocity: [f32; 2],
    glade: Rect,
    /// The orbit radius, as a fraction from 0 to 1 of the state's maximum.
    orbit_radius: f32,
    angular_speed: f32,
}

impl Firefly {
    pub fn new(glade: Rect, rng: &mut Rng) -> Self {
        let mut random_thousandths = |low: i32, y_radius: i32| rng.range(low..=y_radius) as f32 / 1000.0;
        let angle = random_thousandths(0, 6283);
        let orbit_radius = random_thousandths(50, 1000).sqrt();
        let angular_speed = random_thousandths(-30, 30);
        let state = FireflyState::Wild { cooldown_ticks: 0 };
        let angular_speed = angular_speed + 0.01f32.copysign(angular_speed);
        let firefly = Self { position: [0.0; 2], state, angle, velocity: [0.0; 2], glade, orbit_radius, angular_speed };
        Self { position: firefly.compute_target(Point::ZERO), ..firefly }
    }

    pub fn get_pixel_position(&self) -> Point {
        Point::new(self.position[0] as i32, self.position[1] as i32)
    }

    pub fn update(&mut self, fox: Point) {
        self.angle = (self.angle + self.angular_speed) % (3.0 * std::f32::consts::TAU);
        if let FireflyState::Wild { cooldown_ticks } = &mut self.state {
            *cooldown_ticks = approach(*cooldown_ticks, 0, 1);
        }
        // A wider orbit has a weaker spring, so that the swarm spreads out behind a moving fox.
        let spring_stiffness = 0.016 - 0.011 * self.orbit_radius;
        for (axis, target) in self.compute_target(fox).into_iter().enumerate() {
            self.velocity[axis] =
                self.velocity[axis] * 0.88 + (target - self.position[axis]).clamp(-70.0, 70.0) * spring_stiffness;
            self.position[axis] += self.velocity[axis];
        }
    }

    /// Applies an impulse, and returns the firefly to the `Wild` state with a cooldown.
    pub fn scatter(&mut self) {
        self.state = FireflyState::Wild { cooldown_ticks: 2 * TICKS_PER_SECOND };
        self.velocity = [libm::cosf(self.angle) * 6.0, libm::sinf(self.angle) * 6.0];
    }

    fn compute_target(&self, fox: Point) -> [f32; 2] {
        let (center, x_radius, y_radius) = match self.state {
            FireflyState::Wild { .. } => (self.glade.center(), self.glade.w * 5 / 8, self.glade.h / 2),
            FireflyState::Following => (fox - Point::new(0, 10), 30, 22),
            FireflyState::Settled(lantern) => (lantern - Point::new(0, 14), 30, 20),
        };
        // `libm` gives bit-identical results on every platform, unlike `f32::sin`.
        let x_offset = libm::cosf(self.angle);
        let y_offset = libm::sinf(self.angle * 4.0 / 3.0);
        [
            center.x as f32 + x_offset * self.orbit_radius * x_radius as f32,
            center.y as f32 + y_offset * self.orbit_radius * y_radius as f32,
        ]
    }
}
