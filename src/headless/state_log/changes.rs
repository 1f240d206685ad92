//! Compares a run with its stored state log and its checksums, and separates changed rules from other changes.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use oxcade_console::script::ScriptPlayer;
use oxcade_core::Problem;
use oxcade_runtime::decode_text;
use serde_json::Value;

use super::checksum::check_checksums;
use super::difference::{ValueDifference, format_value};
use super::encoding::{ABSENT_TOKEN, decode_change};
use super::format::{SeriesKey, StateLog};
use super::recording::{hash_script, record_series, visit_samples};
use crate::disk;

const MAX_LISTED_CHANGE_COUNT: usize = 6;

/// The differences between a run and its expected state.
#[derive(Debug, Default)]
pub(crate) struct StateChanges {
    /// The change of rules, if there is one. Its message is the earliest difference, and its hint has the others.
    pub(crate) rules: Option<Problem>,
    /// The changes that are not of the rules: new values, notes, or an edit of the script.
    pub(crate) others: Option<Problem>,
    /// The first tick that is known to differ.
    pub(crate) tick: Option<u32>,
    /// Whether the script has a state log that was recorded from its current text.
    pub(crate) has_log: bool,
}

/// Returns the path of the state log of the script at `script_path`.
pub(crate) fn get_state_log_path(script_path: &Path) -> PathBuf {
    script_path.with_extension("state")
}

/// Compares the run of `script`, which was read from `path` and which `player` has played, with its expected state.
pub(crate) fn find_state_changes(
    path: &Path,
    script: &str,
    player: &mut ScriptPlayer,
) -> Result<StateChanges, Problem> {
    let log_path = get_state_log_path(path);
    let mut changes = match read_state_log(&log_path)? {
        Some(expected) if expected.script_hash == Some(hash_script(script)) => compare_with_log(&expected, player)?,
        Some(_) => {
            let message = format!("{} was not recorded from the current text of this script", log_path.display());
            StateChanges { others: Some(Problem::new(message)), ..StateChanges::default() }
        }
        None => StateChanges::default(),
    };
    if changes.rules.is_none()
        && let Err(problem) = check_checksums(player, script)
    {
        changes.rules = Some(problem);
        changes.tick = player.mismatches().first().map(|mismatch| mismatch.tick);
    }
    Ok(changes)
}

fn read_state_log(path: &Path) -> Result<Option<StateLog>, Problem> {
    if !path.exists() {
        return Ok(None);
    }
    let log = decode_text(&disk::read_file(path)?).and_then(|text| StateLog::parse(&text));
    let hint = "restore the file, or replace it with cargo bless-rules, or OXCADE_BLESS=rules cargo test";
    log.map(Some).map_err(|problem| problem.hint(hint).in_file(path.display()))
}

/// The first tick on which a series differs from the expected one.
struct Divergence<'a> {
    key: &'a SeriesKey,
    tick: u32,
    /// The expected change on that tick, or `None` if the value should have stayed as it was.
    expected_token: Option<&'a str>,
}

impl<'a> Divergence<'a> {
    fn find(key: &'a SeriesKey, expected: &'a [(u32, String)], actual: &[(u32, String)]) -> Option<Self> {
        let index = expected.iter().zip(actual).take_while(|(expected, actual)| expected == actual).count();
        let tick = expected.get(index).into_iter().chain(actual.get(index)).map(|change| change.0).min()?;
        let expected_token = expected.get(index).filter(|change| change.0 == tick).map(|change| change.1.as_str());
        Some(Self { key, tick, expected_token })
    }

    /// Describes the divergence. The series agree until then, so `previous` is also the previous expected value.
    fn describe(&self, previous: Option<&Value>, actual: Option<&Value>) -> String {
        let tick = self.tick;
        if *self.key == SeriesKey::Rng {
            return format!("{} differs, from tick {tick}", format_label(self.key, ""));
        }
        let expected = match self.expected_token {
            None => previous.cloned(),
            Some(ABSENT_TOKEN) => None,
            Some(token) => match decode_change(previous, token) {
                Some(value) => Some(value),
                None => {
                    let label = format_label(self.key, "");
                    let actual = format_value(actual);
                    return format!(
                        "{label} is {actual}, expected another value (too large to store), from tick {tick}"
                    );
                }
            },
        };
        let ValueDifference { path, actual, expected } = ValueDifference::new(actual, expected.as_ref());
        format!("{} is {actual}, expected {expected}, from tick {tick}", format_label(self.key, &path))
    }
}

/// Names the element at `path` of the value `key`, for a message.
fn format_label(key: &SeriesKey, path: &str) -> String {
    match key {
        SeriesKey::Checked(name) => format!("`{name}{path}`"),
        SeriesKey::Result => "the result of `finish`".into(),
        SeriesKey::Rng => "the random number generator".into(),
        SeriesKey::Note(name) => format!("the note `{name}{path}`"),
    }
}

/// The lines of a report, by whether they are changes of the rules.
#[derive(Default)]
struct ChangeLines {
    rules: Vec<String>,
    others: Vec<String>,
}

impl ChangeLines {
    fn push(&mut self, key: &SeriesKey, line: String) {
        if let SeriesKey::Note(_) = key { self.others.push(line) } else { self.rules.push(line) }
    }

    /// Reports the names that only one of the logs has. A removed value counts as a change of rules, because accepting
    /// it ends a check.
    fn push_name_changes(&mut self, expected: &StateLog, actual: &StateLog) {
        for key in expected.series.iter().map(|series| &series.key).filter(|key| actual.get_changes(key).is_none()) {
            let label = format_label(key, "");
            match key {
                SeriesKey::Checked(name) if actual.get_changes(&SeriesKey::Note(name.clone())).is_some() => {
                    self.push(key, format!("{label} is now a note"));
                }
                SeriesKey::Checked(_) | SeriesKey::Note(_) => {
                    self.push(key, format!("{label} is no longer in the state"))
                }
                SeriesKey::Result | SeriesKey::Rng => {}
            }
        }
        for key in actual.series.iter().map(|series| &series.key) {
            if is_named(key) && expected.get_changes(key).is_none() {
                self.others.push(format!("{} is new in the state", format_label(key, "")));
            }
        }
    }
}

fn is_named(key: &SeriesKey) -> bool {
    matches!(key, SeriesKey::Checked(_) | SeriesKey::Note(_))
}

/// Returns the divergence of each series that both logs should have, earliest first.
fn find_divergences<'a>(expected: &'a StateLog, actual: &StateLog) -> Vec<Divergence<'a>> {
    let named_keys = expected.series.iter().map(|series| &series.key);
    let shared_keys = named_keys.filter(|key| is_named(key) && actual.get_changes(key).is_some());
    let find_divergence = |key| {
        let expected_changes = expected.get_changes(key).unwrap_or_default();
        Divergence::find(key, expected_changes, actual.get_changes(key).unwrap_or_default())
    };
    let keys = shared_keys.chain([&SeriesKey::Result, &SeriesKey::Rng]);
    let mut divergences: Vec<_> = keys.filter_map(find_divergence).collect();
    divergences.sort_by_key(|divergence| divergence.tick);
    divergences
}

fn compare_with_log(expected: &StateLog, player: &mut ScriptPlayer) -> Result<StateChanges, Problem> {
    let actual = StateLog { script_hash: None, series: record_series(player)? };
    let divergences = find_divergences(expected, &actual);
    let mut lines = ChangeLines::default();
    let mut remaining = divergences.iter().peekable();
    // The log does not hold whole values, so the run is replayed to those ticks.
    visit_samples(player, |tick, previous, sample| {
        while let Some(divergence) = remaining.next_if(|divergence| divergence.tick == tick) {
            let key = divergence.key;
            lines.push(key, divergence.describe(previous.get_value(key), sample.get_value(key)));
        }
        if remaining.peek().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    for Divergence { key, tick, .. } in remaining {
        lines.push(key, format!("{} should change on tick {tick}, after the run's end", format_label(key, "")));
    }
    lines.push_name_changes(expected, &actual);
    let first_rule_divergence = divergences.iter().find(|divergence| !matches!(divergence.key, SeriesKey::Note(_)));
    let tick = first_rule_divergence.or(divergences.first()).map(|divergence| divergence.tick);
    Ok(StateChanges { rules: join_lines(lines.rules), others: join_lines(lines.others), tick, has_log: true })
}

/// Makes the first of `lines` a message, and the next ones its hint.
fn join_lines(mut lines: Vec<String>) -> Option<Problem> {
    if lines.len() > MAX_LISTED_CHANGE_COUNT {
        let omitted_count = lines.split_off(MAX_LISTED_CHANGE_COUNT).len();
        lines.push(format!("and {omitted_count} more"));
    }
    let (message, other_lines) = lines.split_first()?;
    Some(Problem { hint: (!other_lines.is_empty()).then(|| other_lines.join("\n  ")), ..Problem::new(message) })
}
