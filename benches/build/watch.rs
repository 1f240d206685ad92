//! The time from saving a line of a cart's code until its window shows the change, under `oxcade-tools watch`.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::table::Measurement::Seconds;
use crate::table::{MarkdownTable, Target};
use crate::workspace::{BenchWorkspace, build_command, run_command};
use crate::xvfb::{ChildGuard, Xvfb, wait_until};

/// The colour of the template's ground, which covers the row that is polled.
const GROUND_COLOR: &str = "Color::MOSS";
const EDIT_COUNT: u8 = 9;
const WAV_SIZE: u32 = 12_000_000;

pub fn measure_edits(workspace: &BenchWorkspace) -> Result<String> {
    let display = Xvfb::start(&workspace.resolve_path(""))?;
    let package = workspace.create_cart("watched")?;
    let mut table = MarkdownTable::new(&["From saving to pixels", "Median", "Target"]);
    let target = Target::Under(Seconds(0.7));
    table.add_result("A new cart", Seconds(measure_median_edit(workspace, &package, &display)?), target);
    add_music(&package)?;
    table.add_result("With 12 MB of WAV", Seconds(measure_median_edit(workspace, &package, &display)?), target);
    Ok(table.to_string())
}

/// Makes the cart in `package` import a mono WAV of [`WAV_SIZE`] bytes, and play it in place of one of its sounds.
fn add_music(package: &Path) -> Result<()> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(package.join("music.wav"), spec)?;
    for index in 0..WAV_SIZE / 2 {
        writer.write_sample((index.wrapping_mul(index) >> 7) as i16)?;
    }
    writer.finalize()?;
    run_command(build_command("cargo", package).args(["add", "oxcade", "--features", "import"]))?;
    let main_path = package.join("src/main.rs");
    let source = fs::read_to_string(&main_path)?.replace("ctx.play(&CATCH)", "ctx.play(&MUSIC)");
    ensure!(source.contains("&MUSIC"), "the template no longer plays CATCH");
    Ok(fs::write(main_path, source + "assets! { static MUSIC: Sound = import(\"music.wav\"); }\n")?)
}

/// Changes the ground's colour [`EDIT_COUNT`] times, and returns the median delay in seconds.
fn measure_median_edit(workspace: &BenchWorkspace, package: &Path, display: &Xvfb) -> Result<f64> {
    let main_path = package.join("src/main.rs");
    let source = fs::read_to_string(&main_path)?;
    ensure!(source.contains(GROUND_COLOR), "the template no longer uses {GROUND_COLOR}");
    run_command(build_command("cargo", package).arg("build").env_remove("CARGO_TARGET_DIR"))?;
    let mut command = build_command(&workspace.tools, package);
    command.args(["watch", "--", "--mute", "--data-dir"]).arg(workspace.resolve_path("data"));
    command.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY").env_remove("CARGO_TARGET_DIR");
    wait_until("the last window to close", || display.is_blank())?;
    let _watch = ChildGuard::spawn(command.stdout(Stdio::null()))?;
    wait_until("the first frame", || Ok(!display.is_blank()?))?;

    let mut delays = Vec::new();
    for color_index in 1..=EDIT_COUNT {
        sleep(Duration::from_millis(500));
        let previous_row = display.read_probe_row()?;
        let start = Instant::now();
        fs::write(&main_path, source.replace(GROUND_COLOR, &format!("Color::new({color_index})")))?;
        wait_until("the edit to appear", || {
            // Polling faster would take CPU time from the compiler.
            sleep(Duration::from_millis(2));
            Ok(display.read_probe_row()? != previous_row && !display.is_blank()?)
        })?;
        delays.push(start.elapsed().as_secs_f64());
    }
    fs::write(&main_path, source)?;
    delays.sort_by(f64::total_cmp);
    Ok(delays[delays.len() / 2])
}
