//! Reads a track's loop and tempo from Vorbis comments or ID3v2 frames.

use symphonia::core::meta::{RawValue, Tag};

use crate::track::recording::track::set_loop;
use crate::track::{TrackFile, TrackOptions};

const MAX_BPM: f64 = 1000.0;

/// Sets the loop and the beats of `track` from `tags`, and adds a warning for each of their values that is invalid.
pub(super) fn apply_tags(track: &mut TrackFile, tags: &[Tag]) {
    let mut start = None;
    let mut end = None;
    let mut length = None;
    let mut bpm = None;
    for (name, text) in tags.iter().filter_map(get_text_field) {
        let offset = parse_offset(text, track.sample_rate);
        match (name.to_ascii_uppercase().replace(['_', '-', ' '], "").as_str(), offset, parse_bpm(text)) {
            ("LOOPSTART" | "LOOP", Some(_), _) => start = offset,
            ("LOOPEND", Some(_), _) => end = offset,
            ("LOOPLENGTH", Some(_), _) => length = offset,
            ("BPM" | "TBPM", _, Some(value)) => bpm = Some(value),
            ("LOOPSTART" | "LOOPEND" | "LOOPLENGTH" | "BPM" | "TBPM", ..) => {
                track.warnings.push(format!("its tag {name:?} has the invalid value {text:?}, and is ignored"));
            }
            _ => {}
        }
    }
    // Editors write 0 for an end, a length or a tempo that is not set.
    let end_from_length = length.filter(|length| *length > 0).map(|length| length.saturating_add(start.unwrap_or(0)));
    let end = end_from_length.or(end.filter(|end| *end > 0));
    if start.is_some() || end.is_some() {
        set_loop(track, start.unwrap_or(0), end.unwrap_or(track.sample_count.into()));
    }
    let options = TrackOptions { bpm: bpm.filter(|bpm| *bpm > 0.0), ..TrackOptions::default() };
    options.apply_to(track).expect("a tempo applies to any track");
}

/// Returns the name and the value of `tag`, if it has text. The name of a `TXXX` frame is its description.
fn get_text_field(tag: &Tag) -> Option<(&str, &str)> {
    let name = match (tag.raw.key.as_str(), tag.raw.sub_fields.as_deref()) {
        ("TXXX", Some([description, ..])) => get_text(&description.value)?,
        (key, _) => key,
    };
    Some((name, get_text(&tag.raw.value)?.trim())).filter(|(_, text)| !text.is_empty())
}

fn get_text(value: &RawValue) -> Option<&str> {
    match value {
        RawValue::String(text) => Some(text),
        RawValue::StringList(texts) => texts.first().map(String::as_str),
        _ => None,
    }
}

/// Parses a number of samples, or a time as `[[HOURS:]MINUTES:]SECONDS[.FRACTION]` with at least one `:` or `.`.
fn parse_offset(text: &str, sample_rate: u32) -> Option<u64> {
    if !text.contains([':', '.']) {
        return text.parse().ok();
    }
    let mut seconds = 0.0;
    for part in text.splitn(3, ':') {
        seconds =
            seconds * 60.0 + part.parse::<f64>().ok().filter(|value| value.is_finite() && value.is_sign_positive())?;
    }
    Some((seconds * f64::from(sample_rate)).round() as u64)
}

fn parse_bpm(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|bpm| (0.0..=MAX_BPM).contains(bpm))
}
