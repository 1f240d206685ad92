//! Parses the command line of `oxcade` and of every third-party cart, and runs a subcommand or opens the window.

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use oxcade_core::runtime_api::Cartridge;
use oxcade_headless::commands::Command;
use oxcade_headless::output::{exit_with_usage, report_exit_code};

#[cfg(feature = "desktop")]
use crate::desktop::open_window;
use crate::help;
use crate::window_args::WindowArgs;

const KEY_HELP: &str = "\
Keys:
  Arrows or WASD  move          Escape  menu            F2  screenshot
  Enter or Space  a             R, F8   hold to rewind  F4  GIF of the last ten seconds
  Backspace       b             F11     fullscreen      F9  debug overlay
  Tab or X, C     x, y

Two on one keyboard (move, a, b, x, y):
  Arrows, Enter, Backspace, O, P        WASD, Space, V, X, C";

/// A fantasy console where every run can be replayed, rewound and turned into a test.
///
/// With no command it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = KEY_HELP)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: WindowArgs,
}

/// Builds the clap command. If `carts` is a single game, the help text describes that game instead of the console.
fn build_command(carts: &[Cartridge]) -> clap::Command {
    match oxcade_console::find_only_cart(carts) {
        Some(info) => help::customize_for_game(Args::command(), info),
        None => Args::command(),
    }
}

/// Parses the process's arguments and runs them with `carts`. Exits with status 2 on invalid usage.
pub(crate) fn start(carts: &[Cartridge]) -> ExitCode {
    let args = build_command(carts).try_get_matches().and_then(|matches| Args::from_arg_matches(&matches));
    let args = args.unwrap_or_else(|error| exit_with_usage(&error));
    let build_named_command = || {
        let path = std::env::args_os().next().unwrap_or_default();
        build_command(carts).name(Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned())
    };
    report_exit_code(match args.command {
        Some(command) => command.run(carts, build_named_command),
        None => open_window(carts, args.window),
    })
}

#[cfg(not(feature = "desktop"))]
fn open_window(_: &[Cartridge], _: WindowArgs) -> Result<(), oxcade_core::Problem> {
    Err(oxcade_core::Problem::new("this build has no window").hint("build it with the 'window' feature, or see --help"))
}

#[cfg(test)]
mod tests {
    use oxcade_core::{Hint, Info};

    use super::*;

    #[test]
    fn single_game_help_uses_cart_title_and_keys_and_omits_cart_argument() {
        let info = Info::new("hop", "Moon Hop").controls(&[(Hint::A, "Jump")]).version("2.1.0").without_rewind();
        let mut command = help::customize_for_game(Args::command(), &info);
        let help = command.render_long_help().to_string();
        assert!(help.starts_with("Moon Hop\n") && help.contains("Enter  Jump"), "{help}");
        assert!(!["[CART]", "Snake", "Hold to rewind", "fantasy"].iter().any(|word| help.contains(word)), "{help}");
        assert_eq!(command.render_version(), "Moon Hop 2.1.0\n");
    }
}
