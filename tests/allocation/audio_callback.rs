//! The audio callback's code makes no call to the allocator, from its first call on.

use std::time::{Duration, Instant};

use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_core::runtime_api::{AudioFrame, TrackFormat, TrackInfo};
use oxcade_headless::playback::{FrameRouter, Renderer};

use crate::count_allocator_calls;

const EFFECT_COUNT: u8 = 8;
const SAMPLE_COUNT: u32 = 44_100;
/// Every sample of both tracks has this value, so the output's level shows how many of them are audible.
const SAMPLE_VALUE: f32 = 0x0808 as f32 / 32768.0;

static DATA: [u8; SAMPLE_COUNT as usize * 4] = [0x08; _];
static MUSIC: Track = create_track(1, TrackFormat::StereoPcm);
static EFFECT: Track = create_track(2, TrackFormat::MonoPcm);
static BEEP: Sound = Sound::new("c5");

const fn create_track(id: u64, format: TrackFormat) -> Track {
    let info = TrackInfo {
        id,
        format,
        sample_rate: 44_100,
        sample_count: SAMPLE_COUNT,
        loop_start: 0,
        loop_end: SAMPLE_COUNT,
        loop_tail_count: 0,
    };
    Track { name: "constant.wav", info, data: &DATA, beats: &[], rows: &[] }
}

/// Plays music and eight looping effects. Its first tick also plays a chip sound.
#[derive(Clone)]
struct BusyCart;

impl Cart for BusyCart {
    const INFO: Info = Info::new("busy", "Busy");

    fn new(ctx: &mut Context) -> Self {
        ctx.play(&BEEP);
        ctx.play_music(&MUSIC);
        for tag in 0..EFFECT_COUNT {
            ctx.play_effect(EFFECT.looped().tag(tag).pitch(80 + 10 * i32::from(tag)));
        }
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Screen) {}
}

#[test]
fn audio_callback_does_not_allocate_with_music_and_eight_effects() {
    let harness = Harness::of::<BusyCart>();
    let mut frames: Vec<_> = (1..=40).map(|ticks| harness.play(&format!("wait {ticks}")).get_audio_frame()).collect();
    // Each repetition of the frames includes a pause, and a seek back to the start.
    frames.push(AudioFrame::default());
    let mut router = FrameRouter::default();
    let (mut renderer, connection) = Renderer::new(48_000, 2);
    router.connect(connection);

    let start_time = Instant::now();
    let mut output = [0.0; 1600];
    let mut complete_pass_count = 0;
    while complete_pass_count < 2 {
        assert!(start_time.elapsed() < Duration::from_secs(60), "timed out waiting for all nine voices");
        let mut final_level = 0.0;
        for frame in &frames {
            final_level = output[output.len() - 1];
            router.queue_frame(frame, false);
            assert_eq!(count_allocator_calls(|| renderer.fill(&mut output, |value| value)), 0);
            std::thread::sleep(Duration::from_millis(1));
        }
        // The default volume settings have gains of 0.8 to 0.9, so eight voices are below this and nine are above.
        complete_pass_count += u32::from(final_level > 7.2 * SAMPLE_VALUE);
    }
}
