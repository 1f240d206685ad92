//! Converts a TrueType or OpenType font to one-bit glyphs at a pixel size.
//!
//! A pixel font at a multiple of its native size is sampled exactly. Any other outline is first fitted to the pixel grid.

mod grid_fit;
mod kerning;
mod outline;
mod pixel_grid;
mod raster;
mod scaler;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

use ttf_parser::{Face, GlyphId, Tag};

use super::model::Font;
use crate::error::catch_decoder_panic;
use crate::{Error, FileReader, Result};
use outline::Outline;
use scaler::Scaler;

/// The sizes at which a font can be imported, in pixels per em.
pub const FONT_SIZES: RangeInclusive<i32> = 4..=128;

/// The Latin letters that are imported by default: ASCII, Latin-1, Latin Extended-A and Romanian's.
const DEFAULT_RANGES: [RangeInclusive<char>; 3] = [' '..='~', '¡'..='ſ', 'Ș'..='ț'];
/// The punctuation and the console's symbols that are imported by default.
const DEFAULT_SYMBOLS: &str = "‘’‚“”„–—…•€™←→↑↓◀▶▲▼♥★✓✗♪✚ⒶⒷⓍⓎ";
/// The maximum total area of a font's glyphs, counted as one em square each.
const MAX_PIXEL_COUNT: usize = 1 << 24;

/// The options of a TrueType or OpenType font.
#[derive(Debug, Default)]
pub struct OpenTypeOptions {
    /// The em size, in pixels. By default, it is a pixel font's native size.
    pub size: Option<i32>,
    /// The characters to import in place of the default ones.
    pub letters: Option<String>,
    /// More characters to import.
    pub extra_letters: String,
}

/// Reads the font at `path`, or the first font of a collection.
pub fn read_opentype(files: &mut FileReader, path: &Path, options: &OpenTypeOptions) -> Result<Font> {
    let bytes = files.read_bytes(path)?;
    if bytes.starts_with(b"wOF") {
        return Err(Error::new(path, "it is a WOFF web font").hint("use the font's .ttf or .otf file"));
    }
    catch_decoder_panic(path, || {
        let mut face = Face::parse(&bytes, 0)
            .map_err(|error| Error::new(path, format!("it is not a readable TTF or OTF font: {error}")))?;
        // The default instance of a variable font can be its thinnest. This has no effect on other fonts.
        face.set_variation(Tag::from_bytes(b"wght"), 400.0);
        convert_face(path, &face, options)
    })
}

fn convert_face(path: &Path, face: &Face, options: &OpenTypeOptions) -> Result<Font> {
    let find_id = |character: char| Some((character, find_glyph_id(face, character)?));
    let glyph_ids: BTreeMap<char, GlyphId> = options.list_characters().into_iter().filter_map(find_id).collect();
    let native_size = pixel_grid::detect_native_size(face, glyph_ids.values().copied());
    let size = options.size.or(native_size.map(|size| size.round() as i32)).ok_or_else(|| {
        Error::new(path, "it is not a pixel font, so it has no size of its own")
            .hint("give one in pixels, as in `.size(12)`, or `--size 12` for a preview")
    })?;
    if !FONT_SIZES.contains(&size) || glyph_ids.len() * (size * size) as usize > MAX_PIXEL_COUNT {
        let hint = format!("choose a size from {} to {}, and fewer letters", FONT_SIZES.start(), FONT_SIZES.end());
        return Err(Error::new(path, format!("cannot import {} glyphs at size {size}", glyph_ids.len())).hint(hint));
    }
    let scaler = Scaler::new(path, face, size, native_size);
    let mut glyphs = BTreeMap::new();
    for (&character, &id) in &glyph_ids {
        // Many pixel fonts map the characters that they lack to an empty glyph.
        let glyph = scaler.render_glyph(character, id)?;
        if character.is_whitespace() || glyph.image.find_opaque_bounds().is_some() {
            glyphs.insert(character, glyph);
        }
    }
    let tables = face.tables();
    let has_colors = tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some() || tables.svg.is_some();
    if glyphs.keys().all(|character| character.is_whitespace()) {
        return Err(match has_colors {
            true => Error::new(path, "it has only colour glyphs").hint("export them as a PNG sheet"),
            false => Error::new(path, format!("it has none of the characters at size {size}"))
                .hint("list those that it has with `.letters(text)`. A font of bitmaps has only its own sizes"),
        });
    }
    let kerning = kerning::compute_kerning(face, &scaler, &glyph_ids, &glyphs);
    let ascii_glyphs = || glyphs.range('!'..='~').map(|(_, glyph)| glyph);
    let top = ascii_glyphs().map(|glyph| glyph.offset.1).min().unwrap_or(0);
    let bottom = ascii_glyphs().map(|glyph| glyph.offset.1 + glyph.image.height as i32).max().unwrap_or(0);
    let line_height =
        scaler.to_pixels(f64::from(face.ascender()) - f64::from(face.descender()) + f64::from(face.line_gap()));
    let mut font = Font::new(path, glyphs, line_height.max(bottom - top).max(1), false)?;
    font.kerning = kerning;
    font.warnings.extend(options.describe_missing_letters(&font));
    if let Some(native_size) = native_size.filter(|_| !scaler.is_exact()) {
        let native_size = native_size.round();
        font.warnings
            .push(format!("it is a pixel font of size {native_size}, so its pixels are uneven at size {size}"));
    }
    if has_colors {
        font.warnings.push("its colour glyphs are drawn in one colour".into());
    }
    Ok(font)
}

impl OpenTypeOptions {
    fn list_characters(&self) -> BTreeSet<char> {
        let defaults = DEFAULT_RANGES.into_iter().flatten().chain(DEFAULT_SYMBOLS.chars());
        defaults.filter(|_| self.letters.is_none()).chain(self.list_requested_characters()).chain([' ']).collect()
    }

    fn list_requested_characters(&self) -> BTreeSet<char> {
        let characters = self.letters.iter().chain([&self.extra_letters]).flat_map(|text| text.chars());
        characters.filter(|character| !character.is_control()).collect()
    }

    fn describe_missing_letters(&self, font: &Font) -> Option<String> {
        const MAX_LISTED_COUNT: usize = 20;
        let mut missing = self.list_requested_characters();
        missing.retain(|character| !font.glyphs.contains_key(character));
        let examples: String = missing.iter().take(MAX_LISTED_COUNT).collect();
        (!missing.is_empty()).then(|| format!("it lacks {} of the listed characters: {examples:?}", missing.len()))
    }
}

/// Returns the glyph of `character`. An old font may have ASCII only in a Mac Roman or symbol table.
fn find_glyph_id(face: &Face, character: char) -> Option<GlyphId> {
    const SYMBOL_OFFSET: u32 = 0xf000;
    let find_legacy_id = || {
        let code = character.is_ascii().then_some(u32::from(character))?;
        let mut subtables = face.tables().cmap?.subtables.into_iter().filter(|subtable| !subtable.is_unicode());
        subtables.find_map(|subtable| subtable.glyph_index(SYMBOL_OFFSET + code).or_else(|| subtable.glyph_index(code)))
    };
    face.glyph_index(character).or_else(find_legacy_id).filter(|id| id.0 != 0)
}

/// Returns the outline of `character` in font units, if the font has one.
fn find_outline(face: &Face, character: char) -> Option<Outline> {
    Outline::read(face, find_glyph_id(face, character)?)
}
