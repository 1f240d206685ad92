//! The [`Palette`] type, and quantization of images to it.

use std::collections::BTreeSet;

use super::distance::find_nearest_index;
use super::report::MergeReport;
use crate::image::pack_rgb;
use crate::{Error, Image, Result, Rgb, TRANSPARENT_INDEX};

/// The number of colours in a palette.
pub const COLOR_COUNT: usize = 32;

/// The 32 slots of a palette. In a cart with scenes some are vacant, until [`Self::to_rgb_values`] fills them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; COLOR_COUNT]);

impl Palette {
    /// The console's default palette.
    pub const CONSOLE: Palette = Palette([
        0x0d0b1a, 0x1a1c38, 0x2b2f55, 0x474f7a, 0x7f8ab3, 0xaab4d0, 0xdde3f0, 0xfffdf5, 0x5c1a3a, 0xb0263f, 0xf5554e,
        0xff9478, 0xb5532a, 0xf58b2e, 0xffc83d, 0xffefb0, 0x12352f, 0x184238, 0x2a7f45, 0x52c24f, 0xb4ec5e, 0x1f3d8a,
        0x3672e0, 0x62b4ff, 0x8ef0e6, 0x1fa39a, 0x4b2673, 0x9152cc, 0xf57fc4, 0x4a2c25, 0x86533a, 0xd6a674,
    ]);

    /// Returns the palette index of each pixel of `image`, or [`TRANSPARENT_INDEX`].
    ///
    /// An opaque pixel whose colour is not in the palette is an error, unless `allows_nearest` is set.
    pub fn quantize_image(&self, image: &Image, allows_nearest: bool) -> Result<Vec<u8>> {
        self.quantize_and_report(image, allows_nearest, &mut MergeReport::default())
    }

    /// Does as [`Self::quantize_image`], and adds each colour that it replaces to `report`.
    pub fn quantize_and_report(
        &self,
        image: &Image,
        allows_nearest: bool,
        report: &mut MergeReport,
    ) -> Result<Vec<u8>> {
        const CACHE_SIZE: usize = 251;
        // A direct-mapped cache. Macros run unoptimized, where a `HashMap` lookup costs a microsecond per pixel.
        let mut cache = [(Rgb::MAX, 0); CACHE_SIZE];
        let mut indices = vec![TRANSPARENT_INDEX; image.pixels.len()];
        for (pixel_index, &pixel) in image.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let color = pack_rgb(pixel);
            let entry = &mut cache[color as usize % CACHE_SIZE];
            if entry.0 != color {
                let exact_index = self.0.iter().position(|&candidate| candidate == color);
                *entry = (color, exact_index.unwrap_or_else(|| find_nearest_index(&self.0, color)));
                if exact_index.is_none() && image.requires_exact_colors {
                    report.add_merge(image, pixel_index, self.0[entry.1]);
                }
            }
            if self.0[entry.1] != color && !allows_nearest && image.requires_exact_colors && pixel[3] == u8::MAX {
                return Err(create_missing_color_error(&self.list_colors(), image, pixel_index));
            }
            indices[pixel_index] = entry.1 as u8;
        }
        Ok(indices)
    }
}

/// Creates the error for the pixel of `image` at `pixel_index`, whose colour is not one of `colors`.
pub(super) fn create_missing_color_error(colors: &[Rgb], image: &Image, pixel_index: usize) -> Error {
    let color = pack_rgb(image.pixels[pixel_index]);
    let nearest = colors.get(find_nearest_index(colors, color)).unwrap_or(&color);
    let (article, suggested_fix) = if colors == Palette::CONSOLE.0 {
        ("the console's", "add it, with `const PALETTE: Palette = gather();` in this block".into())
    } else if BTreeSet::from_iter(colors).len() == COLOR_COUNT {
        ("the", format!("add it to the palette, in place of one of its {COLOR_COUNT} colours"))
    } else {
        ("the", format!("add it to the palette, in its file or with `.with(0x{color:06x})`"))
    };
    let pixel = image.describe_pixel(pixel_index);
    Error::new(&image.file, format!("{pixel} is #{color:06x}, which is not in {article} palette")).hint(format!(
        "either {suggested_fix},\n  or take the nearest colour, #{nearest:06x}, with `.nearest()` on this import"
    ))
}
