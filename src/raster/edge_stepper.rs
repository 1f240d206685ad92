//! Exact fixed-point interpolation along a straight edge, for lines and triangles.

/// Yields an edge's coordinate on one axis for each unit step on the other. Ties round away from the start.
///
/// Positions have 64 fractional bits. The slope is rounded up, with an error too small to change a pixel within 2^32
/// steps. An edge that starts far off screen can therefore skip to any step with one multiplication.
pub(crate) struct EdgeStepper {
    position: i128,
    step: i128,
}

impl EdgeStepper {
    /// Creates a stepper that goes from `from` to `to` in `steps` steps, advanced by `skipped` steps.
    #[inline(always)]
    pub(crate) fn new(from: i64, to: i64, steps: i64, skipped: i64) -> Self {
        let steps = steps.max(1) as u128;
        let step = match (to.abs_diff(from), steps as u64) {
            // 32 fractional bits suffice for a short edge, and 64-bit division is several times faster.
            (rise @ ..0x4000, steps @ ..0x4000) => i128::from((rise << 32).div_ceil(steps)) << 32,
            (rise, _) => (u128::from(rise) << 64).div_ceil(steps) as i128,
        };
        // An odd step count has no exact ties, but comes close enough that the rounding needs a margin for error.
        let half = (1 << 63) - ((steps as i128 & 1) << 31);
        let (step, rounding) = if to < from { (-step, (1 << 64) - 1 - half) } else { (step, half) };
        // If no rows are visible, `skipped` may be out of range and the position is never read.
        let skipped = i128::from(skipped.max(0).min(steps as i64));
        Self { position: (i128::from(from) << 64) + rounding + step * skipped, step }
    }

    /// Returns the current position, then advances by one step.
    #[inline(always)]
    pub(crate) fn next_position(&mut self) -> i64 {
        let current = (self.position >> 64) as i64;
        self.position += self.step;
        current
    }
}
