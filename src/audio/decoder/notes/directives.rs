//! The comment lines that give note text its beats and its loop as a track.
//!
//! | Line | Meaning |
//! |---|---|
//! | `; @tempo 120` | Beats per minute. The first beat is at tick 0. |
//! | `; @tempo 120*32 90` | 32 beats at 120, then 90. The list can continue on later lines, and its last tempo lasts. |
//! | `; @loop 480` | The loop starts at tick 480. |
//! | `; @loop 480 2400` | It also ends at tick 2400. |

use std::ops::Range;

use oxcade_core::{Problem, TICKS_PER_SECOND};

/// The highest tempo, in beats per minute, which is one beat per tick.
const TICKS_PER_MINUTE: f64 = TICKS_PER_SECOND as f64 * 60.0;

/// The beats and the loop of note text.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Directives {
    /// The tick of each beat, in ascending order.
    pub beat_ticks: Vec<u32>,
    /// The ticks of the loop.
    pub loop_ticks: Option<Range<u32>>,
}

/// Consecutive beats of equal length.
struct TempoSpan {
    beats_per_minute: f64,
    beat_count: Option<u32>,
}

impl Directives {
    /// Parses the directives of `text`, whose longest channel lasts `tick_count` ticks.
    pub fn parse(text: &str, tick_count: u32) -> Result<Self, Problem> {
        let mut spans = Vec::new();
        let mut loop_ticks = None;
        for (line_index, line) in text.lines().enumerate() {
            let Some(comment) = line.trim_start().strip_prefix(';') else { continue };
            let words: Vec<&str> = comment.split_whitespace().take_while(|word| !word.starts_with(';')).collect();
            let result = match words[..] {
                ["@tempo", ref arguments @ ..] => parse_tempo(arguments, &mut spans),
                ["@loop", ..] if loop_ticks.is_some() => Err(Problem::new("the text already has a @loop")),
                ["@loop", ref arguments @ ..] => {
                    parse_loop(arguments, tick_count).map(|ticks| loop_ticks = Some(ticks))
                }
                _ => Ok(()),
            };
            result.map_err(|problem| problem.at_line(line_index + 1))?;
        }
        Ok(Self { beat_ticks: list_beat_ticks(&spans, tick_count), loop_ticks })
    }
}

/// Appends the `arguments` of one `@tempo` line to `spans`.
fn parse_tempo(arguments: &[&str], spans: &mut Vec<TempoSpan>) -> Result<(), Problem> {
    const HINT: &str = "write '; @tempo 120', or '; @tempo 120*32 90' for a change after 32 beats";
    if arguments.is_empty() {
        return Err(Problem::new("@tempo has no value").hint(HINT));
    }
    for argument in arguments {
        if spans.last().is_some_and(|span| span.beat_count.is_none()) {
            let message = format!("the tempo before {} has no beat count", Problem::quote(argument));
            return Err(Problem::new(message).hint(HINT));
        }
        spans.push(parse_tempo_span(argument).ok_or_else(|| {
            let message = format!("{} is not a tempo above 0 and up to {TICKS_PER_MINUTE}", Problem::quote(argument));
            Problem::new(message).hint(HINT)
        })?);
    }
    Ok(())
}

fn parse_tempo_span(argument: &str) -> Option<TempoSpan> {
    let (tempo, beat_count) = match argument.split_once('*') {
        Some((tempo, count)) => (tempo, Some(count.parse().ok()?)),
        None => (argument, None),
    };
    let beats_per_minute = tempo.parse().ok().filter(|&tempo| tempo > 0.0 && tempo <= TICKS_PER_MINUTE)?;
    Some(TempoSpan { beats_per_minute, beat_count })
}

fn parse_loop(arguments: &[&str], tick_count: u32) -> Result<Range<u32>, Problem> {
    let ticks = match arguments.iter().map(|argument| argument.parse().ok()).collect::<Vec<_>>()[..] {
        [Some(start)] => start..tick_count,
        [Some(start), Some(end)] => start..end,
        _ => return Err(Problem::new("@loop needs a start tick, and an optional end tick").hint("write '; @loop 480'")),
    };
    if ticks.is_empty() || ticks.end > tick_count {
        let message = format!("the loop from tick {} to {} is empty or past the end", ticks.start, ticks.end);
        return Err(Problem::new(message).hint(format!("the longest channel lasts {tick_count} ticks")));
    }
    Ok(ticks)
}

/// Returns the nearest tick to each beat before `tick_count`. Rounding errors do not accumulate.
fn list_beat_ticks(spans: &[TempoSpan], tick_count: u32) -> Vec<u32> {
    let mut beat_ticks = Vec::new();
    let mut span_start = 0.0;
    for (index, span) in spans.iter().enumerate() {
        let beat_count = span.beat_count.filter(|_| index + 1 < spans.len()).unwrap_or(u32::MAX);
        let get_time = |beat: u32| span_start + f64::from(beat) * TICKS_PER_MINUTE / span.beats_per_minute;
        let ticks = (0..beat_count).map(|beat| get_time(beat).round() as u32);
        beat_ticks.extend(ticks.take_while(|&tick| tick < tick_count));
        span_start = get_time(beat_count);
    }
    beat_ticks
}
