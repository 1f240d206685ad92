//! The HTML, CSS and JavaScript files of `tools/pages`, embedded in the executable.

use include_dir::{Dir, File, include_dir};

static PAGE_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/pages");

/// Returns the contents of the file `name`, or `None` if there is no such file.
pub(super) fn get_page_file(name: &str) -> Option<&'static [u8]> {
    PAGE_FILES.get_file(name).map(File::contents)
}
