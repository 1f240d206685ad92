//! The page for a scrolling tile map with collision.

use oxcade::prelude::*;

use super::cards::PAGE_AREA;
use super::sound::{COIN, JUMP};
use super::sprites::{FOX, TILES};

/// The character at index `n` is drawn as sprite `n` of the sheet. `@` is not listed, so it is not drawn.
const LEGEND: &str = "=%#o*,T|";
const LEVEL: &str = "
    ...................oo...........................oo..............
    ..........ooo.....o..o............ooo..........o..o.............
    ..........###...........T.........###.....T.............ooo.....
    .....T..................|......T..........|..........T..........
    .@...|.,.....o.*........|.,.oo.|......,...|..*.....,.|.......*..
    ================================================================
    %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%";

/// A fox that runs through the level, and restarts at its end.
#[derive(Clone)]
pub struct MapPage {
    map: TileMap,
    hitbox: Rect,
    /// In quarter pixels per tick. Positive is down.
    vertical_speed: i32,
    pub coins: i32,
}

impl MapPage {
    const SOLID: &str = "=%#";

    pub fn new() -> Self {
        let map = TileMap::new(&TILES, LEGEND, LEVEL);
        let start = map.cell_rect(map.find('@').next().unwrap_or_default());
        let size = FOX.cell_size();
        Self { map, hitbox: Rect::new(start.x, start.bottom() - size.y, size.x, size.y), vertical_speed: 0, coins: 0 }
    }

    /// Moves by `dx`, `dy` pixels unless the destination overlaps a solid tile. Returns whether it moved.
    fn try_move(&mut self, dx: i32, dy: i32) -> bool {
        let is_free = self.map.touching(self.hitbox.moved(dx, dy), Self::SOLID).is_none();
        if is_free {
            self.hitbox = self.hitbox.moved(dx, dy);
        }
        is_free
    }

    pub fn update(&mut self, jump: bool, ctx: &mut Context) {
        if jump && self.map.touching(self.hitbox.moved(0, 1), Self::SOLID).is_some() {
            self.vertical_speed = -17;
            ctx.play(&JUMP);
        }
        self.try_move(1, 0);
        self.vertical_speed += 1;
        if !(0..self.vertical_speed.abs() / 4).all(|_| self.try_move(0, self.vertical_speed.signum())) {
            self.vertical_speed = 0;
        }
        if let Some(cell) = self.map.touching(self.hitbox, "o") {
            self.map.set(cell, TileMap::EMPTY);
            self.coins += 1;
            ctx.play(&COIN);
        }
        if self.hitbox.right() >= self.map.bounds().right() {
            *self = Self::new();
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let view = PAGE_AREA.inset(1);
        let bounds = self.map.bounds();
        let scroll = (self.hitbox.x - 100).clamp(0, bounds.w - view.w);
        screen.with_clip(view, |screen| {
            // Parallax: the hills scroll at a quarter of the camera's speed.
            screen.with_camera(scroll / 4, 0, draw_landscape);
            screen.with_camera(scroll - view.x, bounds.h - view.bottom(), |screen| {
                screen.map(&self.map, 0, 0);
                screen.sprite(&FOX[self.hitbox.x / 6], self.hitbox.x, self.hitbox.y);
            });
        });
        screen.sprite(&TILES[3], view.x + 6, view.y + 6);
        screen.text(self.coins, view.x + 17, view.y + 6, Style::small(Color::WHITE).shadow(Color::NAVY));
    }
}

/// Draws sky and hills, slightly wider than the screen.
pub fn draw_landscape(screen: &mut Screen) {
    screen.clear(Color::BLUE);
    for level in 1..=4 {
        let band = Rect::new(0, 34 + level * 8, 2 * WIDTH, HEIGHT);
        screen.with_dither(Dither::level(level * 4), |screen| screen.fill_rect(band, Color::SKY));
    }
    for (x, y) in [(70, 46), (168, 60), (300, 66)] {
        screen.fill_round_rect(Rect::new(x - 18, y, 40, 9), 4, Color::WHITE);
        screen.fill_circle(x - 3, y, 7, Color::WHITE);
        screen.fill_circle(x + 8, y + 2, 5, Color::WHITE);
    }
    for (x, peak) in [(30, 78), (120, 66), (205, 84), (275, 74), (360, 80)] {
        screen.fill_triangle((x - 80, peak + 80), (x, peak), (x + 80, peak + 80), Color::STEEL);
        screen.fill_triangle((x + 20, peak + 80), (x, peak), (x + 80, peak + 80), Color::SLATE);
        screen.fill_triangle((x - 9, peak + 9), (x, peak), (x + 3, peak + 12), Color::WHITE);
        screen.fill_triangle((x + 9, peak + 9), (x, peak), (x + 3, peak + 12), Color::MIST);
    }
    for x in [0, 110, 230, 350] {
        screen.fill_ellipse(x, 150, 84, 34, Color::FOREST);
    }
    screen.fill_rect(Rect::new(0, 150, 2 * WIDTH, HEIGHT), Color::FOREST);
}
