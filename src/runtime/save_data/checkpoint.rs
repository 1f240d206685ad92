//! A cache of the save data at a byte offset of the journal, so that only later lines need parsing.
//!
//! The format is a line of JSON, the lines that the save data retains, and the ids of all scores as raw bytes. An
//! invalid checkpoint is ignored.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

use super::id_set::IdSet;
use super::{JournalErrors, JournalLine, JournalSource, SaveData};

/// A checkpoint is valid only for the release that wrote it, because another may apply entries differently.
const RELEASE_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct CheckpointHeader {
    release: String,
    errors: JournalErrors,
    line_count: usize,
    byte_length: u64,
    fingerprint: u64,
    retained_line_count: usize,
    score_count: usize,
    superseded_size: u64,
    has_unsorted_journal: bool,
    orphaned_replays: Vec<String>,
}

/// The result of applying a prefix of a journal.
#[derive(Debug, Default)]
pub struct JournalCheckpoint {
    /// The save data after the prefix.
    pub save_data: SaveData,
    /// The lines of the prefix that could not be applied.
    pub errors: JournalErrors,
    /// The number of lines in the prefix.
    line_count: usize,
    /// The length of the prefix in bytes.
    pub byte_length: u64,
    /// A value set by the storage layer to detect whether the journal still starts with this prefix.
    pub fingerprint: u64,
}

impl JournalCheckpoint {
    /// Applies the lines of `journal` that follow the prefix.
    pub fn apply_lines(&mut self, journal: &mut dyn JournalSource) -> io::Result<()> {
        journal.seek(io::SeekFrom::Start(self.byte_length))?;
        let summary = self.save_data.apply_source(journal, self.line_count, &mut self.errors)?;
        if summary.has_legacy_lines && self.byte_length > 0 {
            // Lines of formats 1 and 2 can change the meaning of earlier ones.
            *self = Self::default();
            return self.apply_lines(journal);
        }
        self.line_count += summary.line_count;
        self.save_data.select_stored_player();
        Ok(())
    }

    /// Prunes the scores, and serializes the checkpoint to `writer`.
    pub fn write(&mut self, mut writer: impl Write) -> io::Result<()> {
        let save_data = &mut self.save_data;
        save_data.prune();
        let header = CheckpointHeader {
            release: RELEASE_VERSION.into(),
            errors: self.errors,
            line_count: self.line_count,
            byte_length: self.byte_length,
            fingerprint: self.fingerprint,
            retained_line_count: save_data.registers.count() + save_data.scores().len(),
            score_count: save_data.score_ids.len(),
            superseded_size: save_data.registers.superseded_size,
            has_unsorted_journal: save_data.has_unsorted_journal,
            orphaned_replays: save_data.orphaned_replays.clone(),
        };
        serde_json::to_writer(&mut writer, &header)?;
        writer.write_all(b"\n")?;
        for line in save_data.iter_lines() {
            writer.write_all(line.into_text().as_bytes())?;
        }
        writer.write_all(save_data.score_ids.merge_sorted().as_flattened())?;
        writer.flush()
    }

    /// Deserializes a checkpoint of `size` bytes. Returns `None` if it is malformed or from another release.
    pub fn read(mut reader: impl BufRead, size: u64) -> Option<Self> {
        let mut text = String::new();
        let mut text_size = reader.read_line(&mut text).ok()?;
        let header =
            serde_json::from_str(&text).ok().filter(|header: &CheckpointHeader| header.release == RELEASE_VERSION)?;
        let mut save_data = SaveData { orphaned_replays: header.orphaned_replays, ..SaveData::default() };
        for _ in 0..header.retained_line_count {
            text.clear();
            text_size += reader.read_line(&mut text).ok()?;
            save_data.insert_line(JournalLine::parse(&text)?);
        }
        if size.checked_sub(text_size as u64)? != (header.score_count as u64).checked_mul(8)? {
            return None;
        }
        let mut ids = vec![[0; 8]; header.score_count];
        reader.read_exact(ids.as_flattened_mut()).ok()?;
        save_data.score_ids = IdSet::from_sorted(ids);
        save_data.registers.superseded_size = header.superseded_size;
        save_data.has_unsorted_journal = header.has_unsorted_journal;
        let CheckpointHeader { errors, line_count, byte_length, fingerprint, .. } = header;
        Some(Self { save_data, errors, line_count, byte_length, fingerprint })
    }
}
