//! Drawing tests through the public API: small shapes against ASCII art, and every call against a naive reference.
//!
//! They are unit tests because other debug builds have only the baseline SIMD level.

mod canvases;
mod export;
mod properties;
mod reference;
mod shapes;
#[cfg(target_arch = "x86_64")]
mod simd_levels;
mod sprites;
mod text;
mod textures;
mod tracing;
mod trial;

use crate::prelude::*;

/// Asserts that `draw` renders `art` at the top left and writes no other pixel. `.` is background and `#` is white.
#[track_caller]
fn assert_renders(art: &str, draw: impl FnOnce(&mut Screen)) {
    let mut screen = Screen::new();
    draw(&mut screen);
    let to_char = |&index: &u8| match Color::new(index) {
        Color::INK => '.',
        Color::WHITE => '#',
        _ => char::from_digit(index.into(), 32).unwrap(),
    };
    let expected: Vec<&str> = art.split_whitespace().collect();
    let rows = screen.indices().chunks(WIDTH as usize).take(expected.len());
    let actual: Vec<String> = rows.map(|row| row[..expected[0].len()].iter().map(to_char).collect()).collect();
    assert!(actual == expected, "expected:\n{}\nactual:\n{}", expected.join("\n"), actual.join("\n"));
    let written_count = screen.indices().iter().filter(|&&index| index != 0).count();
    assert_eq!(
        written_count,
        expected.concat().replace('.', "").len(),
        "pixels were written outside the expected area"
    );
}
