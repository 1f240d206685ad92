//! A fantasy console where every run can be replayed, rewound and turned into a test.
//!
//! A cart is a type that implements [`Cart`]. Its `main` is one line:
//!
//! ```no_run
#![doc = include_str!("../../examples/dot.rs")]
//! ```
//!
//! This crate is the host: the only code that accesses a window, a gamepad, an audio device or a browser.

mod assets;
#[cfg(not(target_arch = "wasm32"))]
mod command_line;
#[cfg(all(feature = "desktop", not(target_arch = "wasm32")))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod help;
#[cfg(windows)]
mod terminal;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window_args;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;

#[cfg(all(doctest, feature = "glam", feature = "hecs"))]
#[doc = include_str!("../../docs/crates.md")]
struct OtherCrates;

use oxcade_console::SessionConfig;
pub use oxcade_core::cart_api::*;
// The word list importer, for the `oxcade` binary. In a browser it calls a separate, lazily fetched module.
#[cfg(all(feature = "carts", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub use oxcade_lists::import as import_list;
#[cfg(all(feature = "carts", target_arch = "wasm32"))]
#[doc(hidden)]
pub use web::importer::import as import_list;

/// The items that a cart normally imports.
pub mod prelude {
    pub use oxcade_core::prelude::*;

    pub use crate::assets;
}

#[cfg(feature = "import")]
#[doc(hidden)]
pub mod imported {
    pub use oxcade_core::imported::*;
    pub use oxcade_macros::assets;
}

/// Golden tests and playtests for a cart.
#[cfg(not(target_arch = "wasm32"))]
pub mod testing {
    pub use oxcade_headless::{BLESS, Harness};
}

/// Runs the cart `C` in a window or a browser, or headless for a subcommand such as `run` or `dump`.
pub fn run<C: Cart>() -> ExitCode {
    start_program(SessionConfig::without_importers(&[Cartridge::of::<C>()]))
}

/// Runs several carts that share one picker.
///
/// ```no_run
/// # use oxcade::Cartridge; use oxcade_carts::{hangman::Hangman, snake::Snake};
/// oxcade::run_all(&[Cartridge::of::<Snake>(), Cartridge::of::<Hangman>()]);
/// ```
///
/// # Panics
/// If `carts` is empty, or two carts have the same id.
pub fn run_all(carts: &[Cartridge]) -> ExitCode {
    start_program(SessionConfig::new(carts))
}

/// Starts the host for the carts in `config`. A browser's module contains only what `config` refers to.
fn start_program(config: SessionConfig) -> ExitCode {
    let carts = &config.carts;
    assert!(!carts.is_empty(), "the console needs at least one cart");
    for (index, cart) in carts.iter().enumerate() {
        let id = cart.info.id;
        assert!(carts[..index].iter().all(|other| other.info.id != id), "two carts have the id '{id}'");
    }
    #[cfg(windows)]
    terminal::attach();
    #[cfg(target_arch = "wasm32")]
    return web::start(config);
    #[cfg(not(target_arch = "wasm32"))]
    command_line::start(carts)
}
