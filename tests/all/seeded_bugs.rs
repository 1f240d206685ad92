//! Carts with injected bugs, which the playtester must find and the console must recover from.

use std::cell::Cell;
use std::rc::Rc;

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_headless::playtest::{Failure, FaultKind, check_script, run_playtest};
use oxcade_runtime::script::ScriptHeader;

use crate::support::TestPlayer;

pub const PANIC: u8 = 0;
const DRAW_PANIC: u8 = 1;
const INVARIANT: u8 = 2;
const GLOBAL_STATE: u8 = 3;
const SHARED_STATE: u8 = 4;
const TYPING_PANIC: u8 = 5;
const NO_BUG: u8 = 6;

thread_local!(static GLOBAL_TRIGGER_COUNT: Cell<u32> = const { Cell::new(0) });

/// The bug selected by `BUG` is triggered by pressing `x` at position -3.
#[derive(Clone, Default)]
pub struct BuggyCart<const BUG: u8> {
    position: i32,
    trigger_count: u32,
    shared_count: Rc<Cell<u32>>,
}

impl<const BUG: u8> Cart for BuggyCart<BUG> {
    const INFO: Info = Info::new("planted", "Planted");

    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        self.position =
            (self.position + i32::from(pad.pressed(Button::Right)) - i32::from(pad.pressed(Button::Left))).clamp(-3, 3);
        if self.position == -3 && pad.pressed(Button::X) {
            assert!(BUG != PANIC, "injected panic in update");
            GLOBAL_TRIGGER_COUNT.set(GLOBAL_TRIGGER_COUNT.get() + 1);
            self.shared_count.set(self.shared_count.get() + 1);
            self.trigger_count = match BUG {
                GLOBAL_STATE => GLOBAL_TRIGGER_COUNT.get(),
                SHARED_STATE => self.shared_count.get(),
                _ => 1,
            };
        }
    }

    fn draw(&self, screen: &mut Screen) {
        assert!(BUG != DRAW_PANIC || self.trigger_count == 0, "injected panic in draw");
        screen.text(self.trigger_count, 0, 0, Color::WHITE);
    }

    fn typing(&self) -> bool {
        assert!(BUG != TYPING_PANIC || self.trigger_count == 0, "injected panic in typing");
        false
    }

    fn check(&self) -> Result<(), String> {
        if BUG == INVARIANT && self.trigger_count > 0 { Err("injected invariant failure".into()) } else { Ok(()) }
    }
}

fn find_failure<const BUG: u8>() -> Option<Failure> {
    let carts = [Cartridge::of::<BuggyCart<BUG>>()];
    let header = ScriptHeader { cart: Some("planted".into()), ..ScriptHeader::default() };
    let failure = run_playtest(&carts, &header, 50_000, &|_| {}).unwrap()?;
    let reproduced = check_script(&carts, &ScriptHeader::default(), &failure.script).unwrap();
    assert_eq!(reproduced.map(|fault| fault.kind), Some(failure.fault.kind), "the saved script must fail by itself");
    Some(failure)
}

#[test]
fn each_bug_kind_is_found_and_shrunk_to_short_script() {
    for (failure, kind, expected_message) in [
        (find_failure::<PANIC>(), FaultKind::Panic, "injected panic in update"),
        (find_failure::<DRAW_PANIC>(), FaultKind::Panic, "injected panic in draw"),
        (find_failure::<INVARIANT>(), FaultKind::Invariant, "injected invariant failure"),
        (find_failure::<GLOBAL_STATE>(), FaultKind::Nondeterminism, "played again"),
        (find_failure::<SHARED_STATE>(), FaultKind::CloneDivergence, "restored from a snapshot"),
    ] {
        let Failure { fault, script, line_count: lines, original_line_count: lines_before } = failure.unwrap();
        assert!(fault.kind == kind && fault.message.contains(expected_message), "{fault:?}");
        assert!(lines <= 7 && lines_before > lines, "{lines_before} lines shrank to:\n{script}");
    }
}

#[test]
fn cart_without_bug_passes_playtest() {
    assert!(find_failure::<NO_BUG>().is_none());
}

fn assert_recovers_from_panic<const BUG: u8>() {
    let mut player = TestPlayer::with_cart::<BuggyCart<BUG>>("");
    player.tap_keys("ArrowLeft ArrowLeft ArrowLeft Tab");
    player.draw();
    player.run_ticks(1);
    assert_eq!(player.get_screen_name(), "message");
    player.tap_keys("Enter");
    assert_eq!(player.get_screen_name(), "cart");

    let (name, replay) = player.saved_files.remove(0);
    let fault =
        check_script(&[Cartridge::of::<BuggyCart<BUG>>()], &ScriptHeader::default(), str::from_utf8(&replay).unwrap());
    assert!(fault.unwrap().unwrap().message.starts_with("at tick 4 the cart panicked at tests"));
    // The crash replay must open in the viewer and end on the tick before the panic.
    player.open_file(&name, replay);
    player.run_ticks(10);
    player.draw();
    assert_eq!((player.get_screen_name(), player.console().timeline().unwrap().end_tick()), ("replay", 3));
}

#[test]
fn console_recovers_from_cart_panic_and_saves_replay() {
    assert_recovers_from_panic::<PANIC>();
    assert_recovers_from_panic::<DRAW_PANIC>();
    assert_recovers_from_panic::<TYPING_PANIC>();
}
