//! The state of the rewind button in a local game.

use oxcade_runtime::CartRun;
use oxcade_runtime::timeline::Timeline;

/// The rewind speed doubles each time that the button has been held for this many ticks.
const SPEED_DOUBLING_TICKS: u32 = 75;
const MAX_SPEED_DOUBLINGS: u32 = 12;

#[derive(Default)]
pub(crate) struct Rewind {
    /// The duration of the current rewind in ticks, or 0 if no rewind is active.
    held_ticks: u32,
    /// How often the timeline has been truncated. A recorder rewrites its file when this changes.
    truncation_count: u32,
    /// The first tick of the latest game, which is as far back as a rewind goes.
    earliest_tick: u32,
    /// How many games the player has seen end, including one whose end a rewind has undone.
    seen_ending_count: u32,
}

impl Rewind {
    pub(crate) fn is_active(&self) -> bool {
        self.held_ticks > 0
    }

    pub(crate) fn truncation_count(&self) -> u32 {
        self.truncation_count
    }

    pub(crate) fn earliest_tick(&self) -> u32 {
        self.earliest_tick
    }

    /// Initializes the limits for a `run` that was replayed up to its current tick.
    pub(super) fn reset_limits(&mut self, run: &CartRun) {
        self.earliest_tick = run.game_start_tick();
        self.seen_ending_count = run.game_counts().ended + u32::from(run.instance().is_result_stored());
    }

    /// Updates the limits after `run` has played a new tick.
    pub(super) fn update_limits(&mut self, run: &CartRun, is_new_game: bool) {
        let ended_count = run.game_counts().ended;
        self.earliest_tick = self.earliest_tick.max(run.game_start_tick());
        self.seen_ending_count = if is_new_game { ended_count } else { self.seen_ending_count.max(ended_count) };
    }

    /// Whether the current game of `run` already ended once, before a rewind, so that its result is stored.
    pub(super) fn has_undone_ending(&self, run: &CartRun) -> bool {
        self.seen_ending_count > run.game_counts().ended
    }

    /// Seeks `timeline` back by one step. Returns false if there is nothing to rewind.
    pub(super) fn step_back(&mut self, timeline: &mut Timeline) -> bool {
        let run = timeline.run();
        let is_at_start = !self.is_active() && run.ticks() <= self.earliest_tick;
        if !run.info().allows_rewind || run.cart().is_title() || is_at_start {
            return false;
        }
        // The ticks spent on a result screen are skipped.
        let from_tick = run.game_end_tick().unwrap_or(run.ticks());
        let speed = 2 << (self.held_ticks / SPEED_DOUBLING_TICKS).min(MAX_SPEED_DOUBLINGS);
        self.held_ticks += 1;
        timeline.seek(from_tick.saturating_sub(speed).max(self.earliest_tick));
        true
    }

    /// Ends the rewind, and discards the ticks after the position of `timeline`.
    pub(super) fn truncate_timeline(&mut self, timeline: &mut Timeline) {
        self.held_ticks = 0;
        self.truncation_count += 1;
        timeline.truncate();
    }
}
