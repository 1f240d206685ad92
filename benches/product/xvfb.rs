//! A private X server whose pixels can be polled. The `build` benchmark also includes this file.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// At 3x scale the window covers the whole display except its last row, where the pointer is parked.
const WIDTH: usize = 960;
pub const HEIGHT: usize = 540;
/// The row that is polled for changes. It is the window's last, so a change means that the frame is complete.
const PROBE_ROW: usize = HEIGHT - 1;

/// A child process that is terminated on drop.
pub struct ChildGuard(pub Child);

impl ChildGuard {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let child = command.stderr(Stdio::null()).spawn();
        child.map(Self).with_context(|| format!("cannot start {:?}", command.get_program()))
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // SIGTERM, unlike SIGKILL, lets a server remove its socket and lock file.
            if Command::new("kill").arg(self.0.id().to_string()).status().is_ok() {
                let _ = self.0.wait();
            }
        }
    }
}

pub fn wait_until(description: &str, mut condition: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !condition()? {
        ensure!(start.elapsed() < Duration::from_secs(20), "timed out after 20 seconds waiting for {description}");
        sleep(Duration::from_micros(100));
    }
    Ok(())
}

pub struct Xvfb {
    /// The value for `DISPLAY`.
    pub name: String,
    /// The framebuffer, as an XWD file.
    framebuffer: File,
    _server: ChildGuard,
}

impl Xvfb {
    /// Starts a server that keeps its framebuffer in `directory`.
    pub fn start(directory: &Path) -> Result<Self> {
        let options =
            format!("-displayfd 1 -screen 0 {WIDTH}x{}x24 -nocursor -noreset -nolisten tcp -fbdir", HEIGHT + 1);
        let mut server =
            ChildGuard::spawn(Command::new("Xvfb").args(options.split(' ')).arg(directory).stdout(Stdio::piped()))?;
        let Some(Ok(number)) = server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next()) else {
            bail!("Xvfb did not start");
        };
        Ok(Self {
            name: format!(":{number}"),
            framebuffer: File::open(directory.join("Xvfb_screen0"))?,
            _server: server,
        })
    }

    pub fn read_probe_row(&self) -> Result<[u8; 4 * WIDTH]> {
        let mut row = [0; 4 * WIDTH];
        let from_end = (HEIGHT + 1 - PROBE_ROW) * row.len();
        self.framebuffer.read_exact_at(&mut row, self.framebuffer.metadata()?.len() - from_end as u64)?;
        Ok(row)
    }

    pub fn is_blank(&self) -> Result<bool> {
        Ok(self.read_probe_row()?.chunks(4).all(|pixel| pixel[..3] == [0; 3]))
    }
}
