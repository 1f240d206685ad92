//! The rows of a tile map. A decoded row stores only the span between its first and last tile.

use std::rc::Rc;

use super::Cell;

/// The cells of one row from column `start`. All other columns are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) start: usize,
    pub(super) cells: Rc<[Cell]>,
}

impl Row {
    #[inline]
    pub(super) fn get_cell(&self, column: usize) -> Cell {
        self.cells.get(column.wrapping_sub(self.start)).copied().unwrap_or(Cell::EMPTY)
    }

    /// Sets `column` to `cell`. If `column` is outside the stored span, the span grows to all `column_count` columns.
    pub(super) fn set_cell(&mut self, column: usize, cell: Cell, column_count: usize) {
        if column.wrapping_sub(self.start) >= self.cells.len() {
            *self = Self { start: 0, cells: (0..column_count).map(|column| self.get_cell(column)).collect() };
        }
        Rc::make_mut(&mut self.cells)[column - self.start] = cell;
    }
}

/// Expands `runs`, which are `(length, cell)` pairs in row-major order. Cells after the last run are empty.
///
/// Equal consecutive rows share their cells. The importer's memory limit assumes this layout.
pub(super) fn decode_rows(
    runs: impl Iterator<Item = (usize, Cell)>,
    column_count: usize,
    row_count: usize,
) -> Rc<[Row]> {
    let mut runs = runs.chain(std::iter::repeat((column_count, Cell::EMPTY)));
    let (mut remaining_length, mut cell) = (0, Cell::EMPTY);
    let mut previous_row = Row::default();
    let mut cells = Vec::new();
    let decode_row = |_| {
        let (mut start, mut column) = (0, 0);
        cells.clear();
        while column < column_count {
            if remaining_length == 0 {
                (remaining_length, cell) = runs.next().expect("repeat yields an infinite iterator");
            }
            let length = remaining_length.min(column_count - column);
            if cell != Cell::EMPTY {
                start = if cells.is_empty() { column } else { start };
                cells.resize(column - start, Cell::EMPTY);
                cells.resize(column - start + length, cell);
            }
            column += length;
            remaining_length -= length;
        }
        if start != previous_row.start || *cells != *previous_row.cells {
            previous_row = Row { start, cells: cells.as_slice().into() };
        }
        previous_row.clone()
    };
    (0..row_count).map(decode_row).collect()
}

/// Returns the heap size of `rows` in bytes, counting shared consecutive rows once.
pub(super) fn measure_rows(rows: &[Row]) -> usize {
    let distinct_rows = rows.chunk_by(|first, second| Rc::ptr_eq(&first.cells, &second.cells));
    size_of_val(rows) + distinct_rows.map(|shared| size_of_val(&*shared[0].cells)).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WALL: Cell = Cell { character: '#', sprite: 0 };

    #[test]
    fn decoded_rows_store_only_the_span_of_their_tiles() {
        let runs = [(3000, Cell::EMPTY), (2, WALL), (4094, Cell::EMPTY), (2, WALL)];
        let rows = decode_rows(runs.into_iter(), 4096, 4096);
        assert_eq!(measure_rows(&rows), 4096 * size_of::<Row>() + 2 * size_of::<Cell>());
        let walls = [2999, 3000, 3001, 3002].map(|column| rows[1].get_cell(column) == WALL);
        assert_eq!(walls, [false, true, true, false]);
    }

    #[test]
    fn setting_a_cell_outside_the_span_keeps_the_others() {
        let mut row = decode_rows([(2, Cell::EMPTY), (1, WALL)].into_iter(), 5, 1)[0].clone();
        row.set_cell(0, WALL, 5);
        row.set_cell(4, WALL, 5);
        assert_eq!((0..5).map(|column| row.get_cell(column).character).collect::<String>(), "#.#.#");
    }
}
