//! Presents frames without a GPU, through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use oxcade_core::Screen;
use oxcade_core::runtime_api::{Filter, FrameScaler, Viewport};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::PhysicalSize;
use winit::window::Window;

pub(super) struct CpuSurface {
    surface: Surface<Arc<Window>, Arc<Window>>,
    scaler: FrameScaler,
}

impl CpuSurface {
    pub(super) fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        let context = Context::new(Arc::clone(window))?;
        Ok(Self { surface: Surface::new(&context, Arc::clone(window))?, scaler: FrameScaler::default() })
    }

    /// Presents `screen` in a window of `size`. Only the changed rows are sent unless `full_redraw` is set.
    pub(super) fn present_frame(
        &mut self,
        window: &Window,
        size: PhysicalSize<u32>,
        screen: &Screen,
        filter: Filter,
        full_redraw: bool,
    ) -> Result<(), SoftBufferError> {
        let Some((width, height)) = to_nonzero_size(size.width, size.height) else { return Ok(()) };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        // Only a buffer of age 1 contains the previous frame.
        let full_redraw = full_redraw || buffer.age() != 1;
        let pixels = bytemuck::cast_slice_mut(&mut buffer);
        let damage =
            self.scaler.scale_frame(pixels, Viewport::new(size.into()), filter, screen, full_redraw, u32::to_ne_bytes);
        let Some((width, height)) = to_nonzero_size(damage.w as u32, damage.h as u32) else { return Ok(()) };
        window.pre_present_notify();
        buffer.present_with_damage(&[softbuffer::Rect { x: damage.x as u32, y: damage.y as u32, width, height }])
    }
}

fn to_nonzero_size(width: u32, height: u32) -> Option<(NonZeroU32, NonZeroU32)> {
    NonZeroU32::new(width).zip(NonZeroU32::new(height))
}
