//! Converts between quarter notes and time. A *time* is a fractional number of the console's ticks.

pub(super) const TICKS_PER_SECOND: f64 = 60.0;

/// Returns the nearest tick to `time`. A half rounds up, whatever floating-point error it has.
pub(super) fn round_to_tick(time: f64) -> u32 {
    (time + 1e-6).round() as u32
}

/// The start of a span of constant tempo.
#[derive(Clone, Copy)]
struct TempoChange {
    time: f64,
    quarters: f64,
    ticks_per_quarter: f64,
}

/// The tempo changes of a file, in order. The first is at time 0.
pub(super) struct TempoMap(Vec<TempoChange>);

impl TempoMap {
    /// Creates a map with MIDI's default of 120 quarter notes per minute.
    pub(super) fn new() -> Self {
        Self(vec![TempoChange { time: 0.0, quarters: 0.0, ticks_per_quarter: TICKS_PER_SECOND / 2.0 }])
    }

    /// Appends a change at `time`, which must not precede the last change.
    pub(super) fn push_change(&mut self, time: f64, microseconds_per_quarter: u32) {
        let ticks_per_quarter = f64::from(microseconds_per_quarter) * TICKS_PER_SECOND / 1e6;
        self.0.push(TempoChange { time, quarters: self.to_quarters(time), ticks_per_quarter });
    }

    pub(super) fn get_ticks_per_quarter(&self, time: f64) -> f64 {
        self.find_last_change(|change| change.time <= time).ticks_per_quarter
    }

    pub(super) fn to_quarters(&self, time: f64) -> f64 {
        let change = self.find_last_change(|change| change.time <= time);
        change.quarters + (time - change.time) / change.ticks_per_quarter
    }

    pub(super) fn to_time(&self, quarters: f64) -> f64 {
        let change = self.find_last_change(|change| change.quarters <= quarters);
        change.time + (quarters - change.quarters) * change.ticks_per_quarter
    }

    fn find_last_change(&self, has_begun: impl Fn(&TempoChange) -> bool) -> TempoChange {
        self.0[self.0.partition_point(has_begun).saturating_sub(1)]
    }
}
