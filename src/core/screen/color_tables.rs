//! Cached shadow and UI colour tables for the active palette.

use oxcade_raster::RemapTable;

use super::draw_state::IDENTITY_REMAP;
use crate::ui::{ActiveTheme, ThemeColors};
use crate::{Color, Palette};

/// Lookup tables derived from a palette. They are cached because the palette rarely changes between frames.
#[derive(Clone)]
pub(super) struct ColorTables {
    /// The current frame's palette, before any fade.
    pub(super) base_palette: Palette,
    /// The palette from which the tables were computed.
    cached_palette: Palette,
    shadows: RemapTable,
    ui_colors: [Color; Color::COUNT],
    /// The most recently used theme, and its tables.
    theme_colors: Option<(ActiveTheme, ThemeColors)>,
}

impl ColorTables {
    pub(super) fn new(palette: Palette) -> Self {
        let shadows = IDENTITY_REMAP.map(|index| palette.darker(Color::new(index)).index());
        Self {
            base_palette: palette,
            cached_palette: palette,
            shadows,
            ui_colors: palette.map_ui_colors(),
            theme_colors: None,
        }
    }

    pub(super) fn get_shadow_table(&mut self) -> RemapTable {
        self.refresh_if_stale();
        self.shadows
    }

    /// Returns the replacement for each console colour, for a cart without a theme.
    pub(super) fn get_ui_colors(&mut self) -> [Color; Color::COUNT] {
        self.refresh_if_stale();
        self.ui_colors
    }

    /// Returns the tables of `theme`, or `None` if the cart has no theme.
    pub(super) fn get_theme_colors(&mut self, theme: ActiveTheme) -> Option<ThemeColors> {
        let compute_colors = theme.theme?.functions.compute_colors;
        self.refresh_if_stale();
        self.theme_colors.take_if(|(cached_theme, _)| !cached_theme.has_same_source(theme));
        let compute_entry =
            || (theme, compute_colors(theme.get_base_colors(), theme.source_palette, &self.base_palette));
        Some(self.theme_colors.get_or_insert_with(compute_entry).1)
    }

    fn refresh_if_stale(&mut self) {
        if self.base_palette != self.cached_palette {
            *self = Self::new(self.base_palette);
        }
    }
}
