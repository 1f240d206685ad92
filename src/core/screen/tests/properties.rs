//! Property tests of every draw call against the reference, with random scopes and extreme arguments.
//!
//! They also bound running time: a call that iterated over its unclipped shape would take seconds per extreme case.

use crate::prelude::*;

use super::reference::{self, ReferenceImage, is_on_outline, to_local_point, widen_point};
use super::trial::{NOISE, Trial, run_trials};

#[test]
fn clear_respects_scopes() {
    run_trials(40, |trial| trial.assert_shape("clear", |screen, color| screen.clear(color), |_| true));
}

#[test]
fn pixel_matches_reference() {
    run_trials(40, |trial| {
        let mut points: Vec<Point> = (0..200).map(|_| trial.random_point()).collect();
        points.sort();
        trial.assert_shape(
            "pixels",
            |screen, color| {
                for point in &points {
                    screen.pixel(point.x, point.y, color);
                }
            },
            |pixel| points.binary_search_by_key(&pixel, |&point| widen_point(point)).is_ok(),
        );
    });
}

#[test]
fn get_pixel_follows_the_camera_and_ignores_the_clip() {
    let mut screen = NOISE.clone();
    for (x, y) in [(0, 0), (-7, 30), (i32::MAX - 400, i32::MIN + 400)] {
        screen.with_clip(Rect::default(), |screen| {
            screen.with_camera(x, y, |screen| {
                for point in SCREEN.inset(-2).points() {
                    let index = || NOISE.indices()[(point.y * WIDTH + point.x) as usize];
                    let expected = SCREEN.contains(point).then(|| Color::new(index()));
                    assert_eq!(screen.get_pixel(x + point.x, y + point.y), expected);
                }
                assert_eq!(screen.get_pixel(i32::MIN, i32::MAX), None);
            });
        });
    }
}

/// Returns the endpoints of a line that usually crosses the screen, even if they are far outside it.
fn generate_endpoints(trial: &mut Trial) -> (Point, Point) {
    let (midpoint, half_length) =
        (trial.random_point(), Point::new(trial.random_number(-200, 200), trial.random_number(-200, 200)));
    (midpoint - half_length, midpoint + half_length + Point::new(trial.rng.below(3), trial.rng.below(3)))
}

#[test]
fn lines_match_the_reference() {
    run_trials(240, |trial| {
        let (a, mut b) = generate_endpoints(trial);
        if trial.rng.chance(10) {
            b.y = a.y;
        }
        let covers = |pixel| reference::is_on_line(widen_point(a), widen_point(b), pixel);
        trial.assert_shape((a, b), |screen, color| screen.line(a.x, a.y, b.x, b.y, color), covers);
    });
}

#[test]
fn unclipped_lines_match_the_reference() {
    let mut rng = Rng::new(0);
    let mut screen = Screen::new();
    for _ in 0..3000 {
        // Short lines have a routine of their own.
        let area = if rng.chance(50) { SCREEN } else { SCREEN.centered(36, 36) };
        let [a, b] = [(); 2].map(|()| area.corner() + Point::new(rng.below(area.w), rng.below(area.h)));
        screen.clear(Color::INK);
        screen.line(a.x, a.y, b.x, b.y, Color::RED);
        let painted = (0..).zip(screen.indices()).filter(|pixel| *pixel.1 != 0);
        let matching_count = painted
            .filter(|&(index, _)| reference::is_on_line(widen_point(a), widen_point(b), (index % 320, index / 320)))
            .count();
        assert_eq!(matching_count as i32, (a.x - b.x).abs().max((a.y - b.y).abs()) + 1, "{a:?} to {b:?}");
    }
}

#[test]
fn lines_near_the_screen_round_like_the_reference_under_a_clip() {
    let mut rng = Rng::new(1);
    let mut screen = Screen::new();
    for _ in 0..1500 {
        let [a, b] = [(); 2].map(|()| Point::new(rng.range(-100..=420), rng.range(-100..=420)));
        let clip = Rect::new(rng.below(WIDTH - 40), rng.below(HEIGHT - 40), 40, 40);
        screen.clear(Color::INK);
        screen.with_clip(clip, |screen| screen.line(a.x, a.y, b.x, b.y, Color::RED));
        let is_on_line = |&point: &Point| reference::is_on_line(widen_point(a), widen_point(b), widen_point(point));
        let expected: Vec<Point> = clip.points().filter(is_on_line).collect();
        assert!(expected.iter().all(|point| screen.get_pixel(point.x, point.y) == Some(Color::RED)), "{a:?} to {b:?}");
        assert_eq!(screen.indices().iter().filter(|&&index| index != 0).count(), expected.len(), "{a:?} to {b:?}");
    }
}

#[test]
fn longest_lines_round_exactly_near_ties() {
    // With a slope near 1/2, the last steps are near rounding ties, after 2^32 steps of accumulated error.
    let mut rng = Rng::new(0);
    for _ in 0..400 {
        let (a, right) = (Point::new(i32::MIN, 0), i32::MAX - rng.below(1 << 20));
        let rise = (right.abs_diff(a.x) / 2 - 1) as i32 + rng.below(3).min(i32::MAX - right);
        let b = Point::new(right, if rng.chance(50) { rise } else { -rise });
        let mut screen = Screen::new();
        screen.with_camera(-9, -9, |screen| {
            screen.with_camera(b.x, b.y, |screen| {
                screen.line(a.x, a.y, b.x, b.y, Color::RED);
                for point in Rect::new(-9, -9, 10, 19).points().map(|offset| b + offset) {
                    let painted = screen.get_pixel(point.x, point.y) == Some(Color::RED);
                    assert_eq!(
                        painted,
                        reference::is_on_line(widen_point(a), widen_point(b), widen_point(point)),
                        "{point:?} on the way to {b:?}"
                    );
                }
            });
        });
    }
}

#[test]
fn triangles_match_the_reference() {
    run_trials(160, |trial| {
        let (mut a, mut b) = generate_endpoints(trial);
        let c = trial.random_point();
        for corner in [&mut a, &mut b] {
            if trial.rng.chance(25) {
                corner.y = c.y;
            }
        }
        let covers = |pixel| reference::is_in_triangle([a, b, c].map(widen_point), pixel);
        trial.assert_shape((a, b, c), |screen, color| screen.fill_triangle(a, b, c, color), covers);
    });
    run_trials(20, |trial| {
        let [a, b, c] = [(); 3].map(|()| trial.random_point());
        let covers = |pixel| {
            [(a, b), (b, c), (c, a)]
                .iter()
                .any(|edge| reference::is_on_line(widen_point(edge.0), widen_point(edge.1), pixel))
        };
        trial.assert_shape((a, b, c), |screen, color| screen.triangle(a, b, c, color), covers);
    });
}

#[test]
fn rectangles_match_the_reference() {
    run_trials(120, |trial| {
        let area = trial.random_rect();
        let covers = |pixel| reference::is_in_rect(area, pixel);
        trial.assert_shape(area, |screen, color| screen.fill_rect(area, color), covers);
        trial.assert_shape(area, |screen, color| screen.rect(area, color), |pixel| is_on_outline(covers, pixel));
    });
}

#[test]
fn rounded_rectangles_match_the_reference() {
    run_trials(120, |trial| {
        let case @ (area, radius) = (trial.random_rect(), trial.random_length());
        let covers = |pixel| reference::is_in_round_rect(area, radius, pixel);
        trial.assert_shape(case, |screen, color| screen.fill_round_rect(area, radius, color), covers);
        trial.assert_shape(
            case,
            |screen, color| screen.round_rect(area, radius, color),
            |pixel| is_on_outline(covers, pixel),
        );
    });
}

/// Returns a random ellipse centre such that either the centre or the ellipse's edge is near the screen.
fn generate_center(trial: &mut Trial, rx: i32, ry: i32) -> Point {
    let degrees = trial.rng.below(8) * 45;
    trial.random_point()
        + if trial.rng.chance(50) { Point::new(cos(degrees, rx), sin(degrees, ry)) } else { Point::ZERO }
}

#[test]
fn circles_match_the_reference() {
    run_trials(140, |trial| {
        let radius = trial.random_length();
        let case @ (point @ Point { x, y }, _) = (generate_center(trial, radius, radius), radius);
        let covers = |pixel| reference::is_in_ellipse(widen_point(point), (radius.into(), radius.into()), pixel);
        trial.assert_shape(case, |screen, color| screen.fill_circle(x, y, radius, color), covers);
        trial.assert_shape(
            case,
            |screen, color| screen.circle(x, y, radius, color),
            |pixel| is_on_outline(covers, pixel),
        );
    });
}

#[test]
fn ellipses_match_the_reference() {
    run_trials(140, |trial| {
        let (rx, ry) = (trial.random_length(), trial.random_length());
        let case @ (point @ Point { x, y }, ..) = (generate_center(trial, rx, ry), rx, ry);
        let covers = |pixel| reference::is_in_ellipse(widen_point(point), (rx.into(), ry.into()), pixel);
        trial.assert_shape(case, |screen, color| screen.fill_ellipse(x, y, rx, ry, color), covers);
        trial.assert_shape(
            case,
            |screen, color| screen.ellipse(x, y, rx, ry, color),
            |pixel| is_on_outline(covers, pixel),
        );
    });
}

#[test]
fn sprites_match_the_reference_in_every_pose_and_scale() {
    run_trials(280, |trial| {
        let [width, height] = [(); 2].map(|()| trial.random_length().clamp(1, 140));
        let mut art = ReferenceImage::random(&mut trial.rng, width, height);
        let sprite = Sprite::from_art(&art.to_art_text()).unwrap();
        let mut pose = Pose::UPRIGHT;
        for _ in 0..trial.rng.below(4) {
            let quarters = trial.random_number(-4, 4);
            pose = pose.turn(quarters);
            for _ in 0..quarters.rem_euclid(4) {
                art.rotate_clockwise();
            }
            let (flip_x, flip_y) = (trial.rng.chance(50), trial.rng.chance(50));
            pose = pose.flip_x(flip_x).flip_y(flip_y);
            if flip_x {
                art.flip_x();
            }
            if flip_y {
                art.flip_y();
            }
        }
        let scale = if trial.rng.chance(50) { 1 } else { trial.random_length() };
        let corner = trial.random_point();
        let draw = |screen: &mut Screen| screen.sprite_with(&sprite, corner.x, corner.y, pose.scale(scale));
        trial.assert_image((width, height, corner, pose, scale), draw, |pixel| {
            art.get_pixel(widen_point(corner), scale.into(), pixel)
        });
    });
}

#[test]
fn wide_opaque_sprite_matches_the_reference() {
    run_trials(60, |trial| {
        let width = *trial.rng.pick(&[129, 320, 320, 400]).unwrap();
        let art = ReferenceImage::from_fn(width, 30, |_, _| Some(trial.random_color()));
        let sprite = Sprite::from_art(&art.to_art_text()).unwrap();
        let mut corner = trial.random_point();
        if trial.rng.chance(50) {
            corner.x = trial.screen_to_world(0, 0).x;
        }
        let draw = |screen: &mut Screen| screen.sprite(&sprite, corner.x, corner.y);
        trial.assert_image((width, corner), draw, |pixel| art.get_pixel(widen_point(corner), 1, pixel));
    });
}

#[test]
fn tile_maps_match_the_reference_at_every_tile_size() {
    run_trials(160, |trial| {
        let [width, height] = [(); 2].map(|()| [8, 16, trial.rng.range(1..=9), trial.rng.range(1..=90)]);
        let (width, height) = (*trial.rng.pick(&width).unwrap(), *trial.rng.pick(&height).unwrap());
        let art = ReferenceImage::random(&mut trial.rng, width * 3, height);
        let sheet = Box::leak(Box::new(Sheet::art(width, height, art.to_art_text().leak())));
        let (columns, rows) = (trial.rng.range(1..=600 / width), trial.rng.range(1..=300 / height));
        // `d` is in the legend but has no sprite, and `e` is not in the legend.
        let mut cell = |_| b'a' + trial.rng.below(5) as u8;
        let cells: Vec<Vec<u8>> = (0..rows).map(|_| (0..columns).map(&mut cell).collect()).collect();
        let map = TileMap::new(sheet, "abcd", str::from_utf8(&cells.join(&b'\n')).unwrap());
        let corner = trial.random_point() - Point::new(width * columns / 2, height * rows / 2);
        let size = (i128::from(width * columns), i128::from(height * rows));
        trial.assert_image(
            (width, height, columns, rows, corner),
            |screen| screen.map(&map, corner.x, corner.y),
            |pixel| {
                let (x, y) = to_local_point(widen_point(corner), size, pixel).map(|(x, y)| (x as usize, y as usize))?;
                let (width, height) = (width as usize, height as usize);
                let sprite = usize::from(cells[y / height][x / width] - b'a');
                *art.0[y % height].get(sprite * width + x % width)?
            },
        );
    });
}

#[test]
fn darken_modifies_existing_pixels_and_ignores_remap() {
    run_trials(80, |trial| {
        let area = trial.random_rect();
        trial.assert_effect(
            area,
            |screen| screen.darken(area),
            |pixel, previous| reference::is_in_rect(area, pixel).then(|| previous.darker()),
        );
    });
}

#[test]
fn copy_clips_area_to_source_screen() {
    run_trials(100, |trial| {
        let (x, y) = (trial.random_number(-30, WIDTH), trial.random_number(-30, HEIGHT));
        let area = Rect::new(x, y, trial.random_length(), trial.random_length());
        let to = trial.random_point();
        let mut other = NOISE.clone();
        other.fade(trial.random_color(), trial.rng.below(2) * 40);
        let nearest_colors: Vec<Color> =
            Color::all().map(|color| Palette::DEFAULT.nearest(other.palette().rgb(color))).collect();
        trial.assert_image(
            (area, to),
            |screen| screen.copy(&other, area, to.x, to.y),
            |pixel| {
                let (dx, dy) = to_local_point(widen_point(to), (area.w.into(), area.h.into()), pixel)?;
                let [x, y] = [dx + i128::from(x), dy + i128::from(y)].map(|coordinate| i32::try_from(coordinate).ok());
                other.get_pixel(x?, y?).map(|source_color| nearest_colors[usize::from(source_color.index())])
            },
        );
    });
}
