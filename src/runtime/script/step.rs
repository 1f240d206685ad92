//! Parsers for the commands of a script's body.

use oxcade_core::runtime_api::{Event, SaveUpdate, is_json_line};
use oxcade_core::{Button, Device, Label, Point, Prefs, Problem};

use super::analog;
use super::query::{self, ScriptQuery};
use super::seats::{parse_seat, parse_seat_map};
use super::tokens::{
    PAD_PREFIXES, format_suggestion, parse_edit, parse_json, parse_number, parse_quoted, split_arguments,
    split_first_word, split_pad_prefix, split_words,
};
use crate::timeline::MAX_TICK_COUNT;

/// The commands of a script's body. The first ten are listed in error hints.
pub(super) const STEP_KEYWORDS: [&str; 31] = [
    "wait",
    "tap",
    "press",
    "release",
    "type",
    "click",
    "show",
    "seek",
    "why",
    "ask",
    "point",
    "touch",
    "char",
    "prompts",
    "bind",
    "check",
    "play",
    "rewound",
    "practice",
    "learn",
    "game",
    "restart",
    "covers",
    "stick",
    "rightclick",
    "wheel",
    "options",
    "edit",
    "seat",
    "seats",
    "pick",
];

/// One instruction of a script's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptStep {
    /// Applies an event before the next tick.
    Event(Event),
    /// Runs this many ticks.
    Wait(u32),
    /// Prints the cart's state.
    Show,
    /// Seeks to this tick. Later input continues from there.
    Seek(u32),
    /// Prints the response to a query.
    Ask(ScriptQuery),
    /// Asserts the state checksum. In format 1 the value is a frame checksum.
    Check(u32),
    /// Sets the names of the state values that later checksums cover.
    Covers(Vec<String>),
    /// Marks this many upcoming games as practice. See [`PracticeGames`](super::format1::PracticeGames).
    PracticeGames(u32),
    /// Enters this key or gamepad control on the controls page.
    Bind(String),
}

/// Parses the command `word`, one of [`STEP_KEYWORDS`], with its arguments `rest`, and appends its steps to `steps`.
pub(super) fn parse_steps(word: &str, rest: &str, steps: &mut Vec<ScriptStep>) -> Result<(), Problem> {
    /// Hand-written and recorded lines stay far below this limit, except for those that hold documents or a snapshot.
    const MAX_LINE_LENGTH: usize = 100_000;
    let holds_documents = word == "game" || word == "learn" && rest.starts_with("document ");
    if rest.len() > MAX_LINE_LENGTH && !holds_documents {
        return Err(Problem::new(format!("this line is longer than {MAX_LINE_LENGTH} bytes")).hint("split it"));
    }
    let tick = ScriptStep::Wait(1);
    match word {
        "wait" => {
            let [ticks] = split_arguments(rest, "wait 60")?;
            let only_digits = ticks.bytes().all(|byte| byte.is_ascii_digit());
            let error = |problem: Problem| {
                if only_digits { create_too_long_error() } else { problem.hint("60 ticks are a second") }
            };
            steps.push(ScriptStep::Wait(parse_number(ticks, "a whole number of ticks").map_err(error)?));
        }
        "tap" | "press" | "release" => {
            for name in split_words(rest).flat_map(|word| word.split(',')).filter(|name| !name.is_empty()) {
                let (pad, button) = parse_button(name)?;
                if word != "release" {
                    steps.push(ScriptStep::Event(Event::Press(pad, button)));
                }
                if word != "press" {
                    steps.push(ScriptStep::Event(Event::Release(pad, button)));
                }
            }
            if steps.is_empty() {
                return Err(Problem::new(format!("'{word}' needs a button")).hint(format!("write it as '{word} a'")));
            }
            if word == "tap" {
                steps.push(tick);
            }
        }
        "type" if rest.is_empty() => {
            return Err(Problem::new("'type' needs some text").hint("for a space, write 'char 32' and 'wait 1'"));
        }
        "type" => {
            steps.extend(rest.chars().flat_map(|character| [ScriptStep::Event(Event::Type(character)), tick.clone()]))
        }
        "char" => {
            let code = parse_number(split_arguments::<1>(rest, "char 32")?[0], "a character's number")?;
            let character =
                char::from_u32(code).ok_or_else(|| Problem::new(format!("no character has number {code}")))?;
            steps.push(ScriptStep::Event(Event::Type(character)));
        }
        "click" => {
            steps.extend(
                [parse_point(rest, "click 160 90")?, Event::PointerButton(true), Event::PointerButton(false)]
                    .map(ScriptStep::Event),
            );
            steps.push(tick);
        }
        "point" => steps.push(ScriptStep::Event(parse_point(rest, "point 160 90")?)),
        "rightclick" => {
            let events = [
                parse_point(rest, "rightclick 160 90")?,
                Event::PointerRightButton(true),
                Event::PointerRightButton(false),
            ];
            steps.extend(events.map(ScriptStep::Event).into_iter().chain([tick]));
        }
        "touch" => steps.push(ScriptStep::Event(analog::parse_touch(rest)?)),
        "wheel" => steps.push(ScriptStep::Event(Event::Wheel(parse_number(
            split_arguments::<1>(rest, "wheel -1")?[0],
            "a whole number",
        )?))),
        "stick" => steps.push(ScriptStep::Event(analog::parse_stick(rest)?)),
        "show" => {
            split_arguments::<0>(rest, "show")?;
            steps.push(ScriptStep::Show);
        }
        "seek" => steps.push(ScriptStep::Seek(parse_number(split_arguments::<1>(rest, "seek 60")?[0], "a tick")?)),
        "why" => steps.push(ScriptStep::Ask(ScriptQuery::Why(query::parse_pixel(rest, "why 160 90")?))),
        "ask" => steps.push(ScriptStep::Ask(query::parse_query(rest)?)),
        "prompts" => steps.push(ScriptStep::Event(parse_prompts(rest)?)),
        "pick" => steps
            .push(ScriptStep::Event(Event::PickRow(split_arguments::<1>(rest, "pick quit")?[0].to_ascii_lowercase()))),
        "bind" => steps.push(ScriptStep::Bind(split_arguments::<1>(rest, "bind KeyQ")?[0].into())),
        "check" => steps.push(parse_checksum(split_arguments::<1>(rest, "check 9c1e04d2")?[0])?),
        "covers" => steps.push(ScriptStep::Covers(parse_json(rest, "a list of names")?)),
        "rewound" => parse_rewound(rest, steps)?,
        "practice" => steps.push(ScriptStep::Event(Event::Practice { result_stored: rest == "stored" })),
        "learn" => {
            let (word, rest) = rest.split_once(' ').unwrap_or((rest, ""));
            steps.push(ScriptStep::Event(Event::UpdateSave(Box::new(parse_save_update(word, rest)?))));
        }
        "options" => steps.push(ScriptStep::Event(Event::SetOptions(parse_json(rest, "a list of options")?))),
        "edit" => steps.push(ScriptStep::Event(Event::Edit(Box::new(parse_edit(rest)?)))),
        "game" => steps.push(ScriptStep::Event(Event::StartGame(parse_json(rest, "the boot of a game")?))),
        "seat" => parse_seat_input(rest, steps)?,
        "seats" if rest == "none" => steps.push(ScriptStep::Event(Event::SetSeats(None))),
        "seats" => steps.push(ScriptStep::Event(Event::SetSeats(Some(parse_seat_map(rest)?)))),
        "restart" => {
            split_arguments::<0>(rest, "restart")?;
            steps.push(ScriptStep::Event(Event::Restart));
        }
        _ => split_words(rest).try_for_each(|word| parse_play_token(word, steps))?,
    }
    Ok(())
}

/// Parses the arguments of `seat`, such as `2 type cat`: a seat, and an input command that comes from it.
fn parse_seat_input(text: &str, steps: &mut Vec<ScriptStep>) -> Result<(), Problem> {
    const INPUT_KEYWORDS: [&str; 13] = [
        "tap",
        "press",
        "release",
        "stick",
        "type",
        "char",
        "click",
        "rightclick",
        "point",
        "touch",
        "wheel",
        "prompts",
        "pick",
    ];
    let (seat, command) = split_first_word(text);
    let seat = parse_seat(seat)?;
    let (word, rest) = split_first_word(command);
    let Some(keyword) = INPUT_KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) else {
        return Err(Problem::new(format!("{} is not an input command", Problem::quote(word))).hint(format_suggestion(
            word,
            "input commands",
            &INPUT_KEYWORDS,
        )));
    };
    parse_steps(keyword, rest, steps)?;
    for step in steps {
        if let ScriptStep::Event(event) = step {
            *event = event.clone().with_seat(seat);
        }
    }
    Ok(())
}

/// Parses `rewound B E` of format 1, where a rewind undid the start of B games and the end of E games.
fn parse_rewound(rest: &str, steps: &mut Vec<ScriptStep>) -> Result<(), Problem> {
    let [begun, ended] = split_arguments(rest, "rewound 0 0")?.map(|word| parse_number::<u32>(word, "a count"));
    steps.extend([ScriptStep::Event(Event::Practice { result_stored: ended? > 0 }), ScriptStep::PracticeGames(begun?)]);
    Ok(())
}

/// Parses `saved "KEY" N`, `best "MODE" N`, `best "MODE" none`, `waiting yes`, `waiting no`,
/// `waiting challenge`, `names ["Ana"]`, `document "KEY" JSON` or `document "KEY" none`.
pub(super) fn parse_save_update(word: &str, rest: &str) -> Result<SaveUpdate, Problem> {
    if word == "names" {
        return parse_json(rest, "a list of names").map(SaveUpdate::PlayerNames);
    }
    if word == "waiting" {
        return Ok(SaveUpdate::SuspendedGame(rest != "no", rest == "challenge"));
    }
    let (key, value) = parse_quoted(rest)?;
    match (word, value.trim()) {
        ("best", "none") => Ok(SaveUpdate::BestScore(key, None)),
        ("best", value) => Ok(SaveUpdate::BestScore(key, Some(parse_number(value, "a whole number")?))),
        ("saved", value) => Ok(SaveUpdate::SavedValue(key, parse_number(value, "a whole number")?)),
        ("document", "none") => Ok(SaveUpdate::Document(key, None)),
        ("document", text) if is_json_line(text) => Ok(SaveUpdate::Document(key, Some(text.into()))),
        ("document", _) => Err(Problem::new(format!("the document {} is not valid JSON", Problem::quote(&key)))
            .hint(r#"write it on one line, as in 'document "slot" {"level":2}'"#)),
        _ => Err(Problem::new("'learn' takes 'saved', 'document', 'best', 'waiting' or 'names'")),
    }
}

fn parse_button(word: &str) -> Result<(u8, Button), Problem> {
    let (pad, name) = split_pad_prefix(word)?;
    let button = Button::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = format_suggestion(name, "buttons", &Button::ALL.map(Button::name));
        Problem::new(format!("{} is not a button", Problem::quote(name))).hint(hint)
    })?;
    Ok((pad, button))
}

fn parse_point(text: &str, example: &str) -> Result<Event, Problem> {
    let [x, y] = split_arguments(text, example)?;
    Ok(Event::PointerMove(Point::new(parse_number(x, "a column")?, parse_number(y, "a row")?)))
}

fn parse_checksum(word: &str) -> Result<ScriptStep, Problem> {
    let checksum = u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8);
    checksum.map(ScriptStep::Check).ok_or_else(|| {
        Problem::new(format!("{} is not a checksum", Problem::quote(word)))
            .hint("it is 8 hex digits; is the file cut short?")
    })
}

/// Parses the arguments of `prompts`, such as `pad calm pads=2 "Move" "A" ...`.
fn parse_prompts(text: &str) -> Result<Event, Problem> {
    let (flags, mut names) = text.split_at(text.find('"').unwrap_or(text.len()));
    let error =
        || Problem::new("the arguments of 'prompts' are invalid").hint("write 'prompts keyboard', 'pad' or 'touch'");
    let flags = flags.to_ascii_lowercase();
    let mut flags = split_words(&flags);
    let mut prefs = Prefs::new(match flags.next() {
        Some("keyboard") => Device::Keyboard,
        Some("pad") => Device::Pad,
        Some("touch") => Device::Touch,
        _ => return Err(error()),
    });
    for flag in flags {
        match flag.strip_prefix("pads=") {
            Some(count) => prefs.gamepads = parse_number(count, "a count of pads")?,
            None if flag == "calm" => prefs.calm = true,
            None => return Err(error()),
        }
    }
    if !names.is_empty() {
        names = parse_labels(names, &mut prefs.names)?;
    }
    if names.trim_start().starts_with('"') {
        parse_labels(names, prefs.shared_key_names.insert(Default::default()).as_flattened_mut())?;
    }
    Ok(Event::Prefs(Box::new(prefs)))
}

/// Fills `labels` from the quoted names at the start of `text`, and returns the remaining text.
fn parse_labels<'a>(mut text: &'a str, labels: &mut [Label]) -> Result<&'a str, Problem> {
    for label in labels {
        let (name, rest) = parse_quoted(text)?;
        *label = Label::new(name);
        text = rest;
    }
    Ok(text)
}

/// Parses one token of a `play` line: `+l5` presses left and waits 5 ticks, `-2u` releases up on pad 2, `9` waits 9
/// ticks, `@l50,-20` moves the left stick, and `=9c1e04d2` asserts a checksum.
fn parse_play_token(word: &str, steps: &mut Vec<ScriptStep>) -> Result<(), Problem> {
    if let Some(checksum) = word.strip_prefix('=') {
        steps.push(parse_checksum(checksum)?);
        return Ok(());
    }
    let error = || {
        Problem::new(format!("{} is not a valid token of a 'play' line", Problem::quote(word)))
            .hint("is the file damaged?")
    };
    if let Some(stick) = word.strip_prefix('@') {
        steps.push(ScriptStep::Event(analog::parse_recorded_stick(stick).ok_or_else(error)?));
        return Ok(());
    }
    let mut wait = word;
    if let Some(rest) = word.strip_prefix(['+', '-']) {
        let (pad, rest) =
            rest.split_at(rest.find(|character: char| character.is_ascii_alphabetic()).ok_or_else(error)?);
        let pad = PAD_PREFIXES.iter().position(|&prefix| prefix == pad).ok_or_else(error)? as u8;
        let has_initial = |button: &Button| button.name()[..1].eq_ignore_ascii_case(&rest[..1]);
        let button = Button::ALL.into_iter().find(has_initial).ok_or_else(error)?;
        steps.push(ScriptStep::Event(if word.starts_with('+') {
            Event::Press(pad, button)
        } else {
            Event::Release(pad, button)
        }));
        wait = &rest[1..];
    }
    if !wait.is_empty() {
        steps.push(ScriptStep::Wait(wait.parse().map_err(|_| error())?));
    }
    Ok(())
}

pub(super) fn create_too_long_error() -> Problem {
    Problem::new(format!("a script runs for at most {MAX_TICK_COUNT} ticks (46 hours)")).hint("shorten its waits")
}
