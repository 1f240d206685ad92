//! Note text that is parsed at run time, for a host that synthesizes it as a track.

use super::score::Score;
use super::tokenizer::NoteParseError;
use super::{CHANNELS, ChipFrame};
use crate::Problem;

/// Parsed note text. Unlike a [`Sound`](super::Sound), it does not borrow the text, and it has no samples.
#[derive(Debug)]
pub struct NoteScore(Score);

impl NoteScore {
    /// Parses note `text`, and returns the first error.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Score::parse(text, &[]).map(Self).map_err(NoteParseError::into_problem)
    }

    /// Returns the duration of the longest channel, in ticks.
    pub fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    /// Returns the voices at `tick`. Each channel loops independently, as in chip music.
    pub fn get_chip_frame(&self, tick: u32) -> ChipFrame {
        self.0.sequences.each_ref().map(|sequence| sequence.get_looped_voice(tick).unwrap_or_default())
    }

    /// Returns the first tick of the note or rest that each channel plays at `tick`. An empty channel gives `tick`.
    pub fn find_note_starts(&self, tick: u32) -> [u32; CHANNELS] {
        self.0.sequences.each_ref().map(|sequence| sequence.find_looped_note_start(tick).unwrap_or(tick))
    }
}
