//! Measures the duration of the cart's `update` and `draw` on each tick of a run.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use oxcade_console::script::ScriptPlayer;
use oxcade_core::{Problem, Screen};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::timeline::apply_pending_events;
use serde_json::{Value, json};

/// The maximum number of buckets that a run's ticks are divided into. Each bucket reports its slowest tick.
const MAX_BUCKET_COUNT: u32 = 1000;

/// The slowest tick of each bucket, with its duration.
#[derive(Default)]
struct SlowestTicks(Vec<(u32, Duration)>);

impl SlowestTicks {
    /// Records `tick` if it is the slowest of its bucket. It takes the minimum of three measurements, to reject noise.
    fn record_tick(&mut self, tick: u32, bucket_ticks: u32, mut measure: impl FnMut() -> Duration) {
        if self.0.last().is_none_or(|last| last.0 / bucket_ticks != tick / bucket_ticks) {
            self.0.push((tick, Duration::ZERO));
        }
        let Some(slowest) = self.0.last_mut() else { return };
        let mut min_duration = Duration::MAX;
        for _ in 0..3 {
            min_duration = min_duration.min(measure());
            if min_duration <= slowest.1 {
                return;
            }
        }
        *slowest = (tick, min_duration);
    }

    fn to_json_microseconds(&self) -> Value {
        self.0.iter().map(|(tick, duration)| json!([tick, (duration.as_nanos() / 100) as f64 / 10.0])).collect()
    }
}

fn measure_duration(operation: impl FnOnce()) -> Duration {
    let start = Instant::now();
    // A panic is ignored here, and is reported when the script reaches its tick.
    catch_panic(operation).map_or(Duration::ZERO, |()| start.elapsed())
}

/// Answers `ask times` by replaying the script.
pub(super) fn profile_ticks(player: &mut ScriptPlayer) -> Result<Value, Problem> {
    let bucket_ticks = player.end_tick().div_ceil(MAX_BUCKET_COUNT).max(1);
    let mut updates = SlowestTicks::default();
    let mut draws = SlowestTicks::default();
    let mut screen = Screen::new();
    let mut previous_run: Option<CartRun> = None;
    player.replay(&mut |console| {
        let tick = console.ticks();
        let timeline = console.timeline();
        let run_before_tick = std::mem::replace(&mut previous_run, timeline.map(|timeline| timeline.run().clone()));
        let Some(timeline) = timeline else { return ControlFlow::Continue(()) };
        draws.record_tick(tick, bucket_ticks, || measure_duration(|| timeline.run().draw(&mut screen)));
        if let Some(mut run_before_tick) = run_before_tick.filter(|run| run.ticks() + 1 == timeline.run().ticks()) {
            apply_pending_events(&mut run_before_tick, timeline.events());
            updates.record_tick(tick, bucket_ticks, || {
                let mut run = run_before_tick.clone();
                measure_duration(|| run.tick())
            });
        }
        ControlFlow::Continue(())
    })?;
    Ok(json!({ "update": updates.to_json_microseconds(), "draw": draws.to_json_microseconds() }))
}
