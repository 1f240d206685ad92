//! The part of a `.sound` line that describes one second's tracks.
//!
//! It uses only what the run yields, never decoded samples, since floating-point decoders differ between platforms.

use oxcade_core::Track;
use oxcade_core::runtime_api::{AudioFrame, TrackRole, TrackVoice};
use xxhash_rust::xxh3::Xxh3;

use crate::tracks::list_voices;

/// One voice, from the first to the last tick of the second on which it is audible.
struct VoiceSpan {
    track: &'static Track,
    first_tick: usize,
    first: TrackVoice,
    last: TrackVoice,
}

/// Describes the tracks in `frames`, the first of which is tick `start_tick`. It is empty if none is audible.
///
/// Each voice has a column. The last column is a hash of every voice's offset and parameters on every tick.
pub(super) fn summarize_tracks(frames: &[AudioFrame], start_tick: usize) -> Vec<String> {
    let mut spans: Vec<VoiceSpan> = Vec::new();
    let mut hasher = Xxh3::new();
    for (tick, frame) in (start_tick..).zip(frames) {
        for (track, voice) in list_voices(&frame.tracks).filter(|(_, voice)| voice.volume > 0) {
            let level = match voice.role {
                TrackRole::Music => frame.tracks.music_level,
                TrackRole::Effect => frame.tracks.effects_level,
            };
            let values = [
                (tick - start_tick) as u64,
                voice.info.id,
                u64::from(voice.role == TrackRole::Music),
                voice.is_looped.into(),
                get_sample_index(&voice),
                voice.volume.into(),
                voice.pan as u64,
                voice.pitch.into(),
                level.into(),
            ];
            hasher.update(values.map(u64::to_le_bytes).as_flattened());
            match spans.iter_mut().find(|span| span.first.is_same_voice(&voice)) {
                Some(span) => span.last = voice,
                None => spans.push(VoiceSpan { track, first_tick: tick, first: voice, last: voice }),
            }
        }
    }
    let mut columns: Vec<String> = spans.iter().map(|span| format_span(span, start_tick)).collect();
    if !columns.is_empty() {
        columns.push(format!("{:08x}", hasher.digest() as u32));
    }
    columns
}

/// Returns the offset of `voice` in its file, in samples.
fn get_sample_index(voice: &TrackVoice) -> u64 {
    if voice.is_looped { voice.info.wrap_index(voice.played_count).1.into() } else { voice.played_count }
}

/// Formats `span`, as in `effect "boom.wav" #1a2b3c4d at 0 from tick 75 pan -40`. `start_tick` is the line's.
fn format_span(span: &VoiceSpan, start_tick: usize) -> String {
    let VoiceSpan { track, first_tick, first, last } = span;
    let role = if first.role == TrackRole::Music { "music" } else { "effect" };
    let offset_ticks = first.info.get_tick_at(get_sample_index(first) as u32);
    let mut text = format!("{role} {:?} #{:08x} at {offset_ticks}", track.name, first.info.id as u32);
    if *first_tick != start_tick {
        text += &format!(" from tick {first_tick}");
    }
    let volumes = [first, last].map(|voice| i32::from(voice.volume / (TrackVoice::FULL_VOLUME / 100)));
    let pans = [first, last].map(|voice| i32::from(voice.pan));
    let pitches = [first, last].map(|voice| i32::from(voice.pitch));
    for (name, [from, to], default) in [("volume", volumes, 100), ("pan", pans, 0), ("pitch", pitches, 100)] {
        if from != to {
            text += &format!(" {name} {from}..{to}");
        } else if from != default {
            text += &format!(" {name} {from}");
        }
    }
    text
}
