//! Off-screen rendering: applies [`Screen`]'s drawing methods to a bitmap of any size, one screen-sized tile at a time.

use oxcade_raster::TRANSPARENT;

use super::draw_state::DrawState;
use super::{PIXEL_COUNT, STRIDE, Screen};
use crate::{HEIGHT, Rect};

/// Whether drawn pixels are written to the target or made transparent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CanvasOperation {
    Paint,
    Erase,
}

impl Screen {
    /// Runs `draw` once for each screen-sized tile of `target`, a row-major bitmap that is `width` pixels wide.
    pub(crate) fn draw_into(target: &mut [u8], width: usize, operation: CanvasOperation, draw: &dyn Fn(&mut Screen)) {
        let mut screen = Screen::new();
        let bounds = Rect::new(0, 0, width as i32, (target.len() / width) as i32);
        for (band, top) in target.chunks_mut(width * HEIGHT as usize).zip((0..).step_by(HEIGHT as usize)) {
            for left in (0..width).step_by(STRIDE) {
                let columns = left..width.min(left + STRIDE);
                screen.pixels.0[..PIXEL_COUNT].fill(TRANSPARENT);
                if operation == CanvasOperation::Paint {
                    for (row, screen_row) in band.chunks(width).zip(screen.pixels.0.chunks_mut(STRIDE)) {
                        screen_row[..columns.len()].copy_from_slice(&row[columns.clone()]);
                    }
                }
                screen.draw_state = DrawState::DEFAULT;
                screen.with_camera(left as i32, top, |screen| screen.with_clip(bounds, draw));
                for (row, screen_row) in band.chunks_mut(width).zip(screen.pixels.0.chunks(STRIDE)) {
                    let row = &mut row[columns.clone()];
                    match operation {
                        CanvasOperation::Paint => row.copy_from_slice(&screen_row[..row.len()]),
                        CanvasOperation::Erase => {
                            for (pixel, &color_index) in row.iter_mut().zip(screen_row) {
                                // Branch-free, so that the loop is vectorized.
                                *pixel |= TRANSPARENT * u8::from(color_index != TRANSPARENT);
                            }
                        }
                    }
                }
            }
        }
    }
}
