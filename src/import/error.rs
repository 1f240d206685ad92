//! The error type of the importers.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// The result of an import operation.
pub type Result<T> = std::result::Result<T, Error>;

/// An error in an imported file, with its location and a suggested fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file's path, as given by the caller.
    pub file: String,
    /// The 1-based line number, if known.
    pub line: Option<usize>,
    /// The description of the error.
    pub message: String,
    /// The suggested fix.
    pub hint: Option<String>,
}

impl Error {
    /// Creates an error in `file` with no line number or hint.
    pub fn new(file: &Path, message: impl Into<String>) -> Self {
        Self { file: file.display().to_string(), line: None, message: message.into(), hint: None }
    }

    /// Sets the suggested fix.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(formatter, ":{line}")?;
        }
        write!(formatter, ": {}", self.message)?;
        if let Some(hint) = &self.hint {
            write!(formatter, "\n  {hint}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Runs `decode`, converting a panic on a corrupt `file` to an error.
pub(crate) fn catch_decoder_panic<T>(file: &Path, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| {
        Err(Error::new(file, "the file is corrupt").hint("open it in its editor, and save it again"))
    })
}

/// Formats `names` as a quoted, comma-separated list, or as `none` if it is empty.
pub(crate) fn format_name_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("{name:?}")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
