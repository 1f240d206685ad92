//! The layout of a data directory.

use std::path::{Path, PathBuf};

use oxcade_core::Problem;
use oxcade_runtime::save_data::{JournalErrors, SaveData};

use super::journal_file::JournalFile;

/// The directory that holds the journal, stored replays, shelf files and captures.
#[derive(Clone, Debug)]
pub struct DataDir(PathBuf);

impl DataDir {
    /// Uses `override_path` if given, and otherwise the platform's data directory for oxcade.
    pub fn new(override_path: Option<PathBuf>) -> Result<Self, Problem> {
        let platform_default =
            || directories::ProjectDirs::from("", "", "oxcade").map(|dirs| dirs.data_dir().to_owned());
        let no_home_error = || {
            Problem::new("cannot determine a home directory for the default data directory").hint("pass --data-dir DIR")
        };
        override_path.or_else(platform_default).map(Self).ok_or_else(no_home_error)
    }

    /// The data directory of the game called `name`: `games/NAME` under this one.
    pub(crate) fn game_subdirectory(&self, name: &str) -> Self {
        Self(self.0.join("games").join(name))
    }

    /// The path of the journal, which stores players, saves, scores and settings.
    pub fn get_journal_path(&self) -> PathBuf {
        self.0.join("journal.jsonl")
    }

    /// The path of the stored replay called `name`, or of the shelf file if `name` ends in `.txt`.
    ///
    /// `name` comes from the journal, so only its last component is used, which prevents path traversal.
    pub fn replay_path(&self, name: &str) -> PathBuf {
        self.0
            .join(if name.ends_with(".txt") { "shelf" } else { "replays" })
            .join(Path::new(name).file_name().unwrap_or_default())
    }

    /// The path of the screenshot, GIF or exported replay called `name`.
    pub fn capture_path(&self, name: &str) -> PathBuf {
        self.0.join("captures").join(name)
    }

    /// Parses the journal and reports its unreadable lines. It does not write a checkpoint.
    pub fn load_save_data(&self) -> Result<(SaveData, JournalErrors), Problem> {
        JournalFile::new(self.get_journal_path()).load(false)
    }
}
