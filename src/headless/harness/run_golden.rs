//! Checks the state and the frames of one script or replay, and then blesses them or reports the failure.

use std::path::Path;

use oxcade_console::script::ScriptPlayer;
use oxcade_core::Problem;

use super::config::{BLESS, BlessMode, HarnessConfig};
use super::frame_diff::FrameComparison;
use super::replay;
use super::review::{self, FailureReport};
use crate::disk;
use crate::state_log::{StateChanges, find_state_changes, get_state_log_path, record_state_log};

/// A script or replay that has been played to its end.
pub(super) struct GoldenRun<'a> {
    config: &'a HarnessConfig,
    path: &'a Path,
    text: String,
    player: ScriptPlayer,
}

impl<'a> GoldenRun<'a> {
    pub(super) fn play(config: &'a HarnessConfig, path: &'a Path) -> Result<Self, Problem> {
        let text = disk::read_script(path)?;
        let mut player = config.create_player();
        player.play(&text, &mut |_, _| Ok(()))?;
        Ok(Self { config, path, text, player })
    }

    pub(super) fn check(mut self) -> Result<(), Problem> {
        let changes = match self.config.bless_mode {
            BlessMode::Rules => StateChanges::default(),
            _ => find_state_changes(self.path, &self.text, &mut self.player)?,
        };
        let frame_mismatch = self.find_frame_mismatch()?;
        if self.config.is_blessing() && changes.rules.is_none() {
            self.bless(&changes, frame_mismatch)?;
        } else if changes.rules.is_some() || changes.others.is_some() || frame_mismatch.is_some() {
            return Err(self.report_failure(changes, frame_mismatch)?);
        }
        review::remove_artifacts(self.path);
        Ok(())
    }

    fn is_replay(&self) -> bool {
        self.player.checksum_count() > 0
    }

    fn compare_last_frame(&mut self) -> Result<FrameComparison, Problem> {
        Ok(FrameComparison::of_console(self.player.console()?, &self.path.with_extension("png")))
    }

    fn find_frame_mismatch(&mut self) -> Result<Option<FrameComparison>, Problem> {
        if self.is_replay() {
            return replay::find_frame_mismatch(self.config, self.path, &self.text, &self.player);
        }
        Ok(Some(self.compare_last_frame()?).filter(|frame| !frame.pixels_match()))
    }

    fn bless(&mut self, changes: &StateChanges, frame_mismatch: Option<FrameComparison>) -> Result<(), Problem> {
        let updated_text = replay::replace_checksums(&self.text, &self.player);
        if !changes.has_log || changes.others.is_some() || updated_text != self.text {
            let state_log = record_state_log(&mut self.player, &updated_text)?;
            disk::write_file(&get_state_log_path(self.path), state_log.as_bytes())?;
        }
        if updated_text != self.text {
            disk::write_file(self.path, updated_text.as_bytes())?;
        }
        let gif_path = self.path.with_extension("gif");
        match frame_mismatch {
            Some(frame) if !self.is_replay() => frame.write_actual(&self.path.with_extension("png")),
            None if !self.is_replay() || gif_path.exists() => Ok(()),
            _ => replay::write_gif(self.config, &gif_path, &self.text),
        }
    }

    /// Writes the artifacts for `oxcade-tools review`, and returns the description of the failure.
    fn report_failure(
        &mut self,
        changes: StateChanges,
        frame_mismatch: Option<FrameComparison>,
    ) -> Result<Problem, Problem> {
        let frames_match = frame_mismatch.is_none();
        let mut frame = match frame_mismatch {
            Some(frame) => frame,
            None if self.is_replay() => {
                replay::capture_matching_frame(self.config, self.path, &self.text, &self.player)?
            }
            None => self.compare_last_frame()?,
        };
        let updated_text = replay::replace_checksums(&self.text, &self.player);
        frame.report.state_log = Some(record_state_log(&mut self.player, &updated_text)?);
        if self.is_replay() {
            frame.report.replay = Some((self.text.clone(), updated_text));
            replay::write_gif(self.config, &self.path.with_extension("new.gif"), &self.text)?;
        }
        frame.report.frames_match = frames_match;
        add_state_changes(&mut frame.report, &changes, self.path);
        frame.write_artifacts(self.path)?;
        let lines = list_failure_lines(&frame, self.path);
        let line = changes.rules.and_then(|problem| problem.line);
        Ok(Problem { line, ..Problem::new(&lines[0]).hint(lines[1..].join("\n  ")) })
    }
}

/// Adds `changes` to the `report` on the frames of the golden at `path`.
fn add_state_changes(report: &mut FailureReport, changes: &StateChanges, path: &Path) {
    report.rules_differ = changes.rules.is_some();
    report.state_changes = changes.rules.iter().chain(&changes.others).flat_map(split_lines).collect();
    if !changes.has_log && report.state_changes.is_empty() {
        let log_path = get_state_log_path(path);
        report.state_changes.push(format!("without {}, the cause may be a change of rules", log_path.display()));
    }
    if report.rules_differ || report.frames_match {
        report.message = match report.frames_match {
            true => "no frame differs".into(),
            false => format!("the frame at tick {} differs too", report.tick),
        };
        report.tick = changes.tick.unwrap_or(report.tick);
        // Pixels may differ only because the state does, so no draw call is named.
        report.lines.clear();
        report.pixel = None;
    }
}

/// Returns the lines of a failure's message: at least its cause, and then the command that accepts it.
fn list_failure_lines(frame: &FrameComparison, path: &Path) -> Vec<String> {
    let report = &frame.report;
    let mut lines = report.state_changes.clone();
    if report.rules_differ {
        lines.push(report.message.clone());
        lines.push("the rules changed, which cargo bless does not accept; oxcade-tools review shows the run".into());
        lines.push(format!("if that is intended, run cargo bless-rules, or {BLESS}=rules cargo test"));
    } else if report.frames_match {
        lines.push(format!("if that is intended, run cargo bless, or {BLESS}=1 cargo test"));
    } else {
        let frame_problem = frame.describe(path);
        lines.insert(0, frame_problem.message);
        lines.extend(frame_problem.hint);
    }
    lines
}

/// Yields the message of `problem`, and then each line of its hint.
fn split_lines(problem: &Problem) -> impl Iterator<Item = String> {
    let hint_lines = problem.hint.iter().flat_map(|hint| hint.split("\n  "));
    std::iter::once(problem.message.as_str()).chain(hint_lines).map(String::from)
}
