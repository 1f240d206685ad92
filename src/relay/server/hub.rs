//! Connects the server's WebSockets to the relay state machine.

use std::collections::HashMap;
use std::net::IpAddr;
use std::pin::pin;
use std::rc::Rc;
use std::time::{Duration, Instant};

use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use oxcade_net::limits::IDLE_TIMEOUT;
use oxcade_net::relay::{ConnectionId, Relay, RelayCommand};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::protocol::Role;

use super::ServerState;

/// A connection with this many unsent messages is assumed to be stalled, and is closed.
const MAX_QUEUE_LENGTH: usize = 4096;
const SEND_TIMEOUT: Duration = Duration::from_micros(IDLE_TIMEOUT);

/// The relay state machine, with an outgoing message queue for each connection.
pub(super) struct RelayHub {
    relay: Relay,
    started_at: Instant,
    queues: HashMap<ConnectionId, mpsc::Sender<Vec<u8>>>,
    last_connection_id: ConnectionId,
}

impl RelayHub {
    pub(super) fn new(address: Option<String>) -> Self {
        let relay = Relay::new(address, || getrandom::u64().expect("the system random number generator is available"));
        Self { relay, started_at: Instant::now(), queues: HashMap::new(), last_connection_id: 0 }
    }

    /// Calls `operation` with the relay and the time, then executes the relay's commands.
    ///
    /// Removing a connection's queue closes its socket.
    fn dispatch(&mut self, operation: impl FnOnce(&mut Relay, u64)) {
        operation(&mut self.relay, self.started_at.elapsed().as_micros() as u64);
        for command in self.relay.take_commands() {
            let closed_id = match command {
                RelayCommand::Send(connection_id, bytes) => {
                    self.queues.get(&connection_id).and_then(|queue| queue.try_send(bytes).err()).map(|_| connection_id)
                }
                RelayCommand::Close(connection_id) => Some(connection_id),
            };
            if let Some(connection_id) = closed_id {
                self.queues.remove(&connection_id);
            }
        }
    }
}

/// Checks the relay's timeouts twice per second. Returns immediately if the relay is disabled.
pub(super) async fn run_timeout_checks(shared: Rc<ServerState>) {
    while let Some(hub) = &shared.hub {
        tokio::time::sleep(Duration::from_millis(500)).await;
        hub.borrow_mut().dispatch(Relay::check_timeouts);
    }
}

/// Forwards messages between one WebSocket and the relay, until either closes the connection.
pub(super) async fn serve_websocket(stream: TokioIo<Upgraded>, peer: IpAddr, shared: &ServerState) {
    let Some(hub) = &shared.hub else { return };
    let mut socket =
        WebSocketStream::from_raw_socket(stream, Role::Server, Some(crate::create_websocket_config())).await;
    let (sender, mut queue) = mpsc::channel(MAX_QUEUE_LENGTH);
    let connection_id = {
        let mut hub = hub.borrow_mut();
        hub.last_connection_id += 1;
        let connection_id = hub.last_connection_id;
        hub.queues.insert(connection_id, sender);
        hub.dispatch(|relay, now| relay.connect(now, connection_id, peer));
        connection_id
    };
    loop {
        let next = match select(pin!(queue.recv()), socket.next()).await {
            Either::Left((outgoing, _)) => Either::Left(outgoing),
            Either::Right((incoming, _)) => Either::Right(incoming),
        };
        match next {
            Either::Left(Some(bytes)) => {
                if !matches!(timeout(SEND_TIMEOUT, socket.send(Message::binary(bytes))).await, Ok(Ok(()))) {
                    break;
                }
            }
            Either::Right(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => {}
            Either::Left(None) | Either::Right(None | Some(Err(_) | Ok(Message::Close(_)))) => break,
            Either::Right(Some(Ok(message))) => {
                hub.borrow_mut().dispatch(|relay, now| relay.receive(now, connection_id, &message.into_data()));
            }
        }
    }
    hub.borrow_mut().queues.remove(&connection_id);
    hub.borrow_mut().dispatch(|relay, now| relay.disconnect(now, connection_id));
    // Closing with unread input would reset the TCP connection, and the client could miss the refusal reason.
    let close_handshake = async {
        let _ = socket.close(None).await;
        while let Some(Ok(_)) = socket.next().await {}
    };
    let _ = timeout(Duration::from_secs(1), close_handshake).await;
}
