//! Finds a cart's drawing calls by scanning its source, so that lines that never execute are counted too.

use std::path::Path;

use anyhow::{Result, ensure};

const WORKSPACE_ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Returns the path, number and text of each line of each Rust file at or under `path`, excluding tests.
fn read_source_lines(path: &str) -> Result<Vec<(String, u32, String)>> {
    let full_path = Path::new(WORKSPACE_ROOT).join(path);
    let mut lines = Vec::new();
    if path.ends_with(".rs") {
        let text = std::fs::read_to_string(full_path)?;
        let code = (1..).zip(text.lines().take_while(|line| !line.starts_with("mod tests {")));
        lines.extend(code.map(|(number, line)| (path.to_owned(), number, line.trim().to_owned())));
    } else if full_path.is_dir() && !path.ends_with("/tests") {
        for entry in full_path.read_dir()? {
            lines.extend(read_source_lines(&format!("{path}/{}", entry?.file_name().display()))?);
        }
    }
    Ok(lines)
}

/// Returns the path and number of each line under `path` that calls a `Screen` drawing method or a `ui` function.
pub fn find_drawing_lines(path: &str) -> Result<Vec<(String, u32)>> {
    let screen = read_source_lines("src/core/screen")?;
    let names = screen.iter().filter_map(|(_, _, line)| line.split_once("trace_call!(self, \"")?.1.split('"').next());
    let calls: Vec<_> = names.map(|name| format!("screen.{name}(")).collect();
    ensure!(!calls.is_empty(), "src/core/screen has no `trace_call!` to take the drawing methods' names from");
    let is_drawing_line =
        |line: &str| calls.iter().any(|call| line.contains(call)) || line.contains("ui::") && line.contains("(screen");
    let found =
        read_source_lines(path)?.into_iter().filter(|(_, _, line)| !line.starts_with("//") && is_drawing_line(line));
    Ok(found.map(|(file, number, _)| (file, number)).collect())
}
