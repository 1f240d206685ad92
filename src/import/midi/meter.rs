//! Computes the length of a piece, and its bars and beats, from the time signatures and the tempo map.

use std::path::Path;

use midly::{MetaMessage, TrackEventKind};

use super::performance::Performance;
use super::sequence::Sequence;
use super::tempo_map::{TICKS_PER_SECOND, round_to_tick};
use crate::{Error, Result};

const MAX_MINUTES: u32 = 30;
const TICKS_PER_MINUTE: u32 = 60 * TICKS_PER_SECOND as u32;
const MAX_BEAT_COUNT: usize = 100_000;
/// The shortest beat, in ticks. Shorter ones are merged.
const MIN_BEAT_TICKS: f64 = 2.0;
/// The longest silence that is kept after the last note, in ticks.
const MAX_FINAL_SILENCE: u32 = 10 * TICKS_PER_SECOND as u32;
/// The number of ticks by which the last note can cross a bar line without adding a bar.
const MAX_OVERHANG: u32 = 3;

pub(super) struct Meter {
    /// The length of the piece, which is the same for any choice of tracks.
    pub(super) tick_count: u32,
    /// The first tick of each bar, and then `tick_count`.
    pub(super) bar_ticks: Vec<u32>,
    /// The time of each beat. Only the last is at or after `tick_count`.
    pub(super) beat_times: Vec<f64>,
}

/// A time signature. Positions and lengths are in quarter notes.
#[derive(Clone, Copy)]
struct TimeSignature {
    start: f64,
    beat_length: f64,
    beats_per_bar: u32,
}

impl TimeSignature {
    fn new(start: f64, numerator: u8, denominator_exponent: u8) -> Self {
        // In compound time, such as 6/8, a beat is three units long.
        let is_compound = numerator > 3 && numerator.is_multiple_of(3) && denominator_exponent >= 3;
        let units_per_beat = if is_compound { 3 } else { 1 };
        let beat_length = f64::from(4 * units_per_beat) / f64::from(1 << denominator_exponent);
        Self { start, beat_length, beats_per_bar: u32::from(numerator) / units_per_beat }
    }
}

impl Meter {
    pub(super) fn new(path: &Path, sequence: &Sequence, performance: &Performance) -> Result<Self> {
        let note_ends = performance
            .notes
            .iter()
            .map(|note| note.release.saturating_sub(MAX_OVERHANG).max(note.start.saturating_add(1)));
        let min_tick_count = note_ends.chain(performance.loop_end).max().unwrap_or(1);
        if min_tick_count > MAX_MINUTES * TICKS_PER_MINUTE {
            let minutes = min_tick_count.div_ceil(TICKS_PER_MINUTE);
            let message = format!("the MIDI file lasts {minutes} minutes, and the limit is {MAX_MINUTES}");
            return Err(Error::new(path, message).hint("split it"));
        }
        let max_tick_count = min_tick_count + MAX_FINAL_SILENCE;
        let (mut bar_ticks, mut beat_times) = list_bars_and_beats(path, sequence, max_tick_count)?;

        // The piece ends on a bar line, so that it loops in time. Silent bars count if the file's tracks include them.
        let file_end = sequence.events.last().map_or(0, |event| round_to_tick(event.time));
        let file_end = if file_end <= max_tick_count { file_end } else { 0 };
        let next_bar_tick = bar_ticks.iter().copied().find(|&tick| tick >= min_tick_count);
        let last_bar_tick = bar_ticks.iter().copied().rfind(|&tick| tick <= file_end);
        let tick_count = next_bar_tick.unwrap_or(min_tick_count + MAX_OVERHANG).max(last_bar_tick.unwrap_or(0));

        bar_ticks.retain(|&tick| tick < tick_count);
        bar_ticks.push(tick_count);
        beat_times.truncate(beat_times.partition_point(|&time| round_to_tick(time) < tick_count) + 1);
        Ok(Self { tick_count, bar_ticks, beat_times })
    }

    /// Returns the 1-based number of the bar that contains `tick`.
    pub(super) fn get_bar_number(&self, tick: u32) -> usize {
        self.bar_ticks.partition_point(|&start| start <= tick)
    }
}

fn list_time_signatures(sequence: &Sequence) -> Vec<TimeSignature> {
    let mut signatures = vec![TimeSignature::new(0.0, 4, 2)];
    let mut current_fraction = (4, 2);
    for event in &sequence.events {
        if let TrackEventKind::Meta(MetaMessage::TimeSignature(numerator @ 1.., exponent @ ..=6, ..)) = event.kind
            && (numerator, exponent) != current_fraction
        {
            current_fraction = (numerator, exponent);
            signatures.push(TimeSignature::new(sequence.tempo_map.to_quarters(event.time), numerator, exponent));
        }
    }
    signatures
}

/// Returns the tick of each bar up to `max_tick`, and the time of each beat up to the first one after it.
fn list_bars_and_beats(path: &Path, sequence: &Sequence, max_tick: u32) -> Result<(Vec<u32>, Vec<f64>)> {
    let signatures = list_time_signatures(sequence);
    let beats = signatures.iter().enumerate().flat_map(|(index, &signature)| {
        let end = signatures.get(index + 1).map_or(f64::INFINITY, |next| next.start - 1e-6);
        let positions = (0..).map(move |beat: u32| signature.start + f64::from(beat) * signature.beat_length);
        positions.take_while(move |&position| position < end).zip((0..signature.beats_per_bar).cycle())
    });
    let mut bar_ticks = vec![0];
    let mut beat_times = vec![0.0];
    for (position, index_in_bar) in beats.take(MAX_BEAT_COUNT) {
        let time = sequence.tempo_map.to_time(position);
        let tick = round_to_tick(time);
        if tick > max_tick {
            beat_times.push(time.max(beat_times[beat_times.len() - 1] + MIN_BEAT_TICKS));
            return Ok((bar_ticks, beat_times));
        }
        if time >= beat_times[beat_times.len() - 1] + MIN_BEAT_TICKS {
            beat_times.push(time);
        }
        if index_in_bar == 0 && bar_ticks.last() != Some(&tick) {
            bar_ticks.push(tick);
        }
    }
    Err(Error::new(path, format!("the MIDI file has more than {MAX_BEAT_COUNT} beats")).hint("check its tempo"))
}
