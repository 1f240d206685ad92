//! Stores the generated code of a group of declarations, so that its files are imported again only when they change.
//!
//! An entry is a directory. It holds a copy of each input file, because comparing contents is exact where a
//! modification time is not, and is faster than hashing them in an unoptimized macro.

use std::cell::Cell;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use oxcade_import::FileReader;
use proc_macro2::TokenStream;

/// An entry that has not been used for this long is deleted when another is stored.
const MAX_UNUSED_DURATION: Duration = Duration::from_secs(24 * 60 * 60);
/// The file whose lock guards an entry, and whose modification time is that of the entry's last use.
const LOCK_NAME: &str = "lock";
/// The file that holds an entry's key. It is written last, so an entry that has it is complete.
const KEY_NAME: &str = "key";

/// The result of importing one declaration.
pub(crate) struct Expansion {
    /// The initializer expression.
    pub(crate) value: TokenStream,
    /// The importer's warnings, which every build repeats.
    pub(crate) warnings: Vec<String>,
}

impl From<TokenStream> for Expansion {
    fn from(value: TokenStream) -> Self {
        Self { value, warnings: Vec::new() }
    }
}

/// A locked entry. Cargo may compile a program and its tests at once, and the second then waits for the first's result.
pub(crate) struct CacheEntry {
    directory: PathBuf,
    key: String,
    blob_count: Cell<usize>,
    _lock: File,
}

impl CacheEntry {
    /// Opens or creates the entry for `key` in `cache_directory`, which must exist.
    pub(crate) fn open(cache_directory: &Path, key: String) -> io::Result<Self> {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let directory = cache_directory.canonicalize()?.join(format!("{:016x}", hasher.finish()));
        fs::create_dir_all(&directory)?;
        let lock = File::create(directory.join(LOCK_NAME))?;
        lock.lock()?;
        lock.set_modified(SystemTime::now())?;
        Ok(Self { directory, key, blob_count: Cell::new(0), _lock: lock })
    }

    /// Returns the `value_count` stored values and the paths of their inputs, unless an input has changed.
    pub(crate) fn load(&self, value_count: usize) -> Option<(Vec<Expansion>, Vec<PathBuf>)> {
        let read_text = |name: &str| fs::read_to_string(self.directory.join(name)).ok();
        read_text(KEY_NAME).filter(|key| *key == self.key)?;
        let paths: Vec<PathBuf> = read_text("paths")?.split_terminator('\0').map(PathBuf::from).collect();
        for (index, path) in paths.iter().enumerate() {
            if fs::read(path).ok()? != fs::read(self.directory.join(format!("input-{index}"))).ok()? {
                return None;
            }
        }
        let values = (0..value_count).map(|index| {
            let warnings = read_text(&format!("warnings-{index}"))?.split_terminator('\0').map(String::from).collect();
            Some(Expansion { value: read_text(&format!("value-{index}"))?.parse().ok()?, warnings })
        });
        Some((values.collect::<Option<_>>()?, paths))
    }

    /// Marks the entry as incomplete. This must precede [`Self::store_blob`] and [`Self::store`].
    pub(crate) fn invalidate(&self) -> io::Result<()> {
        fs::write(self.directory.join(KEY_NAME), "")
    }

    /// Writes `bytes` to a new file of this entry, and returns its path.
    pub(crate) fn store_blob(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.directory.join(format!("blob-{}", self.blob_count.replace(self.blob_count.get() + 1)));
        fs::write(&path, bytes)?;
        // Cargo would compile the cart again if an included file were newer than the start of this compilation.
        File::options().write(true).open(&path)?.set_modified(SystemTime::now() - MAX_UNUSED_DURATION)?;
        Ok(path)
    }

    /// Stores `values`, which were generated from the files that `files` has read.
    pub(crate) fn store(&self, values: &[Expansion], files: &FileReader) -> io::Result<()> {
        let mut paths = String::new();
        for (index, (path, bytes)) in files.accessed_files().enumerate() {
            fs::write(self.directory.join(format!("input-{index}")), bytes)?;
            paths += &format!("{}\0", path.display());
        }
        fs::write(self.directory.join("paths"), paths)?;
        for (index, Expansion { value, warnings }) in values.iter().enumerate() {
            fs::write(self.directory.join(format!("value-{index}")), value.to_string())?;
            let warnings: String = warnings.iter().map(|warning| warning.replace('\0', " ") + "\0").collect();
            fs::write(self.directory.join(format!("warnings-{index}")), warnings)?;
        }
        fs::write(self.directory.join(KEY_NAME), &self.key)?;
        self.delete_unused_entries()
    }

    fn delete_unused_entries(&self) -> io::Result<()> {
        for entry in self.directory.with_file_name("").read_dir()?.flatten() {
            let last_use = entry.path().join(LOCK_NAME).metadata().and_then(|metadata| metadata.modified());
            if last_use.is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > MAX_UNUSED_DURATION)) {
                fs::remove_dir_all(entry.path())?;
            }
        }
        Ok(())
    }
}
