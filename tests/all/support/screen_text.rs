//! Reads the text on screen by tracing the draw calls of a frame.

use oxcade::prelude::*;
use oxcade_core::runtime_api::{DrawCall, TraceDetail};

use super::player::TestPlayer;

/// The string and the painted pixels of one `Screen::text` call.
pub struct DrawnText {
    pub text: String,
    pub points: Vec<Point>,
}

fn parse_text_call(call: DrawCall) -> Option<DrawnText> {
    let (_, quoted_text) = call.arguments.iter().find(|(name, _)| call.name == "text" && *name == "text")?;
    // The trace formats arguments with `Debug`, which quotes and escapes a string.
    let text = quoted_text.trim_matches('"').replace("\\n", "\n").replace("\\\"", "\"");
    let to_point = |&(index, _): &(u16, Color)| Point::new(i32::from(index) % WIDTH, i32::from(index) / WIDTH);
    Some(DrawnText { text, points: call.written_pixels.iter().map(to_point).collect() })
}

impl TestPlayer {
    /// Returns the text of the current frame, except for the toast and a cart that is under a page.
    pub fn trace_drawn_text(&mut self) -> Vec<DrawnText> {
        let calls = self.session().console_mut().trace_draw_calls(TraceDetail::Full);
        calls.into_iter().filter_map(parse_text_call).collect()
    }

    /// Returns the strings of `trace_drawn_text`, in drawing order.
    pub fn get_screen_text(&mut self) -> Vec<String> {
        self.trace_drawn_text().into_iter().map(|drawn| drawn.text).collect()
    }

    /// Whether any string on screen contains `substring`.
    pub fn is_text_on_screen(&mut self, substring: &str) -> bool {
        self.get_screen_text().iter().any(|text| text.contains(substring))
    }
}
