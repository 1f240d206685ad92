//! Prevents screen blanking during gamepad use, which operating systems do not count as user activity.

use std::time::{Duration, Instant};

use super::window_system::WindowSystem;

/// Blanking is inhibited for this long after the last gamepad input.
const INHIBIT_TIMEOUT: Duration = Duration::from_secs(60);
/// The interval at which the inhibition is renewed.
const REFRESH_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct IdleInhibitor {
    last_pad_input: Option<Instant>,
    /// When the inhibition was last renewed, or `None` if it is not active.
    last_refresh: Option<Instant>,
}

impl IdleInhibitor {
    pub(super) fn record_pad_input(&mut self) {
        self.last_pad_input = Some(Instant::now());
    }

    /// Starts, renews or ends the inhibition. It ends immediately unless the session `is_running`.
    pub(super) fn update(&mut self, system: &mut dyn WindowSystem, is_running: bool) {
        if !is_running || self.last_pad_input.is_some_and(|time| time.elapsed() > INHIBIT_TIMEOUT) {
            self.last_pad_input = None;
        }
        match (self.last_pad_input, self.last_refresh) {
            (None, None) => {}
            (None, Some(_)) => {
                self.last_refresh = None;
                system.set_idle_inhibited(false);
            }
            (Some(_), Some(time)) if time.elapsed() <= REFRESH_INTERVAL => {}
            (Some(_), _) => {
                self.last_refresh = Some(Instant::now());
                system.set_idle_inhibited(true);
            }
        }
    }
}
