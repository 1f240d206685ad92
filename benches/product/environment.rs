//! The benchmark environment: the binaries under test, and a temporary directory.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::table::Measurement;
use crate::timing::measure_min_time;

const PACKAGE_DIRECTORY: &str = env!("CARGO_MANIFEST_DIR");
/// Each required program, an argument that makes it exit immediately, and its Debian packages.
const REQUIRED_TOOLS: [(&str, &str, &str); 4] = [
    ("time", "--version", "time"),
    ("Xvfb", "-help", "xvfb"),
    ("xdotool", "help", "xdotool"),
    ("pulseaudio", "--version", "pulseaudio libasound2-plugins"),
];

/// The release binaries, the Python interpreter, and a temporary directory in memory.
pub struct BenchEnvironment {
    binary_directory: PathBuf,
    /// The interpreter's real path, because a launcher such as pyenv's would add to Pyxel's startup time.
    python: PathBuf,
    work_directory: TempDir,
}

/// The wall time and peak memory of one task.
#[derive(Clone, Copy)]
pub struct ResourceUsage {
    pub time: Measurement,
    pub memory: Measurement,
}

/// The label and resource usage of each task in a scaling benchmark.
pub type TaskUsages = Vec<(String, ResourceUsage)>;

impl BenchEnvironment {
    /// Checks that the required programs are installed, and builds the release binaries.
    pub fn new() -> Result<Self> {
        ensure!(cfg!(target_os = "linux"), "this benchmark needs Linux");
        for (tool, argument, package) in REQUIRED_TOOLS {
            let found = Command::new(tool).arg(argument).output();
            found.with_context(|| format!("{tool} is needed: run `apt-get install {package}`"))?;
        }
        let python = run_command(Command::new("python3").args(["-c", "import pyxel, sys; print(sys.executable)"]))
            .context("Python 3 and Pyxel are needed: run `python3 -m pip install pyxel`")?;
        build_release_binaries()?;
        let binary_directory = std::env::current_exe()?
            .ancestors()
            .nth(2)
            .context("the benchmark executable is not in a Cargo target directory")?
            .into();
        Ok(Self { binary_directory, python: python.trim().into(), work_directory: tempfile::tempdir_in("/dev/shm")? })
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.work_directory.path().join(name)
    }

    pub fn read_file_size(&self, name: &str) -> Result<Measurement> {
        Ok(Measurement::Bytes(self.resolve_path(name).metadata()?.len() as f64))
    }

    /// Builds a command from space-separated `arguments`, isolated from the user's display, audio and settings.
    pub fn build_command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        let home = self.work_directory.path();
        command.args(arguments.split_whitespace()).current_dir(home).stdin(Stdio::null()).env_clear();
        command.envs(std::env::vars_os().filter(|(name, _)| name == "PATH"));
        command.env("HOME", home).env("XDG_RUNTIME_DIR", home).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
            .env("PULSE_SERVER", self.resolve_path("speaker"))
            .env("ALSA_CONFIG_PATH", self.resolve_path("alsa.conf"));
        command
    }

    pub fn build_oxcade_command(&self, arguments: &str) -> Command {
        self.build_command(self.binary_directory.join("oxcade"), arguments)
    }

    fn build_tools_command(&self, arguments: &str) -> Command {
        self.build_command(self.binary_directory.join("oxcade-tools"), arguments)
    }

    pub fn build_pyxel_command(&self, job: &str) -> Command {
        let mut command = self.build_command(&self.python, "");
        command.arg(Path::new(PACKAGE_DIRECTORY).join("product/pyxel_peer.py")).args(job.split_whitespace());
        command
    }

    /// Runs `job` in `pyxel_peer.py`, and parses the last line of its output as JSON.
    pub fn run_pyxel_job<T: DeserializeOwned>(&self, job: &str) -> Result<T> {
        let output = run_command(self.build_pyxel_command(job).env("SDL_AUDIODRIVER", "dummy"))?;
        serde_json::from_str(output.lines().last().unwrap_or_default()).context("pyxel_peer.py printed no valid result")
    }

    /// Measures `oxcade-tools` with the space-separated `arguments`.
    pub fn measure_tools_command(&self, arguments: &str) -> Result<ResourceUsage> {
        self.measure_command(&mut self.build_tools_command(arguments))
    }

    /// Measures the wall time and peak resident memory of `command`.
    pub fn measure_command(&self, command: &mut Command) -> Result<ResourceUsage> {
        // A child's peak memory includes its parent's at the fork, so the small `time` program is used as the parent.
        let mut time_command = self.build_command("time", "--format %M --output peak");
        time_command.arg(command.get_program()).args(command.get_args());
        time_command.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        run_command(time_command.stdout(Stdio::null()))?;
        let kibibytes: f64 = std::fs::read_to_string(self.resolve_path("peak"))?.trim().parse()?;
        let time = measure_min_time(|| run_command(command.stdout(Stdio::null())))?;
        Ok(ResourceUsage { time: Measurement::Seconds(time), memory: Measurement::Bytes(kibibytes * 1024.0) })
    }
}

/// Runs `command`, and returns its standard output. A non-zero exit status is an error.
pub fn run_command(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn build_release_binaries() -> Result<()> {
    let mut command = Command::new(env!("CARGO"));
    command.args(["build", "--release", "--package=oxcade", "--package=oxcade-tools"]);
    // `cargo bench` sets these variables and ring's build script tracks them, so inheriting them forces a rebuild.
    for (name, _) in std::env::vars_os() {
        if name == "CARGO_MANIFEST_DIR" || name.as_encoded_bytes().starts_with(b"CARGO_PKG_") {
            command.env_remove(name);
        }
    }
    ensure!(
        command.current_dir(Path::new(PACKAGE_DIRECTORY).join("..")).status()?.success(),
        "the release build failed"
    );
    Ok(())
}
