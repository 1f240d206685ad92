//! Builds the sequences of a sound from note text or from a recording.

use super::notes::{Instrument, MIDDLE_C, Note, NoteSequence};
use super::parser::NoteParser;
use super::tokenizer::NoteParseError;
use super::{CHANNELS, Sample, Wave};

/// The parsed sequences of a sound, one per channel.
#[derive(Debug, Default)]
pub(super) struct Score {
    pub(super) sequences: [NoteSequence; CHANNELS],
    /// Whether the text selects no channel. The notes are then stored in the last sequence.
    pub(super) any_channel: bool,
}

impl Score {
    pub(super) fn parse<'a>(text: &'a str, samples: &'a [Sample]) -> Result<Self, NoteParseError<'a>> {
        let mut parser = NoteParser::new(text, samples);
        let mut score = Self::default();
        while let Some(edit) = parser.parse_next()? {
            score.sequences[parser.get_channel()].apply_edit(edit);
        }
        Ok(Self { any_channel: parser.selected_channel.is_none(), ..score })
    }

    /// Returns the duration of the longest sequence, in ticks.
    #[inline(always)] // A browser's module has one caller, and is smaller with it inlined.
    pub(super) fn ticks(&self) -> u32 {
        self.sequences.iter().map(NoteSequence::ticks).max().unwrap_or(0)
    }

    /// Creates a score with one note that plays all of `sample` at full volume.
    pub(super) fn from_sample(sample: Sample) -> Self {
        let instrument = Instrument { wave: Wave::Sample { sample, age: 0 }, volume: 15, ..Instrument::DEFAULT };
        let mut score = Self { any_channel: true, ..Self::default() };
        let note = Note { end: 0, length: sample.ticks(), pitch: Some((MIDDLE_C, MIDDLE_C)), instrument };
        score.sequences[CHANNELS - 1].push_note(note);
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{Sound, Voice};

    #[test]
    fn error_hint_matches_error_kind() {
        for (text, hint) in [("f#*2", "as in f#4"), ("square c4", "the waves are"), ("h4", "write notes as")] {
            assert!(Sound::check(text).unwrap_err().hint.unwrap().contains(hint), "{text}");
        }
    }

    fn render_voices(text: &str) -> Vec<Voice> {
        let [.., sequence] = Score::parse(text, &[]).unwrap().sequences;
        (0..sequence.ticks()).map(|tick| sequence.get_voice(tick).unwrap()).collect()
    }

    fn render_frequencies(text: &str) -> Vec<u32> {
        render_voices(text).iter().map(|voice| voice.millihertz / 1000).collect()
    }

    #[test]
    fn note_syntax_sets_pitch_and_length() {
        assert_eq!(render_frequencies("step=1 A4 - . | c4*2 bb3 a#3 ; the end"), [440, 440, 0, 261, 261, 233, 233]);
        assert_eq!(render_frequencies("step=3 a3>a5"), [220, 440, 880]);
        assert_eq!(render_frequencies("step=1 [a2 [a3]2]2"), [110, 220, 220, 110, 220, 220]);
        assert_eq!(render_frequencies("STEP=1\r\na2\u{a0}[-\u{3000}a3;é\n]2"), [110, 110, 220, 220]);
    }

    #[test]
    fn envelope_applies_attack_decay_and_sustain() {
        let volumes: Vec<u8> =
            render_voices("step=7 vol=10 attack=1 decay=2 sustain=50 a4").iter().map(|v| v.volume).collect();
        assert_eq!(volumes, [85, 170, 128, 85, 85, 85, 28]);
    }

    #[test]
    fn parse_error_reports_line_number() {
        for (text, message) in [
            ("c4\nh4", "line 2: 'h4' is not a note"),
            ("vol=16", "line 1: 'vol=16' needs a number from 0 to 15"),
            ("[ c4", "line 1: '[' is not closed"),
            ("; é\nc4 ç4", "line 2: 'ç4' is not a note"),
            ("sample=1 c4", "line 1: 'sample=1' is not a valid sample number"),
            ("[[[c4]999]999]999", "line 1: ']999' exceeds the maximum channel length"),
        ] {
            assert!(Sound::check(text).unwrap_err().to_string().starts_with(message), "{text}");
        }
    }
}
