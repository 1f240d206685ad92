//! The pages for scopes, which change the state of the draw calls inside them, and for visual effects.

use oxcade::prelude::*;

use super::cards::CardGrid;
use super::map::draw_landscape;
use super::sprites::{FOX, HEART};

/// A scope applies only inside its closure, so no state has to be restored afterwards.
pub fn draw_scopes_page(screen: &mut Screen, page_ticks: i32, background: &Screen) {
    let draw_background = |screen: &mut Screen| screen.copy(background, Rect::new(56, 44, 100, 80), -50, -30);
    let mut cards = CardGrid::new(screen, 3, 2);
    cards.draw_card("with_camera", |screen| screen.with_camera(160 + sin(page_ticks / 2, 100), 76, draw_landscape));
    cards.draw_card("with_clip", |screen| {
        let window = Rect::new(sin(page_ticks, 24) - 22, -20, 44, 40);
        screen.with_clip(window, draw_background);
        screen.rect(window.inset(-1), Color::GOLD);
    });
    cards.draw_card("with_remap", |screen| {
        for (fur, index) in [Color::ORANGE, Color::SKY, Color::PINK, Color::GREEN].into_iter().zip(0..) {
            let (x, y) = (index % 2 * 38 - 33, index / 2 * 25 - 22);
            screen.with_remap(&[(Color::ORANGE, fur), (Color::RUST, fur.darker())], |screen| {
                screen.sprite_with(&FOX[page_ticks / 10 + index], x, y, Pose::UPRIGHT.scale(2));
            });
        }
    });
    cards.draw_card("with_dither", |screen| {
        for level in 0..=16 {
            let step = Rect::new(level * 5 - 43, -21, 5, 20);
            screen.with_dither(Dither::level(level), |screen| screen.fill_rect(step, Color::CORAL));
        }
        for (dither, x) in [(Dither::ROWS, -30), (Dither::CHECKS, 0), (Dither::COLUMNS, 30)] {
            screen.with_dither(dither, |screen| screen.fill_circle(x, 13, 10, Color::AQUA));
        }
    });
    cards.draw_card("copy, darken", |screen| {
        draw_background(screen);
        screen.darken(Rect::new(sin(page_ticks, 20), -30, 100, 60));
    });
    cards.draw_card("get_pixel", |screen| {
        draw_background(screen);
        let probe = Point::new(cos(page_ticks / 2, 30), sin(page_ticks / 2, 14) - 6);
        let color = screen.get_pixel(probe.x, probe.y).unwrap_or_default();
        screen.circle(probe.x, probe.y, 4, Color::GOLD);
        screen.fill_rect(Rect::new(-50, 16, 100, 12), Color::INK);
        screen.text(color.name(), 0, 18, Style::small(Color::WHITE).centered());
    });
}

/// Draws examples of outlines, recolouring and blinking.
pub fn draw_effects_page(screen: &mut Screen, background: &Screen) {
    const DOUBLE: Pose = Pose::UPRIGHT.scale(2);
    let draw_background = |screen: &mut Screen| screen.copy(background, Rect::new(56, 44, 100, 80), -50, -30);
    // `Screen::ticks` allows animation without a counter in the cart's state.
    let ticks = screen.ticks();
    let draw_fox = |screen: &mut Screen, x: i32, y: i32| screen.sprite_with(&FOX[ticks / 10], x - 14, y - 10, DOUBLE);
    let mut cards = CardGrid::new(screen, 3, 2);
    cards.draw_card("Style::outline", |screen| {
        draw_background(screen);
        screen.text("Bonus!", 0, -16, Style::large(Color::GOLD).outline(Color::BARK).shadow(Color::NAVY).centered());
        screen.text("Reads on anything", 0, 8, Style::small(Color::WHITE).outline(Color::INK).centered());
    });
    cards.draw_card("with_color", |screen| {
        screen.with_color(Color::SLATE, |screen| draw_fox(screen, -20, 3));
        draw_fox(screen, -23, 0);
        screen.with_color(Color::WHITE, |screen| draw_fox(screen, 23, 0));
    });
    cards.draw_card("Screen::ticks", |screen| {
        draw_fox(screen, 0, -9);
        screen.text(ticks, 0, 10, Style::large(Color::WHITE).centered());
    });
    cards.draw_card("prefs().calm", |screen| {
        let calm = screen.prefs().calm;
        let color = if calm || ticks / 30 % 2 == 1 { Color::RED } else { Color::WHITE };
        screen.with_remap(&[(Color::RED, color)], |screen| screen.sprite_with(&HEART, -11, -17, DOUBLE));
        screen.text(if calm { "Steady" } else { "Blinking" }, 0, 10, Style::small(Color::WHITE).centered());
    });
    cards.draw_card("Color::darker", |screen| {
        for (mut color, x) in
            [Color::CREAM, Color::CORAL, Color::LIME, Color::AQUA].into_iter().zip((-40..).step_by(21))
        {
            for y in [-20, -10, 0, 10] {
                screen.fill_rect(Rect::new(x, y, 18, 10), color);
                color = color.darker();
            }
        }
    });
    cards.draw_card("Style::lines", |screen| {
        let lines = Style::small(Color::WHITE).wrap(70).lines("Each line can have a colour of its own.");
        for ((line, color), y) in lines.zip([Color::GOLD, Color::CORAL, Color::PINK]).zip([-15, -3, 9]) {
            screen.text(line, 0, y, Style::small(color).centered());
        }
    });
}
