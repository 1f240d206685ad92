//! Queries about the current frame: its pixels, and the draw calls that wrote them.

use oxcade_console::Console;
use oxcade_core::runtime_api::{DrawCall, TraceDetail};
use oxcade_core::{Color, Palette, Point, Problem, WIDTH};
use serde::Serialize;
use serde_json::{Value, json};

/// The name and source location of a draw call.
#[derive(Serialize)]
struct CallSite {
    call: &'static str,
    file: &'static str,
    line: u32,
}

impl CallSite {
    fn from_call(call: &DrawCall) -> Self {
        Self { call: call.name, file: call.location.file(), line: call.location.line() }
    }

    /// Adds this call site's fields to the JSON `object`.
    fn merge_into(self, mut object: Value) -> Value {
        object["call"] = self.call.into();
        object["file"] = self.file.into();
        object["line"] = self.line.into();
        object
    }
}

fn to_pixel_index(position: Point) -> usize {
    (position.y * WIDTH + position.x) as usize
}

fn format_hex_color(palette: &Palette, color: Color) -> String {
    let [red, green, blue] = palette.rgb(color);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Returns the character that represents `color` in sprite art.
fn to_art_char(color: Color) -> char {
    char::from(b"0123456789abcdefghijklmnopqrstuv"[usize::from(color.index())])
}

/// Answers `why X Y` with the call site of each draw call that wrote the pixel at `position`.
pub(super) fn list_pixel_call_sites(console: &mut Console, position: Point) -> String {
    let calls = console.trace_draw_calls(TraceDetail::Pixels);
    let sites: Vec<_> = calls
        .iter()
        .filter(|call| call.get_color_at(to_pixel_index(position)).is_some())
        .map(CallSite::from_call)
        .collect();
    format!("{{\"calls\":{}}}", serde_json::to_string(&sites).expect("CallSite serializes infallibly"))
}

/// Answers `ask pixel X Y` with the details of each draw call that wrote the pixel at `position`.
pub(super) fn describe_pixel(console: &mut Console, position: Point) -> Value {
    let palette = *console.draw().palette();
    let calls = console.trace_draw_calls(TraceDetail::Full);
    let pixel_calls = (1..).zip(&calls).filter_map(|(number, call)| {
        let color = call.get_color_at(to_pixel_index(position))?;
        let mut details = describe_call(call, number);
        details["color"] = format_hex_color(&palette, color).into();
        Some(details)
    });
    json!({ "calls": pixel_calls.collect::<Value>() })
}

/// Answers `ask call N`. `number` is 1-based.
pub(super) fn describe_numbered_call(console: &mut Console, number: usize) -> Result<Value, Problem> {
    let calls = console.trace_draw_calls(TraceDetail::Full);
    let missing_call_error = || {
        Problem::new(format!("there is no call {number}")).hint(format!("this frame has calls 1 to {}", calls.len()))
    };
    Ok(describe_call(calls.get(number.wrapping_sub(1)).ok_or_else(missing_call_error)?, number))
}

fn describe_call(call: &DrawCall, number: usize) -> Value {
    let callers = cfg_select! {
        feature = "backtrace" => json!(super::callers::find_callers(call)),
        _ => json!([]),
    };
    CallSite::from_call(call).merge_into(json!({ "number": number, "arguments": call.arguments, "callers": callers }))
}

/// Answers `ask picture` with the palette and the pixels in row-major order.
pub(super) fn describe_frame(console: &mut Console) -> Value {
    let screen = console.draw();
    let palette: Value =
        (0..Color::COUNT as u8).map(|index| format_hex_color(screen.palette(), Color::new(index))).collect();
    let pixels: String = screen.indices().iter().map(|&index| to_art_char(Color::new(index))).collect();
    json!({ "palette": palette, "pixels": pixels })
}

/// Answers `ask calls` with each draw call and the runs of consecutive pixels that it wrote.
pub(super) fn describe_all_calls(console: &mut Console) -> Value {
    let describe_painted_runs = |call: &DrawCall| {
        let runs = call.written_pixels.chunk_by(|previous, next| previous.0 + 1 == next.0);
        let runs = runs.map(|run| json!([run[0].0, run.iter().map(|pixel| to_art_char(pixel.1)).collect::<String>()]));
        CallSite::from_call(call).merge_into(json!({ "painted": runs.collect::<Value>() }))
    };
    let calls: Value = console.trace_draw_calls(TraceDetail::Pixels).iter().map(describe_painted_runs).collect();
    json!({ "calls": calls })
}
