//! The progress that outlasts a room, and the save slot that stores it.

use std::collections::BTreeSet;

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

const SLOT_KEY: &str = "slot";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)] // A slot from an earlier release lacks the fields that were added since.
pub struct Progress {
    /// The name of the current level, and the position in it at which the frogs entered.
    pub level_name: String,
    pub entrance: Point,
    /// The ids of the entities that do not respawn: collected items, open gates and the moth.
    pub removed_ids: BTreeSet<i32>,
    pub dewdrop_count: usize,
    pub opened_gate_count: usize,
    pub has_key: bool,
    pub has_extra_heart: bool,
    pub elapsed_ticks: i32,
}

impl Progress {
    /// Returns the slot's contents, or `None` if it is empty.
    pub fn load(ctx: &mut Context) -> Result<Option<Self>, Problem> {
        ctx.load_data(SLOT_KEY)
    }

    pub fn save(&self, ctx: &mut Context) {
        ctx.save_data(SLOT_KEY, self);
    }

    pub fn get_max_hearts(&self) -> i32 {
        4 + i32::from(self.has_extra_heart)
    }
}
