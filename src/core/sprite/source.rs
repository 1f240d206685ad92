//! Reading a sprite's pixels from text art, a PNG or an importer.

use std::io::Cursor;
use std::panic::Location;

use super::{Bitmap, TRANSPARENT};
use crate::{Color, Palette, Problem};

/// The longest side of a sprite or a sheet.
const MAX_SIDE_LENGTH: usize = 4096;

/// What a `static` sprite was declared with, and where.
#[derive(Debug)]
pub(super) struct SpriteSource {
    data: SourceData,
    location: &'static Location<'static>,
}

#[derive(Debug)]
enum SourceData {
    Art(&'static str),
    /// The reader is named here, so that a cart that never calls `Sprite::png` links no decoder.
    Png(&'static [u8], &'static Palette, fn(&[u8], &Palette) -> Result<Bitmap, Problem>),
    Imported(Pixels),
}

/// A picture as an importer hands it over.
#[derive(Clone, Copy, Debug)]
pub struct Pixels {
    /// The length of a row.
    pub width: usize,
    /// Palette indices, row by row. Any other value is clear.
    pub indices: &'static [u8],
}

impl Pixels {
    fn to_bitmap(self) -> Bitmap {
        let pixel = |x, y| Some(self.indices[y * self.width + x]).filter(|&index| usize::from(index) < Color::COUNT);
        let height = self.indices.len().checked_div(self.width).unwrap_or(0);
        Bitmap::from_fn(self.width, height, |x, y| pixel(x, y).unwrap_or(TRANSPARENT))
    }
}

impl SpriteSource {
    #[track_caller]
    pub(super) const fn art(art: &'static str) -> Self {
        Self { data: SourceData::Art(art), location: Location::caller() }
    }

    #[track_caller]
    pub(super) const fn png(bytes: &'static [u8], palette: &'static Palette) -> Self {
        Self { data: SourceData::Png(bytes, palette, decode_png), location: Location::caller() }
    }

    #[track_caller]
    pub(super) const fn imported(pixels: Pixels) -> Self {
        Self { data: SourceData::Imported(pixels), location: Location::caller() }
    }

    pub(super) fn load_bitmap(&self) -> Bitmap {
        let bitmap = match self.data {
            SourceData::Art(art) => parse_art(art),
            SourceData::Png(bytes, palette, decode) => decode(bytes, palette),
            SourceData::Imported(pixels) => Ok(pixels.to_bitmap()),
        };
        bitmap.unwrap_or_else(|problem| self.panic_with_location(&problem))
    }

    pub(super) fn panic_with_location(&self, problem: &Problem) -> ! {
        panic!("the sprite at {}:{}: {problem}", self.location.file(), self.location.line())
    }
}

fn validate_size(width: usize, height: usize) -> Result<(), Problem> {
    if (1..=MAX_SIDE_LENGTH).contains(&width) && (1..=MAX_SIDE_LENGTH).contains(&height) {
        return Ok(());
    }
    Err(Problem::new(format!("it is {width}x{height}")).hint(format!("each side must be 1 to {MAX_SIDE_LENGTH} pixels")))
}

pub(super) fn parse_art(art: &str) -> Result<Bitmap, Problem> {
    let mut rows: Vec<Vec<u8>> = Vec::new();
    for (y, line) in art.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).enumerate() {
        let pixel = |(x, character): (usize, char)| match character.to_digit(Color::COUNT as u32) {
            Some(index) => Ok(index as u8),
            None if character == '.' => Ok(TRANSPARENT),
            None => Err(Problem::new(format!("pixel ({x}, {y}) is {character:?}, which is not a colour"))
                .hint("use '.' for clear, and 0-9 or a-v for a colour")),
        };
        rows.push(
            line.chars().filter(|character| !character.is_whitespace()).enumerate().map(pixel).collect::<Result<_, _>>()?,
        );
        if rows[y].len() != rows[0].len() {
            return Err(Problem::new(format!(
                "row {y} is {} pixels wide, but row 0 is {}",
                rows[y].len(),
                rows[0].len()
            ))
            .hint("fill short rows with '.'"));
        }
    }
    let width = rows.first().map_or(0, Vec::len);
    validate_size(width, rows.len())?;
    Ok(Bitmap::from_fn(width, rows.len(), |x, y| rows[y][x]))
}

pub(super) fn decode_png(bytes: &[u8], palette: &Palette) -> Result<Bitmap, Problem> {
    let decode_error = |error: png::DecodingError| Problem::new(format!("it is not a readable PNG: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(decode_error)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    validate_size(width, height)?;
    // The decoder would panic on this.
    if reader.info().palette.as_ref().is_some_and(|colors| colors.len() % 3 != 0 || colors.len() > 3 * 256) {
        return Err(Problem::new("it is not a readable PNG: its palette is damaged"));
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut samples).map_err(decode_error)?.color_type.samples();
    let pixel = |(index, pixel): (usize, &[u8])| {
        let rgb = if channels == 4 { [pixel[0], pixel[1], pixel[2]] } else { [pixel[0]; 3] };
        let pixel_error = |description: String| Problem::new(format!("pixel ({}, {}) is {description}", index % width, index / width));
        let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        match (pixel[channels - 1], Color::all().find(|&color| palette.rgb(color) == rgb)) {
            (0, _) => Ok(TRANSPARENT),
            (u8::MAX, Some(color)) => Ok(color.index()),
            (u8::MAX, None) => {
                let nearest = palette.nearest(rgb);
                Err(pixel_error(format!("{}, which is not in the palette", hex(rgb))).hint(format!(
                    "the nearest colour is {}, {}; `assets!` can take the nearest, or add this one to the palette",
                    nearest.name(),
                    hex(palette.rgb(nearest))
                )))
            }
            _ => Err(pixel_error("partly transparent".into()).hint("make it solid or clear, or import it with `assets!`")),
        }
    };
    let pixels = samples.chunks_exact(channels).enumerate().map(pixel).collect::<Result<Vec<u8>, _>>()?;
    Ok(Bitmap::from_fn(width, height, |x, y| pixels[y * width + x]))
}
