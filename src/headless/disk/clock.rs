//! The wall clock, which dates journal lines and selects the daily game.

use oxcade_runtime::save_data::Timestamp;

/// Returns the current time, with the offset of the system's time zone.
pub fn get_wall_time() -> Timestamp {
    let now = jiff::ZonedDateTime::now();
    Timestamp { unix_millis: now.timestamp().as_millisecond(), offset_minutes: now.offset().seconds() / 60 }
}
