//! Window creation, with the features that winit lacks on each platform: idle inhibition, focus hints and file drops.

mod interface;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(not(target_os = "linux"))]
mod windows_macos;
#[cfg(target_os = "linux")]
mod x11;

use interface::CreateWindowResult;
pub(super) use interface::WindowSystem;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowAttributes;

use super::user_event::UserEvent;

/// Creates a window with `attributes`. File drops that winit does not report are sent to `proxy`.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(super) fn create_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
    proxy: EventLoopProxy<UserEvent>,
) -> CreateWindowResult {
    #[cfg(target_os = "linux")]
    if winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop) {
        wayland::create_window(event_loop, attributes, proxy)
    } else {
        x11::create_window(event_loop, attributes)
    }
    #[cfg(not(target_os = "linux"))]
    windows_macos::create_window(event_loop, attributes)
}
