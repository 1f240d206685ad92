//! Schedules 60 ticks for each second of real time, independent of the polling rate.

use oxcade_core::TICKS_PER_SECOND;

/// The most ticks that run in one poll. After a longer stall, the remaining time is dropped.
const MAX_CATCH_UP_TICKS: u64 = 4;
/// The timing jitter within which a 60 Hz display still gets exactly one tick for each frame.
const JITTER_TOLERANCE_MICROS: u64 = 1500;
const TICK_RATE: u64 = TICKS_PER_SECOND as u64;

/// A fixed-timestep scheduler.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    origin: u64,
    tick_count: u64,
}

impl Pacer {
    /// Creates a pacer whose first tick is due one tick after `now`, in microseconds.
    pub fn new(now: u64) -> Self {
        Self { origin: now, tick_count: 0 }
    }

    /// The time at which the next tick is due, in microseconds.
    pub fn get_next_tick_time(&self) -> u64 {
        self.origin + ((self.tick_count + 1) * 1_000_000).div_ceil(TICK_RATE)
    }

    /// Returns the number of ticks to run at `now`, and counts them as run.
    pub fn take_due_ticks(&mut self, now: u64) -> u64 {
        let count_elapsed =
            |time: u64| (time.saturating_sub(self.origin) * TICK_RATE / 1_000_000).saturating_sub(self.tick_count);
        let due = count_elapsed(now.saturating_sub(JITTER_TOLERANCE_MICROS))
            .max(count_elapsed(now + JITTER_TOLERANCE_MICROS).min(1));
        if due > MAX_CATCH_UP_TICKS {
            *self = Self::new(now);
            return MAX_CATCH_UP_TICKS;
        }
        self.tick_count += due;
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tick_rate_is_independent_of_refresh_rate() {
        for hertz in [20, 30, 50, 59, 60, 75, 144, 240, 1000] {
            let mut pacer = Pacer::new(5);
            let ticks: u64 = (1..=10 * hertz).map(|frame| pacer.take_due_ticks(5 + frame * 1_000_000 / hertz)).sum();
            assert!(ticks.abs_diff(600) <= 1, "{hertz} Hz gave {ticks}");
        }
    }

    #[test]
    fn jittering_60_hz_display_gets_one_tick_per_frame() {
        let mut pacer = Pacer::new(0);
        assert!((1..600).all(|frame| pacer.take_due_ticks(frame * 1_000_000 / 60 + frame % 3 * 1000 - 1000) == 1));
    }

    #[test]
    fn catch_up_after_a_stall_is_bounded() {
        let mut pacer = Pacer::new(0);
        assert_eq!(
            [
                pacer.take_due_ticks(60_000_000),
                pacer.take_due_ticks(60_001_000),
                pacer.take_due_ticks(pacer.get_next_tick_time())
            ],
            [MAX_CATCH_UP_TICKS, 0, 1]
        );
    }
}
