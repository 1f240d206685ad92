//! Mixes the voices of track frames in real time, from blocks that another thread decodes.

mod cache;
mod cursor;
mod limiter;
mod player;
#[cfg(test)]
mod tests;

use cache::{BlockCache, BlockStatus};
use limiter::Limiter;
use oxcade_core::runtime_api::{MATCH_WINDOW_TICKS, TrackFrame, TrackRole, TrackVoice};
use player::{Player, RenderBuffers};

use crate::{Block, BlockRequest};

/// The gain for each volume setting. The defaults, 7 and 8, are within 2 dB of a track's own level.
const LEVEL_GAINS: [f32; 11] = [0.0, 0.016, 0.065, 0.147, 0.261, 0.408, 0.588, 0.8, 0.87, 0.935, 1.0];
/// The voices of one frame, and as many that are ending.
const MAX_PLAYER_COUNT: usize = 2 * TrackFrame::MAX_VOICE_COUNT;
/// A match skips ticks to keep pace. A frame there continues the previous one if it is at most this many ticks later.
const MAX_PREDICTED_TICK_STEP: u32 = 4;
/// A run whose tick has been repeated this often is silent, as when a match waits or a rewind has reached the start.
const MAX_REPEATED_FRAME_COUNT: u32 = 10;
/// The most unanswered requests for one position in a track.
const MAX_REQUEST_COUNT: usize = 2;
/// The output fades out when no frame has arrived for this long, and a request is repeated after it.
const TIMEOUT_MILLISECONDS: u64 = 400;

/// Accepts one frame for each tick, and renders samples on demand. After `new`, no method allocates.
pub struct Mixer {
    sample_rate: u32,
    players: Vec<Player>,
    cache: BlockCache,
    buffers: RenderBuffers,
    limiter: Limiter,
    last_tick: Option<u32>,
    /// The number of consecutive frames that have repeated `last_tick`.
    repeated_frame_count: u32,
    /// The number of samples rendered, and its value at the last frame.
    now: u64,
    last_frame_time: u64,
    /// Whether a frame or a block has arrived since [`Mixer::take_request`] last found nothing.
    may_have_request: bool,
}

impl Mixer {
    /// Creates a silent mixer with an output of `sample_rate` Hz.
    pub fn new(sample_rate: u32) -> Self {
        Self {
            sample_rate,
            players: Vec::with_capacity(MAX_PLAYER_COUNT),
            cache: BlockCache::new(u64::from(sample_rate) * TIMEOUT_MILLISECONDS / 1000),
            buffers: RenderBuffers::new(),
            limiter: Limiter::new(sample_rate),
            last_tick: None,
            repeated_frame_count: 0,
            now: 0,
            last_frame_time: 0,
            may_have_request: false,
        }
    }

    /// Applies the next tick's `frame`. Every frame must be applied, as soon as it arrives.
    pub fn apply_frame(&mut self, frame: &TrackFrame) {
        let tick_step = frame.tick.zip(self.last_tick).and_then(|(tick, last_tick)| tick.checked_sub(last_tick));
        let max_tick_step = if frame.is_predicted { MAX_PREDICTED_TICK_STEP } else { 1 };
        let was_stalled = self.repeated_frame_count >= MAX_REPEATED_FRAME_COUNT;
        self.repeated_frame_count = if tick_step == Some(0) { self.repeated_frame_count.saturating_add(1) } else { 0 };
        self.last_tick = frame.tick;
        if self.repeated_frame_count >= MAX_REPEATED_FRAME_COUNT {
            self.update_players(&TrackFrame::default(), false);
        } else {
            self.update_players(frame, !was_stalled && tick_step.is_some_and(|step| step <= max_tick_step));
        }
    }

    /// Starts, adjusts and stops players to match `frame`. Unless it `is_continuous` with the last one, they seek.
    fn update_players(&mut self, frame: &TrackFrame, is_continuous: bool) {
        self.last_frame_time = self.now;
        self.may_have_request = true;
        for player in &mut self.players {
            player.absent_frame_count = player.absent_frame_count.saturating_add(1);
        }
        // Every voice first takes its own player, so that a rollback's new voices cannot take one.
        let mut is_new = [false; TrackFrame::MAX_VOICE_COUNT];
        for (voice, is_new) in frame.voices.iter().zip(&mut is_new) {
            match self.find_unused_player(|other| other.is_same_voice(voice)) {
                Some(index) => update_player(&mut self.players[index], voice, frame, is_continuous),
                None => *is_new = true,
            }
        }
        for (voice, _) in frame.voices.iter().zip(is_new).filter(|(_, is_new)| *is_new) {
            self.add_voice(voice, frame, is_continuous);
        }
        for player in self.players.iter_mut().filter(|player| player.absent_frame_count > 0) {
            // The output may be behind the frames, so a track that has ended there is played out. So is an effect that
            // a rollback has removed.
            let plays_out = has_reached_end(&player.voice) || (frame.is_predicted && player.voice.is_one_shot());
            if !is_continuous || !plays_out {
                player.stop();
            }
        }
        let kept_frame_count = if frame.is_predicted { MATCH_WINDOW_TICKS } else { 0 };
        self.players.retain(|player| player.absent_frame_count <= kept_frame_count || !player.is_idle());
    }

    /// Returns the index of a player that no voice of this frame has taken, and whose last voice `is_match`.
    fn find_unused_player(&self, is_match: impl Fn(&TrackVoice) -> bool) -> Option<usize> {
        self.players.iter().position(|player| player.absent_frame_count > 0 && is_match(&player.voice))
    }

    /// Starts `voice`, which the previous frame did not have.
    fn add_voice(&mut self, voice: &TrackVoice, frame: &TrackFrame, is_continuous: bool) {
        let is_correction = frame.is_predicted && is_continuous;
        let is_mispredicted = |other: &TrackVoice| {
            let is_near = other.start_tick.abs_diff(voice.start_tick) <= MATCH_WINDOW_TICKS;
            is_near && other.has_same_source(voice) && !has_reached_end(other)
        };
        if let Some(index) = self.find_unused_player(is_mispredicted).filter(|_| is_correction) {
            // Music moves to its corrected offset. An effect is heard once, so it stays where it is.
            return update_player(&mut self.players[index], voice, frame, voice.is_one_shot());
        }
        // An effect that a correction reveals is heard in full.
        let is_recent = frame.tick.is_some_and(|tick| tick.abs_diff(voice.start_tick) <= MATCH_WINDOW_TICKS);
        let played_count = if is_correction && is_recent && voice.is_one_shot() { 0 } else { voice.played_count };
        let mut player = Player::new(&TrackVoice { played_count, ..*voice }, self.sample_rate);
        player.set_voice(voice, get_level_gain(voice, frame));
        if self.players.len() == MAX_PLAYER_COUNT {
            let oldest_index = (0..MAX_PLAYER_COUNT).max_by_key(|&index| self.players[index].absent_frame_count);
            self.players.remove(oldest_index.unwrap_or(0));
        }
        self.players.push(player);
    }

    /// Returns the next block to decode. Call it until it returns `None`, after each frame and each block.
    ///
    /// A request may go unanswered, as for a track that has not been downloaded. It is then repeated later.
    pub fn take_request(&mut self) -> Option<BlockRequest> {
        if !self.may_have_request {
            return None;
        }
        // The block that is needed soonest comes first, so that a new effect does not wait for the music's lookahead.
        let mut most_urgent: Option<(usize, BlockRequest)> = None;
        for blocks in self.players.iter().flat_map(Player::list_upcoming_blocks) {
            let mut request_count = 0;
            for (distance, request) in blocks.enumerate() {
                match self.cache.touch_block(&request, self.now) {
                    BlockStatus::Stored => {}
                    BlockStatus::Requested => request_count += 1,
                    BlockStatus::Missing => {
                        if request_count < MAX_REQUEST_COUNT && most_urgent.is_none_or(|(best, _)| distance < best) {
                            most_urgent = Some((distance, request));
                        }
                        break;
                    }
                }
            }
        }
        self.may_have_request = most_urgent.is_some();
        let (_, request) = most_urgent?;
        self.cache.mark_requested(&request, self.now);
        Some(request)
    }

    /// Stores the answer to a request, or a track's first block ahead of its first use.
    pub fn store_block(&mut self, block: &Block) {
        self.cache.store_block(block, self.now);
        self.may_have_request = true;
    }

    /// Adds the tracks to `samples`, which hold the chip channels at a full scale of 1, and limits the sum.
    pub fn mix_into(&mut self, samples: &mut [[f32; 2]]) {
        if (self.now - self.last_frame_time) * 1000 > u64::from(self.sample_rate) * TIMEOUT_MILLISECONDS {
            self.apply_frame(&TrackFrame::default());
        }
        for player in &mut self.players {
            player.mix_into(&self.cache, &mut self.buffers, samples);
        }
        self.limiter.limit_samples(samples);
        self.now += samples.len() as u64;
    }
}

/// Gives `player` its `voice` of `frame`. Unless that `is_continuous` with the player's last voice, it seeks.
fn update_player(player: &mut Player, voice: &TrackVoice, frame: &TrackFrame, is_continuous: bool) {
    player.set_voice(voice, get_level_gain(voice, frame));
    if !is_continuous {
        player.seek();
    } else if !voice.is_one_shot() || !(frame.is_predicted || player.is_audible()) {
        player.follow_offset();
    }
}

fn get_level_gain(voice: &TrackVoice, frame: &TrackFrame) -> f32 {
    let level = if voice.role == TrackRole::Music { frame.music_level } else { frame.effects_level };
    LEVEL_GAINS[usize::from(level).min(LEVEL_GAINS.len() - 1)]
}

/// Whether `voice` is in the last ticks of a track that does not loop.
fn has_reached_end(voice: &TrackVoice) -> bool {
    let samples_per_tick = u64::from(voice.info.sample_rate) * u64::from(voice.pitch) / 6000 + 1;
    !voice.is_looped && voice.played_count + samples_per_tick >= voice.info.sample_count.into()
}
