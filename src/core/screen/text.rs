//! Drawing of text.

use std::fmt::{Display, Write};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;
use oxcade_raster::{Area, MaskBrush, Raster};

use super::Screen;
use super::dispatch::dispatch_level;
use super::trace::trace_call;
use crate::text::accents::compose_text;
use crate::text::{GLYPH_ROWS, ROWS_ABOVE_CAPS};
use crate::{Color, Font, Style};

/// An outline is drawn by repeating the text at each of these offsets.
const OUTLINE_OFFSETS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Screen {
    /// Draws `text` with its cap line at `y`. A [`Color`] as `style` selects the small font, left-aligned at `x`.
    ///
    /// `text` is any [`Display`] value. Use `format_args!` to format without allocating.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.text(format_args!("Level {}", 3), 0, 0, Color::WHITE);
    /// screen.text("Paused", WIDTH / 2, 80, Style::large(Color::GOLD).centered().shadow(Color::RUST));
    /// assert_eq!(screen.get_pixel(0, 6), Some(Color::WHITE));
    /// ```
    #[track_caller]
    pub fn text(&mut self, text: impl Display, x: i32, y: i32, style: impl Into<Style>) {
        let mut buffer = std::mem::take(&mut self.text_buffer);
        buffer.clear();
        // If `Display` returns an error, draw the text written before it.
        let _ = write!(buffer, "{text}");
        let style = style.into();
        trace_call!(self, "text", text = buffer.as_str(), x, y, style);
        if style.is_single_pass() && !self.is_themed() && is_printable_ascii(&buffer) {
            // Fast path: most text is one short ASCII line, for which general layout would double the cost.
            let (x, y) = self.draw_state.world_to_screen(x, y);
            self.draw_text_line(style.color, &buffer, x - style.compute_alignment_offset(&buffer), y, &style);
        } else {
            self.draw_general_text(&buffer, x, y, style);
        }
        self.text_buffer = buffer;
    }

    fn draw_general_text(&mut self, text: &str, x: i32, y: i32, style: Style) {
        let text = compose_text(text);
        match self.theme.theme {
            Some(theme) if self.is_themed() => (theme.functions.draw_text)(self, &text, x, y, style),
            _ => self.draw_styled_text(&text, x, y, style),
        }
    }

    pub(super) fn draw_styled_text(&mut self, text: &str, x: i32, y: i32, style: Style) {
        let (x, y) = self.draw_state.world_to_screen(x, y);
        let scale = i64::from(style.scale);
        let offsets: &[(i64, i64)] = if style.outline.is_some() { &OUTLINE_OFFSETS } else { &[(0, 0)] };
        for (color, shadow_offset) in [(style.shadow, 1), (style.outline, 0)] {
            let Some(color) = color else { continue };
            for (dx, dy) in offsets {
                self.draw_text_pass(
                    color,
                    text,
                    x + (dx + shadow_offset) * scale,
                    y + (dy + shadow_offset) * scale,
                    style,
                );
            }
        }
        match style.font {
            Font::Own(typeface) if typeface.colored => self.draw_custom_font_text(typeface, None, text, (x, y), style),
            _ => self.draw_text_pass(style.color, text, x, y, style),
        }
    }

    fn draw_text_pass(&mut self, color: Color, text: &str, x: i64, mut top: i64, style: Style) {
        if let Font::Own(typeface) = style.font {
            return self.draw_custom_font_text(typeface, Some(color), text, (x, top), style);
        }
        let scale = i64::from(style.scale);
        for line in style.lines(text) {
            let glyph_top = top - ROWS_ABOVE_CAPS as i64 * scale;
            let visible_rows = self.draw_state.clip.rows.clip_range(glyph_top, GLYPH_ROWS as i64 * scale);
            if !visible_rows.is_empty() {
                self.draw_text_line(color, line, x - style.compute_alignment_offset(line), top, &style);
            }
            top += i64::from(style.font.line_height()) * scale;
        }
    }

    pub(super) fn draw_text_line(&mut self, color: Color, line: &str, x: i64, y: i64, style: &Style) {
        let color_index = self.draw_state.resolve_color(color);
        dispatch_level!(self.simd, simd => rasterize_glyphs(self.as_simd_raster(simd), line, x, y, style, color_index));
    }
}

fn is_printable_ascii(text: &str) -> bool {
    // Unlike `all`, a fold is vectorized.
    text.bytes().fold(true, |is_printable, byte| is_printable & (b' '..0x80).contains(&byte))
}

/// The width in pixels of a batch, whose rows are bit masks.
const BATCH_WIDTH: i32 = u64::BITS as i32;
/// The rows that only accents and the large font's descenders reach: the first four and the last four.
const OUTER_ROWS: u32 = 0xf | 0xf << (GLYPH_ROWS - 4);

/// Rasterizes `line` in batches: packs glyphs into 64-bit row masks, then draws each batch at once.
///
/// A glyph may straddle two batches. Batches then never overlap, which would stall each load on the previous store.
#[inline(always)]
fn rasterize_glyphs<S: Simd>(mut raster: Raster<S>, line: &str, mut x: i64, y: i64, style: &Style, color_index: u8) {
    let simd = raster.simd;
    let glyphs = style.font.get_glyph_table();
    let scale = i64::from(style.scale);
    let mut characters = line.chars();
    let mut rows = [u64x4::splat(simd, 0); GLYPH_ROWS / 4];
    let mut row_mask = 0;
    let mut batch_width = 0;
    loop {
        let mut last_glyph = None;
        for character in characters.by_ref() {
            let glyph = glyphs.get(character);
            let glyph_rows = glyph.rows.as_chunks().0;
            for group in 1..rows.len() - 1 {
                rows[group] |= u64x4::load_array_ref(simd, &glyph_rows[group]) << batch_width as u32;
            }
            if glyph.row_mask & OUTER_ROWS != 0 {
                for group in [0, rows.len() - 1] {
                    rows[group] |= u64x4::load_array_ref(simd, &glyph_rows[group]) << batch_width as u32;
                }
            }
            row_mask |= glyph.row_mask;
            batch_width += glyph.advance();
            if batch_width >= BATCH_WIDTH {
                last_glyph = Some(glyph);
                break;
            }
        }
        if row_mask != 0 {
            let (first, last) = (row_mask.trailing_zeros(), row_mask.ilog2());
            let top = y + (i64::from(first) - ROWS_ABOVE_CAPS as i64) * scale;
            let area = Area { x, y: top, w: batch_width.min(BATCH_WIDTH).into(), h: (last + 1 - first).into() };
            let rows = rows.map(SimdBase::to_array);
            let brush = MaskBrush { rows: &rows.as_flattened()[first as usize..], color_index };
            if scale == 1 { raster.paint_wide(area, brush) } else { raster.paint_scaled(area, scale, brush) }
        }
        // The next batch starts with the columns of the last glyph that did not fit.
        let Some(glyph) = last_glyph else { return };
        x += i64::from(BATCH_WIDTH) * scale;
        batch_width -= BATCH_WIDTH;
        row_mask = glyph.row_mask;
        for (row_group, bits) in rows.iter_mut().zip(glyph.rows.as_chunks().0) {
            *row_group = u64x4::load_array_ref(simd, bits) >> (glyph.advance() - batch_width) as u32;
        }
    }
}
