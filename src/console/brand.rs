//! The program's title and icon: the cart's if there is only one, and otherwise the console's.

use crate::trial::run_trial;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::Cartridge;

use crate::logo::LOGO;

/// The width and height of an icon, in pixels.
pub const ICON_SIZE: u32 = 64;

/// Returns the cart's `Info` if `carts` has exactly one.
pub fn find_only_cart(carts: &[Cartridge]) -> Option<&'static Info> {
    if let [only] = carts { Some(only.info) } else { None }
}

/// Renders the program's icon as RGBA: the only cart's sprite or else the logo, on a rounded square.
pub fn render_icon(carts: &[Cartridge]) -> Vec<u8> {
    let cart_icon = find_only_cart(carts).and_then(|info| {
        let sprite = info.icon?;
        run_trial(info.id, || Ok(draw_icon(sprite, *info.palette))).ok()
    });
    cart_icon.unwrap_or_else(|| draw_icon(&LOGO, Palette::DEFAULT))
}

fn draw_icon(sprite: &Sprite, palette: Palette) -> Vec<u8> {
    const MARGIN: i32 = 6;
    let square = Rect::new(0, 0, ICON_SIZE as i32, ICON_SIZE as i32);
    let size = sprite.size();
    let scale = ((square.w - 2 * MARGIN) / size.x.max(size.y).max(1)).max(1);
    let area = square.centered(size.x * scale, size.y * scale);
    // The icon is drawn on two backgrounds. A pixel is opaque if it is the same on both.
    let [first, second] = [Color::INK, Color::WHITE].map(|background| {
        let mut screen = Screen::new();
        screen.clear(background);
        screen.fill_round_rect(square, 10, palette.nearest(Palette::DEFAULT.rgb(Color::NIGHT)));
        screen.sprite_with(sprite, area.x, area.y, Pose::UPRIGHT.scale(scale));
        screen
    });
    let get_painted_color = |point: Point| {
        first.get_pixel(point.x, point.y).filter(|&color| second.get_pixel(point.x, point.y) == Some(color))
    };
    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
    square
        .points()
        .flat_map(|point| get_painted_color(point).map_or([0; 4], |color| opaque(palette.rgb(color))))
        .collect()
}
