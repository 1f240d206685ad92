//! Audio output for a run whose recent ticks can be rolled back and resimulated, as in a network match.

use super::ChipFrame;
use super::notes::NoteSequence;
use super::sequencer::{ActiveEffect, Sequencer};
use crate::Context;
use crate::context::AudioFrame;

/// A resimulated effect within this many ticks of a rolled-back instance of it is treated as the same effect.
pub const MATCH_WINDOW_TICKS: u32 = 30;
/// The number of ticks for which played effects are retained. No rollback is longer than this.
const HISTORY_TICKS: u32 = 300;

/// A history entry for an effect that started on `tick`.
struct PlayedEffect {
    sequence: &'static NoteSequence,
    tick: u32,
    is_rolled_back: bool,
}

/// Deduplicates effects across rollbacks. Each plays once, in full, from the tick at which it is first observed.
#[derive(Default)]
pub struct RollbackAudio {
    output: Sequencer,
    history: Vec<PlayedEffect>,
}

impl RollbackAudio {
    /// Marks the effects from `tick` onwards as rolled back, before those ticks are resimulated.
    pub fn roll_back_to(&mut self, tick: u32) {
        for entry in &mut self.history {
            entry.is_rolled_back |= entry.tick >= tick;
        }
    }

    /// Records the effects that `ctx` started on `tick`, which it has just simulated. `now` is the output tick.
    pub fn observe_tick(&mut self, ctx: &Context, tick: u32, now: u32) {
        self.history.retain(|entry| entry.tick + HISTORY_TICKS > now);
        let (sequencer, last_tick) = ctx.get_chip_state();
        for (channel, effect) in sequencer.effects.iter().enumerate() {
            let Some(ActiveEffect { sequence, any_channel, .. }) =
                effect.filter(|effect| Some(effect.start) == last_tick)
            else {
                continue;
            };
            let is_same = |entry: &&mut PlayedEffect| {
                entry.is_rolled_back
                    && std::ptr::eq(entry.sequence, sequence)
                    && entry.tick.abs_diff(tick) <= MATCH_WINDOW_TICKS
            };
            match self.history.iter_mut().find(is_same) {
                Some(entry) => {
                    entry.tick = tick;
                    entry.is_rolled_back = false;
                }
                None => {
                    self.history.push(PlayedEffect { sequence, tick, is_rolled_back: false });
                    // Skip effects older than the match window, such as those simulated while a client catches up.
                    if tick + MATCH_WINDOW_TICKS >= now {
                        self.output.music = sequencer.music;
                        let channel = if any_channel { self.output.select_channel(sequence, now) } else { channel };
                        self.output.effects[channel] = Some(ActiveEffect { sequence, start: now, any_channel });
                    }
                }
            }
        }
    }

    /// Returns the audio frame for output tick `now`: the deduplicated effects, overriding the music of `ctx`.
    /// The mixer deduplicates tracks, since only it knows which have been heard.
    pub fn get_audio_frame(&self, ctx: &Context, now: u32) -> AudioFrame {
        let (sequencer, last_tick) = ctx.get_chip_state();
        let music = Sequencer { effects: Default::default(), ..sequencer.clone() };
        let music = last_tick.map_or_else(ChipFrame::default, |tick| music.get_chip_frame(tick));
        let effects = self.output.get_chip_frame(now);
        let chip =
            std::array::from_fn(|channel| if effects[channel].effect { effects[channel] } else { music[channel] });
        let mut tracks = ctx.get_track_state();
        tracks.is_predicted = true;
        AudioFrame { chip, tracks }
    }
}
