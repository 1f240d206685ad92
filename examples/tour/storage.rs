//! The page for the data that the console stores for a cart: options, saved values and scores.

use oxcade::prelude::*;

use super::cards::PAGE_AREA;

pub const OPTIONS: &[Opt] = &[
    Opt::number("dice", "Dice", 1, 6).starting_at(3),
    Opt::choice("sides", "Sides", &["Four", "Six", "Eight"]).starting_at(1),
    Opt::switch("shake", "Shake"),
];
const MENU_AREA: Rect = Rect::new(12, 50, 136, 5 * ui::Menu::ROW_HEIGHT);
const SCORE_TABLE: &str = "Dice";

/// A minimal scored game: one roll of the dice.
#[derive(Clone)]
pub struct StoragePage {
    menu: ui::Menu,
    rows: [ui::Row<'static>; 5],
    stored_values: [(&'static str, i32); 4],
    score: i32,
}

impl StoragePage {
    pub fn new(ctx: &Context) -> Self {
        Self { menu: ui::Menu::default(), rows: build_rows(ctx), stored_values: read_stored_values(0, ctx), score: 0 }
    }

    pub fn update(&mut self, ctx: &mut Context) {
        match self.menu.update(ctx, MENU_AREA, &self.rows) {
            Some(ui::Choice::Pick(0)) => self.roll_dice(ctx),
            Some(ui::Choice::Pick(4)) => {
                for option in OPTIONS {
                    ctx.set_option(option.key, option.default);
                }
            }
            Some(ui::Choice::Adjust(row, step)) => ctx.cycle_option(OPTIONS[row - 1].key, step),
            _ => {}
        }
        self.rows = build_rows(ctx);
        self.stored_values = read_stored_values(self.score, ctx);
    }

    /// Whether the cursor is on an option row, where left and right change the value.
    pub fn is_option_selected(&self) -> bool {
        (1..=OPTIONS.len()).contains(&self.menu.cursor)
    }

    fn roll_dice(&mut self, ctx: &mut Context) {
        ctx.begin();
        let sides = 4 + 2 * ctx.option("sides");
        self.score = (0..ctx.option("dice")).map(|_| 1 + ctx.rng().below(sides)).sum();
        ctx.finish(SCORE_TABLE, self.score);
        ctx.save("throws", ctx.saved("throws").saturating_add(1));
        ctx.shake(8 * ctx.option("shake"));
    }

    pub fn draw(&self, screen: &mut Screen) {
        let (left, right) = PAGE_AREA.split_left(MENU_AREA.w + 16);
        for (area, heading) in [(left, "Opt, ctx.option"), (right, "What ctx remembers")] {
            ui::panel(screen, area.inset(2));
            screen.text(heading, area.x + 12, area.y + 12, Color::SKY);
        }
        self.menu.draw(screen, MENU_AREA, &self.rows);
        for ((call, value), y) in
            self.stored_values.into_iter().zip((MENU_AREA.y + 2..).step_by(ui::Menu::ROW_HEIGHT as usize))
        {
            screen.text(call, right.x + 12, y, Color::MIST);
            screen.text(value, right.right() - 12, y, Style::small(Color::GOLD).right());
        }
    }
}

fn build_rows(ctx: &Context) -> [ui::Row<'static>; 5] {
    let [dice, sides, shake] = ["dice", "sides", "shake"].map(|key| ctx.option_row(key));
    [ui::Row::action("Throw"), dice, sides, shake, ui::Row::action("Reset")]
}

fn read_stored_values(score: i32, ctx: &Context) -> [(&'static str, i32); 4] {
    [
        ("finish(mode, score)", score),
        ("best(mode)", ctx.best(SCORE_TABLE).unwrap_or(0)),
        ("saved(\"throws\")", ctx.saved("throws")),
        ("is_practice()", ctx.is_practice().into()),
    ]
}
