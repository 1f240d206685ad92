//! The page for `Rng` helpers, and for sprites and layouts that are computed at run time.

use std::rc::Rc;

use oxcade::prelude::*;

use super::cards::CardGrid;

/// The random values that the page displays.
#[derive(Clone)]
pub struct RandomPage {
    order: [i32; 7],
    word: &'static str,
    lit: [bool; 50],
    sprite: Rc<Sprite>,
}

impl RandomPage {
    /// Samples new values. Pass `ctx.rng()`, or `Rng::new(seed)` to leave the cart's generator unchanged.
    pub fn new(rng: &mut Rng) -> Self {
        let mut order = [1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut order);
        let row = |_| {
            let half = [(); 4].map(|()| if rng.chance(55) { 'k' } else { '.' });
            half.iter().chain(half[..3].iter().rev()).chain(&['\n']).collect::<String>()
        };
        let sprite =
            Sprite::from_art(&(0..7).map(row).collect::<String>()).expect("the art has only 'k', '.' and newlines");
        let word = rng.pick(&["North", "East", "South", "West"]).copied().unwrap_or_default();
        Self { order, word, lit: [(); 50].map(|()| rng.chance(25)), sprite: Rc::new(sprite) }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let mut cards = CardGrid::new(screen, 3, 2);
        cards.draw_card("shuffle", |screen| {
            for (height, x) in self.order.into_iter().zip((-38..).step_by(11)) {
                screen.fill_rect(Rect::new(x, 18 - 5 * height, 9, 5 * height), Color::SKY);
            }
        });
        cards.draw_card("pick", |screen| screen.text(self.word, 0, -5, Style::large(Color::WHITE).centered()));
        cards.draw_card("chance(25)", |screen| {
            for (dot, lit) in Rect::new(-5, -2, 10, 5).points().zip(self.lit) {
                screen.fill_circle(dot.x * 8 + 4, dot.y * 8, 2, if lit { Color::GOLD } else { Color::DUSK });
            }
        });
        cards
            .draw_card("Sprite::from_art", |screen| screen.sprite_with(&self.sprite, -17, -17, Pose::UPRIGHT.scale(5)));
        cards.draw_card("split_rows, _columns", |screen| {
            let (top, bottom) = Rect::new(-40, -20, 80, 40).split_rows();
            let (left, right) = bottom.split_columns();
            for (area, color) in [(top, Color::VIOLET), (left, Color::PINK), (right, Color::CORAL)] {
                screen.fill_round_rect(area.inset(1), 2, color);
            }
        });
        cards.draw_card("Font::width", |screen| {
            let width = Font::Large.width(self.word);
            screen.text(self.word, -width / 2, -13, Style::large(Color::WHITE));
            screen.fill_rect(Rect::new(-width / 2, 1, width, 2), Color::GREEN);
            screen.text(width, 0, 7, Style::small(Color::GREEN).centered());
        });
    }
}
