//! The cart of `tracks.js`. With the `tracks` feature it plays music and eight effects, each at its own pitch.

use oxcade::prelude::*;

#[cfg(feature = "tracks")]
oxcade::assets! {
    static MUSIC: Track = import("music.ogg");
    static EFFECT: Track = import("effect.wav");
}

#[derive(Clone)]
struct Benchmark;

impl Cart for Benchmark {
    const INFO: Info = Info::new("benchmark", "Benchmark");

    fn new(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, _ctx: &mut Context) {
        #[cfg(feature = "tracks")]
        {
            _ctx.play_music(&MUSIC);
            for tag in 0..8 {
                _ctx.play_effect(EFFECT.looped().tag(tag).pitch(85 + 4 * i32::from(tag)));
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::INK);
    }
}

fn main() -> ExitCode {
    oxcade::run::<Benchmark>()
}
