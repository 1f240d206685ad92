//! A cart with a title whose games add rows to the pause menu.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

/// On the title, `a` continues or starts a game, and `y` starts one.
///
/// In a game, `a` adds a coin, `b` finishes and `x` leaves. The pause row that spends a coin exists only while there is
/// one. With the option `give-up`, another row finishes the game and leaves it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PauseRowsCart {
    is_in_game: bool,
    has_ended: bool,
    can_give_up: bool,
    coin_count: i32,
    /// The seat that spent each coin.
    buyer_seats: Vec<usize>,
    update_count: u32,
    /// On the title: the value of `can_continue` when the last game was left.
    could_continue: bool,
}

impl PauseRowsCart {
    fn finish_game(&mut self, ctx: &mut Context) {
        if !std::mem::replace(&mut self.has_ended, true) {
            ctx.finish("Shop", self.buyer_seats.len() as i32);
        }
    }
}

impl Cart for PauseRowsCart {
    const INFO: Info = Info::new("shop", "Shop").options(&[Opt::switch("give-up", "Give up")]);
    snapshots!();

    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn is_title(&self) -> bool {
        !self.is_in_game
    }

    fn dealt(_: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        Ok(Self { is_in_game: true, can_give_up: ctx.option("give-up") == 1, ..Self::default() })
    }

    fn back(&mut self, back: Back, ctx: &mut Context) {
        self.could_continue = ctx.can_continue();
        if !matches!(back, Back::Left(deal) if deal.number("retry") == 0) {
            ctx.start_game(Deal::new());
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.update_count += 1;
        let button = ctx.input().presses().next().map(|(_, button)| button);
        match (button, self.is_in_game) {
            (Some(Button::A), true) => self.coin_count += 1,
            (Some(Button::B), true) => self.finish_game(ctx),
            (Some(Button::X), true) => ctx.leave_game(Deal::new()),
            (Some(Button::A), false) if ctx.can_continue() => ctx.continue_game(),
            (Some(Button::A | Button::Y), false) => ctx.start_game(Deal::new()),
            _ => {}
        }
    }

    fn pause_rows(&self, rows: &mut PauseRows) {
        if self.is_in_game {
            rows.add("quit", "Quit to title");
            rows.add("retry", "Retry");
        }
        if self.can_give_up {
            rows.add("give-up", "Give up");
        }
        if self.coin_count > 0 && !self.has_ended {
            rows.add("spend", format_args!("Spend one of your {} coins", self.coin_count));
        }
    }

    fn pause_row_picked(&mut self, key: &str, seat: usize, ctx: &mut Context) {
        if key == "spend" {
            self.coin_count -= 1;
            self.buyer_seats.push(seat);
            return;
        }
        if key == "give-up" {
            self.finish_game(ctx);
        }
        ctx.leave_game(Deal::new().with("retry", i32::from(key == "retry")));
    }

    fn draw(&self, _: &mut Screen) {}

    fn players(&self) -> usize {
        2
    }

    fn state(&self, state: &mut State) {
        state.add("in_game", self.is_in_game);
        state.add("phase", if self.has_ended { "won" } else { "playing" });
        state.add("score", self.buyer_seats.len());
        state.add("coins", self.coin_count);
        state.add("buyers", &self.buyer_seats);
        state.add("updates", self.update_count);
        state.note("could_continue", self.could_continue);
    }

    fn check(&self) -> Result<(), String> {
        if self.coin_count < 0 { Err("coin_count is negative".into()) } else { Ok(()) }
    }
}
