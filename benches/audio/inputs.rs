//! The audio files that the benchmark measures: those from its arguments, and generated ones for the other formats.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use oxcade_core::Track;
use oxcade_import::FileReader;
use oxcade_import::track::{TrackOptions, read_track};
use tempfile::TempDir;

use crate::module_file::generate_module;
use crate::workspace::{build_command, run_command};

pub const MODULE_EXTENSIONS: &[&str] = &["mod", "xm", "s3m", "it"];

/// The commands that generate the recordings. The music is three minutes of tones over noise, in stereo.
const COMMANDS: [&str; 5] = [
    "sox -R -n -r 44100 -b 16 -c 2 music.wav synth 180 pinknoise pinknoise \
     synth 180 sawtooth mix 110-880 triangle mix 1320-165 tremolo 2 80 gain -6",
    "sox -R -n -r 44100 -b 16 -c 1 effect.wav synth 1 sine 1800-200 gain -18",
    "oggenc --quiet --serial 1 --quality 5 music.wav",
    "lame --quiet -V 2 music.wav music.mp3",
    "flac --silent music.wav",
];
const GENERATED_MUSIC_NAMES: [&str; 6] =
    ["music.wav", "music.ogg", "music.mp3", "music.flac", "music.mod", "music.notes"];

pub struct AudioInputs {
    pub music_paths: Vec<PathBuf>,
    pub effect_path: PathBuf,
    _directory: TempDir,
}

impl AudioInputs {
    /// Uses `given_paths` as music, and generates a file for each extension that they do not have.
    pub fn new(given_paths: Vec<PathBuf>) -> Result<Self> {
        let directory = tempfile::tempdir()?;
        for command_line in COMMANDS {
            let (program, arguments) = command_line.split_once(' ').context("a command has no arguments")?;
            run_command(build_command(program, directory.path()).args(arguments.split_whitespace()))
                .context("run `apt-get install sox vorbis-tools lame flac`")?;
        }
        fs::write(directory.path().join("music.mod"), generate_module())?;
        let notes = "c4 e4 g4 c5 ".repeat(270);
        fs::write(
            directory.path().join("music.notes"),
            format!("step=10\n1: {notes}\n2: triangle {notes}\n3: noise {notes}"),
        )?;

        let is_missing = |path: &PathBuf| given_paths.iter().all(|given| get_extension(given) != get_extension(path));
        let generated_paths = GENERATED_MUSIC_NAMES.map(|name| directory.path().join(name));
        let music_paths = generated_paths.into_iter().filter(is_missing).chain(given_paths.iter().cloned()).collect();
        Ok(Self { music_paths, effect_path: directory.path().join("effect.wav"), _directory: directory })
    }

    /// Returns the music files that have one of `extensions`.
    pub fn list_music(&self, extensions: &[&str]) -> impl Iterator<Item = &PathBuf> {
        self.music_paths.iter().filter(|path| extensions.contains(&get_extension(path).as_str()))
    }
}

fn get_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Imports the file at `path`, as `assets!` does.
pub fn load_track(path: &Path) -> Result<&'static Track> {
    let file =
        read_track(&mut FileReader::new(""), path, &TrackOptions::default()).map_err(|error| anyhow!("{error}"))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned().leak();
    Ok(Box::leak(Box::new(Track { name, info: file.to_info(), data: file.data.leak(), beats: &[], rows: &[] })))
}
