//! Sprites and sheets of them, and the poses that they are drawn in.

mod animation;
mod canvas;
mod pose;
mod sheet;
mod source;
mod tiles;

use std::ops::Range;
use std::sync::OnceLock;

pub use animation::Animation;
pub use canvas::Canvas;
use oxcade_raster::{TRANSPARENT, MAX_VECTOR_WIDTH};
pub use pose::Pose;
use pose::{MIRROR_X, MIRROR_Y, TRANSPOSED};
pub use sheet::Sheet;
pub use source::Pixels;
use source::SpriteSource;
pub(crate) use tiles::TileBlocks;

use crate::{Palette, Point, Problem};

/// Palette indices, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bitmap {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// It has no clear pixel.
    pub(crate) is_opaque: bool,
    /// The rows from the first that is not all clear to the last.
    pub(crate) occupied_rows: Range<usize>,
    pixels: Vec<u8>,
}

impl Bitmap {
    fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Self {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        Self::from_padded(width, height, pixels.chain([TRANSPARENT; MAX_VECTOR_WIDTH]).collect())
    }

    fn from_padded(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        let is_row_occupied = |&y: &usize| pixels[y * width..][..width].iter().any(|&pixel| pixel != TRANSPARENT);
        let occupied_rows = (0..height).find(is_row_occupied).unwrap_or(0)..(0..height).rfind(is_row_occupied).map_or(0, |last| last + 1);
        Self { width, height, is_opaque: !pixels[..width * height].contains(&TRANSPARENT), occupied_rows, pixels }
    }

    /// Its pixels, and enough after them that a whole vector can be read at the last.
    #[inline]
    pub(crate) fn padded_pixels(&self) -> &[u8] {
        &self.pixels
    }

    fn pixel_at(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }

    fn to_oriented(&self, pose: Pose) -> Self {
        let (width, height) = if pose.has_flag(TRANSPOSED) { (self.height, self.width) } else { (self.width, self.height) };
        Self::from_fn(width, height, |x, y| {
            let x = if pose.has_flag(MIRROR_X) { width - 1 - x } else { x };
            let y = if pose.has_flag(MIRROR_Y) { height - 1 - y } else { y };
            if pose.has_flag(TRANSPOSED) { self.pixel_at(y, x) } else { self.pixel_at(x, y) }
        })
    }
}

/// A picture with transparency. Keep it in a `static`.
///
/// Art has one character for each pixel: `.` is clear, and `0` to `9` and `a` to `v` are the colours.
///
/// ```
/// # use oxcade_core::prelude::*;
/// static COIN: Sprite = Sprite::art("
///     .ee.
///     efed
///     .dd.");
/// assert_eq!(COIN.size(), Point::new(4, 3));
/// ```
///
/// A `static` is read when it is first used. A mistake in it stops the cart with a message that names the pixel.
#[derive(Debug)]
pub struct Sprite {
    source: Option<SpriteSource>,
    /// One copy for each orientation in use, so that every pose is drawn by the same straight copy.
    bitmaps: [OnceLock<Bitmap>; 8],
}

impl Sprite {
    /// A sprite from text art.
    #[track_caller]
    pub const fn art(art: &'static str) -> Self {
        Self::new(Some(SpriteSource::art(art)))
    }

    /// A sprite from `include_bytes!` of a PNG in the console's colours.
    #[track_caller]
    pub const fn png(bytes: &'static [u8]) -> Self {
        Self::png_in(bytes, &Palette::DEFAULT)
    }

    /// A sprite from a PNG in a cart's own colours.
    #[track_caller]
    pub const fn png_in(bytes: &'static [u8], palette: &'static Palette) -> Self {
        Self::new(Some(SpriteSource::png(bytes, palette)))
    }

    /// What `assets!` makes of a picture.
    #[doc(hidden)]
    #[track_caller]
    pub const fn imported(pixels: Pixels) -> Self {
        Self::new(Some(SpriteSource::imported(pixels)))
    }

    /// Reads text art now.
    pub fn from_art(art: &str) -> Result<Self, Problem> {
        source::parse_art(art).map(Self::from_bitmap)
    }

    /// Reads a PNG now. A colour that is not in `palette` is an error that names the pixel.
    pub fn from_png(bytes: &[u8], palette: &Palette) -> Result<Self, Problem> {
        source::decode_png(bytes, palette).map(Self::from_bitmap)
    }

    /// Its width and height.
    pub fn size(&self) -> Point {
        let bitmap = self.base_bitmap();
        Point::new(bitmap.width as i32, bitmap.height as i32)
    }

    const fn new(source: Option<SpriteSource>) -> Self {
        Self { source, bitmaps: [const { OnceLock::new() }; 8] }
    }

    fn from_bitmap(bitmap: Bitmap) -> Self {
        let mut sprite = Self::new(None);
        sprite.bitmaps[0] = bitmap.into();
        sprite
    }

    fn base_bitmap(&self) -> &Bitmap {
        self.bitmaps[0].get_or_init(|| self.source.as_ref().map(SpriteSource::load_bitmap).unwrap_or_default())
    }

    #[inline]
    pub(crate) fn bitmap(&self, pose: Pose) -> &Bitmap {
        self.bitmaps[pose.orientation()].get().unwrap_or_else(|| self.init_bitmap(pose))
    }

    #[cold]
    fn init_bitmap(&self, pose: Pose) -> &Bitmap {
        let base = self.base_bitmap();
        self.bitmaps[pose.orientation()].get_or_init(|| base.to_oriented(pose))
    }
}
