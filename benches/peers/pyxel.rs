//! The Pyxel backend, which runs `pyxel_peer.py` in a child process.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::workload::{DrawCall, Shape, Workload, remap_color};
use crate::{Backend, DrawJob};

const INSTALL_HINT: &str = "Python 3 and Pyxel are needed: run `python3 -m pip install pyxel`";

pub struct PyxelBackend {
    pipes: RefCell<(ChildStdin, BufReader<ChildStdout>)>,
    /// The child exits when its standard input is closed.
    _child: Child,
}

impl PyxelBackend {
    pub fn start() -> Result<Self> {
        let mut python = Command::new("python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/pyxel_peer.py"));
        let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context(INSTALL_HINT)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("Python has no pipes")?;
        let pyxel = Self { pipes: RefCell::new((input, BufReader::new(output))), _child: child };
        pyxel.send_request::<String>(json!({"do": "version"})).context(INSTALL_HINT)?;
        Ok(pyxel)
    }

    fn send_request<T: DeserializeOwned>(&self, request: Value) -> Result<T> {
        let (input, output) = &mut *self.pipes.borrow_mut();
        let mut response = String::new();
        input.write_all(format!("{request}\n").as_bytes())?;
        output.read_line(&mut response)?;
        serde_json::from_str(&response).context("pyxel_peer.py returned no valid response")
    }
}

impl Backend for PyxelBackend {
    fn name(&self) -> &'static str {
        "Pyxel"
    }

    fn prepare<'a>(&'a self, workload: &'a Workload) -> Result<Option<Box<dyn DrawJob + 'a>>> {
        // A single pixel is too fast to separate from Python's call overhead, Pyxel converts frames to RGB on the GPU,
        // and it has no textured triangles.
        if matches!(workload.shape, Shape::Pixel | Shape::Rgba { .. } | Shape::TexturedTriangle { .. }) {
            return Ok(None);
        }
        let Workload { name, shape, calls, .. } = workload;
        let remap: Vec<_> = (0..32).map(remap_color).collect();
        self.send_request::<()>(
            json!({"do": "prepare", "name": name, "shape": shape, "calls": calls, "remap": remap}),
        )?;
        Ok(Some(Box::new(PreparedJob { pyxel: self, name })))
    }
}

/// A workload whose calls are stored in the child process, so that requests need only a call count.
struct PreparedJob<'a> {
    pyxel: &'a PyxelBackend,
    name: &'a str,
}

impl DrawJob for PreparedJob<'_> {
    fn draw(&mut self, calls: &[DrawCall]) -> Result<()> {
        self.pyxel.send_request(json!({"do": "draw", "name": self.name, "count": calls.len()}))
    }

    fn read_pixels(&mut self) -> Result<Vec<u8>> {
        self.pyxel.send_request(json!({"do": "picture", "name": self.name}))
    }

    fn measure_time(&mut self, calls: &[DrawCall]) -> Result<(f64, f64)> {
        self.pyxel.send_request(json!({"do": "time", "name": self.name, "count": calls.len()}))
    }
}
