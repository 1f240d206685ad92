//! Wrappers that make the real carts panic in hard-to-reach states, to measure the playtester's bug detection.

use std::sync::atomic::{AtomicU32, Ordering};

use oxcade_core::prelude::*;
use serde_json::Value;

/// A bit mask over [`BUGS`] of the bugs that cause a panic.
pub static ENABLED_BUGS: AtomicU32 = AtomicU32::new(0);
/// A bit mask over [`BUGS`] of the bugs whose trigger state has been reached.
pub static TRIGGERED_BUGS: AtomicU32 = AtomicU32::new(0);

/// The number of ticks between trigger checks. Reading the state is expensive, and each trigger state lasts longer.
const CHECK_INTERVAL: u32 = 16;

/// A named condition on one cart's state that is treated as a bug.
pub struct InjectedBug {
    pub cart: &'static str,
    pub name: &'static str,
    trigger: fn(&State) -> bool,
}

fn to_integer(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

fn get_array_length(value: &Value) -> usize {
    value.as_array().map_or(0, Vec::len)
}

const fn define_bug(cart: &'static str, name: &'static str, trigger: fn(&State) -> bool) -> InjectedBug {
    InjectedBug { cart, name, trigger }
}

pub const BUGS: [InjectedBug; 10] = [
    define_bug("snake", "a snake of 32 cells", |state| get_array_length(&state["snake"]) >= 32),
    define_bug("snake", "a score of four digits", |state| to_integer(&state["score"]) >= 1000),
    define_bug("snake", "a level is cleared", |state| state["phase"] == "cleared"),
    define_bug("snake", "it bites itself with bonus fruit out", |state| {
        state["crash"] == "itself" && !state["bonus"].is_null()
    }),
    define_bug("hop", "past the widest gap", |state| to_integer(&state["at"][0]) > 1020),
    define_bug("hop", "a score past 255 on the way", |state| {
        to_integer(&state["score"]) > 255 && state["won"] == false
    }),
    define_bug("hop", "a win on the last life", |state| state["won"] == true && state["lives"] == 1),
    define_bug("hangman", "a win on the last life", |state| state["phase"] == "won" && state["lives"] == 1),
    define_bug("hangman", "a win with no miss", |state| state["phase"] == "won" && state["wrong"] == ""),
    define_bug("hangman", "a fourth win in a row", |state| to_integer(&state["streak"]) >= 4),
];

/// Delegates to the cart `C`, and panics when an enabled bug is triggered.
#[derive(Clone)]
pub struct FaultyCart<C>(C);

impl<C: Cart> Cart for FaultyCart<C> {
    const INFO: Info = C::INFO;

    fn update(&mut self, ctx: &mut Context) {
        self.0.update(ctx);
        if !ctx.ticks().is_multiple_of(CHECK_INTERVAL) {
            return;
        }
        let mut state = State::default();
        self.0.state(&mut state);
        for (index, bug) in BUGS.iter().enumerate().filter(|(_, bug)| bug.cart == C::INFO.id && (bug.trigger)(&state)) {
            TRIGGERED_BUGS.fetch_or(1 << index, Ordering::Relaxed);
            assert!(ENABLED_BUGS.load(Ordering::Relaxed) >> index & 1 == 0, "{}", bug.name);
        }
    }

    fn new(ctx: &mut Context) -> Self {
        Self(C::new(ctx))
    }

    fn draw(&self, screen: &mut Screen) {
        self.0.draw(screen);
    }

    fn is_title(&self) -> bool {
        self.0.is_title()
    }

    fn dealt(deal: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        C::dealt(deal, ctx).map(Self)
    }

    fn back(&mut self, back: Back, ctx: &mut Context) {
        self.0.back(back, ctx);
    }

    fn typing(&self) -> bool {
        self.0.typing()
    }

    fn players(&self) -> usize {
        self.0.players()
    }

    fn state(&self, state: &mut State) {
        self.0.state(state);
    }

    fn check(&self) -> Result<(), String> {
        self.0.check()
    }
}
