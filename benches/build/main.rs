//! Measures compile times beside a macroquad game's, and prints the tables in `docs/build-time.md`.
//!
//! `cargo bench --bench build -- watch` prints only the tables whose titles contain `watch`.

mod cold;
#[allow(dead_code)]
#[path = "../product/table.rs"]
mod table;
mod watch;
mod workspace;
#[path = "../product/xvfb.rs"]
mod xvfb;

use anyhow::{Result, ensure};
use workspace::BenchWorkspace;

type Section = (&'static str, fn(&BenchWorkspace) -> Result<String>);

const SECTIONS: [Section; 3] = [
    ("Cold builds", cold::measure_cold_builds),
    ("The tests", cold::measure_tests),
    ("Edits under watch", watch::measure_edits),
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let is_selected = |section: &Section| section.0.to_lowercase().contains(&filter.to_lowercase());
    ensure!(SECTIONS.iter().any(is_selected), "no table has '{filter}' in its title");
    let workspace = BenchWorkspace::new()?;
    for (title, measure) in SECTIONS.into_iter().filter(is_selected) {
        println!("## {title}\n\n{}", measure(&workspace)?);
    }
    Ok(())
}
