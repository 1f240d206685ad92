//! The game's side of `oxcade-tools watch`: saves the run to the `--hand-over` file, and loads it in the next build.
//!
//! The file is a replay whose first line is a comment with the window's placement.

use std::path::Path;

use oxcade_console::Session;
use oxcade_core::Problem;
use oxcade_headless::disk;
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

use super::platform::DesktopPlatform;
use super::user_event::UserEvent;
use super::window_attributes::WindowPlacement;

/// The state that the previous build saved.
pub(super) struct HotReloadState {
    pub(super) replay: String,
    pub(super) placement: Option<WindowPlacement>,
}

/// Spawns a thread that sends [`UserEvent::StdinClosed`] to `proxy` when stdin reaches its end.
pub(super) fn spawn_stdin_watcher(proxy: EventLoopProxy<UserEvent>) {
    std::thread::spawn(move || {
        // A read error is treated as the end of the input.
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        // This fails only if the event loop has already exited.
        let _ = proxy.send_event(UserEvent::StdinClosed);
    });
}

/// Writes the latest run of `session` and the placement of `window` to `path`. Does nothing if there is no run.
pub(super) fn save_state(path: &Path, session: &Session<DesktopPlatform>, window: &Window) -> Result<(), Problem> {
    let Some(replay) = session.write_latest_replay()? else { return Ok(()) };
    disk::write_file(path, format!("# {}\n{replay}", WindowPlacement::from_window(window)).as_bytes())
}

/// Reads the file that [`save_state`] wrote. Returns `None` if it is missing, as it is for the first build.
pub(super) fn load_state(path: &Path) -> Option<HotReloadState> {
    let text = disk::read_script(path).ok()?;
    let (first_line, replay) = text.split_once('\n')?;
    Some(HotReloadState { replay: replay.into(), placement: WindowPlacement::parse(first_line) })
}
