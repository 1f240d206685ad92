//! Reads Aseprite files. Parsing only indexes a file, and a cel is decompressed when a frame that shows it is rendered.

mod blend;
mod byte_reader;
mod document;
mod draw_list;
mod parser;
mod render;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::image::MAX_PIXEL_COUNT;
use crate::palette::COLOR_COUNT;
use crate::{Error, FileFormat, FileReader, Image, Result};
use document::{ColorMode, Document};
use draw_list::DrawListBuilder;
use render::Renderer;
pub use timeline::{Clip, Timeline};

/// A parsed Aseprite file.
#[derive(Debug)]
pub struct Aseprite {
    /// The durations of the frames, and the tags.
    pub timeline: Timeline,
    bytes: Vec<u8>,
    document: Document,
}

impl Aseprite {
    /// Reads and parses the file at `path`.
    pub fn read(files: &mut FileReader, path: &Path) -> Result<Self> {
        Self::parse(path, files.read_bytes(path)?)
    }

    pub(crate) fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        if FileFormat::detect(&bytes) != Some(FileFormat::Aseprite) {
            return Err(Error::new(path, "it is not an Aseprite file").hint("layers and tags need the .aseprite file"));
        }
        let (document, timeline) = parser::parse_file(path, &bytes)?;
        Image::check_size(path, document.width, document.height)?;
        Ok(Self { timeline, bytes, document })
    }

    /// Returns the number of frames, which is at least 1.
    pub fn frame_count(&self) -> usize {
        self.document.frames.len()
    }

    /// Returns the width and height of a frame, in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.document.width, self.document.height)
    }

    /// Returns a message for each property of the file that changes its appearance in the editor but not here.
    pub fn list_warnings(&self) -> Vec<String> {
        match self.document.pixel_ratio {
            (width @ 1.., height @ 1..) if width != height => {
                vec![format!("its pixel aspect ratio is {width}:{height}, and the console draws square pixels")]
            }
            _ => Vec::new(),
        }
    }

    /// Renders the frame at `frame_index`. See [`Self::render_frames`].
    pub fn render_frame(&self, frame_index: usize, layer_names: &[String]) -> Result<Image> {
        Ok(self.render_frames(&[frame_index].into(), layer_names)?.swap_remove(0))
    }

    /// Renders the frames at `frame_indices`, blending the layers or groups in `layer_names` even if they are hidden. If
    /// that is empty, it blends the visible layers.
    pub fn render_frames(&self, frame_indices: &BTreeSet<usize>, layer_names: &[String]) -> Result<Vec<Image>> {
        let Document { path, width, height, .. } = &self.document;
        if let Some(index) = frame_indices.last().filter(|&&index| index >= self.frame_count()) {
            let hint = format!("the file has {} frames, and the first is 0", self.frame_count());
            return Err(Error::new(path, format!("frame {index} is out of range")).hint(hint));
        }
        if width * height * frame_indices.len() > MAX_PIXEL_COUNT {
            let hint = format!("an import may have {} million pixels: choose a tag or a frame", MAX_PIXEL_COUNT >> 20);
            return Err(
                Error::new(path, format!("it has {} frames of {width}x{height}", frame_indices.len())).hint(hint)
            );
        }
        let mut builder = DrawListBuilder::new(&self.document, layer_names)?;
        let draw_lists = frame_indices.iter().map(|&index| builder.build_list(index)).collect::<Result<Vec<_>>>()?;
        let mut renderer = Renderer::new(&self.document, &self.bytes);
        frame_indices.iter().zip(&draw_lists).map(|(&index, list)| renderer.render_frame(index, list)).collect()
    }

    /// Returns the palette of the first frame.
    pub(crate) fn list_colors(&self) -> Vec<[u8; 4]> {
        let mut colors: BTreeMap<_, _> = self.document.frames[0].palette_changes.iter().copied().collect();
        // The transparent index counts as a colour, unless the palette would then exceed 32 colours.
        if let ColorMode::Indexed { transparent_index } = self.document.color_mode
            && colors.len() > COLOR_COUNT
        {
            colors.remove(&transparent_index.into());
        }
        colors.into_values().collect()
    }
}
