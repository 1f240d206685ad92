//! The page for subpixel movement, collision, angles and camera bounds.

use oxcade::prelude::*;

use super::cards::CardGrid;
use super::sprites::TILES;

const BOUNDS: Rect = Rect::new(-44, -23, 88, 46);
const BLOCK: Rect = Rect::new(-8, 9, 16, 14);

/// The state of the page's moving objects.
#[derive(Clone)]
pub struct MotionPage {
    sliders: [Mover; 3],
    jumper: Mover,
    ball: Mover,
    /// The number of collisions between the ball and the block, modulo 100.
    hit_count: i32,
    gauge_value: i32,
    grid: TileMap,
}

impl MotionPage {
    pub fn new() -> Self {
        Self {
            sliders: [(-17, 15), (-3, 40), (11, 100)]
                .map(|(y, x)| Mover::new(Rect::new(-20, y, 7, 7)).with_speed(x, 0)),
            jumper: Mover::new(Rect::new(-40, 0, 7, 7)),
            ball: Mover::new(Rect::new(-30, -10, 7, 7)).with_speed(70, 45),
            hit_count: 0,
            gauge_value: 0,
            grid: TileMap::new(&TILES, "", &"...........\n".repeat(6)),
        }
    }

    pub fn update(&mut self, ctx: &Context) {
        let is_blocked = |area: Rect| area.kept_inside(BOUNDS) != area || area.overlaps(BLOCK);
        for slider in &mut self.sliders {
            slider.fly();
            if slider.area.right() > BOUNDS.right() {
                slider.area.x = -20;
            }
        }
        let moves_right = ctx.ticks() % 360 < 180;
        let Mover { speed, bumped, .. } = &mut self.jumper;
        *speed = Point::new(if moves_right { 60 } else { -60 }, speed.y + 12);
        if bumped.y > 0 && bumped.x != 0 {
            speed.y = -250;
        }
        self.jumper.slide(is_blocked);
        self.ball.bounce(100, is_blocked);
        if self.ball.bumped_into().is_some_and(|area| area.overlaps(BLOCK)) {
            self.hit_count = (self.hit_count + 1) % 100;
        }
        self.gauge_value = approach(self.gauge_value, if moves_right { 80 } else { 0 }, 1);
    }

    pub fn draw(&self, screen: &mut Screen, page_ticks: i32) {
        let draw_walls = |screen: &mut Screen| {
            screen.rect(BOUNDS.inset(-1), Color::SLATE);
            screen.fill_rect(BLOCK, Color::SLATE);
        };
        let target = Point::new(cos(page_ticks, 38), sin(page_ticks * 2, 18));
        let mut cards = CardGrid::new(screen, 3, 2);
        cards.draw_card("Mover::fly, approach", |screen| {
            for Mover { area, speed, .. } in self.sliders {
                screen.text(speed.x, -26, area.y - 2, Style::small(Color::STEEL).right());
                screen.fill_rect(area.moved(0, -2), Color::GOLD);
            }
            screen.fill_rect(Rect::new(-40, 21, 80, 2), Color::DUSK);
            screen.fill_rect(Rect::new(-40, 21, self.gauge_value, 2), Color::GREEN);
        });
        cards.draw_card("Mover::slide", |screen| {
            draw_walls(screen);
            screen.fill_rect(self.jumper.area, if self.jumper.bumped.y > 0 { Color::GREEN } else { Color::LIME });
        });
        cards.draw_card("Mover::bounce", |screen| {
            draw_walls(screen);
            screen.fill_round_rect(self.ball.area, 3, Color::CORAL);
            screen.text(self.hit_count, 0, BLOCK.y + 4, Style::small(Color::WHITE).centered());
        });
        cards.draw_card("Point::angle_to", |screen| {
            for eye in [Point::new(-11, 0), Point::new(11, 0)] {
                let angle = eye.angle_to(target);
                screen.fill_circle(eye.x, eye.y, 9, Color::WHITE);
                screen.fill_circle(eye.x + cos(angle, 5), eye.y + sin(angle, 5), 3, Color::NAVY);
            }
            screen.fill_circle(target.x, target.y, 2, Color::GOLD);
        });
        cards.draw_card("Rect::kept_inside", |screen| {
            screen.rect(BOUNDS.inset(-1), Color::SLATE);
            screen.rect(Rect::new(0, 0, 40, 24).centered_on(target).kept_inside(BOUNDS), Color::SKY);
            screen.fill_circle(target.x, target.y, 2, Color::GOLD);
        });
        cards.draw_card("under, cell_at", |screen| {
            let map = &self.grid;
            let corner = Point::new(-44, -24);
            let probe = Rect::new(0, 0, 15, 11).centered_on(target - corner);
            screen.with_camera(-corner.x, -corner.y, |screen| {
                let mut fill_cell = |cell: Point, color: Color| screen.fill_rect(map.cell_rect(cell).inset(1), color);
                for cell in map.find('.') {
                    fill_cell(cell, Color::DUSK);
                }
                for (cell, _) in map.under(probe) {
                    fill_cell(cell, Color::VIOLET);
                }
                fill_cell(map.cell_at(probe.center()), Color::PINK);
                screen.rect(probe, Color::WHITE);
            });
        });
    }
}
