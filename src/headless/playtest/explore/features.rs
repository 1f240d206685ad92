//! Converts a cart's state values to numeric features, and scores their novelty.
//!
//! Features that rarely change, such as a score or a phase, together define the stage of a run. Volatile features,
//! such as a position, distinguish the states within one stage.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use oxcade_core::{PADS, State};
use serde_json::Value;

/// The maximum number of elements read from one array or object.
const MAX_CHILD_COUNT: usize = 8;
const MAX_FEATURE_COUNT: usize = 64;
/// Once a feature has had this many distinct values, further values are not counted as novel.
const MAX_DISTINCT_VALUES: usize = 20_000;
/// A feature with more distinct values than this is not used as a scope.
const MAX_CATEGORY_COUNT: usize = 128;

pub(super) fn hash_value(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The type of the state value that a feature was extracted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FeatureKind {
    Number,
    /// A string. The feature's `x` is its number of alphanumeric characters.
    Text,
    Position,
}

/// Where in the state a feature's value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FeatureOrigin {
    OutsideList,
    /// In an element whose index is that of a player.
    PlayerElement,
    /// In a later element. It is often an opponent's, whose score rises with no progress of the player.
    OtherElement,
}

/// The value of one feature on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Feature {
    /// The feature's index in [`FeatureExtractor::stats`].
    pub(super) index: usize,
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) exact_hash: u64,
}

pub(super) fn find_feature(features: &[Feature], index: usize) -> Option<&Feature> {
    features.iter().find(|feature| feature.index == index)
}

/// Statistics of one feature over all samples.
pub(super) struct FeatureStats {
    pub(super) kind: FeatureKind,
    pub(super) origin: FeatureOrigin,
    sample_count: u64,
    /// The number of samples in which any feature changed.
    active_sample_count: u64,
    pub(super) change_count: u64,
    /// The number of changes outside a title screen.
    play_change_count: u64,
    /// The greatest absolute value of either coordinate.
    max_magnitude: f32,
    seen_values: HashSet<u64>,
}

impl FeatureStats {
    /// Whether the feature is not text and has changed in more than 20% of the samples.
    ///
    /// For a position, frozen states do not count, so that a hero stays volatile in a game with many menus or dialogues.
    pub(super) fn is_volatile(&self) -> bool {
        match self.kind {
            FeatureKind::Text => false,
            FeatureKind::Number => self.change_count * 5 > self.sample_count,
            FeatureKind::Position => self.change_count * 5 > self.active_sample_count,
        }
    }

    /// Returns how well the feature divides the game into parts, as a level or a room's name does, or 0 if it does not.
    ///
    /// The weight grows with the number of its values, and falls with how often it changes during play.
    pub(super) fn compute_scope_weight(&self) -> i32 {
        let value_count = self.seen_values.len();
        let is_stable = self.kind != FeatureKind::Position && !self.is_volatile();
        if !is_stable || self.origin != FeatureOrigin::OutsideList || !(2..=MAX_CATEGORY_COUNT).contains(&value_count) {
            return 0;
        }
        let changes_per_mille = self.play_change_count * 1000 / self.sample_count;
        (100 * (value_count as u64 - 1).min(32) / (changes_per_mille + 5)).pow(2).max(1) as i32
    }

    /// Hashes `feature` at reduced precision. Coordinates above 64 are assumed to be pixels, and use 6-pixel cells.
    fn quantize(&self, feature: &Feature) -> u64 {
        if self.kind != FeatureKind::Position && !self.is_volatile() {
            return feature.exact_hash;
        }
        let cell_size = if self.max_magnitude > 64.0 { 6.0 } else { 1.0 };
        hash_value([feature.x, feature.y].map(|coordinate| (coordinate / cell_size).floor() as i32))
    }
}

/// Assigns an index to each state value that it encounters, and tracks its statistics.
#[derive(Default)]
pub(super) struct FeatureExtractor {
    pub(super) stats: Vec<FeatureStats>,
    index_by_path: HashMap<u64, usize>,
    /// The paths of the arrays that have had more elements than there are pads.
    long_array_paths: HashSet<u64>,
    /// The cart's player count in the state that is being visited.
    player_count: usize,
}

impl FeatureExtractor {
    pub(super) fn extract_features(&mut self, state: &State, player_count: usize) -> Vec<Feature> {
        self.player_count = player_count.max(1);
        let mut features = Vec::with_capacity(16);
        for (name, value) in state.entries() {
            self.visit_value(hash_value(name), FeatureOrigin::OutsideList, value, &mut features);
        }
        features
    }

    fn visit_value(&mut self, path: u64, origin: FeatureOrigin, value: &Value, features: &mut Vec<Feature>) {
        if features.len() >= MAX_FEATURE_COUNT {
            return;
        }
        let mut push_feature = |kind, x: f64, y: f64, exact_hash: u64| {
            let index = *self.index_by_path.entry(path.wrapping_add(kind as u64)).or_insert_with(|| {
                self.stats.push(FeatureStats {
                    kind,
                    origin,
                    sample_count: 0,
                    active_sample_count: 0,
                    change_count: 0,
                    play_change_count: 0,
                    max_magnitude: 0.0,
                    seen_values: HashSet::new(),
                });
                self.stats.len() - 1
            });
            self.stats[index].origin = origin.min(self.stats[index].origin);
            features.push(Feature { index, x: x as f32, y: y as f32, exact_hash });
        };
        let mut push_number = |number: f64| push_feature(FeatureKind::Number, number, 0.0, number.to_bits());
        match (value, parse_position(value)) {
            (_, Some((x, y))) => push_feature(FeatureKind::Position, x, y, x.to_bits() ^ y.to_bits().rotate_left(32)),
            (Value::Null, _) => {}
            (Value::Bool(flag), _) => push_number(f64::from(*flag)),
            (Value::Number(_), _) => push_number(value.as_f64().unwrap_or_default()),
            (Value::String(text), _) => {
                push_feature(
                    FeatureKind::Text,
                    text.chars().filter(|character| character.is_alphanumeric()).count() as f64,
                    0.0,
                    hash_value(text),
                );
            }
            (Value::Array(items), _) => {
                push_number(items.len() as f64);
                let has_scalar_items = items.first().is_some_and(|item| !item.is_array() && !item.is_object());
                if items.len() > PADS {
                    self.long_array_paths.insert(path);
                }
                let read_count = match items.first() {
                    _ if has_scalar_items => MAX_CHILD_COUNT,
                    // In a long list, such as a body, the first element represents all.
                    _ if self.long_array_paths.contains(&path) => 1,
                    Some(item) if parse_position(item).is_some() => PADS,
                    _ => self.player_count,
                };
                for (index, item) in items.iter().enumerate().take(read_count) {
                    let item_origin = if index < self.player_count {
                        FeatureOrigin::PlayerElement
                    } else {
                        FeatureOrigin::OtherElement
                    };
                    self.visit_value(hash_value((path, index)), origin.max(item_origin), item, features);
                }
            }
            (Value::Object(fields), _) => {
                for (name, field) in fields.iter().take(MAX_CHILD_COUNT) {
                    self.visit_value(hash_value((path, name)), origin, field, features);
                }
            }
        }
    }

    /// Updates the statistics with the step from `previous` to `current`, and returns its novelty score.
    ///
    /// The score is 1 for a new value of a feature that rarely changes, 0.05 for any other new value, and otherwise 0.
    pub(super) fn update_stats(&mut self, previous: &[Feature], current: &[Feature], is_title: bool) -> f32 {
        let mut novelty = 0.0f32;
        let is_active = previous != current;
        for feature in current {
            let stats = &mut self.stats[feature.index];
            stats.sample_count += 1;
            stats.active_sample_count += u64::from(is_active);
            if previous.contains(feature) {
                continue;
            }
            stats.change_count += u64::from(!previous.is_empty());
            stats.play_change_count += u64::from(!previous.is_empty() && !is_title);
            stats.max_magnitude = stats.max_magnitude.max(feature.x.abs()).max(feature.y.abs());
            if stats.seen_values.len() < MAX_DISTINCT_VALUES && stats.seen_values.insert(stats.quantize(feature)) {
                let is_rare = match stats.kind {
                    FeatureKind::Number => !stats.is_volatile(),
                    FeatureKind::Text => stats.seen_values.len() < 16,
                    FeatureKind::Position => false,
                };
                novelty = novelty.max(if is_rare { 1.0 } else { 0.05 });
            }
        }
        novelty
    }

    /// Hashes which features there are, and the values of the texts. That usually identifies a kind of screen.
    pub(super) fn compute_screen_key(&self, features: &[Feature]) -> u64 {
        let mut hasher = DefaultHasher::new();
        for feature in features {
            let is_text = self.stats[feature.index].kind == FeatureKind::Text;
            (feature.index, is_text.then_some(feature.exact_hash)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Returns the stage key of `features`, and one archive key per volatile feature, each combined with the stage key.
    pub(super) fn compute_cell_keys(&self, start_index: usize, features: &[Feature]) -> (u64, Vec<u64>) {
        let mut stage = DefaultHasher::new();
        let mut keys = Vec::new();
        let mut last_number = None;
        start_index.hash(&mut stage);
        for feature in features {
            let stats = &self.stats[feature.index];
            let part = (feature.index, stats.quantize(feature));
            match stats.kind {
                _ if !stats.is_volatile() => part.hash(&mut stage),
                // Consecutive numbers are often a column and a row, so each is hashed with the previous one.
                FeatureKind::Number => keys.push(hash_value((part, last_number.replace(part)))),
                _ => keys.push(hash_value(part)),
            }
        }
        let stage = stage.finish();
        for key in &mut keys {
            *key ^= stage;
        }
        (stage, keys)
    }
}

/// Parses `value` as a position: an array of two numbers, or an object with numeric `x` and `y`.
fn parse_position(value: &Value) -> Option<(f64, f64)> {
    let (x, y) = match value.as_array().map(Vec::as_slice) {
        Some([x, y]) => (x, y),
        _ => (value.get("x")?, value.get("y")?),
    };
    x.as_f64().zip(y.as_f64())
}
