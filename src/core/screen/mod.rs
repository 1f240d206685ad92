//! [`Screen`], the framebuffer and its draw state. Most drawing methods are in the submodules.

mod blit;
mod color_tables;
mod custom_font;
mod dispatch;
mod draw_state;
mod export;
mod filter;
mod fit_check;
mod map_fallback;
mod map_layers;
mod mesh;
mod offscreen;
mod perspective;
mod round;
mod runtime_ext;
mod scaler;
mod scopes;
mod seats;
mod shapes;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod transform;
mod ui_scope;
mod viewport;

use std::ops::Range;

use dispatch::on_raster;
use draw_state::{DrawState, IDENTITY_REMAP, Remap};
use fearless_simd::Level;
pub use filter::Filter;
pub use fit_check::FitTrial;
pub(crate) use fit_check::check_fit;
pub(crate) use offscreen::CanvasOperation;
use oxcade_raster::{
    AffineFunction, Area, Clip, ConvexRegion, Framebuffer, MAX_NARROW_WIDTH, PIXEL_COUNT, PixelSource, Raster,
    RemapBrush, STRIDE, Stencil, TRANSPARENT, Texture,
};
pub use perspective::Perspective;
pub use runtime_ext::ScreenRuntimeExt;
pub use scaler::FrameScaler;
pub use scopes::Dither;
pub use seats::SeatNames;
use trace::trace_call;
pub use trace::{DrawCall, PixelProvenance, TraceDetail};
pub use transform::Transform;
pub use ui_scope::UiScope;
pub use viewport::Viewport;

use crate::ui::ActiveTheme;
use crate::{COVER, Color, HEIGHT, Palette, Prefs, Rect, SCREEN, WIDTH};

const _: () = assert!(STRIDE == WIDTH as usize && oxcade_raster::HEIGHT == HEIGHT as usize);

/// The 320x180 indexed-colour framebuffer. Every drawing method clips, so any coordinates are valid.
#[derive(Clone)]
pub struct Screen {
    pixels: Box<Framebuffer>,
    draw_state: DrawState,
    palette: Palette,
    color_tables: color_tables::ColorTables,
    pub(crate) theme: ActiveTheme,
    /// While a [`UiScope`] is open: the remap from before it.
    remap_outside_ui: Option<Remap>,
    /// `None` except on the scratch screen of [`check_fit`].
    pub(crate) fit_check: Option<fit_check::FitCheck>,
    prefs: Prefs,
    /// `None` outside a match.
    pub(crate) seat_names: Option<SeatNames>,
    /// The number of players who have separate controls, whose names [`Screen::with_seat`] selects.
    pub(crate) player_count: usize,
    pub(crate) ticks: i32,
    simd: Level,
    /// A reusable formatting buffer, so that drawing text does not allocate.
    text_buffer: String,
    trace: Option<Box<trace::Trace>>,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen {
    /// Creates a screen filled with [`Color::INK`].
    pub fn new() -> Self {
        Self {
            pixels: Box::new(Framebuffer([0; _])),
            draw_state: DrawState::DEFAULT,
            palette: Palette::DEFAULT,
            color_tables: color_tables::ColorTables::new(Palette::DEFAULT),
            theme: ActiveTheme::default(),
            remap_outside_ui: None,
            fit_check: None,
            prefs: Prefs::default(),
            seat_names: None,
            player_count: 1,
            ticks: 0,
            simd: Level::new(),
            text_buffer: String::new(),
            trace: None,
        }
    }

    /// Returns the player's preferences, such as control names and reduced flashing.
    pub fn prefs(&self) -> &Prefs {
        &self.prefs
    }

    /// Returns the cart's elapsed ticks, for animation without a counter field: `&COIN[screen.ticks() / 8]`.
    ///
    /// The value stops during a pause and decreases during a rewind. It is 0 on a screen that the cart created.
    pub fn ticks(&self) -> i32 {
        self.ticks
    }

    /// Fills the current clip rectangle, by default the whole screen, with `color`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.clear(Color::NIGHT);
    /// assert_eq!(screen.get_pixel(319, 179), Some(Color::NIGHT));
    /// ```
    #[track_caller]
    pub fn clear(&mut self, color: Color) {
        trace_call!(self, "clear", color);
        let color_index = self.draw_state.resolve_color(color);
        if self.draw_state.clip == Clip::SCREEN && self.draw_state.stencil == Stencil::NONE {
            self.pixels.0[..PIXEL_COUNT].fill(color_index);
        } else {
            self.fill_area(Area { x: 0, y: 0, w: WIDTH.into(), h: HEIGHT.into() }, color_index);
        }
    }

    /// Sets the pixel at `x`, `y` to `color`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.pixel(3, 4, Color::GOLD);
    /// assert_eq!(screen.get_pixel(3, 4), Some(Color::GOLD));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        trace_call!(self, "pixel", x, y, color);
        let (x, y) = self.draw_state.world_to_screen(x, y);
        let color_index = self.draw_state.resolve_color(color);
        self.as_scalar_raster().set_pixel(x, y, color_index);
    }

    /// Returns the colour at `x`, `y` in camera coordinates, or `None` if it is off screen or transparent.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let screen = Screen::new();
    /// assert_eq!([screen.get_pixel(0, 0), screen.get_pixel(-1, 0)], [Some(Color::INK), None]);
    /// ```
    #[inline]
    pub fn get_pixel(&self, x: i32, y: i32) -> Option<Color> {
        let (x, y) = self.draw_state.world_to_screen(x, y);
        let inside = (0..WIDTH.into()).contains(&x) && (0..HEIGHT.into()).contains(&y);
        inside
            .then(|| self.pixels.0[y as usize * STRIDE + x as usize])
            .filter(|&pixel| pixel != TRANSPARENT)
            .map(Color::new)
    }

    /// Replaces each pixel in `area` with its shadow colour, for example to dim the background of a menu.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.clear(Color::RED);
    /// screen.darken(SCREEN);
    /// assert_eq!(screen.get_pixel(0, 0), Some(Color::CRIMSON));
    /// ```
    #[track_caller]
    pub fn darken(&mut self, area: Rect) {
        trace_call!(self, "darken", area);
        let darker = self.color_tables.get_shadow_table();
        let area = self.to_screen_area(area);
        on_raster!(self.paint_area(area, RemapBrush(&darker)));
    }

    /// Returns the palette of the current frame.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Sets the palette of the whole current frame, which [`Screen::darken`] and [`ui`](crate::ui) then use. The next
    /// frame starts with the cart's palette again.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.set_palette(Palette::DEFAULT.with(Color::INK, 0x102030));
    /// assert_eq!(screen.palette().rgb(Color::INK), [0x10, 0x20, 0x30]);
    /// ```
    pub fn set_palette(&mut self, palette: Palette) {
        self.palette = palette;
        self.color_tables.base_palette = palette;
    }

    /// Interpolates the palette of the whole current frame towards `color` by `percent` (0 to 100).
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.fade(Color::INK, 100);
    /// assert_eq!(screen.palette().rgb(Color::WHITE), Palette::DEFAULT.rgb(Color::INK));
    /// ```
    pub fn fade(&mut self, color: Color, percent: i32) {
        self.palette = self.palette.faded(color, percent);
    }

    /// Copies `area` of `other` to `x`, `y`, mapping each colour to the nearest one in this screen's palette.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let (mut screen, mut other) = (Screen::new(), Screen::new());
    /// other.clear(Color::SKY);
    /// screen.copy(&other, Rect::new(0, 0, 8, 8), 20, 20);
    /// assert_eq!(screen.get_pixel(27, 27), Some(Color::SKY));
    /// ```
    #[track_caller]
    pub fn copy(&mut self, other: &Screen, area: Rect, x: i32, y: i32) {
        trace_call!(self, "copy", area, x, y);
        let same_palette = self.palette == other.palette;
        let remap = IDENTITY_REMAP.map(Color::new).map(|source_color| {
            self.draw_state.resolve_color(if same_palette {
                source_color
            } else {
                self.palette.nearest(other.palette.rgb(source_color))
            })
        });
        let (x, y) = self.draw_state.world_to_screen(x, y);
        let source = area.intersection(SCREEN);
        if !source.is_empty() {
            let (x, y) = (x + i64::from(source.x) - i64::from(area.x), y + i64::from(source.y) - i64::from(area.y));
            let pixels = &other.pixels.0[source.y as usize * STRIDE + source.x as usize..];
            let brush = PixelSource { pixels, pitch: STRIDE, remap: Some(remap) };
            self.paint_pixels(Area { x, y, w: source.w.into(), h: source.h.into() }, brush);
        }
    }

    /// Downscales the centre of the frame by 2 into [`COVER`].
    pub(crate) fn shrink_to_cover(&mut self) {
        let source = SCREEN.centered(COVER.w * 2, COVER.h * 2).corner();
        let rows = self.pixels.rows_mut(0, 0..HEIGHT as usize);
        // Each source row is below its destination row, so the operation is safe in place.
        for y in 0..COVER.h as usize {
            let pairs = rows[source.y as usize + 2 * y][source.x as usize..].as_chunks().0;
            let halved: [u8; COVER.w as usize] = std::array::from_fn(|x| u16::from_le_bytes(pairs[x]) as u8);
            rows[y][..halved.len()].copy_from_slice(&halved);
        }
    }

    /// Converts `area` from world coordinates to screen coordinates.
    #[inline]
    fn to_screen_area(&self, area: Rect) -> Area {
        let (x, y) = self.draw_state.world_to_screen(area.x, area.y);
        Area { x, y, w: area.w.into(), h: area.h.into() }
    }

    /// Returns a rasterizer for the routines that do not use SIMD.
    #[inline(always)]
    fn as_scalar_raster(&mut self) -> Raster<'_, ()> {
        self.as_simd_raster(())
    }

    #[inline(always)]
    fn as_simd_raster<S>(&mut self, simd: S) -> Raster<'_, S> {
        Raster { simd, pixels: &mut self.pixels, clip: self.draw_state.clip, stencil: self.draw_state.stencil }
    }

    #[inline]
    fn fill_area(&mut self, area: Area, color_index: u8) {
        if area.w <= MAX_NARROW_WIDTH as i64 && self.draw_state.stencil == Stencil::NONE {
            self.as_scalar_raster().fill_narrow(area, color_index);
        } else {
            on_raster!(self.fill_rect(area, color_index));
        }
    }

    fn paint_pixels(&mut self, area: Area, source: PixelSource) {
        on_raster!(self.paint_pixels(area, source));
    }

    fn paint_texture(
        &mut self,
        texture: impl Texture,
        shape: &ConvexRegion,
        rows: Range<usize>,
        mapping: [AffineFunction; 2],
    ) {
        on_raster!(self.paint_texture(texture, shape, rows, mapping, self.draw_state.get_active_remap()));
    }
}
