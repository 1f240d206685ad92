//! The desktop implementation of [`Platform`]: the clock, audio output and the data directory.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use oxcade_console::{DataStore, Platform, RecordingChunk};
use oxcade_core::Problem;
use oxcade_core::runtime_api::AudioFrame;
use oxcade_headless::disk::{self, DiskStore};
use oxcade_headless::output::print_diagnostic;
use oxcade_net::StoredTokens;
use oxcade_runtime::save_data::Timestamp;

use super::audio::AudioOutput;
use super::resume_tokens::ResumeTokenStore;

pub(super) struct DesktopPlatform {
    start_time: Instant,
    pub(super) store: DiskStore,
    pub(super) token_store: ResumeTokenStore,
    /// `None` until the window is about to open, and always with `--mute`.
    pub(super) audio: Option<AudioOutput>,
    /// The `--record` path.
    record_path: Option<PathBuf>,
    /// The file that receives the current run: `record_path`, or a numbered variant of it.
    current_recording_path: Option<PathBuf>,
}

impl DesktopPlatform {
    pub(super) fn new(store: DiskStore, token_store: ResumeTokenStore, record_path: Option<PathBuf>) -> Self {
        Self { start_time: Instant::now(), store, token_store, audio: None, record_path, current_recording_path: None }
    }

    /// Converts a time from [`Platform::now_micros`] to an `Instant`.
    pub(super) fn to_instant(&self, micros: u64) -> Instant {
        self.start_time + Duration::from_micros(micros)
    }
}

impl Platform for DesktopPlatform {
    fn now_micros(&self) -> u64 {
        self.start_time.elapsed().as_micros() as u64
    }

    fn get_wall_time(&self) -> Option<Timestamp> {
        Some(disk::get_wall_time())
    }

    fn random_u64(&mut self) -> u64 {
        RandomState::new().hash_one(0)
    }

    fn play_audio(&mut self, frame: AudioFrame) {
        if let Some(audio) = &mut self.audio {
            audio.queue_frame(&frame);
        }
    }

    fn store(&mut self) -> &mut dyn DataStore {
        &mut self.store
    }

    fn read_resume_tokens(&mut self) -> StoredTokens {
        self.token_store.read_tokens()
    }

    fn write_recording(&mut self, chunk: RecordingChunk) -> Result<(), Problem> {
        let Some(record_path) = &self.record_path else { return Ok(()) };
        match (chunk, &self.current_recording_path) {
            (RecordingChunk::Append(lines), Some(path)) => {
                disk::append_lines(path, &lines)?;
            }
            (RecordingChunk::Replace(replay), Some(path)) => disk::write_file(path, replay.as_bytes())?,
            (RecordingChunk::Start(replay) | RecordingChunk::Replace(replay) | RecordingChunk::Append(replay), _) => {
                let path = disk::fill_empty_or_write_new_file(record_path, replay.as_bytes())?;
                if path != *record_path {
                    print_diagnostic(format_args!("Recording this run in {}", path.display()));
                }
                self.current_recording_path = Some(path);
            }
        }
        Ok(())
    }
}
