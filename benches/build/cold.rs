//! Builds from an empty target directory.

use anyhow::Result;

use crate::table::Measurement::Seconds;
use crate::table::{MarkdownTable, Target};
use crate::workspace::{BenchWorkspace, BuildCost};

pub fn measure_cold_builds(workspace: &BenchWorkspace) -> Result<String> {
    let mut table = MarkdownTable::new(&["Work", "Crates", "Wall time", "CPU time", "Ratio", "Target"]);
    let peer = workspace.measure_command(&workspace.create_peer()?, "peer-target", "cargo build")?;
    let mut add_row = |label: &str, cost: &BuildCost, max_ratio: Option<f64>| {
        let ratio = cost.cpu_seconds / peer.cpu_seconds;
        let verdict = max_ratio.map_or(String::new(), |max_ratio| {
            format!("{max_ratio}x: {}", if ratio <= max_ratio { "met" } else { "**missed**" })
        });
        let [wall_time, cpu_time] = [cost.wall_seconds, cost.cpu_seconds].map(Seconds);
        table.add_row(&[&label, &cost.crate_count, &wall_time, &cpu_time, &format!("{ratio:.2}x"), &verdict]);
    };
    add_row("The macroquad game", &peer, None);

    // The `list` command makes a program exit instead of opening its window.
    let cart = workspace.create_cart("cart")?;
    let rows = [
        ("`./x play`", &workspace.checkout, "./x play list", 3.0),
        ("A new cart's `cargo run`", &cart, "cargo run -- list", 2.0),
        ("Its `cargo test --no-default-features`", &cart, "cargo test --no-default-features", 1.0),
    ];
    for (index, (label, package, command_line, max_ratio)) in rows.into_iter().enumerate() {
        add_row(label, &workspace.measure_command(package, &format!("target-{index}"), command_line)?, Some(max_ratio));
    }
    Ok(table.to_string())
}

pub fn measure_tests(workspace: &BenchWorkspace) -> Result<String> {
    let run_tests = || workspace.measure_command(&workspace.checkout, "tests-target", "./x test");
    let (cold, warm) = (run_tests()?, run_tests()?);
    let mut table = MarkdownTable::new(&["Work", "Time", "Target"]);
    table.add_result("`./x test`, cold: CPU time", Seconds(cold.cpu_seconds), Target::Under(Seconds(545.0)));
    table.add_result("The same: wall time", Seconds(cold.wall_seconds), Target::None);
    table.add_result("`./x test`, warm: CPU time", Seconds(warm.cpu_seconds), Target::None);
    table.add_result("The same: wall time", Seconds(warm.wall_seconds), Target::Under(Seconds(30.0)));
    Ok(table.to_string())
}
