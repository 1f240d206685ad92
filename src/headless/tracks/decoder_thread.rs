//! The thread that answers the mixer's requests for blocks.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::thread::{self, Thread};
use std::time::Duration;

use oxcade_audio::{Block, BlockDecoder, BlockRequest};
use oxcade_core::{Problem, Track};
use oxcade_runtime::catch_panic::catch_panic;

use crate::channel::{Consumer, Producer};

/// How often an idle thread checks whether it should exit.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct DecoderChannels {
    /// The thread exits when this channel disconnects.
    pub(super) new_tracks: Receiver<&'static Track>,
    pub(super) requests: Consumer<BlockRequest>,
    pub(super) blocks: Producer<Block>,
    /// Each error, with its track's id.
    pub(super) errors: Sender<(u64, Problem)>,
}

/// Starts the thread. Unpark it after sending a request or receiving a block.
pub(super) fn spawn_decoder(channels: DecoderChannels) -> Thread {
    thread::spawn(move || run_decoder(channels)).thread().clone()
}

fn run_decoder(mut channels: DecoderChannels) {
    let mut decoder = BlockDecoder::default();
    let mut names = BTreeMap::new();
    loop {
        // The request is received before the tracks, because its track was sent before it.
        let request = if channels.blocks.is_full() { None } else { channels.requests.receive() };
        loop {
            match channels.new_tracks.try_recv() {
                Ok(track) => {
                    decoder.add_track(track.info.id, track.data);
                    names.insert(track.info.id, track.name);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return,
            }
        }
        let Some(request) = request else {
            thread::park_timeout(EXIT_CHECK_INTERVAL);
            continue;
        };
        let track_id = request.info.id;
        match catch_decoder_panic(|| decoder.decode_block(&request)) {
            Ok(Some(block)) => channels.blocks.send(block),
            Ok(None) => {}
            Err(problem) => {
                // The receiver is missing only when the thread is about to exit.
                let _ = channels.errors.send((track_id, problem.in_file(names[&track_id])));
                // A silent block lets the mixer continue to the blocks after it.
                channels.blocks.send(Block { track_id, index: request.index, samples: [[0; 2]; Block::SAMPLE_COUNT] });
            }
        }
    }
}

/// Calls `decode`, and converts a panic in it to an error.
fn catch_decoder_panic<T>(decode: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_panic(decode).map_err(|message| Problem::new(format!("the decoder {message}")))?
}

#[cfg(test)]
mod tests {
    #[test]
    fn decoder_panic_becomes_an_error() {
        let message = super::catch_decoder_panic::<()>(|| panic!("invalid table")).unwrap_err().message;
        assert!(message.starts_with("the decoder panicked") && message.ends_with("invalid table"), "{message}");
    }
}
