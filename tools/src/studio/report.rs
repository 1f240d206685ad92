//! The data of the review page, which is either served or written as a static report.

use std::path::{Path, PathBuf};

use oxcade_core::Problem;
use oxcade_headless::disk;
use oxcade_headless::review::{LineAttribution, PendingFailure};
use serde_json::{Value, json};

use super::failure_groups::{FailureCause, group_by_cause};
use super::page_files::get_page_file;
use super::project::Project;

const PANELS: [&str; 3] = ["expected", "actual", "difference"];
const MAX_LINE_COUNT: usize = 5;

pub(super) struct FailureReport {
    pub(super) failures: Vec<PendingFailure>,
}

impl FailureReport {
    pub(super) fn new(failures: Vec<PendingFailure>) -> Self {
        Self { failures }
    }

    /// Generates `report.js`, which lists the unresolved failures. `live` enables the accept and reject buttons.
    pub(super) fn to_javascript(&self, project: &Project, live: bool) -> String {
        let unresolved: Vec<_> =
            self.failures.iter().enumerate().filter(|(_, failure)| failure.is_unresolved()).collect();
        let failure_to_json = |index: usize| {
            let (number, failure) = unresolved[index];
            format_failure(project, number, failure)
        };
        let reports: Vec<_> = unresolved.iter().map(|(_, failure)| &failure.report).collect();
        let group_to_json = |(cause, indices): (FailureCause, Vec<usize>)| {
            let failures: Value = indices.into_iter().map(failure_to_json).collect();
            json!({ "cause": cause.to_string(), "failures": failures })
        };
        let groups: Value = group_by_cause(&reports).into_iter().map(group_to_json).collect();
        format!("window.REPORT = {};\n", json!({ "live": live, "groups": groups }))
    }

    /// Returns the PNG for a `name` of the form `NUMBER-PANEL.png`, such as `0-actual.png`.
    pub(super) fn get_image(&self, name: &str) -> Option<Vec<u8>> {
        let (number, panel) = name.strip_suffix(".png")?.split_once('-')?;
        let failure = self.failures.get(number.parse::<usize>().ok()?)?;
        let panel_index = PANELS.iter().position(|candidate| *candidate == panel)?;
        Some(failure.panels[panel_index].clone())
    }

    /// Writes the static report to `directory`, and returns the path of its `index.html`.
    pub(super) fn write_static_report(&self, project: &Project, directory: &Path) -> Result<PathBuf, Problem> {
        let index_path = directory.join("index.html");
        let get_bytes = |name| get_page_file(name).expect("the review page's files are embedded");
        if index_path.exists() && !directory.join("report.js").exists() {
            let problem = Problem::new("refusing to overwrite a file that is not a review report")
                .hint("specify another directory");
            return Err(problem.in_file(index_path.display()));
        }
        disk::write_file(&directory.join("report.js"), self.to_javascript(project, false).as_bytes())?;
        for name in ["review.js", "pages.css"] {
            disk::write_file(&directory.join(name), get_bytes(name))?;
        }
        for (number, failure) in self.failures.iter().enumerate() {
            for (panel, image) in PANELS.iter().zip(&failure.panels) {
                disk::write_file(&directory.join(format!("{number}-{panel}.png")), image)?;
            }
        }
        disk::write_file(&index_path, get_bytes("review.html")).map(|()| index_path)
    }
}

/// Formats `failure` for the review page, which uses `number` to refer to it in requests.
fn format_failure(project: &Project, number: usize, failure: &PendingFailure) -> Value {
    let script = failure.find_script_path().map(|path| project.format_relative_path(&path));
    let name = script.clone().unwrap_or_else(|| project.format_relative_path(&failure.get_golden_path()));
    let lines: Value =
        failure.report.lines.iter().take(MAX_LINE_COUNT).map(|line| format_line(project, line)).collect();
    json!({
        "number": number,
        "name": name,
        "message": failure.report.message,
        "rulesDiffer": failure.report.rules_differ,
        "stateChanges": failure.report.state_changes,
        "pixel": failure.report.pixel,
        "script": script,
        "lines": lines,
    })
}

/// Formats `attribution` with the text of its source line, which is null for a file outside `project`.
fn format_line(project: &Project, attribution: &LineAttribution) -> Value {
    let LineAttribution { file, line, call, differing_pixel_count, .. } = attribution;
    let source = project
        .read_source_lines(file)
        .and_then(|lines| Some(lines.get(line.checked_sub(1)? as usize)?.trim().to_owned()));
    json!({ "file": file, "line": line, "call": call, "pixels": differing_pixel_count, "source": source })
}
