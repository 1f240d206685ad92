//! Screen operations that are available to the runtime but not to carts.

use super::{DrawCall, DrawState, PIXEL_COUNT, PixelProvenance, Screen, TraceDetail, UiScope};
use crate::ui::ActiveTheme;
use crate::{Color, Palette, Prefs};

/// The [`Screen`] methods that only the runtime calls.
pub trait ScreenRuntimeExt {
    /// Starts a new frame: resets the pixels, palette, theme and draw state, and sets `prefs`.
    fn reset(&mut self, prefs: &Prefs);
    /// Replaces the preferences, so that console overlays can use different control names than the cart.
    fn set_prefs(&mut self, prefs: &Prefs);
    /// Returns the theme of the current frame.
    fn theme(&self) -> ActiveTheme;
    /// Sets the theme of the current frame.
    fn set_theme(&mut self, theme: ActiveTheme);
    /// Opens a scope in which the theme replaces the console's colours and fonts.
    fn apply_theme(&mut self) -> UiScope<'_>;
    /// Makes [`ActiveTheme::fit_fonts`] reject the current fonts unless `fits` is true. It has no other effect.
    fn require_fit(&mut self, fits: bool);
    /// Runs `draw` and returns the source location of the last call that wrote each pixel.
    fn trace_pixels(&mut self, draw: impl FnOnce(&mut Screen)) -> PixelProvenance;
    /// Runs `draw` and returns its draw calls in order, recorded at the level `detail`.
    fn trace_calls(&mut self, detail: TraceDetail, draw: impl FnOnce(&mut Screen)) -> Vec<DrawCall>;
}

impl ScreenRuntimeExt for Screen {
    fn reset(&mut self, prefs: &Prefs) {
        self.draw_state = DrawState::DEFAULT;
        self.prefs = *prefs;
        self.seat_names = None;
        self.player_count = 1;
        self.theme = ActiveTheme::default();
        self.set_palette(Palette::DEFAULT);
        self.pixels.0[..PIXEL_COUNT].fill(Color::INK.index());
    }

    fn set_prefs(&mut self, prefs: &Prefs) {
        self.prefs = *prefs;
    }

    fn theme(&self) -> ActiveTheme {
        self.theme
    }

    fn set_theme(&mut self, theme: ActiveTheme) {
        self.theme = theme;
    }

    fn apply_theme(&mut self) -> UiScope<'_> {
        self.open_ui_scope()
    }

    fn require_fit(&mut self, fits: bool) {
        self.report_fit(fits);
    }

    fn trace_pixels(&mut self, draw: impl FnOnce(&mut Screen)) -> PixelProvenance {
        self.record_provenance(draw)
    }

    fn trace_calls(&mut self, detail: TraceDetail, draw: impl FnOnce(&mut Screen)) -> Vec<DrawCall> {
        self.record_calls(detail, draw)
    }
}
