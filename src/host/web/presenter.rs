//! Converts frames to the images that the page shows.

use oxcade_core::runtime_api::{Filter, FrameScaler, Viewport};
use oxcade_core::{HEIGHT, Screen, WIDTH};

use super::ffi::send_request;
use super::protocol::PageRequest;

#[derive(Default)]
pub(super) struct Presenter {
    /// The hash and the filter of the last frame sent to the page.
    presented_frame: Option<(u64, Filter)>,
    /// The conversion buffer for one frame.
    rgba: Vec<u8>,
    scaler: FrameScaler,
    /// The filtered image, which the page reads in place.
    filtered_pixels: Vec<[u8; 4]>,
}

impl Presenter {
    /// Sends `screen` to the page, unless the page has it already.
    pub(super) fn present_frame(&mut self, screen: &Screen, filter: Filter) {
        let frame = Some((screen.hash(), filter));
        if self.presented_frame != frame {
            self.presented_frame = frame;
            self.rgba.resize((WIDTH * HEIGHT * 4) as usize, 0);
            screen.write_rgba(&mut self.rgba);
            send_request(&PageRequest::Present { is_filtered: filter != Filter::Sharp }, &self.rgba);
        }
    }

    /// Enlarges `screen` by `scale`, and returns the image's address, and the top and height of its changed rows.
    pub(super) fn filter_frame(&mut self, screen: &Screen, filter: Filter, scale: u32, full_redraw: bool) -> [u32; 3] {
        let size = (WIDTH as u32 * scale, HEIGHT as u32 * scale);
        let pixels = &mut self.filtered_pixels;
        pixels.resize((size.0 * size.1) as usize, [0; 4]);
        let damage =
            self.scaler.scale_frame(pixels, Viewport::new(size), filter, screen, full_redraw, FrameScaler::encode_rgba);
        [pixels.as_ptr() as u32, damage.y as u32, damage.h as u32]
    }
}
