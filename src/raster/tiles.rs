//! Drawing of tile maps, both directly and as a texture.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16, u64x2};

use crate::texture::{LANES, gather_pixels};
use crate::{Area, MAX_VECTOR_WIDTH, PixelSource, Raster, RemapTable, STRIDE, TRANSPARENT, Texture};

/// The width and height of a block, in pixels.
pub const BLOCK_SIZE: usize = 8;

/// A square of pixels. Tiles are split into fixed-size blocks, which are copied without length checks.
pub type Block = [[u8; BLOCK_SIZE]; BLOCK_SIZE];

/// The pixel data of a map's tiles.
#[derive(Clone, Copy)]
pub struct TileSet<'a> {
    /// Block-major order: block 0 of every tile, then block 1 of every tile, and so on.
    pub blocks: &'a [Block],
    /// The number of tiles. The last tile is transparent, and is used for any out-of-range index.
    pub count: usize,
    /// The width and height of a tile, in pixels.
    pub size: [usize; 2],
}

impl TileSet<'_> {
    /// Returns the index in `blocks` of the block that contains pixel `x`, `y` of tile 0.
    #[inline(always)]
    fn get_first_block_index(self, x: usize, y: usize) -> usize {
        (y / BLOCK_SIZE * self.size[0].div_ceil(BLOCK_SIZE) + x / BLOCK_SIZE) * self.count
    }
}

/// A grid of tile indices.
pub trait TileGrid: Copy {
    /// Returns the numbers of columns and rows.
    fn dimensions(self) -> [u32; 2];
    /// Returns a function from a column to the tile index in that column of `row`.
    fn get_row_accessor(self, row: usize) -> impl Fn(usize) -> u32;
}

/// A tile grid with its tile set. Texture coordinates are in cells, which avoids dividing by the tile size.
#[derive(Clone, Copy)]
pub struct TileMapTexture<'a, G>(pub G, pub TileSet<'a>);

impl<G: TileGrid> Texture for TileMapTexture<'_, G> {
    #[inline(always)]
    fn get_fixed_size(self) -> [u32; 2] {
        self.0.dimensions().map(|cells| cells.min(i16::MAX as u32) << 16)
    }

    #[inline(always)]
    fn sample_texels<S: Simd>(self, u: u32x16<S>, v: u32x16<S>) -> [u8; LANES] {
        const { assert!(BLOCK_SIZE == 8) };
        let TileMapTexture(grid, TileSet { blocks, count, size: [width, height] }) = self;
        let tiles = gather_tile_indices(grid, u >> 16, v >> 16).min(count as u32 - 1);
        let (x, y) = (((u & 0xffff) * width as u32) >> 16, ((v & 0xffff) * height as u32) >> 16);
        let block = ((y >> 3) * width.div_ceil(BLOCK_SIZE) as u32 + (x >> 3)) * count as u32 + tiles;
        gather_pixels(blocks.as_flattened().as_flattened(), (block << 6) | ((y & 7) << 3) | (x & 7))
    }
}

#[inline(always)]
fn gather_tile_indices<S: Simd>(grid: impl TileGrid, columns: u32x16<S>, rows: u32x16<S>) -> u32x16<S> {
    let simd = columns.simd;
    let (left, right) = (columns[0], columns[15]);
    let (top, bottom) = (rows[0], rows[15]);
    let is_left = columns.simd_eq(left);
    let is_top = rows.simd_eq(top);
    // Except at high minification, 16 samples span at most 2x2 cells, so four lookups suffice.
    if ((is_left | columns.simd_eq(right)) & (is_top | rows.simd_eq(bottom))).all_true() {
        let [left, right, top, bottom] = [left as usize, right as usize, top as usize, bottom as usize];
        let upper = is_left.select(
            u32x16::splat(simd, grid.get_row_accessor(top)(left)),
            u32x16::splat(simd, grid.get_row_accessor(top)(right)),
        );
        let lower = is_left.select(
            u32x16::splat(simd, grid.get_row_accessor(bottom)(left)),
            u32x16::splat(simd, grid.get_row_accessor(bottom)(right)),
        );
        return is_top.select(upper, lower);
    }
    let mut tiles = [0; LANES];
    for ((tile, &column), &row) in tiles.iter_mut().zip(columns.as_array()).zip(rows.as_array()) {
        *tile = grid.get_row_accessor(row as usize)(column as usize);
    }
    u32x16::from_slice(simd, &tiles)
}

/// The row length of the band buffer: the screen width, one partial block at each end, and one vector of padding.
const BAND_PITCH: usize = STRIDE + 2 * BLOCK_SIZE + MAX_VECTOR_WIDTH;

impl<S: Simd> Raster<'_, S> {
    /// Draws the map in bands: copies one row of blocks into a buffer, then draws the buffer as a single image.
    #[inline(always)]
    pub fn draw_tile_map(
        &mut self,
        TileMapTexture(grid, tiles): TileMapTexture<impl TileGrid>,
        area: Area,
        remap: Option<&RemapTable>,
    ) {
        let (columns, rows) = self.clip.clip_area(area);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let mut band = [[TRANSPARENT; BAND_PITCH]; BLOCK_SIZE];
        let (mut column_cursor, skip_x) = BlockCursor::new(columns.start as i64 - area.x, tiles.size[0]);
        let (mut row_cursor, skip_y) = BlockCursor::new(rows.start as i64 - area.y, tiles.size[1]);
        // The horizontal block layout is the same for every band.
        let mut block_columns = ArrayVec::<_, { STRIDE + BLOCK_SIZE }>::new();
        let mut x = 0;
        while x < skip_x + columns.len() {
            block_columns.push((x, column_cursor.cell, tiles.get_first_block_index(column_cursor.offset_in_cell, 0)));
            x += column_cursor.advance();
        }
        let mut y = rows.start as i64 - skip_y as i64;
        while y < rows.end as i64 {
            let (row, blocks) = (
                grid.get_row_accessor(row_cursor.cell),
                &tiles.blocks[tiles.get_first_block_index(0, row_cursor.offset_in_cell)..],
            );
            let get_block =
                |(_, cell, first): (usize, usize, usize)| &blocks[first + (row(cell) as usize).min(tiles.count - 1)];
            // If no block is partial, consecutive blocks are adjacent, and a pair needs half as many stores.
            let paired_count = if tiles.size[0] % BLOCK_SIZE == 0 { block_columns.len() & !1 } else { 0 };
            let (paired, single) = block_columns.split_at(paired_count);
            for &[left, right] in paired.as_chunks().0 {
                copy_block_pair(self.simd, [get_block(left), get_block(right)], left.0, &mut band);
            }
            for &column in single {
                for (line, pixels) in band.iter_mut().zip(get_block(column)) {
                    line[column.0..][..BLOCK_SIZE].copy_from_slice(pixels);
                }
            }
            let band_area =
                Area { x: columns.start as i64, y, w: columns.len() as i64, h: row_cursor.advance() as i64 };
            self.paint_pixels(
                band_area,
                PixelSource { pixels: &band.as_flattened()[skip_x..], pitch: BAND_PITCH, remap: remap.copied() },
            );
            y += band_area.h;
        }
    }
}

/// Copies two blocks side by side to column `x` of `band`.
#[inline(always)]
fn copy_block_pair<S: Simd>(simd: S, blocks: [&Block; 2], x: usize, band: &mut [[u8; BAND_PITCH]; BLOCK_SIZE]) {
    assert!(x <= BAND_PITCH - 2 * BLOCK_SIZE);
    for y in [0, 2, 4, 6] {
        let left = u8x16::from_slice(simd, blocks[0][y..y + 2].as_flattened()).bitcast::<u64x2<S>>();
        let right = u8x16::from_slice(simd, blocks[1][y..y + 2].as_flattened()).bitcast::<u64x2<S>>();
        let (upper, lower) = left.interleave(right);
        upper.bitcast::<u8x16<S>>().store_slice(&mut band[y][x..x + 2 * BLOCK_SIZE]);
        lower.bitcast::<u8x16<S>>().store_slice(&mut band[y + 1][x..x + 2 * BLOCK_SIZE]);
    }
}

/// A block-aligned position on one axis of a map.
#[derive(Clone, Copy)]
struct BlockCursor {
    cell: usize,
    /// The offset in pixels from the start of the cell.
    offset_in_cell: usize,
    tile_length: usize,
}

impl BlockCursor {
    /// Returns a cursor at the block that contains map pixel `offset`, and that pixel's offset within the block.
    #[inline(always)]
    fn new(offset: i64, tile_length: usize) -> (Self, usize) {
        let offset = offset as usize;
        let skip = offset % tile_length % BLOCK_SIZE;
        (Self { cell: offset / tile_length, offset_in_cell: offset % tile_length - skip, tile_length }, skip)
    }

    /// Advances to the next block, and returns the distance in pixels. A tile's last block may be partial.
    #[inline(always)]
    fn advance(&mut self) -> usize {
        let length = BLOCK_SIZE.min(self.tile_length - self.offset_in_cell);
        self.offset_in_cell += length;
        if self.offset_in_cell == self.tile_length {
            self.cell += 1;
            self.offset_in_cell = 0;
        }
        length
    }
}
