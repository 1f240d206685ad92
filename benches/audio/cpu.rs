//! The CPU time of real-time playback: the audio callback's code and the decoder thread.

use std::cell::Cell;
use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, ensure};
use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{AudioFrame, Cartridge};
use oxcade_headless::playback::{FrameRouter, Renderer};
use oxcade_runtime::script::ScriptHeader;

use crate::inputs::{AudioInputs, load_track};
use crate::table::Measurement::CpuLoad;
use crate::table::{MarkdownTable, Target};

const SAMPLE_RATE: u32 = 48_000;
/// The callback period that the desktop requests.
const PERIOD: Duration = Duration::from_millis(8);
const PERIOD_SAMPLE_COUNT: usize = 384;
const DURATION_SECONDS: i32 = 8;

thread_local! {
    /// The music and the effect that `BusyCart` plays.
    static TRACKS: Cell<Option<[&'static Track; 2]>> = const { Cell::new(None) };
}

/// Plays music, and eight looping effects with different pitches and pans.
#[derive(Clone)]
struct BusyCart;

impl Cart for BusyCart {
    const INFO: Info = Info::new("busy", "Busy");

    fn new(ctx: &mut Context) -> Self {
        let [music, effect] = TRACKS.get().expect("TRACKS is set before the cart boots");
        ctx.play_music(music);
        for tag in 0..8 {
            let index = i32::from(tag);
            ctx.play_effect(effect.looped().tag(tag).pitch(75 + 10 * index).pan(25 * index - 90));
        }
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Screen) {}
}

pub fn measure_playback(inputs: &AudioInputs) -> Result<String> {
    let effect = load_track(&inputs.effect_path)?;
    let mut table = MarkdownTable::new(&["Music", "Share of a core", "Target"]);
    for path in &inputs.music_paths {
        let music = load_track(path)?;
        TRACKS.set(Some([music, effect]));
        table.add_result(music.name, CpuLoad(play_in_real_time(&record_frames()?)?), Target::Under(CpuLoad(0.02)));
    }
    Ok(table.to_string())
}

fn record_frames() -> Result<Vec<AudioFrame>> {
    let mut frames = Vec::new();
    let mut player = ScriptPlayer::new(&[Cartridge::of::<BusyCart>()], ScriptHeader::default());
    let result = player.play(&format!("wait {}", DURATION_SECONDS * TICKS_PER_SECOND), &mut |event, console| {
        frames.extend((event == ScriptEvent::Tick).then(|| console.get_audio_frame()));
        Ok(())
    });
    result.map_err(|problem| anyhow!("{problem}"))?;
    Ok(frames)
}

/// Plays `frames` with this thread as the game loop and the device. Returns its and the decoder's share of one core.
fn play_in_real_time(frames: &[AudioFrame]) -> Result<f64> {
    let mut router = FrameRouter::default();
    let (mut renderer, connection) = Renderer::new(SAMPLE_RATE, 2);
    router.connect(connection);
    let mut output = [0.0; 2 * PERIOD_SAMPLE_COUNT];
    let start_cpu_seconds = read_cpu_seconds()?;
    let start_time = Instant::now();
    let mut played_duration = Duration::ZERO;
    for (tick_count, frame) in (1..).zip(frames) {
        router.queue_frame(frame, false);
        while played_duration < Duration::from_secs(tick_count) / TICKS_PER_SECOND as u32 {
            renderer.fill(&mut output, |value| value);
            played_duration += PERIOD;
            std::thread::sleep(played_duration.saturating_sub(start_time.elapsed()));
        }
    }
    let load = (read_cpu_seconds()? - start_cpu_seconds) / played_duration.as_secs_f64();
    ensure!(output.iter().any(|&value| value != 0.0), "the output is silent");
    router.take_decoder_error().map_or(Ok(load), |problem| Err(anyhow!("{problem}")))
}

/// Returns the CPU time of this thread and of the newest one, which is the current decoder, in seconds.
fn read_cpu_seconds() -> Result<f64> {
    // Linux lists threads in the order of their creation. An earlier decoder may still be about to exit.
    let threads: Vec<_> = fs::read_dir("/proc/self/task").context("this benchmark needs Linux")?.flatten().collect();
    let mut nanoseconds = 0.0;
    for thread in [threads.first(), threads.last()].into_iter().flatten() {
        let statistics = fs::read_to_string(thread.path().join("schedstat"))?;
        nanoseconds += statistics.split(' ').next().unwrap_or_default().parse::<f64>()?;
    }
    Ok(nanoseconds / 1e9)
}
