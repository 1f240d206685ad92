//! A decoded font, and the metrics and fallback glyphs that are derived from its glyphs.

use std::collections::BTreeMap;
use std::path::Path;

use crate::{Error, Image, Result};

/// The placeholder colour of a monochrome glyph. The text style's colour replaces it when drawn.
pub(super) const FOREGROUND: [u8; 4] = [u8::MAX; 4];

/// Typographic characters, each group with the ASCII character whose glyph is their fallback.
const FALLBACK_CHARACTERS: [(&str, char); 4] = [("‘’", '\''), ("“”", '"'), ("–—", '-'), ("\u{a0}\t", ' ')];

/// A font's glyphs and metrics.
#[derive(Debug)]
pub struct Font {
    /// The glyph of each character.
    pub glyphs: BTreeMap<char, Glyph>,
    /// The outlined box that is drawn for a character with no glyph.
    pub missing: Glyph,
    /// The cap height, in pixels.
    pub height: i32,
    /// The distance between baselines, in pixels.
    pub line_height: i32,
    /// The spacing after the reference glyph, in pixels.
    pub gap: i32,
    /// Whether the glyphs have their own colours, which the text style does not override.
    pub colored: bool,
    /// The adjustment of the advance between two characters, in pixels. They are in the Basic Multilingual Plane.
    pub kerning: BTreeMap<(char, char), i8>,
    /// The ways in which the result differs from what was asked for.
    pub warnings: Vec<String>,
}

/// The image and metrics of one character.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// The image, cropped to its opaque pixels.
    pub image: Image,
    /// The image's offset from the cursor position at the cap line, in pixels.
    pub offset: (i32, i32),
    /// The horizontal advance, in pixels.
    pub advance: i32,
}

impl Glyph {
    pub(super) fn new(image: &Image, (x, y): (i32, i32), advance: i32) -> Self {
        let [left, top, width, height] = image.find_opaque_bounds().unwrap_or([0, 0, 1, 1]);
        Self { image: image.crop(left, top, width, height), offset: (x + left as i32, y + top as i32), advance }
    }
}

impl Font {
    /// Creates a font from `glyphs` that share a baseline, and makes their offsets relative to the cap line.
    pub(super) fn new(path: &Path, mut glyphs: BTreeMap<char, Glyph>, line_height: i32, colored: bool) -> Result<Self> {
        let has_pixels = |glyph: &&Glyph| glyph.image.find_opaque_bounds().is_some();
        let reference =
            "HEAh0".chars().filter_map(|character| glyphs.get(&character)).chain(glyphs.values()).find(has_pixels);
        let reference = reference.ok_or_else(|| Error::new(path, "the font has no glyphs"))?.clone();
        for glyph in glyphs.values_mut() {
            glyph.offset.1 -= reference.offset.1;
        }
        let (width, height) = (reference.image.width, reference.image.height);
        let gap = (reference.advance - reference.offset.0 - width as i32).max(0);
        glyphs.entry(' ').or_insert_with(|| Glyph::new(&Image::blank(path, 1, 1), (0, 0), width as i32 / 2 + gap));
        add_fallback_glyphs(&mut glyphs);
        let on_edge =
            |index: usize| [0, width - 1].contains(&(index % width)) || [0, height - 1].contains(&(index / width));
        let color = reference.image.pixels.iter().copied().find(|pixel| pixel[3] > 0).unwrap_or(FOREGROUND);
        let outline = (0..width * height).map(|index| if on_edge(index) { color } else { [0; 4] }).collect();
        let mut missing =
            Glyph::new(&Image::new(path, width, height, outline), (reference.offset.0, 0), reference.advance);
        for glyph in glyphs.values_mut().chain([&mut missing]) {
            // A monochrome font's colour is replaced when it is drawn, so it need not be in the palette.
            glyph.image.requires_exact_colors = colored;
        }
        let (kerning, warnings) = Default::default();
        Ok(Self { glyphs, missing, height: height as i32, line_height, gap, colored, kerning, warnings })
    }

    /// The kerning pairs as a cart stores them: two UTF-16 code units and the adjustment, in ascending order.
    pub fn kerning_pairs(&self) -> impl Iterator<Item = (u16, u16, i8)> {
        self.kerning.iter().map(|(&(left, right), &adjustment)| (left as u16, right as u16, adjustment))
    }

    /// The glyph images in character order, followed by the image of the missing glyph.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.glyphs.values().chain([&self.missing]).map(|glyph| &glyph.image)
    }
}

/// Adds fallbacks for the other letter case and for typographic punctuation, which many pixel fonts lack.
fn add_fallback_glyphs(glyphs: &mut BTreeMap<char, Glyph>) {
    let single_char = |mut characters: Vec<char>| characters.pop().filter(|_| characters.is_empty());
    let cases = |&character: &char| {
        [single_char(character.to_lowercase().collect()), single_char(character.to_uppercase().collect())]
            .map(|to| (to, character))
    };
    let cases: Vec<_> = glyphs.keys().flat_map(cases).filter_map(|(to, from)| Some((to?, from))).collect();
    let substitutes =
        FALLBACK_CHARACTERS.iter().flat_map(|&(characters, from)| characters.chars().map(move |to| (to, from)));
    for (to, from) in cases.into_iter().chain(substitutes) {
        if let Some(glyph) = glyphs.get(&from).filter(|_| !glyphs.contains_key(&to)).cloned() {
            glyphs.insert(to, glyph);
        }
    }
    if let Some(period) = glyphs.get(&'.').filter(|period| period.advance > 0 && !glyphs.contains_key(&'…')) {
        glyphs.insert('…', create_ellipsis(period));
    }
}

/// Repeats `period` three times. Truncated text ends with an ellipsis.
fn create_ellipsis(Glyph { image, offset, advance }: &Glyph) -> Glyph {
    let step = *advance as usize;
    let mut ellipsis = image.crop(0, 0, 2 * step + image.width, image.height);
    for (index, &pixel) in image.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        for left in [step, 2 * step] {
            ellipsis.pixels[index / image.width * ellipsis.width + left + index % image.width] = pixel;
        }
    }
    Glyph { image: ellipsis, offset: *offset, advance: 3 * advance }
}
