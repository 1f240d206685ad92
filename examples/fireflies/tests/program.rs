//! Tests the built binary. The browser tests compare their result with the same golden script.

use std::process::Command;

#[test]
fn binary_runs_without_asset_files() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/won.txt");
    let mut game = Command::new(env!("CARGO_BIN_EXE_fireflies"));
    let output = game.args(["run", "--script", script]).current_dir(std::env::temp_dir()).output().unwrap();
    let state = String::from_utf8_lossy(&output.stdout);
    assert!(state.contains(r#""phase":"won""#), "{state}{}", String::from_utf8_lossy(&output.stderr));
}
