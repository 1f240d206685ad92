//! Creates the empty directory of the import cache.
//!
//! Cargo runs this again whenever this package or the importers change, so no entry outlives the code that wrote it.

use std::path::PathBuf;

// The dependency exists only to make Cargo run this script after a change to the importers.
use oxcade_import as _;

fn main() -> std::io::Result<()> {
    let directory = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("cache");
    if directory.exists() {
        std::fs::remove_dir_all(&directory)?;
    }
    std::fs::create_dir(directory)
}
