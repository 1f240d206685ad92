//! Chiptune audio. Note text is sequenced to one [`ChipFrame`] per tick, which a [`Synth`] renders to PCM samples.

mod note_file;
mod note_score;
mod notes;
mod parser;
mod rollback;
mod sample;
mod score;
mod sequencer;
mod serialize;
mod synth;
mod tokenizer;

use std::sync::OnceLock;

pub use note_file::NoteFile;
pub use note_score::NoteScore;
use parser::NoteParser;
pub use rollback::{MATCH_WINDOW_TICKS, RollbackAudio};
pub use sample::Sample;
use score::Score;
pub(crate) use sequencer::Sequencer;
pub(crate) use serialize::Music;
pub use synth::Synth;

use crate::Problem;

/// The number of audio channels.
pub const CHANNELS: usize = 4;

/// A channel's waveform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wave {
    /// A pulse wave with this duty cycle, in percent.
    Pulse(u8),
    /// A triangle wave.
    #[default]
    Triangle,
    /// Pseudorandom noise, clocked at a rate proportional to the pitch.
    Noise,
    /// A PCM recording. At the pitch `c4` it plays at its native rate.
    Sample {
        /// The recording.
        sample: Sample,
        /// The number of ticks since the note started.
        age: u32,
    },
}

/// The parameters of one channel for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// The waveform.
    pub wave: Wave,
    /// The frequency, in millihertz.
    pub millihertz: u32,
    /// The volume, from 0 (silent) to 255.
    pub volume: u8,
    /// Whether it belongs to a sound effect rather than to the music.
    pub effect: bool,
}

/// The parameters of all channels for one tick.
pub type ChipFrame = [Voice; CHANNELS];

/// A sound effect or a piece of music, defined by note text. Declare it as a `static`.
///
/// | Token | Meaning |
/// |---|---|
/// | `c4` `f#3` `bb5` | A note for one step, from `c0` to `b8`. `a4` is 440 Hz. |
/// | `c4>g4` | A pitch slide. |
/// | `.` `-` | A rest; extend the previous note or rest by one step. |
/// | `c4*3` `.*8` | A note or rest that lasts several steps. |
/// | `[` … `]2` | Repeats the enclosed tokens, here for a total of 2 times. |
/// | `1:` to `4:` | Selects a channel. By default, music uses channel 4 and an effect uses any idle channel. |
/// | `pulse` `triangle` `noise` | The waveform. The default is `pulse`. |
/// | `sample=1` | Uses the first sample of [`Sound::with_samples`] as the waveform. `c4` is its native pitch. |
/// | `step=6` | Ticks per step. A setting before the first channel selection applies to all channels. |
/// | `duty=50` `vol=10` | The pulse duty cycle in percent; the volume from 0 to 15. |
/// | `attack=0` `decay=0` `sustain=0` | Attack ticks; decay ticks (0 disables decay); sustain level in percent. |
/// | `vibrato=0` | The vibrato depth, in sixteenths of a semitone. |
/// | `\|` and `; text` | A bar line and a comment, which are ignored. |
///
/// In music, each channel loops independently, so a one-bar drum pattern can accompany a longer melody.
///
/// ```
/// # use oxcade_core::prelude::*;
/// static COIN: Sound = Sound::new("step=4 duty=25 decay=16 b5 e6*4");
/// assert_eq!(COIN.ticks(), 20);
/// ```
///
/// The note text of a `static` is validated at compile time, and the error names the invalid token. Tokens after the
/// first 4,000 are validated on first playback.
///
/// ```compile_fail,E0080
/// # use oxcade_core::prelude::*;
/// static COIN: Sound = Sound::new("b5 h6");
/// ```
#[derive(Debug)]
pub struct Sound {
    source: SoundSource,
    score: OnceLock<Score>,
}

#[derive(Debug)]
enum SoundSource {
    Notes(&'static str, &'static [Sample]),
    Sample(Sample),
}

impl Sound {
    /// Creates a sound from note `text`.
    #[track_caller]
    pub const fn new(text: &'static str) -> Self {
        Self::with_samples(&[], text)
    }

    /// Creates a sound that plays all of `sample`. As music, it loops.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// static CLICK: Sound = Sound::sample(Sample::new(8000, &[0x00, 0x40, 0x00, 0xc0]));
    /// assert_eq!(CLICK.ticks(), 1);
    /// ```
    pub const fn sample(sample: Sample) -> Self {
        Self { source: SoundSource::Sample(sample), score: OnceLock::new() }
    }

    /// Creates a sound from note `text` that uses `samples` as instruments. `sample=1` selects the first.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// const PLUCK: Sample = Sample::new(8000, &[0x00, 0x40, 0x00, 0xc0]);
    /// static TUNE: Sound = Sound::with_samples(&[PLUCK], "1: sample=1 c4 e4 g4  2: triangle c3*3");
    /// assert_eq!(TUNE.ticks(), 18);
    /// ```
    #[track_caller]
    pub const fn with_samples(samples: &'static [Sample], text: &'static str) -> Self {
        // Limit compile-time validation, because the compiler aborts long-running constant evaluation.
        const MAX_CONST_TOKENS: usize = 4000;
        let mut parser = NoteParser::new(text, samples);
        let mut token_count = 0;
        while token_count < MAX_CONST_TOKENS {
            match parser.parse_next() {
                Ok(Some(_)) => token_count += 1,
                Ok(None) => break,
                Err(error) => error.panic_with_message(),
            }
        }
        Self { source: SoundSource::Notes(text, samples), score: OnceLock::new() }
    }

    /// Validates note `text`, and returns the first error.
    pub fn check(text: &str) -> Result<(), Problem> {
        Score::parse(text, &[]).map_err(tokenizer::NoteParseError::into_problem)?;
        Ok(())
    }

    /// Returns the duration of the longest channel, in ticks.
    pub fn ticks(&self) -> u32 {
        self.score().ticks()
    }

    /// Returns the audio frame of each tick when the sound plays alone as an effect.
    #[doc(hidden)]
    pub fn audio_frames(&'static self) -> impl Iterator<Item = ChipFrame> {
        let mut sequencer = Sequencer::default();
        sequencer.play(self, 0);
        (0..self.ticks()).map(move |tick| sequencer.get_chip_frame(tick))
    }

    fn score(&self) -> &Score {
        self.score.get_or_init(|| match self.source {
            SoundSource::Notes(text, samples) => {
                Score::parse(text, samples).unwrap_or_else(|error| error.panic_with_message())
            }
            SoundSource::Sample(sample) => Score::from_sample(sample),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "line 2 of the notes: 'f#*2' is not a note\n  give it an octave from 0 to 8, as in f#4")]
    fn invalid_note_panics_at_construction() {
        Sound::new("c4\nf#*2");
    }

    #[test]
    #[should_panic(expected = "'h4' is not a note")]
    fn invalid_note_past_const_limit_panics_at_playback() {
        let tune = Box::leak(Box::new(Sound::new(("c4 ".repeat(5000) + "h4").leak())));
        Sequencer::default().set_music(Some(tune), 0);
    }
}
