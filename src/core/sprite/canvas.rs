//! Pixel access for sprites, and [`Canvas`], a sprite that can be drawn into.

use std::ops::Deref;
use std::sync::Arc;

use super::{Bitmap, MAX_VECTOR_WIDTH, Sprite, TRANSPARENT};
use crate::screen::CanvasOperation;
use crate::{Color, Screen};

impl Sprite {
    /// Returns the colour at `x`, `y`, or `None` if that pixel is transparent or out of bounds.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// static FLAG: Sprite = Sprite::art("a.");
    /// assert_eq!([0, 1, 2].map(|x| FLAG.get_pixel(x, 0)), [Some(Color::RED), None, None]);
    /// ```
    pub fn get_pixel(&self, x: i32, y: i32) -> Option<Color> {
        let bitmap = self.get_base_bitmap();
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        let pixel = (x < bitmap.width && y < bitmap.height).then(|| bitmap.get_index(x, y))?;
        (pixel != TRANSPARENT).then(|| Color::new(pixel))
    }
}

/// An off-screen render target. It dereferences to [`Sprite`].
///
/// Store it in a field of the cart. Clones share their pixels copy-on-write, so snapshots are cheap.
///
/// ```
/// # use oxcade_core::prelude::*; let mut screen = Screen::new();
/// let mut hill = Canvas::new(64, 32);
/// hill.draw(|screen| screen.fill_circle(32, 32, 30, Color::GREEN));
/// hill.erase(|screen| screen.fill_circle(32, 4, 6, Color::INK));
/// assert_eq!([hill.get_pixel(32, 20), hill.get_pixel(32, 4)], [Some(Color::GREEN), None]);
/// screen.sprite(&hill, 0, 0);
/// ```
#[derive(Clone, Debug)]
pub struct Canvas(pub(super) Arc<Sprite>);

impl Canvas {
    /// Creates a transparent canvas. `width` and `height` are clamped to 1 to 4,096 pixels.
    pub fn new(width: i32, height: i32) -> Self {
        let [width, height] = [width, height].map(|length| length.clamp(1, 4096) as usize);
        let pixels = vec![TRANSPARENT; width * height + MAX_VECTOR_WIDTH];
        Self(Arc::new(Sprite::from_bitmap(Bitmap::from_padded(width, height, pixels))))
    }

    /// Runs `draw` with a [`Screen`] that targets the canvas. A canvas larger than the screen calls `draw` once per
    /// screen-sized tile, so `draw` must make the same calls each time.
    pub fn draw(&mut self, draw: impl Fn(&mut Screen)) {
        self.apply_operation(CanvasOperation::Paint, &draw);
    }

    /// Makes every pixel that `draw` writes transparent, regardless of its colour.
    pub fn erase(&mut self, draw: impl Fn(&mut Screen)) {
        self.apply_operation(CanvasOperation::Erase, &draw);
    }

    fn apply_operation(&mut self, operation: CanvasOperation, draw: &dyn Fn(&mut Screen)) {
        let bitmap @ &Bitmap { width, height, .. } = self.get_base_bitmap();
        let mut pixels = bitmap.as_padded_slice().to_vec();
        Screen::draw_into(&mut pixels[..width * height], width, operation, draw);
        self.0 = Arc::new(Sprite::from_bitmap(Bitmap::from_padded(width, height, pixels)));
    }
}

impl Deref for Canvas {
    type Target = Sprite;
    fn deref(&self) -> &Sprite {
        &self.0
    }
}
