//! Parses fonts in the Glyph Bitmap Distribution Format (BDF).

use std::collections::BTreeMap;
use std::path::Path;

use encoding_rs::Encoding;

use super::model::{FOREGROUND, Font, Glyph};
use crate::{Error, FileReader, Image, Result};

/// The maximum absolute value of a glyph dimension or offset, in pixels.
const MAX_METRIC: i32 = 512;

/// The metrics parsed so far for the font or for one glyph.
#[derive(Clone, Copy, Default)]
struct Metrics {
    code: Option<u32>,
    advance: Option<i32>,
    /// The width, the height, and the x and y offsets of the bottom left corner from the glyph origin.
    bounds: [i32; 4],
}

/// Reads the BDF font at `path`. If `subset` is given, keeps only those characters and the space.
pub fn read_bdf(files: &mut FileReader, path: &Path, subset: Option<&str>) -> Result<Font> {
    let text = files.read_text(path)?;
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let mut font = Metrics::default();
    let mut glyph = None;
    let mut glyphs = BTreeMap::new();
    let mut ascent = None;
    let mut descent = None;
    let mut charset = Vec::new();
    while let Some((line_number, line)) = lines.next() {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let malformed =
            || Error::new(path, format!("malformed {keyword} entry")).at_line(line_number).hint("export it again");
        let current = glyph.as_mut().unwrap_or(&mut font);
        match keyword {
            "FONT_ASCENT" => ascent = Some(parse_numbers::<1>(rest).ok_or_else(malformed)?[0]),
            "FONT_DESCENT" => descent = Some(parse_numbers::<1>(rest).ok_or_else(malformed)?[0]),
            "CHARSET_REGISTRY" | "CHARSET_ENCODING" => charset.push(rest.trim().trim_matches('"')),
            "STARTCHAR" => glyph = Some(font),
            "ENCODING" => current.code = rest.trim().parse().ok(),
            "DWIDTH" => current.advance = Some(parse_numbers::<1>(rest).ok_or_else(malformed)?[0]),
            "FONTBOUNDINGBOX" | "BBX" => current.bounds = parse_numbers(rest).ok_or_else(malformed)?,
            "BITMAP" => {
                let rows = lines.by_ref().map(|(_, row)| row).take_while(|&row| row != "ENDCHAR");
                let parsed_glyph = parse_bitmap(path, *current, &rows.collect::<Vec<_>>()).ok_or_else(malformed)?;
                if let Some(code) = current.code {
                    glyphs.insert(code, parsed_glyph);
                }
            }
            _ => {}
        }
    }
    if glyphs.is_empty() {
        return Err(Error::new(path, "it has no glyphs").hint("a font is a TTF, OTF or BDF file, or a sheet of glyphs"));
    }
    let encoding = Encoding::for_label(charset.join("-").as_bytes()).filter(|encoding| encoding.is_single_byte());
    let character = |code: u32| match (encoding, u8::try_from(code)) {
        (Some(encoding), Ok(byte)) => encoding.decode_without_bom_handling(&[byte]).0.chars().next(),
        _ => char::from_u32(code),
    };
    let is_kept = |character: &char| *character == ' ' || subset.is_none_or(|subset| subset.contains(*character));
    let glyphs =
        glyphs.into_iter().filter_map(|(code, glyph)| Some((character(code).filter(is_kept)?, glyph))).collect();
    let line_height = ascent.zip(descent).map_or(font.bounds[1], |(ascent, descent)| ascent + descent);
    Font::new(path, glyphs, line_height.max(1), false)
}

fn parse_numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    let number = |word: &str| word.parse().ok().filter(|number| (-MAX_METRIC..=MAX_METRIC).contains(number));
    text.split_whitespace().take(N).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn parse_bitmap(path: &Path, metrics: Metrics, rows: &[&str]) -> Option<Glyph> {
    let [width, height, left, bottom] = metrics.bounds;
    let mut image = Image::blank(path, width.try_into().ok()?, height.try_into().ok()?);
    if image.width > 0 && image.height > 0 && rows.len() != image.height {
        return None;
    }
    for (index, pixel) in image.pixels.iter_mut().enumerate() {
        let (x, y) = (index % image.width, index / image.width);
        if char::from(*rows[y].as_bytes().get(x / 4)?).to_digit(16)? & (8 >> (x % 4)) != 0 {
            *pixel = FOREGROUND;
        }
    }
    Some(Glyph::new(&image, (left, -bottom - height), metrics.advance.unwrap_or(width + 1)))
}
