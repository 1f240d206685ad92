//! The rasterizer: loops that write palette indices to the framebuffer, with clipping and stencilling.
//!
//! It is a separate crate so that release builds can disable overflow checks here, and keep them in all code that
//! affects game state. Each routine clips before it computes, and the tests run with the checks enabled. Most
//! functions are `inline(always)`, so that the caller compiles them once per SIMD level.

mod brush;
mod clip;
mod convex;
mod edge_stepper;
mod fill;
mod framebuffer;
mod line;
mod paint;
mod round;
mod stamp;
mod texture;
mod tiles;

pub use brush::{Brush, MaskBrush, PixelSource, RemapBrush, RemapTable, SolidBrush, remap_pixels};
pub use clip::{Area, Clip, Interval, Stencil};
pub use convex::{AffineFunction, ConvexRegion};
pub use framebuffer::{
    Framebuffer, HEIGHT, MAX_NARROW_WIDTH, MAX_VECTOR_WIDTH, PIXEL_COUNT, STRIDE, TRANSPARENT, make_identity_table,
};
pub use round::{RoundedShape, find_circle_stamp};
pub use stamp::Stamp;
pub use texture::{FIXED_ONE, SpriteRegion, Texture};
pub use tiles::{BLOCK_SIZE, Block, TileGrid, TileMapTexture, TileSet};

/// The render target for one draw call. It copies the clip and stencil, so that they can stay in registers.
///
/// `S` is the SIMD level token, or `()` for scalar routines.
pub struct Raster<'a, S> {
    /// The SIMD level token.
    pub simd: S,
    /// The destination framebuffer.
    pub pixels: &'a mut Framebuffer,
    /// The clip rectangle.
    pub clip: Clip,
    /// The stencil pattern, applied within the clip rectangle.
    pub stencil: Stencil,
}
