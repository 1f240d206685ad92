//! Socket I/O for network play: the desktop WebSocket client and, with the `server` feature, the relay and web server.
//!
//! The protocol logic is in `oxcade-net`. This crate supplies it with messages and timestamps.

#[cfg(feature = "server")]
mod server;
mod socket;
mod tls;

#[cfg(feature = "server")]
pub use server::{BindScope, Reply, Server, build_response, respond_without_site};
pub use socket::RelaySocket;
pub use tungstenite::http;
use tungstenite::protocol::WebSocketConfig;

fn create_websocket_config() -> WebSocketConfig {
    let max_size = Some(oxcade_net::limits::MAX_MESSAGE_SIZE);
    // Most messages are a few bytes long, and the default 128 KiB buffer is zeroed before every read.
    WebSocketConfig::default().read_buffer_size(1024).max_message_size(max_size).max_frame_size(max_size)
}
