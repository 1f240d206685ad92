//! Stores the tracks that a cart has started. Frames are computed on demand, so ticking costs nothing.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::active::ActiveTrack;
use super::serialize::REMOVED_TRACK;
use super::{MusicPosition, Playback, Track, TrackRole, TrackVoice};

/// The current music, and two earlier tracks that are fading out.
pub(super) const MAX_MUSIC_COUNT: usize = 3;
pub(super) const MAX_EFFECT_COUNT: usize = 16;
pub(super) const MAX_LOOP_COUNT: usize = 8;

/// Active tracks, oldest first. Clones share them, and an empty list has no allocation.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<ActiveTrack>", into = "Vec<ActiveTrack>")]
struct TrackList(Option<Rc<Vec<ActiveTrack>>>);

impl From<Vec<ActiveTrack>> for TrackList {
    fn from(mut tracks: Vec<ActiveTrack>) -> Self {
        tracks.retain(|active| *active.track != REMOVED_TRACK);
        Self((!tracks.is_empty()).then(|| Rc::new(tracks)))
    }
}

impl From<TrackList> for Vec<ActiveTrack> {
    fn from(list: TrackList) -> Self {
        list.as_slice().to_vec()
    }
}

impl TrackList {
    fn as_slice(&self) -> &[ActiveTrack] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Returns the tracks that have not ended by `now`, for modification.
    fn edit(&mut self, now: u32) -> &mut Vec<ActiveTrack> {
        let tracks = Rc::make_mut(self.0.get_or_insert_default());
        tracks.retain(|active| !active.has_ended(now));
        tracks
    }

    /// Appends `active`. A list with `max_count` tracks first loses its oldest stopped track, or else its oldest.
    fn push(&mut self, active: ActiveTrack, max_count: usize) {
        let tracks = self.edit(active.start_tick);
        if tracks.len() >= max_count {
            tracks.remove(tracks.iter().position(|active| active.is_stopped).unwrap_or(0));
        }
        tracks.push(active);
    }
}

/// Whether `active` is still playing the track and tag of `playback`.
fn is_playing(active: &ActiveTrack, playback: &Playback) -> bool {
    !active.is_stopped && active.track == playback.track && active.tag == playback.tag
}

/// The serialized names must not change, because snapshots store them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TrackSequencer {
    /// All but the last are stopped.
    music: TrackList,
    /// Whether this instance has called `play_music`. Until then the music is that of an earlier instance, which a
    /// game's replay does not have, so the cart must not observe its position.
    has_started_music: bool,
    /// The looping effects. They belong to this instance, and are silent while another one runs.
    loops: TrackList,
    #[serde(skip)]
    effects: TrackList,
}

impl TrackSequencer {
    /// Continues the music and effects of the instance that ran before this one.
    pub(crate) fn continue_from(&mut self, previous: &Self) {
        self.music = previous.music.clone();
        self.effects = previous.effects.clone();
    }

    pub(crate) fn play_music(&mut self, playback: Playback, now: u32) {
        let may_continue = std::mem::replace(&mut self.has_started_music, true);
        // Music that plays once must not restart at its end just because the cart asks for it on every tick.
        let continues = |current: &&mut ActiveTrack| {
            may_continue && is_playing(current, &playback) && (!current.has_ended(now) || current.is_just_adjusted(now))
        };
        if let Some(current) = Rc::make_mut(self.music.0.get_or_insert_default()).last_mut().filter(continues) {
            return current.adjust(playback, now);
        }
        // A track that is already fading out keeps its own fade.
        for active in self.music.edit(now).iter_mut().filter(|active| !active.is_stopped) {
            active.stop(playback.fade_ticks, now);
        }
        self.music.push(ActiveTrack::start(playback, playback.is_looped.unwrap_or(true), now), MAX_MUSIC_COUNT);
    }

    pub(crate) fn fade_out_music(&mut self, fade_ticks: u32, now: u32) {
        for active in self.music.edit(now) {
            active.stop(fade_ticks, now);
        }
    }

    pub(crate) fn clear_music(&mut self) {
        self.music = TrackList::default();
    }

    pub(crate) fn get_music_position(&self, now: u32) -> Option<MusicPosition> {
        let current = self.music.as_slice().last().filter(|_| self.has_started_music)?;
        (!current.is_stopped && !current.has_ended(now)).then(|| current.get_position(now))
    }

    pub(crate) fn play_effect(&mut self, playback: Playback, now: u32) {
        let is_looped = playback.is_looped.unwrap_or(false);
        let (list, max_count) =
            if is_looped { (&mut self.loops, MAX_LOOP_COUNT) } else { (&mut self.effects, MAX_EFFECT_COUNT) };
        // Identical effects that start on one tick would be in phase, and so add up to one very loud effect.
        let is_same = |active: &&mut ActiveTrack| {
            is_playing(active, &playback) && (is_looped || active.start_tick == now && active.has_settings(&playback))
        };
        match list.edit(now).iter_mut().find(is_same) {
            Some(active) => active.adjust(playback, now),
            None => list.push(ActiveTrack::start(playback, is_looped, now), max_count),
        }
    }

    pub(crate) fn stop_effect(&mut self, playback: Playback, now: u32) {
        for list in [&mut self.loops, &mut self.effects] {
            for active in list.edit(now).iter_mut().filter(|active| is_playing(active, &playback)) {
                active.stop(playback.fade_ticks, now);
            }
        }
    }

    /// Whether no track has been started, apart from effects that play once.
    #[cfg(feature = "audio")]
    pub(crate) fn is_empty(&self) -> bool {
        !self.has_started_music && self.music.0.is_none() && self.loops.0.is_none()
    }

    /// Returns the tracks that play on `tick`, with their parameters.
    pub(super) fn list_active(&self, tick: u32) -> impl Iterator<Item = (&'static Track, TrackVoice)> {
        let lists =
            [(&self.music, TrackRole::Music), (&self.loops, TrackRole::Effect), (&self.effects, TrackRole::Effect)];
        lists.into_iter().flat_map(move |(list, role)| {
            let tracks =
                list.as_slice().iter().filter(move |active| active.start_tick <= tick && !active.has_ended(tick));
            tracks.map(move |active| (active.track, active.to_voice(role, tick)))
        })
    }
}
