//! The `run` command, and the script playback from a file or stdin that `dump` also uses.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use oxcade_console::Console;
use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::script::ScriptQuery;
use oxcade_runtime::{MAX_FILE_SIZE, decode_text};

use super::BootArgs;
use crate::disk;
use crate::output::{is_stdout_closed, print_result, print_warnings};

/// The arguments that select a cart and a script.
#[derive(Debug, clap::Args)]
#[group(id = "play")]
pub struct ScriptArgs {
    #[command(flatten)]
    pub(super) boot: BootArgs,
    /// A script, replay or screenshot. With `-`, each line of standard input is executed as it arrives
    #[arg(long, value_name = "FILE|-")]
    pub(super) script: Option<PathBuf>,
}

impl ScriptArgs {
    /// Plays the script to its end. The caller checks the replay's checksums, after it has produced its output.
    pub(crate) fn play_script(
        &self,
        carts: &[Cartridge],
        on_event: impl FnMut(ScriptEvent, &mut Console) -> Result<(), Problem>,
    ) -> Result<ScriptPlayer, Problem> {
        self.play_script_with(ScriptPlayer::new(carts, self.boot.to_header(carts)?), on_event)
    }

    fn play_script_with(
        &self,
        mut player: ScriptPlayer,
        mut on_event: impl FnMut(ScriptEvent, &mut Console) -> Result<(), Problem>,
    ) -> Result<ScriptPlayer, Problem> {
        let result = match &self.script {
            Some(path) if path == Path::new("-") => {
                read_stdin_lines(|line| player.play_line(line, &mut on_event)).and_then(|()| player.finish())
            }
            Some(path) => player.play(&disk::read_script(path)?, &mut on_event),
            None => player.finish(),
        };
        print_warnings(&player.take_warnings());
        result.map_err(|problem| self.attach_script_path(problem))?;
        Ok(player)
    }

    /// Adds the script's path to `problem` if it has a line number.
    pub(crate) fn attach_script_path(&self, problem: Problem) -> Problem {
        match &self.script {
            Some(_) if problem.line.is_none() => problem,
            Some(path) if path == Path::new("-") => problem.in_file("<stdin>"),
            Some(path) => problem.in_file(path.display()),
            None => problem,
        }
    }
}

/// Calls `on_line` for each line of stdin as it arrives, until the end of input or until stdout is closed.
pub(super) fn read_stdin_lines(mut on_line: impl FnMut(&str) -> Result<(), Problem>) -> Result<(), Problem> {
    let mut input = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(io::stdin()));
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let result = input.by_ref().take(MAX_FILE_SIZE as u64 + 1).read_until(b'\n', &mut bytes);
        let byte_count = result.map_err(|error| disk::describe_io_error(Path::new("<stdin>"), "read it", &error))?;
        if byte_count == 0 || is_stdout_closed() {
            return Ok(());
        }
        let text = decode_text(&bytes).map_err(|problem| problem.in_file("<stdin>"))?;
        text.lines().try_for_each(&mut on_line)?;
    }
}

/// Prints `answer` unless the cart panicked while it was computed. The script player then reports the panic.
fn print_unless_panicked(answer: &str, console: &Console) -> Result<(), Problem> {
    if console.has_panicked() { Ok(()) } else { print_result(answer) }
}

fn print_state_on_show(event: ScriptEvent, console: &mut Console) -> Result<(), Problem> {
    if event == ScriptEvent::Show { print_state(console) } else { Ok(()) }
}

/// Prints a snapshot of `console` as one line of JSON.
pub(super) fn print_state(console: &mut Console) -> Result<(), Problem> {
    print_unless_panicked(
        &serde_json::to_string(&console.capture_snapshot()).expect("Snapshot serializes infallibly"),
        console,
    )
}

fn print_query_answer(player: &mut ScriptPlayer, query: &ScriptQuery) -> Result<(), Problem> {
    print_unless_panicked(&crate::queries::answer_query(player, query)?, player.console()?)
}

pub(crate) fn run_script(carts: &[Cartridge], args: &ScriptArgs, preload_path: Option<&Path>) -> Result<(), Problem> {
    let player = ScriptPlayer::new(carts, args.boot.to_header(carts)?);
    if let Some(path) = preload_path {
        return serve_queries(path, args, player);
    }
    let mut player = args.play_script_with(player.with_query_handler(print_query_answer), print_state_on_show)?;
    print_state(player.console()?)?;
    player.check_mismatches().map_err(|problem| args.attach_script_path(problem))
}

/// Implements `--open`: plays the file at `path` without output, then executes each line of `--script`.
fn serve_queries(path: &Path, args: &ScriptArgs, mut player: ScriptPlayer) -> Result<(), Problem> {
    let result = player.play(&disk::read_script(path)?, &mut |_, _| Ok(()));
    result.or_else(|problem| player.recover(problem)).map_err(|problem| problem.in_file(path.display()))?;
    let mut player = player.with_query_handler(print_query_answer);
    let mut execute_line = |line: &str| {
        let Err(problem) = player.play_line(line, &mut print_state_on_show) else { return Ok(()) };
        print_result(serde_json::json!({ "error": Problem { line: None, ..problem.clone() }.to_string() }))?;
        // Recovery fails if the line itself was invalid, in which case there is no state to restore.
        let _ = player.recover(problem);
        Ok(())
    };
    match args.script.as_deref().filter(|script| *script != "-") {
        Some(script) => disk::read_script(script)?.lines().try_for_each(&mut execute_line),
        None => read_stdin_lines(execute_line),
    }
}
