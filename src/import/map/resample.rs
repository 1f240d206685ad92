//! Scales, repeats, tints and dithers images, as the editors do when they draw a tile.

use std::path::Path;

use super::model::IntPair;
use crate::{AlphaMode, Image};

/// How an image fills an area of another size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fit {
    /// Scaled on each axis to the area.
    Stretch,
    /// Scaled uniformly to the largest size inside the area.
    Contain,
    /// Scaled uniformly to the smallest size that covers the area, and cropped.
    Cover,
    /// Unscaled, and cropped.
    Crop,
    /// Unscaled, and repeated.
    Repeat,
    /// The inside of the top, right, bottom and left borders is repeated.
    NineSlice([i32; 4]),
}

/// The area that an image is fitted to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Resize {
    /// The width and height, which are positive.
    pub(super) size: IntPair,
    pub(super) fit: Fit,
    /// The point at which the image and the area are aligned, in percent of their sizes.
    pub(super) pivot: IntPair,
}

impl Resize {
    /// Returns the factors by which an image of `source_size` is scaled.
    pub(super) fn compute_scale(&self, source_size: IntPair) -> (f64, f64) {
        let x = f64::from(self.size.0) / f64::from(source_size.0);
        let y = f64::from(self.size.1) / f64::from(source_size.1);
        match self.fit {
            Fit::Stretch => (x, y),
            Fit::Contain => (x.min(y), x.min(y)),
            Fit::Cover => (x.max(y), x.max(y)),
            Fit::Crop | Fit::Repeat | Fit::NineSlice(_) => (1.0, 1.0),
        }
    }

    /// Resamples `image` with the nearest-neighbour filter.
    pub(super) fn resample_image(&self, image: &Image) -> Image {
        let source_size = get_image_size(image);
        let scale = self.compute_scale(source_size);
        let [top, right, bottom, left] = if let Fit::NineSlice(borders) = self.fit { borders } else { [0; 4] };
        let columns = self.map_axis(self.size.0, source_size.0, scale.0, self.pivot.0, (left, right));
        let rows = self.map_axis(self.size.1, source_size.1, scale.1, self.pivot.1, (top, bottom));
        let pixels = rows.iter().flat_map(|&y| columns.iter().map(move |&x| image.get_pixel(x, y)));
        Image::new(&image.file, columns.len(), rows.len(), pixels.collect())
    }

    /// Returns the source coordinate for each of `length` pixels. It is out of range where the image is absent.
    fn map_axis(&self, length: i32, source_length: i32, scale: f64, pivot: i32, borders: IntPair) -> Vec<usize> {
        let start = (f64::from(length) - f64::from(source_length) * scale) * f64::from(pivot) / 100.0;
        let map_coordinate = |coordinate: i32| {
            let source = ((f64::from(coordinate) + 0.5 - start) / scale).floor() as i32;
            match self.fit {
                Fit::Repeat => source.rem_euclid(source_length),
                Fit::NineSlice(_) if coordinate < borders.0 => coordinate,
                Fit::NineSlice(_) if coordinate >= length - borders.1 => source_length - (length - coordinate),
                Fit::NineSlice(_) => {
                    borders.0 + (coordinate - borders.0) % (source_length - borders.0 - borders.1).max(1)
                }
                _ => source,
            }
        };
        (0..length).map(|coordinate| usize::try_from(map_coordinate(coordinate)).unwrap_or(usize::MAX)).collect()
    }
}

pub(super) fn get_image_size(image: &Image) -> IntPair {
    (image.width as i32, image.height as i32)
}

/// Converts `opacity`, from 0 to 1, to an alpha value.
pub(super) fn to_alpha(opacity: f64) -> u8 {
    (opacity * 255.0).round() as u8
}

/// The pixels that an ordered dither keeps at one alpha value.
pub(super) struct DitherMask(Image);

impl DitherMask {
    pub(super) fn new(alpha: u8) -> Self {
        let mut pattern = Image::new(Path::new(""), 4, 4, vec![[0, 0, 0, alpha]; 16]);
        pattern.apply_alpha_mode(AlphaMode::Dithered);
        Self(pattern)
    }

    pub(super) fn contains(&self, x: usize, y: usize) -> bool {
        self.0.get_pixel(x % 4, y % 4)[3] > 0
    }
}

/// Multiplies the colours of `image` by the RGB of `tint`, and dithers it by the alpha of `tint`.
pub(super) fn apply_tint(image: &mut Image, tint: [u8; 4]) {
    let mask = DitherMask::new(tint[3]);
    for (index, pixel) in image.pixels.iter_mut().enumerate() {
        *pixel = multiply_colors(*pixel, [tint[0], tint[1], tint[2], u8::MAX]);
        if !mask.contains(index % image.width, index / image.width) {
            pixel[3] = 0;
        }
    }
}

pub(super) fn multiply_colors(first: [u8; 4], second: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| ((u32::from(first[channel]) * u32::from(second[channel]) + 127) / 255) as u8)
}
