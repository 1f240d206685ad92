//! Test fixture: a private Xvfb display with a temporary directory, and console windows on it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use oxcade::testing::Harness;
use oxcade_console::{Capabilities, Console, RelayAccess};
use oxcade_core::runtime_api::Filter;
use oxcade_headless::disk::DataDir;
use oxcade_runtime::save_data::{SaveData, Score};
use tempfile::TempDir;

pub const OXCADE_EXECUTABLE: &str = env!("CARGO_BIN_EXE_oxcade");

/// Calls `poll` until it returns `Some`. Panics with `description` after a 60-second timeout.
#[track_caller]
pub fn wait_until<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start_time = Instant::now();
    while start_time.elapsed() < Duration::from_secs(60) {
        match poll() {
            Some(value) => return value,
            None => std::thread::sleep(Duration::from_millis(15)),
        }
    }
    panic!("timed out waiting for {description}");
}

/// A child process that is terminated on drop.
pub struct ChildGuard(pub Child);

impl ChildGuard {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}; ./x test installs it")))
    }

    pub fn send_signal(&self, name: &str) {
        assert!(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status().unwrap().success());
    }

    pub fn is_alive(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        if self.is_alive() {
            // Unlike SIGKILL, SIGTERM lets Xvfb and umockdev delete their temporary files.
            self.send_signal("TERM");
            // A stopped process handles the signal only once it continues.
            self.send_signal("CONT");
            self.0.wait().unwrap();
        }
    }
}

/// An Xvfb server, and the temporary directory in which its clients run.
pub struct DisplayFixture {
    display: String,
    directory: TempDir,
    _server: ChildGuard,
}

impl DisplayFixture {
    pub fn new() -> Self {
        Self::with_size(1280, 720)
    }

    pub fn with_size(width: usize, height: usize) -> Self {
        let screen = format!("{width}x{height}x24");
        let arguments = ["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp", "-noreset"];
        let mut server =
            ChildGuard::spawn(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let fixture = Self { display: format!(":{number}"), directory: tempfile::tempdir().unwrap(), _server: server };
        // An empty ALSA configuration hides any audio device of the host machine.
        fixture.write_file("alsa.conf", "");
        // The pointer starts at the centre of the display, where it would hover over menu items.
        fixture.run_xdotool(&format!("mousemove {} {}", width - 1, height - 1));
        fixture
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write_file(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn build_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.directory).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_RUNTIME_DIR", self.directory.path()).env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    pub fn run_xdotool(&self, arguments: &str) -> String {
        let output =
            self.build_command("xdotool").args(arguments.split(' ')).output().expect("./x test installs xdotool");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Starts Openbox, and waits until it manages the display.
    pub fn start_window_manager(&self) -> ChildGuard {
        let mut openbox = self.build_command("openbox");
        let manager = ChildGuard::spawn(
            openbox.args(["--startup", "touch managed"]).env("HOME", self.path("")).stdout(Stdio::null()),
        );
        wait_until("the window manager", || self.path("managed").exists().then_some(()));
        manager
    }

    pub fn open_console(&self, arguments: &str) -> ConsoleWindow<'_> {
        self.open_console_with(self.build_command(OXCADE_EXECUTABLE), arguments)
    }

    /// Runs `launcher`, which is the console or a wrapper that executes it, and focuses the new window.
    pub fn open_console_with(&self, launcher: Command, arguments: &str) -> ConsoleWindow<'_> {
        self.open_titled_console("oxcade", launcher, arguments)
    }

    /// Like [`DisplayFixture::open_console_with`], for a program whose window title starts with `title`.
    pub fn open_titled_console(&self, title: &str, mut launcher: Command, arguments: &str) -> ConsoleWindow<'_> {
        let list_windows = || self.run_xdotool(&format!("search --onlyvisible --name ^{title}"));
        let before = list_windows();
        let stderr = fs::File::create(self.path("stderr")).unwrap();
        let mut process =
            ChildGuard::spawn(launcher.args(arguments.split(' ')).args(["--data-dir", "data"]).stderr(stderr));
        let window = wait_until("the window", || {
            assert!(process.is_alive(), "the console exited: {}", self.read_file("stderr"));
            list_windows().lines().find(|id| !before.lines().any(|old| old == *id)).map(String::from)
        });
        let game = ConsoleWindow { fixture: self, process, window };
        game.focus();
        game
    }

    pub fn load_save_data(&self) -> SaveData {
        let (save_data, errors) = DataDir::new(Some(self.path("data"))).unwrap().load_save_data().unwrap();
        assert_eq!(errors.first_line, None);
        save_data
    }

    pub fn load_scores(&self) -> Vec<Score> {
        self.load_save_data().scores().to_vec()
    }

    /// Plays `run.replay`, verifying its checksums, and then `extra_script` on a headless console.
    pub fn replay_recording(&self, extra_script: &str) -> Console {
        let mut console = Harness::new(oxcade_lists::CARTS).play(&(self.read_file("run.replay") + extra_script));
        // The desktop host enables network play, which adds a row to the menus.
        console.set_capabilities(Capabilities { relay: RelayAccess::BuiltIn, ..Capabilities::default() });
        console
    }
}

/// A console process, and the ID of the X window that displays it.
pub struct ConsoleWindow<'a> {
    fixture: &'a DisplayFixture,
    pub process: ChildGuard,
    pub window: String,
}

impl<'a> ConsoleWindow<'a> {
    /// Creates a handle to `process`. `window` may belong to another process, such as a nested compositor.
    pub fn new(fixture: &'a DisplayFixture, process: ChildGuard, window: String) -> Self {
        Self { fixture, process, window }
    }

    pub fn focus(&self) {
        self.fixture.run_xdotool(&format!("windowraise {0} windowfocus --sync {0}", self.window));
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.fixture.run_xdotool(&format!("windowsize {} {width} {height}", self.window));
    }

    /// Captures the window with `xwd`. Returns its width, and its pixels as `0xrrggbb` in row-major order.
    fn capture_pixels(&self) -> Option<(usize, Vec<u32>)> {
        let dump = self
            .fixture
            .build_command("xwd")
            .args(["-silent", "-id", &self.window])
            .output()
            .expect("./x test installs xwd")
            .stdout;
        let field = |index: usize| Some(u32::from_be_bytes(*dump.get(index * 4..)?.first_chunk()?) as usize);
        // The XWD header is an array of big-endian `u32` fields, followed by a colour table of 12 bytes per entry.
        let start = field(0)? + field(19)? * 12;
        let width = field(4)?;
        let bytes_per_pixel = field(11)? / 8;
        let stride = field(12)?;
        let pixels = dump[start..].chunks_exact(stride).flat_map(|row| row.chunks_exact(bytes_per_pixel).take(width));
        Some((width, pixels.map(|pixel| u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0])).collect()))
    }

    /// Waits until the window equals the frame of `replay_recording(extra_script)`, centred on black at `scale`.
    #[track_caller]
    pub fn wait_for_frame(&self, extra_script: &str, scale: usize) {
        self.wait_for_filtered_frame(extra_script, scale, Filter::Sharp);
    }

    pub fn wait_for_filtered_frame(&self, extra_script: &str, scale: usize, filter: Filter) {
        wait_until("the window to match the headless frame", || {
            let (width, pixels) = self.capture_pixels()?;
            let mut console = self.fixture.replay_recording(extra_script);
            let screen = console.draw();
            let left = width.checked_sub(320 * scale)? / 2;
            let top = (pixels.len() / width).checked_sub(180 * scale)? / 2;
            let indices = filter.scale_indices(screen.indices(), 0, 320, scale);
            let colors = filter.build_shade_table(screen.palette());
            let expected = |index: usize| {
                let x = (index % width).checked_sub(left).filter(|&x| x < 320 * scale)?;
                let y = (index / width).checked_sub(top)?;
                Some(colors[usize::from(*indices.get(y * 320 * scale + x)?)])
            };
            pixels.iter().enumerate().all(|(index, &pixel)| pixel == expected(index).unwrap_or(0)).then_some(())
        });
    }
}
