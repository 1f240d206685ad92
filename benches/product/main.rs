//! Benchmarks the release binaries end to end against Pyxel, and prints the tables in `docs/performance.md`.
//!
//! `cargo bench --bench product -- window` prints only the tables whose titles contain `window`.

mod display;
mod environment;
mod features;
mod headless;
mod history;
mod inputs;
mod platform;
mod replays;
mod saves;
mod scaling;
mod scene;
mod table;
mod timing;
mod window;
mod xvfb;

use anyhow::{Result, ensure};
use environment::BenchEnvironment;

type Section = (&'static str, fn(&BenchEnvironment) -> Result<String>);

const SECTIONS: [Section; 6] = [
    ("Headless", headless::measure_headless),
    ("In a window", window::measure_window),
    ("Replays and playtests", replays::measure_replays),
    ("A long history", history::measure_long_history),
    ("Saving and moving data", saves::measure_saves),
    ("Ten times the size", scaling::measure_scaling),
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let is_selected = |section: &Section| section.0.to_lowercase().contains(&filter.to_lowercase());
    ensure!(SECTIONS.iter().any(is_selected), "no table has '{filter}' in its title");
    let environment = BenchEnvironment::new()?;
    for (title, measure) in SECTIONS.into_iter().filter(is_selected) {
        println!("## {title}\n\n{}", measure(&environment)?);
    }
    Ok(())
}
