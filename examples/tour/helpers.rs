//! The page for easing, timers, geometry and random numbers.

use oxcade::prelude::*;

use super::cards::CardGrid;

/// These helpers use integer arithmetic, because floating-point trigonometry differs between platforms.
pub fn draw_helpers_page(screen: &mut Screen, page_ticks: i32, slide_timer: Timer, dice: [i32; 3]) {
    let mut cards = CardGrid::new(screen, 3, 2);
    cards.draw_card("Ease", |screen| {
        let curves = [(Ease::Linear, "Linear"), (Ease::In, "In"), (Ease::Out, "Out"), (Ease::InOut, "InOut")];
        for ((ease, name), y) in curves.into_iter().zip((-18..).step_by(12)) {
            screen.text(name, -45, y - 3, Color::STEEL);
            screen.line(-10, y, 42, y, Color::DUSK);
            screen.fill_circle(ease.between(-10, 42, slide_timer.elapsed(), 60), y, 3, Color::GOLD);
        }
    });
    cards.draw_card("sin, cos", |screen| {
        let wave = |x: i32| sin(page_ticks * 2 - x * 8, 16);
        for x in 0..45 {
            screen.line(x, wave(x), x + 1, wave(x + 1), Color::SKY);
        }
        let tip = Point::new(cos(page_ticks * 2, 16) - 26, wave(0));
        screen.circle(-26, 0, 16, Color::SLATE);
        screen.line(tip.x, tip.y, 0, tip.y, Color::SLATE);
        screen.fill_circle(tip.x, tip.y, 2, Color::WHITE);
    });
    cards.draw_card("Timer, lerp", |screen| {
        let bar = Rect::new(-40, 6, 80, 10);
        let length = slide_timer.elapsed() + slide_timer.left();
        screen.text(slide_timer.left(), 0, -14, Style::large(Color::WHITE).centered());
        screen.fill_round_rect(bar, 2, Color::DUSK);
        screen.fill_round_rect(Rect { w: lerp(bar.w, 0, slide_timer.elapsed(), length), ..bar }, 2, Color::GREEN);
    });
    cards.draw_card("Rect::intersection", |screen| {
        let fixed = Rect::new(-36, -18, 40, 26);
        let moving = Rect::new(sin(page_ticks + 270, 22) - 12, -6, 30, 26);
        screen.fill_rect(fixed.intersection(moving), Color::VIOLET);
        screen.rect(fixed, Color::SKY);
        screen.rect(moving, if fixed.overlaps(moving) { Color::PINK } else { Color::STEEL });
    });
    cards.draw_card("Point::distance", |screen| {
        let light = Point::new(cos(page_ticks, 26), sin(page_ticks * 2, 10));
        for dot in Rect::new(-5, -2, 11, 5).points().map(|point| point * 9) {
            let glow = (3 - dot.distance(light) / 10).max(0);
            screen.fill_circle(
                dot.x,
                dot.y,
                glow,
                [Color::SLATE, Color::RUST, Color::ORANGE, Color::CREAM][glow as usize],
            );
        }
    });
    // The dice come from `ctx.rng()` in `update`, so that a replay reproduces them.
    cards.draw_card("Rng", |screen| {
        const PIPS: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
        for (roll, x) in dice.into_iter().zip([-30, 0, 30]) {
            screen.fill_round_rect(Rect::new(x - 11, -11, 23, 23), 3, Color::WHITE);
            for pip in (0..9).filter(|pip| PIPS[roll as usize - 1] >> pip & 1 != 0) {
                screen.fill_circle(x + pip % 3 * 6 - 6, pip / 3 * 6 - 6, 1, Color::INK);
            }
        }
    });
}
