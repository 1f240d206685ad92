//! Scoped draw state: camera, clip, remap and dither. Each setting applies to one closure and is then restored.

use oxcade_raster::Clip;

use super::Screen;
use super::draw_state::DrawState;
use crate::{Color, Rect};

/// A 4x4 stencil pattern aligned to the screen. Bit 15 is the top left pixel, and a set bit enables drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Dither(pub u16);

impl Dither {
    /// A checkerboard pattern.
    pub const CHECKS: Dither = Dither::level(8);
    /// Every other row.
    pub const ROWS: Dither = Dither(0xf0f0);
    /// Every other column.
    pub const COLUMNS: Dither = Dither(0xaaaa);

    /// Returns the ordered dither pattern that enables `level` of every 16 pixels, from 0 (none) to 16 (all).
    pub const fn level(level: i32) -> Dither {
        const BAYER_MATRIX: [i32; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
        let mut bits = 0;
        let mut index = 0;
        while index < BAYER_MATRIX.len() {
            bits = bits << 1 | (BAYER_MATRIX[index] < level) as u16;
            index += 1;
        }
        Dither(bits)
    }
}

impl Screen {
    /// Runs `draw` with the draw state `field` set to `value`, then restores the previous value.
    #[inline]
    fn with_state_field<T, R>(
        &mut self,
        field: impl Fn(&mut DrawState) -> &mut T,
        value: T,
        draw: impl FnOnce(&mut Screen) -> R,
    ) -> R {
        let saved = std::mem::replace(field(&mut self.draw_state), value);
        let result = draw(self);
        *field(&mut self.draw_state) = saved;
        result
    }

    /// Runs `draw` with the world position `x`, `y` at the top left of the screen. Nested offsets accumulate.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.with_camera(1000, 0, |screen| screen.pixel(1005, 0, Color::RED));
    /// assert_eq!(screen.get_pixel(5, 0), Some(Color::RED));
    /// ```
    #[inline]
    pub fn with_camera<R>(&mut self, x: i32, y: i32, draw: impl FnOnce(&mut Screen) -> R) -> R {
        let offset = (self.draw_state.offset.0 - i64::from(x), self.draw_state.offset.1 - i64::from(y));
        self.with_state_field(|state| &mut state.offset, offset, draw)
    }

    /// Runs `draw` with the clip rectangle intersected with `area`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.with_clip(Rect::new(0, 0, 4, 4), |screen| screen.clear(Color::RED));
    /// assert_eq!([screen.get_pixel(3, 3), screen.get_pixel(4, 3)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    pub fn with_clip<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Screen) -> R) -> R {
        let area = self.to_screen_area(area);
        let Clip { columns, rows } = self.draw_state.clip;
        let clip = Clip { columns: columns.intersect(area.x, area.w), rows: rows.intersect(area.y, area.h) };
        self.with_state_field(|state| &mut state.clip, clip, draw)
    }

    /// Runs `draw` with each `(from, to)` colour substitution in `pairs` applied, including to sprites.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.with_remap(&[(Color::RED, Color::SKY)], |screen| screen.pixel(0, 0, Color::RED));
    /// assert_eq!(screen.get_pixel(0, 0), Some(Color::SKY));
    /// ```
    #[inline]
    pub fn with_remap<R>(&mut self, pairs: &[(Color, Color)], draw: impl FnOnce(&mut Screen) -> R) -> R {
        let mut remap = self.draw_state.remap;
        remap.is_active |= !pairs.is_empty();
        for &(from, to) in pairs {
            remap.table[usize::from(from.index())] = self.draw_state.resolve_color(to);
        }
        self.with_state_field(|state| &mut state.remap, remap, draw)
    }

    /// Runs `draw` with every colour remapped to `color`, for example for a sprite's shadow or hit flash.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static FLAG: Sprite = Sprite::art("a.");
    /// screen.with_color(Color::WHITE, |screen| screen.sprite(&FLAG, 0, 0));
    /// assert_eq!([screen.get_pixel(0, 0), screen.get_pixel(1, 0)], [Some(Color::WHITE), Some(Color::INK)]);
    /// ```
    pub fn with_color<R>(&mut self, color: Color, draw: impl FnOnce(&mut Screen) -> R) -> R {
        let pairs: [_; Color::COUNT] = std::array::from_fn(|index| (Color::new(index as u8), color));
        self.with_remap(&pairs, draw)
    }

    /// Runs `draw` with the stencil `dither`. Nested stencils are intersected.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.with_dither(Dither::CHECKS, |screen| screen.clear(Color::RED));
    /// assert_eq!([screen.get_pixel(0, 0), screen.get_pixel(1, 0)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    pub fn with_dither<R>(&mut self, dither: Dither, draw: impl FnOnce(&mut Screen) -> R) -> R {
        self.with_state_field(
            |state| &mut state.stencil,
            self.draw_state.stencil.intersect(dither.0.reverse_bits()),
            draw,
        )
    }
}
