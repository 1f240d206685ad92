//! The pages for the two fonts and for text styles.

use oxcade::prelude::*;

use super::cards::{CardGrid, PAGE_AREA};

pub fn draw_fonts_page(screen: &mut Screen) {
    const SMALL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ  abcdefghijklmnopqrstuvwxyz\n\
        0123456789  !?.,:;'\"()[]{}<>+-*/=%&#@$£€  ÀÇÉÑÖØÜßàçéñöøü\n\
        ← → ↑ ↓  ◀ ▶ ▲ ▼  ♥ ★ ✓ ✗ ♪  ✚ Ⓐ Ⓑ Ⓧ Ⓨ    Any other is a box: 語";
    const LARGE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n\
        0123456789  !?.,:;'\"()+-*/=%&#@\nÀÇÉÑÖØÜß  àçéñöøü  ← → ♥ ★ Ⓐ Ⓑ";
    let (top, bottom) = PAGE_AREA.split_top(56);
    let samples = [
        (top, "Font::Small", Font::Small, Style::small(Color::WHITE), SMALL),
        (bottom, "Font::Large", Font::Large, Style::large(Color::WHITE), LARGE),
    ];
    for (area, name, font, style, letters) in samples {
        screen.fill_round_rect(area.inset(1), 3, Color::NIGHT);
        let content = area.inset(6);
        screen.text(name, content.x, content.y, Color::SKY);
        let sizes = format_args!("{} px capitals, {} px lines", font.height(), font.line_height());
        screen.text(sizes, content.right(), content.y, Style::small(Color::STEEL).right());
        // Two extra pixels of line spacing leave room for accents.
        for (line, row) in letters.lines().zip(0..) {
            screen.text(line, content.x, content.y + 13 + row * (font.line_height() + 2), style);
        }
    }
}

pub fn draw_text_page(screen: &mut Screen, page_ticks: i32) {
    const PLAIN: Style = Style::small(Color::WHITE);
    let mut cards = CardGrid::new(screen, 3, 2);
    cards.draw_card("centered, right", |screen| {
        screen.line(0, -22, 0, 22, Color::SLATE);
        // A `Color` converts into a `Style`.
        screen.text("From x", 0, -18, Color::CORAL);
        screen.text("Around x", 0, -3, PLAIN.centered());
        screen.text("Up to x", 0, 12, PLAIN.color(Color::AQUA).right());
    });
    cards.draw_card("shadow", |screen| {
        screen.text("Level up!", 0, -12, Style::large(Color::LIME).centered().shadow(Color::MOSS));
        screen.text("♥ ♥ ♥", 0, 6, Style::small(Color::RED).centered().shadow(Color::WINE));
    });
    cards.draw_card("scale", |screen| {
        screen.text("GO!", 0, -16, Style::large(Color::GOLD).centered().shadow(Color::RUST).scale(3));
    });
    cards.draw_card("wrap", |screen| {
        let width = 78 + sin(page_ticks, 12);
        screen.rect(Rect::new(-45, -24, width, 48).inset(-3), Color::SLATE);
        screen.text("Lines break between words, to fit the room there is.", -45, -23, PLAIN.wrap(width));
    });
    cards.draw_card("measure", |screen| {
        let words = "A bubble that\nfits its words";
        let style = PLAIN.color(Color::INK);
        let size = style.measure(words);
        let area = Rect::new(0, -3, 0, 0).centered(size.x, size.y);
        screen.fill_round_rect(area.inset(-6), 4, Color::WHITE);
        screen.fill_triangle((-20, area.bottom()), (-6, area.bottom()), (-20, area.bottom() + 12), Color::WHITE);
        screen.text(words, area.x, area.y, style);
    });
    cards.draw_card("format_args!", |screen| {
        // `text` accepts any `Display` value, and `format_args!` does not allocate.
        let seconds = page_ticks / TICKS_PER_SECOND;
        let clock_style = Style::large(Color::AQUA).centered().scale(2);
        screen.text(format_args!("{:02}:{:02}", seconds / 60, seconds % 60), 0, -10, clock_style);
    });
}
