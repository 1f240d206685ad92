//! The container in which a game stores Vorbis, MP3 and FLAC: the file's packets, unchanged, after a table of their sizes.
//!
//! So a game has no demuxer, tags or cover art, and a seek is a binary search.

use oxcade_core::Problem;
use serde::{Deserialize, Serialize};

/// The size of one packet of a [`PacketStream`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PacketSize {
    /// Its length in bytes.
    pub byte_count: u32,
    /// The number of samples that it decodes to.
    pub sample_count: u32,
}

/// Describes the packets of a compressed track.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PacketStream {
    /// The codec's headers.
    pub codec_setup: Vec<u8>,
    /// The number of earlier packets that a decoder must read before its output for a packet is exact.
    pub preroll_count: u32,
    /// The number of decoded samples before the track's first: the encoder's delay.
    pub delay: u32,
    /// The track's length in samples, without the encoder's delay and padding.
    pub sample_count: u32,
    /// The size of each packet, in order.
    pub packet_sizes: Vec<PacketSize>,
}

impl PacketStream {
    /// Returns a track's data: this description, and then `packet_data`, which is the concatenated packets.
    pub fn encode(&self, packet_data: &[u8]) -> Vec<u8> {
        let mut data = postcard::to_allocvec(self).expect("integers and vectors are serializable");
        data.extend_from_slice(packet_data);
        data
    }

    /// Splits a track's `data` into the description and the concatenated packets.
    pub(super) fn decode(data: &[u8]) -> Result<(Self, &[u8]), Problem> {
        postcard::take_from_bytes(data).map_err(|_| Problem::new("the track's packet table is corrupt"))
    }
}
