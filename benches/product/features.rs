//! Scaling benchmarks for importers, challenges, the inspector and data import. `scale` multiplies the input size.

use std::fs;
use std::io::Write;

use anyhow::{Result, ensure};
use oxcade_console::script::encode_challenge;
use oxcade_console::{Launch, Session, SessionConfig};
use oxcade_core::Rng;
use oxcade_lists::CARTS;
use oxcade_runtime::save_data::{Export, ImportChoices, ImportPlan, SaveData, Score, compact_journal};

use crate::environment::{BenchEnvironment, ResourceUsage, TaskUsages};
use crate::inputs::{self, GameWorkload, HOUR_TICKS};
use crate::platform::BenchPlatform;
use crate::table::Measurement::Seconds;
use crate::timing::measure_min_time;

const ART_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/fireflies/art");

/// Builds a minimal ODS workbook from the tab-separated `list`.
fn build_ods_workbook(list: &str) -> Result<Vec<u8>> {
    let cell = |text: &str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row =
        |line: &str| format!("<table:table-row>{}</table:table-row>", line.split('\t').map(cell).collect::<String>());
    let rows: String = list.lines().map(row).collect();
    let content = format!(
        r#"<office:document-content><table:table table:name="Words">{rows}</table:table></office:document-content>"#
    );
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let media_type = "application/vnd.oasis.opendocument.spreadsheet";
    for (name, text) in
        [("mimetype", media_type), ("META-INF/manifest.xml", "<manifest:manifest/>"), ("content.xml", &content)]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn measure_importers(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    fs::write(environment.resolve_path("words.ods"), build_ods_workbook(&inputs::generate_word_list(scale * 5000))?)?;
    let mut rng = Rng::new(5);
    let rows = scale * 20;
    let cells: Vec<String> = (0..100 * rows).map(|_| rng.below(9).to_string()).collect();
    let size = format!(r#"width="100" height="{rows}""#);
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="{ART_DIRECTORY}/tiles.tsx"/>
        <layer id="1" name="ground" {size}><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    fs::write(environment.resolve_path("map.tmx"), map)?;
    let create_row = |label: &str, command| Ok((label.to_owned(), environment.measure_tools_command(command)?));
    [
        create_row("`preview` a workbook of 5,000 words", "preview words.ods"),
        create_row("`preview` a Tiled map of 2,000 cells", "preview map.tmx --out map.png"),
        create_row("`preview` the picture of that map", "preview map.png --out again.png"),
    ]
    .into_iter()
    .collect()
}

pub fn measure_challenges(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    let mut session = inputs::grow_snake(scale as usize * 60)?;
    session.run_script("tap down\nwait 3\ntap left\nwait 3\ntap up\nwait 30")?;
    session.save_replay(&environment.resolve_path("game.replay"))?;
    let replay = fs::read_to_string(environment.resolve_path("game.replay"))?;
    let verify = environment.measure_tools_command("verify game.replay")?;
    let create_time = measure_min_time(|| Ok(encode_challenge(CARTS, &replay)?))?;
    let (_, code) = encode_challenge(CARTS, &replay)?;
    let race_time = measure_min_time(|| {
        let config = SessionConfig { launch: Launch::Challenge(code.clone()), ..SessionConfig::new(CARTS) };
        let (race, launch_result) = Session::start(config, BenchPlatform::new(oxcade_console::NullStore));
        launch_result?;
        ensure!(race.console().get_offered_challenge().is_some(), "the challenge was not offered");
        Ok(())
    })?;
    let create_row = |label: &str, time| (label.to_owned(), ResourceUsage { time: Seconds(time), ..verify });
    Ok(vec![
        create_row("Make a challenge of a snake grown to 60 cells", create_time),
        create_row("Open it and load its ghost", race_time),
    ])
}

pub fn measure_inspector(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    let ticks = scale * HOUR_TICKS / 10;
    let mut rng = Rng::new(6);
    GameWorkload::Snake.simulate(ticks)?.save_replay(&environment.resolve_path("game.replay"))?;
    let queries: String = (0..100).map(|_| format!("seek {}\nwhy 160 90\n", rng.below(ticks as i32))).collect();
    fs::write(environment.resolve_path("queries.txt"), queries)?;
    let usage = environment.measure_tools_command("run --open game.replay --script queries.txt")?;
    Ok(vec![("Open six minutes of Snake, then 100 of `seek` and `why`".into(), usage)])
}

pub fn measure_data_import(environment: &BenchEnvironment, scale: u32) -> Result<TaskUsages> {
    let game_count = scale * 5000;
    let mut imported_count = 0;
    let journal = inputs::generate_journal(game_count);
    let merge = measure_min_time(|| {
        let export = Export::parse(journal.as_bytes())?;
        let plan = ImportPlan::new(&SaveData::default(), &export, &ImportChoices::default(), 0);
        let mut merged = Vec::new();
        compact_journal(&mut std::io::Cursor::new(""), plan.lines, &mut merged)?;
        imported_count = Score::count_games(SaveData::from_journal(&merged).0.scores());
        Ok(())
    })?;
    ensure!(imported_count == game_count as usize, "{imported_count} of {game_count} games were imported");
    oxcade_headless::disk::write_file(&environment.resolve_path("export/journal.jsonl"), journal.as_bytes())?;
    let csv = environment.measure_tools_command("scores --csv --data-dir export")?;
    Ok(vec![
        ("`scores --csv` of 5,000 games".into(), csv),
        ("Import them".into(), ResourceUsage { time: Seconds(merge), ..csv }),
    ])
}
