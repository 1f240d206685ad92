//! The themes and fonts of these tests. The fonts are derived from the built-in one, and have only ASCII.

use std::sync::LazyLock;

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_core::imported::{GlyphMetrics, Typeface};

pub static PARCHMENT_FRAME: Sprite = Sprite::art(
    "
    .tttttt.
    tuuvvuut
    tuvffvut
    tvffffvt
    tvffffvt
    tuvffvut
    tuuvvuut
    .tttttt.",
);

/// Its rows 0 to 7 go from black to white through greens, and are followed by an amber and a red.
pub static FOREST_PALETTE: Palette = {
    const COLORS: [u32; 10] =
        [0x04100c, 0x0c2a1e, 0x17452e, 0x2b6b3f, 0x4f9a55, 0x86c473, 0xc2e8a4, 0xf2ffe0, 0xffb347, 0xf06a5a];
    let mut palette = Palette([0; Color::COUNT]);
    let mut index = 0;
    while index < Color::COUNT {
        palette.0[index] = COLORS[index % COLORS.len()];
        index += 1;
    }
    palette
};

/// The small font with strokes of two pixels, which makes it about a quarter wider.
pub static BOLD_FONT: LazyLock<Font> = LazyLock::new(|| derive_font(1, 0, '~'));
/// The small font with capitals of nine pixels.
pub static TALL_FONT: LazyLock<Font> = LazyLock::new(|| derive_font(0, 2, '~'));

/// Returns the characters of the small font up to `last`, with strokes that are `extra_width` pixels wider, and
/// with `extra_height` repeats of the fourth row.
pub fn derive_font(extra_width: i32, extra_height: i32, last: char) -> Font {
    let cell = Point::new(8 + extra_width, 9 + extra_height);
    let get_metrics =
        |code| GlyphMetrics { code, offset: Point::ZERO, advance: Font::Small.width(code) + extra_width + 1 };
    let mut art = String::new();
    let mut screen = Screen::new();
    for code in (' '..=last).chain(['□']) {
        screen.clear(Color::INK);
        screen.text(code, 0, 0, Color::WHITE);
        for y in (0..cell.y).map(|y| y - (y - 3).clamp(0, extra_height)) {
            let is_set = |x: i32| (x - extra_width..=x).any(|x| screen.get_pixel(x, y) == Some(Color::WHITE));
            art.extend((0..cell.x).map(|x| if is_set(x) { '7' } else { '.' }).chain(['\n']));
        }
    }
    Font::Own(leak(Typeface {
        sheet: leak(Sheet::art(cell.x, cell.y, art.leak())),
        glyphs: Vec::from_iter((' '..=last).map(get_metrics)).leak(),
        missing: get_metrics('□'),
        height: 7 + extra_height,
        line_height: 10 + extra_height,
        gap: 1,
        colored: false,
        kerning: &[],
        has_fallback: false,
    }))
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// A light theme for the default palette, with a wide font and a nine-slice panel.
pub fn create_parchment_theme() -> ui::Theme {
    ui::Theme::new().font(*BOLD_FONT).colors(Color::CREAM, Color::BARK, Color::CRIMSON).panel(&PARCHMENT_FRAME, 3)
}

/// A dark theme for [`FOREST_PALETTE`], with a tall font.
pub fn create_forest_theme() -> ui::Theme {
    ui::Theme::new().font(*TALL_FONT).colors(Color::new(1), Color::new(7), Color::new(8))
}

/// Returns `cart` with `theme` and `palette`.
pub fn apply_theme(mut cart: Cartridge, theme: ui::Theme, palette: &'static Palette) -> Cartridge {
    cart.info = leak(cart.info.palette(palette).theme(leak(theme)));
    cart
}
