//! The reasons for a permanent disconnection, and their error messages.

use oxcade_core::Problem;

use crate::limits::{MAX_MEMBER_COUNT, RECONNECT_TIMEOUT};
use crate::protocol::{CartVersion, PROTOCOL_VERSION, RefusalReason};
use crate::{MICROS_PER_SECOND, RelayAddress};

/// The reason why a [`MatchClient`](super::MatchClient) has permanently disconnected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DisconnectReason {
    /// The player left.
    Left,
    /// The first connection to this relay failed, with the system's error message, which may be empty.
    Unreachable(RelayAddress, String),
    /// The connection was lost, and was not restored within the reconnect timeout.
    ConnectionLost,
    /// The room no longer existed when the client reconnected.
    RoomClosed,
    /// The relay refused or closed the connection.
    Refused(RefusalReason),
    /// The relay sent a malformed or inconsistent message.
    ProtocolError,
    /// The cart could not boot from the host's boot header.
    InvalidBoot(Problem),
}

impl DisconnectReason {
    /// Returns the error message and suggested fix to show to the player.
    pub fn to_problem(&self) -> Problem {
        let (message, hint) = match self {
            Self::Left => ("you left the match".into(), "open its link to come back"),
            Self::Unreachable(relay, cause) => (
                format!(
                    "cannot reach the relay at {}{}{cause}",
                    relay.without_scheme(),
                    if cause.is_empty() { "" } else { ": " }
                ),
                "check the address, and that 'oxcade-tools serve' or 'oxcade --host' is running there",
            ),
            Self::ConnectionLost => (
                format!("the connection to the relay was lost for {} seconds", RECONNECT_TIMEOUT / MICROS_PER_SECOND),
                "check the network, and that the host is still running, then open the link again",
            ),
            Self::RoomClosed => {
                ("the match ended while this console was disconnected".into(), "ask the host for a new link")
            }
            Self::ProtocolError => {
                ("the relay sent an invalid message".into(), "use the same release of oxcade everywhere")
            }
            Self::InvalidBoot(problem) => {
                (format!("the match cannot start here: {}", problem.message), "use the same build as the host")
            }
            Self::Refused(refusal) => return describe_refusal(refusal),
        };
        Problem::new(message).hint(hint)
    }
}

fn describe_refusal(refusal: &RefusalReason) -> Problem {
    let (message, hint) = match refusal {
        RefusalReason::VersionMismatch(relay_version) => (
            format!("the relay uses protocol version {relay_version}, and this console uses {PROTOCOL_VERSION}"),
            "use the same release of oxcade everywhere; in a browser, reload",
        ),
        RefusalReason::RoomNotFound => {
            ("no match has that code".into(), "check the letters, or ask the host for a new link")
        }
        RefusalReason::TooManyFailedJoins => {
            ("too many invalid codes have been tried from this address".into(), "wait a few seconds")
        }
        RefusalReason::CartMismatch(CartVersion { id, revision }) => (
            format!("this match is of another cart or revision: {}, revision {revision}", Problem::quote(id)),
            "join with the same cart and release as the host",
        ),
        RefusalReason::RoomFull => {
            (format!("this match has {MAX_MEMBER_COUNT} consoles already"), "wait until one leaves")
        }
        RefusalReason::RelayFull => {
            ("the relay has reached its limit on matches".into(), "try later, or use another relay")
        }
        RefusalReason::InvalidMessage => (
            "the relay rejected a message from this console as invalid".into(),
            "use the same release of oxcade everywhere",
        ),
        RefusalReason::RateLimited => ("this console sent input too fast".into(), "open the link to come back"),
        RefusalReason::HostLeft => ("the host left before the match began".into(), "ask for a new link"),
        RefusalReason::Replaced => {
            ("you have joined this match from another connection".into(), "play there, or open the link again")
        }
        RefusalReason::MatchLimitExceeded => {
            ("this match has reached the relay's length limit".into(), "start a new one")
        }
        RefusalReason::Desync(tick) => (
            format!("the consoles' game states differ at tick {tick}"),
            "use the same build everywhere; if you do, the cart uses a clock, a float or a global",
        ),
    };
    Problem::new(message).hint(hint)
}
