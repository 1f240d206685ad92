//! Divides one channel's notes into bars of notes, rests and ties, and chooses the `step` of each.

use super::instrument::{Instrument, Patch};
use super::meter::Meter;
use super::note::Note;

/// The `vol` of a note that has the file's reference gain.
const REFERENCE_VOLUME: f64 = 12.0;
const MAX_VOLUME: f64 = 15.0;
/// The number of ticks by which a note's end or a bar line is moved, to avoid a rest or a tie of that length.
const TOLERANCE: u32 = 3;
const MAX_STEP: u32 = 60;
/// The cost of a change of `step` at a bar line, in characters. It is above the real length, so that changes are rare.
const STEP_CHANGE_COST: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Note {
        key: u8,
        volume: u8,
        instrument: Instrument,
    },
    Rest,
    /// The continuation of a note from the previous bar.
    Tie,
}

/// A symbol that lasts `tick_count` ticks, which is a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Segment {
    pub(super) symbol: Symbol,
    pub(super) tick_count: u32,
    pub(super) step: u32,
}

pub(super) type Bar = Vec<Segment>;

/// Returns the bars of a channel that plays `notes`. Together they last exactly as long as `meter`.
pub(super) fn build_bars(notes: &[Note], meter: &Meter, reference_gain: f64) -> Vec<Bar> {
    let bar_ticks = align_bar_lines(notes, &meter.bar_ticks);
    let find_next_bar_index = |tick: u32| bar_ticks.partition_point(|&start| start <= tick).min(bar_ticks.len() - 1);
    let mut bars = vec![Bar::new(); bar_ticks.len() - 1];
    let mut tick = 0;
    let mut append_until = |end: u32, mut symbol: Symbol| {
        while tick < end {
            let next_bar_index = find_next_bar_index(tick);
            let tick_count = end.min(bar_ticks[next_bar_index]) - tick;
            bars[next_bar_index - 1].push(Segment { symbol, tick_count, step: 1 });
            tick += tick_count;
            if symbol != Symbol::Rest {
                symbol = Symbol::Tie;
            }
        }
    };
    let mut volume = 0;
    for (index, note) in notes.iter().enumerate() {
        let Patch { instrument, key, gain } = Patch::new(note);
        let exact_volume = (REFERENCE_VOLUME * gain / reference_gain).clamp(1.0, MAX_VOLUME);
        // Hysteresis keeps small variations of velocity from changing `vol` on every note.
        if (exact_volume - f64::from(volume)).abs() >= 1.0 {
            volume = exact_volume.round() as u8;
        }
        let next_start = notes.get(index + 1).map_or(meter.tick_count, |next| next.start);
        let end = if note.is_drum() {
            // A drum decays to silence, so it needs no rest before the next bar line.
            bar_ticks[find_next_bar_index(note.start + u32::from(instrument.decay) - 1)]
        } else {
            let bar_tick = bar_ticks[find_next_bar_index(note.end.saturating_sub(TOLERANCE + 1).max(note.start))];
            if bar_tick.abs_diff(note.end) <= TOLERANCE { bar_tick } else { note.end }
        };
        let is_legato = next_start <= end.max(note.release) + TOLERANCE;
        let end = if is_legato { next_start } else { end };
        append_until(note.start, Symbol::Rest);
        append_until(end, Symbol::Note { key, volume, instrument });
    }
    append_until(meter.tick_count, Symbol::Rest);
    // A step longer than a beat would hide the rhythm.
    let beat_ticks = meter.beat_times[1].round() as u32;
    choose_steps(&mut bars, beat_ticks.clamp(1, MAX_STEP));
    bars
}

/// Moves each inner bar line to the start of a note that is played slightly early or late. This changes no timing.
fn align_bar_lines(notes: &[Note], bar_ticks: &[u32]) -> Vec<u32> {
    let mut aligned_ticks = bar_ticks.to_vec();
    for index in 1..bar_ticks.len() - 1 {
        let tick = bar_ticks[index];
        let first_index = notes.partition_point(|note| note.start + TOLERANCE < tick);
        let starts = notes[first_index..].iter().map(|note| note.start).take_while(|&start| start <= tick + TOLERANCE);
        let starts = starts.filter(|&start| aligned_ticks[index - 1] < start && start < bar_ticks[index + 1]);
        aligned_ticks[index] = starts.min_by_key(|start| start.abs_diff(tick)).unwrap_or(tick);
    }
    aligned_ticks
}

/// Sets each segment's `step`, up to `max_step`, to minimize the length of the text, by dynamic programming.
fn choose_steps(bars: &mut [Bar], max_step: u32) {
    // The lowest cost of the segments so far, for each step that the last one can have, from the largest step.
    let mut costs: Vec<(u32, u32)> = Vec::new();
    // For each segment and each of its steps, the step of the previous segment on the cheapest path.
    let mut previous_steps: Vec<[u8; MAX_STEP as usize + 1]> = Vec::new();
    let find_cheapest = |costs: &[(u32, u32)]| costs.iter().copied().min_by_key(|&(_, cost)| cost).unwrap_or((1, 0));
    for bar in bars.iter() {
        for (index, segment) in bar.iter().enumerate() {
            let (cheapest_step, cheapest_cost) = find_cheapest(&costs);
            let change = (cheapest_step, cheapest_cost + STEP_CHANGE_COST * if index == 0 { 1 } else { 2 });
            let mut links = [0; _];
            let mut next_costs = Vec::new();
            for step in (1..=max_step).rev().filter(|&step| segment.tick_count.is_multiple_of(step)) {
                let unchanged = costs.iter().copied().find(|&(other, cost)| other == step && cost <= change.1);
                let (previous_step, cost) = unchanged.unwrap_or(change);
                let suffix_length = match segment.tick_count / step {
                    1 => 0,
                    // Empty bars are written once, in a repeat.
                    _ if bar.len() == 1 && segment.symbol == Symbol::Rest => 0,
                    step_count => 2 + step_count.ilog10(),
                };
                links[step as usize] = previous_step as u8;
                next_costs.push((step, cost + suffix_length));
            }
            costs = next_costs;
            previous_steps.push(links);
        }
    }
    let mut step = find_cheapest(&costs).0;
    for (segment, links) in bars.iter_mut().flatten().rev().zip(previous_steps.iter().rev()) {
        segment.step = step;
        step = links[step as usize].into();
    }
}
