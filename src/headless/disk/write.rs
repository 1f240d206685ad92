//! File writes that leave no partial data: atomic replacement, exclusive creation and locked appends.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use oxcade_core::Problem;
use same_file::Handle;
use tempfile::NamedTempFile;

use super::error::describe_io_error;

/// A temporary file's name is this prefix and [`RANDOM_LENGTH`] random characters.
const TEMPORARY_PREFIX: &str = ".oxcade";
const RANDOM_LENGTH: usize = 6;

/// A temporary file that atomically replaces `path` on [`AtomicFile::commit`], and is deleted if dropped before that.
pub struct AtomicFile {
    path: PathBuf,
    file: NamedTempFile,
}

impl AtomicFile {
    /// Creates a temporary file in the parent directory of `path`, creating that directory if it is missing.
    pub fn new(path: &Path) -> Result<Self, Problem> {
        // Resolving a symlink replaces its target and preserves the link.
        let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten().unwrap_or_else(|| path.into());
        let existing = target.metadata().ok();
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(describe_io_error(path, "write it", &io::ErrorKind::PermissionDenied.into()));
        }
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(Problem::new("cannot write it: it is not a regular file")
                .hint("choose another name")
                .in_file(path.display()));
        }
        let directory = target.parent().filter(|directory| !directory.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // `File::options` gives the default permissions, where `tempfile` would give owner-only ones.
        let create = |path: &Path| {
            let file = File::options().read(true).write(true).create_new(true).open(path)?;
            // The lock tells `remove_abandoned_files` that the file is in use. Not every file system has locks.
            let _ = file.try_lock();
            if let Some(existing) = &existing {
                file.set_permissions(existing.permissions())?;
            }
            Ok(file)
        };
        let file = fs::create_dir_all(directory).and_then(|()| {
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).rand_bytes(RANDOM_LENGTH).make_in(directory, create)
        });
        Ok(Self { file: file.map_err(|error| describe_io_error(path, "write it", &error))?, path: target })
    }

    /// Returns the temporary file, which is open for reading and writing.
    pub(crate) fn as_file(&self) -> &File {
        self.file.as_file()
    }

    /// Returns a buffered writer for the temporary file. Flush it before [`AtomicFile::commit`].
    pub fn writer(&self) -> BufWriter<&File> {
        BufWriter::with_capacity(1 << 16, self.file.as_file())
    }

    /// Converts a write `error` to a [`Problem`] that names the destination path.
    pub fn describe_write_error(&self, error: &io::Error) -> Problem {
        describe_io_error(&self.path, "write it", error)
    }

    /// Renames the temporary file to the destination path.
    pub fn commit(self) -> Result<(), Problem> {
        self.rename_file()
    }

    /// Like [`AtomicFile::commit`], for a destination that `locked_file` holds open and locked.
    ///
    /// Windows cannot replace an open file on every file system. Only then is the lock released just before the rename.
    pub(super) fn commit_locked(self, locked_file: File) -> Result<(), Problem> {
        if self.rename_file().is_err() {
            drop(locked_file);
            return self.commit();
        }
        // The new file is unlocked first, so that a process waiting on `locked_file` can lock it at once.
        drop(self);
        Ok(())
    }

    fn rename_file(&self) -> Result<(), Problem> {
        // Unlike `persist`, this can replace a file that is open on Windows.
        fs::rename(self.file.path(), &self.path).map_err(|error| self.describe_write_error(&error))
    }

    fn with_contents(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let atomic_file = Self::new(path)?;
        atomic_file.file.as_file().write_all(bytes).map_err(|error| atomic_file.describe_write_error(&error))?;
        Ok(atomic_file)
    }
}

/// Atomically replaces the file at `path` with `bytes`. On error, the existing file is unchanged.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    AtomicFile::with_contents(path, bytes)?.commit()
}

/// Writes `bytes` to a new file, and returns its path. If `path` exists, `-2`, `-3` and so on is appended to the stem.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let mut file = AtomicFile::with_contents(path, bytes)?.file;
    let mut target = path.to_owned();
    let mut suffix = 1;
    loop {
        match file.persist_noclobber(&target) {
            Ok(_) => return Ok(target),
            Err(conflict) if conflict.error.kind() == io::ErrorKind::AlreadyExists => file = conflict.file,
            Err(persist_error) => return Err(describe_io_error(&target, "write it", &persist_error.error)),
        }
        suffix += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{suffix}"));
        target = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    }
}

/// Like [`write_new_file`], but writes into the file at `path` if that exists and is empty.
pub fn fill_empty_or_write_new_file(path: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let is_empty =
        |metadata: io::Result<fs::Metadata>| metadata.is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0);
    if is_empty(path.metadata())
        && let Ok(mut file) = File::options().write(true).open(path)
        && file.lock().is_ok()
        && is_empty(file.metadata())
    {
        return file
            .write_all(bytes)
            .map(|()| path.into())
            .map_err(|error| describe_io_error(path, "write it", &error));
    }
    write_new_file(path, bytes)
}

/// Opens the file at `path` with `options`, and takes its `lock`.
///
/// Another process may replace the file while this one waits for the lock, in which case the new file is opened.
pub(super) fn open_locked(path: &Path, options: &OpenOptions, lock: fn(&File) -> io::Result<()>) -> io::Result<File> {
    loop {
        let file = options.open(path)?;
        lock(&file)?;
        if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
            return Ok(file);
        }
    }
}

/// Returns whether `file` has any bytes after its last newline.
pub(super) fn has_partial_last_line(mut file: &File) -> io::Result<bool> {
    let mut last_byte = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last_byte)?;
    }
    Ok(last_byte != [b'\n'])
}

/// Removes the temporary files in `directory` that no running process has locked. Errors are ignored.
pub(super) fn remove_abandoned_files(directory: &Path) {
    let is_temporary = |entry: &fs::DirEntry| {
        let has_name = |name: &str| name.strip_prefix(TEMPORARY_PREFIX).is_some_and(|rest| rest.len() == RANDOM_LENGTH);
        entry.file_name().to_str().is_some_and(has_name) && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(directory).into_iter().flatten().flatten().filter(is_temporary) {
        if File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Appends `lines` to the file at `path` under an exclusive lock. On error, the file is truncated to its former length.
pub fn append_lines(path: &Path, lines: &str) -> Result<File, Problem> {
    let try_append = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let mut file = open_locked(path, File::options().read(true).append(true).create(true), File::lock)?;
        let length = file.metadata()?.len();
        // Terminates a partial last line left by a crash, so that it does not corrupt the first appended line.
        let text = if has_partial_last_line(&file)? { format!("\n{lines}") } else { lines.to_owned() };
        file.write_all(text.as_bytes()).or_else(|error| file.set_len(length).and(Err(error)))?;
        // The append has succeeded, so an unlock error is ignored. Closing the file also releases the lock.
        let _ = file.unlock();
        io::Result::Ok(file)
    };
    try_append().map_err(|error| describe_io_error(path, "write it", &error))
}
