//! Moves the packets of a compressed file into a track, without decoding them.
//!
//! symphonia's demuxers skip damaged data, as a player should. So each reader here also checks that nothing is missing.

mod demuxer;
#[cfg(feature = "flac")]
mod flac;
#[cfg(any(feature = "mp3", feature = "flac"))]
mod id3;
#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod ogg;
#[cfg(feature = "ogg")]
mod ogg_pages;
mod tags;
#[cfg(all(test, feature = "ogg", feature = "mp3", feature = "flac"))]
mod tests;

#[cfg(feature = "flac")]
pub(crate) use flac::read_flac;
#[cfg(feature = "mp3")]
pub(crate) use mp3::read_mp3;
#[cfg(feature = "ogg")]
pub(crate) use ogg::read_ogg;
