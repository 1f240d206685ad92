//! The `inspect` and `review` commands, which serve local web pages for debugging runs and reviewing failed goldens.

mod cart_process;
mod failure_groups;
mod game_window;
mod inspector_session;
mod page_files;
mod project;
mod report;
mod server;

use std::path::{Path, PathBuf};

use inspector_session::InspectorSession;
use oxcade_core::Problem;
use oxcade_headless::output::{print_diagnostic, print_result};
use oxcade_headless::review::PendingFailure;
use project::Project;
use report::FailureReport;
use server::{PageArgs, StudioServer};

/// Arguments of the `inspect` command.
#[derive(Debug, clap::Args)]
pub struct InspectArgs {
    /// A script, a replay, a screenshot or a saved crash
    file: PathBuf,
    #[command(flatten)]
    page: PageArgs,
}

/// Arguments of the `review` command.
#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// Write a static report to this directory instead of starting a server
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "program", "no_open"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
}

pub(crate) fn run_inspector(args: &InspectArgs) -> Result<(), Problem> {
    let project = Project::from_current_dir(args.page.program.as_deref())?;
    let mut session = InspectorSession::new(&args.file);
    // Send one query now, so that an invalid file is reported in the terminal before the page opens.
    session.send_queries(&project, &["show".into()])?;
    StudioServer { project, sessions: vec![Some(session)], report: None }.serve(&args.page, "inspect.html")
}

pub(crate) fn run_review(args: &ReviewArgs) -> Result<(), Problem> {
    let project = Project::from_current_dir(args.page.program.as_deref())?;
    let report = FailureReport::new(find_failures(project.get_root_directory()));
    if let Some(directory) = &args.html {
        return print_result(report.write_static_report(&project, directory)?.display());
    }
    if report.failures.is_empty() {
        return print_result("ok  nothing to review; goldens that fail in 'cargo test' are listed here");
    }
    let sessions = report
        .failures
        .iter()
        .map(|failure| failure.find_script_path().map(|path| InspectorSession::new(&path)))
        .collect();
    StudioServer { project, sessions, report: Some(report) }.serve(&args.page, "review.html")
}

/// Finds the failed goldens below `directory`, skipping hidden directories, `target` and `node_modules`.
fn find_failures(directory: &Path) -> Vec<PendingFailure> {
    let is_searchable = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || !(name.starts_with('.') || ["target", "node_modules"].contains(&&*name))
    };
    let entries =
        walkdir::WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(is_searchable).flatten();
    let mut failures = Vec::new();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        match PendingFailure::read(entry.path()) {
            Some(Ok(failure)) => failures.push(failure),
            Some(Err(problem)) => print_diagnostic(format_args!("warning: {problem}")),
            None => {}
        }
    }
    failures
}
