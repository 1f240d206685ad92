//! A cart's theme: the fonts, colours, panel and sounds of its widgets and of the console's pages.

use super::Menu;
use super::theme_colors::{BaseColors, ThemeColors};
use crate::screen::{FitTrial, check_fit};
use crate::text::Typeface;
use crate::{Color, Font, Info, Palette, Prefs, Rect, Screen, Sound, Sprite, Style};

/// The look and sound of [`ui`](crate::ui) and of the console's pages. Each part is optional. Declare it as a
/// `static`, and pass it to [`Info::theme`].
///
/// ```
/// # use oxcade_core::prelude::*;
/// static FRAME: Sprite = Sprite::art("uuu\nufu\nuuu");
/// static CLICK: Sound = Sound::new("step=2 triangle c5");
/// static THEME: ui::Theme = ui::Theme::new()
///     .colors(Color::CREAM, Color::BARK, Color::CRIMSON)
///     .panel(&FRAME, 1)
///     .sounds(&[(&ui::MOVE, &CLICK)]);
/// const INFO: Info = Info::new("quest", "Quest").theme(&THEME);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Theme {
    font: Option<ThemeFont>,
    heading_font: Option<ThemeFont>,
    colors: Option<BaseColors>,
    /// The nine-slice sprite, and the size of its corners in pixels.
    pub(crate) panel: Option<(&'static Sprite, i32)>,
    sounds: &'static [(&'static Sound, &'static Sound)],
    /// The first revision that uses this theme, and the theme of earlier revisions.
    predecessor: Option<(u32, &'static Theme)>,
    pub(crate) functions: &'static ThemeFunctions,
}

/// The code that only a theme needs. It is reached through these pointers, so a cart without one does not link it.
#[derive(Debug)]
pub(crate) struct ThemeFunctions {
    pub(crate) compute_colors: fn(Option<BaseColors>, &Palette, &Palette) -> ThemeColors,
    pub(crate) draw_text: fn(&mut Screen, &str, i32, i32, Style),
    pub(crate) draw_nine_slice: fn(&mut Screen, &Sprite, i32, Rect),
    fit_fonts: fn(ActiveTheme, &Prefs, FitTrial) -> ActiveTheme,
}

#[derive(Clone, Copy, Debug)]
enum ThemeFont {
    BuiltIn(Font),
    /// A copy of a custom font, with the fallback to the built-in glyphs enabled.
    Own(Typeface),
}

impl ThemeFont {
    const fn new(font: Font) -> Self {
        match font {
            Font::Own(typeface) => Self::Own(Typeface { has_fallback: true, ..*typeface }),
            built_in => Self::BuiltIn(built_in),
        }
    }

    const fn get_font(&'static self) -> Font {
        match self {
            Self::BuiltIn(font) => *font,
            Self::Own(typeface) => Font::Own(typeface),
        }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

impl Theme {
    /// Creates a theme that changes nothing.
    pub const fn new() -> Self {
        let functions = &ThemeFunctions {
            compute_colors: ThemeColors::new,
            draw_text: Screen::draw_themed_text,
            draw_nine_slice: Screen::draw_nine_slice,
            fit_fonts: ActiveTheme::find_fitting_fonts,
        };
        Self { font: None, heading_font: None, colors: None, panel: None, sounds: &[], predecessor: None, functions }
    }

    /// Sets the `font` of all text. A character that it lacks is drawn in a built-in font.
    pub const fn font(self, font: Font) -> Self {
        Self { font: Some(ThemeFont::new(font)), ..self }
    }

    /// Sets a separate `font` for headings and text fields.
    pub const fn heading_font(self, font: Font) -> Self {
        Self { heading_font: Some(ThemeFont::new(font)), ..self }
    }

    /// Sets the colours of a panel's `background`, of `text`, and the `accent` of headings and of the selected row.
    ///
    /// They are entries of [`Info::palette`]. In a frame with another palette, the nearest entries replace them.
    pub const fn colors(self, background: Color, text: Color, accent: Color) -> Self {
        Self { colors: Some(BaseColors { background, text, accent }), ..self }
    }

    /// Draws panels from the nine slices of `sprite`. Its corners are `border` pixels square, and the rest is tiled.
    ///
    /// # Panics
    /// If `border` is negative. Drawing a panel panics unless `sprite` is wider and taller than two borders.
    pub const fn panel(self, sprite: &'static Sprite, border: i32) -> Self {
        assert!(border >= 0, "a panel's border must not be negative");
        Self { panel: Some((sprite, border)), ..self }
    }

    /// Replaces sounds: each of the `pairs` is one of `ui`'s, such as [`ui::MOVE`](super::MOVE), and its replacement.
    pub const fn sounds(self, pairs: &'static [(&'static Sound, &'static Sound)]) -> Self {
        Self { sounds: pairs, ..self }
    }

    /// Applies this theme from the cart's `revision` on, and `previous` in replays of earlier revisions.
    ///
    /// A released cart needs it to change its font, which decides what a click hits and where a dialogue's pages end.
    pub const fn since(self, revision: u32, previous: &'static Theme) -> Self {
        Self { predecessor: Some((revision, previous)), ..self }
    }

    /// Returns the height of a menu's row in pixels. It exceeds [`Menu::ROW_HEIGHT`] if the font is taller than 7.
    pub const fn row_height(&'static self) -> i32 {
        compute_row_height(self.get_font())
    }

    const fn get_font(&'static self) -> Font {
        if let Some(font) = &self.font { font.get_font() } else { Font::Small }
    }

    fn get_heading_font(&'static self) -> Font {
        self.heading_font.as_ref().or(self.font.as_ref()).map_or(Font::Large, ThemeFont::get_font)
    }
}

/// Returns the number of rows that widgets reserve below the baseline of `font`.
pub(super) const fn compute_descent(font: Font) -> i32 {
    if font.height() < 9 { 2 } else { font.height() / 3 }
}

const fn compute_row_height(font: Font) -> i32 {
    let height = font.height() + compute_descent(font) + 3;
    if height < Menu::ROW_HEIGHT { Menu::ROW_HEIGHT } else { height }
}

/// The theme of a screen or a context, with the fonts that are in effect. The default is the console's own look.
#[derive(Clone, Copy, Debug)]
pub struct ActiveTheme {
    pub(crate) theme: Option<&'static Theme>,
    /// The palette that the theme's colours and sprites refer to.
    pub(crate) source_palette: &'static Palette,
    /// The font that replaces [`Font::Small`].
    pub font: Font,
    /// The font that replaces [`Font::Large`].
    pub heading_font: Font,
}

impl Default for ActiveTheme {
    fn default() -> Self {
        Self { theme: None, source_palette: &Palette::DEFAULT, font: Font::Small, heading_font: Font::Large }
    }
}

impl ActiveTheme {
    /// Returns the theme that the cart `info` has in `revision`.
    pub fn new(info: &Info, revision: u32) -> Self {
        let Some(mut theme) = info.theme else { return Self::default() };
        while let Some((first_revision, previous)) = theme.predecessor
            && revision < first_revision
        {
            theme = previous;
        }
        let (font, heading_font) = (theme.get_font(), theme.get_heading_font());
        Self { theme: Some(theme), source_palette: info.palette, font, heading_font }
    }

    /// Returns whether `other` comes from the same [`Theme`] and palette, whichever fonts are in effect.
    pub fn has_same_source(self, other: Self) -> bool {
        self.theme.map(std::ptr::from_ref) == other.theme.map(std::ptr::from_ref)
            && std::ptr::eq(self.source_palette, other.source_palette)
    }

    /// Returns this theme with the built-in fonts.
    #[must_use]
    pub fn without_fonts(self) -> Self {
        Self { font: Font::Small, heading_font: Font::Large, ..self }
    }

    /// Returns the height of a menu's row, in pixels.
    pub fn row_height(self) -> i32 {
        compute_row_height(self.font)
    }

    /// Returns `style` with its built-in font replaced, as it is drawn. Use it to measure text.
    pub fn resolve_style(self, mut style: Style) -> Style {
        style.font = match style.font {
            Font::Small => self.font,
            Font::Large => self.heading_font,
            own => own,
        };
        style
    }

    /// Returns the cart's palette if the theme refers to it: by its colours, its panel or a coloured font.
    pub fn get_palette(self) -> Option<&'static Palette> {
        let theme = self.theme?;
        let is_colored = |font| matches!(font, Some(ThemeFont::Own(Typeface { colored: true, .. })));
        let has_colored_font = is_colored(theme.font) || is_colored(theme.heading_font);
        (theme.colors.is_some() || theme.panel.is_some() || has_colored_font).then_some(self.source_palette)
    }

    /// Returns whether the text is darker than the background.
    pub fn is_light(self) -> bool {
        self.get_base_colors().is_some_and(|colors| colors.is_light(self.source_palette))
    }

    /// Returns the size of the corners of the nine-slice panel, in pixels, or 0 if there is none.
    pub fn get_panel_border(self) -> i32 {
        self.theme.and_then(|theme| theme.panel).map_or(0, |(_, border)| border)
    }

    /// Returns this theme with as many of its fonts as fit what `draw` draws for a player with `prefs`.
    ///
    /// `draw` runs on a scratch screen, once for each candidate. Text fits if it is not clipped or covered, and
    /// crosses no edge of what lies under it.
    #[must_use]
    pub fn fit_fonts(self, prefs: &Prefs, draw: FitTrial) -> Self {
        self.theme.map_or(self, |theme| (theme.functions.fit_fonts)(self, prefs, draw))
    }

    fn find_fitting_fonts(mut self, prefs: &Prefs, draw: FitTrial) -> Self {
        while (self.font, self.heading_font) != (Font::Small, Font::Large) && !check_fit(self, prefs, draw) {
            self = match self.theme {
                Some(_) if self.font != Font::Small && self.heading_font != self.font => {
                    Self { heading_font: self.font, ..self }
                }
                Some(theme) if self.font != Font::Small => {
                    Self { font: Font::Small, heading_font: theme.get_heading_font(), ..self }
                }
                _ => self.without_fonts(),
            };
        }
        self
    }

    pub(crate) fn get_base_colors(self) -> Option<BaseColors> {
        self.theme?.colors
    }

    /// Returns the theme's replacement for `sound`, or else `sound`.
    pub(crate) fn resolve_sound(self, sound: &'static Sound) -> &'static Sound {
        let pairs = self.theme.map_or(&[][..], |theme| theme.sounds);
        pairs.iter().find(|pair| std::ptr::eq(pair.0, sound)).map_or(sound, |pair| pair.1)
    }
}
