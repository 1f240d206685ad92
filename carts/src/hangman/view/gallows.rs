//! Draws the gallows picture: a cowboy who gains one body part per stage, and a vulture.

use oxcade_core::prelude::*;

use super::scene::{Expression, Scene};
use crate::hangman::round::{DEFAULT_LIVES, RoundStatus};

/// The point where the rope attaches to the gallows in the backdrop.
const KNOT: Point = Point::new(76, 18);
const PLATFORM_Y: i32 = 75;
const PERCH: Point = Point::new(46, 11);
/// The distance from `KNOT` to the cowboy's neck, in pixels.
const ROPE_LENGTH: i32 = 24;
/// The position of the cowboy's neck when he stands on the ground.
const STANDING_NECK: Point = Point::new(126, 63);

static HAT: Sprite = Sprite::art(
    "
    .......000.000.......
    ......077707760......
    ......077777660......
    .00...077777660...00.
    0770..099999990..0660
    067700777777777006650
    .0566777777777766550.
    ..00000000000000000..",
);

/// One cell per [`Expression`].
static FACES: Sheet = Sheet::art(
    15,
    11,
    "
    .0tuuuuuuuuut0. .0tuuuuuuuuut0. .0tuuutuutuut0. .0tuuuuuuuuut0. .0tuuuuuuuuut0. .0ttvvttvvvtt0.
    .0tvvvvvvvvvt0. .0tvvvvvvvvvt0. .0tvttvvvttvt0. .0t777vvv777t0. .0tvvvvvvvvvt0. .0tvvvvvvvvvt0.
    00vv70vvv70vv00 00vvvvvvvvvvv00 00vv77vvv77vv00 00v707vvv707v00 00vv0vvvvv0vv00 00v0v0vvv0v0v00
    0vvv70vvv70vvv0 0vvv00vvv00vvv0 0vvv07vvv07vvv0 0vv777vvv777vv0 0vv0v0vvv0v0vv0 0vvv0vvvvv0vvv0
    0vvvvvvcvvvvvv0 0vvvvvvcvvvvvv0 0vvvvvvcvvvvvv0 0vvvvvvcvvvvvv0 0vbbvvvcvvvbbv0 0vv0v0vcv0v0vv0
    .0vbvttvttvbv0. .0vbvttvttvbv0. .0vvvttvttvvv0. .0vtvttvttvtv0. .0tvvttvttvvt0. .0vvvvvvvvvvv0.
    .0ttttttttttt0. .0ttttttttttt0. .0vvtttttttvv0. .0vttt000tttv0. .0vtttttttttv0. .0vvtttttttvv0.
    .0vvvvvvvvvvv0. .0vvvvvvvvvvv0. .0vtt77777ttv0. .0vvvv090vvvv0. .0vvv07770vvv0. .0vttvv00vttv0.
    ..0vvvuuuvvv0.. ..0vvvuuuvvv0.. ..0tvvvvvvvt0.. ..0vvv000vvv0.. ..0vvv0a0vvv0.. ..0vvvvaavvv0..
    ...0vvvvvvv0... ...0vvvvvvv0... ...0vvvvvvv0... ...0vvvvvvv0... ...0vvvvvvv0... ...0vvvvvvv0...
    ....0000000.... ....0000000.... ....0000000.... ....0000000.... ....0000000.... ....0000000....",
);

/// Visible only when the hat is off.
static HAIR: Sprite = Sprite::art(
    "
    .....00.00.....
    ...00tt0tt00...
    ..0ttuuttuut0..",
);

static BODY: Sprite = Sprite::art(
    "
    ..0aaaaaaa0..
    .00aaaaaa900.
    0tu0aaaa90ut0
    0tuu6aa96uut0
    0teu67966uut0
    0eee67766uut0
    0teu67066uut0
    0tuu67766uut0
    0tuu67066uut0
    0tu6677666ut0
    00000eee00000
    0llllefellll0
    0mmmmlllmmmm0",
);

/// The left arm, lowered and raised. The right arm is its mirror image.
static ARMS: Sheet = Sheet::art(
    8,
    13,
    "
    .....00. .000....
    ....0770 0vvv0...
    ...07760 0vvv0...
    ...07660 0vvu0...
    ..077600 .0550...
    ..07660. .07760..
    .07760.. .07760..
    .07660.. ..07760.
    .0550... ..077760
    0vvv0... ...07760
    0vvv0... ....0660
    0vuu0... .....00.
    .000.... ........",
);

/// The left leg. The right leg is its mirror image.
static LEG: Sprite = Sprite::art(
    "
    ...0mmml0
    ...0mnml0
    ...0mnml0
    ...0mmml0
    ...0mmml0
    ...0nnnm0
    ...0cccu0
    ...0cecu0
    .000cccu0
    0ccccccu0
    0uuuuutt0
    .00000000",
);

static NOOSE: Sprite = Sprite::art(
    "
    ...0fv0....
    ...0ffv0...
    ...0uuu0...
    ...0ffv0...
    ...0uuu0...
    ..0ffvfv0..
    .0fv000fv0.
    0fv0...0fv0
    0f0.....0v0
    0f0.....0v0
    0f0.....0v0
    0fv0...0fv0
    .0fv000fv0.
    ..0vvvvv0..
    ...00000...",
);

/// Four cells: awake, asleep, and two frames of wing flapping.
static VULTURE: Sheet = Sheet::art(
    17,
    11,
    "
    .........sss..... ................. 00.......sss..... .........sss.....
    ........ss0see... ................. 020.....ss0see... ........ss0see...
    ...000..sssseee.. ...000...sss..... 0220....sssseee.. ........sssseee..
    ..02220.ss....d.. ..02220.sssss.... 03220...ss....d.. ........ss....d..
    .0232226776...... .023222677s0ee... .032220.6776..... ...00006776......
    .0323222760...... .0323222766seee.. .03222226760..... .002222227600....
    02323222220...... 02323222220...d.. ..0222222220..... 02222322222220...
    0222222220....... 0222222220....... 00222222220...... .00032222200.....
    022022200........ 022022200........ 0220022200....... ..03222200.......
    00..0e0e......... 00..0e0e......... .00..e.e......... ..03220e.........
    ....eeeee........ ....eeeee........ ................. ...000...........",
);

static SWEAT: Sprite = Sprite::art(
    "
    .o.
    o7o
    ooo
    .n.",
);

pub fn draw_scene(screen: &mut Screen, scene: &Scene) {
    let expression = scene.expression();
    let is_won = scene.round.status() == RoundStatus::Won;
    draw_vulture(screen, scene, is_won);
    if is_won {
        // The cowboy jumps to the ground and then hops until tick 180.
        draw_noose(screen);
        let from = KNOT + Point::new(0, ROPE_LENGTH);
        let age = scene.ticks_since_guess;
        let hop = if age < 180 { sin(age * 6 % 180, if age < 30 { 16 } else { 5 }) } else { 0 };
        let neck = Point::new(lerp(from.x, STANDING_NECK.x, age, 30), lerp(from.y, STANDING_NECK.y, age, 30) - hop);
        return draw_cowboy(screen, neck, DEFAULT_LIVES, expression, true);
    }
    const SWING_TICKS: i32 = 100;
    let swing = scene.get_ticks_since_miss(SWING_TICKS).map_or(0, |age| sin(age * 8, lerp(4, 0, age, SWING_TICKS)));
    let neck = KNOT + Point::new(swing, ROPE_LENGTH);
    let part_count = scene.stage();
    if part_count == 0 {
        return draw_noose(screen);
    }
    draw_rope(screen, neck - Point::new(0, 10));
    draw_cowboy(screen, neck, part_count, expression, expression == Expression::Startled);
    if expression == Expression::Worried {
        screen.sprite(&SWEAT, neck.x + 8, neck.y - 9 + scene.ticks / 20 % 4);
    }
    if expression == Expression::Defeated {
        let fall = |ease: Ease, from, to| ease.between(from, to, scene.ticks_since_guess - 40, 30);
        let x = fall(Ease::Out, neck.x - 10, KNOT.x + 7);
        screen.sprite(&HAT, x, fall(Ease::In, neck.y - 18, PLATFORM_Y - HAT.size().y + 1));
    }
    if let Some(age) = scene.get_ticks_since_miss(18) {
        const PART_OFFSETS: [(i32, i32); DEFAULT_LIVES as usize] =
            [(0, -7), (0, 6), (-9, 3), (9, 3), (-4, 19), (4, 19)];
        draw_dust(screen, neck + PART_OFFSETS[part_count as usize - 1].into(), age);
    }
}

/// Draws the title screen's picture: the cowboy standing beside the gallows.
pub fn draw_idle(screen: &mut Screen, ticks: i32) {
    draw_noose(screen);
    screen.sprite(&VULTURE[i32::from(ticks % 600 >= 360)], PERCH.x, PERCH.y - VULTURE.cell_size().y);
    draw_cowboy(screen, STANDING_NECK, DEFAULT_LIVES, Expression::idle(ticks), false);
}

/// Draws the first `part_count` of these parts: head, body, two arms, two legs.
fn draw_cowboy(screen: &mut Screen, neck: Point, part_count: i32, expression: Expression, arms_up: bool) {
    for side in 0..2 {
        let right = side == 1;
        let pose = Pose::UPRIGHT.flip_x(side == 1);
        if part_count >= 5 + side {
            screen.sprite_with(&LEG, neck.x + if right { 1 } else { -9 }, neck.y + 13, pose);
        }
        if part_count >= 3 + side {
            let (x, y) = (neck.x + if right { 6 } else { -13 }, neck.y + if arms_up { -7 } else { 1 });
            screen.sprite_with(&ARMS[i32::from(arms_up)], x, y, pose);
        }
    }
    if part_count >= 2 {
        screen.sprite(&BODY, neck.x - 6, neck.y);
    }
    screen.sprite(&FACES[expression as i32], neck.x - 7, neck.y - 10);
    screen.sprite(&HAIR, neck.x - 7, neck.y - 13);
    if expression != Expression::Defeated {
        screen.sprite(&HAT, neck.x - 10, neck.y - if expression == Expression::Startled { 20 } else { 18 });
    }
}

fn draw_noose(screen: &mut Screen) {
    let end = KNOT + Point::new(0, 8);
    draw_rope(screen, end);
    screen.sprite(&NOOSE, end.x - NOOSE.size().x / 2, end.y);
}

fn draw_rope(screen: &mut Screen, end: Point) {
    for (dx, color) in [(-2, Color::INK), (-1, Color::CREAM), (0, Color::SAND), (1, Color::INK)] {
        screen.line(KNOT.x + dx, KNOT.y, end.x + dx, end.y, color);
    }
}

/// Draws the vulture: asleep before stage 2, flapping after a miss, and flying off screen if `is_leaving`.
fn draw_vulture(screen: &mut Screen, scene: &Scene, is_leaving: bool) {
    let (x, y) = (PERCH.x, PERCH.y - VULTURE.cell_size().y);
    let flapping = &VULTURE[2 + scene.ticks_since_guess / 10 % 2];
    if is_leaving {
        screen.sprite(flapping, x + scene.ticks_since_guess, y + sin(scene.ticks_since_guess * 3 % 360, 3).abs());
    } else if scene.get_ticks_since_miss(40).is_some() {
        screen.sprite(flapping, x, y);
    } else {
        screen.sprite(&VULTURE[i32::from(scene.stage() < 2)], x, y);
    }
}

/// Draws an expanding ring of dust around `center`, `age` ticks after a body part appeared there.
fn draw_dust(screen: &mut Screen, center: Point, age: i32) {
    let radius = Ease::Out.between(4, 14, age, 18);
    for angle in (20..380).step_by(60) {
        screen.fill_circle(center.x + cos(angle, radius), center.y + sin(angle, radius), 2 - age / 6, Color::CREAM);
    }
}
