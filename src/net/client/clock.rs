//! Estimates the match clock from the local clock and the relay's time messages.

use std::collections::VecDeque;

use crate::micros_to_ticks;

/// Three seconds of pings: enough to include a low-latency sample, and short enough for clock drift to be negligible.
const MAX_SAMPLE_COUNT: usize = 12;

/// One measurement of the offset between the two clocks.
#[derive(Clone, Copy)]
struct ClockSample {
    round_trip: Option<u64>,
    /// The match time minus the local time, in microseconds.
    offset: i64,
}

/// The recent clock samples, newest first.
#[derive(Default)]
pub(super) struct ClockSync {
    samples: VecDeque<ClockSample>,
    /// The latest measured round-trip time in microseconds, which is also updated in the lobby.
    pub(super) round_trip: u64,
}

impl ClockSync {
    /// Records that the relay reported `match_time`. Without a `round_trip`, it is used only as an initial estimate.
    pub(super) fn add_sample(&mut self, now: u64, match_time: u64, round_trip: Option<u64>) {
        if round_trip.is_some() || self.samples.is_empty() {
            let offset = match_time.saturating_add(self.round_trip / 2).wrapping_sub(now) as i64;
            self.samples.truncate(MAX_SAMPLE_COUNT - 1);
            self.samples.push_front(ClockSample { round_trip, offset });
        }
    }

    /// Returns whether there is a sample beyond the initial estimate.
    pub(super) fn is_synchronized(&self) -> bool {
        self.samples.len() > 1
    }

    /// Discards all samples. They are invalid after a system suspend, during which the local clock stops.
    pub(super) fn reset(&mut self) {
        self.samples.clear();
    }

    /// Returns the match tick at local time `now`, using the sample with the lowest round-trip time.
    pub(super) fn estimate_tick(&self, now: u64) -> Option<u32> {
        let best = self.samples.iter().min_by_key(|sample| sample.round_trip.unwrap_or(u64::MAX))?;
        Some(micros_to_ticks(now.saturating_add_signed(best.offset)))
    }
}
