//! Sprite sheets, for animation frames and map tiles.

use std::sync::OnceLock;

use super::source::{MAX_SIDE_LENGTH, Pixels, SpriteSource};
use super::{Bitmap, Pose, Sprite, TileBlocks};
use crate::{Palette, Point, Problem};

/// An image divided into equally sized sprites, indexed from 0 in row-major order. Declare it as a `static`.
///
/// `&SHEET[n]` is a sprite. The index wraps around, so an increasing counter plays an animation. Spaces in text art
/// are ignored, so they can separate cells.
///
/// ```
/// # use oxcade_core::prelude::*;
/// static BLINK: Sheet = Sheet::art(2, 2, "
///     77 ..
///     77 77");
/// assert_eq!((BLINK.count(), BLINK[1].size()), (2, Point::new(2, 2)));
/// ```
#[derive(Debug)]
pub struct Sheet {
    cell_size: Point,
    cells: CellSource,
    sprites: OnceLock<Vec<Sprite>>,
    /// The block layouts for maps without flipped tiles (index 0) and with them (index 1).
    tiles: [OnceLock<TileBlocks>; 2],
}

#[derive(Debug)]
enum CellSource {
    /// A single image, which is sliced into cells on first use.
    Atlas(SpriteSource),
    Imported(&'static [Pixels]),
}

impl Sheet {
    /// Creates a sheet from text `art`, with cells of `width` by `height` pixels.
    #[track_caller]
    pub const fn art(width: i32, height: i32, art: &'static str) -> Self {
        Self::new(width, height, CellSource::Atlas(SpriteSource::from_art(art)))
    }

    /// Creates a sheet from a PNG in the default palette, with cells of `width` by `height` pixels.
    #[track_caller]
    pub const fn png(width: i32, height: i32, bytes: &'static [u8]) -> Self {
        Self::png_in(width, height, bytes, &Palette::DEFAULT)
    }

    /// Creates a sheet from a PNG in a custom `palette`, with cells of `width` by `height` pixels.
    #[track_caller]
    pub const fn png_in(width: i32, height: i32, bytes: &'static [u8], palette: &'static Palette) -> Self {
        const MAX_CELL_LENGTH: i32 = MAX_SIDE_LENGTH as i32;
        assert!(width <= MAX_CELL_LENGTH && height <= MAX_CELL_LENGTH, "a cell's sides must be at most 4096 pixels");
        Self::new(width, height, CellSource::Atlas(SpriteSource::from_sheet_png(bytes, palette)))
    }

    /// Creates a sheet from `cells` that `assets!` generated from an image, an Aseprite file or a map's tile sets.
    #[doc(hidden)]
    pub const fn imported(width: i32, height: i32, cells: &'static [Pixels]) -> Self {
        assert!(!cells.is_empty(), "a sheet must have at least one cell");
        Self::new(width, height, CellSource::Imported(cells))
    }

    /// Returns the number of sprites.
    pub fn count(&self) -> i32 {
        self.sprites().len() as i32
    }

    /// Returns the width and height of one cell, in pixels.
    pub const fn cell_size(&self) -> Point {
        self.cell_size
    }

    const fn new(width: i32, height: i32, cells: CellSource) -> Self {
        assert!(width > 0 && height > 0, "a sheet's cell width and height must be positive");
        Self {
            cell_size: Point::new(width, height),
            cells,
            sprites: OnceLock::new(),
            tiles: [const { OnceLock::new() }; 2],
        }
    }

    /// Creates a sheet from `sprites`, which must not be empty.
    pub(super) fn from_sprites(cell_size: Point, sprites: Vec<Sprite>) -> Self {
        Self { sprites: sprites.into(), ..Self::new(cell_size.x, cell_size.y, CellSource::Imported(&[])) }
    }

    /// Returns the index of `sprite`, if it is one of this sheet's cells.
    pub(super) fn find_cell_index(&self, sprite: &Sprite) -> Option<i32> {
        Some(self.sprites.get()?.element_offset(sprite)? as i32)
    }

    /// Returns the sprites in block layout. If `flipped`, the whole set is repeated for each of the 8 orientations.
    pub(crate) fn get_tile_blocks(&self, flipped: bool) -> &TileBlocks {
        self.tiles[usize::from(flipped)].get_or_init(|| {
            let poses = (0..if flipped { 8 } else { 1 }).map(Pose::from_orientation);
            let bitmaps = poses
                .flat_map(|pose| self.sprites().iter().map(move |sprite| sprite.get_base_bitmap().to_oriented(pose)));
            TileBlocks::new(&bitmaps.collect::<Vec<_>>(), self.cell_size.x as usize, self.cell_size.y as usize)
        })
    }

    #[inline]
    fn sprites(&self) -> &[Sprite] {
        self.sprites.get_or_init(|| match &self.cells {
            CellSource::Atlas(source) => self.slice_atlas(source),
            CellSource::Imported(cells) => cells.iter().map(|&pixels| Sprite::imported(pixels)).collect(),
        })
    }

    fn slice_atlas(&self, source: &SpriteSource) -> Vec<Sprite> {
        let atlas = source.load_bitmap();
        let (width, height) = (self.cell_size.x as usize, self.cell_size.y as usize);
        if !atlas.width.is_multiple_of(width) || !atlas.height.is_multiple_of(height) {
            let message = format!("{}x{} does not divide into {width}x{height} cells", atlas.width, atlas.height);
            source.panic_with_location(
                &Problem::new(message).hint("the width and height arguments are the size of one cell"),
            );
        }
        let columns = atlas.width / width;
        let slice_cell = |cell: usize| {
            let (left, top) = (cell % columns * width, cell / columns * height);
            Sprite::from_bitmap(Bitmap::from_fn(width, height, |x, y| atlas.get_index(left + x, top + y)))
        };
        (0..columns * (atlas.height / height)).map(slice_cell).collect()
    }
}

impl<I: super::SpriteIndex> std::ops::Index<I> for Sheet {
    type Output = Sprite;
    #[inline]
    fn index(&self, index: I) -> &Sprite {
        let sprites = self.sprites();
        let (index, count) = (index.to_i64(), sprites.len() as i64);
        &sprites[if (0..count).contains(&index) { index } else { index.rem_euclid(count) } as usize]
    }
}
