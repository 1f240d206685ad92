//! In-place 2x upscaling, for small boards.

use oxcade_core::prelude::*;

/// Scales the top left quarter of `area` by 2, so that it fills `area`.
pub fn upscale_in_place(screen: &mut Screen, area: Rect) {
    // Iterate from the bottom right, so that no source pixel is overwritten before it is read.
    for y in (0..area.h / 2).rev() {
        let mut end = area.w / 2;
        while end > 0 {
            let color = |screen: &Screen, x| screen.get_pixel(area.x + x, area.y + y).unwrap_or_default();
            let last = color(screen, end - 1);
            let start = (0..end).rev().find(|&x| color(screen, x) != last).map_or(0, |x| x + 1);
            screen.fill_rect(Rect::new(area.x + start * 2, area.y + y * 2, (end - start) * 2, 2), last);
            end = start;
        }
    }
}
