//! Fonts and text layout: measurement, alignment and wrapping.

pub mod accents;
mod fallback;
mod font;
mod glyph;
mod serialize;
mod style;
mod truncate;
mod typeface;
mod vietnamese;

pub use font::Font;
pub(crate) use glyph::{GLYPH_ROWS, ROWS_ABOVE_CAPS};
pub use style::Style;
pub use typeface::{GlyphMetrics, Typeface};
