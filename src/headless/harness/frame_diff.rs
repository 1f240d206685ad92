//! Compares a frame with its golden image, and attributes the differing pixels to source lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use oxcade_console::Console;
use oxcade_console::capture::encode_png;
use oxcade_core::runtime_api::{DrawCall, TraceDetail};
use oxcade_core::{Problem, Screen};

use super::config::BLESS;
use super::image::{FRAME_SIZE, RgbaImage, capture_frame, create_blank_frame, get_image_size, read_png};
use super::review::{self, FailureReport, LineAttribution};
use crate::disk;

/// A frame with its expected image, and a report of their differences.
pub(super) struct FrameComparison {
    pub(super) report: FailureReport,
    details: Vec<String>,
    expected: RgbaImage,
    screen: Screen,
}

impl FrameComparison {
    /// Compares `screen` with `expected`. If they differ, `trace_calls` is called for the draw calls of `screen`.
    pub(super) fn new(
        tick: u32,
        expected: Option<RgbaImage>,
        screen: &Screen,
        trace_calls: impl FnOnce() -> Vec<DrawCall>,
    ) -> Self {
        let expected = expected.filter(|expected| get_image_size(expected) == FRAME_SIZE);
        let message = format!("tick {tick} has no golden image to compare with");
        let report = FailureReport { message, tick, ..FailureReport::default() };
        let details = Vec::new();
        let is_comparable = expected.is_some();
        let expected = expected.unwrap_or_else(create_blank_frame);
        let mut comparison = Self { report, details, expected, screen: screen.clone() };
        if is_comparable && !comparison.pixels_match() {
            comparison.attribute_differences(&trace_calls());
        }
        comparison
    }

    /// Compares the current frame of `console` with the PNG at `golden`.
    pub(super) fn of_console(console: &mut Console, golden: &Path) -> Self {
        let screen = console.draw().clone();
        Self::new(console.ticks(), read_png(golden), &screen, || console.trace_draw_calls(TraceDetail::Pixels))
    }

    /// Whether the frame equals the expected image.
    pub(super) fn pixels_match(&self) -> bool {
        self.expected == capture_frame(&self.screen)
    }

    /// Fills in the report with the bounding box of the differing pixels and the source lines that wrote them.
    fn attribute_differences(&mut self, calls: &[DrawCall]) {
        let expected = &self.expected;
        let actual = capture_frame(&self.screen);
        let coordinates = (0..FRAME_SIZE.1).flat_map(|y| (0..FRAME_SIZE.0).map(move |x| (x, y)));
        let differing: Vec<(u32, u32)> = coordinates.filter(|&pixel| expected[pixel] != actual[pixel]).collect();
        let (Some(&first), Some(last)) = (differing.first(), differing.last()) else { return };
        let (left, right) =
            differing.iter().fold((first.0, first.0), |(left, right), &(x, _)| (left.min(x), right.max(x)));
        let tick = self.report.tick;
        let count = differing.len();
        self.report.message =
            format!("at tick {tick}, {count} pixels differ, from ({left}, {}) to ({right}, {})", first.1, last.1);

        let mut last_calls = vec![None; actual.buf().len()];
        for call in calls {
            for &(pixel_index, _) in &call.written_pixels {
                last_calls[usize::from(pixel_index)] = Some(call);
            }
        }
        let last_call_at = |(x, y): (u32, u32)| last_calls[(y * FRAME_SIZE.0 + x) as usize];
        let mut lines = BTreeMap::new();
        let source_line_of = |call: &DrawCall| (call.location.file(), call.location.line());
        for (pixel, call) in differing.iter().filter_map(|&pixel| Some((pixel, last_call_at(pixel)?))) {
            let (file, line) = source_line_of(call);
            let attribution = || LineAttribution {
                file: file.into(),
                line,
                call: call.name.into(),
                differing_pixel_count: 0,
                visible_pixel_count: 0,
            };
            lines.entry((file, line)).or_insert_with(|| (attribution(), pixel)).0.differing_pixel_count += 1;
        }
        for call in last_calls.iter().flatten() {
            lines.entry(source_line_of(call)).and_modify(|(attribution, _)| attribution.visible_pixel_count += 1);
        }
        let mut lines: Vec<(LineAttribution, _)> = lines.into_values().collect();

        let format_hex = |[red, green, blue, _]: [u8; 4]| format!("#{red:02x}{green:02x}{blue:02x}");
        let source = last_call_at(first)
            .map(source_line_of)
            .map_or("no draw call".into(), |(file, line)| format!("{file}:{line}"));
        let actual_color = format_hex(actual[first]);
        let expected_color = format_hex(expected[first]);
        self.details.push(format!(
            "the first, {first:?}, is {actual_color} and should be {expected_color}; it was painted by {source}"
        ));
        // Several lines are listed, because when a shape moves, the first differing pixel is often uncovered
        // background.
        lines.sort_by_key(|(attribution, _)| Reverse(attribution.differing_pixel_count));
        let others =
            lines.iter().take(4).filter(|(attribution, _)| (attribution.differing_pixel_count as usize) < count);
        self.details.extend(others.map(|(attribution, _)| {
            format!("{} of them by {}:{}", attribution.differing_pixel_count, attribution.file, attribution.line)
        }));
        lines.sort_by(|(left, _), (right, _)| {
            right.compute_differing_fraction().total_cmp(&left.compute_differing_fraction())
        });
        self.report.pixel = Some(lines.first().map_or(first, |line| line.1));
        self.report.lines = lines.into_iter().map(|line| line.0).collect();
    }

    /// Writes the actual frame to `path`, as a PNG.
    pub(super) fn write_actual(&self, path: &Path) -> Result<(), Problem> {
        disk::write_file(path, &encode_png(&self.screen, 1, None))
    }

    /// Writes `NAME.new.png` and `NAME.diff.png` next to `golden`.
    pub(super) fn write_artifacts(&self, golden: &Path) -> Result<(), Problem> {
        self.write_actual(&golden.with_extension("new.png"))?;
        let comparison_png = review::render_comparison(&self.expected, &capture_frame(&self.screen), &self.report);
        disk::write_file(&golden.with_extension("diff.png"), &comparison_png)
    }

    /// Describes the differing pixels, and names the artifacts next to `golden`.
    pub(super) fn describe(&self, golden: &Path) -> Problem {
        let [actual, diff] = ["new.png", "diff.png"].map(|extension| golden.with_extension(extension));
        let advice = [
            format!("expected, actual and difference: {}", diff.display()),
            "to decide one golden at a time, run oxcade-tools review".into(),
            format!("if {} is right, run cargo bless, or {BLESS}=1 cargo test", actual.display()),
        ];
        Problem::new(&self.report.message).hint([&self.details[..], &advice].concat().join("\n  "))
    }
}
