//! Writes the `; @tempo` and `; @loop` lines, which `oxcade_audio::decoder::notes::Directives` reads.

use std::ops::Range;

use super::meter::Meter;
use super::performance::Performance;
use super::tempo_map::{TICKS_PER_SECOND, round_to_tick};

const TICKS_PER_MINUTE: f64 = 60.0 * TICKS_PER_SECOND;
const TEMPOS_PER_LINE: usize = 10;
/// The largest error of a beat's time, in ticks, that rounding a tempo may leave for the next tempo to correct.
const MAX_TIME_ERROR: f64 = 0.05;
const MAX_DECIMAL_COUNT: usize = 6;

/// Returns the loop that the markers of `performance` define. An empty one adds a message to `warnings`.
pub(super) fn resolve_loop(
    performance: &Performance,
    tick_count: u32,
    warnings: &mut Vec<String>,
) -> Option<Range<u32>> {
    let ticks = performance.loop_start.unwrap_or(0)..performance.loop_end.unwrap_or(tick_count);
    if ticks.is_empty() {
        warnings.push(format!("the loop from tick {} to {} is empty, so it is ignored", ticks.start, ticks.end));
    }
    (!ticks.is_empty() && ticks != (0..tick_count)).then_some(ticks)
}

pub(super) fn write_directives(meter: &Meter, loop_ticks: Option<Range<u32>>) -> String {
    let mut text = String::new();
    for tempos in format_tempos(&meter.beat_times).chunks(TEMPOS_PER_LINE) {
        text += &format!("; @tempo {}\n", tempos.join(" "));
    }
    match loop_ticks {
        Some(Range { start, end }) if end == meter.tick_count => text + &format!("; @loop {start}\n"),
        Some(Range { start, end }) => text + &format!("; @loop {start} {end}\n"),
        None => text,
    }
}

/// Returns a word such as `120*32` for each run of equal beats. Each tempo has the fewest decimals that put every beat
/// on the same tick as a note at that time.
fn format_tempos(beat_times: &[f64]) -> Vec<String> {
    let beats: Vec<[f64; 2]> = beat_times.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    let mut words = Vec::new();
    // The time at which a reader of the words so far starts the next run.
    let mut run_start = 0.0;
    let mut runs = beats.chunk_by(|a, b| ((a[1] - a[0]) - (b[1] - b[0])).abs() < 1e-6).peekable();
    while let Some(run) = runs.next() {
        let run_end = run[run.len() - 1][1];
        let is_last = runs.peek().is_none();
        let get_time = |beat: usize, tempo: f64| run_start + beat as f64 * TICKS_PER_MINUTE / tempo;
        let is_accurate = |&tempo: &f64| {
            (is_last || (get_time(run.len(), tempo) - run_end).abs() <= MAX_TIME_ERROR)
                && (1..).zip(run).all(|(beat, &[_, end])| get_time(beat, tempo).round() as u32 == round_to_tick(end))
        };
        let exact_tempo = run.len() as f64 * TICKS_PER_MINUTE / (run_end - run_start);
        // A slightly lower tempo moves a beat that is halfway between two ticks to the later one.
        let candidates = (0..=MAX_DECIMAL_COUNT).flat_map(|decimal_count| {
            let scale = f64::from(10_u32.pow(decimal_count as u32));
            [(exact_tempo * scale).round() / scale, ((exact_tempo * scale).ceil() - 1.0) / scale]
        });
        let tempo = candidates.filter(|&tempo| tempo > 0.0).find(is_accurate).unwrap_or(exact_tempo);
        words.push(if is_last { tempo.to_string() } else { format!("{tempo}*{}", run.len()) });
        run_start = get_time(run.len(), tempo);
    }
    words
}
