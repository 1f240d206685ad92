//! Converts I/O errors to messages that name the path and a suggested fix.

use std::io;
use std::path::Path;

use oxcade_core::Problem;

/// Converts `error`, which occurred during `action` on `path`, to a [`Problem`] with a hint for its error kind.
pub fn describe_io_error(path: &Path, action: &str, error: &io::Error) -> Problem {
    use io::ErrorKind::*;
    let hint = match error.kind() {
        NotFound | NotADirectory => "check the path",
        PermissionDenied | ReadOnlyFilesystem => "check its permissions, or choose another path",
        StorageFull | QuotaExceeded | FileTooLarge => "free some space on the disk, or choose another path",
        IsADirectory => "specify a file, not a directory",
        _ => "check the path, or choose another one",
    };
    // Drops the OS error code and the temporary file's path that follows it.
    let cause = error.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default();
    Problem::new(format!("cannot {action}: {cause}")).hint(hint).in_file(path.display())
}
