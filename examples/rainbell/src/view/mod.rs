//! Drawing. It reads the game's state, and no rule depends on it.

mod actors;
mod playing;
mod screens;
mod weather;

pub use playing::draw_game;
pub use screens::{draw_ending, draw_title};
