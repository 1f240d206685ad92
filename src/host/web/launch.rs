//! Starts a session from the page's URL and the browser's storage.

use oxcade_console::{Capabilities, DataStore, HostEvent, Launch, NetworkLaunch, RelayAccess, Session, SessionConfig};
use oxcade_core::Problem;
use oxcade_net::JoinLink;
use oxcade_runtime::save_data::{DisplayOverrides, PlayerId};
use oxcade_runtime::script::ScriptHeader;

use super::ffi;
use super::platform::BrowserPlatform;
use super::protocol::{LaunchOptions, PageCall};

pub(super) const INVALID_LINK_HEADING: &str = "That link did not work";

/// Starts a session from `defaults`. Errors are shown on the console's screen, so this never fails.
pub(super) fn start_session(defaults: SessionConfig) -> Session<BrowserPlatform> {
    let call = PageCall::Launch { storage_name: defaults.carts[0].info.saved_in };
    let options: LaunchOptions = ffi::from_json(ffi::make_call(&call, &[]).expect("launch cannot fail").as_bytes());
    let mut platform = BrowserPlatform;
    let mut read_error = None;
    let (mut save_data, journal_errors) =
        platform.load_save_data().map_err(|problem| read_error = Some(problem)).unwrap_or_default();
    // Each tab keeps its own player, regardless of the one that another tab has selected since.
    if let Some(id) = options.player.as_ref().and_then(|id| id.parse().ok()) {
        save_data.select_player(PlayerId(id));
    }

    let mut config = SessionConfig {
        save_data,
        journal_errors: Some((journal_errors, "Stored scores".into())),
        capabilities: Capabilities {
            can_quit: false,
            can_share_files: true,
            can_share_links: options.can_share,
            // `PageEvent::RelayDetected` changes this.
            relay: RelayAccess::None,
            site_url: options.is_linkable.then(|| options.site_url.clone()),
            storage_warning: None,
        },
        // A page may enter fullscreen only after a user gesture.
        display: DisplayOverrides { fullscreen: Some(false), filter: None },
        ..defaults
    };
    let url_result = apply_url_parameters(&options, &mut config);
    let (mut session, launch_result) = Session::start(config, platform);

    if let Err(problem) = url_result.and(launch_result) {
        session.receive(HostEvent::Message { heading: INVALID_LINK_HEADING, text: problem.to_string() });
    }
    if let Some(problem) = read_error {
        session.receive(HostEvent::Toast(format!("{problem}\nYou can play, but scores will not be kept.")));
    }
    if let Some(text) = options.panic_message {
        session.receive(HostEvent::Message { heading: "The cart stopped", text });
    }
    session
}

/// Applies the `seed`, `cart` and `join` parameters to `config`, and stops at the first that is invalid.
fn apply_url_parameters(options: &LaunchOptions, config: &mut SessionConfig) -> Result<(), Problem> {
    config.seed = options.seed.as_deref().map(parse_seed).transpose()?;
    let header = ScriptHeader { cart: options.cart.clone(), ..ScriptHeader::default() };
    config.launch = Launch::Cart { header, source_file: None };
    if let Some(code) = &options.join_code {
        let link = JoinLink { relay: options.site_url.parse()?, code: code.parse()? };
        config.network = Some(NetworkLaunch::Join { link, cart: None });
    }
    Ok(())
}

fn parse_seed(text: &str) -> Result<u64, Problem> {
    text.parse()
        .map_err(|_| Problem::new(format!("{} is not a seed", Problem::quote(text))).hint("use a number, as in seed=9"))
}
