//! Run-length encodes the cells of a layer.

use super::budget::{Budget, Resource};
use super::model::IntPair;
use crate::Result;

/// Flags of an encoded cell. `TRANSPOSE` applies first.
pub(super) const MIRROR_X: u32 = 1;
pub(super) const MIRROR_Y: u32 = 2;
pub(super) const TRANSPOSE: u32 = 4;

/// A horizontal run of one tile. The field order makes spans sort in row-major order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub(super) y: i32,
    pub(super) x: i32,
    pub(super) length: i32,
    /// The result of [`encode_cell`].
    pub(super) cell: u32,
}

/// Returns `(tile_index + 1) * 8 + flags`. An empty cell is 0.
pub(super) fn encode_cell(tile_index: usize, flags: u32) -> u32 {
    (tile_index as u32 + 1) * 8 + flags
}

/// Encodes the part of `spans` that is inside the grid of `size` cells from `first_cell`, in row-major order.
///
/// Each run is a `u16` length and a `u32` cell, little-endian. Trailing empty cells are omitted.
pub(super) fn encode_runs(
    mut spans: Vec<Span>,
    first_cell: IntPair,
    size: IntPair,
    budget: &mut Budget,
) -> Result<Vec<u8>> {
    spans.retain_mut(|span| {
        let end = (span.x + span.length - first_cell.0).min(size.0);
        span.x = (span.x - first_cell.0).max(0);
        span.y -= first_cell.1;
        span.length = end - span.x;
        span.length > 0 && (0..size.1).contains(&span.y)
    });
    spans.sort_unstable();
    budget.reserve(Resource::StoredCells, count_stored_cells(&spans, size.1))?;
    let mut bytes = Vec::new();
    let mut cell_index = 0;
    for span in spans {
        let start = span.y * size.0 + span.x;
        // Where chunks overlap, the span that starts first is kept.
        for (end, cell) in [(start, 0), (start + span.length, span.cell)] {
            while cell_index < end {
                let length = u16::try_from(end - cell_index).unwrap_or(u16::MAX);
                bytes.extend_from_slice(&length.to_le_bytes());
                bytes.extend_from_slice(&cell.to_le_bytes());
                cell_index += i32::from(length);
            }
        }
    }
    Ok(bytes)
}

/// Returns the run-time size of a layer, in cells. A row that equals the previous one shares its cells.
fn count_stored_cells(sorted_spans: &[Span], row_count: i32) -> u64 {
    /// The size of a row's header, in cells.
    const ROW_OVERHEAD: u64 = 3;
    let mut cell_count = ROW_OVERHEAD * row_count as u64;
    let mut previous_row: &[Span] = &[];
    for row in sorted_spans.chunk_by(|first, second| first.y == second.y) {
        if !row.iter().map(|&span| Span { y: span.y - 1, ..span }).eq(previous_row.iter().copied()) {
            let end = row.iter().map(|span| span.x + span.length).max().unwrap_or(0);
            cell_count += (end - row[0].x) as u64;
        }
        previous_row = row;
    }
    cell_count
}
