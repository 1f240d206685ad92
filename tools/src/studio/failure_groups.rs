//! Groups failed goldens by probable cause, so that all failures from one change can be accepted or rejected together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use oxcade_headless::review::{FailureReport, LineAttribution};

/// If `text` calls on at least this many source lines differ, the cause is assumed to be a font change.
const MIN_FONT_CHANGE_LINE_COUNT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FailureCause<'a> {
    Rules,
    Line(&'a str, u32),
    Text,
    /// The frames match, and a note, the set of state names or the script changed.
    State,
    /// The golden does not exist, or no draw call wrote the differing pixels.
    Unknown,
}

impl fmt::Display for FailureCause<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FailureCause::Line(file, line) => write!(formatter, "{file}:{line}"),
            FailureCause::Text => formatter.write_str("Text on many lines, as after a change of font"),
            FailureCause::Rules => formatter.write_str("The rules changed"),
            FailureCause::State => formatter.write_str("New state values, changed notes or edited scripts"),
            FailureCause::Unknown => formatter.write_str("New, or drawn by no call"),
        }
    }
}

/// Returns the source lines whose fraction of differing pixels is at least a quarter of the maximum. This excludes a
/// background that differs only where an object has moved.
fn select_suspect_lines(failure: &FailureReport) -> impl Iterator<Item = &LineAttribution> {
    let max_ratio = failure.lines.iter().map(LineAttribution::compute_differing_fraction).fold(0.0, f64::max);
    failure.lines.iter().filter(move |attribution| attribution.compute_differing_fraction() * 4.0 >= max_ratio)
}

/// Greedily assigns each failure to one cause. Returns each cause with its indices into `failures`: changed
/// rules first, and then the largest group.
pub(super) fn group_by_cause<'a>(failures: &[&'a FailureReport]) -> Vec<(FailureCause<'a>, Vec<usize>)> {
    let to_cause = |attribution: &'a LineAttribution| FailureCause::Line(&attribution.file, attribution.line);
    let text_calls = failures
        .iter()
        .flat_map(|failure| select_suspect_lines(failure))
        .filter(|attribution| attribution.call == "text");
    let is_font_change = text_calls.map(to_cause).collect::<BTreeSet<_>>().len() >= MIN_FONT_CHANGE_LINE_COUNT;
    let list_causes =
        |failure: &'a FailureReport| match &failure.lines[..] {
            _ if failure.rules_differ => vec![FailureCause::Rules],
            _ if failure.frames_match => vec![FailureCause::State],
            [] => vec![FailureCause::Unknown],
            _ => select_suspect_lines(failure)
                .map(|attribution| {
                    if is_font_change && attribution.call == "text" {
                        FailureCause::Text
                    } else {
                        to_cause(attribution)
                    }
                })
                .collect(),
        };
    let mut remaining: BTreeMap<usize, _> = failures.iter().copied().map(list_causes).enumerate().collect();
    let mut groups = Vec::new();
    loop {
        let mut indices_by_cause = BTreeMap::<FailureCause, BTreeSet<usize>>::new();
        for (&index, causes) in &remaining {
            for cause in causes {
                indices_by_cause.entry(cause.clone()).or_default().insert(index);
            }
        }
        // Ties go to the cause that more failures list first.
        let count_primary = |cause: &FailureCause| remaining.values().filter(|causes| causes[0] == *cause).count();
        let Some((cause, indices)) = indices_by_cause.into_iter().min_by_key(|(cause, indices)| {
            Reverse((*cause == FailureCause::Rules, indices.len(), count_primary(cause)))
        }) else {
            return groups;
        };
        remaining.retain(|index, _| !indices.contains(index));
        groups.push((cause, indices.into_iter().collect()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Builds a report from `(line, call, differing pixel count)` tuples. Each line has 1,000 visible pixels.
    fn build_failure(lines: &[(u32, &str, u32)]) -> FailureReport {
        let attribution = |&(line, call, pixels): &(u32, &str, u32)| LineAttribution {
            file: "a.rs".into(),
            line,
            call: call.into(),
            differing_pixel_count: pixels,
            visible_pixel_count: 1000,
        };
        FailureReport { lines: lines.iter().map(attribution).collect(), ..FailureReport::default() }
    }

    #[test]
    fn failures_group_by_suspect_line_not_by_background() {
        let failures = [
            build_failure(&[(9, "sprite", 500), (1, "clear", 2)]),
            build_failure(&[(7, "line", 900), (1, "clear", 3)]),
            build_failure(&[(9, "sprite", 80)]),
            build_failure(&[]),
        ];
        let expected = [
            (FailureCause::Line("a.rs", 9), vec![0, 2]),
            (FailureCause::Line("a.rs", 7), vec![1]),
            (FailureCause::Unknown, vec![3]),
        ];
        assert_eq!(group_by_cause(&failures.each_ref()), expected);
    }

    #[test]
    fn changed_rules_are_the_first_group_and_apart_from_other_state_changes() {
        let state_failure = FailureReport { frames_match: true, ..FailureReport::default() };
        let rules_failure = FailureReport { rules_differ: true, ..state_failure.clone() };
        let groups = group_by_cause(&[&state_failure, &state_failure, &rules_failure]);
        assert_eq!(groups, [(FailureCause::Rules, vec![2]), (FailureCause::State, vec![0, 1])]);
    }

    #[test]
    fn text_differences_on_three_lines_form_one_group() {
        let failures = [2, 3, 4].map(|line| build_failure(&[(line, "text", 90), (1, "clear", 1)]));
        assert_eq!(group_by_cause(&failures.each_ref()), [(FailureCause::Text, vec![0, 1, 2])]);
        assert_eq!(group_by_cause(&failures.each_ref()[..2]).len(), 2);
    }
}
