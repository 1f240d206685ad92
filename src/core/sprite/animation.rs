//! Sprite animations with per-frame durations.

use super::{Sheet, Sprite};
use crate::TICKS_PER_SECOND;

/// A sequence of sheet frames with durations, such as an Aseprite tag. Declare it as a `static`.
///
/// `&ANIMATION[ticks]` is the sprite displayed `ticks` ticks after the start.
///
/// ```
/// # use oxcade_core::prelude::*;
/// static EYE: Sheet = Sheet::art(1, 1, "7 0");
/// static BLINK: Animation = Animation::new(&EYE, &[(0, 900), (1, 100)]);
/// assert_eq!([0, 53, 54, 60].map(|ticks| BLINK.frame(ticks)), [0, 0, 1, 0]);
/// assert_eq!((BLINK.ticks(), BLINK.times(1).frame(60)), (60, 1));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    pub(super) sheet: &'static Sheet,
    pub(super) frames: &'static [(i32, i32)],
    /// The duration of one cycle, in milliseconds.
    cycle_ms: i64,
    /// The number of cycles to play, or 0 to loop indefinitely.
    pub(super) repeat_count: i32,
}

impl Animation {
    /// Creates a looping animation. Each of `frames` is an index into `sheet` and a duration in milliseconds.
    pub const fn new(sheet: &'static Sheet, frames: &'static [(i32, i32)]) -> Self {
        let mut cycle_ms = 0;
        let mut rest = frames;
        while let [(_, milliseconds), tail @ ..] = rest {
            assert!(*milliseconds >= 0, "a frame's duration must not be negative");
            cycle_ms += *milliseconds as i64;
            rest = tail;
        }
        assert!(cycle_ms > 0, "an animation's total duration must be positive");
        Self { sheet, frames, cycle_ms, repeat_count: 0 }
    }

    /// Returns the animation limited to `times` cycles, after which it stays on its last frame. 0 loops indefinitely.
    #[must_use]
    pub const fn times(self, times: i32) -> Self {
        Self { repeat_count: if times < 0 { 0 } else { times }, ..self }
    }

    pub(crate) fn sheet(&self) -> &'static Sheet {
        self.sheet
    }

    /// Returns the total duration in ticks, or the duration of one cycle if it loops.
    pub fn ticks(&self) -> i32 {
        let milliseconds = self.cycle_ms.saturating_mul(self.repeat_count.max(1).into());
        (milliseconds.saturating_mul(TICKS_PER_SECOND.into()) as u64).div_ceil(1000).try_into().unwrap_or(i32::MAX)
    }

    /// Returns the sheet index of the sprite displayed `ticks` ticks after the start.
    pub fn frame(&self, ticks: i32) -> i32 {
        let time_ms = (i64::from(ticks) * 1000).div_euclid(TICKS_PER_SECOND.into());
        let time_ms = if self.repeat_count == 0 {
            time_ms
        } else {
            time_ms.clamp(0, self.cycle_ms.saturating_mul(self.repeat_count.into()) - 1)
        };
        let mut remaining_ms = time_ms.rem_euclid(self.cycle_ms);
        let current_frame = self.frames.iter().find(|&&(_, milliseconds)| {
            remaining_ms -= i64::from(milliseconds);
            remaining_ms < 0
        });
        current_frame.map_or(0, |&(sprite, _)| sprite)
    }
}

impl<I: super::SpriteIndex> std::ops::Index<I> for Animation {
    type Output = Sprite;
    fn index(&self, ticks: I) -> &Sprite {
        &self.sheet[self.frame(ticks.to_i64().try_into().unwrap_or(i32::MAX))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static SHEET: Sheet = Sheet::art(1, 1, "012");

    #[test]
    fn fractional_tick_durations_do_not_drift() {
        let spin = Animation::new(&SHEET, &[(0, 40), (1, 40), (2, 45)]);
        assert!((0..15).all(|ticks| spin.frame(ticks) == spin.frame(ticks + 60 * 3600)));
        assert_eq!([2, 3, 5, 7, 8].map(|ticks| spin.frame(ticks)), [0, 1, 2, 2, 0]);
    }

    #[test]
    fn finite_animation_clamps_to_first_and_last_frame() {
        let twice = Animation::new(&SHEET, &[(2, 50), (1, 50)]).times(2);
        assert_eq!([i32::MIN, 0, 3, 6, 11, 12, i32::MAX].map(|ticks| twice.frame(ticks)), [2, 2, 1, 2, 1, 1, 1]);
        assert_eq!(twice.ticks(), 12);
    }
}
