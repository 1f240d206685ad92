//! The journal as a file: loads it, follows what other processes do to it, and replaces it.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use oxcade_console::JournalRewrite;
use oxcade_core::Problem;
use oxcade_runtime::save_data::{JournalErrors, JournalSource, MAX_JOURNAL_SIZE, SaveData};

use super::checkpoint::{self, compute_fingerprint};
use super::error::describe_io_error;
use super::write::{AtomicFile, open_locked};

/// What has happened to a journal since it was last read.
#[derive(Debug, PartialEq, Eq)]
pub enum JournalChange {
    /// These bytes were appended.
    Appended(Vec<u8>),
    /// It no longer starts with what was read, and must be loaded again.
    Replaced,
}

/// The part of a journal that has been read.
#[derive(Debug)]
struct ReadPrefix {
    length: u64,
    fingerprint: u64,
    /// The file, which keeps its contents readable after it is replaced. On Windows it would prevent that replacement.
    file: Option<File>,
}

impl ReadPrefix {
    fn new(file: File, length: u64) -> io::Result<Self> {
        let fingerprint = compute_fingerprint(&file, length)?;
        // Closing a file releases its lock, so only a file that stays open is unlocked.
        let file = cfg!(unix).then_some(file);
        file.as_ref().map(File::unlock).transpose()?;
        Ok(Self { length, fingerprint, file })
    }

    fn is_prefix_of(&self, file: &File) -> bool {
        compute_fingerprint(file, self.length).is_ok_and(|fingerprint| fingerprint == self.fingerprint)
    }
}

#[derive(Debug)]
pub(super) struct JournalFile {
    path: PathBuf,
    prefix: Option<ReadPrefix>,
    /// The length and modification time at the last poll that left nothing to report.
    polled_version: Option<(u64, SystemTime)>,
}

fn buffer_file(file: File) -> BufReader<File> {
    BufReader::with_capacity(1 << 16, file)
}

impl JournalFile {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, prefix: None, polled_version: None }
    }

    /// Returns the journal's metadata, or an error if it should not be opened.
    fn check_metadata(&self) -> io::Result<fs::Metadata> {
        let metadata = self.path.metadata()?;
        // The file type is checked before opening, because opening a FIFO blocks.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > MAX_JOURNAL_SIZE {
            return Err(io::Error::other("it is larger than 1 GB"));
        }
        Ok(metadata)
    }

    /// Opens the journal under a shared lock. Returns `None` if it does not exist.
    fn open_shared(&self) -> io::Result<Option<File>> {
        match self.check_metadata().and_then(|_| open_locked(&self.path, File::options().read(true), File::lock_shared))
        {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => file.map(Some),
        }
    }

    pub(super) fn open_source(&self) -> Result<Box<dyn JournalSource>, Problem> {
        match self.open_shared().map_err(|error| describe_io_error(&self.path, "read it", &error))? {
            Some(file) => Ok(Box::new(buffer_file(file))),
            None => Ok(Box::new(Cursor::new(""))),
        }
    }

    /// Parses the whole journal and reports its unreadable lines. A missing journal counts as empty.
    pub(super) fn load(&mut self, writes_checkpoint: bool) -> Result<(SaveData, JournalErrors), Problem> {
        let loaded = self.open_shared().and_then(|file| {
            self.prefix = None;
            let Some(file) = file else { return Ok(Default::default()) };
            let length = file.metadata()?.len();
            let loaded = checkpoint::read_journal(&self.path, &file, length, writes_checkpoint)?;
            self.prefix = Some(ReadPrefix::new(file, length)?);
            Ok(loaded)
        });
        loaded.map_err(|error| describe_io_error(&self.path, "read it", &error))
    }

    /// Returns the next change. After an I/O error, the next call tries again.
    pub(super) fn poll_change(&mut self) -> Option<JournalChange> {
        let metadata = self.check_metadata().ok()?;
        let version = (metadata.len(), metadata.modified().ok()?);
        if self.polled_version == Some(version) {
            return None;
        }
        let file = self.open_shared().ok()??;
        let Some(prefix) = self.prefix.as_ref().filter(|prefix| !prefix.is_prefix_of(&file)) else {
            let change = self.read_appended(file).ok()?;
            self.polled_version = Some(version);
            return change;
        };
        // The lines that the old file received last are reported before its replacement.
        let old_file = prefix.file.as_ref().filter(|old| prefix.is_prefix_of(old)).and_then(|old| old.try_clone().ok());
        old_file.and_then(|old| self.read_appended(old).ok()?).or_else(|| {
            self.polled_version = Some(version);
            Some(JournalChange::Replaced)
        })
    }

    fn read_appended(&mut self, mut file: File) -> io::Result<Option<JournalChange>> {
        let start = file.seek(SeekFrom::Start(self.prefix.as_ref().map_or(0, |prefix| prefix.length)))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        self.prefix = Some(ReadPrefix::new(file, start + bytes.len() as u64)?);
        Ok((!bytes.is_empty()).then_some(JournalChange::Appended(bytes)))
    }

    /// Returns the file that was read last, unless it has been overwritten in place.
    pub(super) fn take_replaced(&mut self) -> Option<Box<dyn JournalSource>> {
        let prefix = self.prefix.as_mut()?;
        let mut file = prefix.file.take().filter(|file| prefix.is_prefix_of(file))?;
        file.rewind().ok()?;
        Some(Box::new(buffer_file(file)))
    }

    /// Replaces the journal with what `rewrite` writes, under its lock.
    pub(super) fn rewrite(&mut self, rewrite: JournalRewrite) -> Result<(), Problem> {
        let output = AtomicFile::new(&self.path)?;
        let mut write_output = || {
            let file = open_locked(&self.path, File::options().read(true).append(true).create(true), File::lock)?;
            self.check_metadata()?;
            let mut source = buffer_file(file);
            let mut writer = output.writer();
            rewrite(&mut source, &mut writer)?;
            writer.flush()?;
            if writer.get_ref().metadata()?.len() > MAX_JOURNAL_SIZE {
                return Err(io::Error::other("it would be larger than 1 GB"));
            }
            // Without this, a power loss could leave an empty file in place of the journal.
            writer.get_ref().sync_data()?;
            // The checkpoint holds the names of removed players too.
            checkpoint::remove_checkpoint(&self.path)?;
            Ok(source.into_inner())
        };
        let locked_journal = write_output().map_err(|error| output.describe_write_error(&error))?;
        output.commit_locked(locked_journal)
    }
}
