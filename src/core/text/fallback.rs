//! The built-in glyphs that replace those that a theme's font lacks.

use super::{Font, ROWS_ABOVE_CAPS, Typeface};
use crate::Pose;

/// Symbols start here. They are centred on the capitals, whereas letters stand on the baseline.
const FIRST_SYMBOL: char = '←';

/// A built-in glyph within a line of a custom font.
pub(crate) struct FallbackGlyph {
    pub(crate) font: Font,
    /// The distance from the custom font's cap line down to that of `font`, in pixels.
    pub(crate) offset_y: i32,
    pub(crate) advance: i32,
}

impl Typeface {
    /// Returns the replacement for `code`, if this typeface lacks it and has a fallback.
    pub(crate) fn find_fallback(&self, code: char) -> Option<FallbackGlyph> {
        if !self.has_fallback || self.has_glyph(code) {
            return None;
        }
        let font = if self.height < Font::Large.height() { Font::Small } else { Font::Large };
        let offset_y = (self.height - font.height()) / if code < FIRST_SYMBOL { 1 } else { 2 };
        Some(FallbackGlyph { font, offset_y, advance: i32::from(font.get_glyph(code).width) + self.gap.max(1) })
    }
}

impl Font {
    /// Returns how far the lowest pixel of `line` lies below the baseline, or 0 if none does.
    pub(crate) fn measure_descent(self, line: &str) -> i32 {
        let get_built_in_bottom = |font: Font, code| {
            (u32::BITS - font.get_glyph(code).row_mask.leading_zeros()) as i32 - ROWS_ABOVE_CAPS as i32
        };
        let get_bottom = |code| match self {
            Font::Own(typeface) => match typeface.find_fallback(code) {
                Some(fallback) => fallback.offset_y + get_built_in_bottom(fallback.font, code),
                None => {
                    let (metrics, sprite) = typeface.get_glyph(code);
                    let rows = &sprite.get_bitmap(Pose::UPRIGHT).occupied_rows;
                    if rows.is_empty() { 0 } else { metrics.offset.y + rows.end as i32 }
                }
            },
            built_in => get_built_in_bottom(built_in, code),
        };
        line.chars().map(get_bottom).fold(self.height(), i32::max) - self.height()
    }
}
