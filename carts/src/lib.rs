//! The carts built into oxcade, and the word list rules that Hangman shares with its importer.

pub mod clue;
pub mod hangman;
pub mod snake;
pub mod spelling;

use oxcade_core::{Cartridge, Importer};

/// Returns every built-in cart, in the picker's order.
///
/// `list_importer` converts a user's file to Hangman's list format. It is a parameter because the importer's crate
/// depends on this one, and because a browser loads it as a separate module. Native code can use `oxcade_lists::CARTS`.
pub const fn create_cartridges(list_importer: Importer) -> [Cartridge; 2] {
    [Cartridge::of::<snake::Snake>(), Cartridge::of::<hangman::Hangman>().with_importer(list_importer)]
}
