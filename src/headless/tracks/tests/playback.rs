//! Real-time playback, with the test in place of the game loop and the device.

use std::time::{Duration, Instant};

use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_core::TICKS_PER_SECOND;
use oxcade_core::runtime_api::{AudioFrame, Cartridge, Synth};
use oxcade_runtime::script::ScriptHeader;

use super::{SAMPLE_RATE, TrackCart};
use crate::playback::{FrameRouter, Renderer};

const SAMPLES_PER_TICK: usize = 800;

/// Plays `script`, and returns the frame of each tick.
pub(super) fn record_frames(script: &str) -> Vec<AudioFrame> {
    let mut frames = Vec::new();
    let mut player = ScriptPlayer::new(&[Cartridge::of::<TrackCart>()], ScriptHeader::default());
    let result = player.play(script, &mut |event, console| {
        frames.extend((event == ScriptEvent::Tick).then(|| console.get_audio_frame()));
        Ok(())
    });
    result.unwrap();
    frames
}

fn open_device(router: &mut FrameRouter, channel_count: usize) -> Renderer {
    let (renderer, connection) = Renderer::new(SAMPLE_RATE, channel_count);
    router.connect(connection);
    renderer
}

fn render_tick(renderer: &mut Renderer, channel_count: usize) -> Vec<f32> {
    let mut output = vec![f32::NAN; SAMPLES_PER_TICK * channel_count];
    renderer.fill(&mut output, |value| value);
    output
}

/// Plays `script` repeatedly until a tick ends with the same audible values as the one before, and returns them.
fn play_until_steady(
    router: &mut FrameRouter,
    renderer: &mut Renderer,
    channel_count: usize,
    script: &str,
) -> Vec<f32> {
    let start_time = Instant::now();
    let mut previous_values = Vec::new();
    for frame in record_frames(script).iter().cycle() {
        assert!(start_time.elapsed() < Duration::from_secs(60), "timed out waiting for the decoder");
        router.queue_frame(frame, false);
        let output = render_tick(renderer, channel_count);
        // The resampler's gain varies slightly with its phase.
        let values: Vec<f32> =
            output[output.len() - channel_count..].iter().map(|value| (value * 1000.0).round()).collect();
        if values[0] != 0.0 && values == previous_values {
            break;
        }
        previous_values = values;
        std::thread::sleep(Duration::from_millis(1));
    }
    previous_values
}

#[test]
fn stereo_goes_to_the_first_two_channels_and_is_averaged_for_mono() {
    for expected in [&[50.0][..], &[200.0, -100.0], &[200.0, -100.0, 0.0, 0.0, 0.0, 0.0]] {
        let mut router = FrameRouter::default();
        let mut renderer = open_device(&mut router, expected.len());
        assert_eq!(play_until_steady(&mut router, &mut renderer, expected.len(), "tap a\nwait 60"), expected);
    }
}

#[test]
fn decoder_error_is_reported_once_and_other_tracks_play() {
    let mut router = FrameRouter::default();
    let mut errors = Vec::new();
    for _ in 0..2 {
        let mut renderer = open_device(&mut router, 2);
        // The invalid track's blocks are requested first, so they have failed by the time that the music plays.
        assert_eq!(play_until_steady(&mut router, &mut renderer, 2, "tap down\ntap a\nwait 60"), [200.0, -100.0]);
        errors.extend(std::iter::from_fn(|| router.take_decoder_error()).map(|problem| problem.file));
        router.reset();
    }
    assert_eq!(errors, [Some("invalid.ogg".into())]);
}

#[test]
fn suspending_fades_out_the_tracks_although_frames_continue() {
    let mut router = FrameRouter::default();
    let mut renderer = open_device(&mut router, 1);
    play_until_steady(&mut router, &mut renderer, 1, "tap a\nwait 60");
    router.set_suspended(true);
    router.queue_frame(&record_frames("tap a")[0], false);
    let output = render_tick(&mut renderer, 1);
    assert!(output[0] > 0.04 && output[SAMPLES_PER_TICK - 1] == 0.0);
    assert!(output.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.001));
}

#[test]
fn chip_sound_queued_before_the_device_opens_plays_at_once_and_unchanged() {
    let mut router = FrameRouter::default();
    let frames = record_frames("wait 500\ntap b\nwait 3");
    for frame in &frames {
        router.queue_frame(frame, false);
    }
    let mut renderer = open_device(&mut router, 2);
    let mut synth = Synth::new(SAMPLE_RATE);
    for frame in &frames[500..] {
        let mut samples = [0; SAMPLES_PER_TICK];
        synth.render(&frame.chip, &mut samples);
        assert_ne!(samples, [0; SAMPLES_PER_TICK]);
        assert_eq!(render_tick(&mut renderer, 2), samples.map(|value| [f32::from(value) / 32768.0; 2]).as_flattened());
    }
}

#[test]
fn sound_after_a_long_pause_is_not_lost_while_the_stream_is_paused() {
    let mut router = FrameRouter::default();
    let mut renderer = open_device(&mut router, 1);
    for tick in 1..1000 {
        router.queue_frame(&AudioFrame::default(), true);
        assert_eq!(router.is_idle(), tick >= TICKS_PER_SECOND);
        if !router.is_idle() {
            render_tick(&mut renderer, 1);
        }
    }
    router.queue_frame(&record_frames("tap b")[0], true);
    assert!(!router.is_idle());
    assert!(render_tick(&mut renderer, 1).iter().any(|&value| value != 0.0));
}

#[test]
fn paused_game_with_a_track_is_never_idle() {
    let mut router = FrameRouter::default();
    for frame in record_frames("tap a\nwait 100") {
        router.queue_frame(&frame, true);
        assert!(!router.is_idle());
    }
}
