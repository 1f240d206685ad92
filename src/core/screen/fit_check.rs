//! Checks whether a theme's fonts fit a layout, by drawing it on a scratch screen.
//!
//! Each text in a theme's font is drawn as a solid box in a reserved index. It fits if the pixels under the box had
//! one colour, and if all of the box is left at the end: it was neither clipped nor covered.

use std::cell::Cell;

use oxcade_raster::Area;

use super::{PIXEL_COUNT, STRIDE, Screen, ScreenRuntimeExt};
use crate::ui::ActiveTheme;
use crate::{Color, Prefs, Rect, SCREEN, Style};

/// An index that no [`Color`] has.
const MARKER_INDEX: u8 = Color::COUNT as u8;

/// Draws the layout that is checked, with the theme of the screen that it receives.
pub type FitTrial<'a> = &'a mut dyn FnMut(&mut Screen);

/// The state of a check in progress.
#[derive(Clone, Copy, Default)]
pub(crate) struct FitCheck {
    marked_pixel_count: usize,
    has_failed: bool,
}

thread_local! {
    /// It is kept between checks, so that they do not allocate.
    static SCRATCH: Cell<Option<Screen>> = const { Cell::new(None) };
}

/// Returns whether all of the text that `draw` draws fits in the fonts of `theme`.
pub(crate) fn check_fit(theme: ActiveTheme, prefs: &Prefs, draw: FitTrial) -> bool {
    let mut screen = SCRATCH.take().unwrap_or_default();
    screen.reset(prefs);
    // No page or overlay uses this colour, so the edge of any shape differs from it.
    screen.clear(Color::PINK);
    screen.theme = theme;
    screen.fit_check = Some(FitCheck::default());
    draw(&mut screen.open_ui_scope());
    let visible_count = screen.pixels.0[..PIXEL_COUNT].iter().filter(|&&pixel| pixel == MARKER_INDEX).count();
    let fits = screen.fit_check.is_some_and(|check| !check.has_failed && check.marked_pixel_count == visible_count);
    SCRATCH.set(Some(screen));
    fits
}

impl Screen {
    /// Fails the check in progress, if there is one, unless `fits` is true.
    pub(crate) fn report_fit(&mut self, fits: bool) {
        if let Some(check) = &mut self.fit_check {
            check.has_failed |= !fits;
        }
    }

    /// Fills the box of `text`, from its cap line to its lowest pixel, and checks what it covers.
    pub(super) fn mark_text_area(&mut self, text: &str, x: i32, y: i32, style: Style) {
        let size = style.measure(text);
        if size.x <= 0 {
            return;
        }
        let left_extent = style.lines(text).map(|line| style.compute_alignment_offset(line)).max().unwrap_or(0);
        let descent = style.font.measure_descent(style.lines(text).last().unwrap_or_default()) * style.scale;
        let (x, y) = self.draw_state.world_to_screen(x, y);
        let area = Rect::new((x - left_extent) as i32, y as i32, size.x, size.y + descent);
        // A column on each side must be free too, so that two texts never touch.
        let margin = Rect { x: area.x - 1, w: area.w + 2, ..area }.intersection(SCREEN);
        let mut pixels = margin.points().map(|point| self.pixels.0[point.y as usize * STRIDE + point.x as usize]);
        let first_pixel = pixels.next();
        let is_uniform = pixels.all(|pixel| Some(pixel) == first_pixel);
        drop(pixels);
        self.report_fit(is_uniform);
        if let Some(check) = &mut self.fit_check {
            check.marked_pixel_count += area.w as usize * area.h as usize;
        }
        self.fill_area(Area { x: area.x.into(), y, w: area.w.into(), h: area.h.into() }, MARKER_INDEX);
    }
}
