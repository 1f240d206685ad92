//! An RGBA image with its source location, for error messages.

use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// A colour as `0xRRGGBB`.
pub type Rgb = u32;

/// The palette index that represents a transparent pixel.
pub const TRANSPARENT_INDEX: u8 = 0xff;

/// The maximum width and height of a sprite, a cell or a tile, in pixels.
const MAX_SIDE_LENGTH: usize = 4096;
/// The maximum area of an image, in pixels.
const MAX_AREA: usize = MAX_SIDE_LENGTH * MAX_SIDE_LENGTH;
/// The maximum total number of pixels in the frames or tiles of one file.
pub(crate) const MAX_PIXEL_COUNT: usize = 4 * MAX_AREA;

/// An RGBA image in row-major order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The width, in pixels.
    pub width: usize,
    /// The height, in pixels.
    pub height: usize,
    /// Whether a colour outside the palette is an error. It is false for a tile that a map never displays.
    pub requires_exact_colors: bool,
    pub(crate) pixels: Vec<[u8; 4]>,
    pub(crate) file: PathBuf,
    pub(crate) frame: Option<usize>,
    /// The coordinates of the top left pixel in the source file.
    origin: (usize, usize),
}

/// The method that converts a partly transparent pixel to opaque or transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaMode {
    /// A pixel is opaque if its alpha is at least this value.
    Threshold(u8),
    /// Alpha is converted with a 4x4 ordered dither.
    Dithered,
}

impl Default for AlphaMode {
    fn default() -> Self {
        Self::Threshold(128)
    }
}

impl AlphaMode {
    fn is_opaque(self, alpha: u8, (x, y): (usize, usize)) -> bool {
        const BAYER_MATRIX: [u16; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
        match self {
            Self::Threshold(threshold) => alpha >= threshold.max(1),
            Self::Dithered => u16::from(alpha) > BAYER_MATRIX[y % 4 * 4 + x % 4] * 16 + 7,
        }
    }
}

impl Image {
    pub(crate) fn new(file: &Path, width: usize, height: usize, pixels: Vec<[u8; 4]>) -> Self {
        Self { width, height, requires_exact_colors: true, pixels, file: file.into(), frame: None, origin: (0, 0) }
    }

    /// Creates a transparent image that belongs to `file`.
    pub fn blank(file: &Path, width: usize, height: usize) -> Self {
        Self::new(file, width, height, vec![[0; 4]; width * height])
    }

    pub(crate) fn check_size(file: &Path, width: usize, height: usize) -> Result<()> {
        if (1..=MAX_AREA).contains(&width.saturating_mul(height)) {
            return Ok(());
        }
        let hint =
            format!("an image must have 1 to {MAX_AREA} pixels, the area of {MAX_SIDE_LENGTH}x{MAX_SIDE_LENGTH}");
        Err(Error::new(file, format!("the image is {width}x{height}")).hint(hint))
    }

    /// Checks that the image is small enough to be one sprite.
    pub fn check_sprite_size(&self) -> Result<()> {
        if self.width.max(self.height) <= MAX_SIDE_LENGTH {
            return Ok(());
        }
        let hint = format!("a sprite's sides are at most {MAX_SIDE_LENGTH} pixels: import a Sheet with `.cells(w, h)`");
        Err(Error::new(&self.file, format!("the image is {}x{}", self.width, self.height)).hint(hint))
    }

    /// Makes every pixel of the colour `key` transparent.
    pub fn apply_color_key(&mut self, key: Rgb) {
        for pixel in self.pixels.iter_mut().filter(|pixel| pack_rgb(**pixel) == key) {
            pixel[3] = 0;
        }
    }

    /// Sets alpha to 0 for each partly transparent pixel that `alpha_mode` hides.
    ///
    /// The others keep their alpha, which exempts their blended colours from the exact palette match.
    pub fn apply_alpha_mode(&mut self, alpha_mode: AlphaMode) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            if pixel[3] < u8::MAX && !alpha_mode.is_opaque(pixel[3], (index % self.width, index / self.width)) {
                pixel[3] = 0;
            }
        }
    }

    /// Copies a rectangular region. Pixels outside the image are transparent.
    pub(crate) fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let mut pixels = vec![[0; 4]; width * height];
        let origin = (self.origin.0 + left, self.origin.1 + top);
        let copied_width = width.min(self.width.saturating_sub(left));
        for y in (0..height.min(self.height.saturating_sub(top))).filter(|_| copied_width > 0) {
            pixels[y * width..][..copied_width]
                .copy_from_slice(&self.pixels[(top + y) * self.width + left..][..copied_width]);
        }
        Self { width, height, pixels, origin, file: self.file.clone(), ..*self }
    }

    pub(crate) fn get_pixel(&self, x: usize, y: usize) -> [u8; 4] {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { [0; 4] }
    }

    /// Returns the left, top, width and height of the bounding box of all pixels with nonzero alpha.
    pub(crate) fn find_opaque_bounds(&self) -> Option<[usize; 4]> {
        let is_opaque = |x, y| self.get_pixel(x, y)[3] > 0;
        let columns: Vec<usize> = (0..self.width).filter(|&x| (0..self.height).any(|y| is_opaque(x, y))).collect();
        let rows: Vec<usize> = (0..self.height).filter(|&y| (0..self.width).any(|x| is_opaque(x, y))).collect();
        let (left, top) = (*columns.first()?, *rows.first()?);
        Some([left, top, columns.last()? + 1 - left, rows.last()? + 1 - top])
    }

    /// Formats the source file coordinates and frame of the pixel at `index`, for an error message.
    pub(crate) fn describe_pixel(&self, index: usize) -> String {
        let (x, y) = (self.origin.0 + index % self.width, self.origin.1 + index / self.width);
        let frame = self.frame.map(|frame| format!(" of frame {frame} (Aseprite's {})", frame + 1));
        format!("pixel ({x}, {y}){}", frame.unwrap_or_default())
    }
}

pub(crate) fn pack_rgb([red, green, blue, _]: [u8; 4]) -> Rgb {
    (red as Rgb) << 16 | (green as Rgb) << 8 | blue as Rgb
}
