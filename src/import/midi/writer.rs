//! Formats one channel's bars as note text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use super::bars::{Bar, Segment, Symbol};
use super::instrument::{Instrument, Wave};
use super::tracks::TrackReport;
use crate::{Error, Result};

/// Note text's limit on the notes and rests of one channel.
const MAX_NOTE_COUNT: usize = 20_000;
/// Note text's limit on the number after `*` or `]`.
const MAX_MULTIPLIER: u32 = 999;
const BARS_PER_LINE: usize = 4;
/// The length in bytes beyond which a line takes no further bar.
const MAX_LINE_LENGTH: usize = 108;
const SHARP_NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
const FLAT_NAMES: [&str; 12] = ["c", "db", "d", "eb", "e", "f", "gb", "g", "ab", "a", "bb", "b"];

/// Returns an error if `bars` exceed the length of a channel of note text.
pub(super) fn check_note_count(path: &Path, channel_number: usize, bars: &[Bar]) -> Result<()> {
    let note_count = bars.iter().flatten().filter(|segment| segment.symbol != Symbol::Tie).count();
    if note_count > MAX_NOTE_COUNT {
        let message = format!(
            "chip channel {channel_number} needs {note_count} notes and rests, and the limit is {MAX_NOTE_COUNT}"
        );
        return Err(Error::new(path, message).hint("select fewer tracks, or split the file"));
    }
    Ok(())
}

/// Returns a comment for each of `tracks` that plays on the channel, and the line that selects the channel.
pub(super) fn write_channel_heading(channel_number: usize, tracks: &BTreeMap<usize, TrackReport>) -> String {
    let mut text = String::from("\n");
    for track in tracks.values().filter(|track| track.channels.contains(&channel_number)) {
        text += &format!("; Track {}: {}\n", track.number, track.name);
    }
    text + &format!("{channel_number}:\n")
}

/// Returns `bars` as lines that each end with the number of their first bar.
pub(super) fn write_bars(bars: &[Bar], prefers_flats: bool) -> String {
    let mut writer = SegmentWriter::new(if prefers_flats { FLAT_NAMES } else { SHARP_NAMES });
    let mut lines: Vec<(usize, String)> = Vec::new();
    let mut bar_index = 0;
    while bar_index < bars.len() {
        let (bar_count, repeat_count) = find_repeat(&bars[bar_index..]);
        let mut bar_texts: Vec<String> =
            bars[bar_index..][..bar_count].iter().map(|bar| writer.write_bar(bar)).collect();
        if repeat_count > 1 {
            bar_texts[0].insert(0, '[');
            bar_texts[bar_count - 1] += &format!("]{repeat_count}");
        }
        for (index, bar_text) in (bar_index..).zip(bar_texts) {
            match lines.last_mut() {
                Some((first_index, line))
                    if *first_index / BARS_PER_LINE == index / BARS_PER_LINE
                        && line.len() + bar_text.len() <= MAX_LINE_LENGTH =>
                {
                    *line += &format!(" {bar_text} |");
                }
                _ => lines.push((index, format!("{bar_text} |"))),
            }
        }
        bar_index += bar_count * repeat_count;
    }
    lines.iter().map(|(first_index, line)| format!("{line} ; bar {}\n", first_index + 1)).collect()
}

/// Returns the length of the phrase at the start of `bars` whose repeat saves the most bars, and its repeat count.
fn find_repeat(bars: &[Bar]) -> (usize, usize) {
    // A tie after an opening bracket is not repeated.
    if bars[0][0].symbol == Symbol::Tie {
        return (1, 1);
    }
    let repeats = [1, 2, 4, 8].into_iter().filter(|&bar_count| bar_count <= bars.len()).map(|bar_count| {
        let phrases = bars.chunks(bar_count).take(MAX_MULTIPLIER as usize);
        (bar_count, phrases.take_while(|&phrase| phrase == &bars[..bar_count]).count())
    });
    repeats.min_by_key(|(bar_count, repeat_count)| Reverse(bar_count * (repeat_count - 1))).unwrap_or((1, 1))
}

/// Writes segments, with each setting only where it changes.
struct SegmentWriter {
    note_names: [&'static str; 12],
    wave_name: &'static str,
    /// The current value of each setting. `step` and `vol` are absent at first, so that they are always stated.
    settings: BTreeMap<&'static str, u32>,
    tokens: Vec<String>,
}

impl SegmentWriter {
    fn new(note_names: [&'static str; 12]) -> Self {
        let settings = BTreeMap::from([("duty", 50), ("attack", 0), ("decay", 0), ("sustain", 0), ("vibrato", 0)]);
        Self { note_names, wave_name: "", settings, tokens: Vec::new() }
    }

    fn write_bar(&mut self, bar: &Bar) -> String {
        for segment in bar {
            self.write_segment(segment);
        }
        std::mem::take(&mut self.tokens).join(" ")
    }

    fn write_segment(&mut self, segment: &Segment) {
        self.write_setting("step", segment.step);
        let mut name = match segment.symbol {
            Symbol::Note { key, volume, instrument } => {
                self.write_instrument(instrument);
                self.write_setting("vol", volume.into());
                format!("{}{}", self.note_names[usize::from(key % 12)], key / 12 - 1)
            }
            Symbol::Rest => ".".into(),
            Symbol::Tie => "-".into(),
        };
        let mut remaining_steps = segment.tick_count / segment.step;
        while remaining_steps > 0 {
            let step_count = remaining_steps.min(MAX_MULTIPLIER);
            self.tokens.push(if step_count == 1 { name } else { format!("{name}*{step_count}") });
            name = "-".into();
            remaining_steps -= step_count;
        }
    }

    fn write_instrument(&mut self, instrument: Instrument) {
        let wave_name = match instrument.wave {
            Wave::Pulse(_) => "pulse",
            Wave::Triangle => "triangle",
            Wave::Noise => "noise",
        };
        if wave_name != self.wave_name {
            self.wave_name = wave_name;
            self.tokens.push(wave_name.into());
        }
        if let Wave::Pulse(duty) = instrument.wave {
            self.write_setting("duty", duty.into());
        }
        self.write_setting("attack", instrument.attack.into());
        self.write_setting("decay", instrument.decay.into());
        if instrument.decay > 0 {
            self.write_setting("sustain", instrument.sustain.into());
        }
        self.write_setting("vibrato", instrument.vibrato.into());
    }

    fn write_setting(&mut self, name: &'static str, value: u32) {
        if self.settings.insert(name, value) != Some(value) {
            self.tokens.push(format!("{name}={value}"));
        }
    }
}
