//! The `watch` command: rebuilds the game when a file changes, and resumes it at the same tick.
//!
//! The game runs with `--hand-over FILE`. When its stdin closes, it writes its replay to `FILE` and exits. The next
//! build replays that file on startup.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{RecursiveMode, Watcher};
use oxcade_core::Problem;
use oxcade_headless::disk;

use crate::cargo::{BuildArtifact, Package};
use crate::source_files::SourceFiles;
use oxcade_headless::output::print_diagnostic;

/// One save in an editor causes several file events. The build starts after this long without an event.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(30);
/// A game that does not exit within this time after its stdin closes is killed. It may be in an infinite loop.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// Arguments of the `watch` command.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Arguments for the game, after `--`
    #[arg(last = true)]
    game: Vec<String>,
}

pub(crate) fn watch_package(args: &Args) -> Result<(), Problem> {
    let package = Package::from_current_dir()?;
    let temp_dir =
        tempfile::tempdir().map_err(|error| disk::describe_io_error(&std::env::temp_dir(), "write it", &error))?;
    let (sender, changes) = mpsc::channel();
    let to_problem = |error| Problem::new(format!("cannot watch for changes: {error}"));
    let on_event = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access()) {
            // The receiver is dropped only when the command exits.
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(to_problem)?;
    watcher.watch(&package.root, RecursiveMode::NonRecursive).map_err(to_problem)?;
    let mut game = None;
    loop {
        // Rescan for new subdirectories. The target directory is excluded, so that a build does not trigger another.
        for directory in package.root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            let is_hidden = directory.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if directory.is_dir() && !is_hidden && !package.target_dir.starts_with(&directory) {
                watcher.watch(&directory, RecursiveMode::Recursive).map_err(to_problem)?;
            }
        }
        let artifact = package.build(&[&SourceFiles::from_package(&package).format_asset_stamp()]);
        for directory in SourceFiles::from_package(&package).list_parent_directories() {
            // Ignore a directory that was deleted after the build.
            let _ = watcher.watch(directory, RecursiveMode::NonRecursive);
        }
        match artifact {
            Ok(artifact) if artifact.fresh && game.is_some() => {}
            Ok(artifact) => {
                if let Some(previous_game) = game.take() {
                    stop_game(previous_game);
                }
                game = Some(spawn_game(&artifact, temp_dir.path(), &args.game)?);
            }
            Err(problem) => print_diagnostic(format_args!("{problem}. Fix the error and save to rebuild.")),
        }
        if !wait_for_change(&changes, &mut game) {
            return Ok(());
        }
    }
}

/// Blocks until a file changes and returns true, or returns false if `game` exits successfully first.
fn wait_for_change(changes: &Receiver<()>, game: &mut Option<Child>) -> bool {
    while changes.recv_timeout(Duration::from_millis(100)).is_err() {
        match game.as_mut().and_then(|game| game.try_wait().ok().flatten()) {
            Some(status) if status.success() => return false,
            Some(_) => {
                *game = None;
                print_diagnostic("The game exited with an error. Save a file to restart it.");
            }
            None => {}
        }
    }
    while changes.recv_timeout(DEBOUNCE_INTERVAL).is_ok() {}
    true
}

fn spawn_game(artifact: &BuildArtifact, temp_dir: &Path, args: &[String]) -> Result<Child, Problem> {
    let destination = temp_dir.join(artifact.executable.file_name().unwrap_or_default());
    let child = replace_executable(&artifact.executable, &destination).and_then(|()| {
        Command::new(&destination)
            .arg("--hand-over")
            .arg(temp_dir.join("run.replay"))
            .args(args)
            .stdin(Stdio::piped())
            .spawn()
    });
    child.map_err(|error| disk::describe_io_error(&artifact.executable, "run it", &error))
}

/// Copies `source` to a new file at `destination`. The game runs from a copy because Windows locks a running
/// executable.
fn replace_executable(source: &Path, destination: &Path) -> std::io::Result<()> {
    // macOS caches the code signature by inode, and kills an executable that was overwritten in place.
    if destination.exists() {
        std::fs::remove_file(destination)?;
    }
    std::fs::copy(source, destination)?;
    Ok(())
}

/// Closes the stdin of `game`, so that it saves its replay and exits, and kills it after `SHUTDOWN_TIMEOUT`.
fn stop_game(mut game: Child) {
    drop(game.stdin.take());
    let start_time = Instant::now();
    while matches!(game.try_wait(), Ok(None)) && start_time.elapsed() < SHUTDOWN_TIMEOUT {
        std::thread::sleep(Duration::from_millis(2));
    }
    // These fail only if the process has already exited.
    let _ = game.kill();
    let _ = game.wait();
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn replace_executable_creates_new_inode() {
        let directory = tempfile::tempdir().unwrap();
        let [artifact, destination, link] = ["built", "copy", "link"].map(|name| directory.path().join(name));
        fs::write(&artifact, "new").unwrap();
        fs::write(&destination, "old").unwrap();
        fs::hard_link(&destination, &link).unwrap();
        super::replace_executable(&artifact, &destination).unwrap();
        assert_eq!([destination, link].map(|path| fs::read_to_string(path).unwrap()), ["new", "old"]);
    }
}
