//! The music and sound effects. Effects use channel 4, so they do not interrupt the melody, bass or drums.

use oxcade_core::prelude::*;

/// "Slow Trail": 32 bars in G major at 100 beats a minute, eight steps to the bar.
pub static TUNE: Sound = Sound::new(
    "step=18
    1: duty=50 vol=5 attack=2 decay=50 sustain=35 vibrato=1
    ; G                     Em                   C                      D
    d5*3 b4 g4*2 b4*2     | e5*3 d5 b4*4       | c5*2 e5*2 g5*3 e5    | d5*4 a4*2 .*2
    ; G                     Em                   Am        D            G
    d5*3 b4 g4*2 b4 d5    | g5*3 e5 b4*4       | c5*2 e5*2 d5*2 a4*2  | g4*6 .*2
    ; The same chords, with a higher melody in the second phrase.
    d5*3 b4 g4 a4 b4*2    | e5*3 g5 e5*2 b4*2  | c5*2 e5 g5 a5*2 g5*2 | f#5*3 e5 d5*3 .
    g5*3 e5 d5*2 b4*2     | e5*3 d5 b4*2 g4*2  | a4*2 c5*2 d5*2 f#5*2 | g5*6 .*2
    ; C                     G                    Am                     Em
    e5*2 g5*2 e5 d5 c5*2  | d5*3 b4 g4*4       | a4*2 c5*2 e5*3 d5    | b4*6 .*2
    ; C                     G                    Am                     D
    e5*2 g5*2 a5*2 g5*2   | d5*3 e5 d5*2 b4*2  | c5*2 e5*2 c5*2 a4*2  | d5*4 f#5*2 .*2
    ; A sparse melody over the opening chords.
    duty=25 vol=4
    b4*6 .*2              | .*4 g4*2 b4*2      | c5*6 .*2             | .*4 f#4*2 a4*2
    b4*4 d5*4             | e5*4 b4*4          | c5*4 a4*4            | g4*4 .*2 a4 b4

    2: triangle vol=9 decay=40 sustain=40
    [g2*3 d3 g2*2 d3*2    | e2*3 b2 e2*2 b2*2  | c3*3 g2 c3*2 g2*2    | d3*3 a2 d3*2 a2*2
     g2*3 d3 g2*2 d3*2    | e2*3 b2 e2*2 b2*2  | a2*3 e3 d3*2 a2*2    | g2*3 d3 g2*4]2
     c3*3 g2 c3*2 g2*2    | g2*3 d3 g2*2 d3*2  | a2*3 e3 a2*2 e3*2    | e2*3 b2 e2*2 b2*2
     c3*3 g2 c3*2 g2*2    | g2*3 d3 g2*2 d3*2  | a2*3 e3 a2*2 e3*2    | d3*3 a2 d3*2 a2*2
     g2*4 d3*4            | e2*4 b2*4          | c3*4 g2*4            | d3*4 a2*4
     g2*4 d3*4            | e2*4 b2*4          | a2*4 d3*4            | g2*4 d3*4

    3: noise vol=2 decay=4 ; Hoofbeat percussion.
    c5 . c7 g6 c5 . c7 .

    4: duty=25 vol=2 decay=14
    [. b3 d4 . . b3 d4 .  | . g3 b3 . . g3 b3 . | . e4 g3 . . e4 g3 . | . a3 d4 . . a3 d4 .
     . b3 d4 . . b3 d4 .  | . g3 b3 . . g3 b3 . | . c4 e4 . . a3 d4 . | . b3 d4 . g3 . . .]2
     . e4 g3 . . g3 e4 .  | . b3 d4 . . b3 d4 . | . c4 e4 . . c4 e4 . | . g3 b3 . . g3 b3 .
     . e4 g3 . . g3 e4 .  | . b3 d4 . . b3 d4 . | . c4 e4 . . c4 e4 . | . a3 d4 . . a3 d4 .
     [g3 b3 d4 b3]2       | [e3 g3 b3 g3]2      | [g3 c4 e4 c4]2      | [f#3 a3 d4 a3]2
     [g3 b3 d4 b3]2       | [e3 g3 b3 g3]2      | a3 c4 e4 c4 f#3 a3 d4 a3 | g3 b3 d4 b3 g3 . . .",
);

pub static DEAL: Sound = Sound::new("step=3 duty=25 vol=7 decay=8 g4 b4 d5 g5*3");
pub static HIT: Sound = Sound::new("step=4 duty=25 vol=9 decay=16 d5 g5 b5*4");
pub static CLUE: Sound = Sound::new("step=4 triangle vol=12 decay=14 b5 d6 e6 g6*4");
/// A miss with the gallows picture.
pub static THUD: Sound = Sound::new("step=2 noise vol=9 decay=6 c4*2 pulse duty=25 decay=16 d3>g2*7");
/// A miss with the gentle picture.
pub static POP: Sound = Sound::new("step=2 noise vol=10 decay=4 c7*2 triangle vol=12 decay=18 g5>g4*8");

pub static WIN: Sound = Sound::new(
    "step=6
    1: duty=25 vol=9 decay=40 sustain=30 g4 b4 d5 g5*2 d5 g5 b5*7 .*4
    2: triangle vol=11 g2*3 d3*3 b2 g2*7 .*4
    4: duty=50 vol=5 decay=40 sustain=30 d4 g4 b4 d5*2 b4 d5 g5*7 .*4",
);

pub static LOSE: Sound = Sound::new(
    "step=6
    1: duty=25 vol=8 decay=50 sustain=30 .*2 b4*3 a4*3 g4*3 vibrato=5 e4*9 .*4
    2: triangle vol=11 .*2 e3*3 d3*3 b2*3 e2*9 .*4
    4: noise vol=9 decay=14 c4*3 .*21",
);
