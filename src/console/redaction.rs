//! Replaces players' names in the text of a replay, without changing the game that it plays.

use oxcade_runtime::script::CHECKPOINT_PREFIX;
use serde_json::Value;

use crate::host::RecordingChunk;

/// The starts of the lines whose JSON can hold a list of names or a deal.
const STRUCTURED_PREFIXES: [&str; 4] = ["names ", "learn names ", "deal ", "game "];
/// The start of a line that holds a cart's own fields, to which it may have copied a name.
const SNAPSHOT_PREFIX: &str = "snapshot ";
/// In a deal, the key of a private text's placeholder is this prefix and the key of that text.
const PLACEHOLDER_PREFIX: &str = "shared ";

/// Returns `replay` with a placeholder for each name, and each private text of a deal, that `is_kept` rejects.
pub(crate) fn redact_names(replay: &str, is_kept: &dyn Fn(&str) -> bool) -> String {
    let mut redactor = Redactor { is_kept, replacements: Vec::new() };
    let lines: Vec<String> = replay.split_inclusive('\n').map(|line| redactor.redact_line(line)).collect();
    let mut redacted = String::new();
    for mut line in lines {
        if line.starts_with(SNAPSHOT_PREFIX) {
            for (name, placeholder) in redactor.replacements.iter().rev() {
                line = line.replace(&name.to_string(), &placeholder.to_string());
            }
        }
        redacted += &line;
    }
    redacted
}

struct Redactor<'a> {
    is_kept: &'a dyn Fn(&str) -> bool,
    /// Each replaced string, with its placeholder.
    replacements: Vec<(Value, Value)>,
}

impl Redactor<'_> {
    fn redact_line(&mut self, line: &str) -> String {
        if let Some(Ok(header)) = line.strip_prefix(CHECKPOINT_PREFIX).map(serde_json::from_str::<String>) {
            return format!("{CHECKPOINT_PREFIX}{}\n", Value::from(redact_names(&header, self.is_kept)));
        }
        let parse_line = |prefix: &'static str| Some((prefix, serde_json::from_str(line.strip_prefix(prefix)?).ok()?));
        let Some((prefix, mut value)) = STRUCTURED_PREFIXES.into_iter().find_map(parse_line) else {
            return line.into();
        };
        let previous_count = self.replacements.len();
        match prefix {
            "deal " => self.redact_deal(Some(&mut value)),
            "game " => {
                self.redact_list(value.get_mut("record").and_then(|record| record.get_mut("players")));
                self.redact_deal(value.get_mut("deal"));
            }
            _ => self.redact_list(Some(&mut value)),
        }
        if self.replacements.len() == previous_count { line.into() } else { format!("{prefix}{value}\n") }
    }

    fn redact_list(&mut self, names: Option<&mut Value>) {
        for (number, name) in (1..).zip(names.and_then(Value::as_array_mut).into_iter().flatten()) {
            self.redact_name(name, format!("Someone {number}").into());
        }
    }

    fn redact_deal(&mut self, deal: Option<&mut Value>) {
        let Some(deal) = deal.and_then(Value::as_object_mut) else { return };
        for (key, placeholder) in deal.clone() {
            if let Some(text) = key.strip_prefix(PLACEHOLDER_PREFIX).and_then(|key| deal.get_mut(key)) {
                self.redact_name(text, placeholder);
            }
        }
    }

    fn redact_name(&mut self, name: &mut Value, placeholder: Value) {
        if name.as_str().is_some_and(|name| !(self.is_kept)(name)) {
            self.replacements.push((std::mem::replace(name, placeholder.clone()), placeholder));
        }
    }
}

/// Limits a recording to the names of those who play in it.
#[derive(Default)]
pub(crate) struct RecordingRedactor {
    /// The current run as it was recorded, which is written again when another player joins it.
    text: String,
    kept_names: Vec<String>,
}

impl RecordingRedactor {
    /// Returns `chunk` without any name but `names`, and those that earlier chunks of its run have kept.
    pub(crate) fn redact_chunk(&mut self, chunk: RecordingChunk, names: &[String]) -> RecordingChunk {
        if let RecordingChunk::Start(_) = chunk {
            self.kept_names.clear();
        }
        let new_names: Vec<_> = names.iter().filter(|name| !self.kept_names.contains(name)).cloned().collect();
        let has_new_names = !new_names.is_empty();
        self.kept_names.extend(new_names);
        let redact = |text: &str| redact_names(text, &|name| self.kept_names.iter().any(|kept| kept == name));
        match chunk {
            RecordingChunk::Start(text) => {
                self.text = text;
                RecordingChunk::Start(redact(&self.text))
            }
            RecordingChunk::Replace(text) => {
                self.text = text;
                RecordingChunk::Replace(redact(&self.text))
            }
            RecordingChunk::Append(lines) => {
                self.text += &lines;
                if has_new_names {
                    RecordingChunk::Replace(redact(&self.text))
                } else {
                    RecordingChunk::Append(redact(&lines))
                }
            }
        }
    }
}
