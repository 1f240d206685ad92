//! Tests of rotation, textured triangles and perspective against a per-pixel floating-point reference.
//!
//! The rasterizer uses fixed point, so a sample within a small tolerance of a texel boundary may use either texel.

use crate::prelude::*;

use super::assert_renders;
use super::reference::{ReferenceImage, WidePoint, widen_point};
use super::trial::{Trial, run_trials};

fn generate_sprite(trial: &mut Trial) -> (ReferenceImage, Sprite) {
    let [width, height] = [(); 2].map(|()| trial.random_length().clamp(1, 70));
    let art = ReferenceImage::random(&mut trial.rng, width, height);
    let sprite = Sprite::from_art(&art.to_art_text()).unwrap();
    (art, sprite)
}

/// Returns a number from `low` to `high`, usually with a fraction. With `extreme_percent`, it may be out of range.
fn generate_float(trial: &mut Trial, low: i32, high: i32) -> f64 {
    f64::from(trial.random_number(low, high)) + f64::from(trial.rng.range(-60..=99).max(0)) / 100.0
}

/// Returns the texels within `tolerance` of `u`, `v`, or `None` (any texel is valid) if `tolerance` is 0.5 or more.
fn find_nearby_texels((u, v): (f64, f64), tolerance: (f64, f64)) -> Option<[WidePoint; 4]> {
    let corner =
        |(du, dv): (f64, f64)| ((u + du * tolerance.0).floor() as i128, (v + dv * tolerance.1).floor() as i128);
    (tolerance.0.max(tolerance.1) < 0.5).then(|| [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(corner))
}

fn sample_wrapped(art: &ReferenceImage, (u, v): WidePoint) -> Option<Color> {
    art.get_pixel((0, 0), 1, (u.rem_euclid(art.0[0].len() as i128), v.rem_euclid(art.0.len() as i128)))
}

#[test]
fn transformed_sprites_match_reference() {
    run_trials(160, |trial| {
        let ((art, sprite), to) = (generate_sprite(trial), trial.random_point());
        let degrees =
            if trial.rng.chance(25) { f64::from(trial.rng.below(8) * 45) } else { generate_float(trial, -400, 400) };
        let zoom = [(); 2].map(|()| generate_float(trial, -3, 4).clamp(-4096.0, 4096.0));
        let mut transform = Transform::new().stretch(zoom[0], zoom[1]).rotate(degrees);
        let mut part = Rect::new(0, 0, sprite.size().x, sprite.size().y);
        if trial.rng.chance(40) {
            part = Rect::new(
                trial.random_number(-5, part.w),
                trial.random_number(-5, part.h),
                trial.random_length(),
                trial.random_length(),
            );
            transform = transform.part(part);
        }
        let mut pivot = [part.w, part.h].map(|length| f64::from(length) / 2.0);
        if trial.rng.chance(50) {
            pivot = [(); 2].map(|()| generate_float(trial, -20, 60));
            transform = transform.pivot(pivot[0], pivot[1]);
        }
        let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
        let draw = |screen: &mut Screen| screen.sprite_transformed(&sprite, to.x, to.y, transform);
        trial.assert_any_of((to, transform), draw, |pixel| {
            let from_pivot =
                |position: i128, to: i32, pivot: f64| (position - i128::from(to)) as f64 + 0.5 - pivot.rem_euclid(1.0);
            let (dx, dy) = (from_pivot(pixel.0, to.x, pivot[0]), from_pivot(pixel.1, to.y, pivot[1]));
            if zoom.contains(&0.0) {
                return Some([None; 4]);
            }
            let position = (pivot[0] + (dx * cos + dy * sin) / zoom[0], pivot[1] + (dy * cos - dx * sin) / zoom[1]);
            let tolerance = (dx.abs() + dy.abs()) / 131_000.0 + 0.002;
            let in_part = |(u, v): WidePoint| (0..part.w.into()).contains(&u) && (0..part.h.into()).contains(&v);
            let color = |position: WidePoint| {
                art.get_pixel((-i128::from(part.x), -i128::from(part.y)), 1, position).filter(|_| in_part(position))
            };
            let is_too_far = pivot.iter().any(|position| position.abs() > 30_000.0);
            find_nearby_texels(position, (tolerance, tolerance)).filter(|_| !is_too_far).map(|texels| texels.map(color))
        });
    });
}

#[test]
fn integer_zoom_and_right_angles_match_pose() {
    let mut rng = Rng::new(0);
    for _ in 0..200 {
        let (width, height) = (rng.range(1..=33), rng.range(1..=33));
        let sprite = Sprite::from_art(&ReferenceImage::random(&mut rng, width, height).to_art_text()).unwrap();
        let quarters = rng.range(-4..=4);
        let scale = rng.range(1..=5);
        let flip = rng.chance(50);
        let mut posed = Screen::new();
        let mut transformed = Screen::new();
        let transform = Transform::new().flip_x(flip).zoom(scale).rotate(quarters * 90).pivot(0, 0);
        transformed.sprite_transformed(&sprite, 160, 90, transform);
        let far_corner = Point::new(if flip { -width } else { width }, height) * scale;
        let far_corner =
            (0..quarters.rem_euclid(4)).fold(far_corner, |far_corner, _| Point::new(-far_corner.y, far_corner.x));
        let pose = Pose::UPRIGHT.flip_x(flip).turn(quarters).scale(scale);
        posed.sprite_with(&sprite, 160 + far_corner.x.min(0), 90 + far_corner.y.min(0), pose);
        assert!(posed.indices() == transformed.indices(), "{transform:?}");
    }
}

#[test]
fn odd_sized_sprite_rotates_about_center_pixel() {
    static ARROW: Sprite = Sprite::art("77a");
    let turned =
        |degrees| move |screen: &mut Screen| screen.sprite_transformed(&ARROW, 1, 1, Transform::new().rotate(degrees));
    assert_renders("... ##a ...", turned(0));
    assert_renders(".#. .#. .a.", turned(90));
    assert_renders("... a## ...", turned(180));
}

#[test]
fn non_finite_parameters_draw_nothing() {
    static DOT: Sprite = Sprite::art("7");
    for non_finite in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_renders(".", |screen| {
            let base = Transform::new();
            for transform in [base.rotate(non_finite), base.zoom(f32::NAN), base.zoom(0), base.pivot(non_finite, 0)] {
                screen.sprite_transformed(&DOT, 9, 9, transform);
            }
            let base = Perspective::new(0, 0, 9);
            for view in [
                Perspective::new(non_finite, 0, 9),
                Perspective::new(0, 0, non_finite),
                base.facing(non_finite),
                base.horizon(non_finite),
            ] {
                screen.sprite_in_perspective(&DOT, view.repeating());
            }
        });
    }
}

#[test]
fn textured_triangles_match_reference() {
    run_trials(140, |trial| {
        let (art, sprite) = generate_sprite(trial);
        let mut corners = [(); 3].map(|()| trial.random_point());
        corners[0].y = corners[usize::from(trial.rng.chance(25))].y;
        let from = [(); 3].map(|()| Point::new(trial.random_number(-20, 90), trial.random_number(-20, 90)));
        let [a, b, c] = corners.map(widen_point);
        trial.assert_any_of(
            (corners, from),
            |screen| screen.textured_triangle(&sprite, corners, from),
            |(x, y)| {
                let edge_function = |(p, q): (WidePoint, WidePoint)| {
                    (q.0 - p.0) * (2 * (y - p.1) + 1) - (q.1 - p.1) * (2 * (x - p.0) + 1)
                };
                let edges = [(b, c), (c, a), (a, b)];
                let mut position = (0.0, 0.0);
                let total: i128 = edges.map(edge_function).iter().sum();
                for (edge, from) in edges.into_iter().zip(from) {
                    // Fill rule: a pixel centre exactly on an edge is treated as slightly to its right.
                    if total == 0
                        || (edge_function(edge) * total.signum(), (edge.0.1 - edge.1.1) * total.signum()) < (0, 0)
                    {
                        return Some([None; 4]);
                    }
                    let weight = edge_function(edge) as f64 / total as f64;
                    position = (position.0 + weight * f64::from(from.x), position.1 + weight * f64::from(from.y));
                }
                find_nearby_texels(position, (0.021, 0.021))
                    .map(|texels| texels.map(|position| sample_wrapped(&art, position)))
            },
        );
    });
}

#[test]
fn adjacent_triangles_have_no_seam_or_texture_bleed() {
    let mut rng = Rng::new(0);
    let framed = Sprite::from_art("aaaa\na77a\na77a\naaaa").unwrap();
    for _ in 0..200 {
        let (w, h) = (rng.range(1..=70), rng.range(1..=70));
        let sprite = Sprite::from_art(&ReferenceImage::random(&mut rng, w, h).to_art_text()).unwrap();
        let mut meshed = Screen::new();
        let mut copied = Screen::new();
        for half in [[(0, 0), (w, 0), (w, h)], [(0, 0), (0, h), (w, h)]] {
            meshed.textured_triangle(&sprite, half, half);
        }
        copied.sprite(&sprite, 0, 0);
        assert!(meshed.indices() == copied.indices(), "{w}x{h}");

        let corners = [(); 3].map(|()| (rng.below(WIDTH), rng.below(HEIGHT)));
        let mut screen = Screen::new();
        screen.textured_triangle(&framed, corners, [(1, 1), (3, 1), (3, 3)]);
        assert!(!screen.indices().contains(&Color::RED.index()), "{corners:?}");
    }
}

#[test]
fn perspective_map_and_sprite_match_reference() {
    run_trials(100, |trial| {
        let is_map = trial.rng.chance(60);
        let [w, h] = [(); 2].map(|()| if is_map { trial.rng.range(1..=20) } else { 1 });
        let tiles = ReferenceImage::random(&mut trial.rng, w * 9, h);
        let (columns, rows) = (trial.rng.range(1..=30) as usize, trial.rng.range(1..=30) as usize);
        // The sheet has no sprite 9.
        let cells: Vec<u8> = (0..columns * rows).map(|_| b'0' + trial.rng.below(10) as u8).collect();
        let text = cells.chunks(columns).collect::<Vec<_>>().join(&b'\n');
        let sheet = Box::leak(Box::new(Sheet::art(w, h, tiles.to_art_text().leak())));
        let map = TileMap::new(sheet, "0123456789", str::from_utf8(&text).unwrap());
        let (w, h) = (w as usize, h as usize);
        let art = ReferenceImage::from_fn(columns * w, rows * h, |x, y| {
            *tiles.0[y % h].get(usize::from(cells[y / h * columns + x / w] - b'0') * w + x % w)?
        });
        let sprite = Sprite::from_art(&art.to_art_text()).unwrap();

        let camera = (generate_float(trial, -9, (columns * w) as i32), generate_float(trial, -9, (rows * h) as i32));
        let [height, degrees, horizon, angle, far_distance] =
            [(-1, 30), (-400, 400), (-200, 150), (20, 140), (50, 3000)]
                .map(|(low, high)| generate_float(trial, low, high));
        let view = Perspective::new(camera.0, camera.1, height).facing(degrees).horizon(horizon);
        let view = view.field_of_view(angle).reach(far_distance);
        let repeats = trial.rng.chance(50);
        let view = if repeats { view.repeating() } else { view };
        let draw = |screen: &mut Screen| match is_map {
            true => screen.map_in_perspective(&map, view),
            false => screen.sprite_in_perspective(&sprite, view),
        };
        let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
        let focal_length = 160.0 / (angle.clamp(1.0, 179.0) / 2.0).to_radians().tan();
        trial.assert_any_of(view, draw, |(x, y)| {
            let scale = height / (y as f64 + 0.5 - horizon);
            let (depth, lateral) = (scale * focal_length, scale * (x as f64 + 0.5 - 160.0));
            if height <= 0.0 || scale <= 0.0 || depth > far_distance {
                return Some([None; 4]);
            }
            let position = (camera.0 + depth * cos - lateral * sin, camera.1 + depth * sin + lateral * cos);
            let color = |position: WidePoint| {
                if repeats { sample_wrapped(&art, position) } else { art.get_pixel((0, 0), 1, position) }
            };
            let texels = find_nearby_texels(position, (w as f64 / 380.0, h as f64 / 380.0));
            texels
                .filter(|_| position.0.abs().max(position.1.abs()).max(scale * 1e4) < 1e9)
                .map(|texels| texels.map(color))
        });
    });
}

#[test]
fn project_agrees_with_rendered_ground_plane() {
    let mut ground = Canvas::new(200, 200);
    ground.draw(|screen| screen.fill_circle(120, 70, 3, Color::RED));
    for degrees in [-80, -60, -40] {
        let view = Perspective::new(100, 110, 25).facing(degrees).horizon(20);
        let mut screen = Screen::new();
        screen.sprite_in_perspective(&ground, view);
        let (ground_point, zoom) = view.project(120.5, 70.5, 0).unwrap();
        assert_eq!(screen.get_pixel(ground_point.x, ground_point.y), Some(Color::RED));
        assert!((view.project(120.5, 70.5, 10).unwrap().0.y as f32 + 10.0 * zoom - ground_point.y as f32).abs() <= 1.0);
        assert_eq!([view.facing(degrees + 180).project(120, 70, 0), view.reach(30).project(120, 70, 0)], [None; 2]);
    }
}
