//! The game's music and effects: imported tracks, and chip sounds that play beside them.

use oxcade::prelude::*;

assets! {
    /// The file's tags set its loop, which follows an intro of 4 seconds.
    pub static MUSIC: Track = import("audio/night.ogg");
    pub static BARK: Track = import("audio/bark.wav");
    pub static BELL: Track = import("audio/bell.wav");
    pub static CHIME: Track = import("audio/chime.wav");
    pub static HUM: Track = import("audio/hum.wav");
}

pub static FOLLOW_SOUND: Sound = Sound::new("step=2 triangle vol=6 decay=5 a6");
pub static LANTERN_LIT_SOUND: Sound = Sound::new("step=5 duty=25 vol=9 decay=20 a4 c5 e5 a5 c6 e6*5");
pub static HIT_SOUND: Sound = Sound::new("step=4 noise vol=9 decay=16 a5>a3*4");
