//! Replay goldens. A GIF holds the expected frame at each checksum tick.

use std::path::Path;

use oxcade_console::Console;
use oxcade_console::capture::GifWriter;
use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::runtime_api::{ScreenRuntimeExt, TraceDetail};
use oxcade_core::{Problem, Screen, TICKS_PER_SECOND};

use super::config::HarnessConfig;
use super::frame_diff::FrameComparison;
use super::image::{RgbaImage, capture_frame, decode_gif};
use crate::disk;

/// The duration of each GIF frame: half a second.
const GIF_FRAME_TICKS: u32 = TICKS_PER_SECOND as u32 / 2;
const GIF_FRAME_CENTISECONDS: u16 = 50;

/// Returns the first frame of the replay `text` that differs from its golden. It was read from `path`, and `player` has
/// played it.
pub(super) fn find_frame_mismatch(
    config: &HarnessConfig,
    path: &Path,
    text: &str,
    player: &ScriptPlayer,
) -> Result<Option<FrameComparison>, Problem> {
    let gif_path = path.with_extension("gif");
    if gif_path.exists() {
        return find_gif_mismatch(config, &gif_path, text);
    }
    // Format 1 checksums are frame hashes. Without a GIF they are the only check, so a mismatch is a failure.
    let Some(first) = player.frame_mismatches().first() else { return Ok(None) };
    let mut frame = capture_frame_at(config, text, first.tick, false)?;
    frame.report.message = format!("the frame at tick {} differs from the recorded one", first.tick);
    Ok(Some(frame))
}

/// Captures the frame to show for a replay with no differing frame: that of its first failed checksum, or else its last.
pub(super) fn capture_matching_frame(
    config: &HarnessConfig,
    path: &Path,
    text: &str,
    player: &ScriptPlayer,
) -> Result<FrameComparison, Problem> {
    let tick = player.mismatches().first().map_or(player.last_checksum_tick(), |mismatch| mismatch.tick);
    capture_frame_at(config, text, tick, path.with_extension("gif").exists())
}

/// Plays the replay `text`, and calls `visit` at each tick that has a checksum.
fn visit_checksum_ticks(
    config: &HarnessConfig,
    text: &str,
    mut visit: impl FnMut(&Console) -> Result<(), Problem>,
) -> Result<(), Problem> {
    config
        .create_player()
        .play(text, &mut |event, console| if let ScriptEvent::Check(_) = event { visit(console) } else { Ok(()) })
}

fn draw_cart(console: &Console, screen: &mut Screen) {
    if let Some(timeline) = console.timeline() {
        timeline.run().draw(screen);
    }
}

fn compare_frame(console: &Console, expected: Option<RgbaImage>) -> FrameComparison {
    let mut screen = Screen::new();
    let calls = screen.trace_calls(TraceDetail::Pixels, |screen| draw_cart(console, screen));
    FrameComparison::new(console.ticks(), expected, &screen, || calls)
}

/// Returns the first frame that differs from the GIF at `gif_path`.
fn find_gif_mismatch(config: &HarnessConfig, gif_path: &Path, text: &str) -> Result<Option<FrameComparison>, Problem> {
    let mut expected_frames = read_expected_frames(gif_path);
    let mut screen = Screen::new();
    let mut found = None;
    visit_checksum_ticks(config, text, |console| {
        if found.is_some() {
            return Ok(());
        }
        let expected = expected_frames.next();
        draw_cart(console, &mut screen);
        if expected.as_ref() != Some(&capture_frame(&screen)) {
            found = Some(compare_frame(console, expected));
        }
        Ok(())
    })?;
    Ok(found)
}

/// Captures the frame at `tick`, which has a checksum. If `has_gif` is set, the frame is known to match the GIF.
fn capture_frame_at(config: &HarnessConfig, text: &str, tick: u32, has_gif: bool) -> Result<FrameComparison, Problem> {
    let mut player = config.create_player();
    let mut screen = Screen::new();
    player.play(&format!("{text}\nseek {tick}"), &mut |_, _| Ok(()))?;
    let console = player.console()?;
    draw_cart(console, &mut screen);
    Ok(compare_frame(console, has_gif.then(|| capture_frame(&screen))))
}

/// Writes the frame at each checksum of the replay `text` to `gif_path`.
pub(super) fn write_gif(config: &HarnessConfig, gif_path: &Path, text: &str) -> Result<(), Problem> {
    let write_error = |error| disk::describe_io_error(gif_path, "write it", &error);
    let mut gif = GifWriter::new(Vec::new(), 1).map_err(write_error)?;
    let mut screen = Screen::new();
    let mut frame_count = 0;
    visit_checksum_ticks(config, text, |console| {
        draw_cart(console, &mut screen);
        frame_count += 1;
        gif.add_frame(&screen, (frame_count - 1) * GIF_FRAME_TICKS).map_err(write_error)
    })?;
    disk::write_file(gif_path, &gif.finish(frame_count * GIF_FRAME_TICKS).map_err(write_error)?)
}

/// Returns the replay `text` with each mismatched checksum replaced by the value that `player` computed.
pub(super) fn replace_checksums(text: &str, player: &ScriptPlayer) -> String {
    if player.mismatches().is_empty() && player.frame_mismatches().is_empty() {
        return text.into();
    }
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for mismatch in player.mismatches().iter().chain(player.frame_mismatches()) {
        let line = &mut lines[mismatch.line - 1];
        *line =
            line.to_lowercase().replacen(&format!("{:08x}", mismatch.expected), &format!("{:08x}", mismatch.actual), 1);
    }
    lines.join("\n") + "\n"
}

/// Yields one image per checksum tick from the GIF at `path`, which merges identical consecutive frames into one.
fn read_expected_frames(path: &Path) -> impl Iterator<Item = RgbaImage> + use<> {
    let frames = std::fs::read(path).ok().and_then(decode_gif).into_iter().flatten();
    frames.flat_map(|(image, centiseconds)| std::iter::repeat_n(image, (centiseconds / GIF_FRAME_CENTISECONDS).into()))
}
