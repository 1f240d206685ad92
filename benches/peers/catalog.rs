//! The list of workloads, and the seeded generators of their draw calls.

use oxcade_core::prelude::*;

use crate::workload::{Bitmap, COLOR_KEY, DrawCall, Shape, TILE_SIZE, Workload, WorkloadSet, generate_color};

const DEFAULT_CALL_COUNT: usize = 4096;
/// Single pixels need more calls, because a branch predictor can memorize which of [`DEFAULT_CALL_COUNT`] are clipped.
const PIXEL_CALL_COUNT: usize = 32_768;
/// The number of calls for workloads that cover the whole screen.
const FULL_SCREEN_CALL_COUNT: usize = 64;

/// Returns `count` calls from `generate_shape` at random positions. One in five crosses an edge of the screen.
fn scatter_calls(count: usize, mut generate_shape: impl FnMut(&mut Rng) -> ([Point; 3], Rect)) -> Vec<DrawCall> {
    let mut rng = Rng::new(1);
    let call = |_| {
        let (points, Rect { x, y, w, h }) = generate_shape(&mut rng);
        let mut corner = Point::new(rng.range(0..=WIDTH - w), rng.range(0..=HEIGHT - h));
        match rng.below(20) {
            0 => corner.x = -rng.range(1..=w - 1),
            1 => corner.y = -rng.range(1..=h - 1),
            2 => corner.x = WIDTH - w + rng.range(1..=w - 1),
            3 => corner.y = HEIGHT - h + rng.range(1..=h - 1),
            _ => {}
        }
        DrawCall { points: points.map(|point| point + corner - Point::new(x, y)), color: generate_color(&mut rng) }
    };
    (0..count).map(call).collect()
}

fn generate_box_calls(count: usize, area: Rect) -> Vec<DrawCall> {
    scatter_calls(count, |_| ([Point::ZERO; 3], area))
}

/// Returns randomly rotated shapes whose vertices are `radius` from the centre and `angle_step` degrees apart.
fn generate_polygon_calls(radius: i32, angle_step: i32) -> Vec<DrawCall> {
    scatter_calls(DEFAULT_CALL_COUNT, |rng| {
        let rotation = rng.below(360);
        let points = [0, 1, 2].map(|index| {
            Point::new(cos(rotation + index * angle_step, radius), sin(rotation + index * angle_step, radius))
        });
        let [mut xs, mut ys] = [points.map(|point| point.x), points.map(|point| point.y)];
        xs.sort();
        ys.sort();
        (points, Rect::new(xs[0], ys[0], xs[2] - xs[0] + 1, ys[2] - ys[0] + 1))
    })
}

pub fn build_workloads() -> Vec<Workload> {
    [build_common_workloads, build_edge_case_workloads, build_textured_workloads].iter().flat_map(|set| set()).collect()
}

fn generate_square_calls(side: i32) -> Vec<DrawCall> {
    generate_box_calls(DEFAULT_CALL_COUNT, Rect::new(0, 0, side, side))
}

fn generate_full_screen_calls(rng: &mut Rng) -> Vec<DrawCall> {
    let scroll = |_| {
        let corner = -Point::new(rng.below(99) | 1, rng.below(99) | 1);
        DrawCall { points: [corner; 3], color: generate_color(rng) }
    };
    (0..FULL_SCREEN_CALL_COUNT).map(scroll).collect()
}

fn generate_opaque_bitmap(width: i32, height: i32, rng: &mut Rng) -> Bitmap {
    Bitmap::from_fn(width, height, |_, _| generate_color(rng))
}

fn generate_text_calls(text: &str, count: usize) -> Vec<DrawCall> {
    generate_box_calls(count, Rect::new(0, 0, Font::Small.width(text), Font::Small.line_height()))
}

fn build_common_workloads() -> Vec<Workload> {
    let mut rng = Rng::new(0);
    let mut workloads = Vec::new();
    let mut add = |name: &str, shape, calls| {
        workloads.push(Workload { set: WorkloadSet::Common, name: name.into(), shape, calls })
    };
    let circle_calls = |radius: i32| generate_box_calls(DEFAULT_CALL_COUNT, Rect::new(0, 0, 1, 1).inset(-radius));
    let full_screen_calls = generate_full_screen_calls(&mut rng);

    add("clear", Shape::Clear, full_screen_calls.clone());
    add("pixel, 32,768 of them", Shape::Pixel, generate_box_calls(PIXEL_CALL_COUNT, Rect::new(0, 0, 1, 1)));
    add("line, 100 px", Shape::Line, generate_polygon_calls(50, 180));
    for side in [8, 64] {
        add(&format!("filled rectangle {side}x{side}"), Shape::FilledSquare { side }, generate_square_calls(side));
    }
    for radius in [4, 32] {
        add(&format!("filled circle r={radius}"), Shape::FilledCircle { radius }, circle_calls(radius));
    }
    add("circle outline r=32", Shape::Circle { radius: 32 }, circle_calls(32));
    add("filled triangle, 60 px sides", Shape::FilledTriangle, generate_polygon_calls(35, 120));
    for (suffix, flipped, remapped) in [("", false, false), (", flipped", true, false), (", remapped", false, true)] {
        for side in [8, 16, 64] {
            let art = Bitmap::generate_disc(side, &mut rng);
            add(
                &format!("sprite {side}x{side}{suffix}"),
                Shape::Sprite { art, flipped, remapped },
                generate_square_calls(side),
            );
        }
    }
    let tiles = (0..16).map(|_| generate_opaque_bitmap(TILE_SIZE, TILE_SIZE, &mut rng)).collect();
    let cells = Bitmap::from_fn(64, 40, |_, _| rng.below(16) as u8).0;
    add("tile map, full screen", Shape::Map { tiles, cells }, full_screen_calls.clone());
    let text = "The five boxing wizards jump quickly, 40";
    add("text, 40 characters", Shape::Text { text }, generate_text_calls(text, DEFAULT_CALL_COUNT / 8));
    add("frame to RGBA", Shape::Rgba { frame: generate_opaque_bitmap(WIDTH, HEIGHT, &mut rng) }, full_screen_calls);
    workloads
}

/// Returns shapes too small or thin to benefit much from SIMD, and others that the common set omits.
fn build_edge_case_workloads() -> Vec<Workload> {
    let mut rng = Rng::new(2);
    let mut workloads = Vec::new();
    let mut add = |name: &str, shape, calls| {
        workloads.push(Workload { set: WorkloadSet::EdgeCases, name: name.into(), shape, calls })
    };
    add("pixel, 4,096 of them", Shape::Pixel, generate_square_calls(1));
    add("line, 8 px", Shape::Line, generate_polygon_calls(4, 180));
    let vertical_calls =
        scatter_calls(DEFAULT_CALL_COUNT, |_| ([Point::ZERO, Point::new(0, 99), Point::ZERO], Rect::new(0, 0, 1, 100)));
    add("vertical line, 100 px", Shape::Line, vertical_calls);
    add(
        "rectangle outline 40x30",
        Shape::Outline { width: 40, height: 30 },
        generate_box_calls(DEFAULT_CALL_COUNT, Rect::new(0, 0, 40, 30)),
    );
    for (name, filled) in [("filled ellipse 61x31", true), ("ellipse outline 61x31", false)] {
        add(
            name,
            Shape::Ellipse { rx: 30, ry: 15, filled },
            generate_box_calls(DEFAULT_CALL_COUNT, Rect::new(-30, -15, 61, 31)),
        );
    }
    add(
        "dithered rectangle 64x64",
        Shape::Dithered { side: 64 },
        generate_box_calls(DEFAULT_CALL_COUNT / 8, Rect::new(0, 0, 64, 64)),
    );
    let scaled = Shape::Scaled { art: Bitmap::generate_disc(16, &mut rng), scale: 3 };
    add("sprite 16x16 at 3x", scaled, generate_box_calls(DEFAULT_CALL_COUNT / 16, Rect::new(0, 0, 48, 48)));
    add(
        "part of a sprite, 32x32",
        Shape::Part { art: Bitmap::generate_disc(48, &mut rng), side: 32 },
        generate_square_calls(32),
    );
    let corner = DrawCall { points: [Point::ZERO; 3], color: 1 };
    add(
        "solid sprite, full screen",
        Shape::Backdrop { art: generate_opaque_bitmap(WIDTH, HEIGHT, &mut rng) },
        vec![corner; FULL_SCREEN_CALL_COUNT],
    );
    // Half of the cells use the last tile, which is transparent, and the others use discs.
    let tiles = (0..15)
        .map(|_| Bitmap::generate_disc(TILE_SIZE, &mut rng))
        .chain([Bitmap::from_fn(TILE_SIZE, TILE_SIZE, |_, _| COLOR_KEY)])
        .collect();
    let cells = Bitmap::from_fn(64, 40, |_, _| rng.below(30).min(15) as u8).0;
    add("tile map with holes", Shape::Map { tiles, cells }, generate_full_screen_calls(&mut rng));
    add("text, 5 characters", Shape::Text { text: "SCORE" }, generate_text_calls("SCORE", DEFAULT_CALL_COUNT));
    workloads
}

fn build_textured_workloads() -> Vec<Workload> {
    let mut rng = Rng::new(3);
    let mut workloads = Vec::new();
    let mut add = |name: &str, shape, calls| {
        workloads.push(Workload { set: WorkloadSet::Textured, name: name.into(), shape, calls })
    };
    for (name, side, zoom, count) in
        [("rotated 16x16", 16, 1, DEFAULT_CALL_COUNT / 4), ("rotated 32x32 at 2x", 32, 2, DEFAULT_CALL_COUNT / 32)]
    {
        let mut calls = generate_box_calls(count, Rect::default().inset(-side * zoom / 2));
        for call in &mut calls {
            call.points[1].x = rng.range(1..=359);
        }
        add(name, Shape::Rotated { art: Bitmap::generate_disc(side, &mut rng), zoom }, calls);
    }
    add(
        "textured triangle, 60 px",
        Shape::TexturedTriangle { art: generate_opaque_bitmap(32, 32, &mut rng) },
        generate_polygon_calls(35, 120),
    );
    // The camera stays far enough from the texture's edges for the ground to cover the screen.
    let views = |center: i32, rng: &mut Rng| {
        let eye = |rng: &mut Rng| Point::new(center + rng.range(-9..=9), center + rng.range(-9..=9));
        (0..8).map(|_| DrawCall { points: [eye(rng), Point::new(rng.below(360), 0), Point::ZERO], color: 1 }).collect()
    };
    let tiles = (0..16).map(|_| generate_opaque_bitmap(TILE_SIZE, TILE_SIZE, &mut rng)).collect();
    let cells = Bitmap::from_fn(128, 128, |_, _| rng.below(16) as u8).0;
    add("tile map in perspective", Shape::GroundMap { tiles, cells, height: 30 }, views(512, &mut rng));
    add(
        "sprite in perspective",
        Shape::GroundSprite { art: generate_opaque_bitmap(256, 256, &mut rng), height: 8 },
        views(128, &mut rng),
    );
    workloads
}
