//! State space search based on Go-Explore: it archives snapshots of novel states, and runs rollouts from them.
//!
//! It has no cart-specific code, and is deterministic for a given seed.

mod archive;
mod bandit;
mod explorer;
mod features;
mod frame_novelty;
mod goal;
mod heuristic;
mod input_policy;
mod plan;
mod scope;
mod screen_corpus;
mod strategy;
mod trajectory;

pub(super) use explorer::{Explorer, SearchResult};
pub use frame_novelty::SourceLine;
pub(super) use frame_novelty::trace_lines;
pub(super) use screen_corpus::{ScreenSignature, select_covering_screens};
pub(super) use trajectory::{InputAction, StopReason, Trajectory};
