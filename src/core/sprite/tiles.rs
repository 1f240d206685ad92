//! The tile map layout of a sheet: each sprite is split into fixed-size blocks, which copy without length checks.

use oxcade_raster::{BLOCK_SIZE, Block, TRANSPARENT, TileSet};

use super::Bitmap;

/// The sprites of a sheet, split into fixed-size blocks.
#[derive(Debug)]
pub(crate) struct TileBlocks {
    /// The number of sprites, including a trailing transparent one.
    count: usize,
    size: [usize; 2],
    /// Block-major order: block 0 of every sprite, then block 1 of every sprite, and so on.
    blocks: Vec<Block>,
}

impl TileBlocks {
    pub(super) fn new(sprites: &[Bitmap], width: usize, height: usize) -> Self {
        let mut blocks = Vec::new();
        for top in (0..height).step_by(BLOCK_SIZE) {
            for left in (0..width).step_by(BLOCK_SIZE) {
                for bitmap in sprites {
                    let (right, bottom) = (width.min(bitmap.width), height.min(bitmap.height));
                    let pixel =
                        |x: usize, y: usize| if x < right && y < bottom { bitmap.get_index(x, y) } else { TRANSPARENT };
                    blocks.push(std::array::from_fn(|y| std::array::from_fn(|x| pixel(left + x, top + y))));
                }
                blocks.push([[TRANSPARENT; BLOCK_SIZE]; BLOCK_SIZE]);
            }
        }
        Self { count: sprites.len() + 1, size: [width, height], blocks }
    }

    #[inline]
    pub(crate) fn as_tile_set(&self) -> TileSet<'_> {
        TileSet { blocks: &self.blocks, count: self.count, size: self.size }
    }
}
