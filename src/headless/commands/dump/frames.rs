//! The output directory of `dump --every`. It replaces a previous run's frames and preserves all other files.

use std::fs::{self, DirEntry, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use oxcade_core::{HEIGHT, Problem, WIDTH};
use oxcade_runtime::timeline::MAX_TICK_COUNT;

use super::interrupt;
use crate::disk;

/// A directory that receives one PNG for each sampled tick.
pub(super) struct FrameDirectory<'a> {
    path: &'a Path,
    /// Frames of a previous run. They are deleted when this run writes its first frame.
    stale_frames: Vec<PathBuf>,
}

impl<'a> FrameDirectory<'a> {
    /// Fails if the directory at `path` has a file that `dump` did not write and that a frame would overwrite.
    pub(super) fn open(path: &'a Path, interval: u32) -> Result<Self, Problem> {
        let mut stale_frames = Vec::new();
        // An error from `read_dir` is ignored here, and surfaces when the first frame is written.
        for entry in path.read_dir().into_iter().flatten().flatten() {
            match parse_frame_tick(&entry) {
                Some(_) if is_dumped_frame(&entry) => stale_frames.push(entry.path()),
                Some(tick) if tick.is_multiple_of(interval) => {
                    return Err(Problem::new(
                        "this is not a frame written by dump, and a new frame would overwrite it",
                    )
                    .hint("move it, or choose another directory")
                    .in_file(entry.path().display()));
                }
                _ => {}
            }
        }
        Ok(Self { path, stale_frames })
    }

    pub(super) fn write_frame(&mut self, tick: u32, png: &[u8]) -> Result<(), Problem> {
        for frame in self.stale_frames.drain(..) {
            fs::remove_file(&frame).map_err(|error| disk::describe_io_error(&frame, "remove it", &error))?;
        }
        interrupt::write_uninterrupted(&self.path.join(format_frame_name(tick)), png)
    }
}

fn format_frame_name(tick: u32) -> String {
    format!("{tick:08}.png")
}

/// Parses the tick from a frame's file name. A date such as `20270301.png` exceeds the tick limit, so it is `None`.
fn parse_frame_tick(entry: &DirEntry) -> Option<u32> {
    let name = entry.file_name().into_string().ok()?;
    let tick = name.strip_suffix(".png")?.parse().ok()?;
    ((1..=MAX_TICK_COUNT).contains(&tick) && name == format_frame_name(tick)).then_some(tick)
}

/// Whether `entry` has the exact PNG format that `dump` writes. Other programs add chunks or change the colour type.
fn is_dumped_frame(entry: &DirEntry) -> bool {
    let has_dump_format = |info: &png::Info| {
        let scale = info.width / WIDTH as u32;
        let text_chunk_count =
            info.utf8_text.len() + info.uncompressed_latin1_text.len() + info.compressed_latin1_text.len();
        let is_annotated =
            text_chunk_count > 0 || info.srgb.is_some() || info.gama_chunk.is_some() || info.pixel_dims.is_some();
        info.size() == (WIDTH as u32 * scale, HEIGHT as u32 * scale)
            && info.color_type == png::ColorType::Indexed
            && info.trns.is_none()
            && !is_annotated
    };
    let read_header = || png::Decoder::new(BufReader::new(File::open(entry.path()).ok()?)).read_info().ok();
    entry.file_type().is_ok_and(|file_type| file_type.is_file())
        && read_header().is_some_and(|reader| has_dump_format(reader.info()))
}
