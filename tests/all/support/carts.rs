//! The built-in carts, and the golden test harness for them.

use std::path::Path;

use oxcade::testing::Harness;
use oxcade::{Cartridge, Screen};
use oxcade_carts::hangman::Hangman;
use oxcade_carts::snake::Snake;

/// The built-in carts without the list importer, so that a CSV file goes directly to Hangman with no review page.
pub const CARTS_WITHOUT_IMPORTER: &[Cartridge] = &[Cartridge::of::<Snake>(), Cartridge::of::<Hangman>()];

pub fn create_harness() -> Harness {
    Harness::new(oxcade_lists::CARTS)
}

/// Asserts that `screen` matches the golden file `screens/{name}.png`.
pub fn assert_golden(name: &str, screen: &Screen) {
    let path = Path::new("screens").join(name).with_extension("png");
    if let Err(problem) = create_harness().check_screen(screen, &path) {
        panic!("{problem}");
    }
}
