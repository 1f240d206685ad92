//! The desktop's non-blocking WebSocket connection to a relay.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread::JoinHandle;
use std::time::Duration;

use oxcade_net::{SocketCommand, SocketEvent};
use tungstenite::http::Uri;
use tungstenite::{Message, WebSocket};

use crate::tls::{Stream, wrap_in_tls};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

type Connection = Box<WebSocket<Box<dyn Stream>>>;

/// Executes a client's [`SocketCommand`]s, and produces its [`SocketEvent`]s.
#[derive(Default)]
pub struct RelaySocket(SocketState);

#[derive(Default)]
enum SocketState {
    #[default]
    Closed,
    Connecting(JoinHandle<Result<Connection, String>>),
    Open(Connection),
}

impl RelaySocket {
    /// Executes `command` without blocking. Connections are opened on a background thread.
    pub fn execute(&mut self, command: SocketCommand) {
        match (command, &mut self.0) {
            (SocketCommand::Open(url), _) => {
                self.0 = SocketState::Connecting(std::thread::spawn(move || {
                    open_connection(&url).map_err(|error| error.to_string())
                }));
            }
            (SocketCommand::Send(bytes), SocketState::Open(connection)) => {
                // Unsent data stays buffered for the next flush, and a broken connection is reported by the next read.
                let _ = connection.send(Message::binary(bytes));
            }
            (SocketCommand::Send(_), _) => {}
            (SocketCommand::Close, _) => self.0 = SocketState::Closed,
        }
    }

    /// Returns the next event, or `None` if there is none yet.
    pub fn poll_event(&mut self) -> Option<SocketEvent> {
        let (state, event) = match std::mem::take(&mut self.0) {
            SocketState::Connecting(thread) if thread.is_finished() => match thread.join() {
                Ok(Ok(connection)) => (SocketState::Open(connection), Some(SocketEvent::Opened)),
                Ok(Err(reason)) => (SocketState::Closed, Some(SocketEvent::Closed(reason))),
                Err(_) => (SocketState::Closed, Some(SocketEvent::Closed(String::new()))),
            },
            SocketState::Open(mut connection) => match read_message(&mut connection) {
                Ok(message) => (SocketState::Open(connection), message.map(SocketEvent::Message)),
                Err(error) => (SocketState::Closed, Some(SocketEvent::Closed(error.to_string()))),
            },
            state => (state, None),
        };
        self.0 = state;
        event
    }
}

fn read_message(connection: &mut Connection) -> tungstenite::Result<Option<Vec<u8>>> {
    let _ = connection.flush();
    loop {
        match connection.read() {
            Ok(Message::Binary(bytes)) => return Ok(Some(bytes.into())),
            Ok(_) => {}
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
            Err(error) => return Err(error),
        }
    }
}

fn open_connection(url: &str) -> Result<Connection, Box<dyn Error>> {
    let uri: Uri = url.parse()?;
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_secure = uri.scheme_str() == Some("wss");
    let mut connected = Err(io::Error::from(ErrorKind::NotFound));
    for address in (host, uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 })).to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let tcp = connected?;
    tcp.set_nodelay(true)?;
    tcp.set_read_timeout(Some(CONNECT_TIMEOUT))?;
    let stream = if is_secure { wrap_in_tls(host, tcp.try_clone()?)? } else { Box::new(tcp.try_clone()?) };
    let handshake = tungstenite::client::client_with_config(&uri, stream, Some(crate::create_websocket_config()));
    let (connection, _) = handshake.map_err(|error| match error {
        tungstenite::HandshakeError::Interrupted(_) => "the WebSocket handshake timed out".into(),
        tungstenite::HandshakeError::Failure(error) => error.to_string(),
    })?;
    tcp.set_nonblocking(true)?;
    Ok(Box::new(connection))
}
