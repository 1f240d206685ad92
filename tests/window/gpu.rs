//! Tests of present mode selection and of the fallback from the GPU to the CPU, with `mock_vulkan_driver.c`.

use std::process::Command;

use serde_json::json;

use crate::fixture::{ChildGuard, ConsoleWindow, DisplayFixture, OXCADE_EXECUTABLE, wait_until};

const SNAKE_ARGS: &str = "snake --mute --scale 1 --record run.replay";
pub const FALLBACK_WARNING: &str = "warning: the GPU failed, so frames are now presented by the CPU";
/// `VkPresentModeKHR` values, as the mock driver logs them.
const IMMEDIATE: &str = "0";
const MAILBOX: &str = "1";

/// Compiles the mock driver, and returns a command that starts the console with it as the only GPU.
pub fn build_mock_gpu_launcher(fixture: &DisplayFixture) -> Command {
    fixture.write_file("driver.c", include_str!("mock_vulkan_driver.c"));
    let compile_args = ["-shared", "-fPIC", "-o", "driver.so", "driver.c", "-ldl"];
    assert!(fixture.build_command("cc").args(compile_args).status().unwrap().success());
    let driver = json!({ "library_path": fixture.path("driver.so"), "api_version": "1.1.0" });
    fixture.write_file("driver.json", &json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string());
    // The console tries the GPU by default only if `/dev/dri` exists.
    fixture.write_file("gpu-device", "P: /devices/virtual/drm/card0\nN: dri/card0\nE: SUBSYSTEM=drm\n");
    let mut launcher = fixture.build_command("umockdev-run");
    launcher.args(["-d", "gpu-device", "--", OXCADE_EXECUTABLE]);
    launcher.env("VK_ICD_FILENAMES", fixture.path("driver.json")).env("WGPU_BACKEND", "vulkan");
    launcher
}

/// Opens the pause menu, and waits until the window shows it.
fn pause_game(fixture: &DisplayFixture, game: &ConsoleWindow) {
    wait_until("the recording", || fixture.read_file("run.replay").contains("play").then_some(()));
    fixture.run_xdotool("key Escape");
    game.wait_for_frame("tap start", 1);
}

#[track_caller]
fn assert_one_fallback_warning(fixture: &DisplayFixture, expected_reason: &str) {
    let stderr = fixture.read_file("stderr");
    assert_eq!(stderr.matches(FALLBACK_WARNING).count(), 1, "{stderr}");
    assert!(stderr.contains(expected_reason) && !stderr.contains("panicked"), "{stderr}");
}

/// Activates `fault` while the GPU presents, and checks that the game continues in a window at the same position.
fn assert_fallback_after_fault(fault: &str, expected_reason: &str) {
    let fixture = DisplayFixture::new();
    let _manager = fixture.start_window_manager();
    let mut game = fixture.open_console_with(build_mock_gpu_launcher(&fixture), SNAKE_ARGS);
    pause_game(&fixture, &game);
    assert_eq!(fixture.read_file("present-modes").lines().last(), Some(MAILBOX));
    assert!(!fixture.read_file("stderr").contains(FALLBACK_WARNING));
    let get_geometry = |window: &str| fixture.run_xdotool(&format!("getwindowgeometry {window}")).replace(window, "");
    let expected_geometry = get_geometry(&game.window);

    fixture.write_file(fault, "");
    fixture.run_xdotool("key Down");
    game.window = wait_until("the replacement window to be focused", || {
        assert!(game.process.is_alive(), "the console exited: {}", fixture.read_file("stderr"));
        Some(fixture.run_xdotool("getactivewindow")).filter(|id| !id.is_empty() && *id != game.window)
    });
    game.wait_for_frame("tap start\ntap down", 1);
    fixture.run_xdotool("key Down");
    game.wait_for_frame("tap start\ntap down down", 1);
    assert_eq!(fixture.run_xdotool("search --onlyvisible --name ^oxcade"), game.window);
    assert_eq!(get_geometry(&game.window), expected_geometry);
    assert_one_fallback_warning(&fixture, expected_reason);
}

#[test]
fn surface_configuration_failure_at_startup_falls_back_to_cpu() {
    let fixture = DisplayFixture::new();
    fixture.write_file("fail-configure", "");
    let game = fixture.open_console_with(build_mock_gpu_launcher(&fixture), SNAKE_ARGS);
    pause_game(&fixture, &game);
    assert_one_fallback_warning(&fixture, "Surface::configure");
}

#[test]
fn repeated_acquire_failure_falls_back_to_cpu() {
    assert_fallback_after_fault("fail-acquire", "validation");
}

#[test]
fn repeated_present_failure_falls_back_to_cpu() {
    assert_fallback_after_fault("fail-present", "the device was lost");
}

#[test]
fn device_loss_falls_back_to_cpu() {
    assert_fallback_after_fault("lose-device", "the device was lost");
}

#[test]
fn explicit_gpu_presenter_exits_1_instead_of_falling_back() {
    for fault in ["fail-configure", "fail-acquire", "lose-device"] {
        let fixture = DisplayFixture::new();
        fixture.write_file(fault, "");
        let mut launcher = build_mock_gpu_launcher(&fixture);
        launcher.args(["--mute", "--presenter", "gpu", "--data-dir", "data"]);
        let mut process = ChildGuard::spawn(launcher.stderr(std::fs::File::create(fixture.path("stderr")).unwrap()));
        let status = wait_until("the console to exit", || process.0.try_wait().unwrap());
        let stderr = fixture.read_file("stderr");
        assert_eq!(status.code(), Some(1), "{fault}: {stderr}");
        assert!(stderr.contains("error: the GPU presenter failed: "), "{fault}: {stderr}");
        assert!(stderr.contains("--presenter cpu") && !stderr.contains("panicked"), "{fault}: {stderr}");
    }
}

#[test]
fn present_mode_is_immediate_when_mailbox_is_unsupported() {
    let fixture = DisplayFixture::new();
    fixture.write_file("hide-mailbox", "");
    let game = fixture.open_console_with(build_mock_gpu_launcher(&fixture), SNAKE_ARGS);
    pause_game(&fixture, &game);
    assert_eq!(fixture.read_file("present-modes").lines().last(), Some(IMMEDIATE));
}
