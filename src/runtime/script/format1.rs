//! Compatibility with stored replays in format 1.
//!
//! Their checksums are frame hashes, which change with the art, so a mismatch is not an error. Their rewinds could also
//! cross the start of a game, which marked the games played in its place as practice.

use oxcade_core::runtime_api::Event;

use crate::CartRun;

/// Marks a number of upcoming games as practice, for the `rewound` command of format 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct PracticeGames {
    remaining_count: u32,
    started_count: u32,
}

impl PracticeGames {
    /// Marks the next `count` games of `run`.
    pub fn new(count: u32, run: &CartRun) -> Self {
        Self { remaining_count: count, started_count: run.game_counts().started }
    }

    /// Returns the event to apply if a marked game has just begun. Call it after each tick of `run`.
    pub fn poll_event(&mut self, run: &CartRun) -> Option<Event> {
        let started_count = run.game_counts().started;
        let has_begun = started_count != self.started_count;
        self.started_count = started_count;
        self.remaining_count = self.remaining_count.checked_sub(has_begun.into())?;
        has_begun.then_some(Event::Practice { result_stored: false })
    }
}
