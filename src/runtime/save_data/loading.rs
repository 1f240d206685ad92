//! Builds the save data from a journal, and follows a journal that other consoles append to or replace.

use std::collections::HashSet;
use std::io::{self, Cursor};

use super::journal::{JournalItem, ReadSummary, read_journal};
use super::registers::Kind;
use super::{JournalEntry, JournalErrors, JournalLine, JournalSource, PlayerId, SaveData, Score};

impl SaveData {
    /// Builds the save data from the valid lines of `journal`, and returns it with the counts of invalid lines.
    pub fn from_journal(journal: &[u8]) -> (Self, JournalErrors) {
        Self::read(&mut Cursor::new(journal)).expect("reading from a byte slice is infallible")
    }

    /// Like [`SaveData::from_journal`], for a journal that is not in memory.
    pub fn read(source: &mut dyn JournalSource) -> io::Result<(Self, JournalErrors)> {
        let mut save_data = Self::default();
        let mut errors = JournalErrors::default();
        save_data.apply_source(source, 0, &mut errors)?;
        save_data.select_stored_player();
        Ok((save_data, errors))
    }

    /// Applies the rest of `source`, which follows `line_count` lines. Scores are pruned to bound memory use.
    pub(super) fn apply_source(
        &mut self,
        source: &mut dyn JournalSource,
        line_count: usize,
        errors: &mut JournalErrors,
    ) -> io::Result<ReadSummary> {
        const PRUNE_MARGIN: usize = 4096;
        let mut retained_count = self.scores().len();
        let summary = read_journal(source, &mut |item| match item {
            JournalItem::Unreadable(line_number, text) => errors.add_line(line_count + line_number, text),
            JournalItem::Line(line) => {
                self.insert_line(line);
                if self.scores().len() > 2 * retained_count + PRUNE_MARGIN {
                    self.prune();
                    retained_count = self.scores().len() + self.registers.count();
                }
            }
        })?;
        self.rebuild();
        Ok(summary)
    }

    /// Drops finished games, and the scores that no screen displays.
    pub(super) fn prune(&mut self) {
        // A rebuild passes over all scores, which is avoided while only scores have been added.
        if self.registers.iter_kind(Kind::Game).next().is_some() || self.is_stale || self.scores.is_unsorted() {
            self.rebuild();
        }
        self.scores.prune();
    }

    pub(super) fn select_stored_player(&mut self) {
        self.current_player = PlayerId::GUEST;
        self.select_player(self.get_stored_selection());
    }

    /// Applies `lines` that another console may have appended, keeping the current player and the display settings.
    ///
    /// Returns false if an earlier release wrote any of them. They are then ignored, and the journal must be reloaded.
    pub fn apply_external_lines(&mut self, lines: &[u8]) -> bool {
        let mut parsed = Vec::new();
        let summary = read_journal(&mut Cursor::new(lines), &mut |item| parsed.extend(item.into_line()));
        if summary.is_ok_and(|summary| summary.has_legacy_lines) {
            return false;
        }
        let display = self.settings.get_display_overrides();
        for line in parsed {
            self.insert_line(line);
        }
        self.refresh();
        self.override_display(display);
        true
    }

    /// Takes from `previous` what belongs to a running console and not to its journal.
    pub fn inherit_session_state(&mut self, previous: &SaveData) {
        self.current_player = PlayerId::GUEST;
        self.select_player(previous.current_player);
        self.override_display(previous.settings.get_display_overrides());
        self.version = previous.version + 1;
    }

    /// Iterates over the lines of the registers and of the retained scores.
    pub(super) fn iter_lines(&self) -> impl Iterator<Item = JournalLine> {
        self.registers.iter().cloned().chain(self.scores().iter().map(Score::to_line))
    }

    /// Applies what `previous` has and this save data lacks, and returns those lines.
    ///
    /// This restores a console's data after its journal was replaced by another. `previous_journal` is the replaced
    /// file, if it can still be read. It supplies the scores that `previous` has pruned.
    pub fn restore_lines(
        &mut self,
        previous: &SaveData,
        previous_journal: Option<&mut dyn JournalSource>,
    ) -> io::Result<Vec<JournalLine>> {
        let mut restored = Vec::new();
        let mut aliases = previous.aliases.clone();
        let unseen_renames =
            self.registers.iter_kind(Kind::GuestMoved).filter(|line| previous.registers.find_rival(line).is_none());
        for line in unseen_renames {
            if let JournalEntry::GuestMoved(player) = line.entry {
                aliases.rename_guest(line.time, player);
            }
        }
        let mut restore = |mut line: JournalLine| {
            // A rename of Guest is applied to the lines themselves, since the other journal has a Guest of its own.
            if line.belongs_to_player() {
                line.scope.player = aliases.resolve_owner(line.scope.player, line.time);
            }
            if let JournalEntry::Score(score) = &mut line.entry {
                score.pruned_count = 0;
            }
            let is_obsolete =
                matches!(line.entry, JournalEntry::GuestRenamed(_)) || self.was_erased_since(previous, &line);
            if !is_obsolete && self.insert_line(line.clone()) {
                restored.push(line);
            }
        };
        for line in previous.iter_lines() {
            restore(line);
        }
        if let Some(source) = previous_journal {
            read_journal(source, &mut |item| {
                if let Some(line) = item.into_line().filter(|line| matches!(line.entry, JournalEntry::Score(_))) {
                    restore(line);
                }
            })?;
        }
        self.refresh();
        self.select_player(aliases.resolve_owner(previous.current_player, previous.latest_time));
        for line in &mut restored {
            line.scope.player = self.resolve_owner(line);
        }
        restored.retain(|line| self.is_in_effect(line));
        Ok(restored)
    }

    /// Whether a removal that `previous` has not seen erased `line`. Its player or file may have returned since.
    fn was_erased_since(&self, previous: &SaveData, line: &JournalLine) -> bool {
        let is_erased = |cart: &str, player, file| {
            let [seen_time, time] = [previous, self].map(|save_data| {
                let player = save_data.aliases.resolve_id(player);
                save_data.registers.get(Kind::Erased, cart, player, file, 0).map(|erased| erased.time)
            });
            time > seen_time && time >= Some(line.time)
        };
        let outlives_file = matches!(line.entry, JournalEntry::Score(_) | JournalEntry::Name(..));
        is_erased("", line.scope.player, None)
            || !outlives_file && is_erased(&line.scope.cart, PlayerId::GUEST, line.scope.file)
    }

    /// Returns whether the line count in `errors` differs from the count last reported to the player.
    pub fn has_unacknowledged_errors(&self, errors: &JournalErrors) -> bool {
        let acknowledged = self.registers.iter_kind(Kind::ErrorsAcknowledged).next().map(|line| &line.entry);
        *acknowledged.unwrap_or(&JournalEntry::ErrorsAcknowledged(0))
            != JournalEntry::ErrorsAcknowledged(errors.line_count())
    }

    /// Calls `visit` with each score in `source`, oldest first. `self` must have been read from it.
    pub fn visit_all_scores(&self, source: &mut dyn JournalSource, visit: &mut dyn FnMut(Score)) -> io::Result<()> {
        // A journal is sorted unless it was merged with another, so scores are held back only if it was.
        let mut held_scores = Vec::new();
        self.visit_score_lines(source, &mut |item| {
            if let Some(JournalLine { id, time, scope, entry: JournalEntry::Score(score) }) = item.into_line() {
                let score =
                    Score { order: (time, id), player: scope.player, cart: scope.cart, file: scope.file, ..score };
                let score = self.resolve_score_file(score);
                if self.has_unsorted_journal { held_scores.push(score) } else { visit(score) }
            }
        })?;
        held_scores.sort_unstable_by_key(|score| score.order);
        held_scores.into_iter().for_each(visit);
        Ok(())
    }

    /// Calls `visit` with the unreadable lines of `source`, and once with each score that is in effect.
    pub(super) fn visit_score_lines(
        &self,
        source: &mut dyn JournalSource,
        visit: &mut dyn FnMut(JournalItem),
    ) -> io::Result<()> {
        let mut seen_ids = HashSet::new();
        source.rewind()?;
        read_journal(source, &mut |item| match item {
            JournalItem::Line(mut line) => {
                line.scope.player = self.resolve_owner(&line);
                if matches!(line.entry, JournalEntry::Score(_)) && seen_ids.insert(line.id) && !self.is_removed(&line) {
                    visit(JournalItem::Line(line));
                }
            }
            unreadable => visit(unreadable),
        })?;
        Ok(())
    }
}
