//! Previews a font by rendering a pangram and its glyphs with the console's text renderer.

use oxcade_core::imported::{GlyphMetrics, Typeface};
use oxcade_core::{Color, Font, Problem, Rect, Style};
use oxcade_import::Palette;
use oxcade_import::font::{self, Glyph};

use super::indexed_image::{IndexedImage, build_sheet};
use super::map::to_point;

pub(super) fn render_specimen(font: &font::Font) -> Result<IndexedImage, Problem> {
    const MAX_GLYPH_COUNT: usize = 2000;
    let convert_glyph =
        |code: char, glyph: &Glyph| GlyphMetrics { code, offset: to_point(glyph.offset), advance: glyph.advance };
    let typeface = Typeface {
        sheet: build_sheet((1, 1), font.images(), &Palette::CONSOLE)?,
        glyphs: Vec::from_iter(font.glyphs.iter().map(|(&code, glyph)| convert_glyph(code, glyph))).leak(),
        missing: convert_glyph('□', &font.missing),
        height: font.height,
        line_height: font.line_height,
        gap: font.gap,
        colored: font.colored,
        kerning: Vec::from_iter(font.kerning_pairs()).leak(),
        has_fallback: false,
    };
    let characters = font
        .glyphs
        .keys()
        .filter(|character| !character.is_control() && !character.is_whitespace())
        .take(MAX_GLYPH_COUNT);
    let text = format!("The quick brown fox jumps over the lazy dog.\n{}", String::from_iter(characters));
    let style = Style::new(Font::Own(Box::leak(Box::new(typeface))), Color::WHITE).wrap(40 * font.height.max(8));
    let size = style.measure(&text);
    IndexedImage::render(Rect::new(0, 0, size.x, size.y).inset(-font.line_height), Palette::CONSOLE, |screen| {
        screen.clear(Color::NIGHT);
        screen.text(&text, 0, 0, style);
    })
}
