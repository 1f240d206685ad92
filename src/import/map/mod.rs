//! Imports Tiled maps and LDtk projects into one model: tiles, layers of one tile per cell, and objects.
//!
//! What the console cannot do while drawing, such as tinting, scaling and stacking tiles, is done here, and the results
//! become further tiles.

mod budget;
mod document;
mod ldtk;
mod loader;
mod model;
mod properties;
mod resample;
mod runs;
#[cfg(test)]
mod tests;
mod tile_list;
mod tiled;

pub use ldtk::LevelSelection;
pub use model::{DrawItem, IntPair, Layer, Level, Map, Object, Tile, TiledMap, World};
pub use properties::{Properties, PropertyData};
