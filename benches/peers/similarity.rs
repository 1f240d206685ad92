//! Verifies that a peer library drew the same shapes as oxcade, by comparing their output pixels.

use anyhow::{Result, ensure};
use oxcade_core::prelude::*;

use crate::workload::Shape;

/// Returns an error unless `actual` matches `expected` within the tolerance for `shape`.
pub fn check_similarity(shape: &Shape, expected: &[u8], actual: &[u8]) -> Result<()> {
    let count_painted = |pixels: &[u8]| pixels.iter().filter(|&&color| color != 0).count();
    ensure!(count_painted(actual) > 0, "the output is blank");
    let coverage_percent = count_painted(actual) * 100 / count_painted(expected);
    match shape {
        // The libraries round the edges of these shapes differently.
        Shape::Line
        | Shape::Circle { .. }
        | Shape::FilledCircle { .. }
        | Shape::FilledTriangle
        | Shape::Ellipse { .. }
        | Shape::Rotated { .. }
        | Shape::Scaled { .. }
        | Shape::GroundMap { .. }
        | Shape::GroundSprite { .. } => {
            ensure!((80..=110).contains(&coverage_percent), "it paints {coverage_percent}% as many pixels");
            let unmatched_count = count_unmatched_pixels(expected, actual) + count_unmatched_pixels(actual, expected);
            ensure!(
                unmatched_count * 100 <= count_painted(expected),
                "{unmatched_count} pixels are displaced by more than one pixel"
            );
        }
        // Two peers use their own fonts, which are no larger than oxcade's.
        Shape::Text { .. } => {
            ensure!((60..=110).contains(&coverage_percent), "it paints {coverage_percent}% as many pixels")
        }
        _ => ensure!(expected == actual, "the output pixels differ"),
    }
    Ok(())
}

/// Counts the non-zero `pixels` that have no pixel of the same colour in their 3x3 neighbourhood in `other`.
fn count_unmatched_pixels(pixels: &[u8], other: &[u8]) -> usize {
    let index = |point: Point| (point.y * WIDTH + point.x) as usize;
    let neighbors = |point: Point| Rect::new(point.x - 1, point.y - 1, 3, 3).intersection(SCREEN).points();
    let is_matched = |point: Point| neighbors(point).any(|neighbor| other[index(neighbor)] == pixels[index(point)]);
    SCREEN.points().filter(|&point| pixels[index(point)] != 0 && !is_matched(point)).count()
}
