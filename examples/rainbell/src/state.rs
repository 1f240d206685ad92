//! The values that tests and the playtester read.

use oxcade::prelude::*;

use crate::enemy::MOTH_HEALTH;
use crate::fixture::{Kind, Lock};
use crate::game::Game;

/// Adds the values of a game in progress. Positions are in world coordinates.
pub fn add_game_state(game: &Game, state: &mut State) {
    let room = &game.room;
    let origin = room.level.area.corner();
    state.add("phase", if game.conversation.is_some() { "talking" } else { "playing" });
    state.add("completion", compute_completion(game));
    state.add("room", room.level.name);
    state.add("frogs", game.frogs.iter().map(|frog| origin + frog.position()).collect::<Vec<_>>());
    state.add("hearts", game.heart_count);
    state.add("dewdrops", game.progress.dewdrop_count);
    state.add("has_key", game.progress.has_key);
    state.add("gates_opened", game.progress.opened_gate_count);
    state.add("blocks", room.find_fixtures(Kind::Block).map(|block| origin + block.area.center()).collect::<Vec<_>>());
    state.add("plates_pressed", room.count_pressed_plates());
    state.add("chimes_struck", room.chime_count);
    state.add("moth_health", room.find_moth().map_or(0, |moth| moth.health));
}

/// Returns how much of the quest is done, in percent: 15 for the key and for each of the three gates, 3 for each step
/// of an unsolved puzzle and each hit on the moth, and 3 for the truce. The ending is 100.
fn compute_completion(game: &Game) -> usize {
    let room = &game.room;
    let gate_count = game.progress.opened_gate_count;
    let has_found_key = game.progress.has_key || gate_count >= 2;
    let is_closed = |lock| room.find_fixtures(Kind::Gate(lock)).next().is_some();
    let step_count = match room.find_moth() {
        Some(moth) => (MOTH_HEALTH - moth.health) as usize,
        None if room.level.find("Moth").next().is_some() => MOTH_HEALTH as usize + 1,
        None if is_closed(Lock::Plates) => room.count_pressed_plates(),
        None if is_closed(Lock::Chimes) => room.chime_count,
        None => 0,
    };
    15 * (gate_count + usize::from(has_found_key)) + 3 * step_count
}
