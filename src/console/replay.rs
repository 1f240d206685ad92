//! A replay that has been played to its end.

use std::ops::RangeInclusive;

use oxcade_runtime::timeline::Timeline;

/// The result of playing a script or replay, ready for the viewer.
pub struct Replay {
    /// The run, positioned at its last tick.
    pub timeline: Timeline,
    /// A warning for the viewer, if a checksum no longer matches or the run ends early.
    pub warning: Option<String>,
    /// The panic or broken invariant that occurs on the tick after the end.
    pub failure: Option<String>,
    /// The ticks after the last checksum that matched, up to the first that did not.
    pub divergence: Option<RangeInclusive<u32>>,
}
