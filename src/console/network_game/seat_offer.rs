//! The strip that offers a free seat to a watcher between games.

use oxcade_core::Input;
use oxcade_core::prelude::*;

use crate::hud;

/// It covers the cart's row of prompts, which a watcher cannot use.
const AREA: Rect = Rect::new(0, HEIGHT - 18, WIDTH, 18);

/// Returns whether `input` accepts the offer.
pub(super) fn is_accepted(input: &Input) -> bool {
    input.pressed(Button::A) || input.pointer().clicked && AREA.contains(input.pointer().at)
}

pub(super) fn draw_offer(screen: &mut Screen) {
    hud::draw_overlay(screen, &mut |screen| {
        screen.fill_rect(AREA, Color::INK);
        screen.fill_rect(Rect { h: 1, ..AREA }, Color::GOLD);
        screen.text("You are watching.", 8, hud::center_text_y(screen, AREA.y + 6), Color::WHITE);
        ui::prompts(screen, WIDTH - 80, AREA.y + 6, &[(Hint::A, "Take a free seat")]);
    });
}
