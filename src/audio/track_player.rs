//! The track player: the WebAssembly module that the scripts in `tools/site/track-player` call.
//!
//! One instance mixes in an audio worklet, and another decodes in a worker. They have separate memories, so each
//! message is copied through the message buffer. Frames and requests are in `postcard` format.

// `no_mangle` counts as unsafe code. No pointer from JavaScript is dereferenced.
#![allow(unsafe_code)]

use std::cell::RefCell;

use oxcade_audio::{Block, BlockDecoder, Mixer};
use oxcade_core::Problem;
use oxcade_core::runtime_api::TrackFrame;

/// The number of samples that Web Audio renders at once.
const RENDER_QUANTUM_SIZE: usize = 128;
const SAME_BUILD: &str = "every message comes from this build";

thread_local! {
    /// A block is the largest message.
    static MESSAGE: RefCell<[u8; Block::ENCODED_SIZE]> = const { RefCell::new([0; Block::ENCODED_SIZE]) };
    static SAMPLES: RefCell<[[f32; 2]; RENDER_QUANTUM_SIZE]> = const { RefCell::new([[0.0; 2]; RENDER_QUANTUM_SIZE]) };
    static MIXER: RefCell<Option<Mixer>> = const { RefCell::new(None) };
    static DECODER: RefCell<BlockDecoder> = RefCell::default();
    static NEXT_TRACK_DATA: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn with_mixer<T>(operation: impl FnOnce(&mut Mixer) -> T) -> T {
    MIXER.with_borrow_mut(|mixer| operation(mixer.as_mut().expect("start_mixer is called first")))
}

/// Returns the frame in the first `length` bytes of the message buffer. An empty message is a silent frame.
fn read_frame(length: usize) -> TrackFrame {
    if length == 0 {
        return TrackFrame::default();
    }
    MESSAGE.with_borrow(|message| postcard::from_bytes(&message[..length])).expect(SAME_BUILD)
}

/// Writes a decoder's `result` to the message buffer. Returns the length of the block, 0 if the track has not been
/// added, or the negated length of an error message.
fn write_result(result: Result<Option<Block>, Problem>) -> isize {
    MESSAGE.with_borrow_mut(|message| match result {
        Ok(Some(block)) => {
            block.write_bytes(message);
            message.len() as isize
        }
        Ok(None) => 0,
        Err(problem) => {
            let length = problem.message.len().min(message.len());
            message[..length].copy_from_slice(&problem.message.as_bytes()[..length]);
            -(length as isize)
        }
    })
}

/// Returns the address of the message buffer, which never changes.
#[unsafe(no_mangle)]
extern "C" fn get_message_buffer() -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| message.as_mut_ptr())
}

/// In the worklet: creates the mixer, for an output of `sample_rate` Hz. No later call allocates.
///
/// Returns the address of the interleaved samples that [`mix_samples`] modifies.
#[unsafe(no_mangle)]
extern "C" fn start_mixer(sample_rate: u32) -> *mut [f32; 2] {
    MIXER.set(Some(Mixer::new(sample_rate)));
    SAMPLES.with_borrow_mut(|samples| samples.as_mut_ptr())
}

/// In the worklet: applies the frame of `length` bytes in the message buffer.
#[unsafe(no_mangle)]
extern "C" fn apply_frame(length: usize) {
    with_mixer(|mixer| mixer.apply_frame(&read_frame(length)));
}

/// In the worklet: writes the next request to the message buffer, and returns its length, or 0 if there is none.
#[unsafe(no_mangle)]
extern "C" fn take_request() -> usize {
    let Some(request) = with_mixer(Mixer::take_request) else { return 0 };
    MESSAGE.with_borrow_mut(|message| postcard::to_slice(&request, message).map_or(0, |bytes| bytes.len()))
}

/// In the worklet: stores the block in the message buffer.
#[unsafe(no_mangle)]
extern "C" fn store_block() {
    with_mixer(|mixer| mixer.store_block(&MESSAGE.with_borrow(Block::from_bytes)));
}

/// In the worklet: adds the tracks to one render quantum of the chip channels, and limits the sum.
#[unsafe(no_mangle)]
extern "C" fn mix_samples() {
    with_mixer(|mixer| SAMPLES.with_borrow_mut(|samples| mixer.mix_into(samples)));
}

/// In the worker: replaces the frame of `length` bytes in the message buffer with the little-endian id of each voice's
/// track, and returns their number.
#[unsafe(no_mangle)]
extern "C" fn list_track_ids(length: usize) -> usize {
    let voices = read_frame(length).voices;
    MESSAGE.with_borrow_mut(|message| {
        for (bytes, voice) in message.as_chunks_mut().0.iter_mut().zip(&voices) {
            *bytes = voice.info.id.to_le_bytes();
        }
    });
    voices.len()
}

/// In the worker: returns the address to write the `length` bytes of the next track's data to.
#[unsafe(no_mangle)]
extern "C" fn allocate_track(length: usize) -> *mut u8 {
    NEXT_TRACK_DATA.set(vec![0; length]);
    NEXT_TRACK_DATA.with_borrow_mut(|data| data.as_mut_ptr())
}

/// In the worker: adds the data from [`allocate_track`] as the track `track_id`. It is never freed.
#[unsafe(no_mangle)]
extern "C" fn add_track(track_id: u64) {
    DECODER.with_borrow_mut(|decoder| decoder.add_track(track_id, NEXT_TRACK_DATA.take().leak()));
}

/// In the worker: answers the request of `length` bytes in the message buffer, as [`write_result`] describes.
#[unsafe(no_mangle)]
extern "C" fn decode_block(length: usize) -> isize {
    let request = MESSAGE.with_borrow(|message| postcard::from_bytes(&message[..length])).expect(SAME_BUILD);
    write_result(DECODER.with_borrow_mut(|decoder| decoder.decode_block(&request)))
}

/// In the worker: like [`decode_block`], for the first block of `track_id`. `format_index` is its `TrackFormat as u8`.
#[unsafe(no_mangle)]
extern "C" fn decode_first_block(track_id: u64, format_index: u8) -> isize {
    let format = postcard::from_bytes(&[format_index]).expect(SAME_BUILD);
    write_result(DECODER.with_borrow_mut(|decoder| decoder.decode_first_block(track_id, format)))
}

fn main() {}
