//! State logs: the values of `Cart::state` on every tick of a script or replay, stored beside it as `NAME.state`.
//!
//! A log tells a change of rules from a change of art, and names the value and the tick on which a run diverges.

mod changes;
mod checksum;
mod difference;
mod encoding;
mod format;
mod recording;

pub(crate) use changes::{StateChanges, find_state_changes, get_state_log_path};
pub(crate) use checksum::check_checksums;
pub(crate) use recording::record_state_log;
