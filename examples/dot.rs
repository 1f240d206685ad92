//! The smallest cart.

use oxcade::prelude::*;

#[derive(Clone)]
struct Dot {
    x: i32,
}

impl Cart for Dot {
    const INFO: Info = Info::new("dot", "Dot").help("Left and right move the dot.");

    fn new(_: &mut Context) -> Self {
        Self { x: WIDTH / 2 }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.x += ctx.pad(0).dx();
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NIGHT);
        screen.fill_circle(self.x, HEIGHT / 2, 4, Color::GOLD);
    }
}

fn main() -> ExitCode {
    oxcade::run::<Dot>()
}
