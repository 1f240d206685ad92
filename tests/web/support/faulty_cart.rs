//! A test cart with HTML markup in every string. A overflows, B panics, and X plays a sample.

use oxcade::prelude::*;

const MARKUP: &str = "<img src=x onerror=alert(1)>";
/// A second of a square wave, at half of full scale.
static SQUARE_WAVE: Sound =
    Sound::sample(Sample::new(1200, [[0, 0x40, 0, 0x40, 0, 0xc0, 0, 0xc0]; 300].as_flattened()));

#[derive(Clone)]
struct FaultyCart(i32);

impl Cart for FaultyCart {
    const INFO: Info = Info::new("faulty", MARKUP)
        .about(MARKUP)
        .help(MARKUP)
        .controls(&[(Hint::A, MARKUP)])
        .saved_in("custom-namespace")
        .without_rewind();

    fn new(_: &mut Context) -> Self {
        Self(i32::MAX)
    }

    fn update(&mut self, ctx: &mut Context) {
        self.0 += i32::from(ctx.pad(0).pressed(Button::A));
        ctx.save("x", ctx.pad(0).pressed(Button::X).into());
        assert!(!ctx.pad(0).pressed(Button::B), "{MARKUP}");
        if ctx.pad(0).pressed(Button::X) {
            ctx.music(&SQUARE_WAVE);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.text(self.0, 4, 4, Color::WHITE);
    }
}

fn main() -> ExitCode {
    oxcade::run::<FaultyCart>()
}
