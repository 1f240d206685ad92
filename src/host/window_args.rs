//! The command-line arguments that apply when no subcommand is given and the window opens.

use std::path::PathBuf;

use clap::ValueEnum;
use oxcade_console::capture::MAX_SCALE;
use oxcade_core::runtime_api::Filter;
use oxcade_headless::commands::{BootArgs, build_filter_parser};

#[derive(clap::Args)]
pub(crate) struct WindowArgs {
    #[command(flatten)]
    pub(crate) boot: BootArgs,
    /// Window pixels per console pixel [default: 3 times the display's scale factor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SCALE as i64))]
    pub(crate) scale: Option<u8>,
    /// Start in fullscreen mode
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// How pixels are enlarged [default: the choice in Settings]
    #[arg(long, ignore_case = true, value_parser = build_filter_parser())]
    pub(crate) filter: Option<Filter>,
    /// Disable audio output
    #[arg(long)]
    pub(crate) mute: bool,
    /// The presentation backend [default: a hardware GPU, with fallback to the CPU]
    #[arg(long)]
    pub(crate) presenter: Option<Presenter>,
    /// Store scores, settings and captures here instead of in the platform's data directory
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
    /// Select this player, and create the player if necessary
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
    /// Record the run to this file as it is played. Later runs get a numbered suffix
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Watch a replay, or open a screenshot at its frame
    #[arg(long, value_name = "FILE")]
    pub(crate) replay: Option<PathBuf>,
    /// Race a challenge, given as a link, a code, or a file that contains either
    #[arg(long, value_name = "CHALLENGE", conflicts_with = "replay")]
    pub(crate) race: Option<String>,
    /// The URL of this program's web site. Challenges are then shared as links to it instead of as codes
    #[arg(long, value_name = "URL")]
    pub(crate) site: Option<String>,
    /// Host a match on this relay, or on a built-in relay that listens on the local network
    #[arg(long, value_name = "RELAY", conflicts_with_all = ["replay", "race"])]
    pub(crate) host: Option<Option<String>>,
    /// Join the match at this link
    #[arg(long, value_name = "LINK", conflicts_with_all = ["host", "replay", "race", "daily", "seed", "set", "file"])]
    pub(crate) join: Option<String>,
    /// For `watch`: resume from the replay in this file, and write the current run to it when stdin closes
    #[arg(long, hide = true)]
    pub(crate) hand_over: Option<PathBuf>,
}

/// The backend that presents frames to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Presenter {
    /// pixels and wgpu, with no fallback
    Gpu,
    /// softbuffer
    Cpu,
}
