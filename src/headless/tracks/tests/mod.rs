//! Tests of every output that includes tracks, and the cart that they share.

mod files;
mod playback;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{TrackFormat, TrackInfo};

/// The left and right values of every sample of `MUSIC`.
const MUSIC_VALUES: [i16; 2] = [0x2000, -0x1000];
const SAMPLE_RATE: u32 = 48_000;

static MUSIC_DATA: [[u8; 4]; 72_000] = [[0x00, 0x20, 0x00, 0xf0]; 72_000];
static EFFECT_DATA: [u8; 9600] = [0x10; 9600];

static MUSIC: Track = create_track("theme.wav", 0xa1, TrackFormat::StereoPcm, MUSIC_DATA.as_flattened(), 72_000);
static EFFECT: Track = create_track("boom.wav", 0xb2, TrackFormat::MonoPcm, &EFFECT_DATA, 4800);
static INVALID: Track = create_track("invalid.ogg", 0xc3, TrackFormat::Vorbis, b"not an Ogg file", 48_000);
static BEEP: Sound = Sound::new("c5");

const fn create_track(
    name: &'static str,
    id: u64,
    format: TrackFormat,
    data: &'static [u8],
    sample_count: u32,
) -> Track {
    let info = TrackInfo {
        id,
        format,
        sample_rate: SAMPLE_RATE,
        sample_count,
        loop_start: 0,
        loop_end: sample_count,
        loop_tail_count: 0,
    };
    Track { name, info, data, beats: &[], rows: &[] }
}

/// A plays the music, and B a chip sound. Left and right play an effect. Up bends the music's pitch while it is held,
/// and down plays a track that cannot be decoded.
#[derive(Clone)]
struct TrackCart {
    has_music: bool,
}

impl Cart for TrackCart {
    const INFO: Info = Info::new("tracks", "Tracks");

    fn new(_: &mut Context) -> Self {
        Self { has_music: false }
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        self.has_music |= pad.pressed(Button::A);
        if self.has_music {
            ctx.play_music(MUSIC.pitch(if pad.held(Button::Up) { 101 } else { 100 }));
        }
        if pad.pressed(Button::B) {
            ctx.play(&BEEP);
        }
        if pad.pressed(Button::Left) {
            ctx.play_effect(EFFECT.volume(50).pan(-40).pitch(150));
        }
        if pad.pressed(Button::Right) {
            ctx.play_effect(&EFFECT);
        }
        if pad.pressed(Button::Down) {
            ctx.play_effect(INVALID.looped());
        }
    }

    fn draw(&self, _: &mut Screen) {}
}
