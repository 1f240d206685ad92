//! The music, which is streamed, and the effects, which are note text.

use oxcade::prelude::*;

assets! {
    pub static MAIN_MUSIC: Track = import("audio/theme.ogg");
    pub static MOTH_MUSIC: Track = import("audio/moth.notes");
}

pub static SWING: Sound = Sound::new("step=3 noise vol=5 decay=9 c6>c7*3");
pub static HOP: Sound = Sound::new("step=4 triangle vol=11 decay=12 d4>d5*2");
pub static SPLASH: Sound = Sound::new("step=4 noise vol=7 decay=20 c5>c7*5");
pub static HIT: Sound = Sound::new("step=2 duty=25 vol=8 decay=8 a4>d4*3");
pub static HURT: Sound = Sound::new("step=4 duty=12 vol=9 decay=18 f4>a2*4");
pub static PUSH: Sound = Sound::new("step=4 noise vol=6 decay=14 c3*3");
pub static SPARK: Sound = Sound::new("step=3 noise vol=6 decay=16 c7>c4*5");
pub static COLLECT: Sound = Sound::new("step=3 triangle vol=11 decay=14 a5 d6 f#6*3");
pub static FANFARE: Sound = Sound::new("step=6 duty=25 vol=8 decay=24 d5 f#5 a5 g5 b5 d6*4");
pub static WRONG_CHIME: Sound = Sound::new("step=7 duty=12 vol=8 decay=16 d#4 a3*3");
pub static BELL: Sound = Sound::new("step=40 triangle vol=15 decay=70 vibrato=2 d5 a4 d4*3");
pub static CHIMES: [Sound; 4] = [
    Sound::new("step=30 triangle vol=14 decay=30 d5"),
    Sound::new("step=30 triangle vol=14 decay=30 f#5"),
    Sound::new("step=30 triangle vol=14 decay=30 a5"),
    Sound::new("step=30 triangle vol=14 decay=30 d6"),
];

pub static MENU_MOVE: Sound = Sound::new("step=3 triangle vol=9 decay=6 a5>d6");
pub static MENU_CONFIRM: Sound = Sound::new("step=4 triangle vol=11 decay=12 d5 a5*2");
pub static MENU_BACK: Sound = Sound::new("step=4 triangle vol=10 decay=12 a4 d4*2");
pub static VOICE: Sound = Sound::new("step=2 triangle vol=6 decay=3 d4>a4");
