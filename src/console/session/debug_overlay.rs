//! The debug overlay: the tick, frame timings, held buttons and the cart's named values.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ScreenRuntimeExt;
use oxcade_core::{Input, PADS};

use crate::pages::truncate_text;

const PANEL_WIDTH: i32 = 150;
const MAX_VALUE_COUNT: usize = 14;

/// The durations of the last update and the last draw, in microseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameTimings {
    pub(super) update: u64,
    pub(super) draw: u64,
}

pub(super) fn draw_debug_overlay(screen: &mut Screen, tick: u32, timings: FrameTimings, input: &Input, state: &State) {
    // Its values change on every tick, so a theme's font would fit only some of the time.
    screen.set_theme(screen.theme().without_fonts());
    let line_y = |row: usize| 3 + row as i32 * Font::Small.line_height();
    let values = &state.entries()[..state.entries().len().min(MAX_VALUE_COUNT)];
    screen.fill_rect(Rect::new(0, 0, PANEL_WIDTH, line_y(3 + values.len()) + 2), Color::INK);
    screen.text(format_args!("tick {tick}"), 3, line_y(0), Color::GOLD);
    screen.text(format_args!("update {} us, draw {} us", timings.update, timings.draw), 3, line_y(1), Color::CLOUD);
    for pad in 0..PADS {
        let mut x = 3 + pad as i32 * PANEL_WIDTH / PADS as i32;
        for (button, symbol) in Button::ALL.into_iter().zip(["▲", "▼", "◀", "▶", "a", "b", "x", "y"]) {
            let held = input.pad(pad).is_down(button);
            let symbol = if held { symbol } else { "·" };
            screen.text(symbol, x, line_y(2), if held { Color::LIME } else { Color::STEEL });
            x += Font::Small.width(symbol) + 2;
        }
    }
    for (row, (name, value)) in values.iter().enumerate() {
        let x = Font::Small.width(name) + 7;
        screen.text(name, 3, line_y(3 + row), Color::SKY);
        screen.text(truncate_text(&value.to_string(), PANEL_WIDTH - x - 2), x, line_y(3 + row), Color::WHITE);
    }
}
