//! Decodes and mixes tracks. Only hosts and the importer use it, so nothing here can affect a run.
//!
//! ```text
//! run ── TrackFrame ──▶ Mixer ── BlockRequest ──▶ BlockDecoder
//!                       Mixer ◀───── Block ────── BlockDecoder
//! ```
//!
//! The [`Mixer`] runs in the audio callback, and never allocates, locks or waits. The [`BlockDecoder`] runs on another
//! thread. [`OfflineMixer`] calls both in turn, to write a file.

mod block;
mod block_decoder;
pub mod decoder;
mod mixer;
mod offline;

pub use block::{Block, BlockRequest, StereoSample};
pub use block_decoder::BlockDecoder;
pub use mixer::Mixer;
pub use offline::OfflineMixer;
