//! Finds the cart's own functions in the backtrace of a draw call.
//!
//! Symbolication needs line tables, which a debug build has. Without them, a call has no callers.

use backtrace::{Backtrace, BacktraceFrame};
use oxcade_core::runtime_api::DrawCall;
use serde::Serialize;

/// A symbolicated stack frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Caller {
    function: String,
    file: String,
    line: u32,
}

/// Returns the cart's functions that led to `call`, from the innermost to the cart's `draw`.
pub(super) fn find_callers(call: &DrawCall) -> Vec<Caller> {
    let Some(stack) = &call.stack else { return Vec::new() };
    select_cart_frames(resolve_frames(stack), call.location.file(), call.location.line())
}

/// Symbolicates `stack` up to its first frame in the console. Frames with no source location are omitted.
fn resolve_frames(stack: &Backtrace) -> Vec<Caller> {
    let mut stack = stack.clone();
    stack.resolve();
    let mut frames = Vec::new();
    // A frame has one symbol for each function that was inlined into it.
    for symbol in stack.frames().iter().flat_map(BacktraceFrame::symbols) {
        // The alternate format omits the symbol's hash suffix.
        let function = symbol.name().map(|name| format!("{name:#}")).unwrap_or_default();
        if function.contains("oxcade_console::") {
            break;
        }
        if let (Some(file), Some(line)) = (symbol.filename(), symbol.lineno()) {
            frames.push(Caller { function, file: file.to_string_lossy().into_owned(), line });
        }
    }
    frames
}

/// Keeps the `frames` that are in the same crate as the call site at `file` and `line`, except for the call site
/// itself.
///
/// Debug info has absolute paths, and `file` is relative to the workspace root. The result uses the relative form.
fn select_cart_frames(frames: Vec<Caller>, file: &str, line: u32) -> Vec<Caller> {
    let workspace_root = match frames.iter().find_map(|frame| frame.file.strip_suffix(file)) {
        Some(root) => root.to_owned(),
        // Tail call optimization can remove the call site's frame.
        None => std::env::current_dir().unwrap_or_default().join("").to_string_lossy().into_owned(),
    };
    let source_directory = get_source_directory(file);
    let mut callers = Vec::new();
    for frame in frames {
        let Some(relative_path) = frame.file.strip_prefix(&workspace_root) else { continue };
        let is_call_site = relative_path == file && frame.line == line;
        if relative_path.starts_with(source_directory) && !is_call_site && frame.function != "main" {
            callers.push(Caller { file: relative_path.to_owned(), ..frame });
        }
    }
    callers
}

/// Returns the prefix of `file` that ends with its last `src` directory, or else its parent directory.
fn get_source_directory(file: &str) -> &str {
    let src_end = file.rfind("src/").or(file.rfind("src\\")).map(|index| index + "src/".len());
    &file[..src_end.or(file.rfind(['/', '\\'])).unwrap_or(0)]
}

#[cfg(test)]
mod tests {
    use oxcade_core::runtime_api::{ScreenRuntimeExt, TraceDetail};
    use oxcade_core::{Color, Screen};

    use super::*;

    fn create_frame(function: &str, file: &str, line: u32) -> Caller {
        Caller { function: function.into(), file: file.into(), line }
    }

    #[test]
    fn callers_exclude_other_crates_main_and_the_call_site() {
        let frames = vec![
            create_frame("pixel", "/oxcade/src/core/screen/mod.rs", 129),
            create_frame("draw_star", "/home/game/src/art.rs", 7),
            create_frame("draw", "/home/game/src/main.rs", 87),
            create_frame("main", "/home/game/src/main.rs", 140),
        ];
        assert_eq!(select_cart_frames(frames, "src/art.rs", 7), [create_frame("draw", "src/main.rs", 87)]);
    }

    #[test]
    fn backtrace_without_cart_frames_has_no_callers() {
        let frames = vec![create_frame("start", "./csu/libc-start.c", 360)];
        assert_eq!(select_cart_frames(frames, "src/art.rs", 7), []);
    }

    #[test]
    fn captured_backtrace_resolves_to_the_calling_line() {
        #[inline(never)]
        fn draw_star(screen: &mut Screen) {
            screen.pixel(1, 1, Color::WHITE);
            screen.pixel(2, 1, Color::WHITE);
        }
        let mut calling_line = 0;
        let calls = Screen::new().trace_calls(TraceDetail::Full, |screen| {
            draw_star(screen);
            calling_line = line!() - 1;
        });
        // In this workspace, core is under `src/` too, so its frames are not filtered out.
        let caller = find_callers(&calls[0]).into_iter().find(|caller| caller.file == file!());
        assert_eq!(caller.map(|caller| caller.line), Some(calling_line));
    }
}
