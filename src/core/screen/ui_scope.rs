//! The scope in which widgets and the console's pages draw. It is the only way in which a theme reaches the screen.
//!
//! Code in the scope names the console's colours and fonts, which are replaced by the theme's or, without one, by the
//! nearest colours of the frame's palette.

use std::ops::{Deref, DerefMut};

use super::Screen;
use super::draw_state::Remap;
use super::trace::trace_call;
use crate::ui::ActiveTheme;
use crate::{Color, Palette, Rect, Sprite, Style};

/// A guard that keeps the scope open until it is dropped. A change to the screen's theme also ends with it.
///
/// It is a guard rather than a closure so that `#[track_caller]` still reports the cart's source line.
pub struct UiScope<'a> {
    screen: &'a mut Screen,
    saved_theme: ActiveTheme,
    is_outermost: bool,
}

impl Screen {
    pub(crate) fn open_ui_scope(&mut self) -> UiScope<'_> {
        let is_outermost = self.remap_outside_ui.is_none();
        if is_outermost {
            self.remap_outside_ui = Some(self.draw_state.remap);
            // A fit check tells shapes apart by colour, so it keeps the console's.
            match self.color_tables.get_theme_colors(self.theme) {
                _ if self.fit_check.is_some() => {}
                Some(colors) => self.push_remap(colors.fills),
                None if self.color_tables.base_palette == Palette::DEFAULT => {}
                None => {
                    let colors = self.color_tables.get_ui_colors();
                    self.push_remap(colors);
                }
            }
        }
        UiScope { saved_theme: self.theme, screen: self, is_outermost }
    }

    /// Applies `colors` before the current remap.
    fn push_remap(&mut self, colors: [Color; Color::COUNT]) {
        self.draw_state.remap =
            Remap { table: colors.map(|color| self.draw_state.resolve_color(color)), is_active: true };
    }

    /// Returns whether a scope is open and has a theme.
    #[inline]
    pub(super) fn is_themed(&self) -> bool {
        self.remap_outside_ui.is_some() && self.theme.theme.is_some()
    }

    /// Draws `text` with the theme's replacements for the font and the colours of `style`.
    pub(crate) fn draw_themed_text(&mut self, text: &str, x: i32, y: i32, style: Style) {
        let mut themed_style = self.theme.resolve_style(style);
        if self.fit_check.is_some() {
            if themed_style.font == style.font {
                return self.draw_styled_text(text, x, y, style);
            }
            return self.mark_text_area(text, x, y, themed_style);
        }
        let (Some(outer_remap), Some(colors)) = (self.remap_outside_ui, self.color_tables.get_theme_colors(self.theme))
        else {
            return;
        };
        themed_style.color = colors.text[usize::from(style.color.index())];
        themed_style.shadow = style.shadow.map(|color| colors.fills[usize::from(color.index())]);
        themed_style.outline = style.outline.map(|color| colors.fills[usize::from(color.index())]);
        let scope_remap = std::mem::replace(&mut self.draw_state.remap, outer_remap);
        self.draw_styled_text(text, x, y, themed_style);
        self.draw_state.remap = scope_remap;
    }

    /// Draws the theme's nine-slice panel in `area`. Returns false if there is none to draw.
    #[track_caller]
    pub(crate) fn try_draw_themed_panel(&mut self, area: Rect) -> bool {
        // A fit check needs a panel of one colour.
        let Some(theme) = self.theme.theme.filter(|_| self.fit_check.is_none()) else { return false };
        let Some((sprite, border)) = theme.panel else { return false };
        trace_call!(self, "panel", area);
        (theme.functions.draw_nine_slice)(self, sprite, border, area);
        true
    }

    /// Fills `area` with the nine slices of the theme's `sprite`, whose corners are `border` pixels square.
    pub(crate) fn draw_nine_slice(&mut self, sprite: &Sprite, border: i32, area: Rect) {
        let size = sprite.size();
        assert!(
            size.x.min(size.y) > border.saturating_mul(2),
            "a panel with a border of {border} needs a sprite larger than twice that, but it is {}x{}",
            size.x,
            size.y
        );
        let (Some(outer_remap), Some(colors)) = (self.remap_outside_ui, self.color_tables.get_theme_colors(self.theme))
        else {
            return;
        };
        let scope_remap = std::mem::replace(&mut self.draw_state.remap, outer_remap);
        self.push_remap(colors.art);
        // Suspend tracing, so that the pixels are attributed to the caller of `ui::panel`.
        let trace = self.trace.take();
        let saved_offset = std::mem::take(&mut self.draw_state.offset);
        let (left, top) = (saved_offset.0 + i64::from(area.x), saved_offset.1 + i64::from(area.y));
        let columns = list_slices(left, area.w, size.x, border, crate::WIDTH);
        for (y, source_y, height) in list_slices(top, area.h, size.y, border, crate::HEIGHT) {
            for (x, source_x, width) in columns.clone() {
                self.sprite_part(sprite, Rect::new(source_x, source_y, width, height), x, y);
            }
        }
        self.draw_state.offset = saved_offset;
        self.trace = trace;
        self.draw_state.remap = scope_remap;
    }
}

/// Returns the screen position, source position and length of each visible slice along one axis of a panel.
///
/// The panel covers `length` pixels from `start`. If that is less than two borders, each corner is cut to half of it.
fn list_slices(
    start: i64,
    length: i32,
    source_length: i32,
    border: i32,
    screen_length: i32,
) -> impl Iterator<Item = (i32, i32, i32)> + Clone {
    let corner = border.min(length - length / 2).max(0);
    let tile = i64::from(source_length - 2 * border);
    let tiles_start = start + i64::from(corner);
    let tiles_end = start + i64::from(length) - i64::from(corner);
    let first_visible = tiles_start + (-tiles_start).max(0) / tile * tile;
    let tiles = (first_visible..tiles_end.min(screen_length.into())).step_by(tile as usize);
    let tiles = tiles.map(move |position| (position, border, tile.min(tiles_end - position) as i32));
    let corners = [(start, 0, corner), (tiles_end, source_length - corner, corner)];
    tiles.chain(corners).filter_map(|(position, source, length)| Some((position.try_into().ok()?, source, length)))
}

impl Deref for UiScope<'_> {
    type Target = Screen;
    fn deref(&self) -> &Screen {
        self.screen
    }
}

impl DerefMut for UiScope<'_> {
    fn deref_mut(&mut self) -> &mut Screen {
        self.screen
    }
}

impl Drop for UiScope<'_> {
    fn drop(&mut self) {
        self.screen.theme = self.saved_theme;
        if let Some(remap) = self.screen.remap_outside_ui.take_if(|_| self.is_outermost) {
            self.screen.draw_state.remap = remap;
        }
    }
}
