//! Answers the mixer's requests for blocks.

use std::collections::BTreeMap;

use oxcade_core::Problem;
use oxcade_core::runtime_api::TrackFormat;

use crate::decoder::{Decoder, open_decoder};
use crate::{Block, BlockRequest};

/// The most decoders that stay open. Each holds its format's tables and buffers.
const MAX_DECODER_COUNT: usize = 32;

/// Holds the data of tracks, and decodes any block of them.
#[derive(Default)]
pub struct BlockDecoder {
    track_data: BTreeMap<u64, &'static [u8]>,
    /// The open decoders with their tracks' ids, least recently used first.
    decoders: Vec<(u64, Box<dyn Decoder>)>,
}

impl BlockDecoder {
    /// Adds the `data` of the track `track_id`.
    pub fn add_track(&mut self, track_id: u64, data: &'static [u8]) {
        self.track_data.insert(track_id, data);
    }

    /// Decodes the block that `request` names. Returns `None` if its track has not been added.
    pub fn decode_block(&mut self, request: &BlockRequest) -> Result<Option<Block>, Problem> {
        self.decode_samples(request.info.id, request.info.format, request.index)
    }

    /// Decodes the first block of the track `track_id`, which a mixer stores without a request.
    pub fn decode_first_block(&mut self, track_id: u64, format: TrackFormat) -> Result<Option<Block>, Problem> {
        self.decode_samples(track_id, format, 0)
    }

    fn decode_samples(&mut self, track_id: u64, format: TrackFormat, index: u32) -> Result<Option<Block>, Problem> {
        let Some(&data) = self.track_data.get(&track_id) else { return Ok(None) };
        let mut decoder = match self.decoders.iter().position(|(id, _)| *id == track_id) {
            Some(index) => self.decoders.remove(index).1,
            None => open_decoder(format, data)?,
        };
        let mut block = Block { track_id, index, samples: [[0; 2]; Block::SAMPLE_COUNT] };
        decoder.read_samples(index * Block::SAMPLE_COUNT as u32, &mut block.samples)?;
        if self.decoders.len() == MAX_DECODER_COUNT {
            self.decoders.remove(0);
        }
        self.decoders.push((track_id, decoder));
        Ok(Some(block))
    }
}
