//! Presents frames through pixels and wgpu.
//!
//! wgpu reports many driver failures by panicking, and pixels configures its surface before an error handler can be
//! installed. So creating, presenting and dropping all run inside `catch_panic`, and every failure becomes an error.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use oxcade_core::runtime_api::{Filter, FrameScaler, Viewport};
use oxcade_core::{HEIGHT, Screen, WIDTH};
use oxcade_runtime::catch_panic::catch_panic;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::window::Window;

/// A failure after which the [`GpuSurface`] is unusable.
#[derive(Clone)]
pub(super) struct GpuError {
    pub(super) message: String,
    /// Whether the driver reported the loss of the device.
    pub(super) is_device_lost: bool,
}

impl GpuError {
    /// Formats `error` on a single line.
    fn new(error: impl ToString) -> Self {
        Self { message: error.to_string().split_whitespace().collect::<Vec<_>>().join(" "), is_device_lost: false }
    }

    /// Converts a message from `catch_panic`, without its `panicked at FILE:LINE: ` prefix.
    fn from_panic(message: String) -> Self {
        Self::new(message.split_once(": ").map_or(message.as_str(), |(_, payload)| payload))
    }
}

pub(super) struct GpuSurface {
    /// Always `Some` until `drop`.
    pixels: Option<Box<Pixels<'static>>>,
    /// The only strong reference to the handle that the error handler uses. One in the handler would form a cycle.
    device: Arc<wgpu::Device>,
    /// The first error from wgpu's callbacks. A failure to submit or present is reported only there.
    first_error: Arc<OnceLock<GpuError>>,
    /// The surface texture of the frame in progress. It remains set if that frame fails.
    acquired_texture: Option<wgpu::Texture>,
    /// The sizes of the surface and of the texture.
    configured_sizes: [PhysicalSize<u32>; 2],
    scaler: FrameScaler,
    is_hardware: bool,
}

impl GpuSurface {
    /// Creates a surface on the best adapter. Returns `None` if there is no adapter.
    pub(super) fn new(window: &Arc<Window>) -> Result<Option<Self>, GpuError> {
        let size = window.inner_size();
        let texture = SurfaceTexture::new(size.width.max(1), size.height.max(1), Arc::clone(window));
        // The clock paces the game, so presenting must not wait for vsync. Requesting Mailbox here would make pixels
        // fall back to vsync where Mailbox is unsupported.
        let builder =
            PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, texture).present_mode(wgpu::PresentMode::AutoNoVsync);
        match catch_panic(|| builder.build().map(Self::from_pixels)).map_err(GpuError::from_panic)? {
            Ok(surface) => Ok(Some(surface)),
            Err(pixels::Error::AdapterNotFound) => Ok(None),
            Err(error) => Err(GpuError::new(error)),
        }
    }

    fn from_pixels(mut pixels: Pixels<'static>) -> Self {
        let device = Arc::new(pixels.device().clone());
        let first_error = Arc::new(OnceLock::new());
        install_error_handlers(&device, &first_error);
        // `AutoNoVsync` prefers Immediate, which tears. Mailbox neither tears nor waits.
        if pixels.context().surface_capabilities.present_modes.contains(&wgpu::PresentMode::Mailbox) {
            pixels.set_present_mode(wgpu::PresentMode::Mailbox);
        }
        Self {
            is_hardware: pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu,
            pixels: Some(Box::new(pixels)),
            device,
            first_error,
            acquired_texture: None,
            configured_sizes: Default::default(),
            scaler: FrameScaler::default(),
        }
    }

    /// Returns false for a software adapter, such as lavapipe or WARP.
    pub(super) fn is_hardware(&self) -> bool {
        self.is_hardware
    }

    /// Presents `screen` in a window of `size`, which must not be empty.
    pub(super) fn present_frame(
        &mut self,
        window: &Window,
        size: PhysicalSize<u32>,
        screen: &Screen,
        filter: Filter,
    ) -> Result<(), GpuError> {
        let result = catch_panic(|| self.render_frame(window, size, screen, filter));
        if let Some(error) = self.first_error.get() {
            return Err(error.clone());
        }
        result.map_err(GpuError::from_panic)?.map_err(GpuError::new)?;
        self.acquired_texture = None;
        Ok(())
    }

    fn render_frame(
        &mut self,
        window: &Window,
        size: PhysicalSize<u32>,
        screen: &Screen,
        filter: Filter,
    ) -> Result<(), pixels::Error> {
        let pixels = self.pixels.as_mut().expect("pixels is taken only in drop");
        // At an odd width, the scaling renderer drops the image's last column. So the CPU scales to the full size
        // there, as it does for a filter.
        let is_scaled_by_cpu = size.width % 2 == 1 || filter != Filter::Sharp;
        let texture_size = if is_scaled_by_cpu { size } else { PhysicalSize::new(WIDTH as u32, HEIGHT as u32) };
        let is_resized = self.configured_sizes != [size, texture_size];
        if is_resized {
            self.configured_sizes = [size, texture_size];
            pixels.resize_buffer(texture_size.width, texture_size.height)?;
            pixels.resize_surface(size.width, size.height)?;
        }
        let buffer = pixels.frame_mut().as_chunks_mut().0;
        self.scaler.scale_frame(
            buffer,
            Viewport::new(texture_size.into()),
            filter,
            screen,
            is_resized,
            FrameScaler::encode_rgba,
        );
        window.pre_present_notify();
        render_without_retry(pixels, &mut self.acquired_texture)
    }
}

impl Drop for GpuSurface {
    fn drop(&mut self) {
        let result = catch_panic(|| {
            // A texture that could not be presented still holds the swapchain's semaphores, and wgpu panics if the
            // surface is dropped before they are released.
            if let Some(texture) = self.acquired_texture.take() {
                texture.destroy();
            }
            self.pixels = None;
        });
        if result.is_err() {
            // The swapchain may have leaked with its threads still running, so the driver must not be unloaded.
            std::mem::forget(Arc::clone(&self.device));
        }
    }
}

/// Makes `device` store its first error or its loss in `first_error`, instead of panicking or ignoring it.
fn install_error_handlers(device: &Arc<wgpu::Device>, first_error: &Arc<OnceLock<GpuError>>) {
    let error_slot = Arc::clone(first_error);
    let weak_device = Arc::downgrade(device);
    device.on_uncaptured_error(Arc::new(move |error| {
        error_slot.get_or_init(|| GpuError::new(error));
        // If the error is from reconfiguring the surface, pixels would otherwise retry forever.
        if let Some(device) = weak_device.upgrade() {
            device.destroy();
        }
    }));
    let error_slot = Arc::clone(first_error);
    device.set_device_lost_callback(move |reason, message| {
        if reason != wgpu::DeviceLostReason::Destroyed {
            error_slot
                .get_or_init(|| GpuError { message: format!("the device was lost ({message})"), is_device_lost: true });
        }
    });
}

/// Renders one frame, and stores its surface texture in `acquired_texture`. If pixels has to reconfigure the surface to
/// acquire the texture, this destroys the device and fails.
///
/// pixels reconfigures in a loop until the surface matches the window, which never happens if the window was resized
/// during the call. Only an invalid device ends that loop. Configuring waits for the queue and runs its callbacks while
/// no frame is acquired, so a queue callback can destroy the device safely.
fn render_without_retry(pixels: &Pixels, acquired_texture: &mut Option<wgpu::Texture>) -> Result<(), pixels::Error> {
    let is_acquiring = Arc::new(AtomicBool::new(true));
    let callback_is_acquiring = Arc::clone(&is_acquiring);
    let device = pixels.device().clone();
    pixels.queue().on_submitted_work_done(move || {
        if callback_is_acquiring.load(Ordering::Relaxed) {
            device.destroy();
        }
    });
    let result = pixels.render_with(|encoder, target, context| {
        is_acquiring.store(false, Ordering::Relaxed);
        *acquired_texture = Some(target.texture().clone());
        context.scaling_renderer.render(encoder, target);
        Ok(())
    });
    is_acquiring.store(false, Ordering::Relaxed);
    result
}

/// Returns false if Linux has no GPU device node. This avoids enumerating wgpu's adapters, which loads every driver,
/// including software ones, and takes longer than the rest of startup.
pub(super) fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| Path::new(path).exists())
}
