//! Renders a frame's draw list. A cel is decompressed one row at a time, so memory is needed only for the result.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Read};
use std::ops::Range;

use flate2::bufread::ZlibDecoder;

use super::blend::Blender;
use super::document::{Cel, CelEncoding, ColorMode, Document, TileFormat, create_corruption_error};
use super::draw_list::DrawItem;
use crate::{Image, Result};

type Pixel = [u8; 4];

const TRANSPARENT: Pixel = [0; 4];

pub(super) struct Renderer<'a> {
    document: &'a Document,
    bytes: &'a [u8],
    palette: [Pixel; 256],
    /// The number of frames whose changes `palette` includes.
    palette_frame_count: usize,
    /// The decompressed data of each tile set that was used, by id.
    tile_data: BTreeMap<usize, Vec<u8>>,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(document: &'a Document, bytes: &'a [u8]) -> Self {
        Self { document, bytes, palette: [TRANSPARENT; 256], palette_frame_count: 0, tile_data: BTreeMap::new() }
    }

    /// Renders `items`, which are those of the frame at `frame_index`. Frames must be rendered in ascending order.
    pub(super) fn render_frame(&mut self, frame_index: usize, items: &[DrawItem]) -> Result<Image> {
        let Document { path, width, height, frames, .. } = self.document;
        let new_frames = &frames[self.palette_frame_count..=frame_index];
        for &(index, color) in new_frames.iter().flat_map(|frame| &frame.palette_changes) {
            if let Some(entry) = self.palette.get_mut(index) {
                *entry = color;
            }
        }
        self.palette_frame_count = frame_index + 1;
        let pixels = self.flatten_items(items).map_err(|_| create_corruption_error(path))?;
        let mut image = Image::new(path, *width, *height, pixels);
        image.frame = (frames.len() > 1).then_some(frame_index);
        Ok(image)
    }

    fn flatten_items(&mut self, items: &[DrawItem]) -> io::Result<Vec<Pixel>> {
        let mut canvas = vec![TRANSPARENT; self.document.width * self.document.height];
        for item in items {
            match *item {
                DrawItem::Image { cel, blender, is_background } => {
                    self.draw_image(&mut canvas, cel, blender, is_background)?;
                }
                DrawItem::TileMap { cel, blender, format, tile_set_id } => {
                    self.decompress_tile_set(tile_set_id)?;
                    self.draw_tile_map(&mut canvas, cel, blender, format, tile_set_id)?;
                }
                DrawItem::Group { ref items, blender } => {
                    for (backdrop, source) in canvas.iter_mut().zip(self.flatten_items(items)?) {
                        blender.blend_pixel(backdrop, source);
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn draw_image(&self, canvas: &mut [Pixel], cel: &Cel, blender: Blender, is_background: bool) -> io::Result<()> {
        let Document { width, height, color_mode, .. } = *self.document;
        let ((left, top), (cel_width, cel_height)) = (cel.position, cel.content.size);
        let pixel_size = color_mode.bytes_per_pixel();
        let (columns, rows) = (clip_span(left, cel_width, width), clip_span(top, cel_height, height));
        if columns.is_empty() || rows.is_empty() {
            return Ok(());
        }
        let mut data = self.open_cel(cel);
        let mut row = vec![0; cel_width * pixel_size];
        for y in 0..rows.end {
            data.read_exact(&mut row)?;
            if y >= rows.start {
                let start = y.wrapping_add_signed(top) * width + columns.start.wrapping_add_signed(left);
                let samples = row[columns.start * pixel_size..columns.end * pixel_size].chunks_exact(pixel_size);
                for (backdrop, sample) in canvas[start..].iter_mut().zip(samples) {
                    blender.blend_pixel(backdrop, self.decode_pixel(sample, is_background));
                }
            }
        }
        Ok(())
    }

    fn decompress_tile_set(&mut self, id: usize) -> io::Result<()> {
        if let Entry::Vacant(entry) = self.tile_data.entry(id) {
            let set = &self.document.tile_sets[&id];
            let pixel_count = set.tile_size.0 * set.tile_size.1 * set.tile_count;
            let data = entry.insert(vec![0; pixel_count * self.document.color_mode.bytes_per_pixel()]);
            ZlibDecoder::new(&self.bytes[set.data.clone().unwrap_or_default()]).read_exact(data)?;
        }
        Ok(())
    }

    fn draw_tile_map(
        &self,
        canvas: &mut [Pixel],
        cel: &Cel,
        blender: Blender,
        format: TileFormat,
        tile_set_id: usize,
    ) -> io::Result<()> {
        let Document { width, height, color_mode, .. } = *self.document;
        let (set, tile_data) = (&self.document.tile_sets[&tile_set_id], &self.tile_data[&tile_set_id]);
        let (tile_width, tile_height) = set.tile_size;
        let pixel_size = color_mode.bytes_per_pixel();
        let mut data = self.open_cel(cel);
        let mut cells = vec![0; cel.content.size.0 * format.byte_count];
        for row in 0..cel.content.size.1 {
            data.read_exact(&mut cells)?;
            for (column, cell) in cells.chunks_exact(format.byte_count).enumerate() {
                let cell = cell.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte));
                let tile_index = cell & format.index_mask;
                if tile_index >= set.tile_count || tile_index == 0 && set.is_first_tile_empty {
                    continue;
                }
                let left = cel.position.0 + (column * tile_width) as isize;
                let top = cel.position.1 + (row * tile_height) as isize;
                let columns = clip_span(left, tile_width, width);
                for y in clip_span(top, tile_height, height).take_while(|_| !columns.is_empty()) {
                    for x in columns.clone() {
                        let Some(offset) = locate_in_tile(format, cell, set.tile_size, (x, y)) else { continue };
                        let start = (tile_index * tile_width * tile_height + offset) * pixel_size;
                        let backdrop = &mut canvas[y.wrapping_add_signed(top) * width + x.wrapping_add_signed(left)];
                        blender.blend_pixel(backdrop, self.decode_pixel(&tile_data[start..start + pixel_size], false));
                    }
                }
            }
        }
        Ok(())
    }

    fn open_cel(&self, cel: &Cel) -> Box<dyn Read + 'a> {
        let data = &self.bytes[cel.content.data.clone()];
        match cel.content.encoding {
            CelEncoding::Raw => Box::new(data),
            _ => Box::new(ZlibDecoder::new(data)),
        }
    }

    fn decode_pixel(&self, sample: &[u8], is_background: bool) -> Pixel {
        match self.document.color_mode {
            ColorMode::Rgba => [sample[0], sample[1], sample[2], sample[3]],
            ColorMode::Grayscale => [sample[0], sample[0], sample[0], sample[1]],
            ColorMode::Indexed { transparent_index } if sample[0] == transparent_index && !is_background => TRANSPARENT,
            ColorMode::Indexed { .. } => self.palette[sample[0] as usize],
        }
    }
}

/// Returns the offsets in a span of `length` pixels at `position` that lie within `0..limit`.
fn clip_span(position: isize, length: usize, limit: usize) -> Range<usize> {
    let clamp = |offset: isize| offset.clamp(0, length as isize) as usize;
    clamp(-position)..clamp(limit as isize - position)
}

/// Returns the index of the tile's pixel that shows at `(x, y)` of `cell`, whose flags flip and transpose the tile.
fn locate_in_tile(
    format: TileFormat,
    cell: usize,
    (width, height): (usize, usize),
    (x, y): (usize, usize),
) -> Option<usize> {
    let x = if cell & format.flip_x_mask != 0 { width - 1 - x } else { x };
    let y = if cell & format.flip_y_mask != 0 { height - 1 - y } else { y };
    let (x, y) = if cell & format.transpose_mask != 0 { (y, x) } else { (x, y) };
    (x < width && y < height).then_some(y * width + x)
}
