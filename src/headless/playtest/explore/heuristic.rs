//! Candidate measures of progress, derived from the features of a cart's state.

use super::features::{Feature, FeatureExtractor, FeatureKind, FeatureOrigin, find_feature};

/// The maximum number of position features that [`Heuristic::Approach`] pairs up.
const MAX_POSITION_FEATURES: usize = 16;

/// A measure of progress by which archive cells are ranked. Each `usize` is a feature index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heuristic {
    /// Prefers the cells with the lowest visit count.
    LeastVisited,
    /// Prefers the cells that were novel when they were added.
    Novelty,
    /// Prefers a greater coordinate of the feature.
    Maximize(usize, Axis),
    /// Prefers a smaller coordinate of the feature.
    Minimize(usize, Axis),
    /// Prefers a smaller Manhattan distance between two position features.
    Approach(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    X,
    Y,
}

impl Heuristic {
    /// Returns the candidates for the primary heuristic and for the tie-breaker, given the statistics in `extractor`.
    pub(super) fn list_candidates(extractor: &FeatureExtractor) -> [Vec<Heuristic>; 2] {
        let mut primary = vec![Heuristic::LeastVisited, Heuristic::Novelty];
        let mut tie_breakers = vec![Heuristic::LeastVisited];
        let changing_features = || extractor.stats.iter().enumerate().filter(|(_, stats)| stats.change_count > 0);
        let position_features =
            || changing_features().filter(|(_, stats)| stats.kind == FeatureKind::Position).take(MAX_POSITION_FEATURES);
        for (feature_index, stats) in changing_features() {
            let both_directions =
                |axis| [Heuristic::Maximize(feature_index, axis), Heuristic::Minimize(feature_index, axis)];
            match (stats.kind, stats.is_volatile()) {
                _ if stats.origin == FeatureOrigin::OtherElement => {}
                (FeatureKind::Text, _) => primary.push(Heuristic::Maximize(feature_index, Axis::X)),
                (FeatureKind::Number, false) => primary.extend(both_directions(Axis::X)),
                (FeatureKind::Position, false) => {}
                (kind, true) => {
                    let axes = if kind == FeatureKind::Position { &[Axis::X, Axis::Y][..] } else { &[Axis::X] };
                    for heuristics in [&mut primary, &mut tie_breakers] {
                        heuristics.extend(axes.iter().copied().flat_map(both_directions));
                    }
                }
            }
        }
        for (moving, _) in
            position_features().filter(|(_, stats)| stats.is_volatile() && stats.origin != FeatureOrigin::OtherElement)
        {
            tie_breakers.extend(
                position_features()
                    .filter(|&(other, _)| other != moving)
                    .map(|(other, _)| Heuristic::Approach(moving, other)),
            );
        }
        [primary, tie_breakers]
    }

    /// The feature that it maximizes or minimizes, if any.
    pub(super) fn feature_index(self) -> Option<usize> {
        if let Heuristic::Maximize(index, _) | Heuristic::Minimize(index, _) = self { Some(index) } else { None }
    }

    /// Scores `features`; greater is better. Returns `None` if a feature that the heuristic uses is absent.
    pub(super) fn evaluate(self, features: &[Feature]) -> Option<f32> {
        let find = |feature_index| find_feature(features, feature_index);
        let coordinate = |feature: &Feature, axis| if axis == Axis::X { feature.x } else { feature.y };
        Some(match self {
            Heuristic::LeastVisited | Heuristic::Novelty => 0.0,
            Heuristic::Maximize(feature_index, axis) => coordinate(find(feature_index)?, axis),
            Heuristic::Minimize(feature_index, axis) => -coordinate(find(feature_index)?, axis),
            Heuristic::Approach(first, second) => {
                let first = find(first)?;
                let second = find(second)?;
                -(first.x - second.x).abs() - (first.y - second.y).abs()
            }
        })
    }
}
