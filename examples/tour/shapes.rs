//! The page for shapes, outlined and filled.

use oxcade::prelude::*;

use super::cards::CardGrid;

pub fn draw_shapes_page(screen: &mut Screen, page_ticks: i32) {
    let orbit = |degrees: i32, rx: i32, ry: i32| Point::new(cos(degrees, rx), sin(degrees, ry));
    let area = Rect::new(-20, -11, 41, 23);
    let [a, b, c] = [0, 120, 240].map(|turn| orbit(page_ticks + turn - 90, 20, 12));
    let mut cards = CardGrid::new(screen, 4, 3);
    cards.draw_card("pixel", |screen| {
        for step in 0..90 {
            let dot = orbit(step * 137 + page_ticks, 4 + step * 24 / 90, 2 + step * 12 / 90);
            screen.pixel(dot.x, dot.y, [Color::WHITE, Color::AQUA, Color::BLUE][step as usize / 30]);
        }
    });
    cards.draw_card("line", |screen| {
        for (color, step) in [Color::CREAM, Color::GOLD, Color::ORANGE, Color::RUST].into_iter().zip(0..) {
            let end = orbit(page_ticks + step * 45, 26, 13);
            screen.line(-end.x, -end.y, end.x, end.y, color);
        }
    });
    cards.draw_card("rect", |screen| screen.rect(area, Color::RED));
    cards.draw_card("fill_rect", |screen| screen.fill_rect(area, Color::RED));
    cards.draw_card("circle", |screen| screen.circle(0, 0, 12, Color::SKY));
    cards.draw_card("fill_circle", |screen| screen.fill_circle(0, 0, 12, Color::SKY));
    cards.draw_card("round_rect", |screen| screen.round_rect(area, 6, Color::ORANGE));
    cards.draw_card("fill_round_rect", |screen| screen.fill_round_rect(area, 6, Color::ORANGE));
    cards.draw_card("ellipse", |screen| screen.ellipse(0, 0, 22, 10, Color::PINK));
    cards.draw_card("fill_ellipse", |screen| screen.fill_ellipse(0, 0, 22, 10, Color::PINK));
    cards.draw_card("triangle", |screen| screen.triangle(a, b, c, Color::GREEN));
    cards.draw_card("fill_triangle", |screen| screen.fill_triangle(a, b, c, Color::GREEN));
}
