//! The page for sprites from text art and PNG files, and their poses.

use oxcade::prelude::*;

use super::cards::CardGrid;

/// Two frames side by side. In text art `.` is transparent, and the first page lists each colour's character.
pub static FOX: Sheet = Sheet::art(
    14,
    10,
    "
    ........c..c.. ........c..c..
    ........dc.dc. 77......dc.dc.
    77......ddddd. 77d.....ddddd.
    77d....dd0dd0. .ddd...dd0dd0.
    7ddd...7ddddd0 .cddd..7ddddd0
    .cdddddd77777. ..cddddd77777.
    ..cddddddd77.. ...ddddddd77..
    ...cdddddd7... ...cdddddd7...
    ...dc...dc.... ..dc.....cd...
    ...tt...tt.... .tt.......tt..",
);
pub static HEART: Sprite = Sprite::art(
    "
    .aaa...aaa.
    ab7aa.aaaa9
    a7aaaaaaaa9
    aaaaaaaaaa9
    .aaaaaaaa9.
    ..aaaaaa9..
    ...aaaa9...
    ....aa9....
    .....9.....",
);
/// The PNG must use the default palette. Any other colour panics with a message that gives the pixel.
static POTION: Sprite = Sprite::png(include_bytes!("potion.png"));
pub static TILES: Sheet = Sheet::png(8, 8, include_bytes!("tiles.png"));

pub fn draw_sprites_page(screen: &mut Screen, page_ticks: i32) {
    const DOUBLE: Pose = Pose::UPRIGHT.scale(2);
    let mut cards = CardGrid::new(screen, 4, 2);
    cards.draw_card("Sprite::art", |screen| {
        for x in [-14, 0, 14] {
            screen.sprite(&HEART, x - HEART.size().x / 2, -4 + sin(page_ticks * 4 + x * 4, 3));
        }
    });
    cards.draw_card("Sprite::png", |screen| screen.sprite_with(&POTION, -16, -15, DOUBLE));
    // A sheet's index wraps around, so an increasing counter loops its frames.
    cards.draw_card("Sheet::art", |screen| screen.sprite_with(&FOX[page_ticks / 10], -14, -10, DOUBLE));
    cards.draw_card("Sheet::png", |screen| {
        let step = TILES.cell_size() + Point::new(5, 5);
        for index in 0..TILES.count() {
            screen.sprite(&TILES[index], index % 4 * step.x - 23, index / 4 * step.y - 10);
        }
    });
    cards.draw_card("flip_x", |screen| screen.sprite_with(&FOX[0], -14, -10, DOUBLE.flip_x(true)));
    cards.draw_card("flip_y", |screen| screen.sprite_with(&FOX[0], -14, -10, DOUBLE.flip_y(true)));
    cards.draw_card("turn", |screen| {
        let quarter_turns = 1 + page_ticks / 45;
        let (x, y) = if quarter_turns % 2 == 0 { (-14, -10) } else { (-10, -14) };
        screen.sprite_with(&FOX[0], x, y, DOUBLE.turn(quarter_turns));
    });
    cards.draw_card("scale", |screen| screen.sprite_with(&FOX[0], -28, -20, Pose::UPRIGHT.scale(4)));
}
