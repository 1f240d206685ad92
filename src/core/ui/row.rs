//! The rows of a menu.

use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;

use crate::Label;

/// The capacity of a formatted label in bytes, which is more than the screen's width holds in Latin letters.
const MAX_LABEL_SIZE: usize = 124;

/// One row of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    label: RowLabel<'a>,
    pub(super) value: Option<Label>,
    pub(super) adjustable: bool,
}

#[derive(Clone, Copy, Debug, Eq)]
enum RowLabel<'a> {
    Borrowed(&'a str),
    Formatted(ArrayString<MAX_LABEL_SIZE>),
}

impl RowLabel<'_> {
    /// Formats `text`. If it exceeds the capacity, it ends with an ellipsis.
    fn format(text: &dyn Display) -> Self {
        struct Writer(ArrayString<MAX_LABEL_SIZE>);

        impl Write for Writer {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                for character in text.chars() {
                    if self.0.remaining_capacity() < character.len_utf8() + '…'.len_utf8() {
                        let _ = self.0.try_push('…');
                        return Err(fmt::Error);
                    }
                    self.0.push(character);
                }
                Ok(())
            }
        }

        let mut writer = Writer(ArrayString::new());
        // On an error, the label is the text that was written before it.
        let _ = write!(writer, "{text}");
        Self::Formatted(writer.0)
    }

    fn as_str(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Formatted(text) => text,
        }
    }
}

impl PartialEq for RowLabel<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl<'a> Row<'a> {
    /// Creates a row that triggers an action. For a formatted `label`, use [`Row::formatted`].
    pub const fn action(label: &'a str) -> Self {
        Self { label: RowLabel::Borrowed(label), value: None, adjustable: false }
    }

    /// Like [`Row::action`], for any `label`. The row holds a copy of up to 120 bytes, and does not allocate.
    ///
    /// ```
    /// # use oxcade_core::ui::Row;
    /// let rows = [1, 2].map(|slot| Row::formatted(format_args!("Slot {slot}")));
    /// assert_eq!(rows[1], Row::action("Slot 2"));
    /// ```
    pub fn formatted(label: impl Display) -> Self {
        Self { label: RowLabel::format(&label), value: None, adjustable: false }
    }

    /// Creates an action row that also displays `value`, right-aligned.
    pub fn detail(label: impl Display, value: impl Display) -> Self {
        Self { value: Some(Label::new(value)), ..Self::formatted(label) }
    }

    /// Creates a row whose `value` the player adjusts with Left and Right.
    pub fn setting(label: impl Display, value: impl Display) -> Self {
        Self { adjustable: true, ..Self::detail(label, value) }
    }

    pub(super) fn label(&self) -> &str {
        self.label.as_str()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_accept_formatted_text() {
        const ROWS: [Row; 1] = [Row::action("Slot 2")];
        let slot = 2;
        let rows = [Row::formatted(format_args!("Slot {slot}")), Row::formatted(format!("Slot {slot}"))];
        assert_eq!(rows, [ROWS[0]; 2]);
        assert_eq!(Row::setting(format_args!("Slot {slot}"), 1), Row::setting("Slot 2", "1"));
    }

    #[test]
    fn label_beyond_the_capacity_ends_with_an_ellipsis() {
        assert_eq!(Row::formatted("é".repeat(60)).label(), "é".repeat(60));
        assert_eq!(Row::formatted("é".repeat(1000)).label(), "é".repeat(60) + "…");
    }
}
