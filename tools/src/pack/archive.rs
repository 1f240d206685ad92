//! Reproducible tar and zip archives: entries have a fixed owner and modification time.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use oxcade_core::Problem;
use oxcade_headless::disk::{AtomicFile, describe_io_error};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// 1980-01-01 as a Unix timestamp: the earliest time that zip supports. `tar` warns about a timestamp of zero.
const MODIFICATION_TIME: u64 = 315_532_800;

/// A file to add to an archive, with its path inside the archive and its Unix permissions.
struct ArchiveEntry {
    name: String,
    source: PathBuf,
    mode: u32,
}

/// Copies the executable `source` to `destination` with its permissions, and creates the missing directories.
pub(super) fn stage_executable(source: &Path, destination: &Path) -> Result<(), Problem> {
    let result =
        std::fs::create_dir_all(destination.with_file_name("")).and_then(|()| std::fs::copy(source, destination));
    result.map(drop).map_err(|error| describe_io_error(destination, "write it", &error))
}

/// Returns an entry for each file below `directory`, in order.
fn list_entries(directory: &Path) -> io::Result<Vec<ArchiveEntry>> {
    let mut entries = Vec::new();
    for file in WalkDir::new(directory).sort_by_file_name() {
        let file = file?;
        if file.file_type().is_file() {
            let components = file.path().iter().skip(directory.iter().count());
            let name = components.map(|component| component.to_string_lossy()).collect::<Vec<_>>().join("/");
            let mode = if is_executable(&file.metadata()?) { 0o755 } else { 0o644 };
            entries.push(ArchiveEntry { name, source: file.into_path(), mode });
        }
    }
    Ok(entries)
}

#[cfg(unix)]
fn is_executable(metadata: &std::fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &std::fs::Metadata) -> bool {
    false
}

#[derive(Clone, Copy)]
pub(super) enum ArchiveFormat {
    TarGz,
    Zip,
}

impl ArchiveFormat {
    /// Archives the files below `staging_directory` in `output_directory`, and returns the archive's path.
    /// Its file name is `name` plus this format's extension.
    pub(super) fn write_archive(
        self,
        staging_directory: &Path,
        output_directory: &Path,
        name: &str,
    ) -> Result<PathBuf, Problem> {
        let entries = &list_entries(staging_directory)
            .map_err(|error| describe_io_error(staging_directory, "read it", &error))?;
        let path = output_directory.join(match self {
            Self::TarGz => format!("{name}.tar.gz"),
            Self::Zip => format!("{name}.zip"),
        });
        let file = AtomicFile::new(&path)?;
        let result = match self {
            Self::TarGz => write_tar(file.writer(), entries),
            Self::Zip => write_zip(file.writer(), entries),
        };
        result.map_err(|error| file.describe_write_error(&error))?;
        file.commit().map(|()| path)
    }
}

fn write_tar(writer: impl Write, entries: &[ArchiveEntry]) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(writer, Compression::default()));
    for entry in entries {
        let file = File::open(&entry.source)?;
        let mut header = tar::Header::new_gnu();
        header.set_size(file.metadata()?.len());
        header.set_mode(entry.mode);
        header.set_mtime(MODIFICATION_TIME);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, &entry.name, file)?;
    }
    tar.into_inner()?.finish()?.flush()
}

fn write_zip(writer: impl Write + Seek, entries: &[ArchiveEntry]) -> io::Result<()> {
    let mut zip = ZipWriter::new(writer);
    for entry in entries {
        zip.start_file(&entry.name, SimpleFileOptions::DEFAULT.unix_permissions(entry.mode))?;
        io::copy(&mut File::open(&entry.source)?, &mut zip)?;
    }
    zip.finish()?.flush()
}
