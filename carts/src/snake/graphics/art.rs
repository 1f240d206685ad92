//! Shared sprites. Snake sprites face right, and use the colours of the first skin.

use oxcade_core::prelude::*;

use crate::snake::game::Fruit;

/// An index into [`HEADS`].
#[derive(Clone, Copy)]
pub enum Expression {
    Neutral,
    TongueOut,
    MouthOpen,
    Crashed,
}

pub static HEADS: Sheet = Sheet::art(
    18,
    12,
    "
    .......000........ .......000........ ......000..000.... .......000........
    ......07770....... ......07770....... .....077700jjj0... ......07770.......
    .....07700700..... .....07700700..... ....077007jjj70... .....07777700.....
    .....j77007jj0.... .....j77007jj0.... .....77007jj00.... .....j77077jj0....
    .....jj777jjij0... .....jj777jjij0..a .....j777j998..... .....jj777jjij0...
    .....kkjjjjjjj0... .....kkjjjjjjjaaa. .....kkjjj988..... .....kkjjjjjjj0...
    .....kkjjjjjjj0... .....kkjjjjjjj0..a .....kkjjj988..... .....kkjjjjjjjaa..
    .....jj777jjij0... .....jj777jjij0... .....j777j998..... .....jj777jjij0aa.
    .....i77007jj0.... .....i77007jj0.... .....77007jj00.... .....i77077jj0....
    .....07700700..... .....07700700..... ....077007jjj70... .....07777700.....
    ......07770....... ......07770....... .....077700jjj0... ......07770.......
    .......000........ .......000........ ......000..000.... .......000........",
);

/// The head in the middle of a turn, facing down and right.
pub static HEAD_DIAGONAL: Sprite = Sprite::art(
    "
    ..............
    ........00....
    .......0770...
    ....jj077770..
    ...jkjj770070.
    ...jjkj770070.
    ...0jjjj777j0.
    ..0777jjjjjj0.
    .077777jjjij0.
    .077007jjjjj0.
    ..07007jijj0..
    ...077jjjj0...
    ....000000....
    ..............",
);

/// The apple, followed by the bonus fruits: cherries, grapes, pear and orange.
static FRUITS: Sheet = Sheet::art(
    10,
    10,
    "
    ....00.00. .....000.. ....0000.. ....00.... ....0000..
    ..000c0kj0 ....0kjj0. ..00ckjj0. ...0c0000. ..000jkj0.
    .0aa0cjj0. ...0j0j0.. .0sr0sr00. ...0fejk0. .0ddjj000.
    0abbaaaaa0 ..0j00j0.. 0srrqrrsr0 ..0fee000. 0deeddddd0
    0a7baaaaa0 .000.0j00. 0rrqsrqrr0 ..0feee0.. 0dfeddddd0
    0abaaaaa90 0bs900bs90 .0srrrsr0. .0feeeed0. 0dedddddc0
    0aaaaaaa90 0s7a90s7a0 .0rrqqrr0. 0fe7eeeed0 0dddddcdc0
    09aaaaa990 0aa990aa90 ..0qsrq0.. 0eeeeeedd0 0cdddddcc0
    .09999990. .0990.0990 ...0rr0... .0deeddd0. .0cccccc0.
    ..000000.. ..00...00. ....00.... ..000000.. ..000000..",
);

pub static STAR: Sprite = Sprite::art(
    "
    ..0..
    .0e0.
    0e7e0
    .0e0.
    ..0..",
);

/// Marks the cell that a snake crashed into.
pub static CRASH_MARKER: Sprite = Sprite::art(
    "
    .0000....0000.
    077770..077770
    07aa0....0aa70
    07a0......0a70
    070........070
    .0..........0.
    ..............
    ..............
    .0..........0.
    070........070
    07a0......0a70
    07aa0....0aa70
    077770..077770
    .0000....0000.",
);

pub static CROWN: Sprite = Sprite::art(
    "
    f..f..f
    ee.e.ee
    eeeeeee
    eeeaeee
    ddddddd",
);

/// Indexed by world. The icons use only palette entries that no theme overrides.
pub static WORLD_ICONS: Sheet = Sheet::art(16, 16, include_str!("sprites/world_icons.txt"));
/// Index 0 is an unearned star, and index 1 an earned star.
pub static LEVEL_STARS: Sheet = Sheet::art(
    11,
    11,
    "
    .....0..... .....0.....
    ....030.... ....0f0....
    ...03330... ...0fee0...
    .000333000. .000fee000.
    03333333330 0fffeeeeed0
    .033333330. .0feeeeed0.
    ..0333330.. ..0eeeed0..
    ..0333330.. ..0eeeed0..
    .033303330. .0eed0edd0.
    .0330.0330. .0dd0.0dd0.
    ..00...00.. ..00...00..",
);

pub static PADLOCK: Sprite = Sprite::art(
    "
    .444.
    .4.4.
    55555
    55055
    44044
    44444",
);

pub static LOGO: Sprite = Sprite::art(include_str!("sprites/logo.txt"));
pub static GRASS: Sprite = Sprite::art(include_str!("sprites/grass.txt"));

fn get_fruit_sprite(fruit: Fruit) -> &'static Sprite {
    match fruit {
        Fruit::Apple => &FRUITS[0],
        Fruit::Bonus(number) => &FRUITS[1 + number % (FRUITS.count() - 1)],
    }
}

/// Draws `sprite` centred on `center`, rotated clockwise by `quarter_turns`.
pub fn draw_centered(screen: &mut Screen, sprite: &Sprite, center: Point, quarter_turns: i32) {
    let size = sprite.size();
    let (width, height) = if quarter_turns % 2 == 0 { (size.x, size.y) } else { (size.y, size.x) };
    screen.sprite_with(sprite, center.x - width / 2, center.y - height / 2, Pose::UPRIGHT.turn(quarter_turns));
}

pub fn draw_fruit(screen: &mut Screen, fruit: Fruit, center: Point) {
    draw_centered(screen, get_fruit_sprite(fruit), center, 0);
}
