//! The carts whose builds are compared. They share one target directory, which is kept between runs.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::{BenchWorkspace, build_command, run_command};

const CACHE_DIRECTORY: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/audio");

/// Three copies of the template cart. Their names and their paths to oxcade have equal lengths, since builds store them.
pub struct BenchCarts {
    workspace: BenchWorkspace,
    /// On oxcade as it was before it had tracks.
    pub baseline: PathBuf,
    /// On this checkout, without tracks.
    pub plain: PathBuf,
    /// On this checkout, with an Ogg as its music.
    pub music: PathBuf,
}

impl BenchCarts {
    pub fn create(ogg_path: &Path) -> Result<Self> {
        let workspace = BenchWorkspace::new()?;
        let [old_source, new_source] = ["old", "new"].map(|name| Path::new(CACHE_DIRECTORY).join(name));
        export_baseline(&workspace.checkout, &old_source)?;
        run_command(Command::new("ln").arg("-sfn").arg(&workspace.checkout).arg(&new_source))?;
        let create_cart = |name: &str, source: &Path| {
            let package = workspace.create_cart(name)?;
            replace_text(
                &package.join("Cargo.toml"),
                &workspace.checkout.to_string_lossy(),
                &source.to_string_lossy(),
            )?;
            anyhow::Ok(package)
        };
        let baseline = create_cart("older", &old_source)?;
        let plain = create_cart("plain", &new_source)?;
        let music = create_cart("music", &new_source)?;
        add_music(&music, ogg_path)?;
        Ok(Self { workspace, baseline, plain, music })
    }

    /// Runs `cargo` in `package` with the space-separated `arguments`, and returns its standard output.
    pub fn run_cargo(&self, package: &Path, arguments: &str) -> Result<String> {
        run_in_package("cargo".as_ref(), package, arguments)
    }

    /// Packs `package` for `platform`, which is `web` or `desktop`, and returns the archive's size in bytes.
    pub fn measure_archive(&self, package: &Path, platform: &str) -> Result<i64> {
        let arguments = format!("pack --out pack --only {platform}");
        let paths = run_in_package(self.workspace.tools.as_ref(), package, &arguments)?;
        Ok(package.join(paths.lines().next().unwrap_or_default()).metadata()?.len() as i64)
    }
}

fn run_in_package(program: &OsStr, package: &Path, arguments: &str) -> Result<String> {
    let mut command = build_command(program, package);
    command.args(arguments.split(' ')).env("CARGO_TARGET_DIR", Path::new(CACHE_DIRECTORY).join("target"));
    Ok(String::from_utf8(run_command(&mut command)?.stdout)?)
}

/// Writes the files of the last commit before `oxcade-audio` existed to `output_directory`.
fn export_baseline(checkout: &Path, output_directory: &Path) -> Result<()> {
    let mut log = build_command("git", checkout);
    let output = run_command(log.args(["log", "--diff-filter=A", "--format=%P", "--", "src/audio/Cargo.toml"]))?;
    let parents = String::from_utf8(output.stdout)?;
    let commit = parents.split_whitespace().last().context("the baseline needs the full Git history")?;
    fs::create_dir_all(output_directory)?;
    let archive_path = output_directory.with_extension("tar");
    run_command(build_command("git", checkout).args(["archive", commit, "--output"]).arg(&archive_path))?;
    run_command(build_command("tar", output_directory).arg("-xf").arg(&archive_path))?;
    Ok(fs::remove_file(archive_path)?)
}

/// Makes the cart in `package` play a copy of the file at `ogg_path`.
fn add_music(package: &Path, ogg_path: &Path) -> Result<()> {
    fs::copy(ogg_path, package.join("music.ogg"))?;
    run_command(build_command("cargo", package).args(["add", "oxcade", "--features", "ogg"]))?;
    let main_path = package.join("src/main.rs");
    replace_text(&main_path, "ctx.begin();", "ctx.begin(); ctx.play_music(&MUSIC);")?;
    replace_text(&main_path, "fn main()", "assets! { static MUSIC: Track = import(\"music.ogg\"); } fn main()")
}

/// Replaces `old_text` with `new_text` in the file at `path`. It is an error if the file does not contain it.
pub fn replace_text(path: &Path, old_text: &str, new_text: &str) -> Result<()> {
    let text = fs::read_to_string(path)?;
    ensure!(text.contains(old_text), "{} does not contain {old_text}", path.display());
    Ok(fs::write(path, text.replace(old_text, new_text))?)
}
