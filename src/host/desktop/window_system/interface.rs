//! The interface that each window system implements.

use std::error::Error;
use std::sync::Arc;

use winit::window::Window;

pub(crate) type BoxError = Box<dyn Error>;

/// A new window, and its [`WindowSystem`] if a connection to that could be made.
pub(crate) type CreateWindowResult = Result<(Arc<Window>, Option<Box<dyn WindowSystem>>), BoxError>;

/// Platform-specific operations on one window.
pub(crate) trait WindowSystem {
    /// Inhibits or allows screen blanking. While `inhibited` is true, the caller repeats the call every few seconds.
    fn set_idle_inhibited(&mut self, inhibited: bool);

    /// Returns whether a new window may get the focus without requesting it, and learns its scale factor only after it
    /// is mapped.
    fn compositor_controls_window(&self) -> bool {
        false
    }
}
