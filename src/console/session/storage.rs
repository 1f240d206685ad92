//! Queues writes until the store accepts them, autosaves the game in progress, and compacts the journal.

use oxcade_core::Problem;
use oxcade_runtime::save_data::{JournalLine, SaveData, format_game_file_name};

use super::recorder::Recorder;
use crate::console::Console;
use crate::data_store::{DataStore, describe_journal_error};
use crate::host::{Platform, RecordingChunk};
use crate::transfer::{PendingData, compact_store};

/// The delay before a failed autosave is retried.
const AUTOSAVE_RETRY_MICROS: u64 = 30_000_000;
/// The delay before a failed write is retried, unless there is a new one first.
const FLUSH_RETRY_MICROS: u64 = 5_000_000;
/// The superseded bytes, beyond the size of the data in effect, at which an idle console compacts its journal.
pub(super) const IDLE_COMPACTION_MARGIN: u64 = 256 << 10;
/// The same for a console that is running a game, where compaction can delay a frame.
pub(super) const BUSY_COMPACTION_MARGIN: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct StorageQueue {
    pub(super) pending: PendingData,
    /// Files to remove once the pending lines are appended, since until then the journal still refers to them.
    pending_removals: Vec<String>,
    /// Whether a removal or a rename of Guest requires compaction.
    pub(super) needs_compaction: bool,
    /// Whether a compaction has failed, after which only a required one is attempted.
    has_compaction_failed: bool,
    /// When to retry the pending writes, if they have failed.
    flush_retry_time: Option<u64>,
    autosave: Recorder,
    /// When the autosave may be retried, if one has ever failed.
    autosave_retry_time: Option<u64>,
}

impl StorageQueue {
    pub(super) fn push_line(&mut self, line: JournalLine) {
        self.pending.lines.push(line);
    }

    pub(super) fn push_removal(&mut self, file_name: String) {
        self.pending.files.retain(|file| file.0 != file_name);
        self.pending_removals.push(file_name);
    }

    /// Writes the file `name`. If that fails, it is retried with the pending lines.
    pub(super) fn write_file(&mut self, name: String, text: &str, platform: &mut impl Platform) -> Result<(), Problem> {
        self.pending.files.retain(|file| file.0 != name);
        self.pending_removals.retain(|removed| *removed != name);
        platform.store().write_file(&name, text).inspect_err(|_| {
            self.pending.files.push((name, text.into()));
            self.flush_retry_time = Some(platform.now_micros() + FLUSH_RETRY_MICROS);
        })
    }

    pub(super) fn is_retry_due(&self, platform: &impl Platform) -> bool {
        self.flush_retry_time.is_some_and(|retry_time| platform.now_micros() >= retry_time)
    }

    /// Writes the pending files, appends the pending lines to the journal, and then performs the pending removals.
    pub(super) fn flush(&mut self, platform: &mut impl Platform) -> Result<(), Problem> {
        let result = self.write_pending_data(platform.store());
        self.flush_retry_time = result.is_err().then(|| platform.now_micros() + FLUSH_RETRY_MICROS);
        result
    }

    fn write_pending_data(&mut self, store: &mut dyn DataStore) -> Result<(), Problem> {
        let mut result = Ok(());
        self.pending
            .files
            .retain(|(name, text)| store.write_file(name, text).map_err(|error| result = Err(error)).is_err());
        if !self.pending.lines.is_empty() {
            store
                .append_journal(&self.pending.lines.iter().cloned().map(JournalLine::into_text).collect::<String>())?;
            self.pending.lines.clear();
        }
        for file_name in self.pending_removals.drain(..) {
            store.remove_file(&file_name);
        }
        result
    }

    /// Compacts the journal if that is required, or is due with this `margin`. Returns whether it did.
    pub(super) fn compact_if_due(
        &mut self,
        save_data: &SaveData,
        margin: u64,
        store: &mut dyn DataStore,
    ) -> Result<bool, Problem> {
        let is_due = self.needs_compaction || !self.has_compaction_failed && save_data.is_compaction_due(margin);
        if !is_due || !self.pending.lines.is_empty() {
            return Ok(false);
        }
        self.needs_compaction = false;
        let result = compact_store(store, save_data);
        self.has_compaction_failed = result.is_err();
        result.map(|()| true)
    }

    /// Loads the journal after it has been replaced. If `restores` is set, queues the lines of `previous` that it lacks.
    pub(super) fn reload(
        &mut self,
        previous: &SaveData,
        restores: bool,
        store: &mut dyn DataStore,
    ) -> Result<SaveData, Problem> {
        let mut replaced_journal = store.take_replaced_journal();
        let (mut save_data, _) = store.load_save_data()?;
        save_data.inherit_session_state(previous);
        if restores {
            // `previous` includes the pending lines.
            let source = replaced_journal.as_mut().map(|source| &mut **source as _);
            self.pending.lines = save_data.restore_lines(previous, source).map_err(describe_journal_error)?;
        }
        self.needs_compaction |= restores && save_data.has_removed_lines();
        Ok(save_data)
    }

    /// Writes the game in progress to its file, up to the current tick if `force` is set.
    ///
    /// Only the first failure in a session is returned. Later ones are retried silently.
    pub(super) fn autosave_game(
        &mut self,
        console: &Console,
        force: bool,
        platform: &mut impl Platform,
    ) -> Result<(), Problem> {
        let Some(game) = console.mode().as_local().filter(|game| !game.rewind.is_active()) else { return Ok(()) };
        let Some(game_id) = game.persistence.game_id() else { return Ok(()) };
        if !force && self.autosave_retry_time.is_some_and(|retry_time| platform.now_micros() < retry_time) {
            return Ok(());
        }
        let redact = |text| console.services().redact_removed_names(text);
        let result = self.autosave.poll_game(game, game_id, force).and_then(|chunk| match chunk {
            None => Ok(()),
            Some(RecordingChunk::Append(lines)) => {
                platform.store().append_file(&format_game_file_name(game_id), &redact(lines))
            }
            Some(RecordingChunk::Start(replay) | RecordingChunk::Replace(replay)) => {
                platform.store().write_file(&format_game_file_name(game_id), &redact(replay))
            }
        });
        if result.is_ok() {
            return Ok(());
        }
        self.autosave.reset();
        let retry_time = platform.now_micros() + AUTOSAVE_RETRY_MICROS;
        if self.autosave_retry_time.replace(retry_time).is_some() { Ok(()) } else { result }
    }
}
