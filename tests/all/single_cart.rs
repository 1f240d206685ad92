//! A program with a single cart, which has no picker.

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_console::{HostInput, TouchPhase};
use oxcade_console::{ICON_SIZE, render_icon};

use crate::support::{InputLogCart, TestPlayer};

static DOT: Sprite = Sprite::art("9.\n..");

/// Disables rewind, counts ticks, and panics when `b` is pressed.
#[derive(Clone)]
struct NoRewindCart(u32);

impl Cart for NoRewindCart {
    const INFO: Info = Info::new("strict", "Strict").without_rewind().icon(&DOT);

    fn new(ctx: &mut Context) -> Self {
        ctx.begin();
        Self(0)
    }
    fn update(&mut self, ctx: &mut Context) {
        self.0 += 1;
        assert!(!ctx.pad(0).pressed(Button::B));
    }
    fn draw(&self, _: &mut Screen) {}
    fn state(&self, state: &mut State) {
        state.add("ticks", self.0);
    }
}

#[test]
fn last_pause_menu_row_quits_instead_of_opening_picker() {
    let mut player = TestPlayer::with_cart::<NoRewindCart>("");
    player.tap_keys("Escape ArrowUp Enter");
    assert!(player.has_quit);
    let mut player = TestPlayer::boot("cart snake");
    player.tap_keys("Escape ArrowUp Enter");
    assert_eq!((player.get_screen_name(), player.has_quit), ("picker", false));
}

#[test]
fn cart_restarts_after_panic_without_picker() {
    let mut player = TestPlayer::with_cart::<NoRewindCart>("");
    player.wait_and_tap_keys("Backspace");
    assert_eq!(player.get_screen_name(), "message");
    player.wait_and_tap_keys("Enter");
    assert_eq!((player.get_screen_name(), player.get_state_value("ticks")), ("cart", 0.into()));
}

#[test]
fn cart_can_disable_rewind() {
    let mut player = TestPlayer::with_cart::<NoRewindCart>("");
    player.run_ticks(100);
    player.hold_key("KeyR", 20);
    assert_eq!(player.get_state_value("ticks"), 121);
    assert!(!player.console().timeline().unwrap().run().is_practice());
}

#[test]
fn window_icon_is_cart_sprite_on_rounded_square() {
    let rgba = render_icon(&[Cartridge::of::<NoRewindCart>()]);
    let get_pixel = |x: u32, y: u32| rgba.as_chunks::<4>().0[(y * ICON_SIZE + x) as usize];
    assert_eq!(get_pixel(0, 0), [0; 4]);
    assert_eq!(get_pixel(20, 20)[..3], Palette::DEFAULT.rgb(Color::new(9)));
    assert_eq!(get_pixel(44, 44)[..3], Palette::DEFAULT.rgb(Color::NIGHT));
}

#[test]
fn tap_movement_tolerance_is_larger_during_text_input() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    let drag = |player: &mut TestPlayer, distance: i32| {
        let fingers = [(TouchPhase::Down, 100), (TouchPhase::Move, 100 + distance), (TouchPhase::Up, 100 + distance)];
        player.send_inputs(fingers.map(|(finger, x)| HostInput::Finger(finger, x, 50)));
        player.run_ticks(30);
    };
    drag(&mut player, 13);
    drag(&mut player, 25);
    player.tap_keys("KeyX");
    drag(&mut player, 25);
    drag(&mut player, 60);
    assert_eq!(player.get_state_value("log"), "100,50 1:right 1:x 100,50 1:right");
}

#[test]
fn hot_reload_replay_is_the_run_that_panicked() {
    let mut player = TestPlayer::with_cart::<NoRewindCart>("");
    player.run_ticks(100);
    player.tap_keys("Backspace");
    let crash_replay = player.session().write_latest_replay().unwrap();
    player.wait_and_tap_keys("Enter");
    player.wait_and_tap_keys("Backspace");
    assert_eq!(player.session().write_latest_replay().unwrap(), crash_replay);
    let replay = oxcade_console::script::Replay::open(
        &[Cartridge::of::<NoRewindCart>()],
        &crash_replay.unwrap(),
        Default::default(),
    );
    assert_eq!(replay.unwrap().timeline.end_tick(), 100);
}
