//! The top-down view, with lighting.

use oxcade::prelude::*;

use super::billboards;
use crate::art::{ARROW, FLAME, FONT, GLOW, ISLAND, MIST};
use crate::game::Game;

pub fn draw_top_down(screen: &mut Screen, game: &Game) {
    let view = SCREEN.centered_on(game.fox.area.center() - Point::new(0, 8)).kept_inside(ISLAND.bounds);
    screen.with_camera(view.x, view.y, |screen| {
        for layer in &game.terrain.layers {
            screen.map(layer, 0, 0);
        }
        let mut billboards = billboards::collect_billboards(game, screen.ticks());
        billboards.sort_by_key(|billboard| billboard.base.y);
        for billboard in &billboards {
            screen.darken(Rect::new(-6, -2, 12, 3).moved(billboard.base.x, billboard.base.y));
        }
        for billboard in &billboards {
            billboard.draw(screen, billboard.base, 1.0);
        }
        draw_darkness(screen, game, view);
        for firefly in &game.fireflies {
            billboards::draw_firefly(screen, firefly, firefly.get_pixel_position());
        }
        draw_indicators(screen, game, view);
    });
}

/// Darkens `view` in 4x4 tiles, each according to its distance from the nearest light.
fn draw_darkness(screen: &mut Screen, game: &Game, view: Rect) {
    const TILE_SIZE: i32 = 4;
    let lanterns = game
        .lanterns
        .iter()
        .map(|lantern| (lantern.position, lerp(4, 72, lantern.firefly_count, lantern.required_count)));
    let thistles = game.thistles.iter().map(|thistle| (thistle.position() + Point::new(0, 2), 8));
    let fox = (game.fox.area.center(), 34 + game.count_following().min(90) as i32 / 3);
    let lights: Vec<(Point, i32)> = lanterns.chain(thistles).chain([fox]).collect();
    for cell in Rect::new(0, 0, WIDTH / TILE_SIZE, HEIGHT / TILE_SIZE).points() {
        let tile = Rect::new(view.x + cell.x * TILE_SIZE, view.y + cell.y * TILE_SIZE, TILE_SIZE, TILE_SIZE);
        let distance_outside =
            |&(light, radius): &(Point, i32)| (tile.center() + Point::new(0, 8)).distance(light) - radius;
        let darkness = lights.iter().map(distance_outside).min().unwrap_or(0);
        for level in [darkness, (darkness - 48) / 2] {
            screen.with_dither(Dither::level(level), |screen| screen.darken(tile));
        }
    }
}

/// Draws each unlit lantern's remaining count, an arrow to the nearest one, and the bell's wave.
fn draw_indicators(screen: &mut Screen, game: &Game, view: Rect) {
    let fox = game.fox.area.center() - Point::new(0, 8);
    let unlit = || game.lanterns.iter().filter(|lantern| !lantern.is_lit());
    for lantern in unlit() {
        let style =
            Style::new(FONT, if lantern.firefly_count > 0 { GLOW } else { MIST }).outline(Color::INK).centered();
        screen.text(lantern.required_count - lantern.firefly_count, lantern.position.x, lantern.position.y - 33, style);
    }
    let nearest = unlit().map(|lantern| lantern.position).min_by_key(|position| position.distance(fox));
    if let Some(angle) = nearest
        .filter(|&position| !view.contains(position) && game.count_following() > 0)
        .map(|position| fox.angle_to(position))
    {
        let arrow_distance = 44 + sin(screen.ticks() % 60 * 6, 2);
        screen.sprite_transformed(
            &ARROW,
            fox.x + cos(angle, arrow_distance),
            fox.y + sin(angle, arrow_distance),
            Transform::new().rotate(angle),
        );
    }
    if let Some(radius) = game.compute_bell_wave_radius() {
        screen.circle(fox.x, fox.y, radius, FLAME);
        screen.with_dither(Dither::CHECKS, |screen| screen.circle(fox.x, fox.y, radius * 7 / 8, GLOW));
    }
}
