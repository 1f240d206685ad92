//! Draws the picture that shows the miss count, in the selected style.

use oxcade_core::prelude::*;

use super::scene::Scene;
use super::{balloons, gallows};
use crate::hangman::layout::PICTURE;
use crate::hangman::options::PictureStyle;
use crate::hangman::round::RoundStatus;

/// A backdrop is the size of the screen. The game's picture shows the part that starts at this pixel row.
pub const BACKDROP_TOP: i32 = 52;
// These are text art, because decoding PNG pixels would add 11 KiB to the site's download.
static DESERT: Sprite = Sprite::art(include_str!("../art/desert.txt"));
static MEADOW: Sprite = Sprite::art(include_str!("../art/meadow.txt"));

/// Draws the backdrop of `style` with row [`BACKDROP_TOP`] at y = 0.
pub fn draw_backdrop(screen: &mut Screen, style: PictureStyle) {
    let backdrop = match style {
        PictureStyle::Gallows => &DESERT,
        PictureStyle::Gentle => &MEADOW,
    };
    screen.sprite(backdrop, 0, -BACKDROP_TOP);
}

/// Draws one frame of a game's picture.
pub fn draw_picture(screen: &mut Screen, style: PictureStyle, scene: &Scene) {
    draw_backdrop(screen, style);
    match style {
        PictureStyle::Gallows => gallows::draw_scene(screen, scene),
        PictureStyle::Gentle => balloons::draw_scene(screen, scene),
    }
    if scene.round.status() == RoundStatus::Won {
        draw_confetti(screen, scene.ticks_since_guess);
    }
}

/// Draws one frame of the title screen's picture.
pub fn draw_idle_picture(screen: &mut Screen, style: PictureStyle, ticks: i32) {
    draw_backdrop(screen, style);
    match style {
        PictureStyle::Gallows => gallows::draw_idle(screen, ticks),
        PictureStyle::Gentle => balloons::draw_idle(screen, ticks),
    }
}

fn draw_confetti(screen: &mut Screen, ticks_since_win: i32) {
    const COLORS: [Color; 5] = [Color::WHITE, Color::LIME, Color::PINK, Color::AQUA, Color::GOLD];
    const DURATION_TICKS: i32 = 300;
    if ticks_since_win >= DURATION_TICKS {
        return;
    }
    // A fixed seed generates the same pieces in every frame.
    let mut rng = Rng::new(1);
    for piece in 0..48 {
        let y = ticks_since_win * rng.range(5..=9) / 8 - rng.range(3..=90);
        let x = rng.below(PICTURE.w) + sin(ticks_since_win * 6 + piece * 50, 3);
        let is_flat = (ticks_since_win / 8 + piece) % 2 == 1;
        let (width, height) = if is_flat { (3, 1) } else { (2, 3) };
        screen.fill_rect(Rect::new(x, y, width, height), COLORS[piece as usize % COLORS.len()]);
    }
}
