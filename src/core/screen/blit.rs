//! Drawing of sprites and tile maps.

use oxcade_raster::{Area, PixelSource, Raster, RemapTable, SpriteRegion, TileGrid, TileMapTexture};

use super::dispatch::dispatch_short;
use super::trace::trace_call;
use super::{DrawState, Screen, on_raster};
use crate::sprite::Bitmap;
use crate::{Pose, Rect, Sprite, TileMap};

impl Screen {
    /// Draws `sprite` with its top left corner at `x`, `y`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static FLAG: Sprite = Sprite::art("a.");
    /// screen.sprite(&FLAG, 10, 0);
    /// assert_eq!([screen.get_pixel(10, 0), screen.get_pixel(11, 0)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        trace_call!(self, "sprite", size = sprite.size(), x, y);
        self.blit(sprite, x, y, Pose::UPRIGHT);
    }

    /// Draws `sprite` flipped, rotated or scaled by `pose`, with the top left corner of the result at `x`, `y`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static FLAG: Sprite = Sprite::art("a.");
    /// screen.sprite_with(&FLAG, 0, 0, Pose::UPRIGHT.flip_x(true).scale(3));
    /// assert_eq!([screen.get_pixel(5, 2), screen.get_pixel(2, 2)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn sprite_with(&mut self, sprite: &Sprite, x: i32, y: i32, pose: Pose) {
        trace_call!(self, "sprite_with", size = sprite.size(), x, y, pose);
        self.blit(sprite, x, y, pose);
    }

    /// Draws the rectangle `part` of `sprite`, with the top left corner of `part` at `x`, `y`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static BAR: Sprite = Sprite::art("aej");
    /// screen.sprite_part(&BAR, Rect::new(1, 0, 1, 1), 0, 0);
    /// assert_eq!([screen.get_pixel(0, 0), screen.get_pixel(1, 0)], [Some(Color::GOLD), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn sprite_part(&mut self, sprite: &Sprite, part: Rect, x: i32, y: i32) {
        trace_call!(self, "sprite_part", size = sprite.size(), part, x, y);
        let bitmap = sprite.get_bitmap(Pose::UPRIGHT);
        let (x, y) = self.draw_state.world_to_screen(x, y);
        let Some((region, clipped_part)) = bitmap.get_region(Some(part)) else { return };
        let (x, y) =
            (x + i64::from(clipped_part.x) - i64::from(part.x), y + i64::from(clipped_part.y) - i64::from(part.y));
        let area = Area { x, y, w: clipped_part.w.into(), h: clipped_part.h.into() };
        let remap = self.draw_state.get_active_remap().copied();
        self.paint_pixels(area, PixelSource { pixels: region.pixels, pitch: bitmap.width, remap });
    }

    /// Draws `sprite` as a stamp if it can, since small unscaled sprites are the most common case.
    fn blit(&mut self, sprite: &Sprite, x: i32, y: i32, pose: Pose) {
        dispatch_short!(self.simd, simd => {
            let bitmap = sprite.get_bitmap(pose);
            let (x, y) = self.draw_state.world_to_screen(x, y);
            let DrawState { clip, stencil, .. } = self.draw_state;
            let mut raster = Raster { simd, pixels: &mut self.pixels, clip, stencil };
            if pose.scale != 1 || !raster.try_draw_stamp(&bitmap.stamp, x, y, self.draw_state.get_active_remap()) {
                self.blit_general(bitmap, x, y, pose.scale);
            }
        });
    }

    /// Draws a `bitmap` of any size, with any effects.
    #[inline(never)]
    fn blit_general(&mut self, bitmap: &Bitmap, x: i64, y: i64, scale: i32) {
        let area = bitmap.compute_destination_area(x, y, scale);
        match scale {
            1 if bitmap.is_opaque && bitmap.width > 128 && self.draw_state.has_no_effects() => {
                self.as_scalar_raster().copy_opaque(area, bitmap.to_pixel_source(None))
            }
            1 => self.paint_pixels(area, bitmap.to_pixel_source(self.draw_state.get_active_remap())),
            scale => on_raster!(self.paint_scaled(
                area,
                scale.into(),
                bitmap.to_pixel_source(self.draw_state.get_active_remap())
            )),
        }
    }

    /// Draws `map` with its origin at `x`, `y`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static TILES: Sheet = Sheet::art(2, 1, "aa");
    /// screen.map(&TileMap::new(&TILES, "#", "#.#"), -1, 0);
    /// assert_eq!([screen.get_pixel(0, 0), screen.get_pixel(1, 0)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn map(&mut self, map: &TileMap, x: i32, y: i32) {
        trace_call!(self, "map", size = map.size(), x, y);
        if !map.supports_block_copy() {
            return self.draw_map_per_tile(map, x, y);
        }
        let area = self.to_screen_area(map.bounds().moved(x, y));
        on_raster!(self.draw_tile_map(
            TileMapTexture(map, map.get_tile_blocks().as_tile_set()),
            area,
            self.draw_state.get_active_remap()
        ));
    }
}

impl TileGrid for &TileMap {
    #[inline(always)]
    fn dimensions(self) -> [u32; 2] {
        [self.size().x as u32, self.size().y as u32]
    }

    #[inline(always)]
    fn get_row_accessor(self, row: usize) -> impl Fn(usize) -> u32 {
        self.get_sprite_accessor(row)
    }
}

impl Bitmap {
    /// Clips `part` (the whole bitmap if `None`) to the bitmap. Returns the region and its rectangle, unless empty.
    #[inline]
    pub(super) fn get_region(&self, part: Option<Rect>) -> Option<(SpriteRegion<'_>, Rect)> {
        let bounds = Rect::new(0, 0, self.width as i32, self.height as i32);
        let area = Some(part.map_or(bounds, |part| part.intersection(bounds))).filter(|area| !area.is_empty())?;
        let pixels = &self.as_padded_slice()[area.y as usize * self.width + area.x as usize..];
        Some((SpriteRegion { pixels, pitch: self.width as u32, size: [area.w as u32, area.h as u32] }, area))
    }

    /// Returns the screen area of the occupied rows, for a bitmap with its top left corner at `x`, `y`.
    #[inline(always)]
    fn compute_destination_area(&self, x: i64, y: i64, scale: i32) -> Area {
        let y = y.wrapping_add((self.occupied_rows.start as i64).wrapping_mul(scale.into()));
        Area { x, y, w: self.width as i64, h: self.occupied_rows.len() as i64 }
    }

    /// Returns a brush that reads the occupied rows, with an optional colour `remap`.
    #[inline(always)]
    fn to_pixel_source(&self, remap: Option<&RemapTable>) -> PixelSource<'_> {
        PixelSource {
            pixels: &self.as_padded_slice()[self.occupied_rows.start.wrapping_mul(self.width)..],
            pitch: self.width,
            remap: remap.copied(),
        }
    }
}
