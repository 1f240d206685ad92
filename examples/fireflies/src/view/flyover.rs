//! The perspective view, from a camera that orbits the island.

use oxcade::prelude::*;

use super::billboards;
use crate::art::{AMBER, BERRY, DEEP, DUSK, GLOW, HEATHER, ISLAND, MIST, MOON, POPPY, SEA};
use crate::game::Game;

const HORIZON_Y: i32 = 74;

/// The gradient's colours, from the top of the screen to the horizon.
pub type SkyGradient = [Color; 5];
pub const NIGHT_SKY: SkyGradient = [Color::INK, DEEP, DEEP, DUSK, HEATHER];
pub const DAWN_SKY: SkyGradient = [DUSK, HEATHER, BERRY, POPPY, AMBER];

pub fn draw_flyover(screen: &mut Screen, game: &Game, colors: SkyGradient) {
    let degrees = 250.0 + (screen.ticks() % 3600) as f32 / 10.0;
    let center = ISLAND.bounds.center();
    let radians = degrees.to_radians();
    let (x, y) = (center.x as f32 - 440.0 * libm::cosf(radians), center.y as f32 - 370.0 * libm::sinf(radians));
    let view = Perspective::new(x, y, 100).facing(degrees).horizon(HORIZON_Y).field_of_view(84);

    draw_sky(screen, colors, degrees);
    let sea = SCREEN.split_top(HORIZON_Y).1;
    screen.fill_rect(sea, SEA);
    for layer in &game.terrain.layers {
        screen.map_in_perspective(layer, view);
    }
    screen.darken(sea);
    for row in 0..10 {
        screen
            .with_dither(Dither::level(10 - row), |screen| screen.line(0, sea.y + row, WIDTH, sea.y + row, colors[3]));
    }

    let billboards = billboards::collect_billboards(game, screen.ticks());
    let mut projected: Vec<_> = billboards
        .iter()
        .filter_map(|billboard| Some((billboard, view.project(billboard.base.x, billboard.base.y, 0)?)))
        .collect();
    projected.sort_by(|(_, (_, one)), (_, (_, other))| one.total_cmp(other));
    for (billboard, (position, zoom)) in projected {
        billboard.draw(screen, position, zoom);
    }
    for firefly in &game.fireflies {
        let height = 22.0 + 14.0 * libm::sinf(firefly.angle * 2.0 / 3.0);
        match view.project(firefly.position[0], firefly.position[1], height) {
            Some((position, zoom)) if zoom > 0.5 || firefly.angle.abs() % 2.0 < 0.4 => {
                billboards::draw_firefly(screen, firefly, position)
            }
            Some((position, _)) => screen.pixel(position.x, position.y, GLOW),
            None => {}
        }
    }
}

fn draw_sky(screen: &mut Screen, colors: SkyGradient, degrees: f32) {
    for y in 0..HORIZON_Y {
        // The position in the gradient, with 16 units between adjacent colours.
        let gradient_position = lerp(0, 16 * (colors.len() as i32 - 1) - 1, y, HORIZON_Y - 1);
        let row = Rect::new(0, y, WIDTH, 1);
        let band = gradient_position as usize / 16;
        screen.fill_rect(row, colors[band]);
        screen.with_dither(Dither::level(gradient_position % 16), |screen| screen.fill_rect(row, colors[band + 1]));
    }
    // The stars and moon are on a 360-degree strip, at 4 pixels per degree, that scrolls with the camera.
    let bearing_to_x = |bearing: i32| (bearing - (degrees * 4.0) as i32).rem_euclid(1440) - 30;
    let mut rng = Rng::new(1);
    for star in 0..220 {
        let (x, y) = (bearing_to_x(rng.below(1440)), rng.below(HORIZON_Y - 20));
        screen.pixel(x, y, if (star + screen.ticks() / 20) % 9 < 3 { MIST } else { HEATHER });
    }
    screen.sprite(&MOON, bearing_to_x(1345), HORIZON_Y - 19);
}
