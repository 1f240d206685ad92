//! Tests of the `--hand-over` protocol, by which `oxcade-tools watch` restarts the game.

use std::process::{Command, Stdio};

use crate::fixture::{ChildGuard, DisplayFixture, OXCADE_EXECUTABLE, wait_until};

pub const HOT_RELOAD_ARGS: &str = "snake --mute --data-dir data --record run.replay --hand-over handed.replay";

/// Spawns `console` with `--hand-over` and a piped stdin, as `watch` does.
pub fn spawn_watched_console(mut console: Command) -> ChildGuard {
    ChildGuard::spawn(console.args(HOT_RELOAD_ARGS.split(' ')).stdin(Stdio::piped()))
}

/// Closes the stdin of `console`, as `watch` does, and waits for a successful exit.
pub fn request_shutdown(console: &mut ChildGuard) {
    drop(console.0.stdin.take());
    assert!(console.0.wait().unwrap().success());
}

#[test]
fn reloaded_window_is_focused_only_if_previous_window_was() {
    let fixture = DisplayFixture::new();
    let _manager = fixture.start_window_manager();
    let editor = fixture.open_console("--mute --scale 1");
    let spawn_build = || {
        let console = spawn_watched_console(fixture.build_command(OXCADE_EXECUTABLE));
        let list_windows = || fixture.run_xdotool("search --onlyvisible --name ^oxcade");
        let window =
            wait_until("the window", || list_windows().lines().find(|id| *id != editor.window).map(String::from));
        (console, window)
    };
    let wait_for_focus =
        |window: &str| wait_until("the focus", || (fixture.run_xdotool("getactivewindow") == window).then_some(()));
    let close_build = |mut console: ChildGuard| {
        request_shutdown(&mut console);
        wait_until("the window to close", || {
            (fixture.run_xdotool("search --onlyvisible --name ^oxcade") == editor.window).then_some(())
        });
    };

    let (console, window) = spawn_build();
    wait_for_focus(&window);
    fixture.run_xdotool("key Down");
    wait_until("the key", || fixture.read_file("run.replay").contains("+d").then_some(()));
    close_build(console);
    assert!(fixture.read_file("handed.replay").lines().next().unwrap().ends_with(" 960 540 1"));
    let (console, window) = spawn_build();
    wait_for_focus(&window);
    close_build(console);

    let saved_state = fixture.read_file("handed.replay");
    fixture.write_file("handed.replay", &("# 0 0 960 540 0\n".to_owned() + saved_state.split_once('\n').unwrap().1));
    wait_for_focus(&editor.window);
    let (_console, _) = spawn_build();
    // The window manager assigns focus when it maps the window, so allow time for that.
    fixture.run_xdotool("sleep 0.2");
    assert_eq!(fixture.run_xdotool("getactivewindow"), editor.window);
}
