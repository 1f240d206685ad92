//! Decodes asset files (PNG, Aseprite, Tiled, LDtk, fonts, audio and palettes) into plain data.
//!
//! `assets!` calls this crate at compile time, and `oxcade-tools preview` at run time. No game links it. Only its
//! `audio` feature depends on `oxcade-core`, which is then built for both the compiler host and the target.

pub mod aseprite;
mod audio_format;
mod error;
mod files;
pub mod font;
mod format;
mod frames;
mod grid;
mod id3v2;
mod image;
pub mod map;
#[cfg(feature = "midi")]
pub mod midi;
pub mod notes;
pub mod palette;
pub mod sound;
#[cfg(feature = "audio")]
pub mod track;
pub mod wav;

pub use audio_format::AudioFormat;
pub use error::{Error, Result};
pub use files::FileReader;
pub use format::FileFormat;
pub use frames::read_image;
pub use grid::Grid;
pub use image::{AlphaMode, Image, Rgb, TRANSPARENT_INDEX};
pub use palette::Palette;
