//! The sprites of the frogs, enemies and fixtures.

use oxcade::prelude::*;

use crate::art::{self, ITEMS, item};
use crate::enemy::{Enemy, Species};
use crate::fixture::{Fixture, Kind, Lock};
use crate::frog::{Frog, SWING_TICKS};
use crate::room::Room;
use crate::story::Topic;

/// Each player's colours. The second frog is blue, in a red coat.
pub const PLAYER_REMAPS: [&[(Color, Color)]; 2] = [
    &[],
    &[
        (art::PINE, art::NAVY),
        (art::GREEN, art::BLUE),
        (art::LIME, art::SKY),
        (art::YELLOW, art::RED),
        (art::ORANGE, art::WINE),
    ],
];

pub fn draw_frog(screen: &mut Screen, frog: &Frog, player_index: usize) {
    let ticks = screen.ticks();
    let column = match frog.body.speed {
        _ if frog.hop.running() || frog.swing.running() => 6,
        Point::ZERO => i32::from(ticks % 200 > 192),
        _ => 2 + ticks / 6 % 4,
    };
    let (row, quarter_turns) = match frog.facing {
        Point { y: 1, .. } => (0, 1),
        Point { y: -1, .. } => (1, 3),
        _ => (2, 0),
    };
    let pose = Pose::UPRIGHT.flip_x(frog.facing.x < 0);
    let Point { x, y } = frog.position() - Point::new(0, frog.get_altitude());
    let is_blinking = frog.invulnerability.running() && (screen.prefs().calm || ticks % 8 < 4);
    screen.with_dither(Dither::level(if is_blinking { 8 } else { 16 }), |screen| {
        screen.with_remap(PLAYER_REMAPS[player_index], |screen| {
            screen.sprite_with(&art::FROG[7 * row + column], x - 8, y - 14, pose);
        });
    });
    if frog.swing.running() {
        let sprite = &art::SLASH[frog.swing.elapsed() * 3 / SWING_TICKS];
        screen.sprite_with(sprite, x - 20, y - 24, pose.turn(quarter_turns));
    }
}

pub fn draw_enemy(screen: &mut Screen, enemy: &Enemy) {
    let ticks = screen.ticks();
    let (sprite, lift) = match enemy.species {
        Species::Beetle => (&art::ENEMIES[ticks / 8 % 2], 0),
        Species::Ember => (&art::ENEMIES[2 + ticks / 6 % 3], 4 + sin(ticks % 90 * 4, 2)),
        Species::Spark => (&art::ENEMIES[5 + ticks / 4 % 2], -2),
        Species::Moth if enemy.altitude == 0 => (&art::MOTH[ticks / 30 % 2], -8),
        Species::Moth => (&art::MOTH[ticks / 5], enemy.altitude - 8),
    };
    let area = enemy.body.area.moved(0, -lift);
    if enemy.stun.running() && enemy.stun.elapsed() < 5 && enemy.health > 0 && !screen.prefs().calm {
        screen.with_color(art::WHITE, |screen| draw_standing(screen, sprite, area));
    } else {
        draw_standing(screen, sprite, area);
    }
}

pub fn draw_fixture(screen: &mut Screen, fixture: &Fixture, room: &Room) {
    let ticks = screen.ticks();
    let area = fixture.area.moved(fixture.draw_offset.x, fixture.draw_offset.y);
    let floating_area = area.moved(0, sin(ticks % 90 * 4 + area.x, 2) - 3);
    match fixture.kind {
        Kind::Npc(topic) => {
            let index = match topic {
                Topic::Elder => 0,
                Topic::Snail => 1,
                Topic::Tadpole => 2,
                Topic::Sign => 3,
                _ => 4,
            };
            draw_standing(screen, &art::NPCS[2 * index + ticks / 36 % 2], area);
        }
        Kind::Gate(lock) => {
            for x in (area.x..area.right()).step_by(16) {
                screen.sprite(&ITEMS[item::GATE], x, area.y);
            }
            if lock == Lock::Key {
                draw_standing(screen, &ITEMS[item::PADLOCK], area);
            }
        }
        Kind::Chime(order) => {
            draw_standing(screen, &art::CHIMES[2 * order + usize::from(order < room.chime_count)], area);
        }
        Kind::Plate if room.has_block_on(fixture) => draw_standing(screen, &ITEMS[item::PRESSED_PLATE], area),
        Kind::Plate => draw_standing(screen, &ITEMS[item::PLATE], area),
        Kind::Bell => draw_standing(screen, &art::BELL, area.moved(0, 6)),
        Kind::Block => draw_standing(screen, &ITEMS[item::BLOCK], area),
        Kind::Bramble => draw_standing(screen, &ITEMS[item::BRAMBLE], area),
        Kind::Dewdrop => draw_standing(screen, &ITEMS[item::DEWDROP], floating_area),
        Kind::Heart => draw_standing(screen, &ITEMS[item::HEART], floating_area),
        Kind::Key => draw_standing(screen, &ITEMS[item::KEY], floating_area),
    }
}

/// Darkens the ground under `area`, as a rectangle without its corners.
pub fn draw_shadow(screen: &mut Screen, area: Rect) {
    let y = area.bottom() - 2;
    screen.darken(Rect::new(area.x + 1, y - 1, area.w - 2, 1));
    screen.darken(Rect::new(area.x - 1, y, area.w + 2, 3));
    screen.darken(Rect::new(area.x + 1, y + 3, area.w - 2, 1));
}

/// Draws `sprite` with its bottom centre at that of `area`.
fn draw_standing(screen: &mut Screen, sprite: &Sprite, area: Rect) {
    let size = sprite.size();
    screen.sprite(sprite, area.center().x - size.x / 2, area.bottom() - size.y);
}
