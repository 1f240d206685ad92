//! Benchmarks network play, and prints the table in `docs/network.md`. All traffic stays on loopback.
//!
//! `cargo bench --bench network -- relay` prints only the rows whose titles contain `relay`.

mod relay;
mod simulated;

use anyhow::{Result, ensure};

/// The formatted result, and whether it meets the target.
type Measurement = (String, bool);
/// A title, a description of the target, and the function that takes the measurement.
type BenchmarkRow = (&'static str, &'static str, fn() -> Result<Measurement>);

const BENCHMARKS: [BenchmarkRow; 6] = [
    ("Four snakes at 150 ms with 30 ms of jitter", "60 ticks a second, no input delay", simulated::measure_tick_pacing),
    ("A rollback of 20 ticks", "under 1 ms", simulated::measure_rollback),
    ("1,000 matches with stalls, clock drift and disconnections", "no divergence", simulated::measure_convergence),
    ("Rejoining a ten-minute match", "under 1 s", simulated::measure_rejoin),
    ("Traffic for each player", "under 2 KB a second", simulated::measure_traffic),
    ("One relay with 500 rooms of four", "under 5 ms at the 99th percentile", relay::measure_load),
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let is_selected = |benchmark: &BenchmarkRow| benchmark.0.to_lowercase().contains(&filter.to_lowercase());
    ensure!(BENCHMARKS.iter().any(is_selected), "no row has '{filter}' in its title");
    println!("| Work | Measured | Target |\n|---|---|---|");
    for (title, target, measure) in BENCHMARKS.into_iter().filter(is_selected) {
        let (measured, is_met) = measure()?;
        println!("| {title} | {measured} | {target}: {} |", if is_met { "met" } else { "**missed**" });
    }
    Ok(())
}
