//! Stores the active sequence and start tick of each channel. Frames are computed on demand, so ticking costs nothing.

use std::cmp::Reverse;

use super::notes::NoteSequence;
use super::{CHANNELS, ChipFrame, Sound, Voice};

/// An effect sequence that has been playing since tick `start`.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveEffect {
    pub(super) sequence: &'static NoteSequence,
    pub(super) start: u32,
    /// Whether its note text selects no channel, so that it can play on any.
    pub(super) any_channel: bool,
}

impl ActiveEffect {
    fn get_remaining_ticks(self, now: u32) -> u32 {
        self.sequence.ticks().saturating_sub(now.saturating_sub(self.start))
    }
}

/// The current music with its start tick, and the effect assigned to each channel.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sequencer {
    pub(super) music: Option<(&'static Sound, u32)>,
    pub(super) effects: [Option<ActiveEffect>; CHANNELS],
}

impl Sequencer {
    pub(crate) fn play(&mut self, sound: &'static Sound, now: u32) {
        let score = sound.score();
        let mut displaced = [None; CHANNELS];
        for (channel, sequence) in score.sequences.iter().enumerate().filter(|(_, sequence)| sequence.ticks() > 0) {
            let channel = if score.any_channel { self.select_channel(sequence, now) } else { channel };
            displaced[channel] =
                self.effects[channel].replace(ActiveEffect { sequence, start: now, any_channel: score.any_channel });
        }
        for effect in displaced.into_iter().flatten().filter(|effect| effect.any_channel && !score.any_channel) {
            let channel = self.select_channel(effect.sequence, now);
            if self.get_remaining_ticks(channel, now) == 0 {
                self.effects[channel] = Some(effect);
            }
        }
    }

    fn get_remaining_ticks(&self, channel: usize, now: u32) -> u32 {
        self.effects[channel].map_or(0, |effect| effect.get_remaining_ticks(now))
    }

    /// Selects a channel for `sequence`, preferring in order: one already playing `sequence`, an idle one, one with only
    /// music, and the one whose effect ends soonest.
    pub(super) fn select_channel(&self, sequence: &'static NoteSequence, now: u32) -> usize {
        let cost = |&channel: &usize| {
            let remaining = self.get_remaining_ticks(channel, now);
            let is_same =
                remaining > 0 && self.effects[channel].is_some_and(|effect| std::ptr::eq(effect.sequence, sequence));
            let has_music = self.music.is_some_and(|(music, _)| music.score().sequences[channel].ticks() > 0);
            (!is_same, remaining, has_music, Reverse(channel))
        };
        (0..CHANNELS).min_by_key(cost).unwrap_or(0)
    }

    pub(crate) fn set_music(&mut self, music: Option<&'static Sound>, now: u32) {
        if music.map(std::ptr::from_ref) != self.music.map(|(playing, _)| std::ptr::from_ref(playing)) {
            // `ticks()` parses the note text, so an error is reported even in a run with no audio output.
            self.music = music.filter(|music| music.ticks() > 0).map(|music| (music, now));
        }
    }

    pub(crate) fn get_chip_frame(&self, now: u32) -> ChipFrame {
        std::array::from_fn(|channel| {
            let effect =
                self.effects[channel].and_then(|effect| effect.sequence.get_voice(now.checked_sub(effect.start)?));
            let music = || {
                let (music, start) = self.music?;
                music.score().sequences[channel].get_looped_voice(now.checked_sub(start)?)
            };
            effect.map(|voice| Voice { effect: true, ..voice }).or_else(music).unwrap_or_default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static LONG: Sound = Sound::new("step=30 a3");
    static BLIP: Sound = Sound::new("step=2 a5");

    fn get_frequencies(sequencer: &Sequencer, tick: u32) -> [u32; CHANNELS] {
        sequencer.get_chip_frame(tick).map(|voice| voice.millihertz / 1000)
    }

    #[test]
    fn effect_prefers_idle_channel_then_preempts_music() {
        static MUSIC: Sound = Sound::new("step=2 1: a2 2: a1 4: a3 a4");
        let mut sequencer = Sequencer::default();
        sequencer.set_music(Some(&MUSIC), 0);
        sequencer.play(&LONG, 0);
        sequencer.play(&BLIP, 1);
        sequencer.set_music(Some(&MUSIC), 1);
        assert_eq!([1, 2, 3, 4].map(|tick| get_frequencies(&sequencer, tick)[3]), [880, 880, 440, 220]);
        assert_eq!(get_frequencies(&sequencer, 4), [110, 55, 220, 220]);
    }

    #[test]
    fn retriggered_effect_reuses_its_channel() {
        let mut sequencer = Sequencer::default();
        sequencer.play(&LONG, 0);
        for tick in 1..9 {
            sequencer.play(&BLIP, tick);
        }
        assert_eq!([9, 10].map(|tick| get_frequencies(&sequencer, tick)), [[0, 0, 880, 220], [0, 0, 0, 220]]);
    }

    #[test]
    fn fixed_channel_effect_relocates_displaced_effect() {
        static NAMED: Sound = Sound::new("3: a1 4: a2");
        let mut sequencer = Sequencer::default();
        sequencer.play(&LONG, 0);
        sequencer.play(&NAMED, 20);
        assert_eq!(
            [20, 29, 30].map(|tick| get_frequencies(&sequencer, tick)),
            [[0, 220, 55, 110], [0, 220, 0, 0], [0; 4]]
        );
    }

    #[test]
    fn full_channels_evict_effect_with_least_time_remaining() {
        static FULL: Sound = Sound::new("1: a1*5 2: a2*2 3: a3*5 4: a4*5");
        let mut sequencer = Sequencer::default();
        sequencer.play(&FULL, 0);
        sequencer.play(&BLIP, 1);
        assert_eq!(get_frequencies(&sequencer, 1), [55, 880, 220, 440]);
    }
}
