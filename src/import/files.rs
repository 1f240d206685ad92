//! All file access of the importers. It records the paths read, so that Cargo rebuilds the cart when one changes.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// The maximum size of an imported file, in bytes.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads files relative to a base directory, and retains their contents.
#[derive(Debug)]
pub struct FileReader {
    base_directory: PathBuf,
    accessed_files: BTreeMap<PathBuf, Vec<u8>>,
}

impl FileReader {
    /// Creates a reader that resolves relative paths against `base_directory`.
    pub fn new(base_directory: impl Into<PathBuf>) -> Self {
        Self { base_directory: base_directory.into(), accessed_files: BTreeMap::new() }
    }

    /// The path of each file that was read, joined to the base directory, and its contents.
    pub fn accessed_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.accessed_files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    /// Reads the file at `path`, or returns its retained contents. It is an error if the file is larger than 64 MB.
    pub fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        let full_path = self.base_directory.join(path);
        if let Some(bytes) = self.accessed_files.get(&full_path) {
            return Ok(bytes.clone());
        }
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(&full_path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| {
            let absolute_path = std::path::absolute(&full_path).unwrap_or_else(|_| full_path.clone());
            Error::new(path, format!("cannot read it: {error}"))
                .hint(format!("the resolved path is {}", absolute_path.display()))
        })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(
                Error::new(path, format!("the file is larger than {} MB", MAX_FILE_BYTES >> 20)).hint("split it")
            );
        }
        self.accessed_files.insert(full_path, bytes.clone());
        Ok(bytes)
    }

    /// Reads the file at `path` as UTF-8, or UTF-16 if it has a byte order mark, and normalizes line endings to `\n`.
    pub fn read_text(&mut self, path: &Path) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(&self.read_bytes(path)?).0.replace("\r\n", "\n").replace('\r', "\n"))
    }
}
