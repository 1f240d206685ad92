//! The parameters of one batch of rollouts, and the order in which they rank archive cells.

use std::cmp::Reverse;

use super::archive::ArchiveCell;
use super::features::Feature;
use super::goal::{GoalDistance, GoalSide};
use super::heuristic::Heuristic;
use super::input_policy::InputPolicy;
use super::scope::Scope;

/// A way to make progress, which can be reused in any part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tactic {
    pub(super) primary: Heuristic,
    pub(super) tie_breaker: Heuristic,
    pub(super) policy: InputPolicy,
}

/// A tactic, and the cells to which it is applied first.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchPlan {
    /// If set, the goal distance takes precedence over the scope and the heuristics.
    pub(super) goal_side: Option<GoalSide>,
    pub(super) scope: Option<Scope>,
    pub(super) tactic: Tactic,
    /// Cells with at least this visit count are skipped, which lets the search leave a local optimum.
    pub(super) max_attempts: u32,
}

/// A state's goal score and its primary heuristic score, compared lexicographically. Greater is better.
pub(super) type Fitness = [i64; 2];

/// The rank of a cell in the rollout queue, compared field by field. The greatest is visited first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    goal_score: i64,
    is_in_scope: bool,
    /// The negated number of visits beyond the plan's limit.
    spare_visit_score: i64,
    primary_score: i64,
    is_novel: bool,
    tie_break_score: i64,
    visit_count: Reverse<u32>,
}

/// Converts `number` to fixed point with four fractional bits, which gives it a total order.
pub(super) fn to_fixed_point(number: impl Into<f64>) -> i64 {
    (number.into() * 16.0) as i64
}

/// Returns the negated distance from the goal when it is approached from `side`, or 0 if there is no side.
pub(super) fn compute_goal_score(side: Option<GoalSide>, distance: GoalDistance) -> i64 {
    side.map_or(0, |side| to_fixed_point(-distance.measure_from(side)))
}

pub(super) fn compute_score(heuristic: Heuristic, features: &[Feature]) -> i64 {
    heuristic.evaluate(features).map_or(i64::MIN, to_fixed_point)
}

impl SearchPlan {
    pub(super) fn compute_fitness(&self, goal_distance: GoalDistance, features: &[Feature]) -> Fitness {
        [compute_goal_score(self.goal_side, goal_distance), compute_score(self.tactic.primary, features)]
    }

    /// Returns the rank of `cell`, or `None` if it has had `max_visit_count` visits and is not in the plan's scope.
    ///
    /// A scope may have only a few cells, such as the start of a level, so those are retried before any other.
    pub(super) fn compute_priority(&self, cell: &ArchiveCell, max_visit_count: u32) -> Option<Priority> {
        let is_in_scope = self.scope.is_some_and(|scope| scope.contains(&cell.features));
        let spare_visit_score = (i64::from(max_visit_count) - i64::from(cell.visit_count) - 1).min(0);
        if spare_visit_score < 0 && !is_in_scope {
            return None;
        }
        let [goal_score, primary_score] = self.compute_fitness(cell.goal_distance, &cell.features);
        Some(Priority {
            goal_score,
            is_in_scope,
            spare_visit_score,
            primary_score,
            is_novel: self.tactic.primary == Heuristic::Novelty && cell.is_novel,
            tie_break_score: compute_score(self.tactic.tie_breaker, &cell.features),
            visit_count: Reverse(cell.visit_count),
        })
    }

    /// Returns the best fitness among the `cells` in its scope.
    pub(super) fn find_best_fitness(&self, cells: &[ArchiveCell]) -> Option<Fitness> {
        let cells = cells.iter().filter(|cell| self.scope.is_none_or(|scope| scope.contains(&cell.features)));
        cells.map(|cell| self.compute_fitness(cell.goal_distance, &cell.features)).max()
    }

    /// Moves the scope to the value in `features`, so that a plan that clears one level goes on in the next.
    pub(super) fn move_scope(&mut self, features: &[Feature]) {
        self.scope = self.scope.and_then(|scope| Scope::find(features, scope.feature_index));
    }
}
