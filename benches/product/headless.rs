//! Headless benchmarks: startup time, frame rate, and PNG and GIF export.

use std::hint::black_box;
use std::io::Write;

use anyhow::Result;
use oxcade_console::capture::{GifWriter, encode_png};
use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::Screen;
use oxcade_core::runtime_api::{Cartridge, Filter, FrameScaler, Viewport};
use oxcade_headless::disk;
use oxcade_headless::disk::AtomicFile;
use oxcade_lists::CARTS;
use oxcade_runtime::script::ScriptHeader;

use crate::environment::BenchEnvironment;
use crate::inputs::{GameWorkload, MINUTE_TICKS, SECOND_TICKS, ScriptedSession};
use crate::scene::SceneCart;
use crate::table::Measurement::{Bytes, FramesPerSecond, Seconds};
use crate::table::{MarkdownTable, Target};
use crate::timing::measure_min_time;

/// The number of frames in one timed run.
const FRAME_COUNT: u32 = 10 * SECOND_TICKS;

fn start_scene() -> Result<ScriptedSession> {
    ScriptedSession::new(&[Cartridge::of::<SceneCart>()], "wait 100")
}

pub fn measure_headless(environment: &BenchEnvironment) -> Result<String> {
    let mut table = MarkdownTable::with_pyxel_columns();
    let oxcade = environment.measure_tools_command("dump snake --out oxcade.png")?;
    let pyxel =
        environment.measure_command(environment.build_pyxel_command("start").env("SDL_AUDIODRIVER", "dummy"))?;
    table.add_comparison("Start, and save the first frame", oxcade.time, Some(pyxel.time), Target::Speedup(5.0));
    table.add_comparison("The same: peak memory", oxcade.memory, Some(pyxel.memory), Target::Under(Bytes(8e6)));
    measure_frame_rates(environment, &mut table)?;
    let snake = GameWorkload::Snake.simulate(4 * SECOND_TICKS)?;
    let hangman = GameWorkload::Hangman.simulate(10 * SECOND_TICKS)?;
    for (name, mut session) in [("the scene", start_scene()?), ("Snake", snake), ("Hangman", hangman)] {
        measure_png_export(environment, &mut table, name, session.get_console()?.draw())?;
    }
    measure_gif_export(environment, &mut table)?;
    measure_crt_filter(&mut table)?;
    Ok(table.to_string())
}

fn measure_frame_rates(environment: &BenchEnvironment, table: &mut MarkdownTable) -> Result<()> {
    let rate = |frame_count: u32, seconds: f64| FramesPerSecond(f64::from(frame_count) / seconds);
    let pyxel = rate(FRAME_COUNT, environment.run_pyxel_job(&format!("frames {FRAME_COUNT}"))?);
    let mut measure_script = |name: &str, carts: &[Cartridge], script: &str, pyxel, target| -> Result<()> {
        let mut frame_count = 0;
        let seconds = measure_min_time(|| {
            frame_count = 0;
            Ok(ScriptPlayer::new(carts, ScriptHeader::default()).play(script, &mut |event, console| {
                if event == ScriptEvent::Tick {
                    black_box(console.draw());
                    frame_count += 1;
                }
                Ok(())
            })?)
        })?;
        table.add_comparison(format_args!("Every frame drawn: {name}"), rate(frame_count, seconds), pyxel, target);
        Ok(())
    };
    measure_script(
        "the scene",
        &[Cartridge::of::<SceneCart>()],
        &format!("wait {FRAME_COUNT}"),
        Some(pyxel),
        Target::Speedup(2.0),
    )?;
    for game in GameWorkload::ALL {
        measure_script(game.name(), CARTS, &game.simulate(MINUTE_TICKS / 2)?.script, None, Target::None)?;
    }
    measure_script("the picker", CARTS, &format!("wait {FRAME_COUNT}"), None, Target::None)
}

/// Measures PNG export of `screen`. Pyxel loads the same frame, so both encode identical pixels.
fn measure_png_export(
    environment: &BenchEnvironment,
    table: &mut MarkdownTable,
    name: &str,
    screen: &Screen,
) -> Result<()> {
    std::fs::write(environment.resolve_path("frame.png"), encode_png(screen, 1, None))?;
    for (scale, speedup) in [(1, 2.0), (4, 10.0)] {
        let path = environment.resolve_path("oxcade.png");
        let oxcade = Seconds(measure_min_time(|| Ok(disk::write_file(&path, &encode_png(screen, scale, None))?))?);
        let pyxel = Seconds(environment.run_pyxel_job(&format!("png frame.png {scale}"))?);
        table.add_comparison(format_args!("PNG of {name} at {scale}x"), oxcade, Some(pyxel), Target::Speedup(speedup));
        table.add_comparison(
            "The same: size",
            environment.read_file_size("oxcade.png")?,
            Some(environment.read_file_size("pyxel.png")?),
            Target::Speedup(1.0),
        );
    }
    Ok(())
}

fn measure_gif_export(environment: &BenchEnvironment, table: &mut MarkdownTable) -> Result<()> {
    const SCALE: u8 = 2;
    let start = start_scene()?.timeline()?.run().clone();
    let mut screen = Screen::new();
    let oxcade = measure_min_time(|| {
        let file = AtomicFile::new(&environment.resolve_path("oxcade.gif"))?;
        let mut run = start.clone();
        let mut gif = GifWriter::new(file.writer(), SCALE)?.in_parallel();
        for tick in (0..FRAME_COUNT).step_by(2) {
            run.tick();
            run.tick();
            run.draw(&mut screen);
            gif.add_frame(&screen, tick)?;
        }
        gif.finish(FRAME_COUNT)?.flush()?;
        Ok(file.commit()?)
    })?;
    let pyxel = environment.run_pyxel_job(&format!("gif {} {SCALE}", FRAME_COUNT / 2))?;
    table.add_comparison("GIF of the scene, 10 s at 2x", Seconds(oxcade), Some(Seconds(pyxel)), Target::Speedup(2.0));
    table.add_comparison(
        "The same: size",
        environment.read_file_size("oxcade.gif")?,
        Some(environment.read_file_size("pyxel.gif")?),
        Target::Speedup(1.0),
    );
    Ok(())
}

/// Times the worst case of the filter, in which every row has changed.
fn measure_crt_filter(table: &mut MarkdownTable) -> Result<()> {
    let mut session = start_scene()?;
    let screen = session.get_console()?.draw();
    let mut buffer = vec![[0; 4]; 1920 * 1080];
    let mut scaler = FrameScaler::default();
    let viewport = Viewport::new((1920, 1080));
    let seconds = measure_min_time(|| {
        Ok(scaler.scale_frame(black_box(&mut buffer), viewport, Filter::Crt, screen, true, u32::to_ne_bytes))
    })?;
    table.add_comparison("The CRT filter, a whole 1080p frame", Seconds(seconds), None, Target::Under(Seconds(0.002)));
    Ok(())
}
