//! Translates a host's raw input into the console's input events.

mod debouncer;
mod host_input;
mod mapper;
mod pad_models;
mod sticks;

pub use host_input::{HostInput, PadMapping, TouchPhase};
pub(crate) use mapper::InputMapper;
