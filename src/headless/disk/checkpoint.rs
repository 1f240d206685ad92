//! Speeds up loading a long journal with a checkpoint of its parsed state, cached in `journal.summary`.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use oxcade_runtime::save_data::{JournalCheckpoint, JournalErrors, SaveData};
use xxhash_rust::xxh3::xxh3_64;

use super::write::{AtomicFile, has_partial_last_line};

/// The checkpoint is rewritten when this many bytes follow it. Parsing them takes about a millisecond.
const CHECKPOINT_INTERVAL_BYTES: u64 = 128 << 10;
/// The number of bytes at each end of the checkpointed range that the fingerprint covers.
const FINGERPRINT_WINDOW_BYTES: u64 = 4096;

/// Parses the locked `journal` of `length` bytes at `path`. If `writes_checkpoint` is set, updates the checkpoint.
pub(crate) fn read_journal(
    path: &Path,
    journal: &File,
    length: u64,
    writes_checkpoint: bool,
) -> io::Result<(SaveData, JournalErrors)> {
    let checkpoint_path = path.with_extension("summary");
    let matches_journal = |checkpoint: &JournalCheckpoint| {
        checkpoint.byte_length <= length
            && compute_fingerprint(journal, checkpoint.byte_length).ok() == Some(checkpoint.fingerprint)
    };
    let mut checkpoint = load_checkpoint(&checkpoint_path).filter(matches_journal).unwrap_or_default();
    let appended_length = length - checkpoint.byte_length;
    checkpoint.apply_lines(&mut BufReader::with_capacity(1 << 16, journal))?;
    if writes_checkpoint && appended_length >= CHECKPOINT_INTERVAL_BYTES && !has_partial_last_line(journal)? {
        checkpoint.byte_length = length;
        checkpoint.fingerprint = compute_fingerprint(journal, length)?;
        // A write error is ignored: a missing checkpoint only makes the next start slower.
        if let Ok(file) = AtomicFile::new(&checkpoint_path)
            && checkpoint.write(file.writer()).is_ok()
        {
            let _ = file.commit();
        }
    }
    Ok((checkpoint.save_data, checkpoint.errors))
}

/// Removes the checkpoint of the journal at `path`, if it has one.
pub(super) fn remove_checkpoint(path: &Path) -> io::Result<()> {
    let checkpoint_path = path.with_extension("summary");
    if checkpoint_path.is_file() { std::fs::remove_file(checkpoint_path) } else { Ok(()) }
}

fn load_checkpoint(path: &Path) -> Option<JournalCheckpoint> {
    let size = path.metadata().ok().filter(|metadata| metadata.is_file())?.len();
    JournalCheckpoint::read(BufReader::new(File::open(path).ok()?), size)
}

/// Hashes both ends of the first `length` bytes of `journal`.
///
/// The hash includes the file's creation time, which changes when an editor or a sync tool replaces the file.
pub(super) fn compute_fingerprint(mut journal: &File, length: u64) -> io::Result<u64> {
    let mut bytes = format!("{:?}", journal.metadata()?.created().ok()).into_bytes();
    for start in [0, length.saturating_sub(FINGERPRINT_WINDOW_BYTES)] {
        journal.seek(SeekFrom::Start(start))?;
        journal.take(FINGERPRINT_WINDOW_BYTES.min(length)).read_to_end(&mut bytes)?;
    }
    Ok(xxh3_64(&bytes))
}
