//! Computes the position and integer scale of the console's image in a window.

use crate::{HEIGHT, Point, Rect, WIDTH};

/// The layout of the image in a window, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub(super) window: Rect,
    pub(super) image: Rect,
    pub(super) scale: i32,
}

impl Viewport {
    /// Centres the image at the largest integer scale that fits the window. A window smaller than scale 1 crops it.
    pub fn new((width, height): (u32, u32)) -> Self {
        let window = Rect::new(0, 0, width as i32, height as i32);
        let scale = (window.w / WIDTH).min(window.h / HEIGHT).max(1);
        Self { window, image: window.centered(WIDTH * scale, HEIGHT * scale), scale }
    }

    /// Converts a window position to console pixels. A position in the border maps to one pixel outside the screen.
    pub fn to_screen_point(self, (x, y): (f64, f64)) -> Point {
        let offset = Point::new(x as i32, y as i32) - self.image.corner();
        Point::new(offset.x.div_euclid(self.scale).clamp(-1, WIDTH), offset.y.div_euclid(self.scale).clamp(-1, HEIGHT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn viewport_uses_largest_integer_scale_and_is_centered() {
        let viewport = Viewport::new((1000, 900));
        assert_eq!(viewport.image, Rect::new(20, 180, 960, 540));
        assert_eq!(viewport.to_screen_point((22.9, 719.0)), Point::new(0, 179));
        assert_eq!(viewport.to_screen_point((19.0, 800.0)), Point::new(-1, 180));
        assert_eq!(Viewport::new((1, 1)).scale, 1);
    }
}
