//! The page area, and the grid of captioned cards that most pages use.

use oxcade::prelude::*;

/// The screen area between the title and the prompts.
pub const PAGE_AREA: Rect = Rect::new(4, 20, 312, 144);

/// Returns the cell at row-major `index` in a grid of `columns` by `rows` that fills [`PAGE_AREA`].
pub fn get_grid_cell(columns: i32, rows: i32, index: i32) -> Rect {
    let (w, h) = (PAGE_AREA.w / columns, PAGE_AREA.h / rows);
    Rect::new(PAGE_AREA.x + index % columns * w, PAGE_AREA.y + index / columns * h, w, h).inset(1)
}

/// Draws captioned cards into consecutive grid cells.
pub struct CardGrid<'a> {
    screen: &'a mut Screen,
    grid: (i32, i32),
    card_count: i32,
}

impl<'a> CardGrid<'a> {
    pub fn new(screen: &'a mut Screen, columns: i32, rows: i32) -> Self {
        Self { screen, grid: (columns, rows), card_count: 0 }
    }

    pub fn draw_card(&mut self, caption: &str, draw: impl FnOnce(&mut Screen)) {
        let card = get_grid_cell(self.grid.0, self.grid.1, self.card_count);
        let (content, label) = card.split_top(card.h - 12);
        self.card_count += 1;
        self.screen.fill_round_rect(card, 3, Color::NIGHT);
        self.screen.text(caption, label.center().x, label.y + 1, Style::small(Color::MIST).centered());
        let center = content.center();
        self.screen.with_clip(content.inset(2), |screen| screen.with_camera(-center.x, -center.y, draw));
    }
}
