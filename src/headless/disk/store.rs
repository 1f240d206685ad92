//! The storage of a console in a data directory.

use std::fs;

use oxcade_console::{DataStore, JournalRewrite};
use oxcade_core::Problem;
use oxcade_runtime::save_data::{JournalErrors, JournalSource, SaveData};

use super::data_dir::DataDir;
use super::journal_file::{JournalChange, JournalFile};
use super::read::read_script;
use super::write::{append_lines, remove_abandoned_files, write_file};

/// The journal, replays and shelf files in a data directory, which other processes may use at the same time.
#[derive(Debug)]
pub struct DiskStore {
    data_dir: DataDir,
    journal: JournalFile,
}

impl DiskStore {
    /// Creates a store for `data_dir`, without accessing it.
    pub fn new(data_dir: &DataDir) -> Self {
        Self { journal: JournalFile::new(data_dir.get_journal_path()), data_dir: data_dir.clone() }
    }

    /// Returns how the journal has changed since it was loaded or last polled, by this process or another.
    pub fn poll_journal(&mut self) -> Option<JournalChange> {
        self.journal.poll_change()
    }
}

impl DataDir {
    /// Removes the temporary files of processes that were killed while they wrote to this directory.
    pub fn remove_abandoned_files(&self) {
        for path in [self.get_journal_path(), self.replay_path("a"), self.replay_path("a.txt"), self.capture_path("a")]
        {
            remove_abandoned_files(&path.with_file_name(""));
        }
    }
}

impl DataStore for DiskStore {
    fn append_journal(&mut self, lines: &str) -> Result<(), Problem> {
        let journal = append_lines(&self.data_dir.get_journal_path(), lines)?;
        // The written lines already survive a killed process. Syncing guards against power loss, and must not block a
        // tick.
        std::thread::spawn(move || journal.sync_data());
        Ok(())
    }

    fn open_journal(&mut self) -> Result<Box<dyn JournalSource>, Problem> {
        self.journal.open_source()
    }

    fn rewrite_journal(&mut self, rewrite: JournalRewrite) -> Result<(), Problem> {
        self.journal.rewrite(rewrite)
    }

    fn write_file(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        write_file(&self.data_dir.replay_path(name), text.as_bytes())
    }

    fn append_file(&mut self, name: &str, lines: &str) -> Result<(), Problem> {
        append_lines(&self.data_dir.replay_path(name), lines)?;
        Ok(())
    }

    fn remove_file(&mut self, name: &str) {
        // A file that cannot be removed is harmless, because the journal no longer refers to it.
        let _ = fs::remove_file(self.data_dir.replay_path(name));
    }

    fn read_file(&mut self, name: &str) -> Result<String, Problem> {
        read_script(&self.data_dir.replay_path(name))
    }

    fn load_save_data(&mut self) -> Result<(SaveData, JournalErrors), Problem> {
        self.journal.load(true)
    }

    fn take_replaced_journal(&mut self) -> Option<Box<dyn JournalSource>> {
        self.journal.take_replaced()
    }
}
