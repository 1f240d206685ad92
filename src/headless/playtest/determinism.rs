//! Determinism checks: replays a run to verify that it depends only on its boot configuration and input.

use std::time::Duration;

use oxcade_core::runtime_api::{BootConfig, Cartridge, Event};
use oxcade_core::{Problem, Screen};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::timeline::{Timeline, apply_pending_events, replay_tick};

use super::fault::{Fault, FaultKind};

/// The delay of the clock check. A clock with one-second resolution advances during it, almost always by exactly 1.
pub(super) const CLOCK_CHECK_DELAY: Duration = Duration::from_secs(1);
const COMPARISON_INTERVAL: u32 = 60;
/// The number of snapshots resumed after the delay, to detect an `Instant` that is stored partway through a run.
const SNAPSHOT_COUNT: u32 = 4;
/// The number of ticks of a run on which a cart with snapshots is serialized and deserialized.
const ROUND_TRIP_COUNT: u32 = 64;

/// The state values and frame hash of a run on one tick. Its size does not depend on the size of a value.
#[derive(PartialEq)]
struct Observation {
    /// The name of each value, the hash of its JSON, and the start of that JSON for a message.
    values: Vec<(&'static str, u64, String)>,
    frame_hash: u64,
}

impl Observation {
    fn capture(run: &CartRun, screen: &mut Screen) -> Self {
        run.draw(screen);
        let summarize = |(name, value): &(&'static str, serde_json::Value)| {
            let json = serde_json::to_string(value).expect("a JSON value serializes");
            (*name, xxhash_rust::xxh3::xxh3_64(json.as_bytes()), Problem::quote(&json))
        };
        Self { values: run.state().entries().iter().map(summarize).collect(), frame_hash: screen.hash() }
    }

    fn describe_difference(&self, baseline: &Observation) -> String {
        let changed = self.values.iter().find(|value| !baseline.values.contains(value));
        changed.map_or("its frame differs".into(), |(name, _, actual)| {
            let expected = baseline.values.iter().find(|value| value.0 == *name).map_or("'null'", |value| &value.2);
            format!("{name} is {actual}, and was {expected}")
        })
    }
}

/// A recorded run, with the observations that later replays are compared with.
pub(super) struct BaselineRun {
    cartridge: Cartridge,
    boot: BootConfig,
    events: Vec<(u32, Event)>,
    end: u32,
    /// One observation per [`COMPARISON_INTERVAL`] ticks, and one for the last tick.
    observations: Vec<Observation>,
    snapshots: Vec<CartRun>,
}

impl BaselineRun {
    /// Replays `timeline` from a new boot, and records observations. Returns `None` if the cart panics.
    pub(super) fn record(timeline: &Timeline) -> Option<Self> {
        catch_panic(|| Self::record_uncaught(timeline, true)).ok().flatten()
    }

    /// With `keeps_snapshots`, it also stores the clones that [`Self::find_delayed_divergence`] resumes.
    fn record_uncaught(timeline: &Timeline, keeps_snapshots: bool) -> Option<Self> {
        let cartridge = timeline.cartridge();
        let boot = timeline.boot().clone();
        let events = timeline.events().to_vec();
        let end = timeline.run().ticks();

        let mut baseline = Self { cartridge, boot, events, end, observations: Vec::new(), snapshots: Vec::new() };
        let mut run = baseline.boot_run().filter(|_| timeline.start_tick() == 0)?;
        let mut screen = Screen::new();
        while run.ticks() < end {
            if keeps_snapshots && run.ticks().is_multiple_of(end.div_ceil(SNAPSHOT_COUNT)) {
                baseline.snapshots.push(run.clone());
            }
            if baseline.advance_tick(&mut run) {
                baseline.observations.push(Observation::capture(&run, &mut screen));
            }
        }
        Some(baseline)
    }

    fn boot_run(&self) -> Option<CartRun> {
        CartRun::new(self.cartridge, &self.boot).ok().map(|(run, _)| run)
    }

    /// Advances `run` by one tick, and returns whether the baseline has an observation for that tick.
    fn advance_tick(&self, run: &mut CartRun) -> bool {
        replay_tick(run, &self.events);
        run.ticks().is_multiple_of(COMPARISON_INTERVAL) || run.ticks() == self.end
    }

    /// Advances `run` to `end_tick`. At the first difference from the baseline, returns a fault of `kind` and its tick.
    fn find_divergence(
        &self,
        run: &mut CartRun,
        end_tick: u32,
        kind: FaultKind,
        context: &str,
    ) -> Option<(Fault, u32)> {
        let mut screen = Screen::new();
        let result = catch_panic(|| {
            while run.ticks() < end_tick {
                if self.advance_tick(run) {
                    let baseline = &self.observations[run.ticks().div_ceil(COMPARISON_INTERVAL) as usize - 1];
                    let observation = Observation::capture(run, &mut screen);
                    if observation != *baseline {
                        return Some(format!(
                            "the run differs by tick {}: {}",
                            run.ticks(),
                            observation.describe_difference(baseline)
                        ));
                    }
                }
            }
            None
        });
        let difference = result.unwrap_or_else(|message| Some(format!("the cart {message}")))?;
        Some((Fault { kind, message: format!("{context}, {difference}") }, run.ticks()))
    }

    /// Replays from a new boot, replacing the cart with its round trip through a snapshot at regular intervals.
    fn find_round_trip_divergence(&self) -> Option<Fault> {
        let kind = FaultKind::SnapshotDivergence;
        let mut run = self.boot_run().filter(|_| self.cartridge.has_snapshots())?;
        loop {
            let tick = run.ticks();
            let result = catch_panic(|| run.round_trip_cart().map_err(|problem| problem.message));
            if let Err(message) = result.unwrap_or_else(|message| Err(format!("the cart {message}"))) {
                return Some(Fault { kind, message: format!("at tick {tick}, {message}") });
            }
            if tick == self.end {
                return None;
            }
            let end_tick = self.end.min(tick + self.end.div_ceil(ROUND_TRIP_COUNT));
            let context = format!("serialized and restored up to tick {tick}");
            if let Some((fault, _)) = self.find_divergence(&mut run, end_tick, kind, &context) {
                return Some(fault);
            }
        }
    }

    /// Replays from a new boot and from each snapshot. Call it [`CLOCK_CHECK_DELAY`] after recording the baseline.
    pub(super) fn find_delayed_divergence(&self) -> Option<(Fault, u32)> {
        let rebooted =
            catch_panic(|| self.boot_run()).ok().flatten().map(|run| (run, "played again a second later".to_owned()));
        let resumed =
            self.snapshots.iter().map(|run| (run.clone(), format!("suspended for a second at tick {}", run.ticks())));
        rebooted.into_iter().chain(resumed).find_map(|(mut run, context)| {
            self.find_divergence(&mut run, self.end, FaultKind::ClockDependence, &context)
        })
    }
}

/// Replays `timeline` from a new boot, from a clone and through snapshots, and returns the first divergence.
pub(super) fn check_determinism(timeline: &Timeline) -> Option<Fault> {
    const REPLAY_CONTEXT: &str = "played again with the same seed and input";
    let fault = |difference: String| Fault {
        kind: FaultKind::Nondeterminism,
        message: format!("{REPLAY_CONTEXT}, {difference}"),
    };
    let result = catch_panic(|| {
        let baseline = BaselineRun::record_uncaught(timeline, false)?;
        let mut run = baseline.boot_run()?;
        let end = baseline.end;
        let mut screen = Screen::new();
        let first_half = baseline.find_divergence(&mut run, end / 2, FaultKind::Nondeterminism, REPLAY_CONTEXT);
        let mut restored = run.clone();
        if let Some((fault, _)) =
            first_half.or_else(|| baseline.find_divergence(&mut run, end, FaultKind::Nondeterminism, REPLAY_CONTEXT))
        {
            return Some(fault);
        }
        if end == timeline.end_tick() {
            apply_pending_events(&mut run, timeline.events());
        }
        // The original run is compared too, because only it executed any once-per-process initialization.
        let [expected, actual] = [timeline.run(), &run].map(|run| Observation::capture(run, &mut screen));
        if actual != expected {
            return Some(fault(format!("the run differs by tick {end}: {}", actual.describe_difference(&expected))));
        }
        let context = format!("restored from a snapshot of tick {}", end / 2);
        let clone_divergence = baseline.find_divergence(&mut restored, end, FaultKind::CloneDivergence, &context);
        clone_divergence.map(|(fault, _)| fault).or_else(|| baseline.find_round_trip_divergence())
    });
    result.unwrap_or_else(|message| Some(fault(format!("the cart {message}"))))
}
