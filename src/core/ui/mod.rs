//! UI widgets shared by the console and carts: menus, panels, prompts, text entry and dialogue, and their theme.

mod dialogue;
mod entry;
mod key_grid;
mod menu;
pub(crate) mod panels;
mod row;
pub(crate) mod theme;
mod theme_colors;

pub use dialogue::{Dialogue, Reply};
pub use entry::{Entered, TextEntry};
pub use menu::{Choice, Menu};
use panels::draw_padded_panel;
pub use panels::panel;
pub use row::Row;
pub(crate) use theme::ActiveTheme;
pub use theme::Theme;
use theme::compute_descent;
pub(crate) use theme_colors::ThemeColors;

use crate::{Color, Font, Hint, Rect, Screen, Sound, Style, WIDTH};

/// The sound for cursor movement.
pub static MOVE: Sound = Sound::new("step=2 duty=25 vol=6 decay=4 e5");
/// The sound for confirming a selection.
pub static CONFIRM: Sound = Sound::new("step=3 duty=25 vol=8 decay=9 g5 d6*2");
/// The sound for closing a page or undoing an input.
pub static BACK: Sound = Sound::new("step=3 duty=25 vol=7 decay=8 d5 g4*2");
/// The sound for a rejected action.
pub static REFUSE: Sound = Sound::new("step=3 duty=12 vol=8 d3 . d3");

/// The sound of a [`Dialogue`] that is being typed out.
pub static TYPE: Sound = Sound::new("step=1 duty=50 vol=3 a4");

/// Draws the control name for `hint` as a key cap, with its text at `(x, y)`. Returns its width in pixels.
#[track_caller]
pub fn key(screen: &mut Screen, hint: Hint, x: i32, y: i32) -> i32 {
    let screen = &mut *screen.open_ui_scope();
    let name = screen.prefs().name(hint);
    let width = key_width(screen, hint);
    if is_symbol(&name) {
        let style = Style::small(Color::GOLD);
        screen.text(name, x, y, if screen.theme.is_light() { style.outline(Color::INK) } else { style });
    } else {
        let font = screen.theme.font;
        let cap = Rect::new(x, y, width, 2 + font.height() + compute_descent(font)).moved(0, -2);
        screen.fill_round_rect(cap, 1, Color::SLATE);
        screen.text(name, x.saturating_add(3), y, Color::WHITE);
    }
    width
}

/// Returns the width in pixels that [`key`] draws for `hint`.
pub fn key_width(screen: &Screen, hint: Hint) -> i32 {
    let name = screen.prefs().name(hint);
    screen.theme.font.width(name) + if is_symbol(&name) { 0 } else { 6 }
}

/// Draws `symbol` in the built-in font of `style`, since widgets reserve that much room for it in every theme.
#[track_caller]
fn draw_symbol(screen: &mut Screen, symbol: char, x: i32, y: i32, style: Style) {
    let screen = &mut *screen.open_ui_scope();
    screen.theme = screen.theme.without_fonts();
    screen.text(symbol, x, y, style);
}

fn is_symbol(name: &str) -> bool {
    matches!(name, "Ⓐ" | "Ⓑ" | "Ⓧ" | "Ⓨ" | "⊗" | "⊚" | "⊡" | "◬" | "✚")
}

/// Draws a row of `(control, action)` prompts centred on `x`, using the active device's control names.
/// If a theme's font would make it wider than the screen or taller than 16 pixels, it uses the small font.
///
/// ```
/// # use oxcade_core::prelude::*; let mut screen = Screen::new();
/// ui::prompts(&mut screen, WIDTH / 2, 168, &[(Hint::A, "Play"), (Hint::Start, "Menu")]);
/// assert_ne!(screen.hash(), Screen::new().hash());
/// ```
#[track_caller]
pub fn prompts(screen: &mut Screen, x: i32, y: i32, prompts: &[(Hint, &str)]) {
    const LABEL_SPACING: i32 = 4;
    const PROMPT_SPACING: i32 = 12;
    const MAX_FONT_HEIGHT: i32 = 11;
    let screen = &mut *screen.open_ui_scope();
    let measure_row = |screen: &Screen| {
        let measure_prompt = |&(hint, action): &(Hint, &str)| {
            key_width(screen, hint) + LABEL_SPACING + screen.theme.font.width(action) + PROMPT_SPACING
        };
        prompts.iter().map(measure_prompt).sum::<i32>() - PROMPT_SPACING
    };
    if measure_row(screen) > WIDTH || screen.theme.font.height() > MAX_FONT_HEIGHT {
        screen.theme = screen.theme.without_fonts();
    }
    let font = screen.theme.font;
    let y = y.saturating_sub((font.height() - Font::Small.height()) / 2);
    let mut x = x.saturating_sub(measure_row(screen) / 2);
    // The dark text of a light theme needs an outline to be legible over a game.
    let style = Style::small(Color::MIST);
    let style = if screen.theme.is_light() { style.outline(Color::INK) } else { style.shadow(Color::INK) };
    for &(hint, action) in prompts {
        x = x.saturating_add(key(screen, hint, x, y) + LABEL_SPACING);
        screen.text(action, x, y, style);
        x = x.saturating_add(font.width(action) + PROMPT_SPACING);
    }
}
