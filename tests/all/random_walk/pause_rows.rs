//! A shorter walk over a cart that adds rows to the pause menu, which none of the built-in carts does.

use oxcade::Button::{A, Start};
use oxcade::Cartridge;

use super::actions::run_checked_action;
use super::navigation::{close_all_pages, select_row};
use super::selection::Action;
use super::world::World;
use crate::golden::template::Game;
use crate::support::PauseRowsCart;

const CARTS: &[Cartridge] = &[Cartridge::of::<PauseRowsCart>(), Cartridge::of::<Game>()];
const STEP_COUNT: u32 = 150;
const OTHER_ACTIONS: [Action; 8] = {
    use Action::*;
    [LoseFocus, Rewind, SendRandomInput, StartGame, StartGame, StartMatch, SwitchConsole, TapRandomButton]
};

/// Picks a random row of the cart on screen, and returns a description of what it did. A game that the row suspends is
/// continued after the console is killed, and must be unchanged.
fn pick_random_row(world: &mut World) -> Option<&'static str> {
    close_all_pages(world);
    world.confirm();
    world.tap_buttons(&[Start]);
    let expected = world.player().get_state();
    if expected["in_game"] != true || !["paused", "match-menu"].contains(&world.get_screen_name()) {
        return None;
    }
    let row_index =
        world.rng.range(1..=2 + i32::from(expected["coins"] != 0 && expected["phase"] == "playing")) as usize;
    world.log_action(("pause row", row_index));
    select_row(world, row_index);
    if world.player().console().is_online() {
        return Some("picked in a match");
    } else if world.get_screen_name() == "new-game" {
        return Some("asked before a new game");
    } else if world.player().get_state_value("could_continue") != true {
        return Some("picked");
    }
    world.replace_console("cart shop", None);
    world.tap_buttons(&[A]);
    assert_eq!(world.player().get_state(), expected, "Continue differs from the game that the row left");
    Some("continued")
}

#[test]
fn walk_over_pause_rows_loses_no_game() {
    let mut world = World::new(0, CARTS);
    let mut outcomes = Vec::new();
    for _ in 0..STEP_COUNT {
        if world.rng.chance(50) {
            outcomes.extend(pick_random_row(&mut world));
        } else {
            let action = *world.rng.pick(&OTHER_ACTIONS).unwrap();
            run_checked_action(&mut world, action);
        }
    }
    outcomes.sort_unstable();
    outcomes.dedup();
    assert_eq!(outcomes, ["asked before a new game", "continued", "picked", "picked in a match"]);
}
