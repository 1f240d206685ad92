//! Incremental scaling of the console's indexed framebuffer into a true-colour buffer.
//!
//! It is in this crate, and not in the host, because debug builds optimize this crate.

use super::{Filter, Screen, Viewport};
use crate::{Palette, Rect, WIDTH};

const ROW_LENGTH: usize = WIDTH as usize;

/// Scales frames into a buffer that retains its contents, and rewrites only the rows that changed.
#[derive(Default)]
pub struct FrameScaler {
    previous_indices: Vec<u8>,
    previous_format: Option<(Viewport, Filter, Palette)>,
}

impl FrameScaler {
    /// Converts `0xrrggbb` to opaque RGBA8. It is an `encode` function for [`FrameScaler::scale_frame`].
    pub fn encode_rgba(rgb: u32) -> [u8; 4] {
        (rgb << 8 | 0xff).to_be_bytes()
    }

    /// Writes `screen` to `buffer`, which has the size of `viewport.window`, and returns the damaged area.
    ///
    /// `full_redraw` means that the contents of `buffer` are unknown. `encode` converts `0xrrggbb` to its pixel format.
    pub fn scale_frame(
        &mut self,
        buffer: &mut [[u8; 4]],
        viewport: Viewport,
        filter: Filter,
        screen: &Screen,
        full_redraw: bool,
        encode: fn(u32) -> [u8; 4],
    ) -> Rect {
        let Viewport { window, image, scale } = viewport;
        let filter = filter.at_scale(scale as usize);
        let format = Some((viewport, filter, *screen.palette()));
        let full_redraw = full_redraw || self.previous_format != format;
        self.previous_format = format;
        if full_redraw && image != window {
            buffer.fill(encode(0));
        }
        self.previous_indices.resize(screen.indices().len(), 0);
        let colors = filter.build_shade_table(screen.palette()).map(encode);
        let visible = image.intersection(window);
        // The image is cropped only at scale 1, so the start column needs no division.
        let columns = (visible.x - image.x) as usize..((visible.right() - image.x) / scale) as usize;
        let mut damage = None::<Rect>;
        let rows = screen.indices().chunks_exact(ROW_LENGTH).zip(self.previous_indices.chunks_exact_mut(ROW_LENGTH));
        for (y, (row, previous_row)) in (0..).zip(rows) {
            if !full_redraw && row == previous_row {
                continue;
            }
            previous_row.copy_from_slice(row);
            let band = Rect { h: scale, ..image.moved(0, y * scale) }.intersection(visible);
            if band.is_empty() {
                continue;
            }
            let output = &mut buffer[(band.y * window.w + band.x) as usize..];
            filter.fill_band(&row[columns.clone()], columns.start, scale as usize, &colors, output, window.w as usize);
            damage = Some(damage.map_or(band, |above| Rect { h: band.bottom() - above.y, ..above }));
        }
        if full_redraw { window } else { damage.unwrap_or_default() }
    }
}
