//! The distance of a state from the goal conditions.

use std::cmp::Ordering;

use oxcade_core::State;

use crate::Condition;

/// The factor by which a distance on the other side of the goal counts.
const OTHER_SIDE_WEIGHT: f64 = 1024.0;

/// The side from which a plan approaches a numeric goal.
///
/// A value often moves in one direction only. With the goal `level=12`, level 13 is nearer than level 7, but only
/// level 7 leads there. So each side is searched separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GoalSide {
    Below,
    Above,
}

/// The sums of the conditions' distances, by how the actual value compares with the expected one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GoalDistance {
    below: f64,
    above: f64,
    unordered: f64,
}

impl GoalDistance {
    pub(super) fn new(conditions: &[Condition], state: &State) -> Self {
        let mut sums = Self::default();
        for condition in conditions {
            match condition.compute_distance(state) {
                (distance, Ordering::Less) => sums.below += distance,
                (distance, Ordering::Greater) => sums.above += distance,
                (distance, Ordering::Equal) => sums.unordered += distance,
            }
        }
        sums
    }

    /// The sum over all conditions. It is 0 if they all hold.
    pub(super) fn total(self) -> f64 {
        self.below + self.above + self.unordered
    }

    /// Returns the distance for a plan that approaches the goal from `side`.
    pub(super) fn measure_from(self, side: GoalSide) -> f64 {
        self.total() + OTHER_SIDE_WEIGHT * if side == GoalSide::Below { self.above } else { self.below }
    }
}
