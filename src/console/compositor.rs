//! Composes a frame from the mode, the top page and the toast strip.

use oxcade_core::runtime_api::ScreenRuntimeExt;
use oxcade_core::{Color, HEIGHT, Rect, SCREEN, Screen, WIDTH};

use crate::hud;
use crate::mode::Mode;
use crate::page_theme::get_page_prefs;
use crate::pages::PageStack;
use crate::services::Services;
use crate::toasts::{TOAST_HEIGHT, draw_toast};

/// The height of the row of prompts at the bottom of a menu, including its key caps.
const PROMPT_ROW_HEIGHT: i32 = 15;

#[derive(Default)]
pub(crate) struct Framebuffers {
    pub(crate) output: Screen,
    /// Holds a cart's frame before it is dimmed or copied into the picker.
    pub(crate) scratch: Screen,
}

impl Framebuffers {
    /// Draws the mode and the top page into the output.
    pub(crate) fn compose_frame(&mut self, mode: &mut Mode, pages: &PageStack, services: &Services) {
        let Self { output, scratch } = self;
        let prefs = services.ctx.input().prefs();
        let Some(page) = pages.top() else {
            match mode {
                Mode::Local(game) => game.draw(output),
                Mode::Network(game) => game.draw(prefs, output),
                Mode::Picker(picker) => {
                    output.reset(&get_page_prefs(None, services));
                    picker.draw(services, output, scratch, true);
                }
            }
            return;
        };
        // The replay viewer draws the whole frame itself.
        if page.timeline().is_some() {
            return page.draw(services, output);
        }
        output.reset(&get_page_prefs(Some(page), services));
        output.set_theme(services.theme());
        if let Some(palette) = services.theme().get_palette() {
            output.set_palette(*palette);
        }
        let output = &mut *output.apply_theme();
        output.clear(Color::INK);
        hud::with_dimming(output, |output| draw_backdrop(mode, services, output, scratch));
        page.draw(services, output);
    }

    /// Draws a match's connection warning or the current toast over the output.
    pub(crate) fn draw_toast_strip(&mut self, mode: &Mode, pages: &PageStack, services: &Services, area: Rect) {
        let warning = mode.as_network().and_then(|game| game.get_connection_warning()).filter(|_| pages.is_empty());
        let (line, color, has_more) = match (warning, services.toasts.get_current_line()) {
            (Some(warning), _) => (warning, Color::CORAL, false),
            (None, Some(line)) => (line, Color::WHITE, services.toasts.has_waiting_line()),
            (None, None) => return,
        };
        hud::draw_overlay(&mut self.output, &mut |screen| draw_toast(screen, area, line, color, has_more));
    }
}

/// Draws what lies under a page.
fn draw_backdrop(mode: &mut Mode, services: &Services, output: &mut Screen, scratch: &mut Screen) {
    match mode {
        Mode::Local(game) => game.run().draw(scratch),
        Mode::Network(game) if game.run().is_some() => game.draw(services.ctx.input().prefs(), scratch),
        _ if services.has_single_cart() => return,
        Mode::Network(game) => return game.backdrop.draw(services, output, scratch, false),
        Mode::Picker(picker) => return picker.draw(services, output, scratch, false),
    }
    output.copy(scratch, SCREEN, 0, 0);
}

/// Returns the strip for toasts, which covers no heading and no board: the status bar of a game that is on screen, and
/// otherwise the row of prompts at the bottom.
pub(crate) fn locate_toast_strip(mode: &Mode, pages: &PageStack) -> Rect {
    let run = if pages.is_empty() { mode.run() } else { pages.replay_timeline().map(|timeline| timeline.run()) };
    let info = run.filter(|run| !run.cart().is_title()).map(|run| run.info());
    let bottom_strip = |height| Rect::new(0, HEIGHT - height, WIDTH, height);
    match info.map(|info| (info.toast_row, info.score_at_bottom)) {
        Some((Some(y), _)) => Rect::new(0, y.clamp(0, HEIGHT - TOAST_HEIGHT), WIDTH, TOAST_HEIGHT),
        Some((None, false)) => Rect::new(0, 0, WIDTH, TOAST_HEIGHT),
        Some((None, true)) => bottom_strip(hud::BADGE_AREA.h),
        None => bottom_strip(PROMPT_ROW_HEIGHT),
    }
}
