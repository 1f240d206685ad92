//! The camera, clip, dither and remap state that the `with_` methods set, in the rasterizer's representation.

use oxcade_raster::{Clip, RemapTable, Stencil, make_identity_table};

use crate::Color;

pub(super) const IDENTITY_REMAP: RemapTable = make_identity_table();

/// The settings that apply to every draw call.
#[derive(Clone, Copy)]
pub(super) struct DrawState {
    /// The translation added to every coordinate. It is 64-bit so that the sum cannot overflow.
    pub(super) offset: (i64, i64),
    pub(super) clip: Clip,
    pub(super) stencil: Stencil,
    pub(super) remap: Remap,
}

impl DrawState {
    pub(super) const DEFAULT: DrawState = DrawState {
        offset: (0, 0),
        clip: Clip::SCREEN,
        stencil: Stencil::NONE,
        remap: Remap { table: IDENTITY_REMAP, is_active: false },
    };

    /// Converts the world coordinates `x`, `y` to screen coordinates.
    #[inline]
    pub(super) fn world_to_screen(&self, x: i32, y: i32) -> (i64, i64) {
        (self.offset.0.wrapping_add(x.into()), self.offset.1.wrapping_add(y.into()))
    }

    /// Returns whether neither a remap nor a dither is active.
    #[inline]
    pub(super) fn has_no_effects(&self) -> bool {
        !self.remap.is_active && self.stencil == Stencil::NONE
    }

    #[inline]
    pub(super) fn resolve_color(&self, color: Color) -> u8 {
        self.remap.table[usize::from(color.index())]
    }

    /// Returns the remap table, or `None` if no remap is active.
    #[inline]
    pub(super) fn get_active_remap(&self) -> Option<&RemapTable> {
        self.remap.is_active.then_some(&self.remap.table)
    }
}

/// A colour substitution table.
#[derive(Clone, Copy)]
pub(super) struct Remap {
    pub(super) table: RemapTable,
    /// When false, `table` is the identity and sprite drawing skips the lookup.
    pub(super) is_active: bool,
}
