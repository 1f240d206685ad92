//! A cart's palettes: reading or gathering their colours, assigning their slots, and quantizing images to them.

mod arrange;
mod distance;
mod file;
mod gather;
mod plan;
mod quantize;
mod report;
#[cfg(test)]
mod tests;

pub use file::{is_text_palette, read_palette_file};
pub use gather::PaletteArt;
pub use plan::{ColorSource, PalettePlan, plan_palettes};
pub use quantize::{COLOR_COUNT, Palette};
pub use report::MergeReport;
