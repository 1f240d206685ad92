//! The structure of an Aseprite file. Pixel data stays in the file, and is identified by its offsets.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Error;

#[derive(Debug)]
pub(super) struct Document {
    pub(super) path: PathBuf,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) color_mode: ColorMode,
    /// The width and height of a pixel. It is square if either is 0.
    pub(super) pixel_ratio: (u8, u8),
    /// Whether a group is flattened by itself, and then blended with its own opacity and blend mode.
    pub(super) composes_groups: bool,
    /// The layers from back to front. A group precedes its children.
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<Frame>,
    /// The tile sets, by id.
    pub(super) tile_sets: BTreeMap<usize, TileSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColorMode {
    Rgba,
    Grayscale,
    Indexed { transparent_index: u8 },
}

impl ColorMode {
    pub(super) fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grayscale => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) kind: LayerKind,
    /// The index of the group that contains it.
    pub(super) parent: Option<usize>,
    pub(super) is_visible: bool,
    pub(super) is_background: bool,
    pub(super) is_reference: bool,
    /// The blend mode's number in the file.
    pub(super) blend_mode: usize,
    pub(super) opacity: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    TileMap { tile_set_id: usize },
    Unknown(usize),
}

#[derive(Debug, Default)]
pub(super) struct Frame {
    /// The cels, by layer index.
    pub(super) cels: BTreeMap<usize, Cel>,
    /// The palette entries that have a new colour from this frame on.
    pub(super) palette_changes: Vec<(usize, [u8; 4])>,
}

#[derive(Debug)]
pub(super) struct Cel {
    pub(super) position: (isize, isize),
    pub(super) opacity: u8,
    pub(super) z_index: isize,
    pub(super) content: CelContent,
}

/// The part of a cel that linked cels share.
#[derive(Clone, Debug)]
pub(super) struct CelContent {
    pub(super) encoding: CelEncoding,
    /// The width and height, in pixels or tiles.
    pub(super) size: (usize, usize),
    /// Whether it is displayed at another size, which only a reference layer allows.
    pub(super) is_scaled: bool,
    pub(super) data: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum CelEncoding {
    Raw,
    Compressed,
    Tiles(TileFormat),
    Unknown(usize),
}

/// The layout of one cell of a tile map.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileFormat {
    pub(super) byte_count: usize,
    pub(super) index_mask: usize,
    pub(super) flip_x_mask: usize,
    pub(super) flip_y_mask: usize,
    pub(super) transpose_mask: usize,
}

#[derive(Debug)]
pub(super) struct TileSet {
    pub(super) name: String,
    pub(super) tile_size: (usize, usize),
    pub(super) tile_count: usize,
    /// Whether index 0 means no tile.
    pub(super) is_first_tile_empty: bool,
    /// The compressed tiles, or `None` if they are in another file.
    pub(super) data: Option<Range<usize>>,
}

pub(super) fn create_corruption_error(path: &Path) -> Error {
    Error::new(path, "the file is truncated or corrupt").hint("save it again")
}
