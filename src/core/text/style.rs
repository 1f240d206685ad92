//! Text styles and line breaking.

use super::accents::is_combining_accent;
use super::font::LineMeasurer;
use crate::{Color, Font, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum Align {
    Left,
    Center,
    Right,
}

/// A text style: colour, font, alignment, scale, outline, shadow and wrapping.
///
/// ```
/// # use oxcade_core::prelude::*;
/// const HEADING: Style = Style::large(Color::GOLD).centered().shadow(Color::RUST).scale(2);
/// assert_eq!(HEADING.measure("I"), Point::new(12, 20));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[must_use]
pub struct Style {
    pub(crate) color: Color,
    pub(crate) font: Font,
    pub(crate) scale: i32,
    pub(crate) shadow: Option<Color>,
    pub(crate) outline: Option<Color>,
    align: Align,
    wrap: Option<i32>,
}

impl From<Color> for Style {
    #[inline]
    fn from(color: Color) -> Self {
        Self::small(color)
    }
}

impl Style {
    /// The maximum scale, at which one font pixel covers the whole screen.
    const MAX_SCALE: i32 = crate::WIDTH;

    /// Creates a left-aligned style with the small font.
    pub const fn small(color: Color) -> Self {
        Self { color, font: Font::Small, scale: 1, shadow: None, outline: None, align: Align::Left, wrap: None }
    }

    /// Creates a left-aligned style with the large font.
    pub const fn large(color: Color) -> Self {
        Self { font: Font::Large, ..Self::small(color) }
    }

    /// Creates a left-aligned style with `font`, which may be a custom font.
    pub const fn new(font: Font, color: Color) -> Self {
        Self { font, ..Self::small(color) }
    }

    /// Sets the text colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Centres each line on `x`.
    pub const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    /// Right-aligns each line, with `x` as the exclusive right edge.
    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// Sets the integer magnification, clamped to 1 to 320.
    pub const fn scale(self, scale: i32) -> Self {
        let scale = if scale < 1 { 1 } else { scale };
        Self { scale: if scale > Self::MAX_SCALE { Self::MAX_SCALE } else { scale }, ..self }
    }

    /// Adds a drop shadow in `color`, offset by one font pixel down and to the right.
    pub const fn shadow(self, color: Color) -> Self {
        Self { shadow: Some(color), ..self }
    }

    /// Adds an outline in `color`, one font pixel wide, for legibility on any background. [`Style::measure`] excludes
    /// the outline and the shadow.
    pub const fn outline(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    /// Wraps lines at spaces to fit `width` pixels. A word wider than `width` is split.
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Returns the size of `text` in pixels, from the cap line of its first line to the baseline of its last.
    pub fn measure(self, text: &str) -> Point {
        let mut width = 0;
        let mut height = self.font.height() - self.font.line_height();
        for line in self.lines(text) {
            width = width.max(self.font.width(line));
            height = height.saturating_add(self.font.line_height());
        }
        Point::new(width, height) * self.scale
    }

    /// Returns the lines of `text` after splitting at newlines and wrapping.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// assert!(Style::small(Color::WHITE).wrap(40).lines("one two three\nfour").eq(["one two", "three", "four"]));
    /// ```
    pub fn lines(self, text: &str) -> impl Iterator<Item = &str> {
        text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph.trim_end_matches('\r'));
            std::iter::from_fn(move || {
                let (line, after) = self.break_line(rest?);
                rest = Some(after).filter(|after| !after.is_empty());
                Some(line)
            })
        })
    }

    fn break_line(self, text: &str) -> (&str, &str) {
        let Some(max_width) = self.wrap.map(|width| i64::from(width / self.scale)) else { return (text, "") };
        let mut measurer = LineMeasurer::new(self.font);
        let mut last_space = None;
        // The byte index of the last base character, so that a break never separates it from a combining accent.
        let mut start = 0;
        for (index, character) in text.char_indices() {
            if character == ' ' && index > 0 {
                last_space = Some(index);
            }
            measurer.push_char(character);
            if !is_combining_accent(character) {
                start = index;
            }
            if measurer.width() > max_width && start > 0 {
                let (line, rest) = text.split_at(last_space.unwrap_or(start));
                return (line.trim_end_matches(' '), rest.trim_start_matches(' '));
            }
        }
        (text, "")
    }

    /// Returns whether the style uses a built-in font with no wrapping, shadow or outline.
    #[inline]
    pub(crate) fn is_single_pass(self) -> bool {
        self.wrap.is_none() && self.shadow.is_none() && self.outline.is_none() && !matches!(self.font, Font::Own(_))
    }

    /// Returns the distance in pixels from the left edge of `line` to its anchor `x`.
    #[inline]
    pub(crate) fn compute_alignment_offset(self, line: &str) -> i64 {
        let width = || i64::from(self.font.width(line)) * i64::from(self.scale);
        match self.align {
            Align::Left => 0,
            Align::Center => width() / 2,
            Align::Right => width(),
        }
    }
}
