//! Presents frames to a window at an integer scale: selects the GPU or CPU backend, and recovers from its failures.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;

use std::sync::Arc;

use cpu::CpuSurface;
#[cfg(feature = "gpu")]
use gpu::GpuSurface;
use oxcade_core::runtime_api::Filter;
use oxcade_core::{Problem, Screen};
use oxcade_headless::output::print_diagnostic;
use winit::window::Window;

use crate::window_args::Presenter;

/// The number of consecutive failed frames after which a backend is abandoned.
const MAX_FAILURE_COUNT: u32 = 5;

/// The failure of a backend that recreating its surface did not fix.
pub(super) enum PresentError {
    Gpu(String),
    Cpu(String),
}

impl From<PresentError> for Problem {
    fn from(error: PresentError) -> Self {
        match error {
            PresentError::Gpu(message) => Problem::new(format!("the GPU presenter failed: {message}"))
                .hint("use --presenter cpu, or omit --presenter to fall back to the CPU automatically"),
            PresentError::Cpu(message) => Problem::new(format!("the CPU presenter failed: {message}")),
        }
    }
}

enum Backend {
    #[cfg(feature = "gpu")]
    Gpu(GpuSurface),
    Cpu(CpuSurface),
}

impl Backend {
    fn new(window: &Arc<Window>, presenter: Presenter) -> Result<Self, PresentError> {
        match presenter {
            #[cfg(not(feature = "gpu"))]
            Presenter::Gpu => Err(PresentError::Gpu("this build needs --features oxcade/gpu".into())),
            #[cfg(feature = "gpu")]
            Presenter::Gpu => match GpuSurface::new(window) {
                Ok(Some(surface)) => Ok(Self::Gpu(surface)),
                Ok(None) => Err(PresentError::Gpu("there is no compatible adapter".into())),
                Err(error) => Err(PresentError::Gpu(error.message)),
            },
            Presenter::Cpu => {
                CpuSurface::new(window).map(Self::Cpu).map_err(|error| PresentError::Cpu(error.to_string()))
            }
        }
    }

    /// Creates a GPU backend if a hardware adapter works, and otherwise a CPU backend.
    fn select_default(window: &Arc<Window>) -> Result<Self, PresentError> {
        #[cfg(feature = "gpu")]
        if gpu::may_have_gpu() {
            match GpuSurface::new(window) {
                Ok(Some(surface)) if surface.is_hardware() => return Ok(Self::Gpu(surface)),
                Ok(_) => {}
                Err(error) => print_fallback_warning(&error.message),
            }
        }
        Self::new(window, Presenter::Cpu)
    }
}

/// The presentation surface of one window.
pub(super) struct Surface {
    window: Arc<Window>,
    presenter: Presenter,
    /// `None` after a failed frame. The next frame recreates it.
    backend: Option<Backend>,
    failure_count: u32,
}

impl Surface {
    /// Creates a surface with the `requested` backend, or with the best available one if it is `None`.
    pub(super) fn new(window: &Arc<Window>, requested: Option<Presenter>) -> Result<Self, PresentError> {
        let backend = match requested {
            Some(presenter) => Backend::new(window, presenter)?,
            None => Backend::select_default(window)?,
        };
        let presenter = match backend {
            #[cfg(feature = "gpu")]
            Backend::Gpu(_) => Presenter::Gpu,
            Backend::Cpu(_) => Presenter::Cpu,
        };
        Ok(Self { window: Arc::clone(window), presenter, backend: Some(backend), failure_count: 0 })
    }

    /// Presents `screen`. `full_redraw` means that the window may have lost the previous frame.
    ///
    /// A failed frame drops the backend and requests a redraw. It is an error only if the GPU device was lost, or after
    /// [`MAX_FAILURE_COUNT`] consecutive failures that no resize explains.
    pub(super) fn present_frame(
        &mut self,
        screen: &Screen,
        filter: Filter,
        full_redraw: bool,
    ) -> Result<(), PresentError> {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let mut backend = match self.backend.take() {
            Some(backend) => backend,
            None => Backend::new(&self.window, self.presenter)?,
        };
        let result = match &mut backend {
            #[cfg(feature = "gpu")]
            Backend::Gpu(surface) => match surface.present_frame(&self.window, size, screen, filter) {
                Err(error) if error.is_device_lost => return Err(PresentError::Gpu(error.message)),
                result => result.map_err(|error| PresentError::Gpu(error.message)),
            },
            Backend::Cpu(surface) => surface
                .present_frame(&self.window, size, screen, filter, full_redraw)
                .map_err(|error| PresentError::Cpu(error.to_string())),
        };
        let Err(error) = result else {
            self.backend = Some(backend);
            self.failure_count = 0;
            return Ok(());
        };
        if self.window.inner_size() == size {
            self.failure_count += 1;
        }
        if self.failure_count >= MAX_FAILURE_COUNT {
            return Err(error);
        }
        self.window.request_redraw();
        Ok(())
    }
}

/// Reports on stderr that the GPU backend was abandoned because of `reason`.
pub(super) fn print_fallback_warning(reason: &str) {
    print_diagnostic(format_args!("warning: the GPU failed, so frames are now presented by the CPU: {reason}"));
}
