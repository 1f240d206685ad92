//! The SDL2 backend, which draws on 8-bit software surfaces.

mod library;

use anyhow::Result;
pub use library::SdlLibrary;
use library::{Rgba, Surface};
use oxcade_core::prelude::*;

use crate::workload::{Bitmap, COLOR_KEY, DrawCall, Shape, Workload, iter_visible_tiles, remap_color};
use crate::{Backend, DrawJob};

pub struct SdlBackend<'a> {
    pub library: &'a SdlLibrary,
    /// Whether sprites are run-length encoded. This affects only blits.
    pub rle: bool,
}

type DrawFn<'a> = Box<dyn Fn(&[DrawCall]) + 'a>;

struct PreparedJob<'a> {
    screen: &'a Surface<'a>,
    draw: DrawFn<'a>,
}

fn for_each_call<'a>(draw: impl Fn([Point; 3], u8) + 'a) -> DrawFn<'a> {
    Box::new(move |calls| calls.iter().for_each(|call| draw(call.points, call.color)))
}

fn to_rgba(index: u8) -> Rgba {
    let [red, green, blue] = Palette::DEFAULT.rgb(Color::new(index));
    [red, green, blue, u8::MAX]
}

/// Returns a surface palette. SDL copies indices between surfaces with equal palettes, and otherwise maps each colour.
fn build_palette(remapped: bool) -> Vec<Rgba> {
    Color::all().map(|color| to_rgba(if remapped { remap_color(color.index()) } else { color.index() })).collect()
}

impl SdlBackend<'_> {
    fn create_sprite(&self, art: &Bitmap, remapped: bool) -> Result<Surface<'_>> {
        Ok(self.library.create_indexed_surface(art, &build_palette(remapped))?.with_color_key(COLOR_KEY, self.rle))
    }

    /// Returns, for each colour, a sprite and an x offset for each visible character of `text` in oxcade's font.
    fn create_glyphs(&self, text: &str) -> Result<Vec<Vec<(Surface<'_>, i32)>>> {
        let create_glyph = |color: Color, (index, character): (usize, char)| {
            let mut screen = Screen::new();
            screen.text(character, 0, 0, color);
            let pixel = |x, y| screen.get_pixel(x, y).map_or(COLOR_KEY, Color::index);
            let art = Bitmap::from_fn(Font::Small.width(character), Font::Small.line_height(), pixel);
            Ok((self.create_sprite(&art, false)?, Font::Small.width(&text[..=index]) - art.size().x))
        };
        let visible_characters = || text.char_indices().filter(|(_, character)| *character != ' ');
        Color::all().map(|color| visible_characters().map(|entry| create_glyph(color, entry)).collect()).collect()
    }
}

impl Backend for SdlBackend<'_> {
    fn name(&self) -> &'static str {
        if self.rle { "SDL2, RLE" } else { "SDL2" }
    }

    fn prepare<'a>(&'a self, workload: &'a Workload) -> Result<Option<Box<dyn DrawJob + 'a>>> {
        let screen = match workload.shape {
            Shape::Rgba { ref frame } => self.library.create_rgba_surface(frame.size())?,
            _ => {
                self.library.create_indexed_surface(&Bitmap::from_fn(WIDTH, HEIGHT, |_, _| 0), &build_palette(false))?
            }
        };
        // The job and its renderer both borrow the screen, for as long as the benchmark runs.
        let screen: &Surface = Box::leak(Box::new(screen));
        let draw = match workload.shape {
            Shape::Sprite { ref art, flipped, remapped } => {
                let sprite = self.create_sprite(&art.flipped_if(flipped), remapped)?;
                for_each_call(move |[point, ..], _| screen.blit(&sprite, point.x, point.y))
            }
            Shape::Map { ref tiles, ref cells } => {
                // Opaque tiles need a colour key only for RLE.
                let create_opaque_surface =
                    |art: &Bitmap| self.library.create_indexed_surface(art, &build_palette(false));
                let tiles = tiles.iter().map(|art: &Bitmap| {
                    if self.rle || art.has_transparency() {
                        self.create_sprite(art, false)
                    } else {
                        create_opaque_surface(art)
                    }
                });
                let tiles = tiles.collect::<Result<Vec<_>>>()?;
                for_each_call(move |[point, ..], _| {
                    iter_visible_tiles(cells, point.x, point.y)
                        .for_each(|(tile, x, y)| screen.blit(&tiles[tile], x, y));
                })
            }
            Shape::Text { text } => {
                let glyphs = self.create_glyphs(text)?;
                for_each_call(move |[point, ..], color| {
                    glyphs[usize::from(color)]
                        .iter()
                        .for_each(|(character, x)| screen.blit(character, point.x + x, point.y));
                })
            }
            _ if self.rle => return Ok(None),
            Shape::Backdrop { ref art } => {
                let backdrop = self.library.create_indexed_surface(art, &build_palette(false))?;
                for_each_call(move |[point, ..], _| screen.blit(&backdrop, point.x, point.y))
            }
            Shape::Outline { width, height } => for_each_call(move |[Point { x, y }, ..], color| {
                let sides =
                    [(x, y, width, 1), (x, y + height - 1, width, 1), (x, y, 1, height), (x + width - 1, y, 1, height)];
                sides.into_iter().for_each(|(x, y, w, h)| screen.fill(Rect::new(x, y, w, h), color));
            }),
            Shape::Clear => for_each_call(|_, color| screen.fill(SCREEN, color)),
            Shape::Pixel => for_each_call(|[point, ..], color| screen.fill(Rect::new(point.x, point.y, 1, 1), color)),
            Shape::FilledSquare { side } => {
                for_each_call(move |[point, ..], color| screen.fill(Rect::new(point.x, point.y, side, side), color))
            }
            Shape::Line => {
                let renderer = screen.create_renderer()?;
                for_each_call(move |[from, to, _], color| renderer.draw_line(from, to, to_rgba(color)))
            }
            Shape::FilledTriangle => {
                let renderer = screen.create_renderer()?;
                for_each_call(move |corners, color| renderer.draw_triangle(corners, to_rgba(color)))
            }
            Shape::Rgba { ref frame } => {
                let frame = self.library.create_indexed_surface(frame, &build_palette(false))?;
                for_each_call(move |_, _| screen.blit(&frame, 0, 0))
            }
            _ => return Ok(None),
        };
        Ok(Some(Box::new(PreparedJob { screen, draw })))
    }
}

impl DrawJob for PreparedJob<'_> {
    fn draw(&mut self, calls: &[DrawCall]) -> Result<()> {
        (self.draw)(calls);
        Ok(())
    }

    fn read_pixels(&mut self) -> Result<Vec<u8>> {
        self.screen.read_bytes()
    }
}
