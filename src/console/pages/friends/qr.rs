//! Renders a link as a QR code.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ScreenRuntimeExt;
use qrcodegen::{QrCode, QrCodeEcc};

/// The width of the light border that scanners require, in modules.
const QUIET_ZONE_MODULES: i32 = 2;

/// An encoded QR code, cached because encoding is too slow for every frame. It is `None` if the text does not fit.
pub(super) struct QrImage(Option<QrCode>);

impl QrImage {
    pub(super) fn new(text: &str) -> Self {
        Self(QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low).ok())
    }

    /// Draws the code at the largest integer scale that fits in `area`.
    pub(super) fn draw(&self, screen: &mut Screen, area: Rect) {
        let Some(code) = &self.0 else { return };
        let scale = (area.w.min(area.h) / (code.size() + 2 * QUIET_ZONE_MODULES)).max(1);
        let corner = area.centered(code.size() * scale, code.size() * scale).corner();
        // Scanners need dark modules, and in a light theme `WHITE` stands for the dark text.
        let (light, dark) =
            if screen.theme().is_light() { (Color::INK, Color::WHITE) } else { (Color::WHITE, Color::INK) };
        screen.fill_round_rect(area, 2, light);
        for y in 0..code.size() {
            for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
                screen.fill_rect(Rect::new(corner.x + x * scale, corner.y + y * scale, scale, scale), dark);
            }
        }
    }
}
