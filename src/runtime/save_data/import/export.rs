//! Parses an export: journal lines, followed by one JSON line `[name, text]` for each stored replay or shelf file.

use std::io::Cursor;

use oxcade_core::Problem;

use crate::decode_text;
use crate::save_data::journal::{JournalItem, read_journal};
use crate::save_data::{JournalErrors, MAX_JOURNAL_SIZE, SaveData};

/// The maximum size of an export, in bytes: the longest journal and as much again of stored files, or else what a
/// browser's memory holds.
pub const MAX_EXPORT_SIZE: u64 = if cfg!(target_arch = "wasm32") { 256 << 20 } else { 2 * MAX_JOURNAL_SIZE };

/// Returns an error if `byte_count` exceeds [`MAX_EXPORT_SIZE`].
pub fn check_export_size(byte_count: u64) -> Result<(), Problem> {
    if byte_count <= MAX_EXPORT_SIZE {
        return Ok(());
    }
    Err(Problem::new(format!("the export is larger than {} MB", MAX_EXPORT_SIZE >> 20)))
}

/// Returns whether a file that starts with `bytes` is an export or a journal in UTF-8.
pub fn is_export(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(br#"{"format":"#)
}

/// The contents of an export or of a journal.
pub struct Export {
    /// The save data, with no score pruned.
    pub(super) save_data: SaveData,
    /// The name and text of each stored file.
    pub files: Vec<(String, String)>,
    pub(super) errors: JournalErrors,
    /// Whether its format is 1 or 2, in which a player's id depends on their name.
    pub(super) is_legacy: bool,
}

impl Export {
    /// Parses `bytes`. Lines that cannot be read are counted, and it is an error if there are no others.
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        check_export_size(bytes.len() as u64)?;
        // An editor may have changed the encoding or the line ends. A file that is too large for that is read as it is.
        let text = decode_text(bytes);
        let bytes = text.as_ref().map_or(bytes, String::as_bytes);
        let mut save_data = SaveData::default();
        let mut files = Vec::new();
        let mut errors = JournalErrors::default();
        let summary = read_journal(&mut Cursor::new(bytes), &mut |item| match item {
            JournalItem::Line(line) => {
                save_data.insert_line(line);
            }
            JournalItem::Unreadable(line_number, text) => match serde_json::from_str(text) {
                Ok(file) => files.push(file),
                Err(_) => errors.add_line(line_number, text),
            },
        });
        if save_data.version() == 0 {
            let problem = Problem::new("none of it can be read as an export");
            return Err(problem.hint("is it damaged, or from a newer oxcade?"));
        }
        save_data.rebuild();
        Ok(Self { save_data, files, errors, is_legacy: summary.is_ok_and(|summary| summary.has_legacy_lines) })
    }
}
