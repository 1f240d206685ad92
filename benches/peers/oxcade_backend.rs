//! The oxcade backend, which uses only the public cart API.

use std::hint::black_box;

use anyhow::Result;
use oxcade_core::prelude::*;

use crate::workload::{Bitmap, COLOR_KEY, DrawCall, Shape, TILE_SIZE, Workload, remap_color};
use crate::{Backend, DrawJob};

pub struct OxcadeBackend;

type DrawFn<'a> = Box<dyn FnMut(&mut Screen, &mut Vec<u8>, &[DrawCall]) + 'a>;

struct PreparedJob<'a> {
    screen: Screen,
    rgba: Vec<u8>,
    draw: DrawFn<'a>,
}

fn for_each_call<'a>(draw: impl Fn(&mut Screen, [Point; 3], Color) + 'a) -> DrawFn<'a> {
    Box::new(move |screen, _, calls| calls.iter().for_each(|call| draw(screen, call.points, Color::new(call.color))))
}

fn to_text_art(art: &Bitmap) -> String {
    let to_character = |&index: &u8| char::from_digit(index.into(), 32).filter(|_| index != COLOR_KEY).unwrap_or('.');
    art.0.iter().flat_map(|row| row.iter().map(to_character).chain(['\n'])).collect()
}

fn build_tile_map(tiles: &[Bitmap], cells: &[Vec<u8>]) -> TileMap {
    let sheet = Sheet::art(TILE_SIZE, TILE_SIZE, tiles.iter().map(to_text_art).collect::<String>().leak());
    let format_row = |row: &Vec<u8>| row.iter().map(|cell| format!("{cell:x}")).collect::<String>() + "\n";
    TileMap::new(Box::leak(Box::new(sheet)), "0123456789abcdef", &cells.iter().map(format_row).collect::<String>())
}

/// Returns the camera that `pyxel_peer.py` also uses, with the horizon 20 rows above the screen.
fn create_perspective([eye, facing, _]: [Point; 3], height: i32) -> Perspective {
    let angle = 2.0 * (160.0f64 / 200.0).atan().to_degrees();
    Perspective::new(eye.x, eye.y, height).facing(facing.x).horizon(-20).field_of_view(angle)
}

impl Backend for OxcadeBackend {
    fn name(&self) -> &'static str {
        "oxcade"
    }

    fn prepare<'a>(&'a self, workload: &'a Workload) -> Result<Option<Box<dyn DrawJob + 'a>>> {
        let mut screen = Screen::new();
        let mut rgba = Vec::new();
        let draw: DrawFn = match workload.shape {
            Shape::Clear => for_each_call(|screen, _, color| black_box(screen).clear(color)),
            Shape::Pixel => for_each_call(|screen, [point, ..], color| screen.pixel(point.x, point.y, color)),
            Shape::Line => for_each_call(|screen, [a, b, _], color| screen.line(a.x, a.y, b.x, b.y, color)),
            Shape::FilledSquare { side } => for_each_call(move |screen, [point, ..], color| {
                screen.fill_rect(Rect::new(point.x, point.y, side, side), color)
            }),
            Shape::FilledCircle { radius } => {
                for_each_call(move |screen, [point, ..], color| screen.fill_circle(point.x, point.y, radius, color))
            }
            Shape::Circle { radius } => {
                for_each_call(move |screen, [point, ..], color| screen.circle(point.x, point.y, radius, color))
            }
            Shape::FilledTriangle => for_each_call(|screen, [a, b, c], color| screen.fill_triangle(a, b, c, color)),
            Shape::Sprite { ref art, flipped, remapped } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                let pose = Pose::UPRIGHT.flip_x(flipped);
                let mut draw =
                    for_each_call(move |screen, [point, ..], _| screen.sprite_with(&sprite, point.x, point.y, pose));
                let pair = |color: Color| (color, Color::new(remap_color(color.index())));
                let pairs: Vec<_> = Color::all().filter(|_| remapped).map(pair).collect();
                Box::new(move |screen, rgba, calls| screen.with_remap(&pairs, |screen| draw(screen, rgba, calls)))
            }
            Shape::Map { ref tiles, ref cells } => {
                let map = build_tile_map(tiles, cells);
                for_each_call(move |screen, [point, ..], _| screen.map(&map, point.x, point.y))
            }
            Shape::Text { text } => {
                for_each_call(move |screen, [point, ..], color| screen.text(text, point.x, point.y, color))
            }
            Shape::Outline { width, height } => for_each_call(move |screen, [point, ..], color| {
                screen.rect(Rect::new(point.x, point.y, width, height), color)
            }),
            Shape::Ellipse { rx, ry, filled: true } => {
                for_each_call(move |screen, [point, ..], color| screen.fill_ellipse(point.x, point.y, rx, ry, color))
            }
            Shape::Ellipse { rx, ry, .. } => {
                for_each_call(move |screen, [point, ..], color| screen.ellipse(point.x, point.y, rx, ry, color))
            }
            Shape::Dithered { side } => for_each_call(move |screen, [point, ..], color| {
                screen.with_dither(Dither::CHECKS, |screen| {
                    screen.fill_rect(Rect::new(point.x, point.y, side, side), color)
                });
            }),
            Shape::Backdrop { ref art } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                for_each_call(move |screen, [point, ..], _| black_box(screen).sprite(&sprite, point.x, point.y))
            }
            Shape::Part { ref art, side } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                let part = Rect::new(0, 0, art.size().x, art.size().y).centered(side, side);
                for_each_call(move |screen, [point, ..], _| screen.sprite_part(&sprite, part, point.x, point.y))
            }
            Shape::Scaled { ref art, scale } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                for_each_call(move |screen, [point, ..], _| {
                    screen.sprite_with(&sprite, point.x, point.y, Pose::UPRIGHT.scale(scale))
                })
            }
            Shape::Rotated { ref art, zoom } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                for_each_call(move |screen, [point, angle, _], _| {
                    screen.sprite_transformed(&sprite, point.x, point.y, Transform::new().zoom(zoom).rotate(angle.x));
                })
            }
            Shape::TexturedTriangle { ref art } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                let Point { x, y } = art.size();
                for_each_call(move |screen, corners, _| {
                    screen.textured_triangle(&sprite, corners, [(0, 0), (x, 0), (0, y)])
                })
            }
            Shape::GroundMap { ref tiles, ref cells, height } => {
                let map = build_tile_map(tiles, cells);
                for_each_call(move |screen, points, _| {
                    screen.map_in_perspective(&map, create_perspective(points, height))
                })
            }
            Shape::GroundSprite { ref art, height } => {
                let sprite = Sprite::from_art(&to_text_art(art))?;
                for_each_call(move |screen, points, _| {
                    screen.sprite_in_perspective(&sprite, create_perspective(points, height))
                })
            }
            Shape::Rgba { ref frame } => {
                screen.sprite(&Sprite::from_art(&to_text_art(frame))?, 0, 0);
                rgba.resize(screen.indices().len() * 4, 0);
                Box::new(|screen, rgba, calls| calls.iter().for_each(|_| screen.write_rgba(black_box(&mut *rgba))))
            }
        };
        Ok(Some(Box::new(PreparedJob { screen, rgba, draw })))
    }
}

impl DrawJob for PreparedJob<'_> {
    fn draw(&mut self, calls: &[DrawCall]) -> Result<()> {
        (self.draw)(&mut self.screen, &mut self.rgba, calls);
        Ok(())
    }

    fn read_pixels(&mut self) -> Result<Vec<u8>> {
        Ok(if self.rgba.is_empty() { self.screen.indices() } else { &self.rgba }.to_vec())
    }
}
