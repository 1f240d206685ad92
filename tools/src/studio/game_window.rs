//! A window in which the user plays on from a tick of the inspected run.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use oxcade_core::Problem;
use oxcade_headless::disk;

/// A program that has no window feature or no display exits within this time.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(1);

/// The game's process. It also exits by itself when this process does, because its stdin closes.
pub(super) struct GameWindow(Child);

impl GameWindow {
    /// Starts `program` at the end of `script`, which it passes in a file in `directory`. The game stores nothing.
    pub(super) fn open(program: &Path, script: &str, directory: &Path) -> Result<Self, Problem> {
        let path = directory.join("window.replay");
        // The first line of a hand-over file is reserved for the window's placement.
        disk::write_file(&path, format!("#\n{script}").as_bytes())?;
        let child = Command::new(program).arg("--hand-over").arg(&path).stdin(Stdio::piped()).spawn();
        let mut window = Self(child.map_err(|error| disk::describe_io_error(program, "run it", &error))?);
        let start_time = Instant::now();
        while start_time.elapsed() < STARTUP_TIMEOUT {
            if !matches!(window.0.try_wait(), Ok(None)) {
                return Err(Problem::new("the cart's program opened no window").hint("its error is in the terminal"));
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(window)
    }
}

impl Drop for GameWindow {
    fn drop(&mut self) {
        // An error means that the process has already exited.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
