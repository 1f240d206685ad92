//! End-to-end tests of the `oxcade` executable in a window under Xvfb. `./x test` installs the programs that they need.
//! The sway and Wine tests are `#[ignore]`d, and `.ci/platforms` runs them.

#![cfg(target_os = "linux")]

mod audio;
mod display;
mod fixture;
mod gpu;
mod hot_reload;
mod pad;
mod persistence;
mod round_trip;
mod scripted_pad;
mod shelf;
mod tracks;
mod wayland;
mod wine;
