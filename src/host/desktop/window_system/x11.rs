//! X11: creating a window that does not take the focus, and idle inhibition. Both use a separate connection.

use std::sync::Arc;

use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode, ScreenSaver};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::interface::{BoxError, CreateWindowResult, WindowSystem};

struct X11 {
    connection: RustConnection,
}

pub(super) fn create_window(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> CreateWindowResult {
    let is_active = attributes.active;
    let x11 = x11rb::connect(None).ok().map(|(connection, _)| X11 { connection });
    let window = Arc::new(event_loop.create_window(attributes.with_visible(is_active))?);
    if !is_active {
        if let Some(x11) = &x11 {
            // On failure the window is still shown, and may take the focus.
            let _ = x11.suppress_initial_focus(&window);
        }
        window.set_visible(true);
    }
    Ok((window, x11.map(|x11| Box::new(x11) as _)))
}

impl X11 {
    /// Sets `_NET_WM_USER_TIME` to 0, which tells the window manager not to focus `window` when it is mapped.
    fn suppress_initial_focus(&self, window: &Window) -> Result<(), BoxError> {
        let window_id = u64::from(window.id()) as u32;
        let property = self.connection.intern_atom(false, b"_NET_WM_USER_TIME")?.reply()?.atom;
        self.connection.change_property32(PropMode::REPLACE, window_id, property, AtomEnum::CARDINAL, &[0])?.check()?;
        Ok(())
    }
}

impl WindowSystem for X11 {
    fn set_idle_inhibited(&mut self, inhibited: bool) {
        // This resets the idle timer, as a key press does. On failure the screen blanks normally.
        if inhibited && let Ok(request) = self.connection.force_screen_saver(ScreenSaver::RESET) {
            let _ = request.check();
        }
    }
}
