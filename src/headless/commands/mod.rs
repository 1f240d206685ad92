//! The headless commands. `oxcade-tools` runs them on the built-in carts, and a game's own program on its carts.

mod args;
mod branding;
mod data;
mod dump;
mod online;
mod playtest;
mod run;
mod scores;
mod scores_csv;
mod verify;

use clap::Subcommand;
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;

use crate::output::print_result;
pub use args::{BootArgs, build_filter_parser};
pub use branding::Branding;
pub use scores::format_score_json;

/// A command that needs no display.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the carts and their options
    List,
    /// Play a script and print the state as JSON
    Run {
        /// The cart and script to play
        #[command(flatten)]
        play: run::ScriptArgs,
        /// The network match to host or join
        #[command(flatten)]
        online: online::OnlineArgs,
        /// Play FILE first, up to any panic. A failing line of --script then prints a JSON error and does not end the
        /// run
        #[arg(long, value_name = "FILE", requires = "script", conflicts_with_all = ["host", "join"])]
        open: Option<std::path::PathBuf>,
    },
    /// Play a script and save its frames, its audio or its state
    Dump(dump::DumpArgs),
    /// Play replays and compare them with their checksums and .state files
    Verify(verify::VerifyArgs),
    /// Test a cart with generated input: find faults, reach a state, or write goldens
    Playtest(playtest::PlaytestArgs),
    /// Print the stored scores
    Scores(scores::ScoresArgs),
    /// Export, import or erase stored data
    Data(data::DataArgs),
    /// Print the title and the icon as JSON, for `oxcade-tools pack`
    #[command(hide = true)]
    Branding,
    /// Print a completion script for a shell
    Completions {
        /// The shell to generate the script for
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Runs the command on `carts`. `build_cli` returns the program's whole command-line definition, for completions.
    pub fn run(self, carts: &[Cartridge], build_cli: impl FnOnce() -> clap::Command) -> Result<(), Problem> {
        match self {
            Self::List => list_carts(carts),
            Self::Run { play, online, .. } if online.is_enabled() => {
                online.play_match(carts, &play).map_err(|problem| play.attach_script_path(problem))
            }
            Self::Run { play, open, .. } => run::run_script(carts, &play, open.as_deref()),
            Self::Dump(args) => dump::run_dump(carts, &args),
            Self::Verify(args) => verify::verify_replays(carts, &args),
            Self::Playtest(args) => playtest::run_playtest(carts, &args),
            Self::Scores(args) => scores::print_scores(carts, args),
            Self::Data(args) => data::run_data_command(carts, args),
            Self::Branding => branding::print_branding(carts),
            Self::Completions { shell } => {
                let mut cli = build_cli();
                let mut script = Vec::new();
                let name = cli.get_name().to_owned();
                clap_complete::generate(shell, &mut cli, name, &mut script);
                print_result(String::from_utf8_lossy(&script))
            }
        }
    }
}

fn list_carts(carts: &[Cartridge]) -> Result<(), Problem> {
    let width = carts.iter().map(|cart| cart.info.id.len()).max().unwrap_or(0);
    for Cartridge { info, .. } in carts {
        print_result(format_args!(
            "{:width$}  {}",
            info.id,
            [info.title, info.about].join(": ").trim_end_matches(": ")
        ))?;
        for option in info.options {
            let key = option.key;
            let values = option.describe_values();
            let default = option.display_value(option.default);
            print_result(format_args!("{:width$}  --set {key}={default}  ({values})", ""))?;
        }
    }
    Ok(())
}
