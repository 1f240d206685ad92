//! The panel, prompts and input helpers that the pages share.
//!
//! A page names the console's colours and fonts, which the compositor replaces with the cart's theme. It measures text
//! and rows with `Services::theme`. If a layout still does not fit the theme's font, the page gets the built-in one.

use std::fmt::Display;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{ActiveTheme, ScreenRuntimeExt, draw_padded_panel};
use oxcade_core::ui::{Choice, Menu, Row, TextEntry};

use crate::services::Services;

/// The y coordinate of the row of prompts.
pub(super) const PROMPTS_Y: i32 = HEIGHT - 12;
/// The area in which a dialog is centred, above the prompts.
const DIALOG_AREA: Rect = Rect::new(0, 0, WIDTH, PROMPTS_Y - 4);
const HEADING_HEIGHT: i32 = 26;
const PADDING: i32 = 8;
const MAX_BODY_SIZE: Point = Point::new(296, DIALOG_AREA.h - 6 - HEADING_HEIGHT - PADDING);

/// A centred panel with a heading above its body.
#[derive(Clone, Copy)]
pub(super) struct Dialog {
    pub(super) panel: Rect,
    pub(super) body: Rect,
    /// Whether the body is less tall than was requested.
    pub(super) is_clamped: bool,
}

impl Dialog {
    /// Creates a dialog whose body is `width` by `height` pixels. The height is clamped to fit the screen.
    pub(super) fn new(width: i32, height: i32) -> Self {
        let is_clamped = height > MAX_BODY_SIZE.y;
        let height = height.min(MAX_BODY_SIZE.y);
        let panel = DIALOG_AREA.centered(width + 2 * PADDING, height + HEADING_HEIGHT + PADDING);
        Self { panel, body: Rect::new(panel.x + PADDING, panel.y + HEADING_HEIGHT, width, height), is_clamped }
    }

    pub(super) fn for_entry(entry: &TextEntry) -> Self {
        Self::new(entry.size().x - 2, entry.size().y - 2)
    }

    /// Creates a dialog for `rows`, which are `width` pixels wide in the small font. Rows that do not fit scroll.
    pub(super) fn for_menu(theme: ActiveTheme, width: i32, rows: &[Row]) -> Self {
        let row_count = (rows.len() as i32).min(MAX_BODY_SIZE.y / theme.row_height());
        Self::new(scale_width(theme, width), row_count * theme.row_height())
    }

    pub(super) fn draw(self, screen: &mut Screen, heading: impl Display, prompts: &[(Hint, &str)]) {
        screen.require_fit(!self.is_clamped);
        screen.fill_rect(Rect::new(0, PROMPTS_Y - 4, WIDTH, HEIGHT), Color::INK);
        draw_padded_panel(screen, self.panel, PADDING);
        let style = Style::large(Color::CREAM).shadow(Color::RUST).centered();
        screen.text(heading, self.panel.center().x, self.get_heading_y(screen.theme()), style);
        ui::prompts(screen, WIDTH / 2, PROMPTS_Y, prompts);
    }

    /// Returns the cap line of the heading. A font that is smaller than the large one is centred in its place.
    pub(super) fn get_heading_y(self, theme: ActiveTheme) -> i32 {
        self.panel.y + PADDING + (Font::Large.height() + 1 - theme.heading_font.height()).max(0) / 2
    }

    /// Updates `menu` in the body. A click outside the panel counts as Back.
    pub(super) fn update_menu(self, menu: &mut Menu, ctx: &mut Context, rows: &[Row]) -> Option<Choice> {
        menu.update(ctx, self.body, rows).or(self.is_clicked_outside(ctx).then_some(Choice::Back))
    }

    pub(super) fn is_clicked_outside(self, ctx: &Context) -> bool {
        ctx.pointer().clicked && !self.panel.contains(ctx.pointer().at)
    }
}

pub(super) const ENTRY_PROMPTS: &[(Hint, &str)] =
    &[(Hint::A, "Choose"), (Hint::B, "Erase"), (Hint::X, "Done"), (Hint::Start, "Back")];
pub(super) const MENU_PROMPTS: &[(Hint, &str)] = &[(Hint::Move, "Move"), (Hint::A, "Choose"), (Hint::B, "Back")];

/// Returns the width that holds as much text in the font of `theme` as `width` does in the small font, up to the
/// widest dialog. It is never less than `width`.
pub(super) fn scale_width(theme: ActiveTheme, width: i32) -> i32 {
    const SAMPLE: &str = "Back to the picker";
    (width * theme.font.width(SAMPLE) / Font::Small.width(SAMPLE)).min(MAX_BODY_SIZE.x).max(width)
}

/// Returns the height of `text` when it is drawn with `style` in `theme`.
pub(super) fn measure_height(theme: ActiveTheme, style: Style, text: &str) -> i32 {
    theme.resolve_style(style).measure(text).y
}

/// Returns as much of `text` as `style` wraps into `line_count` lines, without the indentation of its lines.
pub(super) fn take_lines(style: Style, text: &str, line_count: usize) -> String {
    let last_line = style.lines(text).take(line_count).last().unwrap_or(text);
    let length = last_line.as_ptr().addr() - text.as_ptr().addr() + last_line.len();
    text[..length].split('\n').map(str::trim).collect::<Vec<_>>().join("\n")
}

/// Truncates `text` with an ellipsis if it is wider than `width` in the small font.
pub(crate) fn truncate_text(text: &str, width: i32) -> impl Display + '_ {
    Font::Small.fitted(text, width)
}

/// Returns true, and plays the back sound, if the player dismissed a page that has no menu.
pub(super) fn poll_dismissal(services: &mut Services) -> bool {
    let input = services.ctx.input();
    let is_dismissed = input.pressed(Button::A) || input.pressed(Button::B) || input.pointer().clicked;
    if is_dismissed {
        services.ctx.play(&ui::BACK);
    }
    is_dismissed
}

/// Returns the position of `cursor` after a menu's leading rows change from `old_names` to `new_names`.
///
/// The cursor follows its name, and keeps its index if the name is gone. Below the names, it keeps its offset from them.
pub(super) fn relocate_cursor(cursor: usize, old_names: &[String], new_names: &[String]) -> usize {
    match old_names.get(cursor) {
        Some(name) => new_names.iter().position(|new_name| new_name == name).unwrap_or(cursor),
        None => cursor - old_names.len() + new_names.len(),
    }
}
