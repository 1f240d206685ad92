//! Derives a replacement for each of the console's colours from the three colours of a theme.
//!
//! Widgets and pages name colours of the default palette, and each name has a role: `NIGHT` is a panel, `GOLD` the
//! selection, and so on. Text and fills have separate tables, since `INK` is both a background and the text on `GOLD`.

use crate::palette_mapping::{Rgb, compute_color_distance};
use crate::{Color, Palette};

/// The contrast ratio, in percent, that text needs against its background.
const MIN_TEXT_CONTRAST: i32 = 300;
/// The same for borders and disabled text.
const MIN_BORDER_CONTRAST: i32 = 140;

/// The arguments of [`Theme::colors`](super::Theme::colors).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BaseColors {
    pub(crate) background: Color,
    pub(crate) text: Color,
    pub(crate) accent: Color,
}

impl BaseColors {
    pub(super) fn is_light(self, palette: &Palette) -> bool {
        compute_luminance(palette, self.background) > compute_luminance(palette, self.text)
    }
}

/// Tables whose values are entries of the current frame's palette.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThemeColors {
    /// Indexed by a console colour that fills a shape.
    pub(crate) fills: [Color; Color::COUNT],
    /// Indexed by a console colour of text.
    pub(crate) text: [Color; Color::COUNT],
    /// Indexed by a colour of the theme's own sprite.
    pub(crate) art: [Color; Color::COUNT],
}

impl ThemeColors {
    /// Computes the tables for a frame with `palette`, from `colors` that are entries of `source_palette`.
    pub(super) fn new(colors: Option<BaseColors>, source_palette: &Palette, palette: &Palette) -> Self {
        let art = palette.map_colors_from(source_palette);
        let default_colors = palette.map_ui_colors();
        let mut tables = Self { fills: default_colors, text: default_colors, art };
        if let Some(BaseColors { background, text, accent }) = colors {
            let [background, text, accent] = [background, text, accent].map(|color| art[usize::from(color.index())]);
            tables.assign_roles(&RolePicker::new(palette, background, text), accent);
        }
        tables
    }

    fn assign_roles(&mut self, picker: &RolePicker, accent: Color) {
        use Color as C;
        let &RolePicker { palette, background, text, .. } = picker;
        let contrast = |first, second| compute_contrast(palette, first, second);
        let blend =
            |target: Color, percent| mix(palette.get_channels(background), palette.get_channels(target), percent);
        let default_rgb = |color| Palette::DEFAULT.get_channels(color);
        let accent = if palette.rgb(accent) == palette.rgb(background) { text } else { accent };
        let accent_text = if contrast(accent, background) >= picker.min_contrast { accent } else { text };
        let on_accent = if contrast(background, accent) >= contrast(text, accent) { background } else { text };
        let is_light = compute_luminance(palette, background) > compute_luminance(palette, text);
        let extreme = if is_light { [u8::MAX.into(); 3] } else { [0; 3] };
        let recess = picker.pick_fill(mix(palette.get_channels(background), extreme, 45), &[]);
        let raised = picker.pick_fill(blend(text, 12), &[]);
        let border = picker.pick_text(blend(text, 35), MIN_BORDER_CONTRAST);

        let mut assign = |names: &[Color], fill: Color, text: Color| {
            for name in names {
                self.fills[usize::from(name.index())] = fill;
                self.text[usize::from(name.index())] = text;
            }
        };
        assign(&[C::INK], recess, on_accent);
        assign(&[C::NIGHT, C::NAVY], background, background);
        assign(&[C::DUSK], raised, raised);
        assign(&[C::RUST], raised, on_accent);
        assign(&[C::SLATE], picker.pick_tint(blend(text, 28), &[background, recess]), border);
        assign(&[C::PLUM], picker.pick_tint(blend(accent, 30), &[background, recess]), text);
        assign(&[C::CLOUD, C::WHITE], text, text);
        assign(&[C::GOLD], accent, accent_text);
        assign(&[C::CREAM, C::SKY], accent_text, accent_text);
        for (name, target) in [
            (C::STEEL, blend(text, 58)),
            (C::MIST, blend(text, 78)),
            (C::SAND, blend(accent_text, 70)),
            (C::CORAL, default_rgb(if is_light { C::CRIMSON } else { C::CORAL })),
            (C::LIME, default_rgb(if is_light { C::MOSS } else { C::LIME })),
        ] {
            let color = picker.pick_text(target, picker.min_contrast);
            assign(&[name], color, color);
        }
        for (name, target) in
            [(C::TEAL, blend(text, 42)), (C::CRIMSON, mix(palette.get_channels(background), default_rgb(C::RED), 55))]
        {
            assign(&[name], picker.pick_fill(target, &[background, recess]), text);
        }
    }
}

/// Finds the palette entries that are near a target and keep text legible.
struct RolePicker<'a> {
    palette: &'a Palette,
    background: Color,
    text: Color,
    /// [`MIN_TEXT_CONTRAST`], or less if the theme's own text has less.
    min_contrast: i32,
}

impl<'a> RolePicker<'a> {
    fn new(palette: &'a Palette, background: Color, text: Color) -> Self {
        let contrast = |color: &Color| compute_contrast(palette, *color, background);
        // A scene's palette may have one nearest entry for both colours.
        let is_legible = contrast(&text) >= MIN_BORDER_CONTRAST;
        let text = if is_legible { text } else { Color::all().max_by_key(contrast).unwrap_or(text) };
        Self { palette, background, text, min_contrast: contrast(&text).min(MIN_TEXT_CONTRAST) }
    }

    /// Returns the entry nearest to `target` that has `min_contrast` against the background.
    fn pick_text(&self, target: Rgb, min_contrast: i32) -> Color {
        let is_legible = |color| compute_contrast(self.palette, color, self.background) >= min_contrast;
        self.find_nearest(target, &is_legible).unwrap_or(self.text)
    }

    /// Returns the entry nearest to `target` on which text is legible, and that looks unlike each of `excluded`.
    fn pick_fill(&self, target: Rgb, excluded: &[Color]) -> Color {
        let is_allowed = |color| {
            compute_contrast(self.palette, color, self.text) >= self.min_contrast
                && excluded.iter().all(|&other| self.palette.rgb(other) != self.palette.rgb(color))
        };
        self.find_nearest(target, &is_allowed).unwrap_or(self.background)
    }

    /// Like [`Self::pick_fill`], for a fill that may blend into the background but must not be an unrelated colour.
    fn pick_tint(&self, target: Rgb, excluded: &[Color]) -> Color {
        let distance = |&color: &Color| compute_color_distance(self.palette.get_channels(color), target);
        std::cmp::min_by_key(self.pick_fill(target, excluded), self.background, distance)
    }

    fn find_nearest(&self, target: Rgb, is_allowed: &dyn Fn(Color) -> bool) -> Option<Color> {
        let distance = |&color: &Color| compute_color_distance(self.palette.get_channels(color), target);
        Color::all().filter(|&color| is_allowed(color)).min_by_key(distance)
    }
}

fn mix(from: Rgb, to: Rgb, percent: i32) -> Rgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * percent / 100)
}

/// Returns the relative luminance of `color` with a gamma of 2, in `0..=65025`.
fn compute_luminance(palette: &Palette, color: Color) -> i32 {
    let [red, green, blue] = palette.get_channels(color);
    (21 * red * red + 72 * green * green + 7 * blue * blue) / 100
}

/// Returns the contrast ratio of two colours in percent, from 100 to 2100, as WCAG defines it.
pub(super) fn compute_contrast(palette: &Palette, first: Color, second: Color) -> i32 {
    const FLARE: i32 = 65025 / 20;
    let [first, second] = [first, second].map(|color| compute_luminance(palette, color) + FLARE);
    100 * first.max(second) / first.min(second)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn backdrop_and_key_caps_never_take_an_unrelated_color() {
        let mut palette = Palette([0x3b2a20; Color::COUNT]);
        palette.0[..3].copy_from_slice(&[0xf4e4bc, 0xb0263f, 0xc890f0]);
        let colors = BaseColors { background: Color::new(0), text: Color::new(3), accent: Color::new(1) };
        let get_fill = |palette: &Palette| {
            let fills = ThemeColors::new(Some(colors), palette, palette).fills;
            palette.0[usize::from(fills[usize::from(Color::SLATE.index())].index())]
        };
        assert_eq!(get_fill(&palette), 0xf4e4bc);
        palette.0[4] = 0xc8b088;
        assert_eq!(get_fill(&palette), 0xc8b088);
    }

    #[test]
    fn text_contrasts_with_its_fill_in_random_themes_and_palettes() {
        use Color as C;
        let mut rng = Rng::new(1);
        for _ in 0..100 {
            let [source, scene] = [(); 2].map(|()| Palette(std::array::from_fn(|_| rng.below(1 << 24) as u32)));
            let colors = BaseColors { background: C::new(0), text: C::new(1), accent: C::new(2) };
            for palette in [source, scene] {
                let tables = ThemeColors::new(Some(colors), &source, &palette);
                let contrast = |text: Color, fill: Color| {
                    let [text, fill] = [text, fill].map(|color| usize::from(color.index()));
                    compute_contrast(&palette, tables.text[text], tables.fills[fill])
                };
                let expected = contrast(C::CLOUD, C::NIGHT).min(MIN_TEXT_CONTRAST);
                assert!(expected >= MIN_BORDER_CONTRAST);
                for text in [C::STEEL, C::MIST, C::CREAM, C::GOLD, C::SKY, C::CORAL, C::LIME, C::SAND] {
                    assert!(contrast(text, C::NIGHT) >= expected, "{text:?} in {palette:x?}");
                }
                for fill in [C::INK, C::DUSK, C::SLATE, C::TEAL, C::PLUM, C::NAVY, C::CRIMSON] {
                    assert!(contrast(C::WHITE, fill) >= expected, "{fill:?} in {palette:x?}");
                }
                // The worst accent lies midway between the background and the text.
                assert!((contrast(C::INK, C::GOLD) + 2).pow(2) >= 100 * contrast(C::CLOUD, C::NIGHT));
            }
        }
    }
}
