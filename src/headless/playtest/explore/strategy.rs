//! Selects search plans, using multi-armed bandits.
//!
//! A tactic has a primary heuristic, such as maximizing one value, and a tie-breaker, such as minimizing the distance
//! between two positions. A primary heuristic is rewarded when its best score improves. A tie-breaker is rewarded when
//! its two positions were the closest pair just before a novel state. A tactic that has improved its
//! score several times in a row is also reused whole, in other scopes.

use std::collections::BTreeMap;

use oxcade_core::Rng;

use super::archive::ArchiveCell;
use super::bandit::Bandit;
use super::features::{Feature, FeatureExtractor};
use super::goal::{GoalDistance, GoalSide};
use super::heuristic::Heuristic;
use super::input_policy::InputPolicy;
use super::plan::{Fitness, SearchPlan, Tactic, compute_goal_score, compute_score, to_fixed_point};
use super::scope::{Scope, ScopeUsage};

/// The estimate above which a heuristic or a tactic counts as effective.
const EFFECTIVE_ESTIMATE: f32 = 0.2;
/// The number of improvements in one streak that shows that a tactic works.
const MIN_EFFECTIVE_STREAK: u32 = 4;
/// The maximum number of consecutive batches without an improvement that a streak survives.
const MAX_FAILURE_COUNT: u32 = 4;

/// Consecutive batches of rollouts that use one plan.
#[derive(Clone, Copy)]
struct Streak {
    plan: SearchPlan,
    improvement_count: u32,
    /// The number of batches since the last improvement.
    failure_count: u32,
}

/// Creates search plans, and learns from their results which heuristics and input policies are effective.
#[derive(Default)]
pub(super) struct StrategySelector {
    primary_candidates: Vec<Heuristic>,
    tie_break_candidates: Vec<Heuristic>,
    primary_bandit: Bandit<Heuristic>,
    tie_break_bandit: Bandit<Heuristic>,
    policy_bandit: Bandit<InputPolicy>,
    tactic_bandit: Bandit<Tactic>,
    pub(super) scope_usage: ScopeUsage,
    /// The best fitness seen for each primary heuristic.
    best_fitness: BTreeMap<Heuristic, Fitness>,
    /// The streak that the next batch continues, if any.
    streak: Option<Streak>,
}

impl StrategySelector {
    /// Returns the next plan for `cells`, or `None` if there are no cells.
    pub(super) fn select_plan(
        &mut self,
        extractor: &FeatureExtractor,
        cells: &[ArchiveCell],
        rng: &mut Rng,
    ) -> Option<SearchPlan> {
        [self.primary_candidates, self.tie_break_candidates] = Heuristic::list_candidates(extractor);
        if let Some(streak) = self.streak {
            return Some(streak.plan);
        }
        let goal_side = rng.pick(&[GoalSide::Below, GoalSide::Above]).copied().filter(|_| rng.chance(90));
        let score_goal = |cell: &ArchiveCell| compute_goal_score(goal_side, cell.goal_distance);
        let best_goal_score = cells.iter().map(score_goal).max()?;
        let mut cells: Vec<_> = cells.iter().filter(|cell| score_goal(cell) == best_goal_score).collect();
        let scope = if rng.chance(70) { self.scope_usage.select_scope(extractor, &cells, rng) } else { None };
        cells.retain(|cell| scope.is_none_or(|scope| scope.contains(&cell.features)));
        let tactic = self.select_tactic(&cells, scope, rng)?;
        Some(SearchPlan { goal_side, scope, tactic, max_attempts: 3 << rng.bits().trailing_zeros().min(12) })
    }

    /// Selects a tactic for `cells`. It skips heuristics whose features they lack, such as those of another game mode.
    fn select_tactic(&self, cells: &[&ArchiveCell], scope: Option<Scope>, rng: &mut Rng) -> Option<Tactic> {
        let samples: Vec<_> = (0..8).filter_map(|_| rng.pick(cells)).collect();
        let is_applicable = |heuristic: &Heuristic| {
            scope.is_none_or(|scope| heuristic.feature_index() != Some(scope.feature_index))
                && samples.iter().any(|cell| heuristic.evaluate(&cell.features).is_some())
        };
        let effective_tactics = self
            .tactic_bandit
            .iter_arms_above(EFFECTIVE_ESTIMATE)
            .filter(|tactic| is_applicable(&tactic.primary) && is_applicable(&tactic.tie_breaker));
        if rng.chance(60)
            && let Some(tactic) = self.tactic_bandit.choose_arm(effective_tactics, rng)
        {
            return Some(tactic);
        }
        let primary =
            self.primary_bandit.choose_arm(self.primary_candidates.iter().copied().filter(is_applicable), rng)?;
        let fittest = cells.iter().max_by_key(|cell| compute_score(primary, &cell.features))?;
        let tie_breakers = self
            .tie_break_candidates
            .iter()
            .copied()
            .filter(|heuristic| heuristic.evaluate(&fittest.features).is_some());
        let tie_breaker = self.tie_break_bandit.choose_arm(tie_breakers, rng)?;
        Some(Tactic { primary, tie_breaker, policy: self.policy_bandit.choose_arm(InputPolicy::ALL, rng)? })
    }

    /// Rewards each primary heuristic whose best score `current` exceeds, and the closest position pair in `previous`.
    pub(super) fn record_novel_step(
        &mut self,
        previous: &[Feature],
        current: &[Feature],
        goal_distance: GoalDistance,
        novelty: f32,
    ) {
        for &heuristic in &self.primary_candidates {
            let Some(progress) = heuristic.evaluate(current) else { continue };
            let fitness = [to_fixed_point(-goal_distance.total()), to_fixed_point(progress)];
            let best = self.best_fitness.entry(heuristic).or_insert(fitness);
            if fitness[0] == best[0] && fitness[1] > best[1] {
                self.primary_bandit.update_estimate(heuristic, if novelty >= 1.0 { 1.0 } else { 0.5 });
            }
            *best = fitness.max(*best);
        }
        let approaches = self
            .tie_break_candidates
            .iter()
            .filter(|heuristic| matches!(heuristic, Heuristic::Approach(..)) && novelty >= 1.0);
        let nearest =
            approaches.filter_map(|&heuristic| Some((to_fixed_point(heuristic.evaluate(previous)?), heuristic))).max();
        if let Some((_, heuristic)) = nearest {
            self.tie_break_bandit.update_estimate(heuristic, 1.0);
        }
    }

    /// Rewards the arms of `plan` for its total `novelty`, and for the `improvement_count` times that it exceeded the
    /// best fitness in its scope.
    pub(super) fn record_plan_result(
        &mut self,
        extractor: &FeatureExtractor,
        plan: SearchPlan,
        novelty: f32,
        improvement_count: u32,
        rng: &mut Rng,
    ) {
        let Tactic { primary, tie_breaker, policy } = plan.tactic;
        let mut streak = self.streak.take().unwrap_or(Streak { plan, improvement_count: 0, failure_count: 0 });
        let has_improved = improvement_count > 0;
        // A coordinate improves with every step, so a batch counts only once for it.
        let is_volatile = primary.feature_index().is_some_and(|index| extractor.stats[index].is_volatile());
        streak.improvement_count += improvement_count.min(if is_volatile { 1 } else { 3 });
        streak.failure_count = if has_improved { 0 } else { streak.failure_count + 1 };
        let is_effective = streak.improvement_count >= MIN_EFFECTIVE_STREAK;
        // Almost any tactic improves once in a scope that has hardly been explored.
        let is_progress = has_improved && (plan.scope.is_none() || is_effective || novelty >= 1.0);

        let novelty = novelty / (1.0 + novelty);
        let reward = if is_progress { 0.5 + novelty / 2.0 } else { novelty / 4.0 };
        self.primary_bandit.update_estimate(primary, reward);
        self.tie_break_bandit.update_estimate(tie_breaker, reward);
        if is_progress || self.primary_bandit.get_estimate(primary) > Some(EFFECTIVE_ESTIMATE) {
            self.policy_bandit.update_estimate(policy, reward);
        }
        let estimate = self.tactic_bandit.get_estimate(plan.tactic);
        if has_improved && is_effective || !has_improved && estimate.is_some() {
            self.tactic_bandit.update_estimate(plan.tactic, f32::from(has_improved));
        }

        // A new scope may begin with a menu and a countdown.
        let min_allowance = if plan.scope.is_some() && estimate > Some(EFFECTIVE_ESTIMATE) { 2 } else { 0 };
        let allowed_failure_count = streak.improvement_count.clamp(min_allowance, MAX_FAILURE_COUNT);
        // A streak also ends at random, so that an endless game does not take all the ticks.
        if streak.failure_count <= allowed_failure_count && rng.chance(98) || rng.chance((novelty * 25.0) as i32) {
            streak.plan = plan;
            self.streak = Some(streak);
        }
    }
}
