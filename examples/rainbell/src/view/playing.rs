//! A game in progress: the room, and the HUD and dialogue over it.

use oxcade::prelude::*;

use super::actors::{draw_enemy, draw_fixture, draw_frog, draw_shadow};
use super::weather::draw_weather;
use crate::art::{self, ITEMS, item};
use crate::enemy::{Enemy, MOTH_HEALTH};
use crate::fixture::{Fixture, Kind};
use crate::game::Game;
use crate::room::PUFF_TICKS;

const FADE_TICKS: i32 = 16;

enum Actor<'a> {
    Frog(usize),
    Enemy(&'a Enemy),
    Fixture(&'a Fixture),
}

pub fn draw_game(screen: &mut Screen, game: &Game) {
    let level = game.room.level;
    screen.set_palette(level.palette);
    let view = level.bounds.centered(WIDTH, HEIGHT);
    screen.with_camera(view.x, view.y, |screen| draw_room(screen, game));
    draw_weather(screen, level.properties.text("weather").unwrap_or_default());
    draw_hud(screen, game);
    if let Some((_, dialogue)) = &game.conversation {
        dialogue.draw(screen, ui::Dialogue::AREA);
    }
    screen.fade(art::INK, lerp(100, 0, game.arrival.elapsed().min(FADE_TICKS), FADE_TICKS));
}

fn draw_room(screen: &mut Screen, game: &Game) {
    let room = &game.room;
    screen.map_layers(room.level, &room.ground_layers);
    // Actors are drawn from back to front, by the bottom of their collision boxes.
    let mut actors = Vec::new();
    for fixture in &room.fixtures {
        actors.push((if fixture.kind == Kind::Plate { 0 } else { fixture.area.bottom() }, Actor::Fixture(fixture)));
        if matches!(fixture.kind, Kind::Npc(_) | Kind::Dewdrop | Kind::Key | Kind::Bramble) {
            draw_shadow(screen, fixture.area.inset(if fixture.is_solid() { 1 } else { 4 }));
        }
    }
    for enemy in &room.enemies {
        actors.push((enemy.body.area.bottom() + enemy.altitude, Actor::Enemy(enemy)));
        draw_shadow(screen, enemy.body.area);
    }
    for (index, frog) in game.frogs.iter().enumerate() {
        actors.push((frog.body.area.bottom(), Actor::Frog(index)));
        draw_shadow(screen, frog.body.area);
    }
    actors.sort_by_key(|&(depth, _)| depth);
    for (_, actor) in actors {
        match actor {
            Actor::Frog(index) => draw_frog(screen, &game.frogs[index], index),
            Actor::Enemy(enemy) => draw_enemy(screen, enemy),
            Actor::Fixture(fixture) => draw_fixture(screen, fixture, room),
        }
    }
    screen.map(&room.overhead, 0, 0);
    for (position, timer) in &room.puffs {
        screen.sprite(&art::PUFF[timer.elapsed() * 4 / PUFF_TICKS], position.x - 12, position.y - 14);
    }
    for (seat, frog) in game.frogs.iter().enumerate() {
        if game.conversation.is_none() && game.find_topic(frog).is_some() {
            let Point { x, y } = frog.position();
            let y = if frog.facing.y < 0 { y + 9 } else { y - 26 };
            screen.with_seat(seat, |screen| _ = ui::key(screen, Hint::A, x - ui::key_width(screen, Hint::A) / 2, y));
        }
    }
}

fn draw_hud(screen: &mut Screen, game: &Game) {
    let style = Style::new(art::FONT, art::WHITE).outline(art::INK);
    for index in 0..game.progress.get_max_hearts() {
        let cell = if index < game.heart_count { item::HEART } else { item::EMPTY_HEART };
        screen.sprite(&ITEMS[cell], 1 + 10 * index, 0);
    }
    screen.sprite(&ITEMS[item::DEWDROP], WIDTH - 31, 0);
    screen.text(game.progress.dewdrop_count, WIDTH - 16, 5, style);
    if game.progress.has_key {
        screen.sprite(&ITEMS[item::KEY], WIDTH - 48, 0);
    }
    if game.arrival.running() {
        let y = Ease::Out.between(-10, 5, game.arrival.left().min(FADE_TICKS), FADE_TICKS);
        screen.text(game.room.level.properties.text("title").unwrap_or_default(), WIDTH / 2, y, style.centered());
    } else if let Some(moth) = game.room.find_moth() {
        let bar = Rect::new(WIDTH / 2 - 48, 5, 96, 4);
        screen.fill_round_rect(bar.inset(-2), 2, art::INK);
        screen.fill_rect(bar, art::NAVY);
        let filled = Rect { w: lerp(0, bar.w, moth.health, MOTH_HEALTH), ..bar };
        screen.fill_rect(filled, art::RED);
        screen.fill_rect(Rect { h: 1, ..filled }, art::YELLOW);
    }
}
