//! A player's position in one pass through a list.

use oxcade_core::prelude::*;

use crate::hangman::rules::Rules;

const DOCUMENT_KEY: &str = "cycle";
const INTEGER_KEYS: [&str; 3] = ["lap-source", "lap-seed", "lap-dealt"];

/// One pass through a list. It is a shuffle seed and a position, so its size is constant.
#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    /// The fingerprint of the list.
    pub source_fingerprint: i32,
    pub seed: i32,
    pub dealt_count: i32,
}

impl Cycle {
    pub fn load(rules: Rules, ctx: &Context) -> Self {
        let document = if rules.saves_documents { ctx.load_data(DOCUMENT_KEY).ok().flatten() } else { None };
        let [source_fingerprint, seed, dealt_count] =
            document.unwrap_or_else(|| INTEGER_KEYS.map(|key| ctx.saved(key)));
        Self { source_fingerprint, seed, dealt_count }
    }

    pub fn save(self, rules: Rules, ctx: &mut Context) {
        let values = [self.source_fingerprint, self.seed, self.dealt_count];
        if rules.saves_documents {
            return ctx.save_data(DOCUMENT_KEY, &values);
        }
        for (key, value) in INTEGER_KEYS.into_iter().zip(values) {
            ctx.save(key, value);
        }
    }
}
