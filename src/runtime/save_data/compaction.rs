//! Rewrites a journal with only the lines that are in effect: for compaction, for an import and for an export.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use super::journal::JournalItem;
use super::registers::{Kind, TYPICAL_LINE_SIZE};
use super::{JournalEntry, JournalErrors, JournalLine, JournalSource, PlayerId, Presence, SaveData};

/// Of two results of one game, the one with the lower key counts: the earlier, and then one that is not Guest's.
fn get_score_priority(line: &JournalLine) -> (i64, bool, PlayerId) {
    (line.time, line.scope.player == PlayerId::GUEST, line.scope.player)
}

/// Calls `visit` with each line that is in effect in `source` and `added_lines`, and with each unreadable line.
fn visit_effective_lines(
    source: &mut dyn JournalSource,
    added_lines: Vec<JournalLine>,
    visit: &mut dyn FnMut(&SaveData, JournalItem) -> io::Result<()>,
) -> io::Result<()> {
    let mut save_data = SaveData::default();
    save_data.apply_source(source, 0, &mut JournalErrors::default())?;
    // A rename of Guest applies to the stored lines, and never to imported ones.
    let stored_aliases = save_data.aliases.clone();
    save_data.aliases.forget_guest_renames();
    let mut added_scores = Vec::new();
    for line in added_lines {
        if let JournalEntry::Score(_) = line.entry {
            save_data.score_ids.insert(line.id);
            added_scores.push(Some(line));
        } else {
            save_data.insert_line(line);
        }
    }
    let record_change = |line: &JournalLine| {
        let entry = match line.entry {
            JournalEntry::Presence(Presence::Removed) => JournalEntry::Erased(true),
            JournalEntry::GuestRenamed(player) => JournalEntry::GuestMoved(player),
            _ => return None,
        };
        Some(JournalLine { entry, ..line.clone() })
    };
    for line in save_data.registers.iter().filter_map(record_change).collect::<Vec<_>>() {
        save_data.insert_line(line);
    }
    save_data.rebuild();
    let is_kept =
        |line: &JournalLine| save_data.is_in_effect(line) && !matches!(line.entry, JournalEntry::GuestRenamed(_));
    for line in save_data.registers.iter().filter(|line| is_kept(line)) {
        visit(&save_data, JournalItem::Line(line.clone()))?;
    }

    let mut added_indices = HashMap::new();
    for (index, line) in added_scores.iter_mut().flatten().enumerate() {
        line.scope.player = save_data.resolve_owner(line);
        added_indices.insert(line.id, index);
    }
    save_data.aliases.inherit_guest_renames(stored_aliases);
    let mut result = Ok(());
    save_data.visit_score_lines(source, &mut |mut item| {
        if let JournalItem::Line(stored) = &mut item
            && let Some(added) = added_indices.get(&stored.id).and_then(|&index| added_scores[index].take())
            && get_score_priority(&added) < get_score_priority(stored)
        {
            *stored = added;
        }
        if result.is_ok() {
            result = visit(&save_data, item);
        }
    })?;
    result?;
    for line in added_scores.into_iter().flatten().filter(|line| !save_data.is_removed(line)) {
        visit(&save_data, JournalItem::Line(line))?;
    }
    Ok(())
}

/// Writes the journal `source` to `output`, with `added_lines`, and without what is superseded or removed.
///
/// An unreadable line is kept, unless it contains the name of a removed player.
pub fn compact_journal(
    source: &mut dyn JournalSource,
    added_lines: Vec<JournalLine>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut removed_names = None;
    visit_effective_lines(source, added_lines, &mut |save_data, item| match item {
        JournalItem::Line(line) => output.write_all(line.into_text().as_bytes()),
        JournalItem::Unreadable(_, text) => {
            let names = removed_names.get_or_insert_with(|| save_data.list_removed_player_names());
            if names.iter().any(|name| text.contains(name)) { Ok(()) } else { writeln!(output, "{text}") }
        }
    })
}

/// Writes what another console can import from `source` and `added_lines` to `output`.
///
/// Returns the names of the stored files that those lines refer to, or `None` if there are no lines.
pub fn export_journal(
    source: &mut dyn JournalSource,
    added_lines: Vec<JournalLine>,
    output: &mut dyn Write,
) -> io::Result<Option<BTreeSet<String>>> {
    let mut file_names: Option<BTreeSet<String>> = None;
    visit_effective_lines(source, added_lines, &mut |save_data, item| match item {
        JournalItem::Line(line) if save_data.is_exported(&line) => {
            file_names.get_or_insert_default().extend(line.entry.get_stored_file_name());
            output.write_all(line.into_text().as_bytes())
        }
        _ => Ok(()),
    })?;
    Ok(file_names)
}

impl SaveData {
    pub(super) fn is_exported(&self, line: &JournalLine) -> bool {
        let is_player_removed = self.is_player_removed(self.aliases.resolve_id(line.scope.player));
        !line.entry.is_local() && !is_player_removed && self.is_in_effect(line)
    }

    fn list_removed_player_names(&self) -> Vec<String> {
        let lines = self.registers.iter_kind(Kind::Name).filter(|line| self.is_removed(line));
        let names = lines.filter_map(|line| self.get_stored_name("", line.scope.player, None));
        names.map(|(name, _)| format!("\"{name}")).collect()
    }

    /// Returns whether the journal still has lines of a removed player or file.
    pub fn has_removed_lines(&self) -> bool {
        let mut labels = self.registers.iter_kind(Kind::Name).chain(self.registers.iter_kind(Kind::Versions));
        labels.any(|line| self.is_removed(line))
    }

    /// Returns whether the journal still has lines of a removed player.
    pub fn has_removed_player(&self) -> bool {
        !self.list_removed_player_names().is_empty()
    }

    /// Returns whether superseded lines exceed the lines in effect by more than `margin` bytes, by an estimate.
    pub fn is_compaction_due(&self, margin: u64) -> bool {
        let effective_size = self.registers.size() + self.score_ids.len() as u64 * TYPICAL_LINE_SIZE;
        self.registers.superseded_size > effective_size + margin
    }

    /// Returns the names of the stored files that the lines in effect refer to.
    pub fn list_referenced_files(&self) -> BTreeSet<String> {
        let lines = self.registers.iter().filter(|line| self.is_in_effect(line));
        let mut names = BTreeSet::new();
        names.extend(lines.filter_map(|line| line.entry.get_stored_file_name()));
        names.extend(self.scores().iter().filter_map(|score| score.replay.clone()));
        names
    }

    /// Returns the names of the stored files that only removed players and files refer to.
    pub fn list_removed_files(&self) -> Vec<String> {
        let lines = self.registers.iter().filter(|line| self.is_removed(line));
        let names = lines.filter_map(|line| line.entry.get_stored_file_name()).chain(self.orphaned_replays.clone());
        // A file is named by its contents, so two players who played identical games share one.
        let referenced = self.list_referenced_files();
        names.filter(|name| !referenced.contains(name)).collect()
    }
}
