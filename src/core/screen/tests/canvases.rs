//! Tests of sprite regions, sprite pixel access and off-screen canvases.

use crate::prelude::*;

use super::reference::{ReferenceImage, to_local_point, widen_point};
use super::trial::run_trials;

#[test]
fn sprite_part_matches_reference() {
    run_trials(80, |trial| {
        let art = ReferenceImage::random(&mut trial.rng, 90, 40);
        let sprite = Sprite::from_art(&art.to_art_text()).unwrap();
        let to = trial.random_point();
        let part = Rect::new(
            trial.random_number(-9, 90),
            trial.random_number(-9, 40),
            trial.random_length(),
            trial.random_length(),
        );
        trial.assert_image(
            (part, to),
            |screen| screen.sprite_part(&sprite, part, to.x, to.y),
            |pixel| {
                let (dx, dy) = to_local_point(widen_point(to), (part.w.into(), part.h.into()), pixel)?;
                art.get_pixel((0, 0), 1, (dx + i128::from(part.x), dy + i128::from(part.y)))
            },
        );
    });
}

#[test]
fn sprite_get_pixel_matches_source() {
    let art = ReferenceImage::random(&mut Rng::new(0), 7, 5);
    let sprite = Sprite::from_art(&art.to_art_text()).unwrap();
    for point in Rect::new(-2, -2, 11, 9).points().chain([Point::new(i32::MIN, 0), Point::new(0, i32::MAX)]) {
        assert_eq!(sprite.get_pixel(point.x, point.y), art.get_pixel((0, 0), 1, widen_point(point)));
    }
}

fn draw_scene(screen: &mut Screen) {
    screen.fill_circle(320, 180, 150, Color::GREEN);
    screen.with_dither(Dither::level(5), |screen| screen.fill_rect(Rect::new(-9, 170, 999, 30), Color::RED));
    screen.text("Across the seam", 290, 176, Color::WHITE);
}

#[test]
fn canvas_matches_screen_at_any_size() {
    for (width, height) in [(1, 1), (320, 180), (333, 190), (650, 370)] {
        let mut canvas = Canvas::new(width, height);
        canvas.draw(draw_scene);
        let mut direct = Screen::new();
        let mut copied = Screen::new();
        direct.with_camera(160, 92, |screen| screen.with_clip(Rect::new(0, 0, width, height), draw_scene));
        copied.sprite(&canvas, -160, -92);
        assert!(direct.indices() == copied.indices(), "{width}x{height}");
    }
    assert_eq!(Canvas::new(i32::MIN, i32::MAX).size(), Point::new(1, 4096));
}

#[test]
fn canvas_preserves_transparency_and_clones_are_independent() {
    let mut canvas = Canvas::new(3, 1);
    canvas.draw(|screen| screen.line(0, 0, 1, 0, Color::RED));
    let snapshot = canvas.clone();
    canvas.erase(|screen| screen.pixel(0, 0, Color::SAND));
    canvas.draw(|screen| {
        screen.darken(SCREEN);
        assert_eq!([0, 1, 3].map(|x| screen.get_pixel(x, 0)), [None, Some(Color::CRIMSON), None]);
    });
    let pixels = |canvas: &Canvas| [0, 1, 2].map(|x| canvas.get_pixel(x, 0));
    assert_eq!(pixels(&canvas), [None, Some(Color::CRIMSON), None]);
    assert_eq!(pixels(&snapshot), [Some(Color::RED), Some(Color::RED), None]);
}
