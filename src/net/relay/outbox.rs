//! The relay's output: a queue of send and close operations for its caller to perform.

use crate::protocol::{RefusalReason, RelayMessage, encode};

/// Identifies a connection. The caller assigns the ids, and must not reuse one.
pub type ConnectionId = u64;

/// An I/O operation that the relay asks its caller to perform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RelayCommand {
    /// Sends this binary message on the connection.
    Send(ConnectionId, Vec<u8>),
    /// Closes the connection after its earlier messages have been sent.
    Close(ConnectionId),
}

/// The queue of commands for the caller.
#[derive(Default)]
pub(super) struct Outbox(Vec<RelayCommand>);

impl Outbox {
    pub(super) fn send(&mut self, connection_id: ConnectionId, message: &RelayMessage) {
        self.0.push(RelayCommand::Send(connection_id, encode(message)));
    }

    pub(super) fn refuse(&mut self, connection_id: ConnectionId, reason: RefusalReason) {
        self.send(connection_id, &RelayMessage::Refused(reason));
        self.close(connection_id);
    }

    pub(super) fn close(&mut self, connection_id: ConnectionId) {
        self.0.push(RelayCommand::Close(connection_id));
    }

    pub(super) fn take_commands(&mut self) -> Vec<RelayCommand> {
        std::mem::take(&mut self.0)
    }
}
