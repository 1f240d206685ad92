//! Subpixel movement with collision detection.

use crate::{Point, Rect};

/// A rectangle with a velocity. The subpixel remainder is stored separately, so `area` is always in whole pixels.
///
/// ```
/// # use oxcade_core::prelude::*;
/// let floor = Rect::new(0, 20, WIDTH, 8);
/// let mut hero = Mover::new(Rect::new(0, 0, 8, 8));
/// hero.speed.x = 25;
/// for _ in 0..40 {
///     hero.speed.y += 20;
///     hero.slide(|area| area.overlaps(floor));
/// }
/// assert_eq!((hero.area.corner(), hero.bumped), (Point::new(10, 12), Point::new(0, 1)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Mover {
    /// The position and size, in pixels.
    pub area: Rect,
    /// The velocity, in hundredths of a pixel per tick: 150 is 1.5 pixels per tick.
    pub speed: Point,
    /// The collision direction of the last move: -1, 0 or 1 on each axis. `bumped.y > 0` means ground contact.
    pub bumped: Point,
    /// The accumulated subpixel displacement, in hundredths of a pixel.
    remainder: Point,
    blocked_area: Option<Rect>,
}

impl Mover {
    /// A speed of one pixel per tick.
    pub const PIXEL: i32 = 100;
    /// The maximum effective speed, 1,000 pixels per tick. Higher speeds are clamped to it.
    pub const FASTEST: i32 = 1000 * Self::PIXEL;

    /// Creates a mover with zero velocity.
    pub const fn new(area: Rect) -> Self {
        Self { area, speed: Point::ZERO, bumped: Point::ZERO, remainder: Point::ZERO, blocked_area: None }
    }

    /// Returns the mover with its velocity set to `(x, y)`.
    #[must_use]
    pub const fn with_speed(self, x: i32, y: i32) -> Self {
        Self { speed: Point::new(x, y), ..self }
    }

    /// Moves by one tick without collision detection.
    pub fn fly(&mut self) {
        self.slide(|_| false);
    }

    /// Moves by one tick, horizontally and then vertically, stopping before any area for which `blocked` is true.
    ///
    /// Every intermediate pixel is tested, so it cannot tunnel through a thin wall. A collision sets `bumped` and
    /// zeroes `speed` on that axis.
    pub fn slide(&mut self, blocked: impl Fn(Rect) -> bool) {
        let Self { area, speed, remainder, bumped, blocked_area } = self;
        bumped.x = move_along_axis(area, Point::new(1, 0), &mut speed.x, &mut remainder.x, &blocked);
        let blocked_on_x = (bumped.x != 0).then(|| area.moved(bumped.x, 0));
        bumped.y = move_along_axis(area, Point::new(0, 1), &mut speed.y, &mut remainder.y, &blocked);
        *blocked_area = blocked_on_x.or((bumped.y != 0).then(|| area.moved(0, bumped.y)));
    }

    /// Returns the first blocked area of the last move. Use it to find the obstacle, such as a brick to remove.
    pub const fn bumped_into(&self) -> Option<Rect> {
        self.blocked_area
    }

    /// Moves like [`Mover::slide`], but a collision reverses the speed on that axis and scales it by `percent`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// let mut ball = Mover::new(Rect::new(1, 9, 4, 4)).with_speed(-300, 0);
    /// ball.bounce(50, |area| area.x < 0);
    /// assert_eq!((ball.area.x, ball.speed.x), (0, 150));
    /// ```
    pub fn bounce(&mut self, percent: i32, blocked: impl Fn(Rect) -> bool) {
        let previous_speed = self.speed;
        self.slide(blocked);
        let reflect = |speed: i32| (speed.saturating_mul(percent) / 100).saturating_neg();
        if self.bumped.x != 0 {
            self.speed.x = reflect(previous_speed.x);
        }
        if self.bumped.y != 0 {
            self.speed.y = reflect(previous_speed.y);
        }
    }
}

/// Moves `area` along the unit vector `axis`. Returns the collision direction (-1 or 1), or 0 for no collision.
fn move_along_axis(
    area: &mut Rect,
    axis: Point,
    speed: &mut i32,
    remainder: &mut i32,
    blocked: impl Fn(Rect) -> bool,
) -> i32 {
    let sign = speed.signum();
    if sign == 0 {
        return 0;
    }
    let step = axis * sign;
    *remainder += (*speed).clamp(-Mover::FASTEST, Mover::FASTEST);
    // Test the next pixel even for a subpixel move. Otherwise ground contact would be intermittent at rest.
    loop {
        let next = area.moved(step.x, step.y);
        if blocked(next) {
            *speed = 0;
            *remainder = 0;
            return sign;
        }
        if *remainder * sign < Mover::PIXEL {
            return 0;
        }
        *area = next;
        *remainder -= sign * Mover::PIXEL;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    const BOX: Rect = Rect::new(0, 0, 4, 4);

    #[test]
    fn subpixel_motion_is_symmetric() {
        let mut mover = Mover::new(BOX).with_speed(37, -37);
        for _ in 0..100 {
            mover.fly();
        }
        assert_eq!(mover.area, BOX.moved(37, -37));
    }

    #[test]
    fn fast_mover_does_not_tunnel_through_thin_wall() {
        let mut mover = Mover::new(BOX).with_speed(9000, 200);
        mover.slide(|area| area.overlaps(Rect::new(20, -9, 1, 99)));
        assert_eq!((mover.area, mover.speed, mover.bumped), (BOX.moved(16, 2), Point::new(0, 200), Point::new(1, 0)));
        assert_eq!(mover.bumped_into(), Some(BOX.moved(17, 0)));
        mover.fly();
        assert_eq!((mover.bumped, mover.bumped_into()), (Point::ZERO, None));
    }

    #[test]
    fn minimum_gravity_reports_ground_contact_every_tick() {
        let mut mover = Mover::new(BOX);
        for _ in 0..200 {
            mover.speed.y += 1;
            mover.slide(|area| area.bottom() > BOX.bottom());
            assert_eq!(mover.bumped, Point::new(0, 1));
        }
    }

    #[test]
    fn mover_never_overlaps_wall_at_random_speeds() {
        let mut rng = Rng::new(1);
        let mut mover = Mover::new(BOX);
        let blocked = |area: Rect| area.overlaps(Rect::new(6, -5, 2, 12)) || area.corner().distance(Point::ZERO) > 30;
        for _ in 0..2000 {
            let mut random_value = || rng.bits() as i32 >> rng.below(32);
            mover.speed = Point::new(random_value(), random_value());
            mover.bounce(random_value(), blocked);
            assert!(!blocked(mover.area), "{mover:?}");
        }
    }

    #[test]
    fn extreme_values_saturate() {
        let mut mover = Mover::new(BOX.moved(i32::MAX - 5, 0)).with_speed(i32::MAX, i32::MIN);
        mover.fly();
        assert_eq!(mover.area.corner(), Point::new(i32::MAX, -1000));
        mover.bounce(i32::MAX, |_| true);
        assert_eq!(mover.speed, Point::new(-i32::MAX / 100, i32::MAX / 100));
    }
}
