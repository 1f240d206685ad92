//! Fuzzes Hangman's word list parsers of both revisions, and the list importer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let script = "tap a\ntype e\ntap a\ntap x\ntype q\ntap a";
    oxcade_fuzz::run_script_with_file("hangman", bytes, script);
    oxcade_fuzz::run_script_with_file("hangman", bytes, &format!("revision 1\n{script}"));
    if let Ok(imported) = oxcade_lists::import(bytes, &Default::default()) {
        oxcade_fuzz::run_script_with_file("hangman", imported.text.as_bytes(), script);
    }
});
