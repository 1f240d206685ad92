//! The state of the cutscenes that follow the last level of a world and of the campaign.

use oxcade_core::prelude::*;

use super::world::World;

/// Input is ignored for this many ticks, so that a late press from gameplay cannot skip the cutscene.
const UNSKIPPABLE_TICKS: i32 = 45;
pub const WORLD_CUTSCENE_TICKS: i32 = 9 * TICKS_PER_SECOND;
/// How long the final cutscene shows each world.
pub const TICKS_PER_WORLD: i32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutsceneKind {
    World(World),
    Game,
}

#[derive(Clone, Copy, Debug)]
pub struct Cutscene {
    pub kind: CutsceneKind,
    pub ticks: i32,
}

impl Cutscene {
    pub fn new(kind: CutsceneKind) -> Self {
        Self { kind, ticks: 0 }
    }

    pub fn is_skippable(self) -> bool {
        self.ticks >= UNSKIPPABLE_TICKS
    }

    /// Advances one tick, and returns whether the cutscene has ended. `CutsceneKind::Game` ends only on input.
    pub fn update(&mut self, ctx: &Context) -> bool {
        self.ticks += 1;
        let is_dismissed = self.is_skippable() && (ctx.input().pressed(Button::A) || ctx.pointer().clicked);
        is_dismissed || self.kind != CutsceneKind::Game && self.ticks >= WORLD_CUTSCENE_TICKS
    }
}
