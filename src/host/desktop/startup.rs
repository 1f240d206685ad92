//! Builds a [`SessionConfig`] from the command line and the data directory, and starts the session.

use std::path::Path;

use oxcade_console::{Capabilities, DataStore, HostEvent, Launch, NetworkLaunch, RelayAccess, Session, SessionConfig};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_headless::disk::{self, DataDir, DiskStore};
use oxcade_headless::output::print_diagnostic;
use oxcade_runtime::save_data::{DisplayOverrides, validate_player_name};

use super::file_request::read_user_file;
use super::host::DesktopHost;
use super::platform::DesktopPlatform;
use super::resume_tokens::ResumeTokenStore;
use crate::window_args::WindowArgs;

/// Starts a session with `launch` and the other settings in `args`. A launch error names `input_path`, if it is given.
/// An unreadable journal is only a warning.
pub(super) fn start_host(
    carts: &[Cartridge],
    args: &WindowArgs,
    launch: Launch,
    input_path: Option<&Path>,
) -> Result<DesktopHost, Problem> {
    let data_directory = DataDir::for_carts(carts, args.data_dir.clone())?;
    if let Some(path) = &args.record {
        // Report an unwritable path now instead of during the game. Dropping the file uncommitted leaves `path` as it
        // is.
        disk::AtomicFile::new(path)?;
    }
    let mut config = SessionConfig {
        capabilities: build_capabilities(args)?,
        player: args.player.as_deref().map(validate_player_name).transpose()?.map(String::from),
        launch,
        network: build_network_launch(args)?,
        record: args.record.is_some(),
        display: DisplayOverrides { fullscreen: args.fullscreen.then_some(true), filter: args.filter },
        ..SessionConfig::new(carts)
    };
    let swept_directory = data_directory.clone();
    // Listing thousands of replays must not delay the first frame.
    std::thread::spawn(move || swept_directory.remove_abandoned_files());
    let mut store = DiskStore::new(&data_directory);
    let mut read_error = None;
    match store.load_save_data() {
        Ok((save_data, errors)) => {
            config.save_data = save_data;
            config.journal_errors = Some((errors, data_directory.get_journal_path().display().to_string()));
        }
        Err(problem) => read_error = Some(problem.to_string()),
    }
    let platform = DesktopPlatform::new(store, ResumeTokenStore::new(&data_directory), args.record.clone());
    let (mut session, result) = Session::start(config, platform);
    result.map_err(|problem| match input_path {
        Some(path) => problem.in_file(path.display()),
        None => problem,
    })?;
    if let Some(text) = read_error {
        print_diagnostic(format_args!("warning: {text}"));
        session.receive(HostEvent::Message { heading: "About your saved data", text });
    }
    Ok(DesktopHost::new(session, data_directory))
}

/// Returns what `args` opens first, and the path of the `--race` or `--replay` file if it comes from one.
pub(super) fn build_launch<'a>(
    carts: &[Cartridge],
    args: &'a WindowArgs,
) -> Result<(Launch, Option<&'a Path>), Problem> {
    let header = args.boot.to_header(carts)?;
    if let Some(challenge) = &args.race {
        let path = Path::new(challenge);
        if challenge.contains(oxcade_runtime::challenge::CODE_PREFIX) {
            return Ok((Launch::Challenge(challenge.clone()), None));
        }
        return Ok((Launch::Challenge(disk::read_script(path)?), Some(path)));
    }
    if let Some(path) = &args.replay {
        return Ok((Launch::Replay { bytes: disk::read_file(path)?, overrides: header }, Some(path)));
    }
    // `to_header` has already read `--file`. Only a regular file can be read again; a pipe is now empty.
    let source_file = args.boot.file.as_deref().filter(|path| path.is_file()).map(read_user_file);
    Ok((Launch::Cart { header, source_file }, None))
}

fn build_capabilities(args: &WindowArgs) -> Result<Capabilities, Problem> {
    let relay = match &args.host {
        Some(Some(address)) => RelayAccess::At(address.parse()?),
        _ => RelayAccess::BuiltIn,
    };
    Ok(Capabilities { relay, site_url: args.site.clone(), ..Capabilities::default() })
}

fn build_network_launch(args: &WindowArgs) -> Result<Option<NetworkLaunch>, Problem> {
    if let Some(link) = &args.join {
        return Ok(Some(NetworkLaunch::Join { link: link.parse()?, cart: args.boot.cart.clone() }));
    }
    Ok(args.host.is_some().then_some(NetworkLaunch::Host))
}
