//! The embedded-graphics backend. Its draw target implements every optional fast path of `DrawTarget`.

use std::convert::Infallible;
use std::hint::black_box;

use anyhow::Result;
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_5X8};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Ellipse, Line, PrimitiveStyle, Rectangle, Triangle};
use embedded_graphics::text::{Baseline, Text};
use oxcade_core::{Color, HEIGHT, Palette, WIDTH};

use crate::workload::{Bitmap, COLOR_KEY, DrawCall, Shape, TILE_SIZE, Workload, iter_visible_tiles, remap_color};
use crate::{Backend, DrawJob};

pub struct EmbeddedGraphicsBackend;

/// A buffer of palette indices, exposed to embedded-graphics as `Gray8` values.
#[repr(align(64))]
struct Framebuffer([[u8; WIDTH as usize]; HEIGHT as usize]);

type DrawResult = Result<(), Infallible>;

impl OriginDimensions for Framebuffer {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl Framebuffer {
    /// Returns the rows of `area`, clipped to the screen.
    fn clip_rows(&mut self, area: &Rectangle) -> impl Iterator<Item = &mut [u8]> {
        let clip = |start: i32, length: u32, limit: i32| {
            start.clamp(0, limit) as usize..(start + length as i32).clamp(0, limit) as usize
        };
        let columns = clip(area.top_left.x, area.size.width, WIDTH);
        self.0[clip(area.top_left.y, area.size.height, HEIGHT)].iter_mut().map(move |row| &mut row[columns.clone()])
    }
}

impl DrawTarget for Framebuffer {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(&mut self, pixels: I) -> DrawResult {
        for Pixel(point, color) in pixels {
            if let Some(pixel) = self.0.get_mut(point.y as usize).and_then(|row| row.get_mut(point.x as usize)) {
                *pixel = color.luma();
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Gray8>>(&mut self, area: &Rectangle, colors: I) -> DrawResult {
        let mut colors = colors.into_iter();
        if area.intersection(&self.bounding_box()) != *area {
            return self.draw_iter(area.points().zip(colors).map(|(point, color)| Pixel(point, color)));
        }
        for row in self.clip_rows(area) {
            row.iter_mut().zip(&mut colors).for_each(|(pixel, color)| *pixel = color.luma());
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Gray8) -> DrawResult {
        self.clip_rows(area).for_each(|row| row.fill(color.luma()));
        Ok(())
    }

    fn clear(&mut self, color: Gray8) -> DrawResult {
        self.0.as_flattened_mut().fill(color.luma());
        Ok(())
    }
}

type DrawFn<'a> = Box<dyn Fn(&mut Framebuffer, &mut Vec<u8>, &[DrawCall]) + 'a>;

struct PreparedJob<'a> {
    target: Box<Framebuffer>,
    rgba: Vec<u8>,
    draw: DrawFn<'a>,
}

fn for_each_call<'a>(draw: impl Fn(&mut Framebuffer, [Point; 3], Gray8) -> DrawResult + 'a) -> DrawFn<'a> {
    Box::new(move |target, _, calls| {
        for call in calls {
            let Ok(()) = draw(target, call.points.map(|point| Point::new(point.x, point.y)), Gray8::new(call.color));
        }
    })
}

/// Lists the opaque pixels of `art`. embedded-graphics has no transparency, so this is its fastest sprite form.
fn list_opaque_pixels(art: &Bitmap) -> Vec<(i32, i32, u8)> {
    let pixels = art.0.iter().zip(0..).flat_map(|(row, y)| row.iter().zip(0..).map(move |(&color, x)| (x, y, color)));
    pixels.filter(|pixel| pixel.2 != COLOR_KEY).collect()
}

impl Backend for EmbeddedGraphicsBackend {
    fn name(&self) -> &'static str {
        "e-graphics"
    }

    fn prepare<'a>(&'a self, workload: &'a Workload) -> Result<Option<Box<dyn DrawJob + 'a>>> {
        let mut target = Box::new(Framebuffer([[0; _]; _]));
        let mut rgba = Vec::new();
        let fill = PrimitiveStyle::with_fill;
        let stroke = |color| PrimitiveStyle::with_stroke(color, 1);
        let circle = |center, radius: i32| Circle::with_center(center, 2 * radius as u32 + 1);
        let draw = match workload.shape {
            Shape::Clear => for_each_call(|target, _, color| black_box(target).clear(color)),
            Shape::Pixel => for_each_call(|target, [point, ..], color| Pixel(point, color).draw(target)),
            // Drawing a line's points is faster than drawing a styled line, which handles stroke width.
            Shape::Line => for_each_call(|target, [a, b, _], color| {
                Line::new(a, b).points().map(|point| Pixel(point, color)).draw(target)
            }),
            Shape::FilledSquare { side } => for_each_call(move |target, [point, ..], color| {
                target.fill_solid(&Rectangle::new(point, Size::new_equal(side as u32)), color)
            }),
            Shape::FilledCircle { radius } => for_each_call(move |target, [point, ..], color| {
                circle(point, radius).into_styled(fill(color)).draw(target)
            }),
            Shape::Circle { radius } => for_each_call(move |target, [point, ..], color| {
                circle(point, radius).into_styled(stroke(color)).draw(target)
            }),
            Shape::FilledTriangle => for_each_call(move |target, [a, b, c], color| {
                Triangle::new(a, b, c).into_styled(fill(color)).draw(target)
            }),
            Shape::Sprite { ref art, flipped, remapped } => {
                let opaque_pixels = list_opaque_pixels(&art.flipped_if(flipped));
                let remap_table: [u8; 256] = std::array::from_fn(|index| remap_color(index as u8));
                for_each_call(move |target, [point, ..], _| {
                    target.draw_iter(opaque_pixels.iter().map(|&(x, y, color)| {
                        let color = if remapped { remap_table[usize::from(color)] } else { color };
                        Pixel(Point::new(point.x + x, point.y + y), Gray8::new(color))
                    }))
                })
            }
            Shape::Map { ref tiles, ref cells } if tiles.iter().any(Bitmap::has_transparency) => {
                let tiles: Vec<_> = tiles.iter().map(list_opaque_pixels).collect();
                for_each_call(move |target, [point, ..], _| {
                    iter_visible_tiles(cells, point.x, point.y).try_for_each(|(tile, left, top)| {
                        let pixel = |&(x, y, color)| Pixel(Point::new(left + x, top + y), Gray8::new(color));
                        target.draw_iter(tiles[tile].iter().map(pixel))
                    })
                })
            }
            Shape::Outline { width, height } => for_each_call(move |target, [point, ..], color| {
                Rectangle::new(point, Size::new(width as u32, height as u32)).into_styled(stroke(color)).draw(target)
            }),
            Shape::Ellipse { rx, ry, filled } => for_each_call(move |target, [point, ..], color| {
                let ellipse = Ellipse::with_center(point, Size::new(2 * rx as u32 + 1, 2 * ry as u32 + 1));
                ellipse.into_styled(if filled { fill(color) } else { stroke(color) }).draw(target)
            }),
            // A single `memcpy` is the lower bound for any library.
            Shape::Backdrop { ref art } => {
                let backdrop = Box::new(Framebuffer(std::array::from_fn(|y| std::array::from_fn(|x| art.0[y][x]))));
                for_each_call(move |target, _, _| {
                    black_box(target).0.copy_from_slice(&backdrop.0);
                    Ok(())
                })
            }
            Shape::Map { ref tiles, ref cells } => {
                let tiles: Vec<Vec<u8>> = tiles.iter().map(|tile| tile.0.concat()).collect();
                for_each_call(move |target, [point, ..], _| {
                    iter_visible_tiles(cells, point.x, point.y).try_for_each(|(tile, x, y)| {
                        Image::new(&ImageRaw::<Gray8>::new(&tiles[tile], TILE_SIZE as u32), Point::new(x, y))
                            .draw(target)
                    })
                })
            }
            Shape::Text { text } => for_each_call(move |target, [point, ..], color| {
                Text::with_baseline(text, point, MonoTextStyle::new(&FONT_5X8, color), Baseline::Top)
                    .draw(target)
                    .map(drop)
            }),
            Shape::Rgba { ref frame } => {
                target.0.as_flattened_mut().copy_from_slice(&frame.0.concat());
                rgba.resize(size_of::<Framebuffer>() * 4, 0);
                create_rgba_converter()
            }
            _ => return Ok(None),
        };
        Ok(Some(Box::new(PreparedJob { target, rgba, draw })))
    }
}

/// Returns a lookup-table RGBA conversion, as an application would write it. embedded-graphics provides none.
fn create_rgba_converter() -> DrawFn<'static> {
    let colors: [[u8; 4]; 256] = std::array::from_fn(|index| {
        let [red, green, blue] = Palette::DEFAULT.rgb(Color::new(index as u8));
        [red, green, blue, u8::MAX]
    });
    Box::new(move |target, rgba, calls| {
        for _ in calls {
            for (rgba, &index) in black_box(&mut *rgba).as_chunks_mut().0.iter_mut().zip(target.0.as_flattened()) {
                *rgba = colors[usize::from(index)];
            }
        }
    })
}

impl DrawJob for PreparedJob<'_> {
    fn draw(&mut self, calls: &[DrawCall]) -> Result<()> {
        (self.draw)(&mut self.target, &mut self.rgba, calls);
        Ok(())
    }

    fn read_pixels(&mut self) -> Result<Vec<u8>> {
        Ok(if self.rgba.is_empty() { self.target.0.as_flattened() } else { &self.rgba }.to_vec())
    }
}
