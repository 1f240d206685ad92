//! Converts raw stick and wheel input for carts: a dead zone for sticks, and whole notches for the wheel.

use oxcade_core::Point;
use oxcade_core::runtime_api::Stick;

/// A worn stick can rest this far from its centre.
const DEAD_ZONE_PERCENT: i32 = 15;
/// The deflection that counts as full, since not every stick reaches 100% in every direction.
const SATURATION_PERCENT: i32 = 95;

/// The position of each deflected stick, with its gamepad's id.
#[derive(Debug, Default)]
pub(super) struct StickPositions(Vec<(u32, Stick, Point)>);

impl StickPositions {
    /// Records the `raw` position of a stick, in percent.
    pub(super) fn update(&mut self, id: u32, stick: Stick, raw: Point) {
        let length = raw.distance(Point::ZERO);
        let magnitude = ((length - DEAD_ZONE_PERCENT) * 100 / (SATURATION_PERCENT - DEAD_ZONE_PERCENT)).clamp(0, 100);
        let scale_axis = |axis: i32| (2 * axis * magnitude + axis.signum() * length) / (2 * length).max(1);
        let mut position = Point::new(scale_axis(raw.x), scale_axis(raw.y));
        if let Some(index) = self.0.iter().position(|entry| (entry.0, entry.1) == (id, stick)) {
            let (.., previous) = self.0.remove(index);
            // Changes below 2% are ignored as noise, since each change adds an event to the replay.
            position = if position != Point::ZERO && previous.distance(position) < 2 { previous } else { position };
        }
        self.0.extend((position != Point::ZERO).then_some((id, stick, position)));
    }

    /// Centres the sticks of each gamepad whose id satisfies `is_removed`.
    pub(super) fn remove_gamepads(&mut self, is_removed: impl Fn(u32) -> bool) {
        self.0.retain(|entry| !is_removed(entry.0));
    }

    /// Returns the largest deflection of `stick` among the gamepads whose ids satisfy `is_included`.
    pub(super) fn get_position(&self, stick: Stick, is_included: impl Fn(u32) -> bool) -> Point {
        let positions = self.0.iter().filter(|entry| entry.1 == stick && is_included(entry.0)).map(|entry| entry.2);
        positions.max_by_key(|position| position.distance(Point::ZERO)).unwrap_or_default()
    }
}

/// Accumulates a touchpad's fractional scroll events.
#[derive(Debug, Default)]
pub(super) struct WheelAccumulator {
    hundredths: i32,
}

impl WheelAccumulator {
    /// Adds `hundredths` of a notch, and returns the whole notches that are complete.
    pub(super) fn accumulate(&mut self, hundredths: i32) -> i32 {
        let carried = if (self.hundredths < 0) == (hundredths < 0) { self.hundredths } else { 0 };
        let total = carried.saturating_add(hundredths);
        self.hundredths = total % 100;
        total / 100
    }
}
