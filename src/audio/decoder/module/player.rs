//! Plays a song tick by tick. A tick can be skipped without mixing it, which is how a seek works.

use oxcade_core::runtime_api::VoiceMixer;
use serde::{Deserialize, Serialize};

use super::cell::NoteAction;
use super::channel::{Channel, SharedState};
use super::effects::ChannelTick;
use super::song::Song;
use super::voice::Voice;

/// The most voices that play beside the current ones of the channels. Impulse Tracker has the same limit.
const MAX_PAST_VOICE_COUNT: usize = 192;

/// The whole state of playback during one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    /// The index of the current tick's first sample, and the index after its last.
    pub(super) tick_start: u32,
    pub(super) tick_end: u32,
    /// The next tick: an index into the song's sequence, and the tick's index in that row.
    sequence_index: usize,
    tick: u16,
    channels: Vec<Channel>,
    shared: SharedState,
    /// The global volume and the channel volumes at the start of the loop.
    loop_volumes: (i16, Vec<i16>),
}

impl Player {
    /// Creates a player in an empty tick before the first one of `song`.
    pub(super) fn new(song: &Song) -> Self {
        let channels = (0..).zip(&song.channels).map(|(index, &setup)| Channel::new(index, setup)).collect();
        let mut shared = SharedState::default();
        shared.global_volume = song.global_volume.into();
        Self { tick_start: 0, tick_end: 0, sequence_index: 0, tick: 0, channels, shared, loop_volumes: (0, Vec::new()) }
    }

    fn list_voices(&mut self) -> impl Iterator<Item = &mut Voice> {
        self.channels.iter_mut().filter_map(|channel| channel.voice.as_mut()).chain(&mut self.shared.past_voices)
    }

    /// Returns the number of channels and past voices, to which the cost of a tick is proportional.
    pub(super) fn get_tick_cost(&self) -> usize {
        self.channels.len() + self.shared.past_voices.len()
    }

    /// Moves to the next tick.
    pub(super) fn advance_tick(&mut self, song: &Song) {
        let previous_length = self.tick_end - self.tick_start;
        for voice in self.list_voices() {
            voice.advance(song, previous_length);
        }
        if self.sequence_index == song.sequence.len() {
            self.restart_loop(song);
        } else if self.sequence_index == song.loop_index && self.tick == 0 {
            self.loop_volumes = (self.shared.global_volume, self.channels.iter().map(|it| it.channel_volume).collect());
        }

        let row = &song.rows[song.sequence[self.sequence_index] as usize];
        let mut cells = row.cells.iter().peekable();
        for channel in &mut self.channels {
            let cell = cells.next_if(|(index, _)| *index == channel.index).map(|&(_, id)| &song.cells[id as usize]);
            ChannelTick { song, shared: &mut self.shared, channel, tick: self.tick, speed: row.timing.speed }.run(cell);
        }
        let tick_length = row.timing.get_tick_length(self.tick);
        let gain = song.gain * f32::from(self.shared.global_volume) / 128.0;
        for voice in self.list_voices() {
            voice.update(song, gain, tick_length);
        }
        self.prune_past_voices();

        self.tick_start = self.tick_end;
        self.tick_end += tick_length;
        self.tick += 1;
        if self.tick == row.timing.tick_count {
            self.tick = 0;
            self.sequence_index += 1;
        }
    }

    /// Jumps to the loop's start with the volumes of the first pass, so that a song that fades out is heard again.
    fn restart_loop(&mut self, song: &Song) {
        self.sequence_index = song.loop_index;
        let (global_volume, channel_volumes) = &self.loop_volumes;
        // Notes that a volume has faded out must not return with it.
        let has_faded = self.shared.global_volume * 2 < *global_volume;
        self.shared.global_volume = *global_volume;
        for voice in self.shared.past_voices.iter_mut().filter(|_| has_faded) {
            voice.stop(song, NoteAction::Cut);
        }
        for (channel, &volume) in self.channels.iter_mut().zip(channel_volumes) {
            if has_faded || channel.channel_volume * 2 < volume {
                channel.stop_note(song, NoteAction::Cut);
            }
            channel.channel_volume = volume;
        }
    }

    fn prune_past_voices(&mut self) {
        let voices = &mut self.shared.past_voices;
        voices.retain(|voice| !voice.is_finished());
        if voices.len() > MAX_PAST_VOICE_COUNT {
            voices.sort_by(|a, b| b.get_loudness().total_cmp(&a.get_loudness()));
            voices.truncate(MAX_PAST_VOICE_COUNT);
        }
    }

    /// Adds the samples from index `start` on to `output`. They must be within the current tick.
    pub(super) fn mix_into(
        &mut self,
        data: (&Song, &[u8]),
        mixer: &mut VoiceMixer,
        start: u32,
        output: &mut [[f32; 2]],
    ) {
        let elapsed_count = start - self.tick_start;
        for voice in self.list_voices() {
            voice.mix_into(data, mixer, elapsed_count, output);
        }
    }
}
