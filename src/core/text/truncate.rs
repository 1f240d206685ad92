//! Truncation of text to a maximum width.

use std::fmt::Display;

use super::Font;
use super::accents::is_combining_accent;
use super::font::LineMeasurer;

impl Font {
    /// Returns `text`, truncated with an ellipsis if it is wider than `width` pixels.
    ///
    /// ```
    /// assert_eq!(oxcade_core::Font::Small.fitted("Wednesday", 30).to_string(), "Wedn…");
    /// ```
    pub fn fitted(self, text: &str, width: i32) -> impl Display + '_ {
        std::fmt::from_fn(move |formatter| {
            if self.width(text) <= width {
                return formatter.write_str(text);
            }
            let max_width = i64::from(width) - i64::from(self.width('…')) - 1;
            let mut measurer = LineMeasurer::new(self);
            let overflows = |&(_, character): &(usize, char)| {
                measurer.push_char(character);
                measurer.width() > max_width && !is_combining_accent(character)
            };
            write!(formatter, "{}…", &text[..text.char_indices().find(overflows).map_or(text.len(), |(end, _)| end)])
        })
    }
}
