//! The artifacts of a failed golden test, which `oxcade-tools review` reads and then accepts or rejects.
//!
//! `NAME.diff.png` shows the mismatch and embeds its [`FailureReport`]. The candidate golden is `NAME.new.png`, or
//! `NAME.new.gif` for a replay.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use oxcade_core::Problem;
use serde::{Deserialize, Serialize};

use super::image::{FRAME_SIZE, RgbaImage, decode_png, generate_image, get_image_size};
use crate::disk;
use crate::state_log::get_state_log_path;

const REPORT_CHUNK_KEYWORD: &str = "oxcade failure";
/// The scale factor of the comparison image, whose three panels are [`PANEL_GAP`] pixels apart before scaling.
const COMPARISON_SCALE: u32 = 2;
const PANEL_GAP: u32 = 4;
const PANEL_PITCH: u32 = FRAME_SIZE.0 + PANEL_GAP;
const COMPARISON_SIZE: (u32, u32) = ((3 * PANEL_PITCH - PANEL_GAP) * COMPARISON_SCALE, FRAME_SIZE.1 * COMPARISON_SCALE);

/// A source line that wrote pixels which differ from the golden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineAttribution {
    /// The source file's path, as in `file!()`.
    pub file: String,
    /// The 1-based line number.
    pub line: u32,
    /// The name of the draw method, such as `sprite`.
    pub call: String,
    /// The number of its visible pixels that differ from the golden.
    #[serde(rename = "pixels")]
    pub differing_pixel_count: u32,
    /// The number of pixels in the frame that it wrote last.
    #[serde(rename = "shown")]
    pub visible_pixel_count: u32,
}

impl LineAttribution {
    /// The fraction of its visible pixels that differ, from 0 to 1.
    pub fn compute_differing_fraction(&self) -> f64 {
        f64::from(self.differing_pixel_count) / f64::from(self.visible_pixel_count.max(1))
    }
}

/// The details of a failed golden test, which are embedded as JSON in the comparison image.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailureReport {
    /// A one-line description of how the frames differ.
    pub message: String,
    /// The tick to inspect: where the state diverges, or else that of the compared frames.
    pub tick: u32,
    /// The coordinates of a differing pixel that the first of `lines` wrote.
    pub pixel: Option<(u32, u32)>,
    /// The source lines that wrote differing pixels, sorted by [`LineAttribution::compute_differing_fraction`], descending.
    pub lines: Vec<LineAttribution>,
    /// Whether the state log or a checksum shows a change of rules. If so, `lines` is empty.
    pub rules_differ: bool,
    /// Whether only the state differs.
    #[serde(default)]
    pub frames_match: bool,
    /// The lines that describe how the state differs, starting with any change of rules.
    #[serde(default)]
    pub state_changes: Vec<String>,
    /// For a script or replay, the text of its new `.state` file.
    pub state_log: Option<String>,
    /// For a replay, its text as tested and its text with updated checksums.
    pub replay: Option<(String, String)>,
}

/// Deletes the artifacts of a previous failure of `golden`.
pub(crate) fn remove_artifacts(golden: &Path) {
    for extension in ["new.png", "new.gif", "diff.png"] {
        // The file usually does not exist, so the error is ignored.
        let _ = std::fs::remove_file(golden.with_extension(extension));
    }
}

fn encode_rgba_png(image: &RgbaImage, report: Option<&FailureReport>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let (width, height) = get_image_size(image);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    if let Some(report) = report {
        let json = serde_json::to_string(report).expect("FailureReport serializes infallibly");
        encoder.add_itxt_chunk(REPORT_CHUNK_KEYWORD.into(), json).expect("the chunk keyword is valid");
    }
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(image.buf().as_flattened()))
        .expect("writing to a Vec cannot fail");
    bytes
}

/// Encodes a PNG that shows `expected`, `actual` and their difference side by side, and embeds `report`.
pub(super) fn render_comparison(expected: &RgbaImage, actual: &RgbaImage, report: &FailureReport) -> Vec<u8> {
    let difference = generate_image(FRAME_SIZE, |x, y| match actual[(x, y)] {
        [_, green, _, _] if expected[(x, y)] == actual[(x, y)] => [green / 4, green / 4, green / 4, u8::MAX],
        _ => [u8::MAX, 0, u8::MAX, u8::MAX],
    });
    let panels = [expected, actual, &difference];
    let sheet = generate_image(COMPARISON_SIZE, |x, y| {
        let (x, y) = (x / COMPARISON_SCALE, y / COMPARISON_SCALE);
        let column = x % PANEL_PITCH;
        if column < FRAME_SIZE.0 { panels[(x / PANEL_PITCH) as usize][(column, y)] } else { [u8::MAX; 4] }
    });
    encode_rgba_png(&sheet, Some(report))
}

/// A failed golden test that has not yet been accepted or rejected.
pub struct PendingFailure {
    /// The path of the golden PNG, or of the GIF for a replay.
    golden: PathBuf,
    /// The contents of `NAME.diff.png` when it was read, to detect later changes.
    comparison_png: Vec<u8>,
    /// The report embedded in the comparison image.
    pub report: FailureReport,
    /// The expected, actual and difference images, each encoded as a PNG.
    pub panels: [Vec<u8>; 3],
}

impl PendingFailure {
    /// Reads the comparison image at `path`. Returns `None` unless the file name ends in `.diff.png`.
    pub fn read(path: &Path) -> Option<Result<Self, Problem>> {
        let golden = path.with_file_name(format!("{}.png", path.file_name()?.to_str()?.strip_suffix(".diff.png")?));
        let invalid_file = || Problem::new("the file is not a valid comparison image").hint("run cargo test again");
        Some(disk::read_file(path).and_then(|comparison_png| {
            Self::decode(&golden, comparison_png).ok_or_else(|| invalid_file().in_file(path.display()))
        }))
    }

    fn decode(golden: &Path, comparison_png: Vec<u8>) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(&comparison_png)).read_info().ok()?;
        let text = reader.info().utf8_text.iter().find(|text| text.keyword == REPORT_CHUNK_KEYWORD)?.get_text().ok()?;
        let report: FailureReport = serde_json::from_str(&text).ok()?;
        let sheet = decode_png(&comparison_png).filter(|sheet| get_image_size(sheet) == COMPARISON_SIZE)?;
        let panel = |panel_index: u32| {
            let get_color = |x, y| sheet[((panel_index * PANEL_PITCH + x) * COMPARISON_SCALE, y * COMPARISON_SCALE)];
            encode_rgba_png(&generate_image(FRAME_SIZE, get_color), None)
        };
        let golden = golden.with_extension(if report.replay.is_some() { "gif" } else { "png" });
        Some(Self { golden, panels: [0, 1, 2].map(panel), report, comparison_png })
    }

    /// The path of the file that [`Self::accept`] replaces.
    pub fn get_golden_path(&self) -> PathBuf {
        self.golden.clone()
    }

    /// Returns the path of the script or replay that failed, or `None` if the test produced its frame without one.
    pub fn find_script_path(&self) -> Option<PathBuf> {
        let extensions = if self.report.replay.is_some() { ["replay", "txt"] } else { ["txt", "replay"] };
        extensions.into_iter().map(|extension| self.golden.with_extension(extension)).find(|path| path.is_file())
    }

    /// Whether the comparison image still exists, which means that it was neither accepted nor rejected.
    pub fn is_unresolved(&self) -> bool {
        self.golden.with_extension("diff.png").exists()
    }

    /// Fails if the comparison image or the replay changed after it was read, so that only reviewed output is accepted.
    fn check_unchanged(&self) -> Result<(), Problem> {
        let comparison_is_unchanged = disk::read_file(&self.golden.with_extension("diff.png"))
            .is_ok_and(|current| current == self.comparison_png);
        let replay_is_unchanged = |(tested, _): &(String, String)| {
            self.find_script_path().is_some_and(|path| disk::read_script(&path).as_ref() == Ok(tested))
        };
        if comparison_is_unchanged && self.report.replay.as_ref().is_none_or(replay_is_unchanged) {
            return Ok(());
        }
        let problem =
            Problem::new("this has changed since the review began").hint("run cargo test, and start the review again");
        Err(problem.in_file(self.golden.display()))
    }

    /// Like [`Self::accept_rules`], but fails if the rules changed.
    pub fn accept(&self) -> Result<(), Problem> {
        if self.report.rules_differ {
            return Err(Problem::new("the rules changed; if that is intended, choose Accept new rules"));
        }
        self.accept_rules()
    }

    /// Replaces the golden's image, state log and checksums with the actual output, and deletes the artifacts.
    pub fn accept_rules(&self) -> Result<(), Problem> {
        self.check_unchanged()?;
        let extension = if self.report.replay.is_some() { "new.gif" } else { "new.png" };
        let new_path = self.golden.with_extension(extension);
        std::fs::rename(&new_path, &self.golden)
            .map_err(|error| disk::describe_io_error(&new_path, "move it", &error))?;
        if let Some((tested, updated)) = &self.report.replay
            && tested != updated
            && let Some(path) = self.find_script_path()
        {
            disk::write_file(&path, updated.as_bytes())?;
        }
        if let Some(state_log) = &self.report.state_log {
            disk::write_file(&get_state_log_path(&self.golden), state_log.as_bytes())?;
        }
        remove_artifacts(&self.golden);
        Ok(())
    }

    /// Deletes the artifacts, and leaves the golden unchanged.
    pub fn reject(&self) -> Result<(), Problem> {
        self.check_unchanged()?;
        remove_artifacts(&self.golden);
        Ok(())
    }
}
