//! Benchmarks of long runs: replay verification, seeking, replay size and playtests.

use std::hint::black_box;

use anyhow::Result;
use oxcade_console::script::Replay;
use oxcade_core::{Color, Rng, SCREEN, Screen};
use oxcade_lists::CARTS;
use oxcade_runtime::script::ScriptHeader;

use crate::environment::BenchEnvironment;
use crate::inputs::{GameWorkload, HOUR_TICKS, MINUTE_TICKS};
use crate::table::Measurement::{self, Bytes, Seconds};
use crate::table::{MarkdownTable, Target};
use crate::timing::{measure_min_time, measure_time};

pub fn measure_replays(environment: &BenchEnvironment) -> Result<String> {
    let mut table = MarkdownTable::new(&["Work", "oxcade", "Target"]);
    for game in GameWorkload::ALL {
        game.simulate(HOUR_TICKS)?.save_replay(&environment.resolve_path("hour.replay"))?;
        let verify = environment.measure_tools_command("verify hour.replay")?;
        table.add_result(format_args!("`verify` an hour of {}", game.name()), verify.time, Target::Under(Seconds(1.0)));
        table.add_result("The same: peak memory, timeline included", verify.memory, Target::Under(Bytes(16e6)));
        table.add_result(
            "The same: slowest seek",
            measure_slowest_seek(environment, "hour.replay")?,
            Target::Under(Seconds(0.016)),
        );
    }
    GameWorkload::Snake.simulate(10 * MINUTE_TICKS)?.save_replay(&environment.resolve_path("short.replay"))?;
    table.add_result(
        "Replay of ten minutes of Snake",
        environment.read_file_size("short.replay")?,
        Target::Under(Bytes(30e3)),
    );
    for (name, cart) in [("Snake", "snake"), ("Hangman", "hangman"), ("the console", "")] {
        let playtest = environment.measure_tools_command(&format!("playtest {cart} --ticks 1000000"))?;
        table.add_result(
            format_args!("`playtest` {name}, 1,000,000 ticks"),
            playtest.time,
            Target::Under(Seconds(5.0)),
        );
    }
    table.add_result("One `pixel` call, its check for tracing included", measure_pixel_call()?, Target::None);
    Ok(table.to_string())
}

/// Measures the cheapest draw call, which is an upper bound on the cost of the tracing check in every call.
fn measure_pixel_call() -> Result<Measurement> {
    let mut screen = Screen::new();
    let total_time = measure_min_time(|| {
        SCREEN.points().for_each(|point| black_box(&mut screen).pixel(point.x, point.y, Color::GOLD));
        Ok(())
    })?;
    Ok(Seconds(total_time / f64::from(SCREEN.w * SCREEN.h)))
}

/// Returns the slowest of 200 random seeks in the replay `name`, each timed as the minimum of three rounds.
pub fn measure_slowest_seek(environment: &BenchEnvironment, name: &str) -> Result<Measurement> {
    let mut timeline = Replay::open(
        CARTS,
        &oxcade_headless::disk::read_script(&environment.resolve_path(name))?,
        ScriptHeader::default(),
    )?
    .timeline;
    let mut rng = Rng::new(4);
    let mut seeks = [(); 200].map(|()| (rng.below(timeline.end_tick() as i32) as u32, f64::INFINITY));
    for _ in 0..3 {
        for (tick, min_time) in &mut seeks {
            *min_time = min_time.min(measure_time(|| {
                timeline.seek(*tick);
                Ok(())
            })?);
        }
    }
    Ok(Seconds(seeks.iter().map(|seek| seek.1).fold(0.0, f64::max)))
}
