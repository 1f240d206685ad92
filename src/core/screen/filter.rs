//! The display filters, which enlarge the framebuffer for both presenters, the browser and `dump`.
//!
//! A filter gives each output pixel one of a few shades of its colour, chosen by position alone. So the output is still
//! an indexed image, which a PNG or a GIF stores exactly, and a pointer's position needs no correction.

use serde::{Deserialize, Serialize};

use crate::{Color, Palette};

/// The colours of a filtered image as `0xrrggbb`, indexed by `shade * Color::COUNT + colour index`.
pub type ShadeTable = [u32; 256];

/// How the console's pixels are enlarged. The serialized names must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// Each pixel is a square of one colour.
    #[default]
    Sharp,
    /// Scanlines whose beam widens with brightness, behind an aperture grille.
    Crt,
}

/// The part of a scanline that an output line shows. The value is its first shade.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BeamZone {
    /// It has one shade for each phosphor, as does `Edge`.
    Center = 0,
    Edge = 3,
    /// It has one shade, so that the last shade remains free for a GIF's transparent index.
    Gap = 6,
}

impl BeamZone {
    fn at_line(line: usize, scale: usize) -> Self {
        let gap_height = (scale + 3) / 6;
        let edge_height = scale.div_ceil(6);
        let beam_height = scale - gap_height;
        match line {
            _ if line >= beam_height => Self::Gap,
            _ if scale != 3 && line + edge_height >= beam_height => Self::Edge,
            _ if scale >= 6 && line < edge_height => Self::Edge,
            _ => Self::Center,
        }
    }
}

impl Filter {
    /// An index that no filter produces.
    pub const UNUSED_INDEX: u8 = u8::MAX;

    /// Returns the filter that applies at `scale`. A scanline needs at least two lines.
    #[must_use]
    pub fn at_scale(self, scale: usize) -> Self {
        if scale < 2 { Self::Sharp } else { self }
    }

    /// Returns the number of entries that the filter uses in its shade table.
    pub fn get_color_count(self) -> usize {
        match self {
            Self::Sharp => Color::COUNT,
            Self::Crt => Color::COUNT * (BeamZone::Gap as usize + 1),
        }
    }

    /// Computes the shades of each colour of `palette`.
    pub fn build_shade_table(self, palette: &Palette) -> ShadeTable {
        let mut table = [0; _];
        for (index, entry) in table[..self.get_color_count()].iter_mut().enumerate() {
            let rgb = palette.0[index % Color::COUNT];
            *entry = if self == Self::Sharp { rgb } else { compute_crt_shade(rgb, index / Color::COUNT) };
        }
        table
    }

    /// Enlarges `pixels`, in rows of `width` that start at the screen's column `left`, to shade table indices.
    ///
    /// [`Filter::UNUSED_INDEX`] passes through unchanged.
    pub fn scale_indices(self, pixels: &[u8], left: usize, width: usize, scale: usize) -> Vec<u8> {
        let indices = std::array::from_fn(|index| index as u8);
        let mut scaled = vec![0; pixels.len() * scale * scale];
        for (row, band) in pixels.chunks_exact(width).zip(scaled.chunks_exact_mut(width * scale * scale)) {
            self.fill_band(row, left, scale, &indices, band, width * scale);
        }
        scaled
    }

    /// Writes `row`, which starts at the screen's column `left`, to `scale` lines of `band` that are `stride` apart.
    pub(super) fn fill_band<T: Copy>(
        self,
        row: &[u8],
        left: usize,
        scale: usize,
        colors: &[T; 256],
        band: &mut [T],
        stride: usize,
    ) {
        let width = row.len() * scale;
        let get_zone = |line| (self == Self::Crt).then(|| BeamZone::at_line(line, scale));
        for line in 0..scale {
            let zone = get_zone(line);
            let start = line * stride;
            if let Some(source) = (0..line).rfind(|&source| get_zone(source) == zone) {
                band.copy_within(source * stride..source * stride + width, start);
                continue;
            }
            let output = &mut band[start..start + width];
            match zone {
                None => repeat_pixels(row, 0, colors, output),
                Some(BeamZone::Gap) => repeat_pixels(row, BeamZone::Gap as usize, colors, output),
                Some(zone) => stripe_pixels(row, left * scale, zone as usize, colors, output),
            }
        }
    }
}

/// Returns `rgb` in `shade`. The arithmetic is in integers, so it is the same on every platform.
fn compute_crt_shade(rgb: u32, shade: usize) -> u32 {
    let channels = [rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff];
    let brightness = channels[0].max(channels[1]).max(channels[2]);
    // Gains are in 256ths. The centre exceeds 1, which makes up for the light that the gaps and the grille take.
    let beam_gain = match shade {
        // A greater gain would clip the brightest channel, and so shift the hue.
        0..3 => 316.min(256 * 0xff / brightness.max(1)),
        3..6 => 196 + brightness / 5,
        _ => 80 + brightness / 4,
    };
    (0..3).fold(0, |shaded, channel| {
        let grille_gain = if shade % 3 == channel && shade < 6 { 288 } else { 224 };
        shaded << 8 | ((channels[channel] * beam_gain * grille_gain) >> 16).min(0xff)
    })
}

fn get_shade<T: Copy>(colors: &[T; 256], shade: usize, index: u8) -> T {
    colors[usize::from((shade * Color::COUNT) as u8 | index)]
}

/// Fills `output` by repeating each pixel of `row` in `shade`.
fn repeat_pixels<T: Copy>(row: &[u8], shade: usize, colors: &[T; 256], output: &mut [T]) {
    fn repeat_by<T: Copy, const SCALE: usize>(pixels: impl Iterator<Item = T>, output: &mut [T]) {
        for (block, pixel) in output.as_chunks_mut().0.iter_mut().zip(pixels) {
            *block = [pixel; SCALE];
        }
    }
    let pixels = row.iter().map(|&index| get_shade(colors, shade, index));
    // With a constant scale, each block is one or two stores.
    match output.len() / row.len() {
        1 => repeat_by::<T, 1>(pixels, output),
        2 => repeat_by::<T, 2>(pixels, output),
        3 => repeat_by::<T, 3>(pixels, output),
        4 => repeat_by::<T, 4>(pixels, output),
        6 => repeat_by::<T, 6>(pixels, output),
        scale => output.chunks_exact_mut(scale).zip(pixels).for_each(|(block, pixel)| block.fill(pixel)),
    }
}

/// Fills `output`, which starts at output column `left`, with `row` in the three shades from `first_shade` in turn.
fn stripe_pixels<T: Copy>(row: &[u8], left: usize, first_shade: usize, colors: &[T; 256], output: &mut [T]) {
    let shades = [0, 1, 2].map(|offset| first_shade + (left + offset) % 3);
    let get_triad = |index| shades.map(|shade| get_shade(colors, shade, index));
    match output.len() / row.len() {
        // This is 1080p, at which a pixel is two whole triads.
        6 => {
            for (block, &index) in output.as_chunks_mut().0.as_chunks_mut().0.iter_mut().zip(row) {
                *block = [get_triad(index); 2];
            }
        }
        scale => {
            let mut phase = 0;
            for (block, &index) in output.chunks_exact_mut(scale).zip(row) {
                let triad = get_triad(index);
                for pixel in block {
                    *pixel = triad[phase];
                    phase = if phase == 2 { 0 } else { phase + 1 };
                }
            }
        }
    }
}
