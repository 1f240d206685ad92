//! Checks that the built-in carts use only the API that every cart has.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

fn is_test_code(entry: &DirEntry) -> bool {
    entry.file_name() == "tests" || entry.file_name() == "tests.rs"
}

#[test]
fn non_test_code_does_not_use_runtime_api() {
    let source_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked_count = 0;
    for entry in WalkDir::new(source_directory).into_iter().filter_entry(|entry| !is_test_code(entry)) {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        assert!(!source.contains("runtime_api"), "{} uses runtime_api, which other carts cannot", path.display());
        checked_count += 1;
    }
    assert!(checked_count > 50, "only {checked_count} source files were found");
}
