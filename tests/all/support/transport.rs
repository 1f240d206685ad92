//! A console's connection to the relay of a simulated network.

use std::cell::RefCell;
use std::rc::Rc;

use oxcade_net::simulation::SimulatedNetwork;
use oxcade_net::{SocketCommand, SocketEvent};

pub type SharedNetwork = Rc<RefCell<SimulatedNetwork>>;

/// Returns a network with a round-trip time of 150 ms and 30 ms of jitter.
pub fn create_network() -> SharedNetwork {
    Rc::new(RefCell::new(SimulatedNetwork::new(1, 150, 30)))
}

/// One channel of a `SimulatedNetwork`, which stands in for a host's WebSocket.
pub struct SimulatedTransport {
    network: SharedNetwork,
    channel_index: usize,
}

impl SimulatedTransport {
    pub fn new(network: &SharedNetwork) -> Self {
        Self { network: Rc::clone(network), channel_index: network.borrow_mut().add_channel() }
    }

    pub fn execute(&self, command: SocketCommand) {
        self.network.borrow_mut().execute(self.channel_index, command);
    }

    pub fn poll_event(&self) -> Option<SocketEvent> {
        self.network.borrow_mut().poll_event(self.channel_index)
    }

    /// Closes the connection abruptly, and notifies the relay.
    pub fn break_connection(&self) {
        self.network.borrow_mut().break_connection(self.channel_index, true);
    }

    /// Blocks all traffic on the channel for `micros` microseconds.
    pub fn stall(&self, micros: u64) {
        self.network.borrow_mut().stall(self.channel_index, micros);
    }
}
