//! The operations on all of a store's data: export, import and compaction. The console and the `data` commands share
//! them.

use std::io::Write;

use oxcade_core::Problem;
use oxcade_runtime::save_data::{
    Export, ImportPlan, JournalEntry, JournalLine, SaveData, compact_journal, export_journal,
};

use crate::data_store::{DataStore, describe_journal_error};
use crate::redaction::redact_names;

/// What a console has not been able to store yet.
#[derive(Default)]
pub struct PendingData {
    pub(crate) lines: Vec<JournalLine>,
    /// The name and text of each file.
    pub(crate) files: Vec<(String, String)>,
}

impl PendingData {
    /// Reads the file `name`, from `store` unless it is pending.
    pub(crate) fn read_file(&self, store: &mut dyn DataStore, name: &str) -> Result<String, Problem> {
        self.files.iter().find(|file| file.0 == name).map_or_else(|| store.read_file(name), |file| Ok(file.1.clone()))
    }
}

/// Writes the export of `store` and `pending` to `output`: the journal's lines, and then the files they refer to.
pub fn write_export(store: &mut dyn DataStore, pending: &PendingData, output: &mut dyn Write) -> Result<(), Problem> {
    let mut journal = match store.open_journal() {
        // A browser whose storage is blocked can still export what it holds in memory.
        Err(_) if !pending.lines.is_empty() => Box::new(std::io::Cursor::new("")),
        journal => journal?,
    };
    let file_names = export_journal(&mut *journal, pending.lines.clone(), output).map_err(describe_journal_error)?;
    for name in file_names.ok_or_else(|| Problem::new("Nothing is stored yet"))? {
        // A file that is already lost must not prevent the export of the rest.
        let Ok(text) = pending.read_file(store, &name) else { continue };
        let line = serde_json::to_string(&[name, text]).expect("strings serialize to JSON");
        writeln!(output, "{line}").map_err(describe_journal_error)?;
    }
    Ok(())
}

/// Returns the files of `export` that `store` needs after `plan`, each with whether it has an earlier state of it.
pub fn list_missing_files<'a>(
    store: &mut dyn DataStore,
    export: &'a Export,
    plan: &ImportPlan,
) -> Vec<(&'a str, &'a str, bool)> {
    let mut referenced = plan.result.list_referenced_files();
    referenced.extend(plan.lines.iter().filter_map(|line| match &line.entry {
        JournalEntry::Score(score) => score.replay.clone(),
        _ => None,
    }));
    let check_file = |(name, text): &'a (String, String)| match store.read_file(name) {
        Err(_) => Some((name.as_str(), text.as_str(), false)),
        // The file of a game in progress only grows.
        Ok(stored) => {
            (text.len() > stored.len() && text.starts_with(&stored)).then_some((name.as_str(), text.as_str(), true))
        }
    };
    export.files.iter().filter(|file| referenced.contains(&file.0)).filter_map(check_file).collect()
}

/// Applies `plan`, which was made for `export` and for `local`, the save data of `store`. On an error, nothing changes.
pub fn apply_import(
    store: &mut dyn DataStore,
    local: &SaveData,
    export: &Export,
    mut plan: ImportPlan,
) -> Result<(), Problem> {
    let files = list_missing_files(store, export, &plan);
    // The files are written first, so that the journal never refers to one that is missing.
    let result = files.iter().try_for_each(|(name, text, _)| store.write_file(name, text)).and_then(|()| {
        store.rewrite_journal(&mut |source, output| compact_journal(source, std::mem::take(&mut plan.lines), output))
    });
    if result.is_err() {
        for (name, ..) in files.into_iter().filter(|(.., existed)| !existed) {
            store.remove_file(name);
        }
        return result;
    }
    for name in local.list_referenced_files().difference(&plan.result.list_referenced_files()) {
        store.remove_file(name);
    }
    Ok(())
}

/// Rewrites the journal of `store` without superseded lines, and erases what `save_data` has marked as removed.
pub fn compact_store(store: &mut dyn DataStore, save_data: &SaveData) -> Result<(), Problem> {
    // The journal is rewritten last, so that the next start repeats an erasure that was interrupted.
    for name in save_data.list_removed_files() {
        store.remove_file(&name);
    }
    if save_data.has_removed_player() {
        for (_, game) in save_data.iter_open_games() {
            let name = game.format_file_name();
            let Ok(replay) = store.read_file(&name) else { continue };
            let redacted = redact_names(&replay, &|name| save_data.find_player(name).is_some());
            if redacted != replay {
                store.write_file(&name, &redacted)?;
            }
        }
    }
    store.rewrite_journal(&mut |source, output| compact_journal(source, Vec::new(), output))
}
