//! The background of a menu or a message.

use crate::{Color, Rect, SCREEN, Screen};

/// Draws a panel in `area`, as the background of a menu or message: the theme's, or a bordered one with a drop shadow.
#[track_caller]
pub fn panel(screen: &mut Screen, area: Rect) {
    let screen = &mut *screen.open_ui_scope();
    if !screen.try_draw_themed_panel(area) {
        draw_plain_panel(screen, area);
    }
}

/// Draws a panel whose content starts `padding` pixels inside `area`.
///
/// A theme's border that is wider than `padding` extends outwards. If it would leave the screen, the panel is plain.
#[track_caller]
pub fn draw_padded_panel(screen: &mut Screen, area: Rect, padding: i32) {
    let screen = &mut *screen.open_ui_scope();
    let frame = area.inset((padding - screen.theme.get_panel_border()).min(0));
    let has_room = frame == area || frame.intersection(SCREEN) == frame;
    if !(has_room && screen.try_draw_themed_panel(frame)) {
        draw_plain_panel(screen, area);
    }
}

#[track_caller]
fn draw_plain_panel(screen: &mut Screen, area: Rect) {
    screen.fill_round_rect(area.inset(-1).moved(0, 1), 4, Color::INK);
    screen.fill_round_rect(area, 3, Color::NIGHT);
    screen.round_rect(area, 3, Color::SLATE);
}
