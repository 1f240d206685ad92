//! A multi-armed bandit, which learns the choices that give the highest reward.

use std::collections::BTreeMap;

use oxcade_core::Rng;

/// Chooses one of `items` with a probability proportional to its weight. Returns `None` if no weight is positive.
pub(super) fn choose_weighted<T>(items: Vec<(T, i32)>, rng: &mut Rng) -> Option<T> {
    let mut roll = rng.below(items.iter().map(|(_, weight)| weight).sum::<i32>().max(1));
    items.into_iter().find_map(|(item, weight)| {
        roll -= weight;
        (roll < 0).then_some(item)
    })
}

/// Stores an exponential moving average of the reward of each arm.
pub(super) struct Bandit<T>(BTreeMap<T, f32>);

impl<T> Default for Bandit<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy + Ord> Bandit<T> {
    /// Chooses one of `arms`, with a probability that grows with its estimate. Returns `None` if there are none.
    pub(super) fn choose_arm(&self, arms: impl IntoIterator<Item = T>, rng: &mut Rng) -> Option<T> {
        // The constant term gives every arm a nonzero probability.
        let weight = |arm: T| 8 + self.get_estimate(arm).map_or(60, |estimate| (estimate * estimate * 4000.0) as i32);
        choose_weighted(arms.into_iter().map(|arm| (arm, weight(arm))).collect(), rng)
    }

    /// Iterates over the arms whose estimate exceeds `threshold`.
    pub(super) fn iter_arms_above(&self, threshold: f32) -> impl Iterator<Item = T> {
        self.0.iter().filter(move |(_, estimate)| **estimate > threshold).map(|(arm, _)| *arm)
    }

    pub(super) fn get_estimate(&self, arm: T) -> Option<f32> {
        self.0.get(&arm).copied()
    }

    pub(super) fn update_estimate(&mut self, arm: T, reward: f32) {
        let estimate = self.0.entry(arm).or_insert(0.1);
        // A plan fails if any one of its arms is poor, so a low reward gets a smaller learning rate than a high one.
        *estimate += (reward - *estimate) / if reward > *estimate { 5.0 } else { 16.0 };
    }
}
