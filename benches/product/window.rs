//! Benchmarks a real window at 3x scale without a GPU: Snake with both presenters, and Pyxel's minimal scene.

use std::process::Command;

use anyhow::Result;

use crate::display::VirtualDisplay;
use crate::environment::BenchEnvironment;
use crate::table::Measurement::{self, CpuLoad, Seconds};
use crate::table::{MarkdownTable, Target};

const ROWS: [(&str, Target); 7] = [
    ("First frame", Target::Speedup(2.0)),
    ("Peak memory", Target::Speedup(5.0)),
    ("CPU, playing", Target::Under(CpuLoad(0.05))),
    ("CPU, paused", Target::Under(CpuLoad(0.01))),
    ("CPU, unfocused", Target::Under(CpuLoad(0.01))),
    // A press is delayed until the next tick: half a tick on average, and one tick at most.
    ("Key press to changed pixels, median", Target::Under(Seconds(1.0 / 60.0))),
    ("The same, slowest of 40", Target::Under(Seconds(0.020))),
];

pub fn measure_window(environment: &BenchEnvironment) -> Result<String> {
    let display = VirtualDisplay::start(environment)?;
    // With wrapping edges, the game continues indefinitely without input.
    let snake = |extra_arguments: &str| {
        environment.build_oxcade_command(&format!("snake --seed 1 --set edges=wrap --data-dir data {extra_arguments}"))
    };
    let softbuffer = measure_session(&display, &mut snake(""))?;
    let gpu = measure_session(&display, &mut snake("--presenter gpu"))?;
    let pyxel = measure_session(&display, &mut environment.build_pyxel_command("window"))?;
    let mut table = MarkdownTable::new(&["Work", "oxcade", "Pyxel", "Ratio", "Target", "`--presenter gpu`"]);
    for (row, (label, target)) in ROWS.into_iter().enumerate() {
        table.add_comparison_with_extra(label, [softbuffer[row], gpu[row], pyxel[row]], target);
    }
    Ok(table.to_string())
}

/// Runs `command` through playing, paused and unfocused states, and returns one measurement for each of [`ROWS`].
fn measure_session(display: &VirtualDisplay, command: &mut Command) -> Result<[Measurement; ROWS.len()]> {
    let first_frame = display.measure_first_frame(command)?;
    let window = display.open_window(command)?;
    window.focus()?;
    window.start_game()?;
    let playing = window.measure_cpu_load()?;
    let [median, slowest] = window.measure_input_latency()?;
    window.pause_game()?;
    let paused = window.measure_cpu_load()?;
    window.blur()?;
    let unfocused = window.measure_cpu_load()?;
    Ok([first_frame, window.read_peak_memory()?, playing, paused, unfocused, median, slowest])
}
