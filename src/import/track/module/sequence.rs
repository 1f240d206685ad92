//! Follows a module's order list, jumps and pattern loops until a row repeats, and records the rows that are played.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use oxcade_audio::decoder::module::{Cell, ModuleFormat, Row, RowTiming, SAMPLE_RATE};
use oxcade_core::runtime_api::RowStart;

use super::commands::{Command, EffectMemory};
use super::source::{DEFAULT_PATTERN_LENGTH, Order, Slot, Source};
use super::{it_commands, xm_commands};

const MAX_MINUTES: u32 = 30;
/// The most rows in one pass, which bounds the time of an import.
const MAX_ROW_COUNT: usize = 100_000;

/// A row of the song.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    order: usize,
    row: usize,
}

/// The commands of one row that affect the whole song.
#[derive(Default)]
struct RowFlow {
    jump_order: Option<usize>,
    break_row: Option<usize>,
    loop_row: Option<usize>,
    repeat_count: Option<u8>,
    extra_tick_count: u16,
    tempo_slide: i8,
    is_song_end: bool,
}

/// Gives each distinct value an index.
struct Interner<T>(HashMap<T, u32>);

impl<T: Eq + Hash> Interner<T> {
    fn intern(&mut self, value: T) -> u32 {
        let next_index = self.0.len() as u32;
        *self.0.entry(value).or_insert(next_index)
    }

    fn into_values(self) -> Vec<T> {
        let mut entries: Vec<(T, u32)> = self.0.into_iter().collect();
        entries.sort_by_key(|(_, index)| *index);
        entries.into_iter().map(|(value, _)| value).collect()
    }
}

/// Fills in the cells, rows and sequence of `source`'s song, and returns the start of each row of one pass.
pub(super) fn unroll_song(source: &mut Source) -> Result<Vec<RowStart>, String> {
    let mut walker = Walker::new(source);
    let mut position = walker.find_pattern(0).ok_or("the module's order list has no pattern")?;
    let mut visited = HashMap::new();
    let mut rows = Interner(HashMap::new());
    let mut sequence = Vec::new();
    let mut row_starts = Vec::new();
    let mut sample_index = 0;
    let loop_index = loop {
        if let Some(index) = visited.insert((position, walker.loop_counts.clone()), sequence.len()) {
            break index;
        }
        let (row, flow) = walker.read_row(position);
        row_starts.push(RowStart { sample_index, order: position.order as u16, row: position.row as u16 });
        sample_index += row.timing.count_samples();
        sequence.push(rows.intern(row));
        if sample_index > MAX_MINUTES * 60 * SAMPLE_RATE {
            return Err(format!("the module is longer than the limit of {MAX_MINUTES} minutes"));
        }
        if sequence.len() > MAX_ROW_COUNT {
            return Err(format!("the module plays more than the limit of {MAX_ROW_COUNT} rows"));
        }
        match walker.find_next_position(position, &flow) {
            Some(next_position) => position = next_position,
            None => break 0,
        }
    };

    let Walker { cells, unsupported_names, .. } = walker;
    for name in unsupported_names {
        source.add_warning(format!("{name} are not played"));
    }
    warn_of_unplayed_orders(source, &row_starts);
    let song = &mut source.song;
    song.cells = cells.into_values();
    song.rows = rows.into_values();
    song.sequence = sequence;
    song.loop_index = loop_index;
    let last_channels = song.rows.iter().filter_map(|row| row.cells.last());
    song.channels.truncate(last_channels.map(|&(channel, _)| usize::from(channel) + 1).max().unwrap_or(0));
    Ok(row_starts)
}

fn warn_of_unplayed_orders(source: &mut Source, row_starts: &[RowStart]) {
    let played_orders: BTreeSet<usize> = row_starts.iter().map(|row| row.order.into()).collect();
    let has_notes = |order: &Order| match *order {
        Order::Pattern(index) => source.patterns.get(index).is_some_and(|rows| rows.iter().any(|row| !row.is_empty())),
        Order::Separator | Order::End => false,
    };
    let mut orders = source.orders.iter().enumerate();
    if let Some((index, _)) = orders.find(|(index, order)| !played_orders.contains(index) && has_notes(order)) {
        source.add_warning(format!("order {index} is never reached: only the song that starts at order 0 is played"));
    }
}

/// The state that carries over from one row to the next.
struct Walker<'a> {
    source: &'a Source,
    speed: u16,
    tempo: u16,
    /// For each channel: its effects' memory, the first row of its pattern loop, and that loop's remaining repeats.
    memories: Vec<EffectMemory>,
    loop_rows: Vec<usize>,
    loop_counts: Vec<u8>,
    cells: Interner<Cell>,
    unsupported_names: BTreeSet<&'static str>,
}

impl<'a> Walker<'a> {
    fn new(source: &'a Source) -> Self {
        let channel_count = source.song.channels.len();
        Self {
            source,
            speed: source.speed,
            tempo: source.tempo,
            memories: vec![EffectMemory::default(); channel_count],
            loop_rows: vec![0; channel_count],
            loop_counts: vec![0; channel_count],
            cells: Interner(HashMap::new()),
            unsupported_names: BTreeSet::new(),
        }
    }

    /// Returns the first row of the first pattern from `order` on, or `None` at the end of the order list.
    fn find_pattern(&self, order: usize) -> Option<Position> {
        let mut entries = self.source.orders.iter().enumerate().skip(order);
        let (order, entry) = entries.find(|(_, entry)| **entry != Order::Separator)?;
        (*entry != Order::End).then_some(Position { order, row: 0 })
    }

    /// Returns the rows of the pattern at `order`, unless the file does not store it.
    fn get_pattern(&self, order: usize) -> Option<&'a Vec<Vec<Slot>>> {
        let Order::Pattern(index) = self.source.orders[order] else { return None };
        self.source.patterns.get(index)
    }

    fn count_rows(&self, order: usize) -> usize {
        self.get_pattern(order).map_or(DEFAULT_PATTERN_LENGTH, Vec::len)
    }

    fn read_row(&mut self, position: Position) -> (Row, RowFlow) {
        let mut flow = RowFlow::default();
        let mut cells = Vec::new();
        for &slot in self.get_pattern(position.order).map_or(&[][..], |rows| &rows[position.row]) {
            let memory = &mut self.memories[usize::from(slot.channel)];
            let commands = match self.source.song.format {
                format @ (ModuleFormat::Mod | ModuleFormat::Xm) => xm_commands::translate_slot(format, memory, slot),
                ModuleFormat::S3m | ModuleFormat::It => it_commands::translate_slot(self.source, memory, slot),
            };
            let is_muted = self.source.muted_channels.contains(&slot.channel);
            // Scream Tracker also ignores the effects of a muted channel.
            if is_muted && self.source.song.format == ModuleFormat::S3m {
                continue;
            }
            let mut cell =
                Cell { note: slot.note.filter(|_| !is_muted), instrument: slot.instrument, ..Cell::default() };
            for command in commands {
                self.run_command(command, (slot.channel.into(), position.row), &mut cell, &mut flow);
            }
            if cell != Cell::default() {
                cells.push((slot.channel, self.cells.intern(cell)));
            }
        }
        let tick_count = (self.speed + flow.extra_tick_count) * (1 + u16::from(flow.repeat_count.unwrap_or(0)));
        let timing = RowTiming { speed: self.speed, tick_count, tempo: self.tempo, tempo_slide: flow.tempo_slide };
        self.tempo = timing.get_tempo(tick_count - 1);
        (Row { timing, cells }, flow)
    }

    fn run_command(&mut self, command: Command, (channel, row): (usize, usize), cell: &mut Cell, flow: &mut RowFlow) {
        let is_mod_or_xm = matches!(self.source.song.format, ModuleFormat::Mod | ModuleFormat::Xm);
        // Scream Tracker has one pattern loop for all channels.
        let loop_index = if self.source.song.format == ModuleFormat::S3m { 0 } else { channel };
        match command {
            Command::Play(effect) => cell.effects.push(effect),
            Command::DelayCell(tick) => cell.delay = tick,
            Command::SetSpeed(speed) => self.speed = speed.into(),
            Command::SetTempo(tempo) => self.tempo = tempo.into(),
            Command::SlideTempo(change) => flow.tempo_slide = flow.tempo_slide.saturating_add(change),
            Command::JumpToOrder(order) => {
                flow.jump_order = Some(order.into());
                flow.break_row = flow.break_row.filter(|_| !is_mod_or_xm);
            }
            Command::BreakToRow(row) => flow.break_row = Some(row.into()),
            Command::MarkLoopStart => self.loop_rows[loop_index] = row,
            Command::RepeatLoop(count) => {
                let remaining_count = &mut self.loop_counts[loop_index];
                *remaining_count = remaining_count.checked_sub(1).unwrap_or(count);
                if *remaining_count > 0 {
                    flow.loop_row = Some(self.loop_rows[loop_index]);
                } else if !is_mod_or_xm {
                    self.loop_rows[loop_index] = row + 1;
                }
            }
            Command::RepeatRow(count) if is_mod_or_xm || flow.repeat_count.is_none() => flow.repeat_count = Some(count),
            Command::RepeatRow(_) => {}
            Command::ExtendRow(tick_count) => flow.extra_tick_count += u16::from(tick_count),
            Command::EndSong => flow.is_song_end = true,
            Command::Unsupported(name) => {
                self.unsupported_names.insert(name);
            }
        }
    }

    /// Returns the row that follows the one at `position` with `flow`, or `None` if the song stops.
    fn find_next_position(&mut self, position: Position, flow: &RowFlow) -> Option<Position> {
        if flow.is_song_end {
            return None;
        }
        let is_jump = flow.jump_order.is_some() || flow.break_row.is_some();
        // In Impulse Tracker and Scream Tracker, a break waits for a pattern loop to end.
        let is_mod_or_xm = matches!(self.source.song.format, ModuleFormat::Mod | ModuleFormat::Xm);
        let is_break_deferred = flow.loop_row.is_some() && flow.jump_order.is_none() && !is_mod_or_xm;
        let row = flow.loop_row.unwrap_or(position.row + 1);
        if (!is_jump || is_break_deferred) && row < self.count_rows(position.order) {
            return Some(Position { row, ..position });
        }
        self.loop_rows.fill(0);
        self.loop_counts.fill(0);
        let candidates = [flow.jump_order.unwrap_or(position.order + 1), self.source.restart_order, 0];
        let Position { order, .. } = candidates.into_iter().find_map(|order| self.find_pattern(order))?;
        Some(Position { order, row: flow.break_row.filter(|&row| row < self.count_rows(order)).unwrap_or(0) })
    }
}
