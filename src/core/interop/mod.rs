//! Support for other crates' types, each behind the Cargo feature of its name.

#[cfg(feature = "hecs")]
pub(crate) mod ecs;
#[cfg(feature = "glam")]
mod vectors;
