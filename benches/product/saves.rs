//! Measures Continue from a snapshot, and the `data` commands on a long journal.

use anyhow::{Result, ensure};
use oxcade_console::{DataStore, HostEvent, Pace, Session, SessionConfig};
use oxcade_core::Button;
use oxcade_core::runtime_api::{Cartridge, Event};
use oxcade_headless::disk::{self, DataDir, DiskStore};

use crate::environment::BenchEnvironment;
use crate::inputs::{self, HOUR_TICKS};
use crate::platform::BenchPlatform;
use crate::table::{MarkdownTable, Measurement};
use crate::timing::measure_time;

// Its `main` function is unused here.
#[allow(dead_code)]
#[path = "../../examples/hop.rs"]
mod hop;

type DiskSession = Session<BenchPlatform<DiskStore>>;

fn start_hop(data_dir: &DataDir) -> Result<DiskSession> {
    let mut store = DiskStore::new(data_dir);
    let (save_data, _) = store.load_save_data()?;
    let config = SessionConfig { save_data, pace: Pace::Script, ..SessionConfig::new(&[Cartridge::of::<hop::Hop>()]) };
    let (session, launch_result) = Session::start(config, BenchPlatform::new(store));
    launch_result?;
    Ok(session)
}

fn tap_a(session: &mut DiskSession) {
    session.receive(HostEvent::ScriptInput(Event::Press(0, Button::A)));
    session.receive(HostEvent::ScriptInput(Event::Release(0, Button::A)));
    session.step();
}

/// Plays one game of Hop for ten hours, kills it, and returns the time from the press on Continue to its first frame.
fn measure_continue(environment: &BenchEnvironment) -> Result<f64> {
    const TAP_INTERVAL_TICKS: u32 = 30;
    let data_dir = DataDir::new(Some(environment.resolve_path("hop")))?;
    let mut played = start_hop(&data_dir)?;
    for _ in 0..10 * HOUR_TICKS / TAP_INTERVAL_TICKS {
        for _ in 1..TAP_INTERVAL_TICKS {
            played.step();
        }
        tap_a(&mut played);
    }
    ensure!(played.console().save_data().scores().is_empty(), "the game of Hop ended within ten hours");
    let mut resumed = start_hop(&data_dir)?;
    let time = measure_time(|| {
        tap_a(&mut resumed);
        Ok(resumed.draw().hash())
    })?;
    let is_same_game = resumed.console_mut().state() == played.console_mut().state();
    ensure!(is_same_game && resumed.console().get_screen_name() == "cart", "Continue did not restore the game");
    Ok(time)
}

pub fn measure_saves(environment: &BenchEnvironment) -> Result<String> {
    let mut table = MarkdownTable::new(&["Work", "Time", "Memory"]);
    table.add_row(&[&"Continue after ten hours of Hop", &Measurement::Seconds(measure_continue(environment)?), &"-"]);
    for (game_count, label) in [(10_000, "10,000"), (100_000, "100,000")] {
        let journal_path = environment.resolve_path("class/journal.jsonl");
        disk::write_file(&journal_path, inputs::generate_journal(game_count).as_bytes())?;
        for (work, arguments) in [("export", "export --out class.jsonl"), ("import", "import class.jsonl")] {
            let usage = environment.measure_tools_command(&format!("data {arguments} --data-dir class"))?;
            table.add_row(&[&format!("`data {work}` of {label} games"), &usage.time, &usage.memory]);
        }
    }
    Ok(table.to_string())
}
