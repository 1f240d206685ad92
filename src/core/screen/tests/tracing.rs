//! Tests of draw call tracing and per-pixel source locations.

use crate::prelude::*;
use crate::runtime_api::{ScreenRuntimeExt, TraceDetail};

use super::trial::NOISE;

type DrawFn<'a> = &'a dyn Fn(&mut Screen);

static DOT: Sheet = Sheet::art(1, 1, "7");

#[test]
fn every_call_records_its_source_line() {
    let unit_rect = Rect::new(0, 0, 1, 1);
    let map = TileMap::new(&DOT, "#", "#");
    let color = Color::WHITE;
    let view = Perspective::new(0, 0, 1).horizon(0).repeating();
    let calls: [(u32, DrawFn); _] = [
        (line!(), &|screen| screen.clear(color)),
        (line!(), &|screen| screen.pixel(0, 0, color)),
        (line!(), &|screen| screen.line(0, 0, 1, 1, color)),
        (line!(), &|screen| screen.rect(unit_rect, color)),
        (line!(), &|screen| screen.fill_rect(unit_rect, color)),
        (line!(), &|screen| screen.round_rect(unit_rect, 1, color)),
        (line!(), &|screen| screen.fill_round_rect(unit_rect, 1, color)),
        (line!(), &|screen| screen.circle(0, 0, 0, color)),
        (line!(), &|screen| screen.fill_circle(0, 0, 0, color)),
        (line!(), &|screen| screen.ellipse(0, 0, 0, 0, color)),
        (line!(), &|screen| screen.fill_ellipse(0, 0, 0, 0, color)),
        (line!(), &|screen| screen.triangle((0, 0), (1, 0), (0, 1), color)),
        (line!(), &|screen| screen.fill_triangle((0, 0), (1, 0), (0, 1), color)),
        (line!(), &|screen| screen.sprite(&DOT[0], 0, 0)),
        (line!(), &|screen| screen.sprite_with(&DOT[0], 0, 0, Pose::UPRIGHT.scale(2))),
        (line!(), &|screen| screen.sprite_part(&DOT[0], unit_rect, 0, 0)),
        (line!(), &|screen| screen.sprite_transformed(&DOT[0], 0, 0, Transform::new())),
        (line!(), &|screen| screen.textured_triangle(&DOT[0], [(0, 0), (9, 0), (0, 9)], [(0, 0); 3])),
        (line!(), &|screen| screen.sprite_in_perspective(&DOT[0], view)),
        (line!(), &|screen| screen.map_in_perspective(&map, view)),
        (line!(), &|screen| screen.map(&map, 0, 0)),
        (line!(), &|screen| screen.text("H", 0, 0, color)),
        (line!(), &|screen| screen.darken(unit_rect)),
        (line!(), &|screen| screen.copy(&NOISE, unit_rect, 0, 0)),
    ];
    for (line, call) in calls {
        let location = Screen::new().trace_pixels(call)[0].unwrap();
        assert_eq!((location.file(), location.line()), (file!(), line));
        let source = include_str!("tracing.rs").lines().nth(line as usize - 1).unwrap();
        let recorded = Screen::new().trace_calls(TraceDetail::Lines, call);
        assert!(recorded.len() == 1 && source.contains(&format!("screen.{}(", recorded[0].name)), "{recorded:?}");
    }
}

#[test]
fn provenance_is_last_unmasked_write_even_with_same_color() {
    let first = line!() + 2;
    let provenance = Screen::new().trace_pixels(|screen| {
        screen.fill_rect(Rect::new(0, 0, 2, 1), Color::RED);
        screen.with_dither(Dither::COLUMNS, |screen| screen.fill_rect(Rect::new(0, 0, 3, 1), Color::RED));
    });
    let lines = [0, 1, 2, 3].map(|x| provenance[x].map(|location| location.line() - first));
    assert_eq!(lines, [Some(1), Some(0), Some(1), None]);
}

#[test]
fn tracing_does_not_change_output() {
    let draw = |screen: &mut Screen| {
        screen.fill_circle(50, 50, 40, Color::GOLD);
        screen.darken(Rect::new(40, 40, 99, 99));
        screen.pixel(0, 0, screen.get_pixel(50, 50).unwrap());
        screen.copy(&screen.clone(), Rect::new(20, 20, 60, 60), 200, 100);
    };
    let mut traced = NOISE.clone();
    let mut untraced = NOISE.clone();
    traced.trace_pixels(draw);
    draw(&mut untraced);
    assert_eq!(traced.hash(), untraced.hash());
}

#[test]
fn full_trace_records_arguments_and_written_pixels() {
    let calls = Screen::new().trace_calls(TraceDetail::Full, |screen| {
        screen.with_camera(10, 0, |screen| screen.line(11, 0, 12, 0, Color::RED));
        screen.darken(Rect::new(2, 0, 1, 1));
    });
    let arguments: Vec<_> = calls[0].arguments.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(arguments[..2], ["x0=11", "y0=0"]);
    assert_eq!(arguments[5], "camera=(10, 0)");
    assert_eq!(calls[0].written_pixels, [(1, Color::RED), (2, Color::RED)]);
    assert_eq!([calls[1].get_color_at(1), calls[1].get_color_at(2)], [None, Some(Color::CRIMSON)]);
}
