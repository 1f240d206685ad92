//! Splits a sprite sheet into cells.

use crate::{Error, Image, Result};

/// The maximum number of cells in a sheet: those of 8x8 pixels in an image of the maximum area.
const MAX_CELL_COUNT: usize = 1 << 18;

/// The cell layout of a sprite sheet. All lengths are in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The width of a cell.
    pub width: usize,
    /// The height of a cell.
    pub height: usize,
    /// The offset of the first row and the first column.
    pub margin: usize,
    /// The distance between adjacent cells.
    pub spacing: usize,
}

impl Grid {
    /// Returns the cells of each of `frames` in row-major order. It is an error if opaque pixels lie outside the grid.
    pub fn split_frames(self, frames: Vec<Image>) -> Result<Vec<Image>> {
        let cell_count: usize =
            frames.iter().map(|frame| self.count_cells(frame)).map(|(columns, rows)| columns * rows).sum();
        if cell_count > MAX_CELL_COUNT {
            let message = format!("it has {cell_count} cells of {}x{}", self.width, self.height);
            return Err(Error::new(&frames[0].file, message).hint(format!("a sheet may have {MAX_CELL_COUNT} cells")));
        }
        let mut cells = Vec::new();
        for frame in frames {
            cells.extend(self.split_sheet(&frame)?);
        }
        Ok(cells)
    }

    fn split_sheet(self, sheet: &Image) -> Result<Vec<Image>> {
        let Self { width, height, margin, spacing } = self;
        let (columns, rows) = self.count_cells(sheet);
        // The trailing margin and one trailing spacing are optional.
        let end = |count: usize, cell: usize| margin + count * (cell + spacing) + margin;
        let (right, bottom) = (end(columns, width), end(rows, height));
        let is_outside_grid = |index: usize| index % sheet.width >= right || index / sheet.width >= bottom;
        let fits = right >= sheet.width && bottom >= sheet.height;
        let has_pixels_outside_grid =
            || sheet.pixels.iter().enumerate().any(|(index, pixel)| pixel[3] > 0 && is_outside_grid(index));
        if columns * rows > 0 && (fits || !has_pixels_outside_grid()) {
            return Ok(self.extract_whole_cells(sheet));
        }
        let gaps =
            if margin + spacing > 0 { format!(" with margin {margin} and spacing {spacing}") } else { "".into() };
        let message = format!("{}x{} does not divide into {width}x{height} cells{gaps}", sheet.width, sheet.height);
        Err(Error::new(&sheet.file, message)
            .hint("`.cells(w, h)` is the size of one cell; a border needs `.margin(n)`, and gaps need `.spacing(n)`"))
    }

    /// Returns every complete cell of `sheet` and ignores the remainder, as Tiled does for a tile set.
    pub(crate) fn extract_whole_cells(self, sheet: &Image) -> Vec<Image> {
        let (columns, rows) = self.count_cells(sheet);
        let cell = |index: usize| {
            let left = self.margin + index % columns * (self.width + self.spacing);
            sheet.crop(left, self.margin + index / columns * (self.height + self.spacing), self.width, self.height)
        };
        (0..columns * rows).map(cell).collect()
    }

    /// Returns the number of complete columns and rows in `sheet`.
    pub(crate) fn count_cells(self, sheet: &Image) -> (usize, usize) {
        let count_along_axis = |length: usize, cell: usize| match cell {
            0 => 0,
            _ => (length + self.spacing).saturating_sub(self.margin) / (cell + self.spacing),
        };
        (count_along_axis(sheet.width, self.width), count_along_axis(sheet.height, self.height))
    }
}
