//! Fuzzes the script and replay parser, and runs each script that it accepts.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = oxcade_runtime::decode_text(bytes) {
        oxcade_console::script::is_script(&text, oxcade_lists::CARTS);
        oxcade_fuzz::run_script(&text, Default::default(), Default::default());
    }
});
