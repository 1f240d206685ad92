//! Describes a track, and decodes it to a stereo WAV at its own sample rate and level.

use std::io::Cursor;
use std::iter::{once, repeat_n};
use std::ops::Range;

use hound::{SampleFormat, WavSpec, WavWriter};
use oxcade_audio::decoder::open_decoder;
use oxcade_core::{Problem, TICKS_PER_SECOND};
use oxcade_import::AudioFormat;
use oxcade_import::track::TrackFile;

/// The most samples in the output, which keeps a WAV below 1 GB.
const MAX_SAMPLE_COUNT: u64 = 250_000_000;
/// The number of samples that are decoded at a time.
const CHUNK_LENGTH: usize = 4096;

/// Returns one line for each property of `track`, which was imported from a file in `format`.
pub(super) fn describe_track(track: &TrackFile, format: AudioFormat) -> String {
    let &TrackFile { sample_rate, sample_count, .. } = track;
    let to_seconds = |index: u32| f64::from(index) / f64::from(sample_rate);
    let tick_count = (u64::from(sample_count) * TICKS_PER_SECOND as u64).div_ceil(sample_rate.into());
    let loop_text = match track.loop_range {
        Some(Range { start, end }) => {
            format!("{:.3} s to {:.3} s, samples {start} to {end}", to_seconds(start), to_seconds(end))
        }
        None => "the whole track".into(),
    };
    let beat_text = match track.beats[..] {
        [] => "none".into(),
        [first] => format!("1, at {:.3} s", to_seconds(first)),
        [first, .., last] => {
            let count = track.beats.len();
            let bpm = 60.0 * (count - 1) as f64 / to_seconds(last - first);
            format!("{count}, from {:.3} s, at an average of {bpm:.2} BPM", to_seconds(first))
        }
    };
    [
        format!("format  {}, {} bytes in a game", format.name(), track.data.len()),
        format!("length  {:.3} s, {tick_count} ticks, {sample_count} samples", to_seconds(sample_count)),
        format!("rate    {sample_rate} Hz"),
        format!("loop    {loop_text}"),
        format!("beats   {beat_text}"),
    ]
    .join("\n")
}

/// Returns the ranges of samples that [`render_track`] writes.
fn list_ranges(track: &TrackFile, loop_count: Option<u16>) -> Vec<Range<u32>> {
    let Some(loop_count) = loop_count else { return once(0..track.sample_count).collect() };
    let Range { start, end } = track.get_loop_range();
    let repeat = [end..end + track.loop_tail_count, start + track.loop_tail_count..end];
    once(0..end).chain(repeat_n(repeat, usize::from(loop_count) - 1).flatten()).collect()
}

/// Encodes `track` as a WAV: its intro and `loop_count` passes of its loop, or else the whole file once.
pub(super) fn render_track(track: TrackFile, loop_count: Option<u16>) -> Result<Vec<u8>, Problem> {
    let ranges = list_ranges(&track, loop_count);
    let sample_count: u64 = ranges.iter().map(|range| range.len() as u64).sum();
    if sample_count > MAX_SAMPLE_COUNT {
        return Err(Problem::new(format!("the WAV would have {sample_count} samples"))
            .hint(format!("the limit is {MAX_SAMPLE_COUNT}: use a shorter file, a lower rate or fewer --loops")));
    }
    let mut decoder = open_decoder(track.format, track.data.leak())?;
    let to_problem = |error| Problem::new(format!("cannot encode the WAV: {error}"));
    let spec =
        WavSpec { channels: 2, sample_rate: track.sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut wav = WavWriter::new(&mut bytes, spec).map_err(to_problem)?;
    let mut buffer = [[0; 2]; CHUNK_LENGTH];
    for range in ranges {
        for start in range.clone().step_by(CHUNK_LENGTH) {
            let samples = &mut buffer[..CHUNK_LENGTH.min((range.end - start) as usize)];
            decoder.read_samples(start, samples)?;
            let mut writer = wav.get_i16_writer(2 * samples.len() as u32);
            for &value in samples.as_flattened() {
                writer.write_sample(value);
            }
            writer.flush().map_err(to_problem)?;
        }
    }
    wav.finalize().map_err(to_problem)?;
    Ok(bytes.into_inner())
}
