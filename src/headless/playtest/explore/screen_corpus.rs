//! The corpus of distinct screens that the explorer has rendered, each with the shortest known path to it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use oxcade_core::State;
use serde_json::Value;

use super::frame_novelty::SourceLine;
use super::trajectory::PathNode;

/// Once the corpus has this many screens, it accepts only those that cover a new source line.
const MAX_SCREEN_COUNT: usize = 3000;

/// Identifies a screen by its phase name and the source lines that draw it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::playtest) struct ScreenSignature {
    /// The phase name taken from the cart's state. It may be empty.
    pub(in crate::playtest) name: String,
    pub(in crate::playtest) lines: BTreeSet<SourceLine>,
}

impl ScreenSignature {
    /// Takes the name from the `phase` value of `state`, or else from its first value, if that is a short lowercase
    /// identifier. Otherwise it uses the key of the first value that is `true`.
    pub(in crate::playtest) fn new(state: &State, lines: BTreeSet<SourceLine>) -> Self {
        let is_identifier =
            |text: &&str| text.len() <= 20 && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-' | b'_'));
        let phase = state["phase"].as_str().or_else(|| state.entries().first()?.1.as_str()).filter(is_identifier);
        let flag = || {
            state.entries().iter().find(|entry| entry.1 == Value::Bool(true)).map(|entry| entry.0).filter(is_identifier)
        };
        Self { name: phase.or_else(flag).unwrap_or_default().into(), lines }
    }
}

/// Selects, by greedy set cover, screens that together have all phases and lines. A tie goes to the earlier screen.
pub(in crate::playtest) fn select_covering_screens<T>(
    mut screens: Vec<(&ScreenSignature, T)>,
) -> Vec<(&ScreenSignature, T)> {
    let mut selected = Vec::new();
    let mut phases = BTreeSet::new();
    let mut lines = BTreeSet::new();
    loop {
        let compute_gain = |signature: &ScreenSignature| {
            signature.lines.difference(&lines).count() + usize::from(!phases.contains(&signature.name))
        };
        let gains = screens.iter().map(|(signature, _)| compute_gain(signature)).enumerate();
        let Some((index, 1..)) = gains.min_by_key(|&(_, gain)| Reverse(gain)) else { return selected };
        let (signature, payload) = screens.remove(index);
        phases.insert(&signature.name);
        lines.extend(&signature.lines);
        selected.push((signature, payload));
    }
}

/// Maps each screen to the fewest ticks in which it was reached, and the path that did so.
#[derive(Default)]
pub(super) struct ScreenCorpus(BTreeMap<ScreenSignature, (u32, Rc<PathNode>)>);

impl ScreenCorpus {
    /// Returns a small set of screens that covers the corpus, each with its path.
    pub(super) fn select_screens(&self) -> impl Iterator<Item = (&ScreenSignature, &PathNode)> {
        let mut screens: Vec<_> = self.0.iter().collect();
        screens.sort_by_key(|(_, (ticks, _))| ticks);
        select_covering_screens(screens).into_iter().map(|(signature, (_, path))| (signature, &**path))
    }

    pub(super) fn insert_screen(
        &mut self,
        signature: ScreenSignature,
        has_new_line: bool,
        ticks: u32,
        build_path: impl FnOnce() -> Rc<PathNode>,
    ) {
        let should_insert = match self.0.get(&signature) {
            Some(&(fewest_ticks, _)) => ticks < fewest_ticks,
            None => has_new_line || self.0.len() < MAX_SCREEN_COUNT,
        };
        if should_insert {
            self.0.insert(signature, (ticks, build_path()));
        }
    }
}
