//! The server-side state of one script or replay that is open in the inspector.

use std::path::{Path, PathBuf};
use std::process::Command;

use oxcade_core::Problem;
use oxcade_headless::add_golden;
use oxcade_headless::disk;
use oxcade_headless::review::PendingFailure;
use oxcade_runtime::decode_text;
use oxcade_runtime::script::ScriptParser;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::cart_process::CartProcess;
use super::game_window::GameWindow;
use super::project::Project;

const EDITED_SCRIPT_NAME: &str = "edited.txt";

/// The replacement of the snapshot's value at `path` by `json`, after `tick`.
#[derive(Serialize, Deserialize)]
pub(super) struct SnapshotEdit {
    tick: u32,
    path: String,
    json: String,
}

pub(super) struct InspectorSession {
    file: PathBuf,
    /// The cart's executable and its process, which is spawned on the first query.
    process: Option<(PathBuf, CartProcess)>,
    /// The edits so far. If there are any, the process runs [`EDITED_SCRIPT_NAME`] instead of `file`.
    edits: Vec<SnapshotEdit>,
    window: Option<GameWindow>,
    temp_dir: Option<TempDir>,
}

impl InspectorSession {
    pub(super) fn new(file: &Path) -> Self {
        Self { file: file.into(), process: None, edits: Vec::new(), window: None, temp_dir: None }
    }

    /// Returns the file's display name, the edits and, for a failed golden, the tick and pixel to select initially.
    pub(super) fn get_summary(&self, project: &Project) -> Value {
        let failure = PendingFailure::read(&self.file.with_extension("diff.png"))
            .and_then(Result::ok)
            .map(|pending| pending.report);
        let (tick, pixel) = failure.map(|report| (report.tick, report.pixel)).unzip();
        json!({ "name": project.format_relative_path(&self.file), "tick": tick, "pixel": pixel, "edits": self.edits })
    }

    fn ensure_temp_dir(&mut self) -> Result<PathBuf, Problem> {
        let temp_dir = self.temp_dir.take().map_or_else(tempfile::tempdir, Ok);
        let temp_dir =
            temp_dir.map_err(|error| Problem::new(format!("cannot create a temporary directory: {error}")))?;
        Ok(self.temp_dir.insert(temp_dir).path().into())
    }

    fn get_script_path(&mut self) -> Result<PathBuf, Problem> {
        Ok(if self.edits.is_empty() { self.file.clone() } else { self.ensure_temp_dir()?.join(EDITED_SCRIPT_NAME) })
    }

    /// Replaces the process, if there is one, by one that runs the current script.
    fn restart_process(&mut self) -> Result<(), Problem> {
        if let Some((program, _)) = self.process.take() {
            let child = CartProcess::spawn(&program, &self.get_script_path()?)?;
            self.process = Some((program, child));
        }
        Ok(())
    }

    fn ensure_process(&mut self, project: &Project) -> Result<&mut (PathBuf, CartProcess), Problem> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                // Parse the script first, so that a syntax error is reported before a build.
                let text = disk::read_script(&self.file)?;
                let mut parser = ScriptParser::default();
                let mut steps = Vec::new();
                for line in text.lines() {
                    parser.parse_line(line, &mut steps).map_err(|problem| problem.in_file(self.file.display()))?;
                }
                let program = project.resolve_program(parser.header().cart.as_deref())?;
                let child = CartProcess::spawn(&program, &self.get_script_path()?)?;
                (program, child)
            }
        };
        Ok(self.process.insert(process))
    }

    /// Sends `lines` to the cart's process and returns their JSON responses. After an error the process is respawned.
    pub(super) fn send_queries(&mut self, project: &Project, lines: &[String]) -> Result<Vec<String>, Problem> {
        let expected = lines.iter().map(|line| CartProcess::expects_response(line)).collect::<Result<Vec<_>, _>>()?;
        let (_, child) = self.ensure_process(project)?;
        let responses =
            lines.iter().zip(expected).filter_map(|(line, expected)| child.send_line(line, expected).transpose());
        responses.collect::<Result<_, _>>().inspect_err(|_| self.process = None)
    }

    /// Returns the script with which the cart's process answers `query` at `tick`.
    fn request_script(&mut self, project: &Project, tick: u32, query: String) -> Result<String, Problem> {
        let response = self.send_queries(project, &[format!("seek {tick}"), query])?.concat();
        let response: Value = serde_json::from_str(&response).unwrap_or_default();
        let script = response["script"].as_str().map(String::from);
        script.ok_or_else(|| Problem::new(response["error"].as_str().unwrap_or_default()))
    }

    /// Inserts `edit` into the inspected run, whose later input is played again. The opened file does not change.
    pub(super) fn apply_edit(&mut self, project: &Project, edit: SnapshotEdit) -> Result<(), Problem> {
        let script =
            self.request_script(project, edit.tick, format!("ask edited {} {}", json!(edit.path), edit.json))?;
        disk::write_file(&self.ensure_temp_dir()?.join(EDITED_SCRIPT_NAME), script.as_bytes())?;
        self.edits.push(edit);
        self.restart_process()
    }

    /// Returns to the run in the opened file.
    pub(super) fn discard_edits(&mut self) -> Result<(), Problem> {
        self.edits.clear();
        self.restart_process()
    }

    /// Opens a window in which the user plays on from `tick`. It replaces any earlier one.
    pub(super) fn open_window(&mut self, project: &Project, tick: u32) -> Result<(), Problem> {
        let script = self.request_script(project, tick, "ask script".into())?;
        let directory = self.ensure_temp_dir()?;
        self.window = None;
        self.window = Some(GameWindow::open(&self.ensure_process(project)?.0, &script, &directory)?);
        Ok(())
    }

    /// Saves the run up to `tick` as a golden test, with the output of the cart's `dump` command, and returns its path.
    pub(super) fn save_golden(&mut self, project: &Project, tick: u32) -> Result<PathBuf, Problem> {
        let script = self.request_script(project, tick, "ask script".into())?;
        let script_path = self.ensure_temp_dir()?.join("golden.txt");
        disk::write_file(&script_path, script.as_bytes())?;
        let (program, _) = self.ensure_process(project)?;
        let png = run_dump(program, &script_path, "png")?;
        let state_log = decode_text(&run_dump(program, &script_path, "state")?)?;
        let name = format!("{}-{tick}", self.file.file_stem().unwrap_or_default().to_string_lossy());
        add_golden(&project.find_golden_directory(), &name, &script, &png, &state_log)
    }
}

/// Runs the `dump` command of `program` on `script_path`, and returns its output in the format of `extension`.
fn run_dump(program: &Path, script_path: &Path, extension: &str) -> Result<Vec<u8>, Problem> {
    let output_path = script_path.with_extension(extension);
    let output =
        Command::new(program).args(["dump", "--script"]).arg(script_path).arg("--out").arg(&output_path).output();
    let output = output.map_err(|error| disk::describe_io_error(program, "run it", &error))?;
    if !output.status.success() {
        let stderr =
            String::from_utf8_lossy(&output.stderr).replace(&format!("error: {}", script_path.display()), "line");
        return Err(Problem::new("cannot save a failing run as a golden").hint(stderr.trim()));
    }
    disk::read_file(&output_path)
}
