//! Ghosts: finished games that are replayed alongside a live game with the same boot configuration.

use oxcade_core::Problem;
use oxcade_core::runtime_api::{BootConfig, Event};

use crate::CartRun;
use crate::timeline::Timeline;

/// A race from the middle of someone's game starts with their progress, so it cannot set a best score.
const PRACTICE_EVENT: Event = Event::Practice { result_stored: false };

/// Plays back the last finished game of a replay.
pub struct Ghost {
    timeline: Timeline,
    /// The configuration that a race deals, if a title screen started the game.
    boot: Option<BootConfig>,
    start_tick: u32,
    /// The length of the part of the game before the snapshot that its replay starts from.
    earlier_ticks: u32,
    /// The tick on which the game ended.
    end_tick: u32,
    /// The last tick before the next game replaces it on screen.
    last_visible_tick: u32,
    /// The final score, computed by replaying the game.
    pub score: i32,
    /// Whether the game was practice.
    pub is_practice: bool,
}

impl Ghost {
    /// Locates the last finished game in `timeline`, which must be positioned at its end.
    pub fn new(mut timeline: Timeline) -> Result<Self, Problem> {
        let ended_count = timeline.run().game_counts().ended;
        let score = timeline.run().last_score();
        if ended_count == 0 || timeline.end_tick() == 0 {
            return Err(Problem::new("its game does not end, so there is no score to beat").hint("finish a game first"));
        }
        // Binary search for the first tick at which the game has ended.
        let mut lower_tick = 0;
        let mut end_tick = timeline.end_tick();
        while lower_tick + 1 < end_tick {
            let middle = lower_tick.midpoint(end_tick);
            timeline.seek(middle);
            if timeline.run().game_counts().ended < ended_count {
                lower_tick = middle;
            } else {
                end_tick = middle;
            }
        }
        timeline.seek(end_tick);
        let last_visible_tick = end_tick - u32::from(timeline.run().game_start_tick() == end_tick);
        timeline.seek(end_tick - 1);
        let start_tick = timeline.run().game_start_tick();
        let is_practice = timeline.run().is_practice();
        timeline.seek(start_tick);
        let earlier_ticks = timeline.run().get_game_ticks();
        let mut boot = timeline.run().get_game_boot().cloned();
        if let Some(boot) = boot.as_mut().filter(|boot| boot.snapshot.is_some()) {
            let mut run = timeline.run().clone();
            run.apply(&PRACTICE_EVENT);
            *boot = run.capture_boot(boot)?;
        }
        Ok(Self { timeline, boot, earlier_ticks, start_tick, end_tick, last_visible_tick, score, is_practice })
    }

    /// Returns the run at the current playback position.
    pub fn run(&self) -> &CartRun {
        self.timeline.run()
    }

    /// Seeks to `elapsed_ticks` after the start of the game, clamped to its last visible tick.
    pub fn seek_elapsed(&mut self, elapsed_ticks: u32) {
        let tick = self
            .start_tick
            .saturating_add(elapsed_ticks.saturating_sub(self.earlier_ticks))
            .min(self.last_visible_tick);
        if tick != self.run().ticks() {
            self.timeline.seek(tick);
        }
    }

    /// Returns whether playback has reached the end of the game.
    pub fn has_ended(&self) -> bool {
        self.run().ticks() == self.last_visible_tick
    }

    /// Returns the game's boot configuration, if a title screen started it.
    pub fn boot(&self) -> Option<&BootConfig> {
        self.boot.as_ref()
    }

    /// Returns a new timeline, replayed up to the start of the game.
    pub fn replay_to_start(&self) -> Result<Timeline, Problem> {
        let mut timeline = self.timeline.replay_filtered(self.start_tick, |_, _| true)?;
        if timeline.run().get_restored_progress().is_some() {
            timeline.push_event(PRACTICE_EVENT);
        }
        Ok(timeline)
    }

    /// Returns a new timeline, replayed up to the end of the game.
    pub(crate) fn replay_to_end(&self) -> Result<Timeline, Problem> {
        self.timeline.replay_filtered(self.end_tick, |_, _| true)
    }
}
