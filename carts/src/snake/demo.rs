//! The AI-controlled demo game on the title screen.

use oxcade_core::prelude::*;

use super::graphics::scene::Scene;
use super::options::Setup;

/// The largest demo board, in cells, which is the size of the title screen's preview area.
pub const DEMO_BOARD_SIZE: Point = Point::new(18, 11);
/// The delay between the end of a demo game and the start of the next.
const RESTART_DELAY_TICKS: i32 = 2 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Demo {
    pub scene: Scene,
    restart_timer: Timer,
}

impl Demo {
    pub fn new(setup: &Setup, rng: &mut Rng) -> Self {
        Self {
            scene: Scene::new(setup.create_demo_round(DEMO_BOARD_SIZE, rng)),
            restart_timer: Timer::new(RESTART_DELAY_TICKS),
        }
    }

    pub fn update(&mut self, setup: &Setup, rng: &mut Rng) {
        self.scene.tick_animation();
        self.scene.step_if_due(rng);
        if self.scene.game.outcome.is_some() && self.restart_timer.repeat() {
            *self = Self::new(setup, rng);
        }
    }
}
