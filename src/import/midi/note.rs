//! One note of a MIDI file, timed in ticks.

/// The index of General MIDI's channel 10, whose keys select drums.
const DRUM_CHANNEL: u8 = 9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    /// The 1-based number of its track, or of its MIDI channel in a file of type 0.
    pub(super) track_number: usize,
    /// The 0-based MIDI channel.
    pub(super) midi_channel: u8,
    /// The MIDI key. 60 is `c4`.
    pub(super) key: u8,
    /// The 0-based General MIDI program.
    pub(super) program: u8,
    /// The product of the velocity, the channel volume and the expression, above 0 and up to 1.
    pub(super) gain: f64,
    /// The nearest tick to its note-on event.
    pub(super) start: u32,
    /// The tick at which its key is released, which is after `start`.
    pub(super) release: u32,
    /// The tick at which it stops sounding. This includes the sustain pedal, and is rounded to suit the rhythm.
    pub(super) end: u32,
}

impl Note {
    pub(super) fn is_drum(&self) -> bool {
        self.midi_channel == DRUM_CHANNEL
    }

    /// Returns a value that identifies its part: its track and MIDI channel. All drums are one part.
    pub(super) fn get_part_id(&self) -> (usize, u8) {
        (if self.is_drum() { 0 } else { self.track_number }, self.midi_channel)
    }
}
