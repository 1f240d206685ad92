//! Shows the progress of a playtest on stderr: as a bar on a terminal, and otherwise as periodic lines.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use oxcade_core::{Problem, State};
use serde_json::Value;

use crate::Condition;
use crate::output::print_diagnostic;
use crate::playtest::{ProgressCallback, ProgressEvent};

/// The time between two lines in a log. A shorter playtest prints none.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Runs `task` and shows its progress towards `max_ticks` and `until`. Returns its result and the ticks that it played.
pub(super) fn run_with_progress<T>(
    max_ticks: u64,
    until: &[Condition],
    task: impl FnOnce(ProgressCallback) -> Result<T, Problem>,
) -> Result<(T, u64), Problem> {
    let template = if max_ticks == u64::MAX { "{elapsed}: {wide_msg}" } else { "{bar:16} {elapsed}: {wide_msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(max_ticks).with_style(style);
    let shared_status = Mutex::new(ProgressStatus::new(max_ticks, until));
    let lock_status = || shared_status.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let result = task(&|event| {
        let mut status = lock_status();
        status.apply_event(event);
        if !bar.is_hidden() {
            bar.set_position(status.ticks_played);
            bar.set_message(status.format_summary());
        } else if let Some(line) = status.poll_log_line(bar.elapsed()) {
            print_diagnostic(line);
        }
    });
    bar.finish_and_clear();
    Ok((result?, lock_status().ticks_played))
}

/// Formats each value that `until` names in `state` once, as `level=7 and phase='lost'`.
///
/// The error is the first path that does not resolve.
pub(super) fn format_goal_values(until: &[Condition], state: &State) -> Result<String, String> {
    let mut values = Vec::new();
    for path in until.iter().map(|condition| &condition.path) {
        let value = match path.resolve(state).ok_or_else(|| path.to_string())? {
            Value::String(text) => Problem::quote(&text),
            value @ (Value::Array(_) | Value::Object(_)) => Problem::quote(&value.to_string()),
            value => value.to_string(),
        };
        let assignment = format!("{path}={value}");
        if !values.contains(&assignment) {
            values.push(assignment);
        }
    }
    Ok(values.join(" and "))
}

/// The progress that all workers have reported.
struct ProgressStatus<'a> {
    max_ticks: u64,
    until: &'a [Condition],
    ticks_played: u64,
    /// The smallest goal distance, and the formatted values of that state.
    closest: Option<(f64, String)>,
    is_minimizing: bool,
    last_log_time: Duration,
}

impl<'a> ProgressStatus<'a> {
    fn new(max_ticks: u64, until: &'a [Condition]) -> Self {
        Self { max_ticks, until, ticks_played: 0, closest: None, is_minimizing: false, last_log_time: Duration::ZERO }
    }

    fn apply_event(&mut self, event: ProgressEvent) {
        match event {
            ProgressEvent::Ticks(ticks) => self.ticks_played += ticks,
            ProgressEvent::Closest { distance, state } => {
                if !self.until.is_empty()
                    && self.closest.as_ref().is_none_or(|closest| distance < closest.0)
                    && let Ok(values) = format_goal_values(self.until, state)
                {
                    self.closest = Some((distance, values));
                }
            }
            ProgressEvent::Minimizing => self.is_minimizing = true,
        }
    }

    fn format_summary(&self) -> String {
        let ticks = HumanCount(self.ticks_played);
        let limit =
            if self.max_ticks == u64::MAX { String::new() } else { format!(" of {}", HumanCount(self.max_ticks)) };
        match &self.closest {
            _ if self.is_minimizing => format!("{ticks} ticks, minimizing"),
            Some((_, values)) => format!("{ticks}{limit} ticks, nearest {values}"),
            None => format!("{ticks}{limit} ticks"),
        }
    }

    /// Returns a line for a log, if [`LOG_INTERVAL`] has passed since the last. `elapsed` is the time since the start.
    fn poll_log_line(&mut self, elapsed: Duration) -> Option<String> {
        if elapsed < self.last_log_time + LOG_INTERVAL {
            return None;
        }
        self.last_log_time = elapsed;
        Some(format!("{} s: {}", elapsed.as_secs(), self.format_summary()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_has_one_line_per_interval_with_ticks_and_nearest_values() {
        let until = ["level>=10", "level<=12", "phase=won"].map(|condition| condition.parse().unwrap());
        let mut status = ProgressStatus::new(40_000, &until);
        for (distance, level) in [(5.0, 7), (4.0, 8), (9.0, 3)] {
            let mut state = State::default();
            state.add("level", level);
            state.add("phase", "a\nb");
            status.apply_event(ProgressEvent::Closest { distance, state: &state });
            status.apply_event(ProgressEvent::Ticks(6000));
        }
        let lines = [4, 5, 9].map(|seconds| status.poll_log_line(Duration::from_secs(seconds)));
        let expected = "5 s: 18,000 of 40,000 ticks, nearest level=8 and phase='a\\nb'";
        assert_eq!(lines, [None, Some(expected.into()), None]);
        status.apply_event(ProgressEvent::Minimizing);
        assert_eq!(status.poll_log_line(Duration::from_secs(10)).unwrap(), "10 s: 18,000 ticks, minimizing");
    }

    #[test]
    fn summary_without_goal_or_tick_limit_has_only_ticks() {
        let mut status = ProgressStatus::new(u64::MAX, &[]);
        status.apply_event(ProgressEvent::Closest { distance: 0.0, state: &State::default() });
        status.apply_event(ProgressEvent::Ticks(1200));
        assert_eq!(status.format_summary(), "1,200 ticks");
    }
}
