//! Draws portals, keys, gates and wasps. Portal pairs and keys differ in shape as well as in colour.

use oxcade_core::prelude::*;

use super::art;
use super::colors::SHADOW;
use super::layout::{CELL_SIZE, get_cell_center};
use crate::snake::features::{Key, MAX_PORTAL_PAIRS};
use crate::snake::game::{Game, StepResult};
use crate::snake::grid::Heading;
use crate::snake::wasps::STEPS_PER_CELL;

/// The light, main and dark colour of each key and portal pair. The sprites use entry 0, and are remapped.
const TINTS: [[Color; 3]; MAX_PORTAL_PAIRS] = [
    [Color::CREAM, Color::GOLD, Color::RUST],
    [Color::WHITE, Color::SKY, Color::BLUE],
    [Color::WHITE, Color::PINK, Color::VIOLET],
    [Color::WHITE, Color::LIME, Color::MOSS],
];
/// A portal's exit is marked while the head approaches it from within this many cells.
const EXIT_PREVIEW_DISTANCE: i32 = 6;

static PORTAL: Sprite = Sprite::art(
    "
    ....000000....
    ..00ceeffe00..
    .0ceeeccceee0.
    .0eec0000cef0.
    0eec000000cee0
    0fe00000000ce0
    0fc00000000ce0
    0ec00000000cf0
    0ec00000000ef0
    0eec000000cee0
    .0fec0000cee0.
    .0eeeccceeec0.
    ..00effeec00..
    ....000000....",
);

static PORTAL_MARKS: Sheet = Sheet::art(
    4,
    4,
    "
    .... f... .ff. f..f
    .ff. f..f .... ....
    .ff. f..f f..f ....
    .... ...f f..f f..f",
);

static ARROW: Sprite = Sprite::art(
    "
    ee..
    .ee.
    ..ef
    ..ef
    .ee.
    ee..",
);

static KEYS: Sheet = Sheet::art(
    12,
    8,
    "
    ..000....... .00000...... ...0........
    .0ffe0...... 0ffffe0..... ..0f0.......
    0fe0ee00000. 0f000e00000. .0fee000000.
    0f0.0efffff0 0f0.0efffff0 0fe0eefffff0
    0ee0eccecec0 0e000eccece0 .0eec0cecec0
    .0ecc00e0e0. 0eeccc00e0e0 ..0c000e0e0.
    ..000..0.0.. .00000..0.0. ...0...0.0..
    ............ ............ ............",
);

/// A closed gate for each key, followed by an open gate.
static GATES: Sheet = Sheet::art(
    8,
    8,
    "
    0ffffff0 0ffffff0 0ffffff0 ........
    fee00eec feeeeeec fee0eeec .c....c.
    fe0ee0ec fe0000ec fe000eec ........
    fe0ee0ec fe0ee0ec f00e00ec ........
    fee00eec fe0ee0ec fe000eec ........
    feeeeeec fe0000ec fee0eeec ........
    cccccccc cccccccc cccccccc .c....c.
    00000000 00000000 00000000 ........",
);

/// Two animation frames, facing right.
static WASP: Sheet = Sheet::art(
    14,
    12,
    "
    ....000....... ..............
    ...0nn60...... ..0000........
    ....0n660..... .0nn6600......
    ..000006000... ..0006600000..
    .0f0ff00ff0a0. .0f0ff00ff0a0.
    00e0ee0feee00. 00e0ee0feee00.
    70e0ee0eeee00. 70e0ee0eeee00.
    .0d0dd00dd0a0. .0d0dd00dd0a0.
    ..000006000... ..0006600000..
    ....0n660..... .0nn6600......
    ...0nn60...... ..0000........
    ....000....... ..............",
);

fn with_tint(screen: &mut Screen, tint_index: usize, draw: impl FnOnce(&mut Screen)) {
    screen.with_remap(&[0, 1, 2].map(|shade| (TINTS[0][shade], TINTS[tint_index][shade])), draw);
}

/// Returns the main colour of the key or portal pair at `tint_index`.
pub fn get_tint_color(tint_index: usize) -> Color {
    TINTS[tint_index][1]
}

pub fn draw_key(screen: &mut Screen, key: Key, position: Point) {
    with_tint(screen, key as usize, |screen| art::draw_centered(screen, &KEYS[key as i32], position, 0));
}

/// Draws the features below the snakes, `step_progress` pixels into the step that had `result`.
pub fn draw_floor_layer(screen: &mut Screen, game: &Game, result: StepResult, step_progress: i32) {
    screen.with_color(Color::BLUE, |screen| {
        for cell in game.board.features.open_edges.iter() {
            let heading = Heading::ALL.into_iter().find(|&heading| game.board.is_open_edge(cell, heading));
            if let Some(heading) = heading {
                art::draw_centered(screen, &ARROW, get_cell_center(cell), heading as i32);
            }
        }
    });
    for (key, lock) in Key::ALL.into_iter().zip(&game.board.features.locks) {
        let height = match result {
            StepResult::TookKey(taken, _) if taken == key => CELL_SIZE - step_progress,
            StepResult::TookKey(_, dropped) if dropped == Some(key) => step_progress,
            _ if game.key == Some(key) => 0,
            _ => CELL_SIZE,
        };
        for cell in lock.gates.iter() {
            // A gate stays open while the body occupies its cell.
            let position = cell * CELL_SIZE;
            let height = if game.players[0].body.cells.contains(cell) { 0 } else { height };
            with_tint(screen, key as usize, |screen| {
                screen.sprite(&GATES[Key::ALL.len() as i32], position.x, position.y);
                let top = position.y + CELL_SIZE - height;
                screen.with_clip(Rect::new(position.x, position.y, CELL_SIZE, CELL_SIZE), |screen| {
                    screen.sprite(&GATES[key as i32], position.x, top)
                });
            });
        }
        for position in lock.keys.iter().map(get_cell_center) {
            if game.key == Some(key) {
                // An outline marks the held key's cell, where it reappears when another key is taken.
                screen.circle(position.x, position.y, 3, TINTS[key as usize][2]);
            } else {
                screen.fill_rect(Rect::new(position.x - 4, position.y + 4, 9, 1), SHADOW);
                draw_key(screen, key, position - Point::new(0, screen.ticks() / 24 % 2));
            }
        }
    }
}

/// Draws the features above the snakes: the held key, portals and wasps.
pub fn draw_top_layer(screen: &mut Screen, game: &Game, step_progress: i32) {
    let features = &game.board.features;
    let body = &game.players[0].body;
    if let Some((key, neck)) = game.key.zip(body.segments(&game.board).nth(1)) {
        // The held key is drawn on the second segment.
        draw_key(
            screen,
            key,
            get_cell_center(neck.cell) - neck.heading_in.to_offset() * (CELL_SIZE - step_progress) - Point::new(0, 2),
        );
    }
    let direction = body.heading().to_offset();
    let mut ahead = (1..=EXIT_PREVIEW_DISTANCE).map(|cells| body.head + direction * cells);
    let obstacle = ahead.find(|&cell| !game.board.bounds().contains(cell) || !game.board.is_passable(cell, game.key));
    let exit = obstacle.and_then(|cell| features.get_portal_exit(cell));
    for (pair, ends) in features.portals.iter().enumerate() {
        for &end in ends.iter().flatten() {
            with_tint(screen, pair, |screen| {
                art::draw_centered(screen, &PORTAL, get_cell_center(end), screen.ticks() / 8 % 4);
                art::draw_centered(screen, &PORTAL_MARKS[pair as i32], get_cell_center(end), 0);
                for distance in [11, 16].into_iter().filter(|_| exit == Some(end)) {
                    art::draw_centered(
                        screen,
                        &ARROW,
                        get_cell_center(end) + direction * distance,
                        body.heading() as i32,
                    );
                }
            });
        }
    }
    // Wasps are interpolated from the previous step, as snakes are.
    let (previous_step, step_progress) =
        if game.step_count == 0 { (0, 0) } else { (game.step_count - 1, step_progress) };
    for wasp in &features.swarm.wasps {
        let (cell, heading) = wasp.get_waypoint_at(previous_step);
        let position = get_cell_center(cell)
            + heading.to_offset() * ((previous_step % STEPS_PER_CELL * CELL_SIZE + step_progress) / STEPS_PER_CELL);
        art::draw_centered(screen, &WASP[screen.ticks() / 4], position, heading as i32);
    }
}
