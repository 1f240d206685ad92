//! A world's weather particles. They are a pure function of the tick, and are drawn below snakes and fruit.

use oxcade_core::prelude::*;

use super::colors::{ACCENT, DETAIL};

/// Two butterfly frames, followed by two bat frames.
static ANIMAL_SPRITES: Sheet = Sheet::art(
    7,
    4,
    "
    .66.66. ..6.6.. 0.....0 .......
    .66066. ..606.. 00.0.00 ..000..
    ..505.. ...0... .00000. 0000000
    ....... ....... ...0... 0..0..0",
);

#[derive(Clone, Copy)]
pub enum ParticleKind {
    Dot(Color),
    Streak(Color),
    Ember,
    Firefly,
    Comet,
    Butterfly,
    Bat,
}

#[derive(Clone, Copy)]
pub struct Weather {
    kind: ParticleKind,
    particle_count: i32,
    /// In pixels per second.
    velocity: Point,
    /// The amplitude of a particle's horizontal oscillation, in pixels.
    sway_amplitude: i32,
}

impl Weather {
    pub const fn new(kind: ParticleKind, particle_count: i32, velocity: (i32, i32), sway_amplitude: i32) -> Self {
        Self { kind, particle_count, velocity: Point::new(velocity.0, velocity.1), sway_amplitude }
    }

    pub fn draw(self, screen: &mut Screen) {
        if screen.prefs().calm {
            return;
        }
        // Wrap the tick count every hour, so that the products below cannot overflow.
        let mut rng = Rng::new(7);
        let ticks = screen.ticks() % (3600 * TICKS_PER_SECOND);
        for _ in 0..self.particle_count {
            let time = ticks * rng.range(3..=6) / 4 + rng.below(1000);
            let x = rng.below(WIDTH) + self.velocity.x * time / TICKS_PER_SECOND + sin(time * 2, self.sway_amplitude);
            let y =
                rng.below(HEIGHT) + self.velocity.y * time / TICKS_PER_SECOND + cos(time * 3, self.sway_amplitude / 2);
            self.kind.draw(screen, x.rem_euclid(WIDTH) - 8, y.rem_euclid(HEIGHT) - 8, time);
        }
    }
}

impl ParticleKind {
    fn draw(self, screen: &mut Screen, x: i32, y: i32, time: i32) {
        match self {
            ParticleKind::Dot(color) => screen.pixel(x, y, color),
            ParticleKind::Streak(color) => screen.fill_rect(Rect::new(x, y, 4, 1), color),
            ParticleKind::Ember => screen.pixel(x, y, [ACCENT[1], ACCENT[0], Color::WINE][time as usize / 30 % 3]),
            ParticleKind::Firefly => {
                screen.pixel(x, y, [ACCENT[0], ACCENT[1], ACCENT[0], DETAIL][time as usize / 25 % 4])
            }
            ParticleKind::Comet => {
                screen.line(x, y, x + 9, y - 4, DETAIL);
                screen.line(x, y, x + 3, y - 1, Color::STEEL);
                screen.pixel(x, y, Color::WHITE);
            }
            ParticleKind::Butterfly => screen.sprite(&ANIMAL_SPRITES[time / 9 % 2], x, y),
            ParticleKind::Bat => screen.sprite(&ANIMAL_SPRITES[2 + time / 9 % 2], x, y),
        }
    }
}
