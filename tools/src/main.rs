//! `oxcade-tools`: the headless commands for the built-in carts, and the development commands for cart authors.

mod cargo;
mod new;
mod notices;
mod pack;
mod preview;
mod rust_flags;
mod serve;
mod site_files;
mod site_server;
mod source_files;
mod studio;
mod watch;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use oxcade_headless::commands;
use oxcade_headless::output::{exit_with_usage, report_exit_code};

/// Run, render, verify and playtest oxcade carts, with no display, GPU or audio device.
#[derive(Parser)]
#[command(name = "oxcade-tools", version, after_help = EXAMPLES)]
struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Headless(commands::Command),
    /// Inspect the state and draw calls of a script, replay, screenshot or crash in a local page
    Inspect(studio::InspectArgs),
    /// Review failed golden tests in a local page, and accept or reject each
    Review(studio::ReviewArgs),
    /// Create a new cart package from the template
    New(new::Args),
    /// Run the current package, and on each file change rebuild it and resume at the same tick
    Watch(watch::Args),
    /// Build the current package as a static web site
    Web(web::Args),
    /// Serve the site and a relay on one port, for network play
    Serve(serve::Args),
    /// Build the current package as an archive for this platform, a zip for itch.io and one HTML file
    Pack(pack::Args),
    /// Convert an image, map, font, sound or word list as the importer does, and write the result
    Preview(preview::Args),
}

const EXAMPLES: &str = "\
Examples:
  oxcade-tools dump snake --scale 4 --out title.png
  printf 'tap a\\nwait 200\\n' | oxcade-tools run snake --seed 7 --script -
  oxcade-tools new my-game

Exit status: 0 for success, 1 for a failed check or invalid input, 2 for invalid usage.";

fn main() -> ExitCode {
    report_exit_code(match Args::try_parse().unwrap_or_else(|error| exit_with_usage(&error)).command {
        Command::Headless(command) => command.run(oxcade_lists::CARTS, Args::command),
        Command::Inspect(args) => studio::run_inspector(&args),
        Command::Review(args) => studio::run_review(&args),
        Command::New(args) => new::create_package(&args),
        Command::Watch(args) => watch::watch_package(&args),
        Command::Preview(args) => preview::write_preview(&args),
        Command::Pack(args) => pack::create_archives(&args),
        Command::Serve(args) => serve::run_command(&args),
        Command::Web(args) => web::run_command(&args),
    })
}
