//! The directories and packages that the benchmark builds, and the measurement of one command.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// The cost of one command, including its child processes.
pub struct BuildCost {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub crate_count: usize,
}

/// The checkout, a build of `oxcade-tools`, and a temporary directory for packages and their target directories.
pub struct BenchWorkspace {
    pub checkout: PathBuf,
    pub tools: PathBuf,
    directory: TempDir,
}

impl BenchWorkspace {
    pub fn new() -> Result<Self> {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
        run_command(build_command("cargo", &checkout).args(["build", "--bin", "oxcade-tools"]))?;
        let tools = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug").join("oxcade-tools");
        Ok(Self { checkout, tools, directory: tempfile::tempdir()? })
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Creates a package with `oxcade-tools new`, locked to the checkout's versions, and returns its directory.
    pub fn create_cart(&self, name: &str) -> Result<PathBuf> {
        run_command(build_command(&self.tools, self.directory.path()).args(["new", name]))?;
        let package = self.resolve_path(name);
        fs::copy(self.checkout.join("Cargo.lock"), package.join("Cargo.lock"))?;
        Ok(package)
    }

    /// Creates the macroquad game's package, and returns its directory.
    pub fn create_peer(&self) -> Result<PathBuf> {
        let package = self.resolve_path("peer");
        fs::create_dir_all(package.join("src"))?;
        fs::write(package.join("Cargo.toml"), include_str!("macroquad/Cargo.toml.in"))?;
        fs::write(package.join("src/main.rs"), include_str!("macroquad/main.rs"))?;
        Ok(package)
    }

    /// Measures `command_line` in `package`, with the target directory `target_name`. Downloads are excluded.
    pub fn measure_command(&self, package: &Path, target_name: &str, command_line: &str) -> Result<BuildCost> {
        run_command(build_command("cargo", package).arg("fetch"))?;
        let report_path = self.resolve_path("time.txt");
        let mut command = build_command("time", package);
        command.args(["--format", "%U %S %e", "--output"]).arg(&report_path).args(command_line.split(' '));
        let output = run_command(command.env("CARGO_TARGET_DIR", self.resolve_path(target_name)))?;
        let report = fs::read_to_string(report_path)?;
        let seconds: Vec<f64> = report.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let crate_count = String::from_utf8_lossy(&output.stderr).matches("   Compiling ").count();
        Ok(BuildCost { cpu_seconds: seconds[0] + seconds[1], wall_seconds: seconds[2], crate_count })
    }
}

/// Builds a command that runs in `directory`, without a compiler cache.
pub fn build_command(program: impl AsRef<OsStr>, directory: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(directory).env("RUSTC_WRAPPER", "").env("CARGO_TERM_COLOR", "never");
    command
}

/// Runs `command`. A non-zero exit status is an error.
pub fn run_command(command: &mut Command) -> Result<Output> {
    let output = command.output().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    Ok(output)
}
