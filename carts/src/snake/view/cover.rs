//! The cart's animated cover in the picker.

use oxcade_core::prelude::*;

use crate::snake::graphics::art;

static BACKGROUND: Sprite = Sprite::art(include_str!("sprites/garden.txt"));
/// The head, the blinking head and the apple.
static COVER_SPRITES: Sheet = Sheet::art(36, 28, include_str!("sprites/cover.txt"));
static TONGUE: Sprite = Sprite::art(
    "
    .........aa
    aaa....aa..
    99aaaaaa...
    ...999.aa..
    .........aa",
);

/// The body is a chain of discs. This many are on the ground, and the rest rise towards the head.
const GROUND_DISC_COUNT: i32 = 34;
const DISC_COUNT: i32 = 48;

pub fn draw_picker_cover(screen: &mut Screen, ticks: u32) {
    // The animation runs at 15 frames per second, and loops every 6 seconds.
    let frame = (ticks / 4 % 90) as i32;
    screen.sprite(&BACKGROUND, 0, 0);
    art::draw_centered(screen, &COVER_SPRITES[2], Point::new(122, 29 + sin(frame * 8, 1)), 0);

    let discs: [_; DISC_COUNT as usize] = std::array::from_fn(|index| compute_disc(index as i32, frame));
    for (color, extra_radius, y_offset) in [(Color::INK, 1, 0), (Color::MOSS, 0, 0), (Color::GREEN, -1, 1)] {
        for (center, radius) in discs {
            screen.fill_circle(center.x, center.y - y_offset, radius + extra_radius, color);
        }
    }
    for (center, radius) in discs.into_iter().skip(5).step_by(5) {
        let half = radius * 2 / 3;
        let y = center.y - 1;
        for tip in [y - half, y + half] {
            screen.fill_triangle((center.x - half, y), (center.x + half, y), (center.x, tip), Color::LIME);
        }
    }

    let head = discs[DISC_COUNT as usize - 1].0 + Point::new(9, -9);
    art::draw_centered(screen, &COVER_SPRITES[i32::from(frame >= 87)], head, 0);
    if frame % 45 < 8 {
        screen.sprite_with(&TONGUE, head.x + 13, head.y + 4, Pose::UPRIGHT.flip_y(frame % 4 < 2));
    }
}

/// Returns the centre and radius of the disc at `index`, counted from the tail, in animation frame `frame`.
fn compute_disc(index: i32, frame: i32) -> (Point, i32) {
    let radius = Ease::Out.between(1, 7, index, 26);
    let ground_index = index.min(GROUND_DISC_COUNT);
    let wave = sin(ground_index * 19 + frame * 12, Ease::In.between(7, 0, ground_index - 20, GROUND_DISC_COUNT - 20));
    let raised_index = index - ground_index;
    let height = Ease::In.between(0, 8, raised_index, 5) + (raised_index - 5).max(0) * 5 / 2;
    let raised_offset = Point::new(sin(raised_index * 15, 9) + sin(frame * 8, raised_index / 6), -height);
    (Point::new(7 + ground_index * 2, 71 + wave) + raised_offset, radius)
}
