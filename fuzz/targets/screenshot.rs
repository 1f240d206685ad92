//! Fuzzes the extraction of replays from PNG files, and the PNG sprite decoder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = oxcade_console::capture::extract_png_replay(bytes) {
        oxcade_fuzz::run_script(&text, Default::default(), Default::default());
    }
    let _ = oxcade_core::Sprite::from_png(bytes, &oxcade_core::Palette::DEFAULT);
});
