//! The cart that `docs/titles.md` shows.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

const INFO: Info = Info::new("dig", "Dig").options(&[Opt::switch("hard", "Hard rock")]);
const HARD: OptionKey<bool> = INFO.option("hard");
const MENU_AREA: Rect = Rect::new(90, 80, 140, 4 * ui::Menu::ROW_HEIGHT);

/// The contents of the save slot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    depth: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Dig {
    /// `draw` has no `Context`, so the title keeps a copy of the values that it shows.
    Title {
        menu: ui::Menu,
        saved_depth: i32,
        is_hard: bool,
    },
    Playing {
        progress: Progress,
        hit_count: i32,
    },
}

fn create_title(menu: ui::Menu, ctx: &mut Context) -> Dig {
    let slot = ctx.load_data::<Progress>("slot").ok().flatten();
    Dig::Title { menu, saved_depth: slot.unwrap_or_default().depth, is_hard: ctx.option(HARD) }
}

fn create_rows(saved_depth: i32, is_hard: bool) -> [ui::Row<'static>; 4] {
    [
        ui::Row::action("New game"),
        ui::Row::detail("Load", format_args!("{saved_depth} m")),
        ui::Row::action("Continue"),
        ui::Row::setting("Rock", if is_hard { "Hard" } else { "Soft" }),
    ]
}

impl Cart for Dig {
    const INFO: Info = INFO;
    snapshots!();

    fn new(ctx: &mut Context) -> Self {
        create_title(ui::Menu::at(0), ctx)
    }

    fn is_title(&self) -> bool {
        matches!(self, Self::Title { .. })
    }

    fn dealt(deal: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        let slot = if deal.number("from_slot") == 1 { ctx.load_data("slot")? } else { None };
        Ok(Self::Playing { progress: slot.unwrap_or_default(), hit_count: 0 })
    }

    fn back(&mut self, back: Back, ctx: &mut Context) {
        match back {
            Back::Restart(deal) => ctx.start_game(deal),
            Back::Left(_) => *self = Self::new(ctx),
        }
    }

    fn pause_rows(&self, rows: &mut PauseRows) {
        if !self.is_title() {
            rows.add("quit", "Quit to title");
        }
    }

    fn pause_row_picked(&mut self, _key: &str, _seat: usize, ctx: &mut Context) {
        ctx.leave_game(Deal::new());
    }

    fn update(&mut self, ctx: &mut Context) {
        match self {
            Self::Title { menu, saved_depth, is_hard } => {
                match menu.update(ctx, MENU_AREA, &create_rows(*saved_depth, *is_hard)) {
                    Some(ui::Choice::Pick(0)) => ctx.start_game(Deal::new()),
                    Some(ui::Choice::Pick(1)) => ctx.start_game(Deal::new().with("from_slot", 1)),
                    Some(ui::Choice::Pick(2)) if ctx.can_continue() => ctx.continue_game(),
                    Some(ui::Choice::Adjust(_, step)) => ctx.cycle_option(HARD, step),
                    _ => {}
                }
                *self = create_title(*menu, ctx);
            }
            Self::Playing { progress, hit_count } => {
                *hit_count += i32::from(ctx.pad(0).pressed(Button::A));
                if *hit_count == if ctx.option(HARD) { 5 } else { 2 } {
                    *hit_count = 0;
                    progress.depth += 1;
                    ctx.save_data("slot", progress);
                }
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let style = Style::large(Color::GOLD).centered();
        match self {
            Self::Title { menu, saved_depth, is_hard } => {
                screen.text("Dig", WIDTH / 2, 36, style.scale(2));
                ui::panel(screen, MENU_AREA.inset(-6));
                menu.draw(screen, MENU_AREA, &create_rows(*saved_depth, *is_hard));
            }
            Self::Playing { progress, .. } => {
                screen.text(format_args!("{} m", progress.depth), WIDTH / 2, 70, style);
                ui::prompts(screen, WIDTH / 2, 100, &[(Hint::A, "Dig"), (Hint::Start, "Menu")]);
            }
        }
    }

    fn state(&self, state: &mut State) {
        if let Self::Playing { progress, .. } = self {
            state.add("depth", progress.depth);
        }
    }
}

fn main() -> ExitCode {
    oxcade::run::<Dig>()
}
