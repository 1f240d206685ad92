//! Derives shadow colours and UI colours from a cart's custom palette.

use crate::{Color, Palette};

pub(crate) type Rgb = [i32; 3];

impl Palette {
    /// Returns the shadow colour of `color`. Its luma is never greater than that of `color`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// assert_eq!(Palette::DEFAULT.darker(Color::RED), Color::CRIMSON);
    /// ```
    pub fn darker(&self, color: Color) -> Color {
        let rgb = self.get_channels(color);
        let is_darker = |other: &Color| compute_luma(self.get_channels(*other)) < compute_luma(rgb);
        if self.is_default_variant() && (is_darker(&color.darker()) || color.darker() == color) {
            return color.darker();
        }
        let shade = rgb.map(|channel| channel * 3 / 5);
        // Prefer a colour at least 15% darker, because a smaller difference is not perceived as a shadow.
        let is_clearly_darker = |other: &Color| compute_luma(self.get_channels(*other)) * 100 < compute_luma(rgb) * 85;
        let find_nearest = |allowed: &dyn Fn(&Color) -> bool| {
            Color::all().filter(allowed).min_by_key(|&other| compute_color_distance(self.get_channels(other), shade))
        };
        find_nearest(&is_clearly_darker).or_else(|| find_nearest(&is_darker)).unwrap_or(color)
    }

    /// Maps each default palette colour to a colour of this palette, so that the UI stays legible.
    pub(crate) fn map_ui_colors(&self) -> [Color; Color::COUNT] {
        let colors: [Color; Color::COUNT] = std::array::from_fn(|index| Color::new(index as u8));
        if self.is_default_variant() {
            return colors;
        }
        let entries = colors.map(|color| self.get_channels(color));
        let darkest = entries.into_iter().min_by_key(|&rgb| compute_luma(rgb)).unwrap_or_default();
        let lightest = entries.into_iter().max_by_key(|&rgb| compute_luma(rgb)).unwrap_or_default();
        let (ink, white) = (Palette::DEFAULT.get_channels(Color::INK), Palette::DEFAULT.get_channels(Color::WHITE));
        colors.map(|color| {
            // Rescale to this palette's range. Otherwise a low-contrast palette would map all colours to one entry.
            let rgb = Palette::DEFAULT.get_channels(color);
            let target = std::array::from_fn(|index| {
                darkest[index]
                    + (lightest[index] - darkest[index]) * (rgb[index] - ink[index]) / (white[index] - ink[index])
            });
            Color::all().min_by_key(|&other| compute_color_distance(self.get_channels(other), target)).unwrap_or(color)
        })
    }

    /// Maps each entry of `source` to the nearest colour of this palette. An entry that is the same keeps its index.
    pub(crate) fn map_colors_from(&self, source: &Palette) -> [Color; Color::COUNT] {
        std::array::from_fn(|index| {
            let color = Color::new(index as u8);
            let target = source.get_channels(color);
            let distance = |&other: &Color| (compute_color_distance(self.get_channels(other), target), other != color);
            Color::all().min_by_key(distance).unwrap_or(color)
        })
    }

    /// Returns whether at least half of the entries equal the default palette's, so that indices keep their roles.
    fn is_default_variant(&self) -> bool {
        self.0.iter().zip(Palette::DEFAULT.0).filter(|&(&actual, default)| actual == default).count()
            >= Color::COUNT / 2
    }

    pub(crate) fn get_channels(&self, color: Color) -> Rgb {
        self.rgb(color).map(i32::from)
    }
}

/// Returns an approximate luma in `0..=2550`.
fn compute_luma([red, green, blue]: Rgb) -> i32 {
    3 * red + 6 * green + blue
}

/// Returns a perceptual distance: the weighted sum of the squared luma, red chroma and blue chroma differences.
pub(crate) fn compute_color_distance(first: Rgb, second: Rgb) -> i32 {
    let delta: Rgb = std::array::from_fn(|index| first[index] - second[index]);
    let luma = compute_luma(delta);
    3 * luma.pow(2) + 2 * (10 * delta[0] - luma).pow(2) + (10 * delta[2] - luma).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn make_cyclic_palette(colors: &[u32]) -> Palette {
        Palette(std::array::from_fn(|index| colors[index % colors.len()]))
    }

    #[test]
    fn default_palette_uses_predefined_shadows() {
        assert!(Color::all().all(|color| Palette::DEFAULT.darker(color) == color.darker()));
    }

    #[test]
    fn shadow_preserves_hue() {
        let [black, brown, pink, dark_brown, green, wine, dark_green] =
            [0x000000, 0x905838, 0xe080c0, 0x503020, 0x60c040, 0x904878, 0x307028];
        let palette = make_cyclic_palette(&[pink, green, brown, wine, black, dark_green, dark_brown]);
        let darker = |rgb| palette.0[usize::from(palette.darker(palette.color(rgb)).index())];
        assert_eq!([brown, pink, green, black].map(darker), [dark_brown, wine, dark_green, black]);
    }

    #[test]
    fn shadow_reduces_luma_except_for_darkest_color() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let palette = Palette(std::array::from_fn(|_| rng.below(1 << 24) as u32));
            let luma = |color| compute_luma(palette.get_channels(color));
            let darkest = Color::all().map(luma).min();
            assert!(
                Color::all().all(|color| luma(palette.darker(color)) < luma(color) || Some(luma(color)) == darkest)
            );
        }
    }

    #[test]
    fn ui_text_differs_from_background_in_small_palettes() {
        use Color as C;
        for colors in [&[0xe0f0c0, 0x90b070, 0x507850, 0x284030][..], &[0x403020, 0xb09060], &[0xffffff, 0x000000]] {
            let palette = make_cyclic_palette(colors);
            let ui_colors = palette.map_ui_colors();
            let displayed_rgb = |color: Color| palette.rgb(ui_colors[usize::from(color.index())]);
            for (text, background) in
                [(C::CLOUD, C::NIGHT), (C::INK, C::GOLD), (C::WHITE, C::SLATE), (C::SKY, C::NIGHT)]
            {
                assert_ne!(displayed_rgb(text), displayed_rgb(background), "{text:?} on {background:?} in {colors:x?}");
            }
        }
    }
}
