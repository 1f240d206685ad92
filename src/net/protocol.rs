//! The messages between a client and a relay. Each is one binary WebSocket message, encoded with `postcard`.
//!
//! The encoding depends on the order of variants and fields, and not on their names.

use oxcade_core::PADS;
use oxcade_core::runtime_api::SeatMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_BOOT_SIZE;
use crate::{RoomCode, TimedInput};

/// The protocol version. Increment it when any message changes.
///
/// [`ClientMessage::Version`], [`RelayMessage::Refused`] and [`RefusalReason::VersionMismatch`] must remain the first
/// variants, so that every version can decode them.
pub const PROTOCOL_VERSION: u16 = 3;

/// A random secret that authenticates a member when it reconnects.
pub type SeatToken = [u64; 2];

/// The cart id and revision, which must be equal on all clients in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CartVersion {
    /// The cart's id.
    pub id: String,
    /// The cart's revision.
    pub revision: u32,
}

/// The settings that a host creates a room with. The relay holds them, so that they outlive the host's console.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomConfig {
    /// The number of seats that the cart can play. Further members are spectators.
    pub seat_count: u8,
    /// The number of occupied seats at which the host starts the match automatically.
    pub required_seat_count: Option<u8>,
    /// The script header with the host's seed, options and file. It is empty in a guest's [`Welcome`].
    pub boot_header: String,
}

impl Default for RoomConfig {
    fn default() -> Self {
        Self { seat_count: PADS as u8, required_seat_count: None, boot_header: String::new() }
    }
}

impl RoomConfig {
    /// Returns whether the seat counts and the header's size are in range.
    pub(crate) fn is_valid(&self) -> bool {
        (1..=PADS as u8).contains(&self.seat_count)
            && self.required_seat_count <= Some(self.seat_count)
            && self.boot_header.len() <= MAX_BOOT_SIZE
    }
}

/// A message from a client to the relay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// The client's protocol version. It must be the first message.
    Version(u16),
    /// Creates a room with the named player as its host, for this cart.
    Host(String, CartVersion, RoomConfig),
    /// Joins an existing room.
    Join(JoinRequest),
    /// Requests this many seats. In the lobby, zero makes the client a spectator. In a match, only a spectator can ask.
    Seats(u8),
    /// Starts the match from this script header. Only the host may send it.
    Start(String),
    /// Inputs from the client's own seats.
    Inputs(Vec<TimedInput>),
    /// Requests the match time. The relay echoes this timestamp in [`RelayMessage::Time`].
    Ping(u32),
    /// A confirmed tick and its state checksum, for desync detection.
    Checksum(u32, u32),
    /// Leaves the room, and frees the client's seats immediately.
    Leave,
}

/// The parameters of [`ClientMessage::Join`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinRequest {
    /// The room's code.
    pub code: RoomCode,
    /// The player's name.
    pub name: String,
    /// The carts that the client can play.
    pub carts: Vec<CartVersion>,
    /// The number of seats requested.
    pub seat_count: u8,
    /// The token from an earlier [`Welcome`], if the client is rejoining.
    pub token: Option<SeatToken>,
    /// The tokens of other consoles on the same device, one of which may have been closed and be rejoining.
    pub shared_tokens: Vec<SeatToken>,
    /// The number of inputs already received, if the same client instance is reconnecting. `None` after a reload.
    pub received_input_count: Option<u32>,
}

/// A message from the relay to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RelayMessage {
    /// The reason why the relay is closing the connection. It is always the last message.
    Refused(RefusalReason),
    /// The client has joined the room.
    Welcome(Welcome),
    /// The room's members, and the recipient's index among them.
    Roster(Vec<Member>, u8),
    /// The match starts from this script header.
    Start(String),
    /// The next inputs of the match, each with its final tick.
    Inputs(Vec<TimedInput>),
    /// The match time in microseconds, and the timestamp of the ping that it answers, if any.
    ///
    /// Every input that the relay received before that time has already been sent.
    Time(u64, Option<u32>),
}

/// The relay's response to a successful `Host` or `Join` message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The room's code.
    pub code: RoomCode,
    /// The token for reconnecting.
    pub token: SeatToken,
    /// The room's cart.
    pub cart: CartVersion,
    /// The room's settings.
    pub config: RoomConfig,
    /// The relay's LAN URL, if it has one.
    pub address: Option<String>,
}

/// One client in a room, as listed in the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// An id that is stable while the member is in the room. The host's id is 0.
    pub id: u32,
    /// The player's name.
    pub name: String,
    /// The member's seats, which are empty for a spectator.
    pub seats: Vec<u8>,
    /// The member has no result in a game that began before this tick, since it took its seats later.
    pub seated_tick: u32,
    /// Whether the member has lost its connection and may still reconnect.
    pub is_disconnected: bool,
}

/// Returns which of `members` plays each seat.
pub fn build_seat_map<'a>(members: impl IntoIterator<Item = &'a Member>) -> SeatMap {
    let mut seat_map = SeatMap::default();
    for member in members {
        seat_map.add_console(&member.seats);
    }
    seat_map
}

/// The reason why the relay closes a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RefusalReason {
    /// The relay uses this other protocol version.
    VersionMismatch(u16),
    /// No room has the requested code.
    RoomNotFound,
    /// The client's IP address has tried too many invalid codes.
    TooManyFailedJoins,
    /// The room uses this cart and revision, which the client does not have.
    CartMismatch(CartVersion),
    /// The room has reached its member limit.
    RoomFull,
    /// The relay has reached its room limit, in total or for the client's IP address.
    RelayFull,
    /// A message was malformed, or not permitted for its sender.
    InvalidMessage,
    /// The connection exceeded the message rate limit.
    RateLimited,
    /// The host left before the match started.
    HostLeft,
    /// The same member has reconnected on another connection.
    Replaced,
    /// The match has reached the limit on its duration or its input count.
    MatchLimitExceeded,
    /// The clients' state checksums differ at this tick.
    Desync(u32),
}

/// Serializes `message` to the wire format.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("serializing a protocol message is infallible")
}

/// Deserializes a message. Returns `None` if `bytes` is malformed or has trailing bytes.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().and_then(|(message, rest)| rest.is_empty().then_some(message))
}
