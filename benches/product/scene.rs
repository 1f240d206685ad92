//! A minimal Snake-like cart. `pyxel_peer.py` draws the same scene.

use oxcade_core::prelude::*;

const CELL_SIZE: i32 = 8;
const COLUMN_COUNT: i32 = 38;
const CELL_COUNT: i32 = COLUMN_COUNT * 20;
const SNAKE_LENGTH: i32 = 20;

/// A snake that moves one cell per tick, so that consecutive frames differ.
#[derive(Clone)]
pub struct SceneCart {
    tail: i32,
}

impl Cart for SceneCart {
    const INFO: Info = Info::new("scene", "Scene");

    fn new(_: &mut Context) -> Self {
        Self { tail: 0 }
    }

    fn update(&mut self, _: &mut Context) {
        self.tail = (self.tail + 1) % (CELL_COUNT - SNAKE_LENGTH);
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::new(1));
        screen.rect(Rect::new(7, 15, 306, 162), Color::new(7));
        for cell in self.tail..self.tail + SNAKE_LENGTH {
            screen.fill_rect(
                Rect::new(8 + cell % COLUMN_COUNT * CELL_SIZE, 16 + cell / COLUMN_COUNT * CELL_SIZE, 7, 7),
                Color::new(11),
            );
        }
        screen.fill_circle(203, 99, 3, Color::new(8));
        screen.text(format_args!("SCORE {}", self.tail), 8, 4, Color::new(7));
    }
}
