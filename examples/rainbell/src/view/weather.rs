//! Ambient particles. Each is a function of the tick, so none is part of the game's state.

use oxcade::prelude::*;

use crate::art;

/// Draws the particles for `weather`, a value of the LDtk enum `Weather`.
pub fn draw_weather(screen: &mut Screen, weather: &str) {
    let ticks = screen.ticks() % 360_000;
    let mut rng = Rng::new(1);
    for _ in 0..if weather == "Rain" { 110 } else { 16 } {
        let origin = Point::new(rng.range(0..=WIDTH), rng.range(0..=HEIGHT));
        let age = ticks + rng.range(0..=360);
        let get_position = |dx: i32, dy: i32| ((origin.x + dx).rem_euclid(WIDTH), (origin.y + dy).rem_euclid(HEIGHT));
        match weather {
            "Leaves" | "Petals" => {
                let (x, y) = get_position(sin(age * 2, 8) - age / 3, age / 4);
                let (light, dark) = if weather == "Leaves" { (art::ORANGE, art::WINE) } else { (art::WHITE, art::RED) };
                screen.line(x, y, x + 1, y - age / 20 % 2, light);
                screen.pixel(x - 1, y + 1, dark);
            }
            "Fireflies" | "Glints" => {
                let drift = if weather == "Fireflies" { 12 } else { 0 };
                let (x, y) = get_position(sin(age, drift), cos(age * 2 / 3, drift));
                let (core, halo) = if drift > 0 { (art::YELLOW, art::LIME) } else { (art::WHITE, art::SKY) };
                if (20..50).contains(&(age % 180)) {
                    screen.line(x - 1, y, x + 1, y, halo);
                    screen.line(x, y - 1, x, y + 1, halo);
                }
                if age % 180 < 70 {
                    screen.pixel(x, y, core);
                }
            }
            "Rain" => {
                let (x, y) = get_position(-age, age * 3);
                screen.line(x, y, x - 1, y + 4, if origin.x % 3 == 0 { art::WHITE } else { art::SKY });
            }
            _ => {}
        }
    }
}
