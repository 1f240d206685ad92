//! Progress reporting for the worker threads of a playtest.

use oxcade_core::State;

/// What a worker thread reports.
#[derive(Clone, Copy, Debug)]
pub enum ProgressEvent<'a> {
    /// The number of ticks that the worker has played since its previous report.
    Ticks(u64),
    /// The worker reached a state that is closer to the goal than its earlier ones.
    Closest {
        /// The distance of `state` from the goal.
        distance: f64,
        /// The cart's values.
        state: &'a State,
    },
    /// The search has ended, and its scripts are being minimized.
    Minimizing,
}

/// A callback that every worker thread calls with its progress.
pub type ProgressCallback<'a> = &'a (dyn Fn(ProgressEvent) + Sync);
