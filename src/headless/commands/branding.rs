//! The `branding` command, through which `oxcade-tools pack` reads a program's title and icon.

use oxcade_console::{find_only_cart, render_icon};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use serde::{Deserialize, Serialize};

use crate::output::print_result;

/// The output of the `branding` command.
#[derive(Serialize, Deserialize)]
pub struct Branding {
    /// The cart's title, if the program has only one cart.
    pub title: Option<String>,
    /// The icon's pixels. Its width and height are [`oxcade_console::ICON_SIZE`].
    pub icon_rgba: Vec<u8>,
}

pub(super) fn print_branding(carts: &[Cartridge]) -> Result<(), Problem> {
    let branding =
        Branding { title: find_only_cart(carts).map(|info| info.title.into()), icon_rgba: render_icon(carts) };
    print_result(serde_json::json!(branding))
}
