//! Selection of the second player in a two-player game.

use oxcade_core::prelude::*;

/// The maximum length of a name, in characters. The entry box fits no more.
pub const MAX_NAME_LENGTH: usize = 16;
/// The second player's name until another is selected.
const DEFAULT_NAME: &str = "Player 2";
/// Saved values are integers, so the selection is saved as a hash of the name.
const SECOND_PLAYER_KEY: &str = "partner";

/// The second-player selection on the title screen.
#[derive(Clone, Debug, Default)]
pub struct SecondPlayer {
    /// A newly entered name. The console creates that player when their first result is stored.
    new_name: Option<String>,
}

/// Returns the FNV-1a hash of `text` with its lowest bit set, so that it differs from 0, the value of an unset save
/// key.
pub fn hash_bytes(text: impl Iterator<Item = u8>) -> i32 {
    text.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) as i32 | 1
}

fn hash_name(name: &str) -> i32 {
    hash_bytes(name.to_lowercase().bytes())
}

impl SecondPlayer {
    fn list_candidate_names<'a>(&'a self, ctx: &'a Context) -> Vec<&'a str> {
        let is_new = |name: &&str| ctx.player_names().iter().all(|known| hash_name(known) != hash_name(name));
        let known = ctx.player_names().iter().skip(1).map(String::as_str);
        known.chain([self.new_name.as_deref(), Some(DEFAULT_NAME)].into_iter().flatten().filter(is_new)).collect()
    }

    pub fn name<'a>(&'a self, ctx: &'a Context) -> &'a str {
        let selected_hash = ctx.saved(SECOND_PLAYER_KEY);
        self.list_candidate_names(ctx).into_iter().find(|name| hash_name(name) == selected_hash).unwrap_or(DEFAULT_NAME)
    }

    /// Moves the selection by `step` among the candidate names, wrapping at both ends.
    pub fn cycle_selection(&self, step: i32, ctx: &mut Context) {
        let names = self.list_candidate_names(ctx);
        let current = self.name(ctx);
        let index = names.iter().position(|&name| name == current).unwrap_or(0) as i32;
        let next = names.get((index + step).rem_euclid(names.len().max(1) as i32) as usize).map(|name| hash_name(name));
        ctx.save(SECOND_PLAYER_KEY, next.unwrap_or(0));
    }

    pub fn select_new_name(&mut self, name: String, ctx: &mut Context) {
        ctx.save(SECOND_PLAYER_KEY, hash_name(&name));
        self.new_name = Some(name);
    }

    /// Returns the names of the console's current player and of the second player.
    pub fn player_names(&self, ctx: &Context) -> [String; 2] {
        [ctx.player_names().first().map_or("Player 1", String::as_str), self.name(ctx)].map(String::from)
    }
}
