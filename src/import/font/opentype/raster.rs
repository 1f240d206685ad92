//! Converts an outline to one-bit pixels, with the nonzero winding rule and dropout control.

use std::path::Path;

use super::outline::{Outline, X_AXIS, Y_AXIS};
use crate::Image;
use crate::font::model::{FOREGROUND, Glyph};

/// Rasterizes `outline`, which is in pixels. A pixel is set if its centre is inside.
pub(super) fn rasterize_outline(path: &Path, outline: &Outline, advance: i32) -> Glyph {
    let ranges = [X_AXIS, Y_AXIS].map(|axis| outline.find_range(axis));
    let origin = ranges.map(|(min, _)| min.floor());
    let size = ranges.map(|(min, max)| ((max.ceil() - min.floor()) as usize).max(1));
    let mut image = Image::blank(path, size[X_AXIS], size[Y_AXIS]);
    let locate_pixel = |axis: usize, position: f64, line: usize| {
        let position = (position as usize).min(size[axis] - 1);
        let (x, y) = if axis == X_AXIS { (position, line) } else { (line, position) };
        (size[Y_AXIS] - 1 - y) * size[X_AXIS] + x
    };
    let spans = [X_AXIS, Y_AXIS].map(|axis| list_spans(outline, axis, origin, size[1 - axis]));
    for &(line, start, end) in &spans[X_AXIS] {
        for x in start.round() as usize..end.round() as usize {
            image.pixels[locate_pixel(X_AXIS, x as f64, line)] = FOREGROUND;
        }
    }
    // A stroke that passes between two pixel centres would leave a gap, so it sets the nearer pixel.
    for axis in [X_AXIS, Y_AXIS] {
        for &(line, start, end) in spans[axis].iter().filter(|(_, start, end)| start.round() == end.round()) {
            let neighbors = [start.round() - 1.0, start.round()].map(|position| locate_pixel(axis, position, line));
            if end - start > 0.15 && neighbors.iter().all(|&index| image.pixels[index] != FOREGROUND) {
                image.pixels[locate_pixel(axis, (start + end) / 2.0, line)] = FOREGROUND;
            }
        }
    }
    Glyph::new(&image, (origin[X_AXIS] as i32, -(origin[Y_AXIS] as i32) - size[Y_AXIS] as i32), advance)
}

/// Scans `line_count` lines of pixel centres along `axis`. Returns the line, the start and the end of each span that
/// is inside `outline`, relative to `origin`.
fn list_spans(outline: &Outline, axis: usize, origin: [f64; 2], line_count: usize) -> Vec<(usize, f64, f64)> {
    let across = 1 - axis;
    let mut crossings = vec![Vec::new(); line_count];
    for (start, end) in outline.segments() {
        let (from, to) = (start[across] - origin[across], end[across] - origin[across]);
        let lines = from.min(to).round() as usize..from.max(to).round() as usize;
        for (line, line_crossings) in lines.clone().zip(&mut crossings[lines]) {
            let position = start[axis] + (end[axis] - start[axis]) * (line as f64 + 0.5 - from) / (to - from);
            line_crossings.push((position - origin[axis], if to > from { 1 } else { -1 }));
        }
    }
    let mut spans = Vec::new();
    for (line, mut line_crossings) in crossings.into_iter().enumerate() {
        line_crossings.sort_by(|first, second| first.0.total_cmp(&second.0));
        let mut winding = 0;
        let mut start = 0.0;
        for (position, direction) in line_crossings {
            if winding == 0 {
                start = position;
            }
            winding += direction;
            if winding == 0 {
                spans.push((line, start, position));
            }
        }
    }
    spans
}
