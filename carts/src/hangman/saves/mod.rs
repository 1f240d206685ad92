//! The saved state that has several parts: the lesson, the two-player tally and a list's cycle.
//!
//! Each is one document, so an import replaces it whole. Revisions without `Rules::saves_documents` use integers, which
//! later revisions read until the first document is written.
//!
//! Only a player's action writes a document. A write by an idle title would make an outdated copy the newer one.

pub mod attempt;
pub mod cycle;
pub mod lesson;
mod lesson_integers;
pub mod tally;

use oxcade_core::prelude::*;

/// On a title screen: returns a nonzero id for the next game, derived from its seed and `previous_id`. It does not advance
/// `Context::rng`.
fn generate_game_id(previous_id: i32, ctx: &Context) -> i32 {
    (Rng::new(ctx.next_seed() ^ previous_id as u64).bits() >> 33) as i32 | 1
}
