//! Cart execution and its stored forms: runs, timelines, scripts, replays and save data.
//!
//! This crate has no user interface, performs no file I/O, and uses no threads or clocks.

pub mod catch_panic;
pub mod challenge;
mod day;
mod ghost;
mod run;
pub mod save_data;
pub mod script;
pub mod timeline;
mod user_file;

pub use day::Day;
pub use ghost::Ghost;
pub use run::CartRun;
pub use user_file::{MAX_FILE_SIZE, check_file_size, decode_text};
