//! Recognizes a pixel font: one whose outlines are made of squares on a grid.

use std::collections::BTreeSet;

use ttf_parser::{Face, GlyphId};

use super::outline::{Outline, X_AXIS, Y_AXIS};
use super::{FONT_SIZES, find_outline};

/// The distance from a grid line, in cells, within which an edge is on it. Some fonts have gaps between their pixels.
const GRID_TOLERANCE: f64 = 0.15;

/// Returns the em size at which each square of `face` is one pixel. It need not be an integer.
///
/// It measures the ASCII letters and digits, or some of `other_ids` if there are none.
pub(super) fn detect_native_size(face: &Face, other_ids: impl Iterator<Item = GlyphId>) -> Option<f64> {
    let characters = ('0'..='z').filter(char::is_ascii_alphanumeric);
    let mut outlines: Vec<Outline> = characters.filter_map(|character| find_outline(face, character)).collect();
    if outlines.is_empty() {
        outlines = other_ids.filter_map(|id| Outline::read(face, id)).take(60).collect();
    }
    let offsets: Vec<Vec<i64>> = outlines.iter().filter_map(list_edge_offsets).collect();
    if offsets.len() * 10 < outlines.len() * 9 {
        return None;
    }
    let offsets = offsets.concat();
    let em = f64::from(face.units_per_em());
    let candidates = BTreeSet::from_iter(&offsets).into_iter().rev().map(|&offset| offset as f64);
    let count_cells = |offset: i64, cell_size: f64| (offset as f64 / cell_size).round();
    let is_grid = |&cell_size: &f64| {
        let is_off_grid =
            |&&offset: &&i64| (offset as f64 / cell_size - count_cells(offset, cell_size)).abs() > GRID_TOLERANCE;
        offsets.iter().filter(is_off_grid).nth(offsets.len() / 30).is_none()
    };
    let cell_size = candidates.take_while(|&cell_size| em / cell_size <= 64.5).find(is_grid)?;
    // Coordinates are integers, so the mean is more precise than any one cell.
    let cell_count: f64 = offsets.iter().map(|&offset| count_cells(offset, cell_size)).sum();
    Some(em * cell_count / offsets.iter().sum::<i64>() as f64)
        .filter(|size| FONT_SIZES.contains(&(size.round() as i32)))
}

/// Returns the distinct distances of the edges from the left and from the bottom, unless an edge is oblique.
fn list_edge_offsets(outline: &Outline) -> Option<Vec<i64>> {
    let origin = [X_AXIS, Y_AXIS].map(|axis| outline.find_range(axis).0);
    let mut offsets = BTreeSet::new();
    for (start, end) in outline.segments() {
        let [width, height] = [X_AXIS, Y_AXIS].map(|axis| (end[axis] - start[axis]).abs());
        if width.min(height) > 0.1 * width.max(height) {
            return None;
        }
        let axis = if width < height { X_AXIS } else { Y_AXIS };
        offsets.insert((axis, (start[axis] - origin[axis]).round() as i64));
    }
    Some(offsets.into_iter().map(|(_, offset)| offset).filter(|&offset| offset > 0).collect())
}
