//! A cart with a title that saves in every way: a record, a maximum and a document.

use oxcade::prelude::*;

/// On the title, `a` continues or starts a game, `y` starts one, and `x` opens the shelf.
///
/// In a game, a click saves its column as the score, `y` saves a large document, and `b` finishes.
#[derive(Clone, Default)]
pub struct ProgressCart {
    is_in_game: bool,
    score: i32,
    /// The document's value when the instance started.
    loaded: Option<[i32; 2]>,
}

impl Cart for ProgressCart {
    const INFO: Info = Info::new("progress", "Progress");

    fn new(ctx: &mut Context) -> Self {
        Self { loaded: ctx.load_data("slot").unwrap(), ..Self::default() }
    }

    fn open(&mut self, _: &str, _: &mut Context) -> Result<Vec<Problem>, Problem> {
        Ok(Vec::new())
    }

    fn is_title(&self) -> bool {
        !self.is_in_game
    }

    fn dealt(_: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        Ok(Self { is_in_game: true, ..Self::new(ctx) })
    }

    fn update(&mut self, ctx: &mut Context) {
        if self.is_in_game && ctx.pointer().clicked {
            self.score = ctx.pointer().at.x;
            ctx.save("latest", self.score);
            ctx.save(&format!("slot-{}", self.score % 4), self.score);
            ctx.save_highest("highest", self.score);
            ctx.save_data("slot", &[self.score, -self.score]);
        }
        match (ctx.pad(0).presses().next(), self.is_in_game) {
            (Some(Button::B), true) => {
                let mode = format!("Best on {}!", ctx.file_name().unwrap_or("nothing"));
                ctx.finish(&mode, self.score);
            }
            (Some(Button::Y), true) => {
                let text = ctx.ticks().to_string().repeat(100_000);
                ctx.save_data("large", &text);
            }
            (Some(Button::A), false) if ctx.can_continue() => ctx.continue_game(),
            (Some(Button::A | Button::Y), false) => ctx.start_game(Deal::new()),
            (Some(Button::X), false) => ctx.show_shelf(),
            _ => {}
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("in_game", self.is_in_game);
        state.add("score", self.score);
        state.add("loaded", self.loaded);
    }
}
