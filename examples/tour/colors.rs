//! The pages for the default palette and for a custom palette.

use oxcade::prelude::*;

use super::cards::{PAGE_AREA, get_grid_cell};
use super::map::draw_landscape;

pub fn draw_colors_page(screen: &mut Screen) {
    for (color, index) in Color::all().zip(0..) {
        // Column-major order keeps related colours adjacent.
        let (swatch, label) = get_grid_cell(4, 8, index % 8 * 4 + index / 8).split_left(26);
        screen.fill_round_rect(swatch, 2, color);
        if color == Color::INK {
            screen.round_rect(swatch, 2, Color::DUSK);
        }
        // A colour's character in sprite art is its index in base 32.
        let letter = char::from_digit(color.index().into(), 32).unwrap_or('?');
        let [red, green, blue] = screen.palette().rgb(color).map(i32::from);
        let text_color = if 3 * red + 6 * green + blue > 1200 { Color::INK } else { Color::WHITE };
        screen.text(letter, swatch.center().x, swatch.y + 4, Style::small(text_color).centered());
        screen.text(color.name(), label.x + 4, label.y + 4, Color::CLOUD);
    }
}

/// The default palette with evening sky colours. `Palette([...])` replaces all 32 colours.
static EVENING: Palette = Palette::DEFAULT
    .with(Color::BLUE, 0x3b2a68)
    .with(Color::SKY, 0xe8776a)
    .with(Color::STEEL, 0x7a4f86)
    .with(Color::SLATE, 0x4a3568)
    .with(Color::MIST, 0xc99bb4)
    .with(Color::FOREST, 0x251c42)
    .with(Color::WHITE, 0xffd6c4)
    .with(Color::GOLD, 0xffe9d0)
    .with(Color::ORANGE, 0xf0b8a8);
/// `png_in` decodes a PNG whose colours come from a custom palette.
static MOON: Sprite = Sprite::png_in(include_bytes!("moon.png"), &EVENING);

/// `set_palette` applies to the whole frame, including earlier draw calls, and is reset before the next frame.
pub fn draw_palettes_page(screen: &mut Screen, fade: Timer) {
    screen.set_palette(EVENING);
    screen.with_clip(PAGE_AREA.inset(1), draw_landscape);
    screen.sprite_with(&MOON, 232, 28, Pose::UPRIGHT.scale(2));
    let caption = "The same hills, in a palette of the cart's own";
    screen.text(caption, WIDTH / 2, 144, Style::small(Color::WHITE).centered());
    screen.fade(Color::INK, sin(fade.ease(Ease::Linear, 0, 180), 100));
}
