//! Encodes frames as PNG and GIF files.

mod answer;
mod gif;
mod gif_capture;
mod png;
mod png_chunks;

use std::borrow::Cow;

use oxcade_core::runtime_api::Filter;
use oxcade_core::{Palette, WIDTH};

pub(crate) use self::answer::is_answer_hidden;
pub use self::gif::GifWriter;
pub use self::gif_capture::GifCapture;
pub use self::png::{encode_png, extract_png_replay};

/// The largest scale factor of an image or a window, which gives 8K.
pub const MAX_SCALE: u8 = 24;

/// The kinds of file that a player can save from a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureKind {
    /// A PNG of the frame, with its replay embedded.
    Screenshot,
    /// A GIF of the last ten seconds.
    Gif,
    /// A replay file.
    Replay,
}

/// The size and the filter of an image.
#[derive(Clone, Copy)]
pub struct Enlargement {
    scale: usize,
    filter: Filter,
}

impl Enlargement {
    /// Enlarges by the integer factor `scale`, through `filter`.
    pub fn new(scale: u8, filter: Filter) -> Self {
        let scale = usize::from(scale.max(1));
        Self { scale, filter: filter.at_scale(scale) }
    }

    /// Enlarges `pixels`, in rows of `width` that start at the screen's column `left`.
    fn apply_to(self, pixels: &[u8], left: usize, width: usize) -> Cow<'_, [u8]> {
        if self.scale == 1 { pixels.into() } else { self.filter.scale_indices(pixels, left, width, self.scale).into() }
    }

    /// Returns the RGB colour of each index that [`Enlargement::apply_to`] can produce.
    fn build_rgb_table(self, palette: &Palette) -> Vec<[u8; 3]> {
        let to_channels = |rgb: &u32| [16, 8, 0].map(|shift| (rgb >> shift) as u8);
        self.filter.build_shade_table(palette)[..self.filter.get_color_count()].iter().map(to_channels).collect()
    }
}

/// A scale factor with the sharp filter.
impl From<u8> for Enlargement {
    fn from(scale: u8) -> Self {
        Self::new(scale, Filter::Sharp)
    }
}

const ROW_LENGTH: usize = WIDTH as usize;
