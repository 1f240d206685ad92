//! Assigns notes to the chip channels, the most important line first. A note is never moved in time or displaced.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::lines::{Line, Role};
use super::note::Note;

const CHANNEL_COUNT: usize = 4;
const MELODY_CHANNEL: usize = 0;
const BASS_CHANNEL: usize = 2;
/// Sound effects prefer the last channel, and drums are the least harmed by an interruption.
const DRUM_CHANNEL: usize = 3;
/// The channels for accompaniment, in order of preference.
const ACCOMPANIMENT_CHANNELS: [usize; CHANNEL_COUNT] = [1, DRUM_CHANNEL, MELODY_CHANNEL, BASS_CHANNEL];

/// The shortest rest of one part, in ticks, in which another part can use its channel.
const MIN_SHARED_REST: u32 = 60;
/// The number of ticks that a note lasts at least, unless the next note of its line starts sooner.
const MIN_NOTE_TICKS: u32 = 3;
/// The number of ticks at the end of a note in which a note of another line can replace it.
const OVERLAP_TICKS: u32 = 3;
/// A note that lasts this many ticks, or half of its length, is worth keeping although it is cut short.
const MIN_SHORTENED_TICKS: u32 = 15;

/// The result of the allocation. Each note is in exactly one list.
#[derive(Default)]
pub(super) struct Allocation {
    /// The notes of each chip channel, with strictly ascending starts.
    pub(super) channels: [Vec<Note>; CHANNEL_COUNT],
    /// The notes that are omitted because a kept note has the same start and key.
    pub(super) unison_notes: Vec<Note>,
    /// The notes for which no channel is free.
    pub(super) overflow_notes: Vec<Note>,
}

pub(super) fn allocate_channels(lines: &[Line]) -> Allocation {
    let mut allocator = Allocator::default();
    let mut deferred_lines = Vec::new();
    for line in lines {
        let requests = list_requests(line);
        match line.role {
            Role::Melody => deferred_lines.push(allocator.assign_line(requests, &[MELODY_CHANNEL])),
            Role::Bass => deferred_lines.push(allocator.assign_line(requests, &[BASS_CHANNEL])),
            Role::Drums => allocator.assign_or_drop_line(requests, &[DRUM_CHANNEL]),
            Role::Accompaniment if allocator.is_octave_doubling(&line.notes) => deferred_lines.push(requests),
            Role::Accompaniment => allocator.assign_or_drop_line(requests, &ACCOMPANIMENT_CHANNELS),
        }
    }
    for requests in deferred_lines {
        allocator.assign_or_drop_line(requests, &ACCOMPANIMENT_CHANNELS);
    }
    let channels = allocator.timelines.map(|timeline| timeline.0.values().map(|request| request.note).collect());
    Allocation { channels, ..allocator.allocation }
}

/// A note that needs a channel to itself from its start until `reserved_end`.
#[derive(Clone, Copy)]
struct Request {
    note: Note,
    reserved_end: u32,
}

fn list_requests(line: &Line) -> Vec<Request> {
    let to_request = |&note: &Note| {
        let held_end = if note.is_drum() { 0 } else { note.release.min(note.end).saturating_sub(OVERLAP_TICKS) };
        let next_note = line.notes.get(line.notes.partition_point(|other| other.start <= note.start));
        let next_start = next_note.map_or(u32::MAX, |next| next.start);
        Request { note, reserved_end: held_end.max(note.start + MIN_NOTE_TICKS).min(next_start) }
    };
    line.notes.iter().map(to_request).collect()
}

/// How much of a note a channel can play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    Shortened,
    Whole,
}

/// The notes that are assigned to one channel, by start tick.
#[derive(Default)]
struct Timeline(BTreeMap<u32, Request>);

impl Timeline {
    fn get_fit(&self, request: &Request) -> Fit {
        let start = request.note.start;
        let previous = self.0.range(..=start).next_back().map(|(_, previous)| previous);
        let next = self.0.range(start + 1..).next().map(|(_, next)| next);
        let rest_start = previous.map_or(0, |previous| previous.reserved_end);
        let rest_end = next.map_or(u32::MAX, |next| next.note.start);
        if rest_start > start {
            return Fit::None;
        }
        let is_other_part = |other: &Request| other.note.get_part_id() != request.note.get_part_id();
        if previous.is_some_and(is_other_part)
            && next.is_some_and(is_other_part)
            && rest_end - rest_start < MIN_SHARED_REST
        {
            return Fit::None;
        }
        let min_length = (request.reserved_end - start).div_ceil(2).clamp(MIN_NOTE_TICKS, MIN_SHORTENED_TICKS);
        if rest_end >= request.reserved_end {
            Fit::Whole
        } else if rest_end - start >= min_length {
            Fit::Shortened
        } else {
            Fit::None
        }
    }
}

#[derive(Default)]
struct Allocator {
    timelines: [Timeline; CHANNEL_COUNT],
    /// The start and the key of each assigned note that is not a drum.
    onsets: BTreeSet<(u32, u8)>,
    allocation: Allocation,
}

impl Allocator {
    /// Assigns `requests` to the one of `channels` that fits most of them, or else to another. Returns the remainder.
    fn assign_line(&mut self, mut requests: Vec<Request>, channels: &[usize]) -> Vec<Request> {
        let mut channels = channels.to_vec();
        channels.sort_by_cached_key(|&channel| {
            Reverse(requests.iter().filter(|request| self.timelines[channel].get_fit(request) == Fit::Whole).count())
        });
        requests.retain(|request| !self.assign_note(request, &channels));
        requests
    }

    fn assign_or_drop_line(&mut self, requests: Vec<Request>, channels: &[usize]) {
        let remainder = self.assign_line(requests, channels);
        self.allocation.overflow_notes.extend(remainder.iter().map(|request| request.note));
    }

    /// Assigns `request` to the first of `channels` with the best fit. Returns false if it still needs a channel.
    fn assign_note(&mut self, request: &Request, channels: &[usize]) -> bool {
        let note = request.note;
        if !note.is_drum() && self.list_keys_at(note.start).any(|key| key == note.key) {
            self.allocation.unison_notes.push(note);
            return true;
        }
        let fits = channels.iter().map(|&channel| (self.timelines[channel].get_fit(request), channel));
        let Some((Fit::Whole | Fit::Shortened, channel)) = fits.min_by_key(|&(fit, _)| Reverse(fit)) else {
            return false;
        };
        self.timelines[channel].0.insert(note.start, *request);
        if !note.is_drum() {
            self.onsets.insert((note.start, note.key));
        }
        true
    }

    /// Returns whether most of `notes` repeat an assigned note in the same or another octave, and so add little.
    fn is_octave_doubling(&self, notes: &[Note]) -> bool {
        let is_doubled = |note: &&Note| self.list_keys_at(note.start).any(|key| key % 12 == note.key % 12);
        notes.iter().filter(is_doubled).count() * 10 >= notes.len() * 8
    }

    /// Returns the keys of the assigned notes that start at `tick`.
    fn list_keys_at(&self, tick: u32) -> impl Iterator<Item = u8> {
        self.onsets.range((tick, 0)..=(tick, u8::MAX)).map(|&(_, key)| key)
    }
}
