//! Describes the program and its carts to the page, for its title, icon and instructions.

use oxcade_console::{ICON_SIZE, find_only_cart, render_icon};
use oxcade_core::runtime_api::BootConfig;
use oxcade_core::{COVER, Cartridge, Device, HEIGHT, Hint, Prefs, Screen, WIDTH};
use oxcade_runtime::{CartRun, MAX_FILE_SIZE};

use super::ffi::send_request;
use super::protocol::{CartCard, ControlHint, FileFormat, PageRequest, ProgramInfo};

/// Queues a `DescribeProgram` request, and a `DescribeCart` request for each of `carts`.
pub(super) fn describe_program(carts: &[Cartridge]) {
    let title = find_only_cart(carts).map(|info| info.title);
    let icon_rgba = if title.is_some() { render_icon(carts) } else { Vec::new() };
    let program = ProgramInfo {
        title,
        icon_size: ICON_SIZE,
        has_rewind: carts.iter().any(|cart| cart.info.allows_rewind),
        max_file_size: MAX_FILE_SIZE,
    };
    send_request(&PageRequest::DescribeProgram { program }, &icon_rgba);
    for &cart in carts {
        describe_cart(cart);
    }
}

fn describe_cart(cart: Cartridge) {
    let info = cart.info;
    let card = CartCard {
        id: info.id,
        title: info.title,
        about: info.about,
        help: info.help,
        controls: info.controls.iter().map(|&(hint, action)| describe_control(hint, action)).collect(),
        file_format: info.files.map(|kind| FileFormat {
            name: kind.name,
            description: kind.format,
            example: kind.example,
        }),
        cover_width: COVER.w,
        cover_height: COVER.h,
    };
    send_request(&PageRequest::DescribeCart { cart: card }, &render_cover(cart));
}

fn describe_control(hint: Hint, action: &'static str) -> ControlHint {
    let get_name = |device| Prefs::new(device).name(hint).to_string();
    ControlHint { action, key: get_name(Device::Keyboard), button: get_name(Device::Touch) }
}

/// Returns a frame in RGBA with the cover of `cart` at the top left. It is blank if the cart does not boot.
fn render_cover(cart: Cartridge) -> Vec<u8> {
    let mut screen = Screen::new();
    if let Ok((run, _)) = CartRun::new(cart, &BootConfig::default()) {
        run.draw_cover(&mut screen);
    }
    let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
    screen.write_rgba(&mut rgba);
    rgba
}
