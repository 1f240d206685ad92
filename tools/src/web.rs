//! The `web` command: builds the current package as a static site, and optionally serves it.

mod function_order;
mod local_numbering;
mod module_layout;
mod tracks;

use std::path::{Path, PathBuf};
use std::process::Command;

use oxcade_core::Problem;
use oxcade_headless::disk;
use oxcade_headless::output::{print_diagnostic, print_result};
use oxcade_relay::{BindScope, Server};

use crate::cargo::Package;
use crate::notices::format_notices;
use crate::rust_flags::merge_flags;
use crate::site_files::{self, CONSOLE_MODULE_NAME, Site, SiteFile, TRACK_PLAYER_NAME};
use crate::site_server;
use tracks::SiteTrack;

const TARGET: &str = "wasm32-unknown-unknown";

/// Passed to cargo with `--config`, so that a package needs no settings in its own manifest.
///
/// A profile called `web` would make cargo put its own files in `target/web`, the site's directory.
const CARGO_CONFIG: [&str; 12] = [
    "profile.wasm.inherits='release'",
    "profile.wasm.opt-level='z'",
    // This doubles the drawing speed, and adds 4 KiB.
    "profile.wasm.package.oxcade-core.opt-level='s'",
    "profile.wasm.lto=true",
    "profile.wasm.codegen-units=1",
    "profile.wasm.strip='debuginfo'",
    // An overflow must panic on the same tick as on the desktop.
    "profile.wasm.overflow-checks=true",
    "profile.wasm.package.oxcade-core.overflow-checks=true",
    "profile.wasm.package.oxcade-raster.overflow-checks=false",
    // A cart's package builds these as dependencies, without checks. This gives oxcade's own site the same code.
    "profile.wasm.package.oxcade-console.overflow-checks=false",
    "profile.wasm.package.oxcade-net.overflow-checks=false",
    "profile.wasm.package.oxcade-runtime.overflow-checks=false",
];

/// The package and the binary of the module that plays tracks.
const TRACK_PLAYER_TARGET: (&str, &str) = ("oxcade-audio", "oxcade-track-player");

/// Added to [`CARGO_CONFIG`] for that module. It loads after the game has started, so its speed matters more than its size.
const TRACK_PLAYER_CONFIG: [&str; 3] = [
    "profile.wasm.package.oxcade-audio.opt-level=3",
    "profile.wasm.package.oxcade-audio.overflow-checks=false",
    "profile.wasm.package.oxcade-audio.strip='symbols'",
];

/// The compiler flags for the final crate of each module, where link-time optimization generates all of its code.
/// Each reduces the module's size.
const LINK_FLAGS: [&str; 6] = [
    "--",
    "-Cstrip=symbols",
    "-Clink-arg=--compress-relocations",
    // `memory.copy` and `memory.fill` are shorter than a sequence of loads and stores.
    "-Cllvm-args=-max-store-memcpy=1 -max-store-memmove=1 -max-store-memset=1",
    // These passes keep more values in locals, which compresses badly, and a browser's compiler optimizes again.
    "-Cllvm-args=-disable-lsr -disable-lftr -disable-licm-promotion -disable-machine-licm -disable-machine-cse",
    "-Cllvm-args=-enable-pre=false -enable-load-pre=false",
];

/// The arguments of `web`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Then serve the site on loopback until interrupted. Port 0 selects any free port
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8080")]
    serve: Option<u16>,
    /// The output directory, instead of target/web
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn run_command(args: &Args) -> Result<(), Problem> {
    let package = Package::from_current_dir()?;
    let output_directory = args.out.clone().unwrap_or_else(|| package.target_dir.join("web"));
    site_files::check_output_directory(&package, &output_directory)?;
    check_target(&package)?;
    // The port is bound first, so that a port in use is reported before a long build.
    let server = args.serve.map(|port| Server::bind(port, BindScope::Loopback)).transpose()?;
    build_site(&package, &output_directory)?;
    print_result(output_directory.display())?;
    match server {
        Some(server) => serve_site(server, &package, &output_directory),
        None => Ok(()),
    }
}

/// Compiles the modules of `package`, and writes its site to `output_directory`.
pub(crate) fn build_site(package: &Package, output_directory: &Path) -> Result<(), Problem> {
    site_files::write_site(package, &compile_site(package)?, output_directory)
}

/// Compiles the modules of `package`, and collects its tracks and its libraries' notices.
pub(crate) fn compile_site(package: &Package) -> Result<Site, Problem> {
    let environment = [merge_flags(&package.load_config()?, TARGET, &list_site_flags())?];
    let mut cargo_args = vec!["--target", TARGET, "--profile", "wasm"];
    for setting in CARGO_CONFIG {
        cargo_args.extend(["--config", setting]);
    }

    let console = package.build_binary(
        &package.name,
        &package.binary_name,
        &[&cargo_args[..], &LINK_FLAGS].concat(),
        &environment,
    )?;
    let (console_module, tracks) = tracks::extract_tracks(&read_module(&console.executable)?)
        .map_err(|problem| problem.in_file(console.executable.display()))?;
    let mut modules = vec![SiteFile { name: CONSOLE_MODULE_NAME.into(), contents: console_module }];
    // The track player's package is among these.
    let mut libraries = package.list_libraries(&package.name, TARGET, "")?;
    for (binary_name, package_name) in &package.modules {
        let feature = format!("{package_name}/module");
        libraries.extend(package.list_libraries(package_name, TARGET, &feature)?);
        let args = [&cargo_args[..], &["--features", &feature], &LINK_FLAGS].concat();
        let artifact = package.build_binary(package_name, binary_name, &args, &environment)?;
        modules.push(SiteFile { name: format!("{binary_name}.wasm"), contents: read_module(&artifact.executable)? });
    }
    if !tracks.is_empty() {
        cargo_args.extend(TRACK_PLAYER_CONFIG.into_iter().flat_map(|setting| ["--config", setting]));
        let (package_name, binary_name) = TRACK_PLAYER_TARGET;
        let player = package.build_dependency_binary(package_name, binary_name, &cargo_args, &environment)?;
        let contents = tracks::complete_player(read_module(&player.executable)?, &tracks);
        modules.push(SiteFile { name: TRACK_PLAYER_NAME.into(), contents });
    }
    let tracks = tracks.into_iter().map(SiteTrack::into_file).collect();
    Ok(Site { modules, tracks, notices: format_notices(&libraries)? })
}

/// Reads the linked module at `path`, and rearranges its locals and functions, which reduces its gzipped size by 8%.
fn read_module(path: &Path) -> Result<Vec<u8>, Problem> {
    local_numbering::renumber_locals(&disk::read_file(path)?)
        .and_then(|module| module_layout::reorder_functions(&module))
        .map_err(|error| Problem::new(format!("cannot parse the module: {error}")).in_file(path.display()))
}

/// Returns the compiler flags for every crate of a module.
fn list_site_flags() -> Vec<String> {
    // Panic messages contain source paths, which must not reveal the author's home directory.
    let remap_flag = std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    ["-Ctarget-feature=+simd128".into()].into_iter().chain(remap_flag).collect()
}

/// Fails unless the toolchain of `package` has the WebAssembly target.
pub(crate) fn check_target(package: &Package) -> Result<(), Problem> {
    let output = Command::new("rustc")
        .args(["--print=target-libdir", "--target", TARGET])
        .current_dir(&package.root)
        .output()
        .map_err(|error| Problem::new(format!("cannot run rustc: {error}")))?;
    if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(Problem::new("Rust's WebAssembly target is not installed").hint(format!("run 'rustup target add {TARGET}'")))
}

/// Serves the site's files, and no other file in `directory`.
fn serve_site(server: Server, package: &Package, directory: &Path) -> Result<(), Problem> {
    print_result(server.get_public_url())?;
    print_diagnostic("Serving until Ctrl+C.");
    let is_public = |path: &Path| path.to_str().is_some_and(|name| site_files::is_site_file(package, name));
    server.with_relay().serve(|request| site_server::route_request(directory, &request, is_public))
}
