//! Recording, the replay viewer and rewind.

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade::testing::Harness;

use oxcade_console::script::Replay;
use oxcade_console::{HostInput, SessionConfig};
use oxcade_lists::CARTS;
use oxcade_runtime::script::ScriptHeader;

use crate::support::{InputLogCart, TestPlayer, create_config, create_harness, generate_random_inputs};

const INPUT_LOG_CARTS: &[Cartridge] = &[Cartridge::of::<InputLogCart>()];

#[test]
fn recording_of_random_input_verifies_and_reaches_same_state() {
    for seed in 0..24 {
        let carts = [[INPUT_LOG_CARTS[0]], [CARTS[0]], [CARTS[1]]][seed as usize % 3];
        let mut player = TestPlayer::with_recording(&carts, "");
        let mut rng = Rng::new(seed);
        player.send_inputs([HostInput::PadButton(0, 0, true), HostInput::PadButton(0, 0, false)]);
        for _ in 0..400 {
            player.send_inputs(generate_random_inputs(&mut rng));
            player.run_ticks(rng.below(8) as u32);
        }
        player.set_focus(false);
        player.set_focus(true);
        while player.get_screen_name() != "cart" {
            player.tap_keys("Escape");
            player.run_ticks(1);
        }
        player.close().unwrap();
        let harness = Harness::new(&carts);
        let final_states: Vec<_> = player.platform().recordings.iter().map(|text| harness.state(text)).collect();
        assert_eq!(final_states.last(), Some(&player.get_state()), "seed {seed}");
        // `play` panics if a checksum in the replay does not match.
        for replay in player.get_stored_files().values() {
            harness.play(replay);
        }
    }
}

#[test]
fn recording_is_flushed_every_second() {
    let mut player = TestPlayer::with_recording(INPUT_LOG_CARTS, "");
    player.run_ticks(179);
    assert_eq!(Harness::new(INPUT_LOG_CARTS).state(&player.platform().recordings[0])["ticks"], 120);
}

#[test]
fn replay_is_self_contained_and_omits_player_name() {
    let mut first = TestPlayer::with_cart::<InputLogCart>("{\"format\":1,\"player\":\"Ada\"}\n");
    first.tap_keys("Enter Enter Backspace");
    let config = SessionConfig { record: true, ..create_config(INPUT_LOG_CARTS, "") };
    let mut second = TestPlayer::start(config, first.storage().clone());
    second.tap_keys("Enter Backspace");
    second.close().unwrap();
    let replay = second.platform().recordings[0].clone();
    assert_eq!(Harness::new(INPUT_LOG_CARTS).state(&replay), second.get_state());
    assert!(
        replay.contains("set size 2\nsaved \"games\" 1\nbest \"Only\" 20\n") && !replay.contains("Ada"),
        "{replay}"
    );
}

#[test]
fn ten_minute_snake_recording_is_under_30_kb() {
    let mut player = TestPlayer::with_recording(CARTS, "cart snake");
    player.tap_keys("Enter");
    let mut rng = Rng::new(1);
    for key in ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"].into_iter().cycle().take(1800) {
        let held_ticks = rng.range(4..=12) as u32;
        player.hold_key(key, held_ticks);
        player.run_ticks(19 - held_ticks);
    }
    let size = player.platform().recordings[0].len();
    assert!((15_000..30_000).contains(&size), "{size}");
}

#[test]
fn replay_from_another_revision_opens_and_warns_on_mismatch() {
    let mut player = TestPlayer::with_recording(INPUT_LOG_CARTS, "");
    player.run_ticks(70);
    player.tap_keys("Enter");
    player.run_ticks(120);
    let old = player.platform().recordings[0].replace("revision 1", "revision 0");
    let get_warning = |text: &str| Replay::open(INPUT_LOG_CARTS, text, ScriptHeader::default()).unwrap().warning;
    assert_eq!(get_warning(&old), None);
    let expected = "This replay no longer matches from 0:02 (tick 120). It is from revision 0 of the cart; this is 1.";
    assert_eq!(get_warning(&old.replace("+a", "+u")).as_deref(), Some(expected));
}

#[test]
fn replay_viewer_supports_pause_step_seek_speed_and_takeover_without_storing() {
    let mut player = TestPlayer::with_carts(&[INPUT_LOG_CARTS[0], CARTS[0]], "");
    player.open_file("run.txt", b"cart probe\ntap a\ntap b\nwait 2000");
    let mut get_ticks_after = |keys| {
        player.tap_keys(keys);
        player.get_state_value("ticks")
    };
    assert_eq!(get_ticks_after("KeyQ KeyQ KeyQ"), 3);
    assert_eq!(get_ticks_after("Enter KeyQ ArrowRight ArrowRight ArrowLeft"), 4);
    assert_eq!(get_ticks_after("Enter ArrowRight"), 305);
    assert_eq!(get_ticks_after("ArrowUp ArrowUp KeyQ"), 312);
    assert_eq!(get_ticks_after("Tab Enter"), 313);
    assert_eq!((player.get_screen_name(), player.get_state_value("log")), ("cart", "1:a 1:b 1:a".into()));
    player.tap_keys("Backspace");
    assert_eq!(player.get_journal(), "");
}

#[test]
fn best_replay_starts_at_its_game_and_preserves_running_game() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.tap_keys("Enter Backspace Enter Enter Backspace ArrowLeft");
    player.tap_keys("Escape ArrowDown ArrowDown ArrowDown Enter Enter");
    assert_eq!((player.get_screen_name(), player.get_state_value("ticks")), ("replay", 2.into()));
    player.run_ticks(9);
    assert_eq!(player.get_state_value("log"), "1:a 1:b 1:a 1:a 1:b");
    player.tap_keys("Escape Escape Escape");
    assert_eq!((player.get_screen_name(), player.get_state_value("ticks")), ("cart", 6.into()));
    assert_eq!(player.load_stored_data().scores().len(), 2);
}

#[test]
fn rewind_reaches_first_tick_and_play_resumes_on_release() {
    let harness = Harness::of::<InputLogCart>();
    assert_eq!(harness.state("tap a\nwait 30000\npress rewind\nwait 700"), harness.state(""));
    let rewound = harness.state("tap a\nwait 9\ntap a\nwait 9\npress rewind\nwait 6\nrelease rewind\ntap up");
    assert_eq!(rewound, harness.state("tap a\nwait 7\ntap up"));
    assert_eq!(
        create_harness().state("cart snake\ntap a\nwait 400\npress rewind\nwait 80\nrelease rewind\nwait 1")["phase"],
        "playing"
    );
}

#[test]
fn held_buttons_are_resynchronized_after_rewind() {
    let script = "press left\nwait 20\nrelease left\nwait 2\npress rewind right\nwait 5\nrelease rewind\nwait 1";
    assert_eq!(Harness::of::<InputLogCart>().state(script)["held"], "right");
}

#[test]
fn rewound_game_is_practice_and_next_game_is_counted() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    // A game that is rewound before it ends is stored once, as practice.
    player.run_ticks(10);
    player.hold_key("F8", 2);
    player.tap_keys("Enter Enter Enter Backspace");
    assert_eq!((player.get_stored_results(), player.get_state_value("new_best")), (vec![(30, true)], false.into()));
    // The next game is counted.
    player.wait_and_tap_keys("Enter Backspace");
    assert_eq!(
        (player.get_stored_results(), player.get_state_value("new_best")),
        (vec![(30, true), (10, false)], true.into())
    );
}

/// Never calls `ctx.begin()`. `a` scores a point and `b` finishes the game.
#[derive(Clone)]
struct FinishOnlyCart(i32);

impl Cart for FinishOnlyCart {
    const INFO: Info = Info::new("endless", "Endless");

    fn new(_: &mut Context) -> Self {
        Self(0)
    }
    fn update(&mut self, ctx: &mut Context) {
        self.0 += i32::from(ctx.pad(0).pressed(Button::A));
        if ctx.pad(0).pressed(Button::B) {
            ctx.finish("Only", std::mem::take(&mut self.0));
        }
    }
    fn draw(&self, _: &mut Screen) {}
}

#[test]
fn rewind_in_cart_without_begin_is_limited_to_last_finished_game() {
    let game = "tap a\nwait 9\ntap b\n";
    let rewind = "press rewind\nwait 200\nrelease rewind\n";
    let console = Harness::of::<FinishOnlyCart>().play(&format!("{game}{game}{rewind}{rewind}tap a\n{game}{game}"));
    let get_results: Vec<_> = console.save_data().scores().iter().map(|game| (game.score, game.practice)).collect();
    assert_eq!(get_results, [(1, false); 3]);
}

#[test]
fn click_uses_pointer_position_updated_while_menu_was_open() {
    let script = "point 1 2\nwait 1\ntap start\npoint 30 40\ntap start\ntouch down\ntouch up\nwait 1";
    assert_eq!(Harness::of::<InputLogCart>().state(script)["log"], "30,40");
}

#[test]
fn prompt_change_after_last_tick_persists_through_seek_and_takeover() {
    let mut player = TestPlayer::with_recording(&[INPUT_LOG_CARTS[0], CARTS[0]], "");
    player.open_file("run.txt", b"cart probe\nwait 2\nprompts pad");
    player.run_ticks(9);
    let get_device = |player: &mut TestPlayer| player.console().timeline().unwrap().run().input().prefs().device;
    assert_eq!(get_device(&mut player), Device::Pad);
    player.tap_keys("Tab");
    player.close().unwrap();
    assert_eq!(Harness::new(INPUT_LOG_CARTS).state(&player.platform().recordings[0])["ticks"], 2);
}
