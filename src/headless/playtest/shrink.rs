//! Delta debugging for scripts: removes lines and shortens waits while a predicate holds.

use std::ops::Range;

use oxcade_runtime::script::ScriptParser;

/// A representation of one script line.
pub(super) trait Shrinkable: Clone + PartialEq {
    /// Creates a line that waits for `ticks` ticks.
    fn from_wait(ticks: u32) -> Self;
    /// Returns the duration if the line is a `wait`.
    fn as_wait(&self) -> Option<u32>;
    /// The duration of the line in ticks.
    fn ticks(&self) -> u32;
}

impl Shrinkable for String {
    fn from_wait(ticks: u32) -> Self {
        format!("wait {ticks}")
    }

    fn as_wait(&self) -> Option<u32> {
        self.strip_prefix("wait ")?.parse().ok()
    }

    fn ticks(&self) -> u32 {
        let mut parser = ScriptParser::default();
        parser.parse_line(self, &mut Vec::new()).map_or(0, |()| parser.ticks())
    }
}

pub(super) fn count_ticks<T: Shrinkable>(lines: &[T]) -> u32 {
    lines.iter().map(T::ticks).sum()
}

/// Shrinks `lines` to a local minimum for which `accepts` returns true.
pub(super) fn shrink_lines<T: Shrinkable>(lines: &mut Vec<T>, accepts: &mut dyn FnMut(&[T]) -> bool) {
    let mut shrinker = Shrinker { best: lines, accepts };
    loop {
        let before = shrinker.best.clone();
        shrinker.remove_line_ranges();
        shrinker.shorten_waits();
        if *shrinker.best == before {
            return;
        }
    }
}

/// The smallest accepted script so far, and the predicate that candidates must satisfy.
struct Shrinker<'a, T> {
    best: &'a mut Vec<T>,
    accepts: &'a mut dyn FnMut(&[T]) -> bool,
}

impl<T: Shrinkable> Shrinker<'_, T> {
    /// Replaces the range `lines` with a `wait`, or removes it, if the result is accepted. Returns whether it was.
    fn try_replace(&mut self, lines: Range<usize>, wait: Option<u32>) -> bool {
        let mut candidate = self.best.clone();
        candidate.splice(lines, wait.map(T::from_wait));
        let is_accepted = (self.accepts)(&candidate);
        if is_accepted {
            *self.best = candidate;
        }
        is_accepted
    }

    /// Tries to remove ranges of halving length, or else to replace each with a wait of the same duration.
    fn remove_line_ranges(&mut self) {
        let mut length = self.best.len().next_power_of_two();
        while length > 0 {
            let mut end = self.best.len();
            while end > 0 {
                let lines = end.saturating_sub(length)..end;
                let is_single_wait = lines.len() == 1 && self.best[lines.start].as_wait().is_some();
                let range_ticks = count_ticks(&self.best[lines.clone()]);
                end = lines.start;
                if !self.try_replace(lines.clone(), None) && !is_single_wait && range_ticks > 0 {
                    self.try_replace(lines, Some(range_ticks));
                }
            }
            length /= 2;
        }
    }

    /// Merges adjacent waits, and finds the minimum accepted duration of each by binary search.
    fn shorten_waits(&mut self) {
        for index in (0..self.best.len()).rev() {
            let Some(mut accepted_ticks) = self.best[index].as_wait() else { continue };
            if let Some(earlier) = index.checked_sub(1).and_then(|before| self.best[before].as_wait()) {
                self.try_replace(index - 1..index + 1, Some(earlier + accepted_ticks));
                continue;
            }
            let mut rejected_ticks = 0;
            while rejected_ticks + 1 < accepted_ticks {
                let middle = rejected_ticks.midpoint(accepted_ticks);
                if self.try_replace(index..index + 1, Some(middle)) {
                    accepted_ticks = middle;
                } else {
                    rejected_ticks = middle;
                }
            }
        }
    }
}
