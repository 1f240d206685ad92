//! Measures how each task's time and memory grow from a typical input size to ten times that size.

use std::fs;
use std::hint::black_box;

use anyhow::{Result, ensure};
use oxcade_console::Console;
use oxcade_core::runtime_api::Event;
use oxcade_core::{Button, Screen};
use oxcade_headless::disk;
use oxcade_headless::disk::DataDir;
use oxcade_lists::CARTS;

use crate::display::VirtualDisplay;
use crate::environment::{BenchEnvironment, ResourceUsage, TaskUsages};
use crate::features::{measure_challenges, measure_data_import, measure_importers, measure_inspector};
use crate::inputs::{self, GameWorkload, HOUR_TICKS, MINUTE_TICKS, SECOND_TICKS};
use crate::replays::measure_slowest_seek;
use crate::table::MarkdownTable;
use crate::table::Measurement::Seconds;
use crate::timing::measure_min_time;

pub fn measure_scaling(environment: &BenchEnvironment) -> Result<String> {
    let mut table =
        MarkdownTable::new(&["Work, at the usual size", "Time", "At 10x", "Growth", "Memory", "At 10x", "Growth"]);
    for measure_jobs in [
        measure_replays,
        measure_inspector,
        measure_exports,
        measure_word_list,
        measure_importers,
        measure_challenges,
        measure_history,
        measure_data_import,
        measure_long_snake,
    ] {
        for ((label, baseline), (_, scaled)) in
            measure_jobs(environment, 1)?.into_iter().zip(measure_jobs(environment, 10)?)
        {
            let [time, memory] = [(baseline.time, scaled.time), (baseline.memory, scaled.memory)]
                .map(|(baseline, scaled)| format!("{:.1}x", scaled.value() / baseline.value()));
            table.add_row(&[&label, &baseline.time, &scaled.time, &time, &baseline.memory, &scaled.memory, &memory]);
        }
    }
    Ok(table.to_string())
}

fn measure_replays(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    let mut usages = TaskUsages::new();
    for game in [GameWorkload::Snake, GameWorkload::Hangman] {
        game.simulate(scale * HOUR_TICKS)?.save_replay(&environment.resolve_path("long.replay"))?;
        let verify = environment.measure_tools_command("verify long.replay")?;
        usages.push((format!("`verify` an hour of {}", game.name()), verify));
        usages.push((
            "The slowest seek in it".into(),
            ResourceUsage { time: measure_slowest_seek(environment, "long.replay")?, ..verify },
        ));
    }
    Ok(usages)
}

fn measure_exports(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    let dump = |label: &str, game: GameWorkload, ticks: u32, options: &str| {
        fs::write(environment.resolve_path("game.txt"), game.simulate(scale * ticks)?.script)?;
        Ok((label.into(), environment.measure_tools_command(&format!("dump --script game.txt {options}"))?))
    };
    [
        dump("GIF of 10 s of Snake at 2x", GameWorkload::Snake, 10 * SECOND_TICKS, "--scale 2 --out oxcade.gif"),
        dump("GIF of 10 s of Hangman at 2x", GameWorkload::Hangman, 10 * SECOND_TICKS, "--scale 2 --out oxcade.gif"),
        dump("WAV of 30 s of Snake", GameWorkload::Snake, MINUTE_TICKS / 2, "--out oxcade.wav"),
    ]
    .into_iter()
    .collect()
}

fn measure_word_list(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    fs::write(environment.resolve_path("words.txt"), inputs::generate_word_list(scale * 10_000))?;
    let usage = environment.measure_tools_command("run hangman --file words.txt")?;
    Ok(vec![("Start Hangman with 10,000 words and clues".into(), usage)])
}

fn measure_history(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    let data = DataDir::new(Some(environment.resolve_path("history")))?;
    disk::write_file(&data.get_journal_path(), inputs::generate_journal(scale * 10_000).as_bytes())?;
    let display = VirtualDisplay::start(environment)?;
    let mut oxcade = environment.build_oxcade_command("--data-dir history");
    let window = ResourceUsage {
        time: display.measure_first_frame(&mut oxcade)?,
        memory: display.open_window(&mut oxcade)?.read_peak_memory()?,
    };

    let mut console = Console::new(CARTS, 0, data.load_save_data()?.0);
    let open_scores = measure_min_time(|| {
        for (button, screen) in [(Button::X, "scores"), (Button::B, "picker")] {
            console.send_input(Event::Press(0, button));
            console.send_input(Event::Release(0, button));
            console.tick();
            black_box(console.draw());
            ensure!(console.get_screen_name() == screen, "{button:?} did not lead to the {screen} screen");
        }
        Ok(())
    })?;
    Ok(vec![
        ("First frame in a window, with 10,000 games stored".into(), window),
        ("Open and close their score screen".into(), ResourceUsage { time: Seconds(open_scores), ..window }),
        ("`scores`".into(), environment.measure_tools_command("scores --data-dir history")?),
        ("`scores --json`".into(), environment.measure_tools_command("scores --json --data-dir history")?),
    ])
}

fn measure_long_snake(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    const FRAME_COUNT: u32 = SECOND_TICKS / 2;
    let mut session = inputs::grow_snake(scale as usize * 60)?;
    let mut screen = Screen::new();
    let start = session.timeline()?.run();
    let frames = measure_min_time(|| {
        let mut run = start.clone();
        for _ in 0..FRAME_COUNT {
            run.tick();
            run.draw(black_box(&mut screen));
        }
        Ok(())
    })?;
    session.save_replay(&environment.resolve_path("snake.replay"))?;
    let verify = environment.measure_tools_command("verify snake.replay")?;
    let frame = ResourceUsage { time: Seconds(frames / f64::from(FRAME_COUNT)), ..verify };
    Ok(vec![("Tick and draw a snake of 60 cells".into(), frame)])
}
