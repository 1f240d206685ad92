//! Creates the files of a new golden test.

use std::path::{Path, PathBuf};

use oxcade_core::Problem;

use crate::disk;
use crate::state_log::get_state_log_path;

/// Writes `NAME.txt`, `NAME.png` and `NAME.state` in `directory`, and returns the script's path. A name in use gets a
/// numeric suffix.
pub fn add_golden(directory: &Path, name: &str, script: &str, png: &[u8], state_log: &str) -> Result<PathBuf, Problem> {
    let is_stem_in_use = |stem: &str| {
        ["txt", "png", "state", "replay"].iter().any(|extension| directory.join(format!("{stem}.{extension}")).exists())
    };
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let stem = std::iter::once(name.to_owned()).chain(numbered).find(|stem| !is_stem_in_use(stem)).unwrap_or_default();
    let path = disk::write_new_file(&directory.join(format!("{stem}.txt")), script.as_bytes())?;
    disk::write_file(&path.with_extension("png"), png)?;
    disk::write_file(&get_state_log_path(&path), state_log.as_bytes())?;
    Ok(path)
}
