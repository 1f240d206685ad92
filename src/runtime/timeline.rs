//! A run with its history: an event log, and periodic snapshots for fast seeking.

use std::collections::VecDeque;
use std::rc::Rc;

use oxcade_core::Problem;
use oxcade_core::runtime_api::{BootConfig, CartCommand, Cartridge, Event};

use crate::CartRun;
use crate::catch_panic::catch_panic;

/// The maximum length of a script, a replay and the rewind history: 46 hours.
pub const MAX_TICK_COUNT: u32 = 10_000_000;
/// The maximum number of events that a timeline retains.
const MAX_EVENT_COUNT: usize = 1_000_000;
/// The number of ticks between state checksums, counted from the start of the active instance.
pub const CHECKSUM_INTERVAL: u32 = 60;
/// Above this number of snapshots, the snapshot interval doubles and every other snapshot is dropped.
const MAX_SNAPSHOT_COUNT: usize = 256;
/// The number of ticks between the extra snapshots that a seek caches, so that stepping backwards stays fast.
const SEEK_CACHE_INTERVAL: u32 = 30;
const SEEK_CACHE_CAPACITY: usize = 32;

/// A hash of the game state at one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateChecksum {
    /// The tick at which the hash was computed.
    pub tick: u32,
    /// The hash of the random number generator, the game results and the state values in `names`.
    pub digest: u32,
    /// The names of the hashed state values. A replay lists them, so that adding a value does not invalidate it.
    pub names: Rc<[&'static str]>,
}

impl StateChecksum {
    /// Computes the checksum of `run`, reusing the `names` allocation of `previous` if the names are equal.
    pub fn compute(run: &CartRun, previous: Option<&StateChecksum>) -> Self {
        let state = run.state();
        let shared_names = previous.map(|previous| &previous.names).filter(|names| ***names == *state.checked_names());
        let names = shared_names.map_or_else(|| state.checked_names().into(), Rc::clone);
        Self { tick: run.ticks(), digest: run.instance().compute_checksum(&state, &names), names }
    }
}

/// Draws `run` onto `screen`, and returns the frame's hash.
pub fn compute_frame_checksum(run: &CartRun, screen: &mut oxcade_core::Screen) -> u32 {
    run.draw(screen);
    screen.hash() as u32
}

/// Applies the pending events and advances `run` by one tick. `events` must be sorted by tick.
pub fn replay_tick(run: &mut CartRun, events: &[(u32, Event)]) {
    apply_pending_events(run, events);
    run.tick();
    // Discard the commands: they were handled when the tick was first executed.
    run.take_commands();
}

/// Applies the `events` whose tick equals the current tick of `run`.
pub fn apply_pending_events(run: &mut CartRun, events: &[(u32, Event)]) {
    let current_tick = run.ticks();
    let pending = events[events.partition_point(|&(tick, _)| tick < current_tick)..]
        .iter()
        .take_while(|&&(tick, _)| tick == current_tick);
    for (_, event) in pending {
        run.apply(event);
    }
}

/// A run that can seek to any retained tick.
pub struct Timeline {
    cartridge: Cartridge,
    boot: BootConfig,
    run: CartRun,
    end_tick: u32,
    /// Each event with its tick, which is the number of ticks executed before it.
    events: Vec<(u32, Event)>,
    checksums: Vec<StateChecksum>,
    snapshots: Vec<CartRun>,
    snapshot_interval: u32,
    seek_cache: VecDeque<CartRun>,
}

impl Timeline {
    /// Boots `cartridge`. Also returns a warning for each part of the user file that the cart skipped.
    pub fn new(cartridge: Cartridge, boot: BootConfig) -> Result<(Self, Vec<Problem>), Problem> {
        let (run, warnings) = CartRun::new(cartridge, &boot)?;
        let boot = BootConfig { file: run.cart().file_to_keep().map(Into::into).or(boot.file), ..boot };
        let timeline = Self {
            cartridge,
            boot,
            snapshots: vec![run.clone()],
            run,
            end_tick: 0,
            events: Vec::new(),
            checksums: Vec::new(),
            snapshot_interval: 120,
            seek_cache: VecDeque::new(),
        };
        Ok((timeline, warnings))
    }

    /// Returns the cartridge that is running.
    pub fn cartridge(&self) -> Cartridge {
        self.cartridge
    }

    /// Returns the run's boot configuration.
    pub fn boot(&self) -> &BootConfig {
        &self.boot
    }

    /// Returns the run at the current position.
    pub fn run(&self) -> &CartRun {
        &self.run
    }

    /// Returns a configuration that continues the active instance from a snapshot of the current position.
    pub fn capture_boot(&self) -> Result<BootConfig, Problem> {
        catch_panic(|| self.run.capture_boot(&self.boot)).map_err(Problem::new)?
    }

    /// Returns the earliest seekable tick. It is 0 until old history is evicted.
    pub fn start_tick(&self) -> u32 {
        self.snapshots[0].ticks()
    }

    /// Returns the latest executed tick.
    pub fn end_tick(&self) -> u32 {
        self.end_tick
    }

    /// Returns each event with its tick, which is the number of ticks executed before it.
    pub fn events(&self) -> &[(u32, Event)] {
        &self.events
    }

    /// Returns the recorded checksums, oldest first.
    pub fn checksums(&self) -> &[StateChecksum] {
        &self.checksums
    }

    /// Records and applies `event` before the next tick. The timeline must be positioned at its end.
    pub fn push_event(&mut self, event: Event) {
        self.run.apply(&event);
        self.events.push((self.end_tick, event));
    }

    /// Executes and records one new tick.
    pub fn advance(&mut self) {
        // Increment first, so that a tick that panics is included in the replay.
        self.end_tick += 1;
        self.run.tick();
        let elapsed_ticks = self.end_tick - self.run.instance_start_tick();
        if elapsed_ticks > 0 && elapsed_ticks.is_multiple_of(CHECKSUM_INTERVAL) {
            self.checksums.push(self.compute_current_checksum());
        }
        if self.end_tick.is_multiple_of(self.snapshot_interval) || self.events.len() > MAX_EVENT_COUNT {
            self.snapshots.push(self.run.clone());
            self.evict_history();
        }
    }

    /// Takes the commands that the cart has issued since the last call, excluding those of replayed ticks.
    pub fn take_commands(&mut self) -> Vec<CartCommand> {
        self.run.take_commands()
    }

    /// Returns the checksum at the current position.
    pub fn compute_current_checksum(&self) -> StateChecksum {
        let last = self.checksums.last();
        last.filter(|last| last.tick == self.run.ticks())
            .cloned()
            .unwrap_or_else(|| StateChecksum::compute(&self.run, last))
    }

    /// Replays the single game in `game` as the next game of this run, and discards its commands.
    pub fn append_game(&mut self, game: &Timeline) {
        self.push_event(Event::StartGame(Box::new(game.boot.clone())));
        self.advance();
        self.replay_events_from(game, game.end_tick, |_, _| true);
    }

    /// Replays the run up to `end_tick` with only the events that `filter` accepts. `filter` also gets the next event.
    pub fn replay_filtered(&self, end_tick: u32, filter: fn(&Event, Option<&Event>) -> bool) -> Result<Self, Problem> {
        let (mut replayed, _) = Self::new(self.cartridge, self.boot.clone())?;
        replayed.replay_events_from(self, end_tick, filter);
        Ok(replayed)
    }

    fn replay_events_from(&mut self, other: &Timeline, end_tick: u32, filter: fn(&Event, Option<&Event>) -> bool) {
        let mut events = other.events.iter().peekable();
        for tick in 0..=end_tick {
            while let Some((_, event)) =
                events.next_if(|event| event.0 == tick && (tick < end_tick || end_tick == other.end_tick))
            {
                if filter(event, events.peek().map(|next| &next.1)) {
                    self.push_event(event.clone());
                }
            }
            if tick < end_tick {
                self.advance();
            }
        }
        self.take_commands();
    }

    fn evict_history(&mut self) {
        if self.events.len() > MAX_EVENT_COUNT || self.end_tick - self.start_tick() > MAX_TICK_COUNT {
            self.snapshots.drain(..self.snapshots.len() / 2);
            let start_tick = self.start_tick();
            self.events.retain(|&(tick, _)| tick >= start_tick);
            self.checksums.retain(|checksum| checksum.tick >= start_tick);
        }
        if self.snapshots.len() > MAX_SNAPSHOT_COUNT {
            self.snapshot_interval *= 2;
            let start_tick = self.start_tick();
            let interval = self.snapshot_interval;
            self.snapshots.retain(|run| run.ticks() == start_tick || run.ticks().is_multiple_of(interval));
        }
    }

    /// Frees every snapshot but the first. A seek then gives the same result, and replays more ticks.
    pub fn discard_snapshots(&mut self) {
        self.snapshots.truncate(1);
        self.seek_cache.clear();
    }

    /// Returns the latest snapshot at or before `tick`.
    pub fn find_snapshot_before(&self, tick: u32) -> &CartRun {
        let periodic = &self.snapshots[self.snapshots.partition_point(|run| run.ticks() <= tick).max(1) - 1];
        self.seek_cache
            .iter()
            .filter(|run| run.ticks() <= tick)
            .chain([periodic])
            .max_by_key(|run| run.ticks())
            .unwrap_or(periodic)
    }

    /// Returns a timeline with no history at `tick`, with the first `pending_count` of that tick's events applied.
    pub fn fork_at(&self, tick: u32, pending_count: usize) -> Option<Timeline> {
        let mut run =
            (self.start_tick()..=self.end_tick).contains(&tick).then(|| self.find_snapshot_before(tick).clone())?;
        run.take_commands();
        while run.ticks() < tick {
            replay_tick(&mut run, &self.events);
        }
        let pending = self.events[self.events.partition_point(|event| event.0 < tick)..].iter().take(pending_count);
        for (_, event) in pending {
            run.apply(event);
        }
        Some(Self {
            cartridge: self.cartridge,
            boot: self.boot.clone(),
            snapshots: vec![run.clone()],
            run,
            end_tick: tick,
            events: Vec::new(),
            checksums: Vec::new(),
            snapshot_interval: self.snapshot_interval,
            seek_cache: VecDeque::new(),
        })
    }

    /// Moves the current position to `tick`, clamped to the retained range.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.clamp(self.start_tick(), self.end_tick);
        let snapshot = self.find_snapshot_before(tick);
        if !(snapshot.ticks()..tick).contains(&self.run.ticks()) {
            self.run = snapshot.clone();
            self.run.take_commands();
        }
        while self.run.ticks() < tick {
            replay_tick(&mut self.run, &self.events);
            let remaining_ticks = tick - self.run.ticks();
            if self.run.ticks().is_multiple_of(SEEK_CACHE_INTERVAL)
                && remaining_ticks < SEEK_CACHE_INTERVAL * SEEK_CACHE_CAPACITY as u32
            {
                self.seek_cache.truncate(SEEK_CACHE_CAPACITY - 1);
                self.seek_cache.push_front(self.run.clone());
            }
        }
        // At the end tick, apply the pending events too, so that the run matches its state during live play.
        if tick == self.end_tick {
            apply_pending_events(&mut self.run, &self.events);
        }
    }

    /// Discards all history after the current position.
    pub fn truncate(&mut self) {
        let current_tick = self.run.ticks();
        if self.end_tick == current_tick {
            return;
        }
        self.end_tick = current_tick;
        self.events.truncate(self.events.partition_point(|&(tick, _)| tick < current_tick));
        self.checksums.retain(|checksum| checksum.tick <= current_tick);
        self.snapshots.retain(|run| run.ticks() <= current_tick);
        self.seek_cache.clear();
    }
}

#[cfg(test)]
mod tests {
    use oxcade_core::prelude::*;

    use super::*;

    /// A cart whose state depends on the tick of every press.
    #[derive(Clone)]
    struct AccumulatorCart(u64);

    impl Cart for AccumulatorCart {
        const INFO: Info = Info::new("accumulator", "Accumulator");
        fn new(_: &mut Context) -> Self {
            Self(0)
        }
        fn update(&mut self, ctx: &mut Context) {
            self.0 = self.0.wrapping_mul(31).wrapping_add(ctx.pad(0).presses().count() as u64 ^ ctx.rng().bits());
        }
        fn draw(&self, _: &mut Screen) {}
        fn state(&self, state: &mut State) {
            state.add("total", self.0);
        }
    }

    fn create_timeline() -> Timeline {
        Timeline::new(Cartridge::of::<AccumulatorCart>(), BootConfig::default()).unwrap().0
    }

    #[test]
    fn seek_restores_recorded_state_after_truncation() {
        let mut timeline = create_timeline();
        let mut rng = Rng::new(3);
        let mut expected_states = vec![timeline.run().state()];
        for _ in 0..12 {
            for _ in 0..rng.below(20_000) {
                if rng.chance(10) {
                    timeline.push_event(Event::Press(0, Button::A));
                }
                timeline.advance();
                expected_states.push(timeline.run().state());
            }
            for _ in 0..20 {
                let tick = timeline.end_tick().saturating_sub(rng.below(4000) as u32);
                timeline.seek(tick);
                assert_eq!(timeline.run().state(), expected_states[tick as usize]);
            }
            timeline.truncate();
            expected_states.truncate(timeline.end_tick() as usize + 1);
        }
        assert!(timeline.snapshot_interval > 120, "the run is too short to trigger snapshot eviction");
        timeline.seek(0);
        assert_eq!(timeline.run().state(), expected_states[0]);
    }

    #[test]
    fn exceeding_event_limit_evicts_oldest_history() {
        let mut timeline = create_timeline();
        for _ in 0..80_000 {
            for _ in 0..30 {
                timeline.push_event(Event::Press(0, Button::A));
            }
            timeline.advance();
        }
        assert!(timeline.events.len() < MAX_EVENT_COUNT + 100 && timeline.snapshots.len() <= MAX_SNAPSHOT_COUNT);
        let last = timeline.run().state();
        timeline.seek(0);
        assert!(timeline.run().ticks() > 0);
        timeline.seek(u32::MAX);
        assert_eq!(timeline.run().state(), last);
    }
}
