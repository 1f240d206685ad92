//! The text format of a `.state` file.
//!
//! ```text
//! script 5f0e21c4
//! add "room"
//!   0=1
//!   616=4
//! add "at"
//!   0=[16,120] 20=[17,120] [18,120] [19,120]
//! ```
//!
//! Each series lists the ticks on which its value changes. A change without `TICK=` is one tick after the previous.

use std::fmt;

use oxcade_core::{Problem, TICKS_PER_SECOND};

const FILE_HEADER: &str =
    "# The expected state: each value, and the ticks on which it changes. Written by cargo bless.";
const MAX_LINE_LENGTH: usize = 120;

/// The source of a series' values. The order is that of the file and of a failure's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SeriesKey<Name = String> {
    /// A value from `State::add`.
    Checked(Name),
    /// The number of finished games and the last score.
    Result,
    /// The position of the cart's random number generator.
    Rng,
    /// A value from `State::note`.
    Note(Name),
}

impl<Name> SeriesKey<Name> {
    pub(super) fn map_name<'a, Other>(&'a self, convert: impl FnOnce(&'a Name) -> Other) -> SeriesKey<Other> {
        match self {
            Self::Checked(name) => SeriesKey::Checked(convert(name)),
            Self::Result => SeriesKey::Result,
            Self::Rng => SeriesKey::Rng,
            Self::Note(name) => SeriesKey::Note(convert(name)),
        }
    }
}

/// The history of one value.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Series {
    pub(super) key: SeriesKey,
    /// Each tick on which the value changes, in ascending order, with the encoded change.
    pub(super) changes: Vec<(u32, String)>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct StateLog {
    /// The hash of the script that produced the log. It is `None` for an empty file.
    pub(super) script_hash: Option<u32>,
    pub(super) series: Vec<Series>,
}

impl StateLog {
    /// Returns the changes of `key`, or `None` if the run never has that value.
    pub(super) fn get_changes(&self, key: &SeriesKey) -> Option<&[(u32, String)]> {
        self.series.iter().find(|series| series.key == *key).map(|series| &series.changes[..])
    }

    pub(super) fn parse(text: &str) -> Result<Self, Problem> {
        let mut log = Self::default();
        for (index, line) in text.lines().map(str::trim).enumerate() {
            if !line.is_empty() && !line.starts_with('#') && log.parse_line(line).is_none() {
                return Err(Problem::new(format!("{} is not valid here", Problem::quote(line))).at_line(index + 1));
            }
        }
        Ok(log)
    }

    /// Returns `None` if `line` is invalid.
    fn parse_line(&mut self, line: &str) -> Option<()> {
        let (keyword, argument) = line.split_once(' ').unwrap_or((line, ""));
        let key = match (keyword, self.script_hash) {
            ("script", None) => {
                self.script_hash = Some(u32::from_str_radix(argument.trim(), 16).ok()?);
                return Some(());
            }
            (_, None) => return None,
            ("add", _) => SeriesKey::Checked(serde_json::from_str(argument).ok()?),
            ("note", _) => SeriesKey::Note(serde_json::from_str(argument).ok()?),
            ("result", _) => SeriesKey::Result,
            ("rng", _) => SeriesKey::Rng,
            _ => return parse_changes(line, &mut self.series.last_mut()?.changes),
        };
        self.get_changes(&key).is_none().then(|| self.series.push(Series { key, changes: Vec::new() }))
    }
}

/// Appends the changes in `line` to `changes`. Returns `None` unless it starts with a tick and its ticks ascend.
fn parse_changes(line: &str, changes: &mut Vec<(u32, String)>) -> Option<()> {
    for (index, token) in split_tokens(line).enumerate() {
        let previous_tick = changes.last().map(|change| change.0);
        let (tick, change) = match token.split_once('=').and_then(|(tick, rest)| Some((tick.parse().ok()?, rest))) {
            Some(timed_change) => timed_change,
            None if index == 0 => return None,
            None => (previous_tick?.checked_add(1)?, token),
        };
        if previous_tick >= Some(tick) || change.is_empty() {
            return None;
        }
        changes.push((tick, change.into()));
    }
    Some(())
}

/// Splits `line` at the spaces that are outside JSON strings.
fn split_tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut is_in_string = false;
    let mut is_escaped = false;
    let is_separator = move |character: char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        character == ' ' && !is_in_string
    };
    line.split(is_separator).filter(|token| !token.is_empty())
}

impl fmt::Display for StateLog {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{FILE_HEADER}\nscript {:08x}", self.script_hash.unwrap_or_default())?;
        self.series.iter().try_for_each(|series| series.fmt(formatter))
    }
}

impl fmt::Display for Series {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.key.map_name(|name| serde_json::Value::from(name.as_str())) {
            SeriesKey::Checked(name) => write!(formatter, "add {name}")?,
            SeriesKey::Result => write!(formatter, "result")?,
            SeriesKey::Rng => write!(formatter, "rng")?,
            SeriesKey::Note(name) => write!(formatter, "note {name}")?,
        }
        // Each second starts a line, so that one different value does not rewrap the rest of the series.
        let get_second = |change: &(u32, String)| change.0 / TICKS_PER_SECOND as u32;
        for changes in self.changes.chunk_by(|left, right| get_second(left) == get_second(right)) {
            let mut line_length = MAX_LINE_LENGTH;
            let mut next_tick = 0;
            for (tick, change) in changes {
                let mut token = if *tick == next_tick { format!(" {change}") } else { format!(" {tick}={change}") };
                if line_length + token.len() > MAX_LINE_LENGTH {
                    token = format!("\n  {tick}={change}");
                    line_length = 0;
                }
                formatter.write_str(&token)?;
                line_length += token.len();
                next_tick = tick + 1;
            }
        }
        writeln!(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_and_parsing_preserve_names_and_strings_with_separators() {
        let strings = [r#""a b""#, r#""7=\" #""#, r#""\\""#, "-", "#0a1b2c"];
        let changes = (0..200).map(|tick| (tick + tick / 7, strings[tick as usize % 5].into())).collect();
        let series = vec![Series { key: SeriesKey::Checked("a \"b\"\n".into()), changes }];
        let log = StateLog { script_hash: Some(0xabc), series };
        let text = log.to_string();
        assert!(text.lines().all(|line| line.len() <= MAX_LINE_LENGTH), "{text}");
        assert_eq!(StateLog::parse(&text).unwrap(), log);
    }

    #[test]
    fn invalid_line_is_reported_with_its_number() {
        for line in ["<<<<<<< HEAD", "5=2", "9=", "7", "rng", "add x", "script 1", "4294967295=1 2"] {
            let problem = StateLog::parse(&format!("script 0\nrng\n  5=1\n{line}")).unwrap_err();
            assert_eq!(problem.line, Some(4), "{line}");
        }
        assert_eq!(StateLog::parse("rng\n  5=1").unwrap_err().line, Some(1));
    }
}
