//! An instrument's envelope.

use serde::{Deserialize, Serialize};

/// A piecewise linear function of a note's age in ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Envelope {
    /// Each point's tick and value, in ascending order. There is at least one.
    pub points: Vec<(u16, i8)>,
    /// The first and last tick of the loop.
    pub main_loop: Option<(u16, u16)>,
    /// The first and last tick of the loop that replaces `main_loop` until the note is released.
    pub sustain_loop: Option<(u16, u16)>,
    /// Whether it runs without an effect that enables it.
    pub is_enabled: bool,
    /// Whether a new note continues from the tick of the previous note.
    pub is_carried: bool,
}

impl Envelope {
    pub(super) fn get_value(&self, tick: u16) -> f32 {
        let next_index = self.points.iter().position(|point| point.0 > tick).unwrap_or(self.points.len());
        let (start_tick, start_value) = self.points[next_index.saturating_sub(1)];
        let Some(&(end_tick, end_value)) = self.points.get(next_index).filter(|_| next_index > 0) else {
            return start_value.into();
        };
        let progress = f32::from(tick - start_tick) / f32::from(end_tick - start_tick);
        f32::from(start_value) + (f32::from(end_value) - f32::from(start_value)) * progress
    }

    /// Returns the tick that follows `tick`, or `None` at the end.
    pub(super) fn get_next_tick(&self, tick: u16, is_released: bool) -> Option<u16> {
        match self.sustain_loop.filter(|_| !is_released).or(self.main_loop) {
            Some((first_tick, last_tick)) => Some(if tick >= last_tick { first_tick } else { tick + 1 }),
            None => (tick < self.points.last()?.0).then(|| tick + 1),
        }
    }
}
