//! File output that leaves no partial file when the process is interrupted with Ctrl+C.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use oxcade_core::Problem;

use crate::disk;
use crate::disk::AtomicFile;

/// The conventional exit code after SIGINT: 128 + 2.
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// The uncommitted output file. The interrupt handler takes this lock, so holding it defers an interrupt.
static PENDING_FILE: Mutex<Option<AtomicFile>> = Mutex::new(None);

fn lock_pending_file() -> MutexGuard<'static, Option<AtomicFile>> {
    PENDING_FILE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Installs a Ctrl+C handler that deletes the uncommitted file and then exits the process.
pub(super) fn install_interrupt_handler() {
    // This fails if the signal is ignored, as under `nohup`. The signal then stays ignored.
    let _ = ctrlc::try_set_handler(|| {
        let mut file = lock_pending_file();
        *file = None;
        std::process::exit(INTERRUPTED_EXIT_CODE);
    });
}

/// Writes `bytes` to `path`, deferring any interrupt until the write is complete.
pub(super) fn write_uninterrupted(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let _guard = lock_pending_file();
    disk::write_file(path, bytes)
}

/// An [`AtomicFile`] that the interrupt handler deletes. Only one may exist at a time.
pub(super) struct InterruptSafeFile {
    path: PathBuf,
    file: File,
}

impl InterruptSafeFile {
    pub(super) fn new(path: &Path) -> Result<Self, Problem> {
        let mut slot = lock_pending_file();
        let atomic = AtomicFile::new(path)?;
        let file = atomic.as_file().try_clone().map_err(|error| atomic.describe_write_error(&error))?;
        *slot = Some(atomic);
        Ok(Self { path: path.into(), file })
    }

    pub(super) fn as_file(&self) -> &File {
        &self.file
    }

    pub(super) fn writer(&self) -> BufWriter<&File> {
        BufWriter::with_capacity(1 << 16, &self.file)
    }

    pub(super) fn describe_write_error(&self, error: &io::Error) -> Problem {
        disk::describe_io_error(&self.path, "write it", error)
    }

    pub(super) fn commit(self) -> Result<(), Problem> {
        lock_pending_file().take().map_or(Ok(()), AtomicFile::commit)
    }
}

impl Drop for InterruptSafeFile {
    fn drop(&mut self) {
        *lock_pending_file() = None;
    }
}
