//! Fits a clue to the board with revision 1's font and truncation rules.

use std::borrow::Cow;

use oxcade_core::prelude::*;

use crate::clue::MAX_CLUE_LINES;
use crate::hangman::layout::{CLUE, CLUE_STYLE};
use crate::hangman::word::Word;

/// The glyphs of revision 1's small font, apart from ASCII and Latin-1 letters. Any other character drops the clue.
const FONT_SYMBOLS: &str = "ı¡¿£€°·«»…←→↑↓◀▶▲▼‖♥★✓✗♪✚ⒶⒷⓍⓎˋ´ˆ˜¨˚¸‘’“”–—";
const ELLIPSIS: &str = "...";
/// The maximum glyph width per UTF-8 byte, in pixels. It lets short clues skip measurement.
const MAX_WIDTH_PER_BYTE: usize = 7;

/// Appends the displayable part of `clue` to `text`. Returns a warning about `word` if it was dropped or truncated.
pub fn append_clue(text: &mut String, clue: &str, word: &Word) -> Option<Problem> {
    let name = || Problem::quote(word.as_str());
    // Most clues are ASCII. A fold has no early exit, so the compiler can vectorize it.
    let is_ascii = clue.bytes().fold(true, |is_ascii, byte| is_ascii & matches!(byte, b' '..=b'~'));
    let clue = &*normalize_whitespace(clue, is_ascii);
    let was_in_font = |letter| matches!(letter, 'À'..='ÿ') || FONT_SYMBOLS.contains(letter);
    let can_draw = |letter| Font::Small.has(letter) && was_in_font(letter);
    if !is_ascii && let Some(letter) = clue.chars().find(|&letter| !matches!(letter, ' '..='~') && !can_draw(letter)) {
        let (reason, hint) = match letter {
            char::REPLACEMENT_CHARACTER => ("a character that is not UTF-8".into(), "save the file as UTF-8"),
            _ => (format!("{letter:?}, which the font lacks"), "leave that character out"),
        };
        return Some(Problem::new(format!("{} is played without its clue, which has {reason}", name())).hint(hint));
    }
    if clue.len() * MAX_WIDTH_PER_BYTE <= CLUE.w as usize || CLUE_STYLE.lines(clue).nth(MAX_CLUE_LINES).is_none() {
        text.push_str(clue);
        return None;
    }
    let narrower = CLUE_STYLE.wrap(CLUE.w - Font::Small.width(ELLIPSIS) - 1);
    text.push_str(&(narrower.lines(clue).take(MAX_CLUE_LINES).collect::<Vec<_>>().join(" ") + ELLIPSIS));
    let message = format!("{} is played with its clue cut to {MAX_CLUE_LINES} lines", name());
    Some(Problem::new(message).hint("shorten the clue to about 120 characters"))
}

/// Collapses each run of whitespace to one space, and replaces `…` with three periods.
fn normalize_whitespace(clue: &str, is_ascii: bool) -> Cow<'_, str> {
    let needs_normalizing = |letter: char| letter != ' ' && (letter.is_whitespace() || letter == '…');
    if clue.contains("  ") || !is_ascii && clue.contains(needs_normalizing) {
        clue.split_whitespace().collect::<Vec<_>>().join(" ").replace('…', ELLIPSIS).into()
    } else {
        clue.into()
    }
}
