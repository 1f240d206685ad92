//! Everything that oxcade does natively without a window.
//!
//! | Part | Responsibility |
//! |---|---|
//! | [`disk`] | File access and the data directory |
//! | [`output`] | Results on stdout, and diagnostics on stderr |
//! | [`commands`] | The subcommands that every cart's program has, such as `run` and `dump` |
//! | [`Harness`], [`review`] | Golden tests, and the artifacts of their failures |
//! | [`playback`] | The code in and around the audio callback, without the device |
//! | [`playtest`] | Random testing and state space search |
//!
//! [`disk`] and [`output`] use none of the other parts.

mod channel;
pub mod commands;
mod condition;
pub mod disk;
mod harness;
pub mod output;
pub mod playback;
pub mod playtest;
mod queries;
mod state_log;
#[cfg_attr(not(feature = "audio"), path = "tracks/disabled.rs")]
mod tracks;
pub mod wav;

pub use condition::{Condition, ValuePath};
pub use harness::{BLESS, Harness, add_golden, review};
