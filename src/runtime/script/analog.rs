//! Parsers for the script commands for analog sticks and mouse buttons.

use oxcade_core::runtime_api::{Event, Stick};
use oxcade_core::{Point, Problem};

use super::tokens::{PAD_PREFIXES, split_arguments, split_pad_prefix, split_words};

/// Parses the arguments of `touch`: `down`, `up`, `right down` or `right up`.
pub(super) fn parse_touch(text: &str) -> Result<Event, Problem> {
    let text = text.to_ascii_lowercase();
    match split_words(&text).take(3).collect::<Vec<_>>()[..] {
        [direction @ ("down" | "up")] => Ok(Event::PointerButton(direction == "down")),
        ["right", direction @ ("down" | "up")] => Ok(Event::PointerRightButton(direction == "down")),
        _ => Err(Problem::new("'touch' takes 'down' or 'up'").hint("write it as 'touch down', or 'touch right down'")),
    }
}

/// Parses the arguments of `stick`, such as `left 100 0` or `2:right -50 50`.
pub(super) fn parse_stick(text: &str) -> Result<Event, Problem> {
    let [name, x, y] = split_arguments(text, "stick left 100 0")?;
    let (pad, name) = split_pad_prefix(name)?;
    let Some(stick) = Stick::ALL.into_iter().find(|stick| stick.name().eq_ignore_ascii_case(name)) else {
        return Err(Problem::new(format!("{} is not a stick", Problem::quote(name))).hint("write 'left' or 'right'"));
    };
    let out_of_range =
        || Problem::new("a stick position is a whole percentage from -100 to 100").hint("right and down are positive");
    Ok(Event::StickMove(pad, stick, parse_deflection(x, y).ok_or_else(out_of_range)?))
}

/// Parses a stick token of a `play` line without its `@`, such as `l50,-20` or `2r0,0`.
pub(super) fn parse_recorded_stick(word: &str) -> Option<Event> {
    let (pad, rest) = word.split_at(word.find(['l', 'r'])?);
    let pad = PAD_PREFIXES.iter().position(|&prefix| prefix == pad)?;
    let (x, y) = rest[1..].split_once(',')?;
    Some(Event::StickMove(
        pad as u8,
        if rest.starts_with('l') { Stick::Left } else { Stick::Right },
        parse_deflection(x, y)?,
    ))
}

fn parse_deflection(x: &str, y: &str) -> Option<Point> {
    let parse_percent = |word: &str| word.parse().ok().filter(|percent| (-100..=100).contains(percent));
    Some(Point::new(parse_percent(x)?, parse_percent(y)?))
}
