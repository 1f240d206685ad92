//! Fuzzes the note text parser and the synthesizer.

#![no_main]

use oxcade_core::runtime_api::{ContextRuntimeExt, Synth};
use oxcade_core::{Context, Info, Sound};

libfuzzer_sys::fuzz_target!(|text: &str| {
    const INFO: Info = Info::new("notes", "Notes");
    // Playing a sound requires a 'static reference, so only short inputs are leaked and played.
    if Sound::check(text).is_ok() && text.len() < 60 && !text.contains(']') {
        let mut ctx = Context::new(&INFO, 0);
        let mut synth = Synth::new(8000);
        ctx.music(Box::leak(Box::new(Sound::new(String::from(text).leak()))));
        for _ in 0..40 {
            ctx.end_tick();
            synth.render(&ctx.get_audio_frame().chip, &mut [0; 24]);
        }
    }
});
