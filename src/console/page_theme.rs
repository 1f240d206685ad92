//! Decides which theme the top page has, and which of its fonts fit that page.

use oxcade_core::runtime_api::{ActiveTheme, ContextRuntimeExt, ScreenRuntimeExt};
use oxcade_core::{Prefs, Screen};

use crate::brand::find_only_cart;
use crate::mode::Mode;
use crate::pages::{Page, PageStack};
use crate::services::Services;

/// Gives the services the theme of the running cart, or of the only cart, with the fonts that fit the top page.
///
/// It runs before each update and each frame, so a click hits what the player sees. A page that has lost a font does
/// not regain it while it stays on top, so its layout does not change back and forth with its content.
pub(crate) fn select_page_theme(mode: &Mode, pages: &mut PageStack, services: &mut Services) {
    let info = mode.run().map(|run| run.info()).or_else(|| find_only_cart(&services.carts));
    let mut theme = info.map_or_else(ActiveTheme::default, |info| ActiveTheme::new(info, info.revision));
    let is_same_page = pages.mark_top_as_fitted();
    // The replay viewer draws a cart's frame, and its controls are an overlay.
    if let Some(page) = pages.top().filter(|page| page.timeline().is_none()) {
        if is_same_page && services.theme().has_same_source(theme) {
            theme = services.theme();
        }
        theme = theme.fit_fonts(&get_page_prefs(Some(page), services), &mut |screen: &mut Screen| {
            services.ctx.set_theme(screen.theme());
            page.draw(services, screen);
        });
    }
    services.ctx.set_theme(theme);
}

/// Returns the preferences with which `page` is drawn, or the picker if it is `None`.
pub(crate) fn get_page_prefs(page: Option<&dyn Page>, services: &Services) -> Prefs {
    let prefs = *services.ctx.input().prefs();
    if page.is_some_and(Page::shows_cart_bindings) {
        return prefs;
    }
    // Menus always respond to the default bindings, so their prompts name those.
    Prefs { names: services.get_active_device().get_hint_labels(&Default::default()), ..prefs }
}
