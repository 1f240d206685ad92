//! Helpers that run `oxcade-tools` as a child process and connect to it over loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

/// A child process with piped standard streams, which is killed on drop.
pub struct ChildProcess {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

pub fn build_tools_command(directory: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oxcade-tools"));
    command.args(args.split(' ')).current_dir(directory);
    command
}

impl ChildProcess {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Spawns `serve` on a free port, and returns the process and its URL.
    pub fn spawn_server(directory: &Path, args: &str) -> (Self, String) {
        let mut server = Self::spawn(&mut build_tools_command(directory, format!("serve --port 0 {args}").trim()));
        let address = server.read_line();
        (server, address)
    }

    pub fn read_line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line.trim().into()
    }

    pub fn read_link(&mut self) -> String {
        serde_json::from_str::<Value>(&self.read_line()).unwrap()["link"].as_str().unwrap().into()
    }

    /// Writes `script` to the process's stdin, and closes it.
    pub fn write_script(&mut self, script: &str) {
        self.child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    }

    /// Waits for the process to exit. Returns its last stdout line as JSON on success, and its stderr on failure.
    pub fn wait_for_result(mut self) -> Result<Value, String> {
        drop(self.child.stdin.take());
        let stdout = std::io::read_to_string(&mut self.stdout).unwrap();
        let stderr = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        if self.child.wait().unwrap().success() {
            Ok(serde_json::from_str(stdout.lines().last().unwrap()).unwrap())
        } else {
            Err(stderr)
        }
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends a GET request for `path`, without normalising it, and returns the raw HTTP response.
pub fn send_get_request(address: &str, path: &str) -> String {
    let mut stream = TcpStream::connect(address.trim_start_matches("http://").trim_end_matches('/')).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    std::io::read_to_string(stream).unwrap()
}
