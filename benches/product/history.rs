//! Measures window startup with a very large journal.

use std::fs;

use anyhow::Result;
use oxcade_headless::disk;

use crate::display::VirtualDisplay;
use crate::environment::BenchEnvironment;
use crate::inputs;
use crate::table::MarkdownTable;

pub fn measure_long_history(environment: &BenchEnvironment) -> Result<String> {
    let mut table = MarkdownTable::new(&["Games stored", "First frame", "Memory", "No checkpoint", "Memory then"]);
    let display = VirtualDisplay::start(environment)?;
    for (game_count, label) in [(0, "None"), (100_000, "100,000"), (1_000_000, "1,000,000")] {
        disk::write_file(
            &environment.resolve_path("long/journal.jsonl"),
            inputs::generate_journal(game_count).as_bytes(),
        )?;
        let mut capped = environment.build_command("prlimit", "--data=256000000");
        capped.arg(environment.build_oxcade_command("").get_program()).args(["--data-dir", "long"]);
        let (first_time, first_memory) = display
            .open_window(&mut capped)
            .and_then(|window| Ok((window.first_frame_time(), window.read_peak_memory()?)))?;
        let time = display.measure_first_frame(&mut capped)?;
        let memory = display.open_window(&mut capped)?.read_peak_memory()?;
        table.add_row(&[&label, &time, &memory, &first_time, &first_memory]);
        fs::remove_dir_all(environment.resolve_path("long"))?;
    }
    Ok(table.to_string())
}
