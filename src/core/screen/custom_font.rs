//! Drawing of text in a custom font, whose glyphs are sprites.

use super::Screen;
use super::draw_state::Remap;
use crate::text::Typeface;
use crate::{Color, Pose, Style};

impl Screen {
    /// Draws `text` at the screen coordinates `position`, in `color`, or in the glyphs' own colours if it is `None`.
    pub(super) fn draw_custom_font_text(
        &mut self,
        typeface: &Typeface,
        color: Option<Color>,
        text: &str,
        position: (i64, i64),
        style: Style,
    ) {
        let saved_state = self.draw_state;
        let scale = i64::from(style.scale);
        let (x, mut top) = position;
        if let Some(color) = color {
            self.draw_state.remap =
                Remap { table: [self.draw_state.resolve_color(color); Color::COUNT], is_active: true };
        }
        // Suspend tracing, so that the pixels are attributed to the cart's `text` call instead of these sprite calls.
        let trace = self.trace.take();
        for line in style.lines(text) {
            let mut cursor_x = x - style.compute_alignment_offset(line);
            let mut previous = None;
            for code in line.chars() {
                cursor_x += i64::from(typeface.get_kerning(previous.replace(code), code)) * scale;
                if let Some(fallback) = typeface.find_fallback(code) {
                    let y = top + i64::from(fallback.offset_y) * scale;
                    let glyph_style = Style::new(fallback.font, style.color).scale(style.scale);
                    self.draw_text_line(style.color, code.encode_utf8(&mut [0; 4]), cursor_x, y, &glyph_style);
                    cursor_x += i64::from(fallback.advance) * scale;
                    continue;
                }
                let (metrics, sprite) = typeface.get_glyph(code);
                self.draw_state.offset =
                    (cursor_x + i64::from(metrics.offset.x) * scale, top + i64::from(metrics.offset.y) * scale);
                self.sprite_with(sprite, 0, 0, Pose::UPRIGHT.scale(style.scale));
                cursor_x += i64::from(metrics.advance) * scale;
            }
            top += i64::from(typeface.line_height) * scale;
        }
        self.draw_state = saved_state;
        self.trace = trace;
    }
}
