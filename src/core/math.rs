//! Integer trigonometry, interpolation, easing and timers.

/// The number of [`Cart::update`](crate::Cart::update) calls per second.
pub const TICKS_PER_SECOND: i32 = 60;

/// The sine of 0 to 90 degrees, scaled by 65,536. It is computed from the Taylor series at compile time.
const SINE_TABLE: [i64; 91] = {
    const ONE: i64 = 1 << 30;
    const PI: i64 = 3_373_259_426;
    let mut table = [0; 91];
    let mut degree = 0;
    while degree <= 90 {
        let x = PI * degree / 180;
        let mut term = x;
        let mut sum = 0;
        let mut power = 1;
        while term != 0 {
            sum += term;
            term = -(term * x / ONE * x / ONE) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[degree as usize] = (sum + (1 << 13)) >> 14;
        degree += 1;
    }
    table
};

/// Returns `radius` times the sine of `degrees`, rounded to the nearest integer.
///
/// ```
/// assert_eq!(oxcade_core::sin(30, 100), 50);
/// ```
pub fn sin(degrees: i32, radius: i32) -> i32 {
    let degrees = degrees.rem_euclid(360);
    let within_half = degrees % 180;
    let magnitude =
        (SINE_TABLE[within_half.min(180 - within_half) as usize] * i64::from(radius).abs() + (1 << 15)) >> 16;
    let signed = if (degrees < 180) == (radius >= 0) { magnitude } else { -magnitude };
    signed.min(i32::MAX.into()) as i32
}

/// Returns `radius` times the cosine of `degrees`, rounded to the nearest integer.
pub fn cos(degrees: i32, radius: i32) -> i32 {
    sin(degrees % 360 + 90, radius)
}

/// Returns the sine and cosine of `degrees`. It uses `libm`, because `std` results vary between platforms.
#[inline]
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    // Reduce by quadrant first, so that multiples of 90 degrees give exact results.
    let degrees = if degrees.abs() < 1e9 { degrees } else { degrees % 360.0 };
    let quarters = (degrees / 90.0 + 0.5f64.copysign(degrees)) as i32;
    let (sin, cos) = libm::sincos((degrees - f64::from(quarters) * 90.0).to_radians());
    [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][quarters as usize % 4]
}

/// Interpolates linearly between `from` and `to` by `step / steps`, clamped to both endpoints.
///
/// ```
/// assert_eq!(oxcade_core::lerp(10, 20, 1, 2), 15);
/// ```
pub fn lerp(from: i32, to: i32, step: i32, steps: i32) -> i32 {
    if step >= steps {
        return to;
    }
    let offset = (i64::from(to) - i64::from(from)) * i64::from(step.max(0)) / i64::from(steps.max(1));
    (i64::from(from) + offset) as i32
}

/// Moves `value` towards `target` by at most `step`, without overshooting. Use it for acceleration or friction.
///
/// ```
/// assert_eq!([oxcade_core::approach(0, 25, 10), oxcade_core::approach(30, 25, 10)], [10, 25]);
/// ```
pub fn approach(value: i32, target: i32, step: i32) -> i32 {
    target.clamp(value.saturating_sub(step.max(0)), value.saturating_add(step.max(0)))
}

/// Returns the angle of the vector `(x, y)` to the nearest degree, 0 to 359. Components may have up to 33 bits.
pub(crate) fn vector_to_degrees(x: i64, y: i64) -> i32 {
    let cross_product = |&degree: &usize| (SINE_TABLE[degree] * x.abs() - SINE_TABLE[90 - degree] * y.abs()).abs();
    let within_quarter = (0..=90).min_by_key(cross_product).unwrap_or(0) as i32;
    let within_half = if x < 0 { 180 - within_quarter } else { within_quarter };
    if y < 0 { (360 - within_half) % 360 } else { within_half }
}

/// An easing curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ease {
    /// Constant speed.
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
}

impl Ease {
    /// Interpolates like [`lerp`], with this easing curve applied.
    ///
    /// ```
    /// assert_eq!(oxcade_core::Ease::Out.between(0, 100, 1, 2), 75);
    /// ```
    pub fn between(self, from: i32, to: i32, step: i32, steps: i32) -> i32 {
        const ONE: i32 = 1 << 12;
        let time = lerp(0, ONE, step, steps);
        let eased = match self {
            Ease::Linear => return lerp(from, to, step, steps),
            Ease::In => time * time / ONE,
            Ease::Out => ONE - (ONE - time).pow(2) / ONE,
            Ease::InOut => time * time / ONE * (3 * ONE - 2 * time) / ONE,
        };
        lerp(from, to, eased, ONE)
    }
}

/// A countdown timer measured in ticks. The default timer is already expired.
///
/// ```
/// let mut timer = oxcade_core::Timer::new(2);
/// assert_eq!([timer.tick(), timer.tick(), timer.tick()], [false, true, false]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Timer {
    #[serde(deserialize_with = "crate::snapshot::fields::clamp_ticks")]
    elapsed: i32,
    #[serde(deserialize_with = "crate::snapshot::fields::clamp_ticks")]
    duration: i32,
}

impl Timer {
    /// Creates a timer that expires after `ticks` ticks.
    pub const fn new(ticks: i32) -> Self {
        Self { elapsed: 0, duration: if ticks < 0 { 0 } else { ticks } }
    }

    /// Advances by one tick. Returns true only on the tick on which the timer expires.
    pub fn tick(&mut self) -> bool {
        let was_running = self.running();
        self.elapsed += i32::from(was_running);
        was_running && !self.running()
    }

    /// Advances by one tick, and restarts the timer when it expires. Returns true on each expiry.
    pub fn repeat(&mut self) -> bool {
        let expired = self.tick();
        if expired {
            self.elapsed = 0;
        }
        expired
    }

    /// Returns whether the timer has not expired.
    pub const fn running(self) -> bool {
        self.elapsed < self.duration
    }

    /// Returns the number of elapsed ticks.
    pub const fn elapsed(self) -> i32 {
        self.elapsed
    }

    /// Returns the number of remaining ticks.
    pub const fn left(self) -> i32 {
        self.duration - self.elapsed
    }

    /// Interpolates between `from` and `to` by the elapsed fraction, with the curve `ease`.
    pub fn ease(self, ease: Ease, from: i32, to: i32) -> i32 {
        ease.between(from, to, self.elapsed, self.duration)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_match_floating_point() {
        for degrees in -720..=720 {
            let radians = f64::from(degrees).to_radians();
            assert!((f64::from(sin(degrees, 1000)) - radians.sin() * 1000.0).abs() < 0.51, "{degrees}");
            assert!((f64::from(cos(degrees, -1000)) + radians.cos() * 1000.0).abs() < 0.51, "{degrees}");
        }
        assert_eq!(sin(270, i32::MIN), i32::MAX);
        assert_eq!(cos(i32::MAX, 0), 0);
    }

    #[test]
    fn approach_accepts_extreme_values() {
        assert_eq!(approach(i32::MIN, i32::MAX, i32::MAX), -1);
        assert_eq!(approach(i32::MAX, i32::MIN, 1), i32::MAX - 1);
        assert_eq!(approach(5, 9, i32::MIN), 5);
    }

    #[test]
    fn easing_reaches_both_endpoints_with_extreme_values() {
        for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut] {
            assert_eq!(ease.between(i32::MIN, i32::MAX, i32::MIN, i32::MAX), i32::MIN);
            assert_eq!(ease.between(i32::MIN, i32::MAX, i32::MAX, i32::MAX), i32::MAX);
            assert_eq!(ease.between(1, 9, 0, 0), 9);
        }
    }
}
