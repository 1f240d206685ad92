//! Conversions between [`Point`] and `glam`'s vectors.

use glam::{IVec2, Vec2};

use crate::Point;

impl From<IVec2> for Point {
    #[inline]
    fn from(vector: IVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Point> for IVec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

/// Returns the pixel that contains `vector`, so negative coordinates round down too.
impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        vector.floor().as_ivec2().into()
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        IVec2::from(point).as_vec2()
    }
}
