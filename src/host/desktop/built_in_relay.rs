//! The relay server that a desktop starts when it hosts a match without naming a relay.

use oxcade_core::Problem;
use oxcade_net::RelayAddress;

/// A relay server in this process. Once started it runs until exit, so other players can continue after the host
/// leaves.
#[derive(Default)]
pub(super) struct BuiltInRelay {
    address: Option<RelayAddress>,
}

impl BuiltInRelay {
    /// Starts the server on all network interfaces unless it is already running, and returns its address.
    pub(super) fn ensure_started(&mut self) -> Result<RelayAddress, Problem> {
        let address = self.address.clone().map_or_else(start_server, Ok)?;
        self.address = Some(address.clone());
        Ok(address)
    }
}

#[cfg(feature = "network")]
fn start_server() -> Result<RelayAddress, Problem> {
    use oxcade_headless::output::print_diagnostic;
    use oxcade_relay::{BindScope, Server, respond_without_site};

    /// A fixed port is easier to type and to allow in a firewall.
    const PREFERRED_PORT: u16 = 8642;

    let server = Server::bind(PREFERRED_PORT, BindScope::Network).or_else(|_| Server::bind(0, BindScope::Network))?;
    let address = server.get_loopback_url().parse()?;
    std::thread::spawn(move || {
        if let Err(problem) = server.with_relay().serve(|request| respond_without_site(&request)) {
            print_diagnostic(format_args!("warning: {problem}"));
        }
    });
    Ok(address)
}

#[cfg(not(feature = "network"))]
fn start_server() -> Result<RelayAddress, Problem> {
    let hint = "run with --features oxcade/network, or give --host the address that 'oxcade-tools serve' prints";
    Err(Problem::new("this build has no relay").hint(hint))
}
