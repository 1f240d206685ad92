//! Performs each action of a walk, through the console's own pages.

use oxcade::Button::{self, B, Left, Right, Start, Up, X, Y};
use oxcade_console::{HostEvent, HostInput};
use oxcade_runtime::save_data::bindings::Shortcut;

use super::file_pool::{RELEASED_CHALLENGES, RELEASED_EXPORT, SAMPLE_FILES};
use super::gameplay::{enter_text, finish_game, hold_rewind, play_one_move};
use super::host::{
    advance_date, connect_unknown_pad, disrupt_network, handle_host_requests, open_produced_file, open_random_file,
    reload_console, switch_console,
};
use super::navigation::{close_all_pages, open_picker, select_random_cart, select_row, start_daily_game};
use super::selection::{Action, choose_action};
use super::world::World;
use crate::support::{create_key_down, create_key_up, generate_random_inputs};

/// Rows of the picker's menu.
const FRIENDS_ROW_INDEX: usize = 3;
const SETTINGS_ROW_INDEX: usize = 4;

pub fn run_random_action(world: &mut World) {
    let action = choose_action(world);
    run_checked_action(world, action);
}

/// Runs `action`, answers the console's requests as a host would, and checks the resulting screen.
pub fn run_checked_action(world: &mut World, action: Action) {
    world.log_action(action);
    run_action(world, action);
    world.run_ticks(1);
    handle_host_requests(world);
    world.player().draw();
    // A panic in `draw` is reported on the next tick.
    world.run_ticks(1);
    world.check_screen();
}

fn run_action(world: &mut World, action: Action) {
    match action {
        Action::AcceptChallenge => accept_challenge(world),
        Action::AdvanceDate => advance_date(world),
        Action::Capture => world.player().receive(HostEvent::Shortcut(Shortcut::Screenshot)),
        Action::ChallengeFriend => {
            world.tap_buttons(&[Start]);
            select_row(world, 4);
            world.confirm();
        }
        Action::CloseAllPages => close_all_pages(world),
        Action::ConnectUnknownPad => connect_unknown_pad(world),
        Action::DisruptNetwork => disrupt_network(world),
        Action::EnterText => enter_text(world),
        Action::ExportData => {
            open_picker(world);
            // Settings, "Your data", Export.
            world.tap_buttons(&[Start]);
            for row_index in [SETTINGS_ROW_INDEX, 6, 0] {
                select_row(world, row_index);
            }
        }
        Action::FinishGame => finish_game(world),
        Action::ImportData if world.rng.chance(30) => {
            world.open_file("released.jsonl", RELEASED_EXPORT);
            // This accepts the plan, and then answers its question about a player with the same name.
            for (page, percent) in [("import", 80), ("same-player", 40)] {
                if world.get_screen_name() == page && world.rng.chance(percent) {
                    world.confirm();
                }
            }
        }
        Action::ImportData => open_produced_file(world, ".jsonl"),
        Action::LeaveAndResume => {
            open_picker(world);
            // `y` opens the cart instead of the game. Its title then has Continue, and a new game in the next row.
            if world.rng.chance(40) {
                world.tap_buttons(&[Y]);
                if world.rng.chance(50) {
                    select_row(world, 1);
                }
                return;
            }
            world.confirm();
        }
        Action::LoseFocus => {
            world.player().set_focus(false);
            world.run_ticks(30);
            world.player().set_focus(true);
        }
        Action::OpenFile => open_random_file(world),
        Action::OpenMenu => world.tap_buttons(&[Start]),
        Action::OpenPicker => open_picker(world),
        Action::OpenPlayers => open_players_page(world),
        Action::OpenSettings => {
            open_picker(world);
            world.tap_buttons(&[Start]);
            select_row(world, SETTINGS_ROW_INDEX);
            // The last four rows each open a page.
            let row_index = world.rng.range(6..=9) as usize;
            select_row(world, row_index);
        }
        Action::OpenShelf => open_shelf_page(world),
        Action::PlayBriefly => {
            for _ in 0..world.rng.range(1..=4) {
                play_one_move(world, true);
            }
        }
        Action::Reload => reload_console(world),
        Action::Rewind => hold_rewind(world),
        Action::SelectRandomRow => {
            let row_count = world.rng.below(12) as usize;
            world.log_action(("row", row_count));
            select_row(world, row_count);
        }
        Action::SendRandomInput => send_random_input(world),
        Action::StartDailyGame => start_daily_game(world),
        Action::StartGame => {
            select_random_cart(world);
            world.confirm();
            world.confirm();
        }
        Action::StartMatch => start_match(world),
        Action::SwitchConsole => switch_console(world),
        Action::TapRandomButton => {
            let button = *world.rng.pick(&[Button::A, B, X, Y, Up, Left, Right, Start]).unwrap();
            world.log_action(button);
            world.tap_buttons(&[button]);
        }
    }
}

/// Opens a released challenge or one of this walk's, and usually starts it.
fn accept_challenge(world: &mut World) {
    if world.rng.chance(30) {
        let code = *world.rng.pick(&RELEASED_CHALLENGES).unwrap();
        world.open_file("released.challenge", code);
    } else {
        open_produced_file(world, ".challenge");
    }
    if world.get_screen_name() == "invitation" && world.rng.chance(80) {
        world.confirm();
    }
}

fn open_players_page(world: &mut World) {
    open_picker(world);
    world.tap_buttons(&[Start]);
    world.confirm();
    // The cursor starts on the current player. Moving up past the first row wraps to Remove, Rename and New.
    let save_data = world.player().console().save_data();
    let player_index = save_data.players().iter().position(|player| player.id == save_data.current_player()).unwrap();
    let step_count = player_index + *world.rng.pick(&[0, 1, 1, 1, 2, 2, 3, 4]).unwrap();
    world.tap_buttons(&[Up].repeat(step_count));
    world.confirm();
    if world.get_screen_name() == "merge-with" && world.rng.chance(60) {
        world.confirm();
    }
}

/// Opens a level, then the shelf from the last row of Snake's title, and then a random row of the open file's menu.
fn open_shelf_page(world: &mut World) {
    open_picker(world);
    let (name, text) = *world.rng.pick(&SAMPLE_FILES[..2]).unwrap();
    world.open_file(name, text);
    if world.get_screen_name() == "cart" {
        world.tap_buttons(&[Up]);
        world.confirm();
        world.confirm();
        let row_index = world.rng.below(4) as usize;
        select_row(world, row_index);
    }
}

/// Sends a burst of random keyboard, mouse, gamepad and touch input, then releases everything that it holds.
fn send_random_input(world: &mut World) {
    let mut releases = vec![HostInput::MouseButton(false), HostInput::Stick(0, 0, 0)];
    for _ in 0..world.rng.range(1..=6) {
        let mut inputs = generate_random_inputs(&mut world.rng);
        if world.rng.chance(10) {
            inputs.push(create_key_down(world.rng.pick(&["F2", "F2", "F9"]).unwrap()));
        }
        world.log_action(&inputs);
        for input in inputs {
            if let HostInput::KeyDown(code, _) = &input {
                releases.push(create_key_up(code));
            }
            world.player().receive(input);
        }
        world.run_ticks(3);
    }
    for input in releases {
        world.player().receive(input);
    }
}

/// Hosts a random cart through the menu, joins from the other console by typing the code, and usually starts.
fn start_match(world: &mut World) {
    select_random_cart(world);
    world.tap_buttons(&[Start]);
    select_row(world, FRIENDS_ROW_INDEX);
    select_row(world, 0);
    world.run_ticks(30);
    assert_eq!(world.get_screen_name(), "lobby");
    let link = world.player().console().get_match_client().unwrap().build_join_link().unwrap();

    world.switch_console();
    open_picker(world);
    world.tap_buttons(&[Start]);
    select_row(world, FRIENDS_ROW_INDEX);
    select_row(world, 1);
    world.type_text(&link.code.to_string());
    world.tap_buttons(&[X]);
    world.run_ticks(45);
    assert!(
        world.player().console().is_online(),
        "the guest did not join; its screen is '{}'",
        world.get_screen_name()
    );

    world.switch_console();
    if world.rng.chance(80) {
        world.confirm();
        world.run_ticks(30);
    }
}
