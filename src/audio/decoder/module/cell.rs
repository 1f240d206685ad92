//! What one channel does during one row. The importer has already resolved parameters that mean "as before".

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::random::hash_to_unit_range;

/// What one channel does during one row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// The note column.
    pub note: Option<Note>,
    /// An index into the song's instruments, which can be out of range.
    pub instrument: Option<u8>,
    /// The index of the tick on which the cell starts.
    pub delay: u8,
    /// The effects of the volume column, and then those of the effect column.
    pub effects: Vec<Effect>,
}

/// The contents of a note column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Note {
    /// Plays the note with this number. Note 60 plays a sample at its own rate.
    Play(u8),
    /// Ends the current note.
    Stop(NoteAction),
}

/// A way to end a note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NoteAction {
    /// Silences it.
    #[default]
    Cut,
    /// Leaves it playing.
    Continue,
    /// Leaves its sustain loops.
    Release,
    /// Fades it out.
    Fade,
}

/// A gradual change of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slide {
    /// The change on the row's first tick.
    pub first: i16,
    /// The change on each later tick.
    pub later: i16,
}

/// The waveform of an [`Lfo`]. Each has an amplitude of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LfoShape {
    /// A sine.
    #[default]
    Sine,
    /// A ramp from 1 down to -1.
    RampDown,
    /// A ramp that starts at 0, rises, and wraps from 1 to -1.
    RampUp,
    /// 1, and then -1.
    Square,
    /// 1, and then 0.
    Pulse,
    /// Noise.
    Random,
}

impl LfoShape {
    /// Returns the value at `phase`, in 1/256 cycle.
    pub(super) fn get_value(self, phase: u8) -> f32 {
        match self {
            Self::Sine => libm::sinf(f32::from(phase) * (TAU / 256.0)),
            Self::RampDown => 1.0 - f32::from(phase) / 128.0,
            Self::RampUp => f32::from(phase as i8) / 128.0,
            Self::Square if phase >= 128 => -1.0,
            Self::Pulse if phase >= 128 => 0.0,
            Self::Square | Self::Pulse => 1.0,
            Self::Random => hash_to_unit_range(phase.into()),
        }
    }
}

/// A low-frequency oscillator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lfo {
    /// The waveform.
    pub shape: LfoShape,
    /// The phase increment of a tick, in 1/256 cycle.
    pub speed: u8,
    /// The amplitude, in the unit of the value that it changes.
    pub depth: i16,
    /// Whether a new note leaves the phase as it is.
    pub is_continuous: bool,
}

/// An effect, with a volume from 0 to 64, a global volume from 0 to 128, and a stereo position from 0 to 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    /// Sets the note volume.
    SetVolume(u8),
    /// Changes the note volume.
    SlideVolume(Slide),
    /// Sets the channel volume.
    SetChannelVolume(u8),
    /// Changes the channel volume.
    SlideChannelVolume(Slide),
    /// Sets the global volume.
    SetGlobalVolume(u8),
    /// Changes the global volume.
    SlideGlobalVolume(Slide),
    /// Sets the stereo position.
    SetPan(u16),
    /// Changes the stereo position.
    SlidePan(Slide),
    /// Turns surround on or off.
    SetSurround(bool),
    /// Changes the period.
    SlidePeriod(Slide),
    /// Tone portamento: moves the period towards the last note's, by this much on each later tick.
    Glide(u16),
    /// Turns on or off the rounding of a glide to semitones.
    SetGlissando(bool),
    /// Modulates the period.
    Vibrato(Lfo),
    /// Modulates the note volume.
    Tremolo(Lfo),
    /// Modulates the stereo position.
    Panbrello(Lfo),
    /// Cycles through the note and two others, which are these numbers of semitones higher.
    Arpeggio(u8, u8),
    /// Alternates between sound and silence, which last these numbers of ticks.
    Tremor(u8, u8),
    /// Restarts the sample on each tick of the row whose index is a multiple of this.
    Retrigger(u8),
    /// Restarts the sample at an interval that runs across rows.
    MultiRetrigger {
        /// The interval, in ticks.
        interval: u8,
        /// The format's code for the change of volume, from 0 to 15.
        volume_code: u8,
    },
    /// Starts the cell's note at the value with this index.
    SetOffset(u32),
    /// Replaces the finetune of the cell's note.
    SetFinetune(i8),
    /// Cuts the note on the tick with this index.
    CutAt(u8),
    /// Releases the note on the tick with this index.
    ReleaseAt(u8),
    /// Moves the volume and pan envelopes to this tick.
    SetEnvelopeTick(u8),
    /// Resumes or pauses the envelope with this index.
    EnableEnvelope(u8, bool),
    /// Replaces the instrument's new note action for the current note.
    SetNewNoteAction(NoteAction),
    /// Ends the channel's earlier notes.
    StopPastNotes(NoteAction),
    /// Sets the filter's cutoff, from 0 to 127.
    SetCutoff(u8),
    /// Sets the filter's resonance, from 0 to 127.
    SetResonance(u8),
}
