//! Fuzzes Snake's level parser, and plays each level that it accepts.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| oxcade_fuzz::run_script_with_file(
    "snake",
    bytes,
    "tap a\nwait 130\ntap up left\nwait 40"
));
