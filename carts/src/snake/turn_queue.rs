//! A queue of up to three turns, so that several presses between two steps are all applied.

use super::grid::Heading;

#[derive(Clone, Copy, Debug, Default)]
pub struct TurnQueue([Option<Heading>; 3]);

impl TurnQueue {
    /// Queues `turn`, unless the queue is full or it equals or reverses the last queued turn (`heading` if empty).
    pub fn push(&mut self, turn: Heading, heading: Heading) {
        let last = self.0.into_iter().flatten().last().unwrap_or(heading);
        if turn != last
            && turn != last.reversed()
            && let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none())
        {
            *slot = Some(turn);
        }
    }

    /// Removes and returns the oldest turn.
    pub fn pop(&mut self) -> Option<Heading> {
        let turn = self.0[0].take();
        self.0.rotate_left(1);
        turn
    }
}
