//! Tests of adding files to the shelf from the file dialog and the clipboard.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::fixture::{ChildGuard, DisplayFixture, OXCADE_EXECUTABLE, wait_until};

pub const LEVEL: &str = "########\n#...>..#\n#......#\n########\n";
/// The xdotool commands that open the shelf from Snake's title. The delay outlasts the input debounce at startup.
pub const OPEN_SHELF_KEYS: &str = "sleep 0.6 key Up key Return";

/// Waits until the file `name` is selected, and asserts that it is the only file on the shelf.
pub fn wait_for_file(fixture: &DisplayFixture, name: &str) {
    wait_until(name, || {
        let save_data = fixture.load_save_data();
        let is_selected = |cart| save_data.shelf(cart).selected().is_some_and(|file| file.name == name);
        (is_selected("snake") || is_selected("hangman")).then_some(())
    });
    assert_eq!(fs::read_dir(fixture.path("data/shelf")).unwrap().count(), 1);
}

#[test]
fn dialog_file_persists_after_restart_without_original() {
    let fixture = DisplayFixture::new();
    fixture.write_file("My maze.txt", LEVEL);
    // Without a desktop portal, rfd runs zenity. This mock prints a fixed path.
    fixture.write_file("zenity", "#!/bin/sh\necho \"$PWD/My maze.txt\"\n");
    fs::set_permissions(fixture.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut console = fixture.build_command(OXCADE_EXECUTABLE);
    console.env("PATH", fixture.path("")).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    let game = fixture.open_console_with(console, "snake --mute --scale 1");
    fixture.run_xdotool(&format!("{OPEN_SHELF_KEYS} key Return"));
    wait_for_file(&fixture, "My maze");
    drop(game);
    fs::remove_file(fixture.path("My maze.txt")).unwrap();
    let _game = fixture.open_console("snake --mute --scale 1 --record run.replay");
    wait_until("the file", || fixture.read_file("run.replay").contains("named \"My maze\"\nfile ").then_some(()));
}

#[test]
fn pasted_clipboard_text_is_added_to_shelf() {
    let fixture = DisplayFixture::new();
    fixture.write_file("copied.txt", LEVEL);
    let mut xclip = fixture.build_command("xclip");
    let _owner =
        ChildGuard::spawn(xclip.args(["-quiet", "-selection", "clipboard", "copied.txt"]).stderr(Stdio::null()));
    let read_clipboard =
        || fixture.build_command("xclip").args(["-out", "-selection", "clipboard"]).output().unwrap().stdout;
    wait_until("the clipboard text", || (read_clipboard() == LEVEL.as_bytes()).then_some(()));
    let _game = fixture.open_console("snake --mute --scale 1");
    fixture.run_xdotool(&format!("{OPEN_SHELF_KEYS} key Down key Return"));
    wait_for_file(&fixture, "Pasted");
}
