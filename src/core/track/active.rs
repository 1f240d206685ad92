//! A track that has been started, and its offset and volume at any later tick.

use serde::{Deserialize, Serialize};

use super::{MusicPosition, Playback, Track, TrackRole, TrackVoice};
use crate::TICKS_PER_SECOND;

/// The number of offset units in a tick. An offset advances by the pitch in percent on each tick.
const OFFSET_SCALE: u64 = 100;
/// A stopped track stays in frames for this long. A mixer thereby tells it from one that a rollback has removed.
const STOPPED_TICKS: u32 = crate::sound::MATCH_WINDOW_TICKS;

/// The serialized names must not change, because snapshots store them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ActiveTrack {
    #[serde(deserialize_with = "super::serialize::deserialize_or_removed")]
    pub(super) track: &'static Track,
    pub(super) tag: u8,
    pub(super) start_tick: u32,
    is_looped: bool,
    pub(super) is_stopped: bool,
    pan: i8,
    pitch: u16,
    /// The tick from which `pitch` applies, and the offset on that tick.
    pitch_tick: u32,
    pitch_offset: u64,
    fade: Fade,
}

/// A change of volume, in percent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Fade {
    start_tick: u32,
    ticks: u32,
    from: u8,
    to: u8,
}

impl Fade {
    /// Returns the volume at the start of `tick`. The curves keep the power of a crossfade constant.
    fn get_volume(self, tick: u32) -> f32 {
        let elapsed_ticks = tick.saturating_sub(self.start_tick);
        if elapsed_ticks >= self.ticks {
            return self.to.into();
        }
        let angle = std::f32::consts::FRAC_PI_2 * elapsed_ticks as f32 / self.ticks as f32;
        let progress = if self.to > self.from { libm::sinf(angle) } else { 1.0 - libm::cosf(angle) };
        f32::from(self.from) + (f32::from(self.to) - f32::from(self.from)) * progress
    }
}

impl ActiveTrack {
    pub(super) fn start(playback: Playback, is_looped: bool, now: u32) -> Self {
        let Playback { track, volume, pan, pitch, fade_ticks, start_ticks, tag, .. } = playback;
        Self {
            track,
            tag,
            start_tick: now,
            is_looped,
            is_stopped: false,
            pan,
            pitch,
            pitch_tick: now,
            pitch_offset: u64::from(start_ticks) * OFFSET_SCALE,
            fade: Fade { start_tick: now, ticks: fade_ticks, from: 0, to: volume },
        }
    }

    /// Applies the volume, pan and pitch of `playback` from `now`, without a change of offset.
    pub(super) fn adjust(&mut self, playback: Playback, now: u32) {
        self.pitch_offset = self.get_offset(now);
        self.pitch_tick = now;
        self.pitch = playback.pitch;
        self.pan = playback.pan;
        if playback.volume != self.fade.to {
            self.fade_to(playback.volume, playback.fade_ticks, now);
        }
    }

    /// Whether it has the volume, pan and pitch of `playback`.
    pub(super) fn has_settings(&self, playback: &Playback) -> bool {
        (self.fade.to, self.pan, self.pitch) == (playback.volume, playback.pan, playback.pitch)
    }

    /// Whether it was started or adjusted on the tick `now` or the one before.
    pub(super) fn is_just_adjusted(&self, now: u32) -> bool {
        now.saturating_sub(self.pitch_tick) <= 1
    }

    /// Fades out over `fade_ticks`, unless an earlier stop ends sooner.
    pub(super) fn stop(&mut self, fade_ticks: u32, now: u32) {
        if !self.is_stopped || now.saturating_add(fade_ticks) < self.get_fade_end() {
            self.is_stopped = true;
            self.fade_to(0, fade_ticks, now);
        }
    }

    fn fade_to(&mut self, volume: u8, ticks: u32, now: u32) {
        self.fade = Fade { start_tick: now, ticks, from: self.fade.get_volume(now) as u8, to: volume };
    }

    fn get_fade_end(&self) -> u32 {
        self.fade.start_tick.saturating_add(self.fade.ticks)
    }

    fn get_pitch(&self) -> u16 {
        // A snapshot can hold any value.
        self.pitch.clamp(Playback::MIN_PITCH, Playback::MAX_PITCH)
    }

    fn get_offset(&self, tick: u32) -> u64 {
        let advance = u64::from(tick.saturating_sub(self.pitch_tick)) * u64::from(self.get_pitch());
        self.pitch_offset.saturating_add(advance)
    }

    fn to_sample_count(self, offset: u64) -> u64 {
        offset.saturating_mul(self.track.info.sample_rate.into()) / (OFFSET_SCALE * TICKS_PER_SECOND as u64)
    }

    /// Returns the number of samples that have been played at the start of `tick`, including the skipped ones.
    fn count_played_samples(&self, tick: u32) -> u64 {
        self.to_sample_count(self.get_offset(tick))
    }

    /// Whether it is in no frame from `tick` on.
    pub(super) fn has_ended(&self, tick: u32) -> bool {
        let is_past_end = !self.is_looped && self.count_played_samples(tick) >= self.track.info.sample_count.into();
        is_past_end || (self.is_stopped && tick >= self.get_fade_end().saturating_add(STOPPED_TICKS))
    }

    pub(super) fn get_position(&self, tick: u32) -> MusicPosition {
        let previous_offset = self.get_offset(tick).saturating_sub(self.get_pitch().into());
        let previous_count = (tick > self.start_tick).then(|| self.to_sample_count(previous_offset));
        MusicPosition::new(self.track, self.is_looped, self.count_played_samples(tick), previous_count)
    }

    pub(super) fn to_voice(self, role: TrackRole, tick: u32) -> TrackVoice {
        let volume = self.fade.get_volume(tick.saturating_add(1));
        TrackVoice {
            info: self.track.info,
            role,
            tag: self.tag,
            start_tick: self.start_tick,
            is_looped: self.is_looped,
            played_count: self.count_played_samples(tick),
            volume: (volume * f32::from(TrackVoice::FULL_VOLUME / 100)) as u16,
            pan: self.pan.clamp(-100, 100),
            pitch: self.get_pitch(),
        }
    }
}
