//! The upright sprites on the island, shared by the top-down and perspective views.

use oxcade::prelude::*;

use crate::art::*;
use crate::firefly::{Firefly, FireflyState};
use crate::game::Game;
use crate::terrain::get_base_position;

/// A sprite anchored to a position on the ground.
pub struct Billboard {
    pub base: Point,
    /// The height of the sprite's centre above `base`, in pixels.
    pub center_height: i32,
    sprite: &'static Sprite,
    transform: Transform,
}

impl Billboard {
    fn upright(sprite: &'static Sprite, base: Point) -> Self {
        Self { base, center_height: sprite.size().y / 2, sprite, transform: Transform::new() }
    }

    fn rotated(sprite: &'static Sprite, base: Point, center_height: i32, degrees: i32) -> Self {
        Self { base, center_height, sprite, transform: Transform::new().rotate(degrees) }
    }

    /// Draws the sprite with its base at `position`, scaled by `zoom`.
    pub fn draw(&self, screen: &mut Screen, position: Point, zoom: f32) {
        screen.sprite_transformed(
            self.sprite,
            position.x,
            position.y - (self.center_height as f32 * zoom) as i32,
            self.transform.zoom(zoom),
        );
    }
}

/// Returns the billboards of the trees, mill, lanterns, thistles and fox at time `ticks`.
pub fn collect_billboards(game: &Game, ticks: i32) -> Vec<Billboard> {
    let scenery = ISLAND
        .find("scenery")
        .filter_map(|object| Some(Billboard::upright(&ISLAND.sheet[object.tile?], get_base_position(object))));
    let lanterns = game.lanterns.iter().map(|lantern| {
        Billboard::upright(if lantern.is_lit() { &LANTERN_LIT[ticks] } else { &LANTERN_DARK[ticks] }, lantern.position)
    });
    let thistles = game
        .thistles
        .iter()
        .map(|thistle| Billboard::rotated(&THISTLE, thistle.position() + Point::new(0, 4), 10, thistle.angle));
    let sails = Billboard::rotated(&SAILS, get_base_position(ISLAND.object("mill")), 42, ticks % 360);
    scenery.chain(lanterns).chain(thistles).chain([sails, make_fox_billboard(game, ticks)]).collect()
}

fn make_fox_billboard(game: &Game, ticks: i32) -> Billboard {
    let animation = match game.compute_bell_wave_radius() {
        Some(_) => &FOX_RINGING,
        None if game.fox.speed != Point::ZERO => &FOX_WALKING,
        None => &FOX_IDLE,
    };
    let wobble_degrees = if game.invulnerability.running() {
        sin(game.invulnerability.elapsed() * 24, game.invulnerability.ease(Ease::Out, 40, 0))
    } else {
        0
    };
    let base = Point::new(game.fox.area.center().x, game.fox.area.bottom());
    Billboard {
        transform: Transform::new().flip_x(game.faces_left).rotate(wobble_degrees),
        ..Billboard::upright(&animation[ticks], base)
    }
}

/// Draws `firefly` at `position`. Brightness depends on its orbit phase, and it is golden unless it is `Wild`.
pub fn draw_firefly(screen: &mut Screen, firefly: &Firefly, position: Point) {
    let brightness = [0, 1, 2, 2, 1, 0, 0][(firefly.angle.abs() * 4.0) as usize % 7];
    draw_glow(screen, position, brightness, !matches!(firefly.state, FireflyState::Wild { .. }));
}

pub fn draw_glow(screen: &mut Screen, Point { x, y }: Point, brightness: i32, is_golden: bool) {
    let (core_color, halo_color) = if is_golden { (GLOW, AMBER) } else { (SHOOT, LEAF) };
    if brightness > 0 {
        let color = if brightness > 1 { core_color } else { halo_color };
        screen.line(x - 1, y, x + 1, y, color);
        screen.line(x, y - 1, x, y + 1, color);
    }
    screen.pixel(x, y, if brightness > 0 { Color::WHITE } else { FLAME });
}
