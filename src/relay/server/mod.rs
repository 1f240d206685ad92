//! A single-threaded HTTP server that optionally runs the relay on the same port.

mod hub;
mod limiter;
mod web;

use std::cell::RefCell;
use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::rc::Rc;
use std::time::Duration;

use hub::RelayHub;
use oxcade_core::Problem;
use tokio::task::{LocalSet, spawn_local};
pub use web::{Reply, build_response, respond_without_site};

use crate::http::Request;

/// The network interfaces that a server listens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindScope {
    /// The loopback interface only.
    Loopback,
    /// All IPv4 interfaces.
    Network,
}

type RequestHandler<'a> = dyn FnMut(Request<Vec<u8>>) -> Reply + 'a;

/// The state shared by all connection tasks.
struct ServerState {
    /// Sends requests to the handler, which may borrow from its caller and so cannot run in a spawned task.
    requests: tokio::sync::mpsc::UnboundedSender<web::PendingRequest>,
    hub: Option<RefCell<RelayHub>>,
    limiter: Rc<limiter::ConnectionLimiter>,
}

/// A bound TCP listener that is ready to serve.
pub struct Server {
    listener: TcpListener,
    port: u16,
    /// This machine's LAN address, if it has one and the scope is [`BindScope::Network`].
    lan_address: Option<IpAddr>,
    is_relay_enabled: bool,
}

impl Server {
    /// Binds to `port` on the interfaces in `scope`. Port 0 selects a free port.
    pub fn bind(port: u16, scope: BindScope) -> Result<Self, Problem> {
        // The default file descriptor limit is only 256 or 1,024 on many systems.
        let _ = rlimit::increase_nofile_limit(2 * oxcade_net::limits::MAX_CONNECTION_COUNT as u64);
        let host = if scope == BindScope::Network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let bound = TcpListener::bind((host, port)).and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| {
            Problem::new(format!("cannot serve on port {port}: {error}")).hint("choose another, or 0 for any free one")
        })?;
        let lan_address = (scope == BindScope::Network).then(find_lan_address).flatten();
        Ok(Self { listener, port, lan_address, is_relay_enabled: false })
    }

    /// Enables the relay's WebSocket endpoint.
    #[must_use]
    pub fn with_relay(self) -> Self {
        Self { is_relay_enabled: true, ..self }
    }

    /// Returns the URL to share with other players: the LAN URL if there is one, and otherwise the loopback URL.
    pub fn get_public_url(&self) -> String {
        self.lan_address.map_or_else(|| self.get_loopback_url(), |host| format!("http://{host}:{}/", self.port))
    }

    /// Returns the URL on the loopback interface, such as `http://127.0.0.1:8080/`.
    pub fn get_loopback_url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Responds to each HTTP request with `handler`. It blocks the calling thread, and returns only on an error.
    pub fn serve<R: Into<Reply>>(self, mut handler: impl FnMut(Request<Vec<u8>>) -> R) -> Result<(), Problem> {
        let mut handler = |request| handler(request).into();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let result = runtime.and_then(|runtime| LocalSet::new().block_on(&runtime, self.run(&mut handler)));
        result.map_err(|error| Problem::new(format!("the server stopped: {error}")))
    }

    async fn run(self, handler: &mut RequestHandler<'_>) -> io::Result<()> {
        let (requests, mut request_receiver) = tokio::sync::mpsc::unbounded_channel();
        let hub =
            self.is_relay_enabled.then(|| RefCell::new(RelayHub::new(self.lan_address.map(|_| self.get_public_url()))));
        let shared = Rc::new(ServerState { requests, hub, limiter: Rc::default() });
        self.listener.set_nonblocking(true)?;
        spawn_local(accept_connections(tokio::net::TcpListener::from_std(self.listener)?, shared.clone()));
        spawn_local(hub::run_timeout_checks(shared));
        while let Some((request, response_sender)) = request_receiver.recv().await {
            // Sending fails if the client has disconnected, in which case the response is not needed.
            let _ = response_sender.send(handler(request));
        }
        Ok(())
    }
}

async fn accept_connections(listener: tokio::net::TcpListener, shared: Rc<ServerState>) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                spawn_local(web::serve_connection(stream, peer.ip(), shared.clone()));
            }
            // Typically the process is out of file descriptors, so wait for a connection to close.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

/// Returns the likeliest LAN address. It prefers 192.x.x.x, since containers and VPNs tend to use the other ranges.
fn find_lan_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    let rank = |address: &Ipv4Addr| [192, 10, 172].iter().position(|&first| address.octets()[0] == first).unwrap_or(3);
    addresses.min_by_key(rank).map(IpAddr::V4)
}
