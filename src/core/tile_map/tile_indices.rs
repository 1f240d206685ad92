//! Access to a tile map's cells by tile index, with per-cell orientation and per-tile properties.

use super::{Cell, Properties, TileData, TileMap};
use crate::{Point, Pose, Rect, Sheet, Sprite};

impl Cell {
    /// Creates a cell for the sheet index `tile`. `None` or an out-of-range index gives an empty cell.
    pub(super) fn from_tile_index(tile: Option<i32>, pose: Pose, legend: &str, sheet: &Sheet) -> Self {
        let Some(tile) = tile.filter(|tile| (0..sheet.count()).contains(tile)) else { return Self::EMPTY };
        let character = legend.chars().nth(tile as usize).unwrap_or(TileMap::FILLED);
        Self { character, sprite: pose.orientation() as u32 * sheet.count() as u32 + tile as u32 }
    }
}

impl TileMap {
    /// The maximum number of columns or rows for [`TileMap::blank`] and [`TileMap::from_fn`].
    pub const LONGEST_SIDE: i32 = 16_384;

    /// Creates an empty map of `columns` by `rows` cells. Fill it with [`TileMap::set_tile`].
    #[track_caller]
    pub fn blank(sheet: &'static Sheet, columns: i32, rows: i32) -> Self {
        Self::from_fn(sheet, columns, rows, |_| None)
    }

    /// Creates a map by calling `tile` for each cell in row-major order. It returns an index into `sheet`, or `None`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// static TILES: Sheet = Sheet::art(1, 1, "j u");
    /// let hill = TileMap::from_fn(&TILES, 9, 9, |cell| (cell.y >= cell.x).then_some((cell.y > cell.x).into()));
    /// assert_eq!([3, 4, 5].map(|y| hill.tile(Point::new(4, y))), [None, Some(0), Some(1)]);
    /// ```
    ///
    /// # Panics
    /// If `columns` or `rows` is negative or exceeds [`TileMap::LONGEST_SIDE`].
    #[track_caller]
    pub fn from_fn(sheet: &'static Sheet, columns: i32, rows: i32, mut tile: impl FnMut(Point) -> Option<i32>) -> Self {
        let is_valid_size = [columns, rows].iter().all(|side| (0..=Self::LONGEST_SIDE).contains(side));
        assert!(
            is_valid_size,
            "invalid map size {columns}x{rows}: each side must be 0 to {} cells",
            Self::LONGEST_SIDE
        );
        let cell = |position| Cell::from_tile_index(tile(position), Pose::UPRIGHT, "", sheet);
        Self::from_cells(sheet, "", Point::new(columns, rows), cell)
    }

    /// Returns the sheet index of the tile in `cell`, or `None` if the cell is empty.
    pub fn tile(&self, cell: Point) -> Option<i32> {
        let sprite = self.get_cell(cell).sprite;
        (sprite != Cell::NO_SPRITE).then(|| (sprite % self.sheet.count() as u32) as i32)
    }

    /// Returns the orientation of the tile in `cell`.
    pub fn pose(&self, cell: Point) -> Pose {
        let decode_pose = |_| Pose::from_orientation(self.get_cell(cell).sprite as usize / self.sheet.count() as usize);
        self.tile(cell).map_or(Pose::UPRIGHT, decode_pose)
    }

    /// Sets `cell` to the sheet index `tile`, or empties it for `None`. An out-of-bounds `cell` is ignored.
    pub fn set_tile(&mut self, cell: Point, tile: impl Into<Option<i32>>) {
        match tile.into() {
            Some(tile) => self.set_tile_with(cell, tile, Pose::UPRIGHT),
            None => self.set_cell(cell, Cell::EMPTY),
        }
    }

    /// Sets `cell` to the sheet index `tile` with the orientation of `pose`. The scale of `pose` is ignored.
    pub fn set_tile_with(&mut self, cell: Point, tile: i32, pose: Pose) {
        self.has_flipped_tiles |= pose.orientation() != 0;
        self.update_overhang(tile, pose);
        self.set_cell(cell, Cell::from_tile_index(Some(tile), pose, &self.legend, self.sheet));
    }

    /// Returns the Tiled class and properties of the tile in `cell`.
    pub fn properties(&self, cell: Point) -> Properties {
        self.tile(cell).map_or(Properties::NONE, |tile| self.get_tile_data(tile).properties)
    }

    /// Returns the first cell that overlaps `area`, in pixels, and whose tile [`is`](Properties::is) `name`.
    pub fn touching_tile(&self, area: Rect, name: &str) -> Option<Point> {
        self.cells_under(area).find(|&cell| self.properties(cell).is(name))
    }

    fn get_tile_data(&self, tile: i32) -> &'static TileData {
        self.tile_data.get(tile as usize).unwrap_or(&TileData::DEFAULT)
    }

    /// Updates `overhang` if `tile` is animated or extends past its cell. Either requires per-tile drawing.
    pub(super) fn update_overhang(&mut self, tile: i32, pose: Pose) {
        let data = self.get_tile_data(tile);
        let compute_overhang = |tile: i32| {
            let size = pose.transform_size(self.sheet[tile].size());
            let cell = self.tile_size();
            (size.x - cell.x).abs().max((size.y - cell.y).abs()) + data.offset.x.abs().max(data.offset.y.abs())
        };
        let overhang = data.frames.iter().map(|frame| compute_overhang(frame.0)).fold(compute_overhang(tile), i32::max);
        if overhang > 0 || !data.frames.is_empty() {
            self.overhang = self.overhang.max(Some(overhang));
        }
    }

    /// Returns whether the layer is fully opaque, every tile is static and matches the cell size, and the block layout
    /// of the whole sheet takes at most 64 MB.
    pub(crate) fn supports_block_copy(&self) -> bool {
        const MAX_BLOCK_BYTES: u64 = 64 << 20;
        let Point { x: width, y: height } = self.tile_size();
        let sprite_count = self.sheet.count() as u64 * if self.has_flipped_tiles { 8 } else { 1 };
        let block_bytes = sprite_count.saturating_mul(width as u64 * height as u64);
        self.overhang.is_none() && self.opacity() == 100 && block_bytes <= MAX_BLOCK_BYTES
    }

    pub(crate) fn overhang(&self) -> i32 {
        self.overhang.unwrap_or(0)
    }

    pub(crate) fn opacity(&self) -> i32 {
        self.layer.opacity
    }

    /// Returns the sprite, pose and position of `cell` at `ticks`. As in Tiled, tiles are aligned to the bottom left.
    pub(crate) fn resolve_tile(&self, cell: Point, ticks: i32) -> Option<(&'static Sprite, Pose, Point)> {
        let tile = self.tile(cell)?;
        let pose = self.pose(cell);
        let area = self.cell_rect(cell);
        let sprite = self.get_tile_data(tile).get_sprite(self.sheet, tile, ticks);
        let corner = Point::new(area.x, area.bottom() - pose.transform_size(sprite.size()).y);
        Some((sprite, pose, corner + self.get_tile_data(tile).offset))
    }
}
