//! Access to a tile map's cells by character.

use super::{Cell, TileMap};
use crate::{Point, Rect, Sheet};

impl Cell {
    fn from_character(character: char, legend: &str, sheet: &Sheet) -> Self {
        let number =
            legend.chars().position(|known| known == character).filter(|&position| position < sheet.count() as usize);
        Self { character, sprite: number.map_or(Self::NO_SPRITE, |number| number as u32) }
    }
}

impl TileMap {
    /// The character of out-of-bounds cells, and of the padding at the end of short rows.
    pub const EMPTY: char = '.';
    /// The character of a tile whose index has no entry in the legend.
    pub const FILLED: char = '#';

    /// Parses `text`, with one character per cell. The nth character of `legend` maps to sprite n of `sheet`, and
    /// other characters are not drawn. Blank lines, and leading and trailing whitespace in each row, are ignored.
    pub fn new(sheet: &'static Sheet, legend: &str, text: &str) -> Self {
        let rows = text.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty());
        let rows: Vec<Vec<char>> = rows.map(|row| row.chars().collect()).collect();
        let size = Point::new(rows.iter().map(Vec::len).max().unwrap_or(0) as i32, rows.len() as i32);
        Self::from_cells(sheet, legend, size, |position| {
            let character = rows[position.y as usize].get(position.x as usize).copied().unwrap_or(Self::EMPTY);
            Cell::from_character(character, legend, sheet)
        })
    }

    /// Returns the character in `cell`.
    pub fn get(&self, cell: Point) -> char {
        self.get_cell(cell).character
    }

    /// Sets `cell` to `character`. An out-of-bounds `cell` is ignored.
    pub fn set(&mut self, cell: Point, character: char) {
        self.set_cell(cell, Cell::from_character(character, &self.legend, self.sheet));
    }

    /// Returns the coordinates of every cell that contains `character`.
    pub fn find(&self, character: char) -> impl Iterator<Item = Point> + '_ {
        self.get_cell_bounds().points().filter(move |&cell| self.get(cell) == character)
    }

    /// Returns the coordinates and character of each cell that overlaps `area`, which is in pixels. To draw animated
    /// tiles, pass the camera's view.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// static TILES: Sheet = Sheet::art(2, 1, "ee");
    /// let map = TileMap::new(&TILES, "o", "o.oo");
    /// assert!(map.under(Rect::new(3, 0, 2, 9)).eq([(Point::new(1, 0), '.'), (Point::new(2, 0), 'o')]));
    /// ```
    pub fn under(&self, area: Rect) -> impl Iterator<Item = (Point, char)> + '_ {
        self.cells_under(area).map(|cell| (cell, self.get(cell)))
    }

    /// Returns the first cell that overlaps `area`, which is in pixels, and contains any of `characters`.
    pub fn touching(&self, area: Rect, characters: &str) -> Option<Point> {
        self.under(area).find(|&(_, character)| characters.contains(character)).map(|(cell, _)| cell)
    }
}
