//! What tracks add to a cart's builds: time, crates and bytes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::carts::{BenchCarts, replace_text};
use crate::inputs::AudioInputs;
use crate::table::Measurement::Seconds;
use crate::table::{MarkdownTable, Target, format_status};
use crate::timing::measure_time;

const EDIT_COUNT: usize = 9;
/// The most bytes that music may add to an archive, beyond its file's size.
const MAX_OVERHEAD_SIZE: i64 = 200 * 1024;

fn find_ogg_path(inputs: &AudioInputs) -> Result<&PathBuf> {
    inputs.list_music(&["ogg"]).next().context("there is no Ogg file")
}

pub fn measure_rebuild(inputs: &AudioInputs) -> Result<String> {
    let carts = BenchCarts::create(find_ogg_path(inputs)?)?;
    let packages = [&carts.plain, &carts.music];
    for package in packages {
        carts.run_cargo(package, "build")?;
    }
    let mut times = [Vec::new(), Vec::new()];
    let mut color = String::from("Color::MOSS");
    for color_index in 1..=EDIT_COUNT {
        let next_color = format!("Color::new({color_index})");
        for (package, times) in packages.into_iter().zip(&mut times) {
            replace_text(&package.join("src/main.rs"), &color, &next_color)?;
            times.push(measure_time(|| carts.run_cargo(package, "build"))?);
        }
        color = next_color;
    }
    let [plain_time, music_time] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[EDIT_COUNT / 2]
    });
    let mut table = MarkdownTable::new(&["`cargo build` after an edit", "Median", "Target"]);
    table.add_result("A new cart", Seconds(plain_time), Target::None);
    table.add_result("With the Ogg", Seconds(music_time), Target::None);
    table.add_result("Added", Seconds((music_time - plain_time).max(0.0)), Target::Under(Seconds(0.1)));
    Ok(table.to_string())
}

pub fn count_crates(inputs: &AudioInputs) -> Result<String> {
    let carts = BenchCarts::create(find_ogg_path(inputs)?)?;
    let count = |package: &Path, arguments: &str| {
        let tree = carts.run_cargo(package, &format!("tree --edges no-dev --prefix none {arguments}"))?;
        anyhow::Ok(tree.lines().map(|line| line.trim_end_matches(" (*)")).collect::<BTreeSet<_>>().len())
    };
    let mut table = MarkdownTable::new(&["A cart without tracks", "Before tracks", "Now", "Target"]);
    for (label, arguments) in [
        ("A new cart", "--features window"),
        ("With `import`", "--features oxcade/import"),
        ("For the web", "--target wasm32-unknown-unknown"),
    ] {
        let baseline_count = count(&carts.baseline, arguments)?;
        let plain_count = count(&carts.plain, arguments)?;
        let verdict = format!("no more: {}", format_status(plain_count <= baseline_count));
        table.add_row(&[&label, &baseline_count, &plain_count, &verdict]);
    }
    Ok(table.to_string())
}

/// Compares the archives for `platform`, which is `web` or `desktop`.
pub fn measure_archives(inputs: &AudioInputs, platform: &str) -> Result<String> {
    let ogg_path = find_ogg_path(inputs)?;
    let carts = BenchCarts::create(ogg_path)?;
    let baseline_size = carts.measure_archive(&carts.baseline, platform)?;
    let plain_size = carts.measure_archive(&carts.plain, platform)?;
    let music_size = carts.measure_archive(&carts.music, platform)?;
    let ogg_size = ogg_path.metadata()?.len() as i64;

    let mut table = MarkdownTable::new(&["Archive", "Bytes", "Added", "Target"]);
    table.add_row(&[&"A new cart, before tracks", &baseline_size, &"", &""]);
    let added_size = plain_size - baseline_size;
    table.add_row(&[&"A new cart", &plain_size, &added_size, &format!("none: {}", format_status(added_size <= 0))]);
    let overhead_size = music_size - plain_size - ogg_size;
    table.add_row(&[
        &format!("With an Ogg of {ogg_size} bytes"),
        &music_size,
        &format!("the file {overhead_size:+}"),
        &format!("the file +200 KiB: {}", format_status(overhead_size <= MAX_OVERHEAD_SIZE)),
    ]);
    Ok(table.to_string())
}
