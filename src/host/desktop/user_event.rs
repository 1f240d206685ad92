//! The custom event type of the winit event loop.

use std::path::PathBuf;

/// An event that a background thread sends to the event loop.
pub(super) enum UserEvent {
    /// Stdin has closed, which is the signal from `oxcade-tools watch` to save the run and exit.
    StdinClosed,
    /// A file was dropped on a Wayland window, where winit does not report drops.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    FileDropped(PathBuf),
}
