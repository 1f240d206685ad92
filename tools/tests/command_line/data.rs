//! Tests of the `data` commands.

use std::fs;

use super::TestDirectory;

const RELEASED_EXPORT: &str = include_str!("../../../tests/fixtures/export-2.jsonl");

/// Imports the released export, which has the players Ada and Bo, into the data directory `school`.
fn create_school() -> TestDirectory {
    let directory = TestDirectory::with_files(&[("released.jsonl", RELEASED_EXPORT)]);
    directory.assert_success("data import released.jsonl --data-dir school");
    directory
}

#[test]
fn dry_run_prints_the_plan_and_writes_nothing() {
    let directory = TestDirectory::with_files(&[("released.jsonl", RELEASED_EXPORT)]);
    let plan = directory.assert_success("data import released.jsonl --dry-run --data-dir school");
    for expected in ["6 finished games", "New players: Ada, Bo", "Farm", "Settings that stay as they are: music"] {
        assert!(plan.contains(expected), "{plan}");
    }
    assert_eq!(directory.list_file_names("."), ["released.jsonl"]);
}

#[test]
fn export_carries_everything_to_another_directory() {
    let directory = create_school();
    directory.assert_success("data export --out all.jsonl --data-dir school");
    directory.assert_success("data import all.jsonl --data-dir home");
    let [school, home] = ["school", "home"].map(|name| {
        let files = ["replays", "shelf"].map(|kind| directory.list_file_names(&format!("{name}/{kind}")));
        (directory.assert_success(&format!("scores --json --data-dir {name}")), files)
    });
    assert_eq!(home, school);
    assert_eq!(home.0, include_str!("../../../tests/fixtures/data-2/scores.jsonl"));
    assert!(directory.assert_success("data import all.jsonl --data-dir home").contains("has all of its games"));
}

#[test]
fn removed_player_is_in_no_file_and_comes_back_with_an_import() {
    let directory = create_school();
    let scores = directory.assert_success("scores --json --data-dir school");
    fs::write(directory.0.path().join("school/journal.summary"), "Ada").unwrap();
    assert_eq!(directory.assert_success("data remove-player ADA --data-dir school"), "Removed Ada.\n");
    assert_eq!(directory.list_file_names("school"), ["journal.jsonl", "replays", "shelf"]);
    assert!(!String::from_utf8(directory.read_file("school/journal.jsonl")).unwrap().contains("Ada"));
    // Bo has one best score and two unfinished games.
    assert_eq!(directory.list_file_names("school/replays").len(), 3);
    directory.assert_success("data import released.jsonl --data-dir school");
    assert_eq!(directory.assert_success("scores --json --data-dir school"), scores);
}

#[test]
fn bad_input_is_reported_and_changes_nothing() {
    let directory = create_school();
    fs::write(directory.0.path().join("words.txt"), "cat\ndog\n").unwrap();
    let journal = directory.read_file("school/journal.jsonl");
    for (args, expected_error) in [
        ("remove-player Adda --data-dir school", "did you mean 'Ada'?"),
        ("remove-player guest --data-dir school", "Guest cannot be removed"),
        ("import words.txt --data-dir school", "words.txt: none of it can be read as an export"),
        ("import missing.jsonl --data-dir school", "missing.jsonl: cannot read it"),
        ("export --out school/journal.jsonl --data-dir school", "is not an earlier export"),
        ("export --out words.txt --data-dir school", "is not an earlier export"),
        ("export --out new.jsonl --data-dir empty", "Nothing is stored yet"),
    ] {
        directory.assert_failure(&format!("data {args}"), 1, expected_error);
    }
    assert_eq!(
        (directory.read_file("school/journal.jsonl"), directory.read_file("words.txt")),
        (journal, "cat\ndog\n".into())
    );
}

#[test]
fn export_larger_than_any_other_file_imports() {
    let json = format!("\\\"{}\\\"", "x".repeat(1 << 20));
    let format_line = |id| {
        format!(r#"{{"format":3,"id":{id},"time":1,"cart":"cart-{id}","document":{{"key":"a","json":"{json}"}}}}"#)
    };
    let directory =
        TestDirectory::with_files(&[("journal.jsonl", &(0..33).map(format_line).collect::<Vec<_>>().join("\n"))]);
    directory.assert_success("data export --out all.jsonl --data-dir .");
    assert!(directory.assert_success("data import all.jsonl --data-dir home").starts_with("Adds: 33 saves"));
}
