//! The loop and the beats that an author specifies for a track, in place of the file's own.

use super::TrackFile;

/// An offset from the start of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offset {
    /// A sample index, at the file's own rate.
    Samples(u32),
    /// A time, which is rounded to the nearest sample.
    Seconds(f64),
}

impl Offset {
    fn to_sample_index(self, sample_rate: u32) -> u32 {
        match self {
            Self::Samples(index) => index,
            Self::Seconds(seconds) => (seconds * f64::from(sample_rate)).round() as u32,
        }
    }
}

/// The options of a `Track` in `assets!`. `None` keeps the file's own value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrackOptions {
    /// The loop's first sample.
    pub loop_start: Option<Offset>,
    /// The offset after the loop's last sample.
    pub loop_end: Option<Offset>,
    /// The tempo, in beats per minute. It must be positive.
    pub bpm: Option<f64>,
    /// The start of beat 0.
    pub first_beat: Option<Offset>,
    /// The number or name of each MIDI track to arrange. If it is empty, all are arranged.
    pub midi_tracks: Vec<String>,
}

impl TrackOptions {
    /// Replaces the loop and the beats of `track`, or returns the message of an error.
    pub(super) fn apply_to(&self, track: &mut TrackFile) -> Result<(), String> {
        self.apply_loop(track)?;
        self.apply_beats(track)
    }

    fn apply_loop(&self, track: &mut TrackFile) -> Result<(), String> {
        if self.loop_start.is_none() && self.loop_end.is_none() {
            return Ok(());
        }
        let file_range = track.get_loop_range();
        let start = resolve_offset("loop_start", self.loop_start, track)?.unwrap_or(file_range.start);
        let end = resolve_offset("loop_end", self.loop_end, track)?.unwrap_or(file_range.end);
        if start >= end {
            return Err(format!(
                "the loop would start at sample {start} and end at sample {end}\n  \
                 `.loop_start` must be before `.loop_end`"
            ));
        }
        track.loop_range = Some(start..end);
        track.loop_tail_count = 0;
        Ok(())
    }

    fn apply_beats(&self, track: &mut TrackFile) -> Result<(), String> {
        let first_index = resolve_offset("first_beat", self.first_beat, track)?;
        if let Some(bpm) = self.bpm {
            let samples_per_minute = 60.0 * f64::from(track.sample_rate);
            let beats = (0u32..).map(|beat| (f64::from(beat) * samples_per_minute / bpm).round() as u32);
            track.beats = beats.take_while(|&index| index < track.sample_count).collect();
        }
        if let Some(first_index) = first_index {
            let &previous_index =
                track.beats.first().ok_or("the file has no beats\n  add a tempo, as in `.bpm(120)`")?;
            let beats = track.beats.iter().map(|index| index - previous_index + first_index);
            track.beats = beats.take_while(|&index| index < track.sample_count).collect();
        }
        Ok(())
    }
}

/// Converts `offset`, the argument of the option `name`, to a sample index that is at most the length of `track`.
fn resolve_offset(name: &str, offset: Option<Offset>, track: &TrackFile) -> Result<Option<u32>, String> {
    let &TrackFile { sample_rate, sample_count, .. } = track;
    match offset.map(|offset| offset.to_sample_index(sample_rate)) {
        Some(index) if index > sample_count => Err(format!(
            "`.{name}` is at sample {index}, after the end of the track\n  \
             it has {sample_count} samples at {sample_rate} Hz, which is {:.3} s",
            f64::from(sample_count) / f64::from(sample_rate)
        )),
        index => Ok(index),
    }
}
