//! Draws the gentle picture: a bear holds six balloons, descends as each one pops, and lands in a pond.

use oxcade_core::prelude::*;

use super::scene::{Expression, Scene};
use crate::hangman::round::{DEFAULT_LIVES, RoundStatus};

/// The bear's top left corner before any miss.
const START: Point = Point::new(63, 34);
const DROP_PER_MISS: i32 = 4;
const WATER_Y: i32 = 85;
const POND_Y: i32 = WATER_Y - 22;
/// The offset from the bear's top left corner to the paw that holds the strings.
const PAW: Point = Point::new(23, 9);
const FALL_TICKS: i32 = 24;

/// Each balloon's offset from the paw, fill color and shade color. They pop in reverse order.
const BALLOONS: [(Point, Color, Color); DEFAULT_LIVES as usize] = [
    (Point::new(0, -39), Color::RED, Color::CRIMSON),
    (Point::new(-12, -37), Color::GOLD, Color::ORANGE),
    (Point::new(12, -36), Color::LIME, Color::GREEN),
    (Point::new(-5, -28), Color::VIOLET, Color::PLUM),
    (Point::new(7, -27), Color::PINK, Color::VIOLET),
    (Point::new(19, -26), Color::ORANGE, Color::RUST),
];

static BALLOON: Sprite = Sprite::art(
    "
    ...11111...
    ..1aaaaa1..
    .1a77aaaa1.
    1a77aaaaa91
    1a7aaaaaa91
    1aaaaaaaa91
    1aaaaaaaa91
    1aaaaaaa991
    .1aaaaa991.
    ..1aaa991..
    ...19991...
    ....191....
    ....111....",
);

static BEAR: Sprite = Sprite::art(
    "
    ..ttt.........ttt.........
    .tccct.ttttt.tccct........
    .tcvcttcccccttcvct........
    .tcvcccccccccccvct........
    ..tccccccccccccct.........
    ..tccccccccccccut.........
    .tccccccccccccccut........
    .tccccccccccccccut....ttt.
    .tccccccccccccccut...tccct
    .tccccccccccccccut...tcvct
    .tccccccccccccccut..tcccut
    ..tccccccccccccut..tcccut.
    ...tuccccccccuut..tcccut..
    ....tpppppppppptttcccut...
    ...ttpopopopoppcccccut....
    ..tcctcccccpopcccuutt.....
    .tccctcvvvvpppcuttt.......
    .tccutvvffvpopcut.........
    tccuttvffffvvccut.........
    tcvuttvffffvvccut.........
    .ttt.tcvvvvvcccut.........
    .....tccccccccuut.........
    .....tcccuttcccut.........
    .....tcccuttcccut.........
    ....tcvvcuttcvvcut........
    ....tcvvuuttcvvuut........
    .....ttttt..ttttt.........",
);

/// One cell per [`Expression`].
static FACES: Sheet = Sheet::art(
    11,
    8,
    "
    ........... ........... ..t.....t.. 777.....777 ........... ...........
    .07.....07. ........... tt.......tt 707.....707 .0.......0. ...........
    .00.....00. .00.....00. .07.....07. 777.....777 0.0.....0.0 000.....000
    ....fff.... ....fff.... .00.fff.00. ....fff.... ....fff.... .0..fff..0.
    b..f000f..b b..f000f..b ...f000f... ...f000f... bb.f000f.bb b..f000f..b
    ...ff0ff... ...ff0ff... ...ff0ff... ...fffff... ...0f0f0... ...ff0ff...
    ...f0f0f... ...f0f0f... ...f000f... ...ff9ff... ...f0a0f... ...f0f0f...
    ....fff.... ....fff.... ....fff.... ....f9f.... ....faf.... ....fff....",
);

static DUCK: Sprite = Sprite::art(
    "
    ..eee....
    .e0ee....
    ddeee...e
    ..eeeeeee
    .efeddeee
    .eeeeeee.",
);

pub fn draw_scene(screen: &mut Screen, scene: &Scene) {
    let stage = scene.stage();
    let age = scene.ticks_since_guess;
    let get_bear_y = |stage| if stage == DEFAULT_LIVES { POND_Y } else { START.y + stage * DROP_PER_MISS };
    let (y, is_airborne) = match (scene.round.status(), scene.get_ticks_since_miss(FALL_TICKS)) {
        (RoundStatus::Won, _) => {
            draw_rainbow(screen, age);
            (Ease::InOut.between(get_bear_y(stage), START.y, age, 60), true)
        }
        (_, Some(age)) => {
            (Ease::In.between(get_bear_y(stage - 1), get_bear_y(stage), age, FALL_TICKS), stage < DEFAULT_LIVES)
        }
        (status, None) => (get_bear_y(stage), status == RoundStatus::Playing),
    };
    let corner = Point::new(START.x, y + if is_airborne { compute_bob_offset(scene.ticks) } else { 0 });
    draw_bear(screen, corner, DEFAULT_LIVES - stage, scene.expression(), scene.ticks);
    if let Some(age) = scene.get_ticks_since_miss(16) {
        let (offset, color, _) = BALLOONS[(DEFAULT_LIVES - stage) as usize];
        draw_pop(screen, Point::new(START.x, get_bear_y(stage - 1)) + PAW + offset + Point::new(0, 5), color, age);
    }
    if stage == DEFAULT_LIVES && age >= FALL_TICKS {
        draw_splash(screen, corner, age - FALL_TICKS);
    } else {
        screen.sprite(&DUCK, START.x + 32, WATER_Y - 7);
    }
}

/// Draws the title screen's picture: the bear with all six balloons.
pub fn draw_idle(screen: &mut Screen, ticks: i32) {
    draw_bear(
        screen,
        START + Point::new(0, 10 + compute_bob_offset(ticks)),
        DEFAULT_LIVES,
        Expression::idle(ticks),
        ticks,
    );
    screen.sprite(&DUCK, START.x + 32, WATER_Y - 7);
}

fn compute_bob_offset(ticks: i32) -> i32 {
    sin(ticks / 15 * 30, 1)
}

fn draw_bear(screen: &mut Screen, corner: Point, balloon_count: i32, expression: Expression, ticks: i32) {
    let paw = corner + PAW;
    let size = BALLOON.size();
    let held = BALLOONS.iter().zip(0..balloon_count).map(|(&(offset, color, shade), index)| {
        (
            paw + offset + Point::new(0, 4 + compute_bob_offset(ticks + index * 45)),
            [(Color::RED, color), (Color::CRIMSON, shade)],
        )
    });
    for (top, _) in held.clone() {
        screen.line(paw.x, paw.y, top.x, top.y + size.y, Color::WHITE);
    }
    for (top, colors) in held {
        screen.with_remap(&colors, |screen| screen.sprite(&BALLOON, top.x - size.x / 2, top.y));
    }
    screen.with_clip(Rect::new(0, -HEIGHT, WIDTH, HEIGHT + WATER_Y), |screen| screen.sprite(&BEAR, corner.x, corner.y));
    screen.sprite(&FACES[expression as i32], corner.x + 4, corner.y + 5);
}

fn draw_pop(screen: &mut Screen, center: Point, color: Color, age: i32) {
    let inner = Ease::Out.between(2, 13, age, 16);
    let outer = Ease::Out.between(7, 14, age, 16);
    for angle in (10..370).step_by(45) {
        let [from, to] = [inner, outer].map(|radius| center + Point::new(cos(angle, radius), sin(angle, radius)));
        screen.line(from.x, from.y, to.x, to.y, if angle % 2 == 0 { color } else { Color::WHITE });
    }
}

/// Draws the splash `age` ticks after the bear lands: droplets, and the duck's arc onto the bear's head.
fn draw_splash(screen: &mut Screen, bear_corner: Point, age: i32) {
    const TICKS: i32 = 36;
    let middle = bear_corner.x + 10;
    screen.fill_rect(Rect::new(middle - 11, WATER_Y - 1, 21, 1), Color::AQUA);
    screen.fill_rect(Rect::new(middle - 7, WATER_Y + 1, 13, 1), Color::SKY);
    let arc = |height| sin(lerp(0, 180, age, TICKS), height);
    for droplet in (-5..=5).filter(|_| age < TICKS) {
        let x = middle + droplet * lerp(2, 6, age, TICKS);
        screen.fill_circle(x, WATER_Y - arc(12 + droplet * droplet * 7 % 11), 1, Color::WHITE);
    }
    let [x, y] = [(START.x + 32, bear_corner.x + 5), (WATER_Y - 7, bear_corner.y - 5)]
        .map(|(from, to)| lerp(from, to, age, TICKS));
    screen.sprite(&DUCK, x, y - arc(22));
}

fn draw_rainbow(screen: &mut Screen, age: i32) {
    const BANDS: [Color; 5] = [Color::RED, Color::ORANGE, Color::GOLD, Color::LIME, Color::VIOLET];
    const CENTER: Point = Point::new(78, 66);
    const RADIUS: i32 = 46;
    let visible_area = Rect::new(CENTER.x - RADIUS, 0, lerp(0, 2 * RADIUS + 1, age, 40), CENTER.y - 4);
    screen.with_clip(visible_area, |screen| {
        for ring in 0..2 * BANDS.len() {
            // Each ring is drawn twice, one pixel apart, to fill the gaps between concentric circles.
            for y_offset in 0..2 {
                screen.circle(CENTER.x, CENTER.y + y_offset, RADIUS - ring as i32, BANDS[ring / 2]);
            }
        }
    });
    for end in [CENTER.x - RADIUS + 5, CENTER.x + RADIUS - 5].into_iter().filter(|&end| end <= visible_area.right()) {
        for (dx, radius) in [(-7, 3), (0, 5), (7, 3)] {
            screen.fill_circle(end + dx, visible_area.bottom() + 3 - radius, radius, Color::WHITE);
        }
    }
}
