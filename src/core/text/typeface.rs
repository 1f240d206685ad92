//! A cart's own font, as `assets!` leaves it.

use crate::{Point, Sheet, Sprite};

/// The glyphs behind [`Font::Own`](crate::Font::Own).
#[derive(Debug)]
pub struct Typeface {
    /// A picture for each of `letters`, and one more for a character that it lacks.
    pub sheet: &'static Sheet,
    /// In the order of their characters.
    pub glyphs: &'static [GlyphMetrics],
    /// The box that stands for any other character.
    pub missing: GlyphMetrics,
    /// The height of a capital.
    pub height: i32,
    /// The distance from one line to the next.
    pub line_height: i32,
    /// The blank columns that follow a typical letter, which a line's width leaves out at its end.
    pub gap: i32,
    /// Whether its pictures keep their colours, and do not take the style's.
    pub colored: bool,
}

/// How one character is set.
#[derive(Clone, Copy, Debug)]
pub struct GlyphMetrics {
    /// The character.
    pub code: char,
    /// Where its picture goes, from the pen and the top of the capitals.
    pub offset: Point,
    /// How far it moves the pen.
    pub advance: i32,
}

impl Typeface {
    pub(crate) fn has_glyph(&self, code: char) -> bool {
        self.find_glyph_index(code).is_some()
    }

    pub(crate) fn get_glyph(&self, code: char) -> (GlyphMetrics, &'static Sprite) {
        let (metrics, index) = self.find_glyph_index(code).map_or((self.missing, self.glyphs.len()), |position| (self.glyphs[position], position));
        (metrics, &self.sheet[index as i32])
    }

    fn find_glyph_index(&self, code: char) -> Option<usize> {
        self.glyphs.binary_search_by_key(&code, |metrics| metrics.code).ok()
    }
}

/// Each is declared once, so two are the same only if they are one.
impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Typeface {}
