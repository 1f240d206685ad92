//! Small sprites and circles are drawn as stamps. These tests move them across every edge of several clip rectangles.

use super::trial::NOISE;
use crate::prelude::*;

/// The whole screen, its corners, and rectangles that are smaller than a stamp.
const CLIPS: [Rect; 5] =
    [SCREEN, Rect::new(0, 0, 16, 12), Rect::new(300, 160, 20, 20), Rect::new(50, 50, 15, 40), Rect::new(9, 9, 30, 3)];

/// Asserts that `draw` and `draw_reference` write the same pixels at each position near two corners of each clip.
fn assert_same_at_edges(draw: impl Fn(&mut Screen, Point), draw_reference: impl Fn(&mut Screen, Point)) {
    for clip in CLIPS {
        let (mut actual, mut expected) = (NOISE.clone(), NOISE.clone());
        for corner in [clip.corner(), Point::new(clip.right(), clip.bottom())] {
            for position in Rect::new(corner.x - 19, corner.y - 19, 30, 30).points() {
                actual.with_clip(clip, |screen| draw(screen, position));
                expected.with_clip(clip, |screen| draw_reference(screen, position));
                assert!(actual.indices() == expected.indices(), "at {position:?} in {clip:?}");
            }
        }
    }
}

#[test]
fn small_sprites_are_clipped_exactly() {
    let mut rng = Rng::new(3);
    for (width, height) in [(1, 1), (8, 8), (5, 13), (16, 16), (16, 18)] {
        let rows: Vec<String> =
            (0..height).map(|_| (0..width).map(|_| ['.', 'a', 'k', '3'][rng.below(4) as usize]).collect()).collect();
        let sprite = Sprite::from_art(&rows.join("\n")).unwrap();
        let bounds = Rect::new(0, 0, width, height);
        for remap in [&[][..], &[(Color::RED, Color::SKY)]] {
            assert_same_at_edges(
                |screen, Point { x, y }| screen.with_remap(remap, |screen| screen.sprite(&sprite, x, y)),
                |screen, Point { x, y }| screen.with_remap(remap, |screen| screen.sprite_part(&sprite, bounds, x, y)),
            );
        }
    }
}

#[test]
fn small_circles_are_clipped_exactly() {
    for radius in -1..=8 {
        let get_color = |point: Point| Color::new((point.x + 7 * point.y) as u8);
        assert_same_at_edges(
            |screen, point| screen.fill_circle(point.x, point.y, radius, get_color(point)),
            |screen, point| screen.fill_ellipse(point.x, point.y, radius, radius, get_color(point)),
        );
    }
}
