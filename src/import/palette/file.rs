//! Reads a palette from a `.hex`, GIMP, JASC, Paint.NET, PNG or Aseprite file.

use std::collections::HashSet;
use std::path::Path;

use super::quantize::COLOR_COUNT;
use crate::aseprite::Aseprite;
use crate::frames::read_png;
use crate::image::pack_rgb;
use crate::{Error, FileFormat, FileReader, Result, Rgb};

/// The maximum number of colours in a palette file, of which the art may use 32 at a time.
const MAX_FILE_COLOR_COUNT: usize = 512;

/// Returns the distinct colours of the palette file at `path`, in file order. It is an error unless there are 1 to 512.
pub fn read_palette_file(files: &mut FileReader, path: &Path) -> Result<Vec<Rgb>> {
    let bytes = files.read_bytes(path)?;
    let colors = match FileFormat::detect(&bytes) {
        Some(FileFormat::Png) => {
            let (image, table) = read_png(path, &bytes)?;
            // An editor may pad the colour table to 256 entries, in which case the pixels' colours are used.
            Some(collect_distinct_opaque(table))
                .filter(|table| (1..=COLOR_COUNT).contains(&table.len()))
                .unwrap_or_else(|| collect_distinct_opaque(image.pixels))
        }
        Some(FileFormat::Aseprite) => collect_distinct_opaque(Aseprite::parse(path, bytes)?.list_colors()),
        _ if bytes.starts_with(b"RIFF") => {
            return Err(Error::new(path, "it is a binary RIFF file").hint("save it as a JASC .pal, .gpl or .hex file"));
        }
        _ => collect_distinct_opaque(parse_text_palette(path, &files.read_text(path)?)?),
    };
    match colors.len() {
        0 => Err(Error::new(path, "it has no colours")
            .hint("a palette is a .hex, .gpl, JASC .pal, Paint.NET .txt, PNG or Aseprite file")),
        1..=MAX_FILE_COLOR_COUNT => Ok(colors),
        count => Err(Error::new(path, format!("it has {count} colours, and the limit is {MAX_FILE_COLOR_COUNT}"))
            .hint("remove some, or use `gather()`, which takes only those that the art uses")),
    }
}

/// Returns whether `bytes` are a text palette with a header, or with the `AARRGGBB` lines of Paint.NET.
pub fn is_text_palette(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    let is_argb = |line: &str| line.len() == 8 && parse_hex_line(line).is_some_and(|colors| colors.len() == 1);
    lines
        .next()
        .is_some_and(|first| TextFormat::detect(first) != TextFormat::Hex || is_argb(first) && lines.all(is_argb))
}

fn collect_distinct_opaque(colors: Vec<[u8; 4]>) -> Vec<Rgb> {
    let mut seen = HashSet::new();
    colors.into_iter().filter(|color| color[3] > 0).map(pack_rgb).filter(|&color| seen.insert(color)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TextFormat {
    Gimp,
    Jasc,
    /// Hexadecimal values with no header, as in `.hex` and Paint.NET files.
    Hex,
}

impl TextFormat {
    fn detect(first_line: &str) -> Self {
        let has_prefix =
            |prefix: &str| first_line.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        if has_prefix("GIMP Palette") {
            Self::Gimp
        } else if has_prefix("JASC-PAL") {
            Self::Jasc
        } else {
            Self::Hex
        }
    }
}

fn parse_text_palette(path: &Path, text: &str) -> Result<Vec<[u8; 4]>> {
    // A file from DOS may end with a Ctrl-Z.
    let lines = text.lines().map(|line| line.trim_end_matches('\x1a').trim());
    let lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let format = TextFormat::detect(text.trim_start());
    let has_alpha = text.contains("Channels: RGBA");
    let mut colors = Vec::new();
    for (line_index, (line_number, line)) in lines.enumerate() {
        let (parsed, example) = match (format, line_index) {
            (TextFormat::Gimp | TextFormat::Jasc, 0) => continue,
            // The version and the colour count.
            (TextFormat::Jasc, 1 | 2) if line.parse::<u32>().is_ok() => continue,
            (TextFormat::Gimp, _) => (parse_gimp_line(line, has_alpha), "255 200 61"),
            (TextFormat::Jasc, _) => (parse_decimal_color(line, line.split_whitespace().count() > 3), "255 200 61"),
            (TextFormat::Hex, _) => (parse_hex_line(line), "ffc83d"),
        };
        let excerpt: String = line.chars().take(40).collect();
        let invalid_color = || Error::new(path, format!("{excerpt:?} is not a colour")).at_line(line_number);
        colors
            .extend(parsed.ok_or_else(|| invalid_color().hint(format!("write one on each line, such as {example}")))?);
    }
    Ok(colors)
}

/// Parses one line of a GIMP palette. Returns no colours for a comment or header, and `None` if it is invalid.
fn parse_gimp_line(line: &str, has_alpha: bool) -> Option<Vec<[u8; 4]>> {
    if ["#", "Name:", "Columns:", "Channels:"].iter().any(|start| line.starts_with(start)) {
        return Some(Vec::new());
    }
    parse_decimal_color(line, has_alpha)
}

fn parse_decimal_color(line: &str, has_alpha: bool) -> Option<Vec<[u8; 4]>> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    let mut next = || numbers.next().flatten();
    Some(vec![[next()?, next()?, next()?, if has_alpha { next()? } else { u8::MAX }]])
}

/// Parses one line of `RRGGBB` values, or of Paint.NET's `AARRGGBB`. Returns `None` if it is invalid.
fn parse_hex_line(line: &str) -> Option<Vec<[u8; 4]>> {
    let before_comment = ["//", "# ", ";"].iter().fold(line, |line, marker| line.split(marker).next().unwrap_or(line));
    let color = |word: &str| {
        let digits = word.trim_start_matches('#').trim_start_matches("0x");
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        match digits.len() {
            6 => Some((value << 8 | 0xff).to_be_bytes()),
            // With a prefix, the alpha could be at either end.
            8 if digits == word => Some(value.rotate_left(8).to_be_bytes()),
            _ => None,
        }
    };
    let is_separator = |character: char| character.is_whitespace() || character == ',';
    before_comment.split(is_separator).filter(|word| !word.is_empty()).map(color).collect()
}
