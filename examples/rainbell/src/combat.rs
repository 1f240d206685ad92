//! Collisions between the frogs and the enemies.

use oxcade::prelude::*;

use crate::audio;
use crate::enemy::Species;
use crate::fixture::{Fixture, Kind};
use crate::frog::Frog;
use crate::room::Room;

/// Moves the enemies of `room` and resolves their collisions. Returns the number of hits that the frogs took.
pub fn update_combat(room: &mut Room, frogs: &mut [Frog], ctx: &mut Context) -> i32 {
    let mut enemies = std::mem::take(&mut room.enemies);
    let mut sparks = Vec::new();
    let mut hit_count = 0;
    for enemy in &mut enemies {
        let position = enemy.position();
        let nearest = frogs.iter().map(Frog::position).min_by_key(|frog| frog.distance(position));
        let is_blocked = |area| room.blocks_walk(area) || !room.is_inside(area);
        sparks.extend(enemy.update(nearest.unwrap_or(position), is_blocked, ctx));
        for frog in frogs.iter_mut() {
            let is_vulnerable = !frog.hop.running() && !frog.invulnerability.running();
            if frog.swing.running() && enemy.collides_with(frog.get_reach()) {
                enemy.take_hit(frog.position());
                ctx.play(&audio::HIT);
            } else if is_vulnerable && enemy.is_harmful() && enemy.collides_with(frog.body.area) {
                frog.invulnerability = Timer::new(90);
                hit_count += 1;
                ctx.play(&audio::HURT);
                ctx.shake(8);
            }
        }
    }
    // A defeated moth stays, for its conversation.
    for enemy in enemies.extract_if(.., |enemy| enemy.health <= 0 && enemy.species != Species::Moth) {
        room.add_puff(enemy.position());
        if enemy.species == Species::Beetle {
            room.fixtures.push(Fixture::new(Kind::Heart, enemy.body.area));
        }
    }
    enemies.append(&mut sparks);
    room.enemies = enemies;
    hit_count
}
