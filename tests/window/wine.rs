//! Tests of the Windows executables under Wine. `OXCADE_WINDOWS` is their directory, and `WINEPREFIX` is initialised.

use std::path::PathBuf;
use std::process::Command;

use crate::fixture::DisplayFixture;
use crate::round_trip::{assert_score_survives_restart, verify_released_replays};

fn build_wine_command(fixture: &DisplayFixture, program: &str) -> Command {
    let directory = PathBuf::from(std::env::var_os("OXCADE_WINDOWS").expect(".ci/platforms builds the programs"));
    let mut command = fixture.build_command("wine");
    command.arg(directory.join(program));
    command
}

#[test]
#[ignore = "needs Wine"]
fn windows_executables_pass_round_trip_and_verify_replays() {
    let fixture = DisplayFixture::new();
    let _manager = fixture.start_window_manager();
    verify_released_replays(build_wine_command(&fixture, "oxcade-tools.exe"));
    assert_score_survives_restart(&fixture, 3, |arguments| {
        fixture.open_console_with(build_wine_command(&fixture, "oxcade.exe"), arguments)
    });
}

#[test]
#[ignore = "needs Wine"]
fn windows_import_replaces_journal_that_it_has_locked() {
    let fixture = DisplayFixture::new();
    fixture.write_file("export.jsonl", include_str!("../fixtures/export-2.jsonl"));
    let mut tools = build_wine_command(&fixture, "oxcade-tools.exe");
    tools.args(["data", "import", "export.jsonl", "--data-dir", "data"]);
    let output = tools.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(!fixture.load_scores().is_empty());
}
