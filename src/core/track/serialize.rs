//! The serialized form of a reference to a track, which is its name in `snapshots!`.

use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Track, TrackFormat, TrackInfo};
use crate::snapshot::assets::{find_asset, find_name};

/// The placeholder for a playing track that a snapshot names and the cart no longer lists.
pub(super) static REMOVED_TRACK: Track = Track {
    name: "",
    info: TrackInfo {
        id: 0,
        format: TrackFormat::MonoPcm,
        sample_rate: 1,
        sample_count: 1,
        loop_start: 0,
        loop_end: 1,
        loop_tail_count: 0,
    },
    data: &[],
    beats: &[],
    rows: &[],
};

impl Track {
    /// Returns the error for this track if `snapshots!` does not list it.
    pub(crate) fn format_unlisted_error(&self) -> String {
        format!("snapshots! must name the Track that imports {}", self.name)
    }
}

/// Unlike other assets, a track that is not listed is an error: a copy would be large, and a browser has none.
impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        find_name(self).ok_or_else(|| S::Error::custom(self.format_unlisted_error()))?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Track {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        find_asset(&String::deserialize(deserializer)?)
    }
}

/// Decodes a track that is playing. The removal of a track from the cart must not lose a suspended game.
pub(super) fn deserialize_or_removed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Track, D::Error> {
    Ok(find_asset::<_, D::Error>(&String::deserialize(deserializer)?).unwrap_or(&REMOVED_TRACK))
}
