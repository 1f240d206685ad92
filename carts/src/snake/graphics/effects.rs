//! Visual effects for eating and crashing: particles and score popups.

use oxcade_core::prelude::*;

use super::layout::get_cell_center;
use super::skin::SKINS;
use crate::snake::game::{Fruit, Game, MAX_SNAKE_COUNT, StepResult};

const EFFECT_TICKS: i32 = 40;
const PARTICLE_TICKS: i32 = 18;

/// The two most recent effects of each snake, newest first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects([[Effect; 2]; MAX_SNAKE_COUNT]);

#[derive(Clone, Copy, Debug, Default)]
struct Effect {
    result: StepResult,
    position: Point,
    timer: Timer,
}

impl Effects {
    pub fn spawn_effects(&mut self, game: &Game, results: [StepResult; MAX_SNAKE_COUNT]) {
        for ((effects, result), player) in self.0.iter_mut().zip(results).zip(&game.players) {
            if matches!(result, StepResult::Ate(..) | StepResult::Crashed) {
                *effects = [
                    Effect { result, position: get_cell_center(player.body.head), timer: Timer::new(EFFECT_TICKS) },
                    effects[0],
                ];
            }
        }
    }

    pub fn tick(&mut self) {
        for effect in self.0.as_flattened_mut() {
            effect.timer.tick();
        }
    }

    /// Returns the ticks until the crashed snake at `snake_index` is no longer drawn.
    pub fn get_fade_ticks_left(&self, snake_index: usize) -> i32 {
        self.0[snake_index][0].timer.left()
    }

    /// Draws the active effects. Score popups are clamped to `bounds`, so that they are legible at the board's edge.
    pub fn draw(&self, screen: &mut Screen, bounds: Rect) {
        for (effects, skin) in self.0.iter().zip(&SKINS) {
            for effect in effects.iter().filter(|effect| effect.timer.running()) {
                let StepResult::Ate(fruit, points) = effect.result else {
                    effect.draw_particles(screen, 22, [skin.main, Color::WHITE]);
                    continue;
                };
                let is_apple = fruit == Fruit::Apple;
                effect.draw_particles(screen, 11, [if is_apple { Color::RED } else { Color::GOLD }, Color::CREAM]);
                let x = effect.position.x.clamp(bounds.x + 9, bounds.right() - 9);
                let y = effect.position.y.max(bounds.y + 25) - effect.timer.ease(Ease::Out, 17, 25);
                let style = Style::small(if is_apple { Color::WHITE } else { Color::GOLD });
                screen.text(format_args!("+{points}"), x, y, style.centered().shadow(Color::INK));
            }
        }
    }
}

impl Effect {
    fn draw_particles(&self, screen: &mut Screen, max_distance: i32, colors: [Color; 2]) {
        let age = self.timer.elapsed();
        let size = if age < PARTICLE_TICKS / 2 { 2 } else { i32::from(age < PARTICLE_TICKS) };
        for particle in 0..8 {
            let angle = particle * 45 + self.position.x + self.position.y;
            let distance = Ease::Out.between(3, max_distance - particle % 2 * max_distance / 3, age, PARTICLE_TICKS);
            let area =
                Rect::new(self.position.x + cos(angle, distance), self.position.y + sin(angle, distance), size, size);
            screen.fill_rect(area, colors[particle as usize % 2]);
        }
    }
}
