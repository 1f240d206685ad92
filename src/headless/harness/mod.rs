//! The golden test harness: compares the output of scripts and replays with stored state, images and audio, exactly.

mod add;
mod audio_golden;
mod config;
mod frame_diff;
mod image;
mod replay;
pub mod review;
mod run_golden;
mod track_summary;

use std::path::{Path, PathBuf};

use oxcade_console::Console;
use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Cart, Problem, Screen, State};
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::script::ScriptHeader;

use crate::disk;
use crate::playtest;
pub use add::add_golden;
pub use config::BLESS;
use config::{BlessMode, HarnessConfig};
use frame_diff::FrameComparison;
use run_golden::GoldenRun;

/// Runs carts without a window, for tests. Methods that return no `Result` panic on failure, like assertions.
///
/// ```no_run
/// # use oxcade_core::prelude::*; use oxcade_headless::Harness;
/// # fn test<Dot: Cart>() {
/// Harness::of::<Dot>().check_folder("tests/golden");
/// assert_eq!(Harness::of::<Dot>().state("tap right")["x"], 161);
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Harness {
    config: HarnessConfig,
    checks_audio: bool,
}

impl Harness {
    /// Creates a harness for the cart `C`. Its scripts need no `cart` line.
    pub fn of<C: Cart>() -> Self {
        Self::new(&[Cartridge::of::<C>()])
    }

    /// Creates a harness for `carts`. A script with no `cart` line starts at the picker.
    pub fn new(carts: &[Cartridge]) -> Self {
        let bless_mode = BlessMode::from_environment();
        let config = HarnessConfig { carts: carts.into(), save_data: SaveData::default(), bless_mode };
        Self { config, checks_audio: false }
    }

    /// Boots each script with the players, scores and settings in `save_data`.
    #[must_use]
    pub fn with_save_data(self, save_data: SaveData) -> Self {
        Self { config: HarnessConfig { save_data, ..self.config }, ..self }
    }

    /// Requires a `.sound` golden for every script and replay. By default, audio is checked only if that file exists.
    #[must_use]
    pub fn with_sound(self) -> Self {
        Self { checks_audio: true, ..self }
    }

    /// Whether the harness overwrites goldens with the current output.
    pub fn is_blessing(&self) -> bool {
        self.config.is_blessing()
    }

    /// Sets whether to accept new frames and audio, overriding the [`BLESS`] environment variable. Changed rules fail
    /// either way.
    #[must_use]
    pub fn with_blessing(mut self, bless: bool) -> Self {
        self.config.bless_mode = if bless { BlessMode::Presentation } else { BlessMode::Off };
        self
    }

    /// Accepts every change, including changed rules, as `cargo bless-rules` does.
    #[must_use]
    pub fn with_rules_blessing(mut self) -> Self {
        self.config.bless_mode = BlessMode::Rules;
        self
    }

    /// Plays `script`, and returns the console in its final state.
    #[track_caller]
    pub fn play(&self, script: &str) -> Console {
        let mut player = self.config.create_player();
        unwrap_or_panic(player.play(script, &mut |_, _| Ok(())).and_then(|()| player.check_mismatches()));
        player.into_console().expect("playing a script boots the console")
    }

    /// Plays `script`, and returns the cart's state values.
    #[track_caller]
    pub fn state(&self, script: &str) -> State {
        self.play(script).state()
    }

    /// Playtests each cart for `ticks` ticks. On a fault, it panics with a minimized script that reproduces it.
    #[track_caller]
    pub fn playtest(&self, ticks: u64) {
        for cart in &self.config.carts {
            let flags = ScriptHeader { cart: Some(cart.info.id.into()), ..ScriptHeader::default() };
            if let Some(failure) = unwrap_or_panic(playtest::run_playtest(&self.config.carts, &flags, ticks, &|_| {})) {
                panic!("the playtest failed; this script reproduces the fault:\n\n{}", failure.script);
            }
        }
    }

    /// Runs [`Harness::check_file`] on every `.txt` and `.replay` file in `directory`, and panics if there is none.
    #[track_caller]
    pub fn check_folder(&self, directory: impl AsRef<Path>) {
        let directory = directory.as_ref();
        let entries = unwrap_or_panic(
            directory.read_dir().map_err(|error| disk::describe_io_error(directory, "read it", &error)),
        );
        let is_script = |path: &PathBuf| {
            path.extension()
                .is_some_and(|extension| ["txt", "replay"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
        };
        let mut scripts: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_script).collect();
        scripts.sort();
        assert!(!scripts.is_empty(), "{} holds no .txt or .replay file to check", directory.display());
        let failures: Vec<_> =
            scripts.iter().filter_map(|path| self.check_file(path).err()).map(|problem| problem.to_string()).collect();
        assert!(failures.is_empty(), "{} of {} failed\n\n{}\n", failures.len(), scripts.len(), failures.join("\n\n"));
    }

    /// Checks a replay against its checksums and the GIF of the same name, or a script against the PNG of the same
    /// name. Either is also checked against its `.state` and `.sound` files, if they exist.
    pub fn check_file(&self, path: &Path) -> Result<(), Problem> {
        let result = GoldenRun::play(&self.config, path).and_then(GoldenRun::check);
        result.map_err(|problem| problem.in_file(path.display()))?;
        // The file is read again, because blessing may have rewritten its checksums.
        let checks_audio = self.checks_audio || path.with_extension("sound").exists();
        if checks_audio { audio_golden::check_audio(&self.config, path, &disk::read_script(path)?) } else { Ok(()) }
    }

    /// Compares the current frame of `console` with the PNG at `golden`. The state is not checked.
    pub fn check_frame(&self, console: &mut Console, golden: &Path) -> Result<(), Problem> {
        self.check_comparison(&FrameComparison::of_console(console, golden), golden)
    }

    /// Compares `screen` with the PNG at `golden`. There is no draw call trace, so a failure names no source line.
    pub fn check_screen(&self, screen: &Screen, golden: &Path) -> Result<(), Problem> {
        self.check_comparison(&FrameComparison::new(0, image::read_png(golden), screen, Vec::new), golden)
    }

    fn check_comparison(&self, frame: &FrameComparison, golden: &Path) -> Result<(), Problem> {
        let pixels_match = frame.pixels_match();
        if !pixels_match && !self.is_blessing() {
            frame.write_artifacts(golden)?;
            return Err(frame.describe(golden).in_file(golden.display()));
        }
        review::remove_artifacts(golden);
        if pixels_match { Ok(()) } else { frame.write_actual(golden) }
    }
}

#[track_caller]
fn unwrap_or_panic<T>(result: Result<T, Problem>) -> T {
    match result {
        Ok(value) => value,
        Err(problem) => panic!("{problem}"),
    }
}
