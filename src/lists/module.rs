//! The importer as a separate WebAssembly module, which `tools/site/importer.js` loads and calls.

// `no_mangle` counts as unsafe code. No pointer from JavaScript is dereferenced.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    /// JavaScript writes the file's bytes here, followed by the overrides as JSON, and later reads the result from
    /// here.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Resizes the buffer to `length` bytes and returns its address.
#[unsafe(no_mangle)]
extern "C" fn oxcade_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Imports the first `file_length` bytes of the buffer, replaces its contents with the result as JSON, and returns the
/// new length.
#[unsafe(no_mangle)]
extern "C" fn oxcade_import(file_length: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let (file, overrides) = buffer.split_at(file_length);
        let overrides = serde_json::from_slice(overrides).expect("the console serializes the overrides as valid JSON");
        *buffer =
            serde_json::to_vec(&oxcade_lists::import(file, &overrides)).expect("an import result always serializes");
        buffer.len()
    })
}

fn main() {}
