//! [`Pose`]: one of the eight axis-aligned orientations of a sprite, and an integer scale.

pub(super) const MIRROR_X: u8 = 1;
pub(super) const MIRROR_Y: u8 = 2;
/// Rows and columns are swapped, before any mirroring.
pub(super) const TRANSPOSED: u8 = 4;

/// A combination of flips, 90-degree rotations and an integer scale. They apply in call order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[must_use]
pub struct Pose {
    orientation: u8,
    pub(crate) scale: i32,
}

impl Pose {
    /// The identity pose.
    pub const UPRIGHT: Pose = Pose { orientation: 0, scale: 1 };

    /// Mirrors horizontally if `flip` is true.
    #[inline]
    pub const fn flip_x(self, flip: bool) -> Self {
        Self { orientation: self.orientation ^ (MIRROR_X * flip as u8), ..self }
    }

    /// Mirrors vertically if `flip` is true.
    #[inline]
    pub const fn flip_y(self, flip: bool) -> Self {
        Self { orientation: self.orientation ^ (MIRROR_Y * flip as u8), ..self }
    }

    /// Rotates clockwise by `quarters` times 90 degrees.
    #[inline]
    pub const fn turn(self, quarters: i32) -> Self {
        let half = self.flip_x(quarters & 2 != 0).flip_y(quarters & 2 != 0);
        if quarters & 1 == 0 {
            return half;
        }
        let swapped = Self { orientation: !half.orientation & TRANSPOSED, ..half };
        swapped.flip_x(!half.has_flag(MIRROR_Y)).flip_y(half.has_flag(MIRROR_X))
    }

    /// Sets the integer magnification. If `scale` is less than 1, nothing is drawn.
    #[inline]
    pub const fn scale(self, scale: i32) -> Self {
        Self { scale, ..self }
    }

    pub(super) const fn has_flag(self, flag: u8) -> bool {
        self.orientation & flag != 0
    }

    /// Returns the orientation flags as an index from 0 to 7.
    #[inline]
    pub(crate) const fn orientation(self) -> usize {
        self.orientation as usize % 8
    }

    pub(crate) const fn from_orientation(orientation: usize) -> Self {
        Self { orientation: (orientation % 8) as u8, scale: 1 }
    }

    /// Returns `size` with its axes swapped if this pose is transposed.
    pub(crate) const fn transform_size(self, size: crate::Point) -> crate::Point {
        if self.has_flag(TRANSPOSED) { crate::Point::new(size.y, size.x) } else { size }
    }
}
