//! The speed of the decoders: seeks, and the rendering of whole modules.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, anyhow};
use oxcade_audio::{Block, BlockDecoder, BlockRequest};
use oxcade_core::Track;

use crate::inputs::{AudioInputs, MODULE_EXTENSIONS, load_track};
use crate::table::Measurement::Seconds;
use crate::table::{MarkdownTable, Target};
use crate::timing::{measure_min_time, measure_time};
use crate::workspace::{build_command, run_command};

const SEEK_COUNT: u32 = 200;
/// The fractional parts of its multiples are spread evenly, and no two in a row are near each other.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

fn create_decoder(track: &Track) -> BlockDecoder {
    let mut decoder = BlockDecoder::default();
    decoder.add_track(track.info.id, track.data);
    decoder
}

fn decode_block(decoder: &mut BlockDecoder, track: &Track, index: u32) -> Result<Block> {
    let block = decoder.decode_block(&BlockRequest { info: track.info, index });
    block.map_err(|problem| anyhow!("{}: {problem}", track.name))?.context("the decoder does not have the track")
}

fn count_blocks(track: &Track) -> u32 {
    track.info.sample_count.div_ceil(Block::SAMPLE_COUNT as u32)
}

pub fn measure_seeks(inputs: &AudioInputs) -> Result<String> {
    let mut table = MarkdownTable::new(&["File", "Opening at its end", "Median", "Slowest of all", "Target"]);
    for path in &inputs.music_paths {
        let track = load_track(path)?;
        let block_count = count_blocks(track);
        let opening_time = measure_time(|| decode_block(&mut create_decoder(track), track, block_count - 1))?;
        let mut decoder = create_decoder(track);
        let mut times = Vec::new();
        for seek_index in 0..SEEK_COUNT {
            let index = ((f64::from(seek_index) * GOLDEN_RATIO).fract() * f64::from(block_count)) as u32;
            times.push(measure_time(|| decode_block(&mut decoder, track, index))?);
        }
        times.sort_by(f64::total_cmp);
        let median = Seconds(times[times.len() / 2]);
        let slowest = Seconds(times.into_iter().fold(opening_time, f64::max));
        let verdict = Target::Under(Seconds(0.02)).format_verdict(slowest, None);
        table.add_row(&[&track.name, &Seconds(opening_time), &median, &slowest, &verdict]);
    }
    Ok(table.to_string())
}

pub fn measure_modules(inputs: &AudioInputs) -> Result<String> {
    let mut table = MarkdownTable::new(&["Module", "oxcade", "openmpt123", "Ratio", "Target"]);
    for path in inputs.list_music(MODULE_EXTENSIONS) {
        let track = load_track(path)?;
        let own_time = measure_min_time(|| {
            let mut decoder = create_decoder(track);
            (0..count_blocks(track)).try_for_each(|index| decode_block(&mut decoder, track, index).map(drop))
        })?;
        let peer_time = measure_min_time(|| render_with_openmpt(path, track.info.sample_rate))?;
        table.add_comparison(track.name, Seconds(own_time), Some(Seconds(peer_time)), Target::Speedup(1.0));
    }
    Ok(table.to_string())
}

/// Renders the first song of the module at `path` as 16-bit stereo at `sample_rate` Hz, and discards the samples.
fn render_with_openmpt(path: &Path, sample_rate: u32) -> Result<()> {
    let mut command = build_command("openmpt123", Path::new("/"));
    command.args("--batch --quiet --stdout --no-float --dither 0 --subsong 0 --filter 4".split(' '));
    command.args(["--samplerate", &sample_rate.to_string()]).arg(path).stdout(Stdio::null());
    run_command(&mut command).context("run `apt-get install openmpt123`").map(drop)
}
