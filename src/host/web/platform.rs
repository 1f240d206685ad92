//! The browser's clock, random numbers, audio output and storage.

use std::io::Cursor;

use oxcade_console::{DataStore, JournalRewrite, Platform, describe_journal_error};
use oxcade_core::Problem;
use oxcade_core::runtime_api::AudioFrame;
use oxcade_net::{ResumeToken, StoredTokens};
use oxcade_runtime::save_data::{JournalSource, Timestamp};

use super::protocol::PageCall;
use super::{audio, ffi};

/// The [`Platform`] of a browser tab.
pub(super) struct BrowserPlatform;

/// Makes a call that returns no value.
fn run_storage_call(call: &PageCall) -> Result<(), Problem> {
    ffi::make_call(call, &[])?;
    Ok(())
}

impl Platform for BrowserPlatform {
    const REPORTS_FOCUS_CLICK: bool = false;

    fn now_micros(&self) -> u64 {
        (ffi::now_milliseconds() * 1000.0) as u64
    }

    fn get_wall_time(&self) -> Option<Timestamp> {
        Some(Timestamp { unix_millis: ffi::unix_milliseconds() as i64, offset_minutes: ffi::utc_offset_minutes() })
    }

    fn random_u64(&mut self) -> u64 {
        u64::from(ffi::random_u32()) << 32 | u64::from(ffi::random_u32())
    }

    fn play_audio(&mut self, frame: AudioFrame) {
        audio::send_frame(frame.chip);
        #[cfg(feature = "audio")]
        super::tracks::send_frame(&frame.tracks.to_frame());
    }

    fn store(&mut self) -> &mut dyn DataStore {
        self
    }

    fn read_resume_tokens(&mut self) -> StoredTokens {
        // This fails only if storage is blocked, in which case no token was stored.
        let text = ffi::make_call(&PageCall::ReadResumeTokens, &[]).unwrap_or_default();
        let mut tokens = text.lines().map(ResumeToken::parse);
        StoredTokens { own: tokens.next().flatten(), shared: tokens.flatten().collect() }
    }
}

impl DataStore for BrowserPlatform {
    fn append_journal(&mut self, lines: &str) -> Result<(), Problem> {
        run_storage_call(&PageCall::AppendJournal { lines })
    }

    fn open_journal(&mut self) -> Result<Box<dyn JournalSource>, Problem> {
        Ok(Box::new(Cursor::new(ffi::make_call(&PageCall::ReadJournal, &[])?)))
    }

    fn rewrite_journal(&mut self, rewrite: JournalRewrite) -> Result<(), Problem> {
        let mut journal = Vec::new();
        rewrite(&mut *self.open_journal()?, &mut journal).map_err(describe_journal_error)?;
        ffi::make_call(&PageCall::ReplaceJournal, &journal)?;
        Ok(())
    }

    fn write_file(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        run_storage_call(&PageCall::WriteFile { name, text })
    }

    fn append_file(&mut self, name: &str, lines: &str) -> Result<(), Problem> {
        run_storage_call(&PageCall::AppendFile { name, text: lines })
    }

    fn remove_file(&mut self, name: &str) {
        // This fails only if storage is blocked, in which case the file was never stored.
        let _ = run_storage_call(&PageCall::RemoveFile { name });
    }

    fn read_file(&mut self, name: &str) -> Result<String, Problem> {
        ffi::make_call(&PageCall::ReadFile { name }, &[])
    }
}
