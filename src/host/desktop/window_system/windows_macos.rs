//! Windows and macOS: idle inhibition through keepawake.

use std::sync::Arc;

use keepawake::{Builder, KeepAwake};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowAttributes;

use super::interface::{CreateWindowResult, WindowSystem};

struct WindowsOrMacOs {
    /// The display stays on until this is dropped.
    wake_lock: Option<KeepAwake>,
}

pub(super) fn create_window(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> CreateWindowResult {
    let window = Arc::new(event_loop.create_window(attributes)?);
    Ok((window, Some(Box::new(WindowsOrMacOs { wake_lock: None }))))
}

impl WindowSystem for WindowsOrMacOs {
    fn set_idle_inhibited(&mut self, inhibited: bool) {
        if !inhibited {
            self.wake_lock = None;
        } else if self.wake_lock.is_none() {
            self.wake_lock = Builder::default().display(true).reason("A gamepad is in use").create().ok();
        }
    }
}
