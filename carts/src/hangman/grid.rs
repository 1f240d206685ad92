//! The layout of the letter grid, and cursor navigation within it.

use oxcade_core::prelude::*;

use super::alphabet::Alphabet;
use super::layout::{ALPHABET, MARGIN};

const MAX_ROW_COUNT: i32 = 6;
/// In the five-column layout, A to Y form a square. These are the columns of Z (below X) and of up to four extra keys.
const LAST_ROW_COLUMNS: [i32; 5] = [3, 0, 1, 2, 4];

/// The dimensions of the grid for one alphabet. Keys are identified by their index in that alphabet.
#[derive(Clone, Copy, Debug)]
pub struct KeyGrid {
    key_count: i32,
    column_count: i32,
}

impl KeyGrid {
    pub fn new(alphabet: &Alphabet) -> Self {
        let key_count = alphabet.len() as i32;
        let is_square = alphabet.count_keys_after_z().is_some_and(|extra| extra < LAST_ROW_COLUMNS.len());
        Self {
            key_count,
            column_count: if is_square { 5 } else { ((key_count + MAX_ROW_COUNT - 1) / MAX_ROW_COUNT).max(6) },
        }
    }

    fn row_count(self) -> i32 {
        (self.key_count + self.column_count - 1) / self.column_count
    }

    /// Returns the column and row of the key at index `key`.
    fn get_cell_position(self, key: usize) -> Point {
        match key.checked_sub(25).filter(|_| self.column_count == 5) {
            Some(last) => Point::new(LAST_ROW_COLUMNS[last], 5),
            None => Point::new(key as i32 % self.column_count, key as i32 / self.column_count),
        }
    }

    /// Returns the screen rectangle of the key at index `key`.
    pub fn key_area(self, key: usize) -> Rect {
        let width = (ALPHABET.w - MARGIN) / self.column_count;
        let height = ((Font::Large.height() + 4) * MAX_ROW_COUNT / self.row_count()).min(width);
        let grid = ALPHABET.centered(width * self.column_count, height * self.row_count());
        let cell = self.get_cell_position(key);
        Rect::new(grid.x + cell.x * width, grid.y + cell.y * height, width, height)
    }

    pub fn get_key_at(self, point: Point) -> Option<usize> {
        (0..self.key_count as usize).find(|&key| self.key_area(key).contains(point))
    }

    /// Returns the key next to `key` in `direction`. Horizontal moves follow reading order, and vertical moves wrap
    /// within a column.
    pub fn find_neighbor(self, key: usize, direction: Point) -> usize {
        const Z: usize = 25;
        // When Z is the only key in the last row, Down from any key in the row above selects it.
        if self.key_count == 26 && self.column_count == 5 && direction.y == 1 && (20..Z).contains(&key) {
            return Z;
        }
        let from = self.get_cell_position(key);
        let distance = |&other: &usize| {
            let to = self.get_cell_position(other) - from;
            let cell_count = self.column_count * self.row_count();
            match direction.y {
                0 => Some((((to.y * self.column_count + to.x) * direction.x - 1).rem_euclid(cell_count), other)),
                _ => (to.x == 0).then(|| ((to.y * direction.y - 1).rem_euclid(self.row_count()), other)),
            }
        };
        (0..self.key_count as usize).filter_map(|other| distance(&other)).min().map_or(key, |(_, other)| other)
    }
}
