//! Imports fonts from a TTF, OTF or BDF file, or from a glyph sheet.

mod bdf;
mod model;
mod opentype;
mod sheet;

pub use bdf::read_bdf;
pub use model::{Font, Glyph};
pub use opentype::{FONT_SIZES, OpenTypeOptions, read_opentype};
pub use sheet::{SheetLayout, read_sheet};
