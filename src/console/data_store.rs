//! The interface to the storage of a host: its journal, and its stored replays and shelf files.

use std::io::{self, Cursor, Write};

use oxcade_core::Problem;
use oxcade_runtime::save_data::{JournalErrors, JournalSource, SaveData};

/// Reads a journal, and writes the one that replaces it.
pub type JournalRewrite<'a> = &'a mut dyn FnMut(&mut dyn JournalSource, &mut dyn Write) -> io::Result<()>;

/// A host's storage. Its calls are synchronous, and show no UI.
pub trait DataStore {
    /// Appends `lines` to the journal atomically.
    fn append_journal(&mut self, lines: &str) -> Result<(), Problem>;
    /// Opens the journal for reading. One that does not exist is empty.
    fn open_journal(&mut self) -> Result<Box<dyn JournalSource>, Problem>;
    /// Replaces the journal atomically with what `rewrite` writes. No line that another console appends is lost.
    fn rewrite_journal(&mut self, rewrite: JournalRewrite) -> Result<(), Problem>;
    /// Creates or replaces the stored replay or shelf file `name`.
    fn write_file(&mut self, name: &str, text: &str) -> Result<(), Problem>;
    /// Appends whole `lines` to the stored file `name`.
    fn append_file(&mut self, name: &str, lines: &str) -> Result<(), Problem>;
    /// Removes the stored file `name`, if it exists.
    fn remove_file(&mut self, name: &str);
    /// Reads the stored file `name`.
    fn read_file(&mut self, name: &str) -> Result<String, Problem>;

    /// Reads the whole journal, and counts its unreadable lines.
    fn load_save_data(&mut self) -> Result<(SaveData, JournalErrors), Problem> {
        SaveData::read(&mut *self.open_journal()?).map_err(describe_journal_error)
    }

    /// Returns the journal as it was before [`HostEvent::JournalReplaced`](crate::HostEvent::JournalReplaced).
    fn take_replaced_journal(&mut self) -> Option<Box<dyn JournalSource>> {
        None
    }
}

/// Converts an `error` that occurred while a journal was read or copied.
pub fn describe_journal_error(error: io::Error) -> Problem {
    Problem::new(format!("cannot read or copy the journal: {}", error.kind()))
}

/// A store that is always empty, and discards all writes.
#[derive(Default)]
pub struct NullStore;

impl DataStore for NullStore {
    fn append_journal(&mut self, _: &str) -> Result<(), Problem> {
        Ok(())
    }

    fn open_journal(&mut self) -> Result<Box<dyn JournalSource>, Problem> {
        Ok(Box::new(Cursor::new("")))
    }

    fn rewrite_journal(&mut self, _: JournalRewrite) -> Result<(), Problem> {
        Err(Problem::new("this console has no storage"))
    }

    fn write_file(&mut self, _: &str, _: &str) -> Result<(), Problem> {
        Ok(())
    }

    fn append_file(&mut self, _: &str, _: &str) -> Result<(), Problem> {
        Ok(())
    }

    fn remove_file(&mut self, _: &str) {}

    fn read_file(&mut self, name: &str) -> Result<String, Problem> {
        Err(Problem::new("this console has no stored files").in_file(name))
    }
}
