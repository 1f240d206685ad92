//! Records the draw calls of a frame, with their source locations and the pixels that they wrote.
//!
//! Between calls, the top bit of every pixel is set. Writing a pixel clears that bit, so the rasterizer needs no
//! tracing code, and a write is detected even if it does not change the colour.

use std::fmt::Debug;
use std::panic::Location;

use super::{PIXEL_COUNT, Screen};
use crate::Color;

const UNWRITTEN_BIT: u8 = 0x80;
/// Most calls write few pixels, so the framebuffer is scanned in blocks of this length and unwritten ones skipped.
const SCAN_BLOCK_LENGTH: usize = 64;

/// The source location of the last draw call that wrote each pixel, in row-major order.
pub type PixelProvenance = Vec<Option<&'static Location<'static>>>;

/// The amount of information that a trace records for each call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TraceDetail {
    /// The method name and source location.
    Lines,
    /// Also the written pixels.
    Pixels,
    /// Also the arguments and a backtrace.
    Full,
}

/// One recorded draw call.
#[derive(Clone, Debug)]
pub struct DrawCall {
    /// The name of the method, such as `sprite`.
    pub name: &'static str,
    /// The source location of the caller.
    pub location: &'static Location<'static>,
    /// Each argument's name and formatted value, followed by the camera position if it is not zero.
    pub arguments: Vec<(&'static str, String)>,
    /// The backtrace at the time of the call, not yet symbolicated.
    #[cfg(all(feature = "backtrace", not(target_arch = "wasm32")))]
    pub stack: Option<backtrace::Backtrace>,
    /// The row-major index and new colour of each written pixel, in ascending index order.
    pub written_pixels: Vec<(u16, Color)>,
}

impl DrawCall {
    /// Returns the colour that this call wrote at `pixel_index`, or `None` if it did not write that pixel.
    pub fn get_color_at(&self, pixel_index: usize) -> Option<Color> {
        let found = self.written_pixels.binary_search_by_key(&pixel_index, |pixel| pixel.0.into());
        found.ok().map(|index| self.written_pixels[index].1)
    }
}

/// The state of a trace in progress.
#[derive(Clone)]
pub(super) struct Trace {
    detail: TraceDetail,
    calls: Vec<DrawCall>,
}

/// Records a public draw call: `trace_call!(self, "sprite", size = sprite.size(), x, y)`.
///
/// The arguments are evaluated and copied only while tracing, so that they can otherwise stay in registers. Tracing
/// is compiled out on wasm32.
macro_rules! trace_call {
    ($screen:expr, $call:literal $(, $name:ident $(= $value:expr)?)*) => {
        if cfg!(not(target_arch = "wasm32")) && $screen.trace.is_some() {
            std::hint::cold_path();
            $screen.begin_call($call, &[$((stringify!($name), &{ trace_call!(@value $name $($value)?) })),*]);
        }
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(super) use trace_call;

impl Screen {
    pub(super) fn record_calls(&mut self, detail: TraceDetail, draw: impl FnOnce(&mut Screen)) -> Vec<DrawCall> {
        self.trace = Some(Box::new(Trace { detail, calls: Vec::new() }));
        draw(self);
        self.collect_written_pixels();
        for pixel in &mut self.pixels.0 {
            *pixel &= !UNWRITTEN_BIT;
        }
        self.trace.take().map(|trace| trace.calls).unwrap_or_default()
    }

    pub(super) fn record_provenance(&mut self, draw: impl FnOnce(&mut Screen)) -> PixelProvenance {
        let mut provenance = vec![None; PIXEL_COUNT];
        for call in self.record_calls(TraceDetail::Pixels, draw) {
            for &(pixel_index, _) in &call.written_pixels {
                provenance[usize::from(pixel_index)] = Some(call.location);
            }
        }
        provenance
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(super) fn begin_call(&mut self, name: &'static str, arguments: &[(&'static str, &dyn Debug)]) {
        self.collect_written_pixels();
        let Some(trace) = &mut self.trace else { return };
        let mut call = DrawCall {
            name,
            location: Location::caller(),
            arguments: Vec::new(),
            #[cfg(all(feature = "backtrace", not(target_arch = "wasm32")))]
            stack: None,
            written_pixels: Vec::new(),
        };
        if trace.detail == TraceDetail::Full {
            let camera = (-self.draw_state.offset.0, -self.draw_state.offset.1);
            let camera = (camera != (0, 0)).then_some(("camera", &camera as &dyn Debug));
            let formatted = arguments.iter().copied().chain(camera).map(|(name, value)| (name, format!("{value:?}")));
            call.arguments = formatted.collect();
            #[cfg(all(feature = "backtrace", not(target_arch = "wasm32")))]
            {
                call.stack = Some(backtrace::Backtrace::new_unresolved());
            }
        }
        trace.calls.push(call);
    }

    /// Attributes the pixels written since the last scan to the most recent call, and sets their top bits again.
    fn collect_written_pixels(&mut self) {
        let Some(trace) = self.trace.as_mut().filter(|trace| trace.detail >= TraceDetail::Pixels) else { return };
        let mut written_pixels = Vec::new();
        for (block_index, block) in
            self.pixels.0[..PIXEL_COUNT].as_chunks_mut::<SCAN_BLOCK_LENGTH>().0.iter_mut().enumerate()
        {
            if block.iter().fold(UNWRITTEN_BIT, |marks, pixel| marks & pixel) != 0 {
                continue;
            }
            for (index, pixel) in block.iter_mut().enumerate().filter(|(_, pixel)| **pixel & UNWRITTEN_BIT == 0) {
                written_pixels.push(((block_index * SCAN_BLOCK_LENGTH + index) as u16, Color::new(*pixel)));
                *pixel |= UNWRITTEN_BIT;
            }
        }
        if let Some(call) = trace.calls.last_mut() {
            call.written_pixels = written_pixels;
        }
    }
}

const _: () = assert!(PIXEL_COUNT.is_multiple_of(SCAN_BLOCK_LENGTH) && PIXEL_COUNT <= 1 << u16::BITS);
