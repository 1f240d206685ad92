//! The built-in fonts, parsed from `small.txt` and `large.txt`, and text measurement.
//!
//! Each file consists of strips of glyphs, separated by blank lines. A strip's first line lists its characters, and
//! its second line is the pixel row above the cap line.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::sync::LazyLock;

use super::Typeface;
use super::accents::{ACCENTS, compose_accent, is_combining_accent, is_vietnamese_letter};
use super::glyph::{AccentPlacement, Glyph, ROWS_ABOVE_CAPS};
use super::vietnamese;

/// A font. Both built-in fonts cover ASCII, the letters of Latin-1 and Latin Extended-A, Vietnamese, modern
/// Greek, Slavic Cyrillic, and `← → ↑ ↓ ◀ ▶ ▲ ▼ ♥ ★ ✓ ✗ ♪ ✚ Ⓐ Ⓑ Ⓧ Ⓨ`. A combining accent is composed with the preceding
/// letter. Any other character is drawn as a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Font {
    /// The body font: cap height 7 pixels, line height 10.
    Small,
    /// The heading font: cap height 10 pixels, line height 15.
    Large,
    /// A custom font, which `assets!` generates from a font file or a glyph sheet.
    Own(&'static Typeface),
}

static SMALL: LazyLock<GlyphTable> = LazyLock::new(|| {
    GlyphTable::new(Font::Small, parse_font(include_str!("small.txt")), include_str!("small-vietnamese.txt"))
});
static LARGE: LazyLock<GlyphTable> = LazyLock::new(|| {
    // The large font falls back to the small font's glyph for each symbol that it does not define.
    let mut glyphs = parse_font(include_str!("small.txt"));
    for glyph in glyphs.values_mut() {
        *glyph = glyph.shifted_down(2);
    }
    glyphs.extend(parse_font(include_str!("large.txt")));
    GlyphTable::new(Font::Large, glyphs, include_str!("large-vietnamese.txt"))
});

/// `(characters, substitutes)` pairs that share glyphs: typographic punctuation, and letters common to two scripts.
const HOMOGLYPHS: [(&str, &str); 5] = [
    ("‘’‚“”‐‑–—−\u{a0}\u{202f}\t", "'',\"\"-----   "),
    ("ĐĸµΑΒΕΖΗΙΚΜΝΟΡΤΥΧνο", "ÐκμABEZHIKMNOPTYXvo"),
    ("\u{37e}\u{387}΄", ";·´"),
    ("АВГЕКМНОПРСТФХЅІЈ", "ABΓEKMHOΠPCTΦXSIJ"),
    ("аекорсухѕіјћ", "aeκopcyxsijħ"),
];

impl Font {
    /// Returns the cap height in pixels.
    pub const fn height(self) -> i32 {
        match self {
            Font::Small => 7,
            Font::Large => 10,
            Font::Own(typeface) => typeface.height,
        }
    }

    /// Returns the distance between consecutive baselines, in pixels.
    pub const fn line_height(self) -> i32 {
        match self {
            Font::Small => 10,
            Font::Large => 15,
            Font::Own(typeface) => typeface.line_height,
        }
    }

    /// Returns the width in pixels of `text` as a single line.
    ///
    /// ```
    /// assert_eq!(oxcade_core::Font::Small.width("Hi"), 6);
    /// ```
    pub fn width(self, text: impl Display) -> i32 {
        let mut measurer = LineMeasurer::new(self);
        // If `Display` returns an error, measure the text written before it.
        let _ = write!(measurer, "{text}");
        measurer.width().clamp(0, i32::MAX.into()) as i32
    }

    /// Returns the maximum width in pixels of the letters A to Z.
    pub fn widest_letter(self) -> i32 {
        ('A'..='Z').map(|character| self.get_advance(None, character) - self.get_letter_spacing()).max().unwrap_or(0)
    }

    /// Returns whether the font has a glyph for `character`. A missing glyph is drawn as a box.
    pub fn has(self, character: char) -> bool {
        if let Font::Own(typeface) = self {
            typeface.has_glyph(character)
        } else {
            *self.get_glyph(character) != self.get_glyph_table().missing
        }
    }

    /// Returns the number of blank columns after a glyph.
    const fn get_letter_spacing(self) -> i32 {
        if let Font::Own(typeface) = self { typeface.gap } else { 1 }
    }

    /// Returns the horizontal advance of `character` in pixels, including its kerning after `previous`.
    #[inline]
    fn get_advance(self, previous: Option<char>, character: char) -> i32 {
        if let Font::Own(typeface) = self {
            typeface.get_advance(character).saturating_add(typeface.get_kerning(previous, character))
        } else {
            self.get_glyph(character).advance()
        }
    }

    #[inline]
    pub(crate) fn get_glyph_table(self) -> &'static GlyphTable {
        match self {
            Font::Small | Font::Own(_) => &SMALL,
            Font::Large => &LARGE,
        }
    }

    #[inline]
    pub(crate) fn get_glyph(self, character: char) -> &'static Glyph {
        self.get_glyph_table().get(character)
    }
}

/// Accumulates the width of a line, one character at a time.
pub(super) struct LineMeasurer {
    font: Font,
    advance: i64,
    last: Option<char>,
    /// The character before `last`.
    previous: Option<char>,
}

impl LineMeasurer {
    pub(super) fn new(font: Font) -> Self {
        Self { font, advance: 0, last: None, previous: None }
    }

    #[inline]
    pub(super) fn push_char(&mut self, mut character: char) {
        if is_combining_accent(character) {
            let Some(last) = self.last else { return };
            self.advance -= i64::from(self.font.get_advance(self.previous, last));
            character = compose_accent(last, character);
        } else {
            self.previous = self.last;
        }
        self.advance += i64::from(self.font.get_advance(self.previous, character));
        self.last = Some(character);
    }

    pub(super) fn width(&self) -> i64 {
        self.advance - i64::from(self.font.get_letter_spacing())
    }
}

impl Write for LineMeasurer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.push_char(character);
        }
        Ok(())
    }
}

pub(crate) struct GlyphTable {
    ascii: [Glyph; 128],
    /// All glyphs, sorted by character for binary search.
    sorted: Vec<(char, Glyph)>,
    missing: Glyph,
}

impl GlyphTable {
    #[inline(always)]
    pub(crate) fn get(&self, character: char) -> &Glyph {
        self.ascii.get(character as usize).unwrap_or_else(|| {
            // An inlined search avoids a function call, so the rasterizer's loop keeps its row masks in registers.
            std::hint::cold_path();
            self.sorted
                .binary_search_by_key(&character, |glyph| glyph.0)
                .map_or(&self.missing, |index| &self.sorted[index].1)
        })
    }

    fn new(font: Font, mut table: BTreeMap<char, Glyph>, vietnamese_source: &str) -> Self {
        let vietnamese_marks = parse_font(vietnamese_source);
        table.insert(' ', Glyph::new(if font == Font::Small { 2 } else { 4 }, 0, &[]));
        for (characters, substitutes) in HOMOGLYPHS {
            for (character, substitute) in characters.chars().zip(substitutes.chars()) {
                table.insert(character, table[&substitute]);
            }
        }
        for accent in &ACCENTS {
            for (character, base) in accent.iter_char_pairs() {
                let glyph = if is_vietnamese_letter(character) {
                    vietnamese::compose_glyph(base, accent, &table, &vietnamese_marks)
                } else {
                    let (body, accent_glyph, placement) = select_accent_glyphs(character, base, accent.glyph);
                    table[&body].with_accent(&table[&accent_glyph], placement)
                };
                table.insert(character, glyph);
            }
        }
        let missing = table[&'□'];
        Self {
            ascii: std::array::from_fn(|code| *table.get(&char::from(code as u8)).unwrap_or(&missing)),
            sorted: table.into_iter().collect(),
            missing,
        }
    }
}

/// Returns the base glyph, accent glyph and accent placement for `character`, including language-specific forms.
fn select_accent_glyphs(character: char, base: char, accent: char) -> (char, char, AccentPlacement) {
    match (character, base, accent) {
        ('ď' | 'ť' | 'ľ' | 'Ľ', ..) => (base, 'ʼ', AccentPlacement::After),
        ('Ά'..='Ώ', ..) => (base, 'ʼ', AccentPlacement::Before),
        ('ģ', ..) => (base, 'ʻ', AccentPlacement::Above),
        ('ΐ', ..) => ('ι', '΅', AccentPlacement::Above),
        ('ΰ', ..) => ('υ', '΅', AccentPlacement::Above),
        (.., '¸') => (base, accent, AccentPlacement::Below),
        (.., '˛') => (base, accent, AccentPlacement::BelowRight),
        (_, 'i' | 'і', _) => ('ı', accent, AccentPlacement::Above),
        (_, 'j', _) => ('ȷ', accent, AccentPlacement::Above),
        _ => (base, accent, AccentPlacement::Above),
    }
}

fn parse_font(source: &str) -> BTreeMap<char, Glyph> {
    let lines: Vec<&str> = source.lines().collect();
    let mut glyphs = BTreeMap::new();
    for strip in lines.split(|line| line.is_empty()) {
        let mut left = 0;
        for (name, first_row) in strip[0].chars().filter(|&name| name != ' ').zip(strip[1].split(' ')) {
            let width = first_row.len();
            let bits =
                |row: &&str| row[left..][..width].bytes().rfold(0, |bits, pixel| bits << 1 | u64::from(pixel == b'#'));
            glyphs.insert(
                name,
                Glyph::new(width as u8, ROWS_ABOVE_CAPS - 1, &strip[1..].iter().map(bits).collect::<Vec<_>>()),
            );
            left += width + 1;
        }
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_and_latin_glyphs_are_distinct() {
        for font in [Font::Small, Font::Large] {
            let characters: Vec<char> = (' '..='~').chain('À'..='ſ').chain("←→↑↓ⒶⒷⓍⓎ".chars()).collect();
            for (index, &character) in characters.iter().enumerate() {
                assert!(font.has(character), "{font:?} has no glyph for {character}");
                let duplicate =
                    characters[..index].iter().find(|&&other| font.get_glyph(other) == font.get_glyph(character));
                assert_eq!(
                    duplicate,
                    (character == 'Đ').then_some(&'Ð'),
                    "{font:?} has a duplicate glyph for {character}"
                );
            }
            assert!(!font.has('語') && font.get_glyph('語').row_mask != 0);
        }
    }

    #[test]
    fn vietnamese_glyphs_are_distinct() {
        let characters: Vec<char> = ('A'..='ſ').chain("ƠơƯư".chars()).chain('Ạ'..='ỹ').collect();
        for font in [Font::Small, Font::Large] {
            for &letter in characters.iter().filter(|&&character| is_vietnamese_letter(character)) {
                let same_glyph = characters.iter().filter(|&&other| font.get_glyph(other) == font.get_glyph(letter));
                assert!(font.has(letter), "{font:?} has no glyph for {letter}");
                assert_eq!(same_glyph.collect::<String>(), letter.to_string(), "{font:?}");
            }
        }
    }

    #[test]
    fn vietnamese_marks_compose_in_either_order() {
        for (decomposed, expected) in [
            ("e\u{323}\u{302}", "ệ"),
            ("e\u{302}\u{323}", "ệ"),
            ("O\u{31b}\u{309}", "Ở"),
            ("ó\u{31b}", "ớ"),
            ("ă\u{303}", "ẵ"),
        ] {
            assert_eq!(crate::accents::compose_text(decomposed), expected);
            assert_eq!(Font::Large.width(decomposed), Font::Large.width(expected));
        }
    }

    #[test]
    fn greek_and_cyrillic_glyphs_are_distinct() {
        let greek: Vec<char> = ('Ά'..='ώ').filter(|character| character.is_alphabetic()).collect();
        let cyrillic: Vec<char> = ('Ѐ'..='џ').chain(['Ґ', 'ґ']).collect();
        for font in [Font::Small, Font::Large] {
            for characters in [&greek, &cyrillic] {
                for (index, &character) in characters.iter().enumerate() {
                    let duplicate =
                        characters[..index].iter().find(|&&other| font.get_glyph(other) == font.get_glyph(character));
                    assert!(font.has(character) && duplicate.is_none(), "{font:?} {character} {duplicate:?}");
                }
            }
        }
    }
}
