//! Random access to the samples of a track, in each format.

pub mod downmix;
#[cfg(feature = "tracker")]
pub mod module;
pub mod notes;
#[cfg(any(feature = "ogg", feature = "mp3", feature = "flac"))]
mod packet_decoder;
#[cfg(any(feature = "ogg", feature = "mp3", feature = "flac"))]
mod packet_stream;
mod pcm;

use oxcade_core::Problem;
use oxcade_core::runtime_api::TrackFormat;
#[cfg(any(feature = "ogg", feature = "mp3", feature = "flac"))]
pub use {
    packet_decoder::PacketDecoder,
    packet_stream::{PacketSize, PacketStream},
};

use crate::StereoSample;

/// Decodes one track. A mono track has the same value in both channels.
pub trait Decoder {
    /// Overwrites `output` with the samples from index `start` on. Those past the track's end are zero.
    ///
    /// A read that starts where the previous one ended is the fastest. Any other seeks, and gives the same samples.
    fn read_samples(&mut self, start: u32, output: &mut [StereoSample]) -> Result<(), Problem>;
}

/// Creates a decoder for `data`, which is in `format`.
pub fn open_decoder(format: TrackFormat, data: &'static [u8]) -> Result<Box<dyn Decoder>, Problem> {
    match format {
        TrackFormat::MonoPcm => Ok(Box::new(pcm::PcmDecoder::<1>(data))),
        TrackFormat::StereoPcm => Ok(Box::new(pcm::PcmDecoder::<2>(data))),
        #[cfg(any(feature = "ogg", feature = "mp3", feature = "flac"))]
        TrackFormat::Vorbis | TrackFormat::Mp3 | TrackFormat::Flac => Ok(Box::new(PacketDecoder::new(format, data)?)),
        #[cfg(feature = "tracker")]
        TrackFormat::Module => Ok(Box::new(module::ModuleDecoder::open(data)?)),
        TrackFormat::Notes => Ok(Box::new(notes::NotesDecoder::new(data)?)),
        #[cfg(not(all(any(feature = "ogg", feature = "mp3", feature = "flac"), feature = "tracker")))]
        _ => Err(Problem::new(format!("this build has no decoder for the format {format:?}"))),
    }
}
