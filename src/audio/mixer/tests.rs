use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use oxcade_core::runtime_api::{ContextRuntimeExt, TrackFormat, TrackInfo};
use oxcade_core::{Context, Info, Rng, Track};

use super::*;
use crate::BlockDecoder;

static INFO: Info = Info::new("mixer", "Mixer");
const RATE: u32 = 12_000;
const SAMPLES_PER_TICK: usize = 200;

fn create_track(id: u64, sample_rate: u32, sample_count: u32, get_sample: impl Fn(u32) -> [f32; 2]) -> Track {
    let values = (0..sample_count).flat_map(get_sample).flat_map(|value| ((value * 32767.0) as i16).to_le_bytes());
    let format = TrackFormat::StereoPcm;
    let info =
        TrackInfo { id, format, sample_rate, sample_count, loop_start: 0, loop_end: sample_count, loop_tail_count: 0 };
    Track { name: "test.wav", info, data: values.collect::<Vec<_>>().leak(), beats: &[], rows: &[] }
}

/// Ten seconds in which the left channel is 0.5, and the right channel is the offset in seconds, divided by 20.
static RAMP: LazyLock<Track> =
    LazyLock::new(|| create_track(1, RATE, 10 * RATE, |index| [0.5, index as f32 / (20 * RATE) as f32]));
/// Ten ticks at 0.25.
static PULSE: LazyLock<Track> = LazyLock::new(|| create_track(2, RATE, RATE / 6, |_| [0.25; 2]));

/// A mixer with a decoder that answers after `delay_ticks`.
struct Fixture {
    mixer: Mixer,
    decoder: BlockDecoder,
    requests: VecDeque<(usize, BlockRequest)>,
    delay_ticks: usize,
    frame_count: usize,
    is_predicted: bool,
    output: Vec<[f32; 2]>,
}

impl Fixture {
    fn new(delay_ticks: usize) -> Self {
        Self {
            mixer: Mixer::new(RATE),
            decoder: BlockDecoder::default(),
            requests: VecDeque::new(),
            delay_ticks,
            frame_count: 0,
            is_predicted: false,
            output: Vec::new(),
        }
    }

    /// Applies the last frame of `ctx`, or that of a pause, and renders `sample_count` samples.
    fn play_frame(&mut self, ctx: Option<&Context>, sample_count: usize) {
        let tracks = ctx.map(|ctx| ctx.get_audio_frame().tracks).unwrap_or_default();
        for (track, _) in tracks.list_voices() {
            self.decoder.add_track(track.info.id, track.data);
        }
        let is_predicted = self.is_predicted;
        self.mixer.apply_frame(&TrackFrame { is_predicted, music_level: 10, effects_level: 10, ..tracks.to_frame() });
        self.frame_count += 1;
        while let Some(request) = self.mixer.take_request() {
            self.requests.push_back((self.frame_count + self.delay_ticks, request));
        }
        while let Some((_, request)) = self.requests.pop_front_if(|(due, _)| *due <= self.frame_count) {
            self.mixer.store_block(&self.decoder.decode_block(&request).unwrap().unwrap());
        }
        self.render(sample_count);
    }

    fn render(&mut self, sample_count: usize) {
        let start = self.output.len();
        self.output.resize(start + sample_count, [0.0; 2]);
        for block in self.output[start..].chunks_mut(128) {
            self.mixer.mix_into(block);
        }
    }

    fn run_ticks(&mut self, ctx: &mut Context, tick_count: u32) {
        for _ in 0..tick_count {
            ctx.end_tick();
            self.play_frame(Some(ctx), SAMPLES_PER_TICK);
        }
    }

    /// Returns the offset of `RAMP` in the last sample, in ticks.
    fn get_ramp_ticks(&self) -> f32 {
        self.output.last().unwrap()[1] * 20.0 * 60.0
    }

    fn assert_ramp_is_at(&self, tick: u32) {
        assert!((self.get_ramp_ticks() - tick as f32).abs() < 0.2, "{} is not {tick}", self.get_ramp_ticks());
    }

    /// Returns the largest change between two samples of the left channel, from index `start` on.
    fn measure_largest_step(&self, start: usize) -> f32 {
        self.output[start..].windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
    }

    /// Returns the sum of the left channel, in units of one `PULSE`.
    fn count_pulses(&self) -> f32 {
        self.output.iter().map(|sample| sample[0]).sum::<f32>() / (0.25 * 2000.0)
    }
}

fn start_ramp(delay_ticks: usize) -> (Fixture, Context) {
    let mut ctx = Context::new(&INFO, 0);
    ctx.play_music(&*RAMP);
    (Fixture::new(delay_ticks), ctx)
}

#[test]
fn resampled_loop_after_an_intro_matches_the_ideal_wave() {
    for (sample_rate, pitch) in [(11_025, 100), (RATE, 100), (8000, 150), (44_100, 50)] {
        // The loop is a whole number of periods, and is followed by silence that must never be heard.
        let loop_end = 5000 + sample_rate / 5;
        let get_wave = |seconds: f32| [500.0, 1000.0].map(|hertz| 0.5 * (TAU * (hertz * seconds).fract()).sin());
        let get_sample = |index| if index < loop_end { get_wave(index as f32 / sample_rate as f32) } else { [0.0; 2] };
        let mut track = create_track(3, sample_rate, loop_end + 100, get_sample);
        track.info = TrackInfo { loop_start: 5000, loop_end, ..track.info };
        let mut ctx = Context::new(&INFO, 0);
        let mut fixture = Fixture::new(0);
        ctx.play_music(Box::leak(Box::new(track)).pitch(pitch));
        fixture.run_ticks(&mut ctx, 90);
        for (index, sample) in fixture.output.iter().enumerate().skip(20) {
            let expected = get_wave(index as f32 * pitch as f32 / (100 * RATE) as f32);
            assert!(
                (0..2).all(|side| (sample[side] - expected[side]).abs() < 0.002),
                "{sample_rate} Hz, sample {index}"
            );
        }
    }
}

#[test]
fn pause_is_silent_and_resumes_at_its_offset_without_a_click() {
    let (mut fixture, mut ctx) = start_ramp(0);
    fixture.run_ticks(&mut ctx, 30);
    for _ in 0..20 {
        fixture.play_frame(None, SAMPLES_PER_TICK);
    }
    assert_eq!(fixture.output.last(), Some(&[0.0; 2]));
    fixture.run_ticks(&mut ctx, 2);
    fixture.assert_ramp_is_at(32);
    assert!(fixture.measure_largest_step(20) < 0.01);
}

#[test]
fn rewind_has_no_gap_and_ends_at_its_offset_with_a_slow_decoder() {
    let (mut fixture, mut ctx) = start_ramp(2);
    let earlier_ctx = ctx.clone();
    fixture.run_ticks(&mut ctx, 200);
    for tick in (100..400).rev().step_by(8) {
        ctx = earlier_ctx.clone();
        for _ in 0..tick {
            ctx.end_tick();
        }
        fixture.play_frame(Some(&ctx), SAMPLES_PER_TICK);
    }
    fixture.run_ticks(&mut ctx, 6);
    fixture.assert_ramp_is_at(109);
    assert!(fixture.output[1000..].iter().all(|sample| (sample[0] - 0.5).abs() < 0.001));
}

#[test]
fn drifting_device_with_any_buffer_stays_in_time_without_a_seek() {
    for (speed, frames_per_buffer) in [(998, 1), (1002, 1), (1000, 6), (1002, 6)] {
        let (mut fixture, mut ctx) = start_ramp(0);
        for tick in 1..=540 {
            ctx.end_tick();
            let is_due = tick % frames_per_buffer == 0;
            let due_count = tick * SAMPLES_PER_TICK * speed / 1000 - fixture.output.len();
            fixture.play_frame(Some(&ctx), if is_due { due_count } else { 0 });
        }
        // The middle of a buffer is aligned with the frames, so its end is ahead of them.
        let max_error = 1.5 + (frames_per_buffer - 1) as f32 / 2.0;
        assert!((fixture.get_ramp_ticks() - 540.0).abs() < max_error, "{speed}: {}", fixture.get_ramp_ticks());
        assert!(fixture.output[20..].windows(2).all(|pair| (pair[1][1] - pair[0][1]).abs() < 0.00005), "{speed}");
    }
}

#[test]
fn music_outlasts_a_short_stall_and_fades_out_in_a_long_one() {
    let (mut fixture, mut ctx) = start_ramp(0);
    fixture.run_ticks(&mut ctx, 30);
    fixture.render(15 * SAMPLES_PER_TICK);
    fixture.run_ticks(&mut ctx, 30);
    fixture.assert_ramp_is_at(60);
    assert!(fixture.output[20..].iter().all(|sample| sample[0] > 0.49));
    fixture.render(30 * SAMPLES_PER_TICK);
    assert_eq!(fixture.output.last(), Some(&[0.0; 2]));
    fixture.run_ticks(&mut ctx, 5);
    for _ in 0..12 {
        fixture.play_frame(Some(&ctx), SAMPLES_PER_TICK);
    }
    assert_eq!(fixture.output.last(), Some(&[0.0; 2]));
    fixture.run_ticks(&mut ctx, 2);
    fixture.assert_ramp_is_at(67);
}

#[test]
fn late_music_joins_at_its_offset_and_a_late_effect_plays_in_full() {
    let (mut fixture, mut ctx) = start_ramp(10);
    fixture.run_ticks(&mut ctx, 15);
    fixture.assert_ramp_is_at(15);
    assert!(fixture.measure_largest_step(0) < 0.01);

    let mut fixture = Fixture::new(3);
    ctx.stop_music();
    ctx.play_effect(PULSE.pan(-100));
    fixture.run_ticks(&mut ctx, 20);
    assert!((fixture.count_pulses() - 1.0).abs() < 0.001 && fixture.output.iter().all(|sample| sample[1] == 0.0));
    assert!(fixture.mixer.players.is_empty());
}

#[test]
fn effect_that_a_rollback_moves_or_reveals_is_heard_once_in_full() {
    for (predicted_tick, actual_tick) in [(Some(10), 7), (Some(10), 16), (Some(3), 11), (None, 7)] {
        let mut fixture = Fixture { is_predicted: true, ..Fixture::new(0) };
        let mut runs = [predicted_tick, Some(actual_tick)].map(|tick| (tick, Context::new(&INFO, 0)));
        for tick in 0..40 {
            for (effect_tick, ctx) in &mut runs {
                if *effect_tick == Some(tick) {
                    ctx.play_effect(&*PULSE);
                }
                ctx.end_tick();
            }
            fixture.play_frame(Some(&runs[usize::from(tick >= 12)].1), SAMPLES_PER_TICK);
        }
        assert!((fixture.count_pulses() - 1.0).abs() < 0.001, "{predicted_tick:?}: {}", fixture.count_pulses());
    }
}

#[test]
fn music_that_a_rollback_moves_takes_its_corrected_offset() {
    let (mut fixture, mut ctx) = start_ramp(0);
    fixture.is_predicted = true;
    fixture.run_ticks(&mut ctx, 10);
    let mut corrected_ctx = Context::new(&INFO, 0);
    for tick in 0..10 {
        if tick == 3 {
            corrected_ctx.play_music(&*RAMP);
        }
        corrected_ctx.end_tick();
    }
    fixture.run_ticks(&mut corrected_ctx, 2);
    fixture.assert_ramp_is_at(9);
    assert!(fixture.measure_largest_step(20) < 0.001);
}

#[test]
fn random_calls_never_clip_or_grow_a_buffer() {
    let mut rng = Rng::new(7);
    let short_loop: &Track = Box::leak(Box::new(create_track(4, 384_000, 3, |_| [1.0, -1.0])));
    let (mut fixture, mut ctx) = start_ramp(1);
    let mut earlier_ctx = ctx.clone();
    for _ in 0..150 {
        let track = [&*RAMP, &*PULSE, short_loop][rng.below(3) as usize];
        let playback = track.volume(200).pitch(rng.below(500)).fade(rng.below(9) as u32).tag(rng.below(30) as u8);
        match rng.below(12) {
            0 => ctx.play_music(playback.start_at(rng.below(900) as u32)),
            1 => std::mem::swap(&mut ctx, &mut earlier_ctx),
            2 => fixture.is_predicted ^= true,
            3 => ctx.stop_effect(playback),
            4 | 5 => ctx.play_effect(playback.looped()),
            _ => ctx.play_effect(playback),
        }
        fixture.run_ticks(&mut ctx, 1);
    }
    let peak = fixture.output.as_flattened().iter().fold(0.0, |peak, value| value.abs().max(peak));
    assert!((0.9..0.99).contains(&peak), "{peak}");
    assert_eq!(fixture.mixer.players.capacity(), MAX_PLAYER_COUNT);
}

#[test]
fn music_longer_than_the_cache_has_no_gap() {
    let sample_count = 600 * Block::SAMPLE_COUNT as u32;
    let info = TrackInfo { sample_rate: 384_000, sample_count, loop_end: sample_count, ..PULSE.info };
    let track = Track { info, data: vec![0x20; 4 * sample_count as usize].leak(), ..*PULSE };
    let mut ctx = Context::new(&INFO, 0);
    let mut fixture = Fixture::new(0);
    ctx.play_music(&*Box::leak(Box::new(track)));
    fixture.run_ticks(&mut ctx, 420);
    assert!(fixture.output[20..].iter().all(|sample| (sample[0] - 0.251).abs() < 0.001));
}

#[test]
fn chip_channels_pass_unchanged() {
    let mut samples = [[32_000.0 / 32_768.0, -0.25]; 64];
    Mixer::new(RATE).mix_into(&mut samples);
    assert_eq!(samples, [[32_000.0 / 32_768.0, -0.25]; 64]);
}

#[test]
fn repeat_of_a_loop_starts_with_its_tail() {
    let mut track = create_track(5, RATE, 500, |index| [if index < 400 { 0.25 } else { 0.5 }; 2]);
    track.info = TrackInfo { sample_count: 400, loop_start: 200, loop_end: 400, loop_tail_count: 100, ..track.info };
    let track: &Track = Box::leak(Box::new(track));
    for (playback, expected) in [(track.looped(), [1, 1, 1, 1, 2, 1, 2, 1]), (track.once(), [1, 1, 1, 1, 0, 0, 0, 0])] {
        let mut ctx = Context::new(&INFO, 0);
        let mut fixture = Fixture::new(0);
        ctx.play_music(playback);
        fixture.run_ticks(&mut ctx, 4);
        let levels = fixture.output.iter().skip(50).step_by(100).map(|sample| (sample[0] * 4.0).round() as i32);
        assert_eq!(levels.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn preloaded_effect_starts_without_waiting_for_the_decoder() {
    let mut ctx = Context::new(&INFO, 0);
    let mut fixture = Fixture::new(100);
    fixture.decoder.add_track(PULSE.info.id, PULSE.data);
    fixture.mixer.store_block(&fixture.decoder.decode_first_block(PULSE.info.id, PULSE.info.format).unwrap().unwrap());
    ctx.play_effect(&*PULSE);
    fixture.run_ticks(&mut ctx, 1);
    assert!(fixture.output.iter().all(|sample| sample[0] > 0.24));
}

#[test]
fn effects_that_start_on_one_tick_keep_their_own_pan_and_pitch() {
    let mut ctx = Context::new(&INFO, 0);
    let mut fixture = Fixture::new(0);
    ctx.play_effect(PULSE.pan(100).pitch(200));
    ctx.play_effect(PULSE.pan(-100));
    fixture.run_ticks(&mut ctx, 12);
    let right_count = fixture.output.iter().map(|sample| sample[1]).sum::<f32>() / (0.25 * 2000.0);
    assert!((fixture.count_pulses() - 1.0).abs() < 0.001 && (right_count - 0.5).abs() < 0.001, "{right_count}");
}
