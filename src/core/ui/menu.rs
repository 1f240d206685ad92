//! A vertical menu widget, operated by pad, keyboard or pointer.

use super::theme::compute_descent;
use super::{ActiveTheme, BACK, CONFIRM, MOVE, Row, draw_symbol};
use crate::context::ContextRuntimeExt;
use crate::{Button, Color, Context, Font, Rect, Screen, Style};

/// The width in pixels of a setting's arrow, including its padding.
const ARROW_WIDTH: i32 = 9;
const MARGIN: i32 = 6;
/// The minimum distance in pixels from a label to a value, or to the two ends of a row without margins.
const MIN_GAP: i32 = 2;

/// The player's action in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Choice {
    /// Selected the row with this index.
    Pick(usize),
    /// Adjusted the setting row with this index by -1 or 1. Pressing `a` on a setting adjusts it by 1.
    Adjust(usize, i32),
    /// Pressed `b`.
    Back,
}

/// A menu's cursor and scroll state. Each call takes the rows and the area, and scrolls if the rows do not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Menu {
    /// The index of the selected row.
    pub cursor: usize,
    first_visible_row: usize,
}

impl Menu {
    /// The height of one row in pixels, unless a theme has a taller font: see [`Theme::row_height`](super::Theme::row_height).
    pub const ROW_HEIGHT: i32 = 12;

    /// Creates a menu with the cursor at index `row`.
    pub const fn at(row: usize) -> Self {
        Self { cursor: row, first_visible_row: 0 }
    }

    /// Processes this tick's input, stopping at the first action, which it returns.
    pub fn update(&mut self, ctx: &mut Context, area: Rect, rows: &[Row]) -> Option<Choice> {
        let last = rows.len().checked_sub(1)?;
        self.cursor = self.cursor.min(last);
        let previous_cursor = self.cursor;
        let choice = self.handle_pointer(ctx, area, rows).or_else(|| {
            ctx.input().menu_presses().into_iter().find_map(|button| {
                let adjustable = rows[self.cursor].adjustable;
                match button {
                    Button::Up => self.cursor = self.cursor.checked_sub(1).unwrap_or(last),
                    Button::Down => self.cursor = (self.cursor + 1) % rows.len(),
                    Button::Left if adjustable => return Some(Choice::Adjust(self.cursor, -1)),
                    Button::Right | Button::A if adjustable => return Some(Choice::Adjust(self.cursor, 1)),
                    Button::A => return Some(Choice::Pick(self.cursor)),
                    Button::B => return Some(Choice::Back),
                    _ => {}
                }
                None
            })
        });
        self.first_visible_row = self.get_visible_rows(ctx.get_theme(), area, rows).start;
        match choice {
            Some(Choice::Pick(_)) => ctx.play(&CONFIRM),
            Some(Choice::Back) => ctx.play(&BACK),
            None if self.cursor == previous_cursor => {}
            _ => ctx.play(&MOVE),
        }
        choice
    }

    fn handle_pointer(&mut self, ctx: &Context, area: Rect, rows: &[Row]) -> Option<Choice> {
        // In a match every console shows the same cursor, so one player's hover must not move it.
        let pointer = Some(ctx.pointer()).filter(|pointer| pointer.clicked || pointer.moved && !ctx.is_match())?;
        let theme = ctx.get_theme();
        let visible = self.get_visible_rows(theme, area, rows);
        // The hit area extends one row beyond each end, to include the scroll indicators.
        let hit_rows = visible.start.saturating_sub(1)..rows.len().min(visible.end + 1);
        let row = hit_rows
            .into_iter()
            .find(|&row| Self::get_row_area(theme, area, row, visible.start).contains(pointer.at))?;
        if !visible.contains(&row) {
            if pointer.clicked {
                self.cursor = row;
            }
            return None;
        }
        self.cursor = row;
        let value_width = rows[row].value.map_or(0, |value| theme.font.width(value));
        let on_left_arrow =
            (-2 * ARROW_WIDTH..0).contains(&(pointer.at.x - (area.right() - MARGIN - ARROW_WIDTH - value_width)));
        let step = if on_left_arrow { -1 } else { 1 };
        pointer.clicked.then_some(if rows[row].adjustable { Choice::Adjust(row, step) } else { Choice::Pick(row) })
    }

    /// Draws the visible rows, starting at the top of `area`.
    #[track_caller]
    pub fn draw(&self, screen: &mut Screen, area: Rect, rows: &[Row]) {
        self.draw_rows(screen, area, rows, Some(self.cursor));
    }

    /// Like [`Menu::draw`], with no row selected. It is for a console that does not operate the menu.
    #[track_caller]
    pub fn draw_without_cursor(&self, screen: &mut Screen, area: Rect, rows: &[Row]) {
        self.draw_rows(screen, area, rows, None);
    }

    #[track_caller]
    fn draw_rows(&self, screen: &mut Screen, area: Rect, rows: &[Row], selected_row: Option<usize>) {
        let screen = &mut *screen.open_ui_scope();
        let theme = screen.theme;
        let font = theme.font;
        let visible = self.get_visible_rows(theme, area, rows);
        let has_values = rows.iter().any(|row| row.value.is_some());
        for index in visible.clone() {
            let row = &rows[index];
            let line = Self::get_row_area(theme, area, index, visible.start);
            let is_selected = Some(index) == selected_row;
            let text = Style::small(if is_selected { Color::INK } else { Color::CLOUD });
            let y = line.y + (line.h + 1 - font.height() - compute_descent(font)) / 2;
            if is_selected {
                screen.fill_round_rect(line, 2, Color::GOLD);
            }
            let arrow_width = if row.adjustable { ARROW_WIDTH } else { 0 };
            let value_width = row.value.map_or(0, |value| font.width(value).max(0));
            let reserved_width = MIN_GAP + if has_values { 2 * (MARGIN + arrow_width) + value_width } else { 0 };
            // Carts lay out their menus for the small font, but a theme's may be wider.
            let max_width = if font == Font::Small { i32::MAX } else { line.w - reserved_width };
            screen.report_fit(font.width(row.label()) <= max_width);
            let label = font.fitted(row.label(), max_width);
            if has_values {
                screen.text(label, line.x + MARGIN, y, text);
            } else {
                screen.text(label, line.center().x, y, text.centered());
            }
            let Some(value) = row.value else { continue };
            let end = line.right() - MARGIN - arrow_width;
            screen.text(value, end, y, text.color(if is_selected { Color::INK } else { Color::SKY }).right());
            if row.adjustable {
                let arrows = text.color(if is_selected { Color::RUST } else { Color::SLATE });
                let y = y + (font.height() - Font::Small.height()) / 2;
                draw_symbol(screen, '◀', end - font.width(value) - ARROW_WIDTH, y, arrows);
                draw_symbol(screen, '▶', end + ARROW_WIDTH, y, arrows.right());
            }
        }
        let indicator_style = Style::small(Color::STEEL).centered();
        if visible.start > 0 {
            draw_symbol(screen, '▲', area.center().x, area.y - 6, indicator_style);
        }
        if visible.end < rows.len() {
            draw_symbol(
                screen,
                '▼',
                area.center().x,
                Self::get_row_area(theme, area, visible.end, visible.start).y - 1,
                indicator_style,
            );
        }
    }

    /// Returns the range of row indices that fit in `area`. It always includes the cursor.
    fn get_visible_rows(&self, theme: ActiveTheme, area: Rect, rows: &[Row]) -> std::ops::Range<usize> {
        let row_count = ((area.h / theme.row_height()).max(1) as usize).min(rows.len());
        let first = self
            .first_visible_row
            .min(self.cursor)
            .max((self.cursor + 1).saturating_sub(row_count))
            .min(rows.len() - row_count);
        first..first + row_count
    }

    fn get_row_area(theme: ActiveTheme, area: Rect, row: usize, first_visible_row: usize) -> Rect {
        let height = theme.row_height();
        Rect { h: height, ..area.moved(0, (row as i32 - first_visible_row as i32) * height) }
    }
}
