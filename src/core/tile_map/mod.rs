//! Tile maps, for drawing and collision queries.

mod characters;
mod properties;
mod rows;
mod serialize;
mod tile_indices;
mod tiled;
mod world;

use std::rc::Rc;

pub use properties::{Properties, Value};
use rows::Row;
pub use tiled::{DrawItem, Layer, LayerData, MapObject, TileData, TiledMap};
pub use world::{Level, World};

use crate::sprite::TileBlocks;
use crate::{Point, Rect, Sheet};

/// One tile layer of a level: parsed from text, built from tile indices, or loaded from a [`TiledMap`].
///
/// Clones share their rows copy-on-write, so snapshots of a large map are cheap.
///
/// ```
/// # use oxcade_core::prelude::*;
/// static TILES: Sheet = Sheet::art(1, 1, "u e");
/// let map = TileMap::new(&TILES, "=o", "
///     .@.o
///     ====");
/// assert_eq!(map.get(Point::new(3, 0)), 'o');
/// assert_eq!(map.find('@').next(), Some(Point::new(1, 0)));
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    sheet: &'static Sheet,
    legend: Rc<str>,
    size: Point,
    rows: Rc<[Row]>,
    /// Whether any tile has been flipped or rotated.
    has_flipped_tiles: bool,
    /// The layer and tile metadata from Tiled.
    layer: &'static LayerData,
    tile_data: &'static [TileData],
    /// The maximum distance in pixels that a tile extends past its cell. `None` if none does and none is animated.
    overhang: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    character: char,
    /// The index into the map's [`TileBlocks`]: `orientation * sheet.count() + tile`.
    pub(crate) sprite: u32,
}

impl Cell {
    const NO_SPRITE: u32 = u32::MAX;
    const EMPTY: Cell = Cell { character: TileMap::EMPTY, sprite: Self::NO_SPRITE };
}

impl TileMap {
    /// Returns the numbers of columns and rows.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Returns the width and height of one tile, in pixels.
    pub fn tile_size(&self) -> Point {
        self.sheet.cell_size()
    }

    /// Returns the map's bounds in pixels. The origin is 0, 0 unless the Tiled layer has an offset.
    pub fn bounds(&self) -> Rect {
        let corner = self.layer.corner;
        let size = self.tile_size();
        Rect::new(corner.x, corner.y, self.size.x.saturating_mul(size.x), self.size.y.saturating_mul(size.y))
    }

    /// Returns the bounds of `cell` in pixels.
    pub fn cell_rect(&self, cell: Point) -> Rect {
        let corner = self.layer.corner;
        let tile = self.tile_size();
        Rect::new(cell.x.saturating_mul(tile.x), cell.y.saturating_mul(tile.y), tile.x, tile.y)
            .moved(corner.x, corner.y)
    }

    /// Returns the coordinates of the cell that contains `pixel`. They may be out of bounds.
    pub fn cell_at(&self, pixel: Point) -> Point {
        let corner = self.layer.corner;
        let tile = self.tile_size();
        let to_cell_index = |pixel: i32, corner: i32, tile: i32| pixel.saturating_sub(corner).div_euclid(tile);
        Point::new(to_cell_index(pixel.x, corner.x, tile.x), to_cell_index(pixel.y, corner.y, tile.y))
    }

    /// Returns the coordinates of each in-bounds cell that overlaps `area`, which is in pixels.
    pub fn cells_under(&self, area: Rect) -> impl Iterator<Item = Point> + use<> {
        self.get_cell_range(area).points()
    }

    /// Returns the same cells as [`TileMap::cells_under`], in the layer's render order.
    pub(crate) fn list_cells_in_draw_order(&self, area: Rect) -> impl Iterator<Item = Point> + use<> {
        let range = self.get_cell_range(area);
        let [reverses_x, reverses_y] = self.layer.reversed_axes;
        range.points().map(move |Point { x, y }| {
            let x = if reverses_x { range.right() - 1 - (x - range.x) } else { x };
            let y = if reverses_y { range.bottom() - 1 - (y - range.y) } else { y };
            Point::new(x, y)
        })
    }

    fn get_cell_range(&self, area: Rect) -> Rect {
        let area = area.intersection(self.bounds());
        let first = self.cell_at(area.corner());
        let last = self.cell_at(Point::new(area.right().saturating_sub(1), area.bottom().saturating_sub(1)));
        let size = if area.is_empty() { Point::ZERO } else { last - first + Point::new(1, 1) };
        Rect::new(first.x, first.y, size.x, size.y)
    }

    fn from_cells(sheet: &'static Sheet, legend: &str, size: Point, mut cell: impl FnMut(Point) -> Cell) -> Self {
        let mut previous_row: Rc<[Cell]> = Rc::new([]);
        let row = |y| {
            let row: Rc<[Cell]> = (0..size.x).map(|x| cell(Point::new(x, y))).collect();
            // Share identical consecutive rows, because large maps often have many empty ones.
            if row != previous_row {
                previous_row = row;
            }
            Row { start: 0, cells: previous_row.clone() }
        };
        let rows = (0..size.y).map(row).collect();
        let layer = &LayerData::DEFAULT;
        Self {
            sheet,
            legend: legend.into(),
            size,
            rows,
            has_flipped_tiles: false,
            layer,
            tile_data: &[],
            overhang: None,
        }
    }

    fn get_cell(&self, position: Point) -> Cell {
        if self.get_cell_bounds().contains(position) {
            self.rows[position.y as usize].get_cell(position.x as usize)
        } else {
            Cell::EMPTY
        }
    }

    fn set_cell(&mut self, position: Point, cell: Cell) {
        if self.get_cell_bounds().contains(position) && self.get_cell(position) != cell {
            Rc::make_mut(&mut self.rows)[position.y as usize].set_cell(position.x as usize, cell, self.size.x as usize);
        }
    }

    pub(crate) fn get_tile_blocks(&self) -> &'static TileBlocks {
        self.sheet.get_tile_blocks(self.has_flipped_tiles)
    }

    /// Returns a function from a column of `row` to its index in the map's [`TileBlocks`].
    #[inline(always)]
    pub(crate) fn get_sprite_accessor(&self, row: usize) -> impl Fn(usize) -> u32 {
        let (start, cells) = (self.rows[row].start, &*self.rows[row].cells);
        move |column| cells.get(column.wrapping_sub(start)).map_or(Cell::NO_SPRITE, |cell| cell.sprite)
    }

    #[inline]
    fn get_cell_bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static TILES: Sheet = Sheet::art(2, 1, "77 00");

    #[test]
    fn cell_at_rounds_towards_negative_infinity() {
        let map = TileMap::new(&TILES, "#", "##");
        assert_eq!([-1, 0, 1, 2].map(|x| map.cell_at(Point::new(x, 0)).x), [-1, 0, 0, 1]);
    }

    #[test]
    fn under_clips_area_to_map_bounds() {
        let map = TileMap::new(&TILES, "#", "#a\nbc");
        let collect_characters = |area: Rect| map.under(area).map(|(_, character)| character).collect::<String>();
        assert_eq!(collect_characters(Rect::new(-9, -9, i32::MAX, i32::MAX)), "#abc");
        assert_eq!(collect_characters(Rect::new(1, 0, 0, 2)), "");
        assert_eq!(collect_characters(Rect::new(i32::MAX, i32::MIN, i32::MAX, i32::MIN)), "");
    }

    #[test]
    fn set_tile_copies_only_the_modified_row() {
        let snapshot = TileMap::from_fn(&TILES, 300, 200, |cell| (cell.x != cell.y).then_some(0));
        let mut map = snapshot.clone();
        map.set_tile(Point::new(7, 9), 1);
        let copied: Vec<usize> =
            (0..200).filter(|&y| !Rc::ptr_eq(&map.rows[y].cells, &snapshot.rows[y].cells)).collect();
        assert_eq!(copied, [9]);
        assert_eq!([&map, &snapshot].map(|map| map.tile(Point::new(7, 9))), [Some(1), Some(0)]);
    }

    #[test]
    fn shared_rows_are_copied_on_write() {
        let mut map = TileMap::blank(&TILES, 2, 3);
        map.set_tile(Point::new(1, 1), 0);
        assert!(map.find(TileMap::FILLED).eq([Point::new(1, 1)]));
    }
}
