//! Previews a word list by printing the entries that the importer extracts.

use std::path::Path;

use oxcade_core::Problem;
use oxcade_core::runtime_api::{ImportOverrides, ImportResult};
use oxcade_headless::output::{print_diagnostic, print_result};

pub(super) fn import_word_list(bytes: &[u8]) -> Result<ImportResult, Problem> {
    oxcade_runtime::check_file_size(bytes.len() as u64)?;
    oxcade_lists::import(bytes, &ImportOverrides::new())?.require_entries()
}

/// Prints each word and its clue, separated by a tab. Import warnings, such as skipped rows, go to stderr.
pub(super) fn print_word_list(import_result: &ImportResult, path: &Path) -> Result<(), Problem> {
    for warning in import_result.problems() {
        print_diagnostic(format_args!("warning: {}", warning.clone().in_file(path.display())));
    }
    print_result(import_result.text.split_once('\n').map_or("", |(_, entries)| entries.trim_end()))
}
