//! Restricts a plan to the cells that have one value of a stable feature, such as one room or one game mode.
//!
//! The value with the fewest ticks spent on it is selected, so an endless mode cannot starve the others.

use std::collections::HashMap;

use oxcade_core::Rng;

use super::archive::ArchiveCell;
use super::bandit::choose_weighted;
use super::features::{Feature, FeatureExtractor, FeatureStats, find_feature};

/// One value of one feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Scope {
    pub(super) feature_index: usize,
    value_hash: u64,
}

impl Scope {
    fn new(feature: &Feature) -> Self {
        Self { feature_index: feature.index, value_hash: feature.exact_hash }
    }

    /// Returns the value that `features` has at `feature_index`, if any.
    pub(super) fn find(features: &[Feature], feature_index: usize) -> Option<Self> {
        find_feature(features, feature_index).map(Self::new)
    }

    pub(super) fn contains(self, features: &[Feature]) -> bool {
        Self::find(features, self.feature_index) == Some(self)
    }
}

/// The number of ticks of the rollouts that have started in each scope.
#[derive(Default)]
pub(super) struct ScopeUsage(HashMap<Scope, u64>);

impl ScopeUsage {
    /// Records a rollout of `ticks` ticks from a state that has `features`.
    pub(super) fn record_rollout(&mut self, extractor: &FeatureExtractor, features: &[Feature], ticks: u64) {
        for feature in features.iter().filter(|feature| extractor.stats[feature.index].compute_scope_weight() > 0) {
            *self.0.entry(Scope::new(feature)).or_default() += ticks;
        }
    }

    /// Selects a feature at random, and returns the least used of the values that `cells` have for it.
    pub(super) fn select_scope(
        &self,
        extractor: &FeatureExtractor,
        cells: &[&ArchiveCell],
        rng: &mut Rng,
    ) -> Option<Scope> {
        let weights = extractor.stats.iter().map(FeatureStats::compute_scope_weight);
        let feature_index = choose_weighted(weights.enumerate().collect(), rng)?;
        let mut scopes: Vec<_> = cells.iter().filter_map(|cell| Scope::find(&cell.features, feature_index)).collect();
        scopes.dedup();
        scopes.into_iter().min_by_key(|scope| self.0.get(scope))
    }
}
