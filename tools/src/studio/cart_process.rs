//! A child process that runs `run --open FILE --script -` and responds to script lines over stdin and stdout.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use oxcade_core::Problem;
use oxcade_headless::disk;
use oxcade_runtime::script::{ScriptParser, ScriptStep};
use serde::de::IgnoredAny;

pub(super) struct CartProcess {
    child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
}

impl CartProcess {
    pub(super) fn spawn(program: &Path, file: &Path) -> Result<Self, Problem> {
        let mut command = Command::new(program);
        command.args(["run", "--script", "-", "--open"]).arg(file).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| disk::describe_io_error(program, "run it", &error))?;
        let stdin = child.stdin.take().expect("stdin is piped");
        let stdout = child.stdout.take().expect("stdout is piped");
        Ok(Self { child, stdin, stdout: BufReader::new(stdout) })
    }

    /// Returns whether `line` produces a response. Lines that would modify the run are an error.
    pub(super) fn expects_response(line: &str) -> Result<bool, Problem> {
        let mut steps = Vec::new();
        ScriptParser::default().parse_line(line, &mut steps).map_err(|problem| Problem { line: None, ..problem })?;
        match steps[..] {
            [ScriptStep::Seek(_)] if !line.contains('\n') => Ok(false),
            [ScriptStep::Show | ScriptStep::Ask(_)] if !line.contains('\n') => Ok(true),
            _ => Err(Problem::new("the inspector accepts only single seek, show and ask lines")),
        }
    }

    /// Writes `line` to the process and, if `expects_response`, blocks until it prints a JSON response.
    pub(super) fn send_line(&mut self, line: &str, expects_response: bool) -> Result<Option<String>, Problem> {
        let exit_problem = || Problem::new("the cart's process has exited").hint("its error output is in the terminal");
        self.stdin.write_all(format!("{line}\n").as_bytes()).map_err(|_| exit_problem())?;
        if !expects_response {
            return Ok(None);
        }
        // Skip any other lines that the cart prints to stdout.
        let is_response = |line: &String| line.starts_with("{\"") && serde_json::from_str::<IgnoredAny>(line).is_ok();
        let response = (&mut self.stdout).lines().map_while(Result::ok).find(is_response);
        response.map(Some).ok_or_else(exit_problem)
    }
}

impl Drop for CartProcess {
    fn drop(&mut self) {
        // An error means that the process has already exited.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
