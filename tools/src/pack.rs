//! The `pack` command: builds a release archive for the host platform, a zip of the web site, and one HTML file.

mod archive;
mod icon;
mod macos;
mod windows;

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use oxcade_core::Problem;
use oxcade_headless::disk;
use oxcade_headless::output::print_result;

use crate::cargo::Package;
use crate::notices::{self, NOTICES_NAME};
use crate::rust_flags::{describe_config_error, merge_flags};
use crate::site_files::{self, Site};
use crate::web;
use archive::ArchiveFormat;

/// Arguments of the `pack` command.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The output directory [default: target/pack]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Build only for this platform
    #[arg(long)]
    only: Option<PackTarget>,
    /// The Cargo profile of the executable
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum PackTarget {
    /// The executable for this platform
    Desktop,
    /// The web site and the HTML file
    Web,
}

pub(crate) fn create_archives(args: &Args) -> Result<(), Problem> {
    let package = Package::from_current_dir()?;
    let output_directory = args.out.clone().unwrap_or_else(|| package.target_dir.join("pack"));
    let is_selected = |target| args.only.is_none_or(|only| only == target);
    // Check the WebAssembly target and the output directory first, so that an error is reported before a long build.
    if is_selected(PackTarget::Web) {
        web::check_target(&package).map_err(|problem| {
            let hint = format!("{}, or pass --only desktop", problem.hint.as_deref().unwrap_or("install Rust"));
            problem.hint(hint)
        })?;
    }
    std::fs::create_dir_all(&output_directory)
        .map_err(|error| disk::describe_io_error(&output_directory, "write it", &error))?;
    if is_selected(PackTarget::Desktop) {
        print_result(pack_desktop(&package, &args.profile, &output_directory)?.display())?;
    }
    if is_selected(PackTarget::Web) {
        let site = web::compile_site(&package)?;
        print_result(pack_site(&package, &site, &output_directory)?.display())?;
        print_result(pack_single_file(&package, &site, &output_directory)?.display())?;
    }
    Ok(())
}

/// Builds the desktop archive and returns its path. All entries are inside one top-level directory.
fn pack_desktop(package: &Package, profile: &str, output_directory: &Path) -> Result<PathBuf, Problem> {
    let config = package.load_config()?;
    // This is the host, unless `build.target` is configured.
    let targets = config.build_target_for_config(None::<&str>).map_err(describe_config_error)?;
    let [target] = &targets[..] else {
        return Err(Problem::new("Cargo is configured to build for several targets").hint("set build.target to one"));
    };
    let target = target.triple();
    let flags = merge_flags(&config, target, &windows::list_runtime_flags(target))?;
    let strip = format!("profile.{profile}.package.\"{}\".strip=true", package.name);
    // A cart may leave out the GPU, the relay and the file dialog to compile faster. Its players get all of them.
    let feature = package.qualify_feature("window");
    let notices = notices::format_notices(&package.list_libraries(&package.name, target, &feature)?)?;
    let cargo_args = ["--profile", profile, "--config", &strip, "--features", &feature];
    let executable = package.build_binary(&package.name, &package.binary_name, &cargo_args, &[flags])?.executable;

    let name = format!("{}-{}-{OS}-{ARCH}", package.name, package.version);
    let staging_directory = create_staging_directory()?;
    let directory = staging_directory.path().join(&name);
    write_program(package, &executable, &directory)?;
    disk::write_file(&directory.join(NOTICES_NAME), notices.as_bytes())?;
    copy_license_files(package, &directory)?;
    let format = if cfg!(windows) { ArchiveFormat::Zip } else { ArchiveFormat::TarGz };
    format.write_archive(staging_directory.path(), output_directory, &name)
}

/// Writes `executable` to `directory`, in the form that this platform's players start.
fn write_program(package: &Package, executable: &Path, directory: &Path) -> Result<(), Problem> {
    let destination = directory.join(executable.file_name().unwrap_or_default());
    match OS {
        "windows" => {
            let bytes =
                std::fs::read(executable).map_err(|error| disk::describe_io_error(executable, "read it", &error))?;
            disk::write_file(&destination, &windows::add_icon(&bytes, &icon::read_branding(executable)?)?)
        }
        "macos" => {
            macos::sign_bundle(&macos::write_bundle(package, executable, &icon::read_branding(executable)?, directory)?)
        }
        _ => archive::stage_executable(executable, &destination),
    }
}

/// Writes the web archive and returns its path. It has no top-level directory, as itch.io requires of `index.html`.
fn pack_site(package: &Package, site: &Site, output_directory: &Path) -> Result<PathBuf, Problem> {
    let directory = create_staging_directory()?;
    site_files::write_site(package, site, directory.path())?;
    copy_license_files(package, directory.path())?;
    let name = format!("{}-{}-web", package.name, package.version);
    ArchiveFormat::Zip.write_archive(directory.path(), output_directory, &name)
}

/// Writes the HTML file and returns its path.
fn pack_single_file(package: &Package, site: &Site, output_directory: &Path) -> Result<PathBuf, Problem> {
    let mut license_text = String::new();
    for path in notices::find_license_files(&package.root, 1)? {
        if let Some(text) = notices::read_text(&path)? {
            license_text += &format!("{}\n\n{}\n\n", path.file_name().unwrap_or_default().display(), text.trim_end());
        }
    }
    let path = output_directory.join(format!("{}-{}.html", package.name, package.version));
    disk::write_file(&path, site_files::render_single_file(package, site, &license_text).as_bytes())?;
    Ok(path)
}

fn create_staging_directory() -> Result<tempfile::TempDir, Problem> {
    tempfile::tempdir().map_err(|error| disk::describe_io_error(&std::env::temp_dir(), "write it", &error))
}

/// Copies the licence files in the root of `package` to `directory`.
fn copy_license_files(package: &Package, directory: &Path) -> Result<(), Problem> {
    for path in notices::find_license_files(&package.root, 1)? {
        disk::write_file(&directory.join(path.file_name().unwrap_or_default()), &disk::read_file(&path)?)?;
    }
    Ok(())
}
