//! Measures what tracks cost, and prints the audio tables in `docs/performance.md`.
//!
//! `cargo bench --bench audio -- seek module` prints only the tables whose titles contain one of those words. An
//! argument that is an absolute path is an audio file, which replaces the generated file of its format.

mod carts;
mod cost;
mod cpu;
mod decoding;
mod inputs;
mod module_file;
#[allow(dead_code)]
#[path = "../product/table.rs"]
mod table;
#[path = "../product/timing.rs"]
mod timing;
#[allow(dead_code)]
#[path = "../build/workspace.rs"]
mod workspace;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use inputs::AudioInputs;

type Section = (&'static str, fn(&AudioInputs) -> Result<String>);

const SECTIONS: [Section; 7] = [
    ("CPU for music and eight effects", cpu::measure_playback),
    ("Seeks", decoding::measure_seeks),
    ("Rendering a module", decoding::measure_modules),
    ("A rebuild", cost::measure_rebuild),
    ("Crates", cost::count_crates),
    ("Packed for the web", |inputs| cost::measure_archives(inputs, "web")),
    ("Packed for the desktop", |inputs| cost::measure_archives(inputs, "desktop")),
];

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (paths, filters): (Vec<_>, Vec<_>) = arguments.partition(|argument| Path::new(argument).is_absolute());
    let is_match = |section: &Section, filter: &String| section.0.to_lowercase().contains(&filter.to_lowercase());
    for filter in &filters {
        ensure!(
            SECTIONS.iter().any(|section| is_match(section, filter)),
            "no table has '{filter}' in its title; a file needs an absolute path"
        );
    }
    let is_selected = |section: &Section| filters.is_empty() || filters.iter().any(|filter| is_match(section, filter));
    let inputs = AudioInputs::new(paths.into_iter().map(PathBuf::from).collect())?;
    for (title, measure) in SECTIONS.into_iter().filter(is_selected) {
        println!("### {title}\n\n{}", measure(&inputs)?);
    }
    Ok(())
}
