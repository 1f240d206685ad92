//! Parses the chunks of an Aseprite file, as `docs/ase-file-specs.md` in Aseprite's repository defines them.

use std::collections::BTreeMap;
use std::path::Path;

use super::byte_reader::ByteReader;
use super::document::{
    Cel, CelContent, CelEncoding, ColorMode, Document, Frame, Layer, LayerKind, TileFormat, TileSet,
    create_corruption_error,
};
use super::timeline::{Tag, Timeline};
use crate::{Error, Result};

const HEADER_SIZE: usize = 128;
const FRAME_MAGIC: usize = 0xf1fa;

const OLD_PALETTE_CHUNK: usize = 0x0004;
const SIX_BIT_PALETTE_CHUNK: usize = 0x0011;
const LAYER_CHUNK: usize = 0x2004;
const CEL_CHUNK: usize = 0x2005;
const CEL_EXTRA_CHUNK: usize = 0x2006;
const TAGS_CHUNK: usize = 0x2018;
const PALETTE_CHUNK: usize = 0x2019;
const TILE_SET_CHUNK: usize = 0x2023;
/// The chunks that change no exported pixel: colour profile, external file names, mask, path, user data, and the old
/// and new slices.
const METADATA_CHUNKS: [usize; 7] = [0x2007, 0x2008, 0x2016, 0x2017, 0x2020, 0x2021, 0x2022];

/// Parses `bytes`, which have an Aseprite file's signature.
pub(super) fn parse_file(path: &Path, bytes: &[u8]) -> Result<(Document, Timeline)> {
    let corruption_error = || create_corruption_error(path);
    let mut file = ByteReader::new(bytes);
    let mut parser = Parser::new(path, &mut file).ok_or_else(corruption_error)?;
    for _ in 0..parser.frame_count {
        let (mut frame, chunk_count) = parser.begin_frame(&mut file).ok_or_else(corruption_error)?;
        for _ in 0..chunk_count {
            let (chunk_type, mut chunk) = read_chunk(&mut frame).ok_or_else(corruption_error)?;
            let parsed = match chunk_type {
                OLD_PALETTE_CHUNK => parser.parse_old_palette(&mut chunk, |channel| channel),
                SIX_BIT_PALETTE_CHUNK => parser.parse_old_palette(&mut chunk, |channel| channel << 2 | channel >> 4),
                PALETTE_CHUNK => parser.parse_palette(&mut chunk),
                LAYER_CHUNK => parser.parse_layer(&mut chunk),
                CEL_CHUNK => parser.parse_cel(&mut chunk),
                CEL_EXTRA_CHUNK => parser.parse_cel_extra(&mut chunk),
                TAGS_CHUNK => parser.parse_tags(&mut chunk),
                TILE_SET_CHUNK => parser.parse_tile_set(&mut chunk),
                _ if METADATA_CHUNKS.contains(&chunk_type) => Some(()),
                _ => {
                    let message = format!("it has a chunk of the unknown type {chunk_type:#06x}");
                    return Err(Error::new(path, message).hint("export it as a PNG sheet"));
                }
            };
            parsed.ok_or_else(corruption_error)?;
        }
    }
    Ok((parser.document, parser.timeline))
}

/// Returns the type and the data of the next chunk of `frame`.
fn read_chunk<'a>(frame: &mut ByteReader<'a>) -> Option<(usize, ByteReader<'a>)> {
    let size = frame.read_u32()?;
    let mut chunk = frame.take(size.checked_sub(4)?)?;
    Some((chunk.read_u16()?, chunk))
}

/// The state between chunks. Each method returns `None` if the file is corrupt.
struct Parser {
    document: Document,
    timeline: Timeline,
    frame_count: usize,
    /// The duration in milliseconds of a frame that has none, as in the oldest files.
    default_duration: usize,
    has_layer_opacity: bool,
    /// Whether a palette chunk was read, which overrides those in the old formats.
    has_new_palette: bool,
    /// The indices of the groups that may contain the next layer, outermost first.
    open_groups: Vec<usize>,
    /// The layer index of the last cel that was read.
    last_cel_layer: usize,
}

impl Parser {
    fn new(path: &Path, file: &mut ByteReader) -> Option<Self> {
        let mut header = file.take(HEADER_SIZE)?;
        header.take(6)?;
        let frame_count = header.read_u16().filter(|&count| count > 0)?;
        let (width, height, bit_depth) = (header.read_u16()?, header.read_u16()?, header.read_u16()?);
        let (flags, default_duration) = (header.read_u32()?, header.read_u16()?);
        header.take(8)?;
        let [transparent_index, .., pixel_width, pixel_height] = header.read_array::<8>()?;
        let color_mode = match bit_depth {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grayscale,
            _ => ColorMode::Indexed { transparent_index },
        };
        let document = Document {
            path: path.into(),
            width,
            height,
            color_mode,
            pixel_ratio: (pixel_width, pixel_height),
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tile_sets: BTreeMap::new(),
        };
        Some(Self {
            document,
            timeline: Timeline::new(path),
            frame_count,
            default_duration,
            has_layer_opacity: flags & 1 != 0,
            has_new_palette: false,
            open_groups: Vec::new(),
            last_cel_layer: 0,
        })
    }

    /// Reads a frame's header, and returns its chunks and their count.
    fn begin_frame<'a>(&mut self, file: &mut ByteReader<'a>) -> Option<(ByteReader<'a>, usize)> {
        let size = file.read_u32()?;
        let mut frame = file.take(size.checked_sub(4)?)?;
        frame.read_u16().filter(|&magic| magic == FRAME_MAGIC)?;
        let (old_chunk_count, duration) = (frame.read_u16()?, frame.read_u16()?);
        frame.take(2)?;
        let chunk_count = Some(frame.read_u32()?).filter(|&count| count > 0).unwrap_or(old_chunk_count);
        self.timeline.durations.push(if duration > 0 { duration } else { self.default_duration.max(1) } as u32);
        self.document.frames.push(Frame::default());
        Some((frame, chunk_count))
    }

    fn parse_old_palette(&mut self, chunk: &mut ByteReader, scale_channel: fn(u8) -> u8) -> Option<()> {
        if self.has_new_palette {
            return Some(());
        }
        let changes = &mut self.document.frames.last_mut()?.palette_changes;
        let mut index = 0;
        for _ in 0..chunk.read_u16()? {
            index += usize::from(chunk.read_u8()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.read_u8()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.read_array()?.map(scale_channel);
                changes.push((index, [red, green, blue, u8::MAX]));
                index += 1;
            }
        }
        Some(())
    }

    fn parse_palette(&mut self, chunk: &mut ByteReader) -> Option<()> {
        let changes = &mut self.document.frames.last_mut()?.palette_changes;
        if !std::mem::replace(&mut self.has_new_palette, true) {
            changes.clear();
        }
        chunk.take(4)?;
        let indices = chunk.read_u32()?..=chunk.read_u32()?;
        chunk.take(8)?;
        for index in indices {
            let has_name = chunk.read_u16()? & 1 != 0;
            changes.push((index, chunk.read_array()?));
            if has_name {
                chunk.read_string()?;
            }
        }
        Some(())
    }

    fn parse_layer(&mut self, chunk: &mut ByteReader) -> Option<()> {
        let (flags, layer_type, depth) = (chunk.read_u16()?, chunk.read_u16()?, chunk.read_u16()?);
        chunk.take(4)?;
        let (blend_mode, [opacity, ..]) = (chunk.read_u16()?, chunk.read_array::<4>()?);
        let name = chunk.read_string()?;
        let kind = match layer_type {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::TileMap { tile_set_id: chunk.read_u32()? },
            _ => LayerKind::Unknown(layer_type),
        };
        self.open_groups.truncate(depth);
        let parent = self.open_groups.last().copied();
        if kind == LayerKind::Group {
            self.open_groups.push(self.document.layers.len());
        }
        let is_background = flags & 8 != 0;
        self.document.layers.push(Layer {
            name,
            kind,
            parent,
            is_visible: flags & 1 != 0,
            is_background,
            is_reference: flags & 64 != 0,
            blend_mode: if is_background { 0 } else { blend_mode },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { u8::MAX },
        });
        Some(())
    }

    fn parse_cel(&mut self, chunk: &mut ByteReader) -> Option<()> {
        const LINKED_CEL: usize = 1;
        let layer_index = chunk.read_u16().filter(|&index| index < self.document.layers.len())?;
        let position = (chunk.read_i16()?, chunk.read_i16()?);
        let (opacity, cel_type, z_index) = (chunk.read_u8()?, chunk.read_u16()?, chunk.read_i16()?);
        chunk.take(5)?;
        let content = match cel_type {
            LINKED_CEL => self.document.frames.get(chunk.read_u16()?)?.cels.get(&layer_index)?.content.clone(),
            _ => parse_cel_content(chunk, cel_type)?,
        };
        self.last_cel_layer = layer_index;
        self.document.frames.last_mut()?.cels.insert(layer_index, Cel { position, opacity, z_index, content });
        Some(())
    }

    fn parse_cel_extra(&mut self, chunk: &mut ByteReader) -> Option<()> {
        let content = &mut self.document.frames.last_mut()?.cels.get_mut(&self.last_cel_layer)?.content;
        let has_bounds = chunk.read_u32()? & 1 != 0;
        chunk.take(8)?;
        // The size is in 16.16 fixed point.
        let size = (chunk.read_u32()?, chunk.read_u32()?);
        content.is_scaled = has_bounds && size != (content.size.0 << 16, content.size.1 << 16);
        Some(())
    }

    fn parse_tags(&mut self, chunk: &mut ByteReader) -> Option<()> {
        let tag_count = chunk.read_u16()?;
        chunk.take(8)?;
        for _ in 0..tag_count {
            let frames = chunk.read_u16()?..(chunk.read_u16()? + 1).min(self.frame_count);
            let (direction, repeat_count) = (chunk.read_u8()?, chunk.read_u16()?);
            chunk.take(10)?;
            self.timeline.tags.push(Tag { name: chunk.read_string()?, frames, direction, repeat_count });
        }
        Some(())
    }

    fn parse_tile_set(&mut self, chunk: &mut ByteReader) -> Option<()> {
        let (id, flags, tile_count) = (chunk.read_u32()?, chunk.read_u32()?, chunk.read_u32()?);
        let tile_size = (chunk.read_u16()?, chunk.read_u16()?);
        chunk.take(16)?;
        let name = chunk.read_string()?;
        let (has_link, has_tiles, is_first_tile_empty) = (flags & 1 != 0, flags & 2 != 0, flags & 4 != 0);
        // The link's two ids, and the length of the data.
        chunk.take(8 * usize::from(has_link) + 4 * usize::from(has_tiles))?;
        let data = has_tiles.then(|| chunk.remaining());
        self.document.tile_sets.insert(id, TileSet { name, tile_size, tile_count, is_first_tile_empty, data });
        Some(())
    }
}

fn parse_cel_content(chunk: &mut ByteReader, cel_type: usize) -> Option<CelContent> {
    let size = if cel_type <= 3 { (chunk.read_u16()?, chunk.read_u16()?) } else { (0, 0) };
    let encoding = match cel_type {
        0 => CelEncoding::Raw,
        2 => CelEncoding::Compressed,
        3 => {
            let format = TileFormat {
                byte_count: chunk.read_u16().filter(|bit_count| [8, 16, 32].contains(bit_count))? / 8,
                index_mask: chunk.read_u32()?,
                flip_x_mask: chunk.read_u32()?,
                flip_y_mask: chunk.read_u32()?,
                transpose_mask: chunk.read_u32()?,
            };
            chunk.take(10)?;
            CelEncoding::Tiles(format)
        }
        _ => CelEncoding::Unknown(cel_type),
    };
    Some(CelContent { encoding, size, is_scaled: false, data: chunk.remaining() })
}
