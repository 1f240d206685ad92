//! The `dump` command: saves a run as a PNG, a directory of PNGs, a GIF, a WAV or a state log.

mod frames;
mod interrupt;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use oxcade_console::Console;
use oxcade_console::capture::{Enlargement, GifWriter, MAX_SCALE, encode_png};
use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::Problem;
use oxcade_core::runtime_api::{Cartridge, Filter};
use oxcade_runtime::script::ScriptHeader;

use crate::disk;
use crate::state_log::{check_checksums, record_state_log};
use crate::wav::RunWavWriter;
use frames::FrameDirectory;
use interrupt::InterruptSafeFile;

/// The arguments of `dump`.
#[derive(Debug, clap::Args)]
pub struct DumpArgs {
    #[command(flatten)]
    play: super::run::ScriptArgs,
    /// The integer scale factor of the output image [default: 1, or 3 with --filter crt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SCALE as i64))]
    scale: Option<u8>,
    /// How pixels are enlarged
    #[arg(long, default_value = "sharp", ignore_case = true, value_parser = super::args::build_filter_parser())]
    filter: Filter,
    /// Save every Nth frame to the directory or GIF that --out names
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// The output path: x.png for the last frame, x.gif for the whole run, x.wav for its audio, x.state for its
    /// state values, or a directory with --every
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

pub(crate) fn run_dump(carts: &[Cartridge], args: &DumpArgs) -> Result<(), Problem> {
    args.check_output_is_not_input()?;
    if args.scale.is_some_and(|scale| args.filter.at_scale(scale.into()) != args.filter) {
        return Err(
            Problem::new("--filter crt needs at least two lines for each scanline").hint("use --scale 2 or more")
        );
    }
    interrupt::install_interrupt_handler();
    let extension = args.out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let invalid_output = |message: &str, hint: &str| Err(Problem::new(message).hint(hint).in_file(args.out.display()));
    let player = match (extension.as_str(), args.every) {
        ("gif", _) => args.write_gif(carts),
        ("wav", None) => args.write_wav(carts),
        ("png", None) => args.write_last_frame(carts),
        ("state", None) => args.write_state_log(carts),
        ("png" | "wav" | "state", Some(_)) => {
            invalid_output("--every writes multiple frames", "specify a directory or a .gif, or omit --every")
        }
        (_, Some(every)) => args.write_frames(carts, every),
        (_, None) => invalid_output(
            "cannot infer the output format from the file name",
            "end it in .png, .gif, .wav or .state, or add --every N",
        ),
    }?;
    player.check_mismatches().map_err(|problem| args.play.attach_script_path(problem))
}

impl DumpArgs {
    fn get_enlargement(&self) -> Enlargement {
        Enlargement::new(self.scale.unwrap_or(if self.filter == Filter::Crt { 3 } else { 1 }), self.filter)
    }

    fn check_output_is_not_input(&self) -> Result<(), Problem> {
        // `is_same_file` opens both paths, and opening a FIFO can block, so only regular files are compared.
        let is_output = |input: &Path| {
            input.is_file() && self.out.is_file() && same_file::is_same_file(input, &self.out).unwrap_or(false)
        };
        let inputs = [("--script", &self.play.script), ("--file", &self.play.boot.file)];
        match inputs.into_iter().find(|(_, path)| path.as_deref().is_some_and(is_output)) {
            Some((flag, _)) => Err(Problem::new(format!("--out would replace the file that {flag} reads"))
                .hint("choose another name")
                .in_file(self.out.display())),
            None => Ok(()),
        }
    }

    /// Plays the script, and calls `on_sample` on each tick that is a multiple of `interval`.
    fn play_and_sample(
        &self,
        carts: &[Cartridge],
        interval: u32,
        mut on_sample: impl FnMut(&mut Console) -> Result<(), Problem>,
    ) -> Result<ScriptPlayer, Problem> {
        let mut latest_tick = 0;
        self.play.play_script(carts, |event, console| {
            if event != ScriptEvent::Tick {
                return Ok(());
            }
            let tick = console.ticks();
            if tick <= latest_tick {
                return Err(Problem::new(
                    "the script continues after it seeks back, so its ticks are not one sequence",
                )
                .hint("save its last frame as a PNG, or remove the seek and the lines that it undoes"));
            }
            latest_tick = tick;
            if tick.is_multiple_of(interval) { on_sample(console) } else { Ok(()) }
        })
    }

    fn encode_frame(&self, console: &mut Console) -> Vec<u8> {
        encode_png(console.draw(), self.get_enlargement(), None)
    }

    fn write_last_frame(&self, carts: &[Cartridge]) -> Result<ScriptPlayer, Problem> {
        let mut player = self.play.play_script(carts, |_, _| Ok(()))?;
        interrupt::write_uninterrupted(&self.out, &self.encode_frame(player.console()?))?;
        Ok(player)
    }

    /// Writes the expected state that `verify` and golden tests compare the script with.
    fn write_state_log(&self, carts: &[Cartridge]) -> Result<ScriptPlayer, Problem> {
        let has_boot_flags = self.play.boot.to_header(carts)? != ScriptHeader::default();
        let Some(path) = self.play.script.as_deref().filter(|&path| path != "-" && !has_boot_flags) else {
            return Err(Problem::new("a .state file is recorded from a script file alone")
                .hint("pass --script FILE, and write the cart, the seed and any options in that file"));
        };
        let script = disk::read_script(path)?;
        let mut player = ScriptPlayer::new(carts, ScriptHeader::default());
        let state_log = player
            .play(&script, &mut |_, _| Ok(()))
            .and_then(|()| check_checksums(&mut player, &script))
            .and_then(|()| record_state_log(&mut player, &script))
            .map_err(|problem| problem.in_file(path.display()))?;
        interrupt::write_uninterrupted(&self.out, state_log.as_bytes())?;
        Ok(player)
    }

    fn write_frames(&self, carts: &[Cartridge], interval: u32) -> Result<ScriptPlayer, Problem> {
        let mut directory = FrameDirectory::open(&self.out, interval)?;
        let mut player = self.play_and_sample(carts, interval, |console| {
            directory.write_frame(console.ticks(), &self.encode_frame(console))
        })?;
        match player.console()?.ticks() {
            ticks if ticks < interval => Err(Problem::new(format!("the run has {ticks} ticks, so no frame was saved"))
                .hint(format!("pass a --script that lasts at least {interval} ticks"))),
            _ => Ok(player),
        }
    }

    fn write_gif(&self, carts: &[Cartridge]) -> Result<ScriptPlayer, Problem> {
        let output_file = InterruptSafeFile::new(&self.out)?;
        let min_frame_ticks = GifWriter::<BufWriter<&File>>::MIN_FRAME_TICKS;
        let write_error = |error| output_file.describe_write_error(&error);
        let interval = self.every.unwrap_or(0).max(min_frame_ticks);
        let mut gif = GifWriter::new(output_file.writer(), self.get_enlargement()).map_err(write_error)?.in_parallel();
        // Each frame starts at the previous sample's tick, so that the GIF's duration equals the run's.
        let mut player = self.play_and_sample(carts, interval, |console| {
            let start_tick = console.ticks() - interval;
            gif.add_frame(console.draw(), start_tick).map_err(write_error)
        })?;
        let console = player.console()?;
        let end = console.ticks();
        gif.add_frame(console.draw(), end - end % interval).map_err(write_error)?;
        gif.finish(end).and_then(|mut file| file.flush()).map_err(write_error)?;
        output_file.commit()?;
        Ok(player)
    }

    fn write_wav(&self, carts: &[Cartridge]) -> Result<ScriptPlayer, Problem> {
        let output_file = InterruptSafeFile::new(&self.out)?;
        let write_error = |error| output_file.describe_write_error(&error);
        let mut wav = RunWavWriter::new(output_file.as_file()).map_err(write_error)?;
        let player =
            self.play_and_sample(carts, 1, |console| wav.write_tick(&console.get_audio_frame()).map_err(write_error))?;
        wav.finish().map_err(write_error)?;
        output_file.commit()?;
        Ok(player)
    }
}
