//! Audio output. The main instance sends each tick's frame to a second instance, in an audio worklet.
//!
//! The instances have separate memories. So each PCM sample is sent once, and frames refer to it by index.

use std::cell::RefCell;

use oxcade_console::AudioQueue;
use oxcade_core::Sample;
use oxcade_core::runtime_api::{CHANNELS, ChipFrame, Voice, Wave};

use super::ffi::{self, BUFFER};
use super::protocol::PageRequest;

/// A voice's frequency, volume and `effect` flag, its kind of wave, and three parameters of that wave, as little-endian
/// words. This takes less code than `postcard`.
type EncodedVoice = [[u8; 4]; 7];

const PULSE: u32 = 0;
const TRIANGLE: u32 = 1;
const NOISE: u32 = 2;
const SAMPLE: u32 = 3;

thread_local! {
    /// The PCM data of every sample that has been sent, in the same order in both instances.
    static SAMPLES: RefCell<Vec<&'static [u8]>> = const { RefCell::new(Vec::new()) };
    static QUEUE: RefCell<Option<AudioQueue>> = const { RefCell::new(None) };
    static OUTPUT: RefCell<Vec<i16>> = const { RefCell::new(Vec::new()) };
}

/// In the main instance: sends `frame`, after any of its samples that have not been sent yet.
pub(super) fn send_frame(frame: ChipFrame) {
    let mut encoded = [EncodedVoice::default(); CHANNELS];
    for (words, voice) in encoded.iter_mut().zip(&frame) {
        encode_voice(voice, words);
    }
    ffi::send_request(&PageRequest::QueueAudioFrame, encoded.as_flattened().as_flattened());
}

fn encode_voice(voice: &Voice, words: &mut EncodedVoice) {
    let (kind, parameter, rate, age) = match voice.wave {
        Wave::Pulse(duty) => (PULSE, duty.into(), 0, 0),
        Wave::Triangle => (TRIANGLE, 0, 0, 0),
        Wave::Noise => (NOISE, 0, 0, 0),
        Wave::Sample { sample, age } => (SAMPLE, intern_sample(sample.pcm()), sample.rate(), age),
    };
    let values = [voice.millihertz, voice.volume.into(), voice.effect.into(), kind, parameter, rate, age];
    for (word, value) in words.iter_mut().zip(&values) {
        *word = value.to_le_bytes();
    }
}

fn decode_voice(words: &EncodedVoice) -> Voice {
    let [millihertz, volume, effect, kind, parameter, rate, age] = *words;
    let read_word = u32::from_le_bytes;
    let wave = match read_word(kind) {
        PULSE => Wave::Pulse(parameter[0]),
        TRIANGLE => Wave::Triangle,
        NOISE => Wave::Noise,
        _ => {
            let pcm = SAMPLES.with_borrow(|samples| samples[read_word(parameter) as usize]);
            Wave::Sample { sample: Sample::new(read_word(rate), pcm), age: read_word(age) }
        }
    };
    Voice { wave, millihertz: read_word(millihertz), volume: volume[0], effect: effect[0] != 0 }
}

/// Returns the index of `pcm`, and sends it if it is new.
fn intern_sample(pcm: &'static [u8]) -> u32 {
    SAMPLES.with_borrow_mut(|samples| {
        if let Some(index) = samples.iter().position(|&sent| std::ptr::eq(sent, pcm)) {
            return index as u32;
        }
        ffi::send_request(&PageRequest::AddAudioSample, pcm);
        samples.push(pcm);
        samples.len() as u32 - 1
    })
}

fn with_queue(sample_rate: u32, operation: impl FnOnce(&mut AudioQueue)) {
    QUEUE.with_borrow_mut(|queue| operation(queue.get_or_insert_with(|| AudioQueue::new(sample_rate))));
}

/// In the worklet: stores the PCM data in the buffer under the next index. It is never freed.
#[unsafe(no_mangle)]
extern "C" fn oxcade_add_audio_sample() {
    SAMPLES.with_borrow_mut(|samples| samples.push(BUFFER.take().leak()));
}

/// In the worklet: queues the frame in the buffer, for output at `sample_rate` hertz.
#[unsafe(no_mangle)]
extern "C" fn oxcade_queue_audio_frame(sample_rate: u32) {
    let mut frame = ChipFrame::default();
    for (voice, words) in frame.iter_mut().zip(BUFFER.take().as_chunks().0.as_chunks().0) {
        *voice = decode_voice(words);
    }
    with_queue(sample_rate, |queue| queue.push(frame));
}

/// In the worklet: renders `sample_count` samples, and returns their address, which is constant for one count.
#[unsafe(no_mangle)]
extern "C" fn oxcade_render_audio(sample_rate: u32, sample_count: usize) -> *const i16 {
    OUTPUT.with_borrow_mut(|output| {
        output.resize(sample_count, 0);
        with_queue(sample_rate, |queue| queue.fill(output));
        output.as_ptr()
    })
}
