//! The note text tokenizer and parse errors. The functions are `const`, for compile-time validation. The compiler
//! limits the number of calls in constant evaluation, so the loops use slice patterns instead of method calls.

use crate::Problem;

/// The pitch resolution. A pitch is a number of these steps above `c0`.
pub(super) const STEPS_PER_SEMITONE: i32 = 16;

/// Splits note text into tokens, skipping whitespace and comments.
pub(super) struct Tokenizer<'a> {
    /// The text after the most recent token.
    pub(super) rest: &'a str,
    /// The 1-based line number of the most recent token.
    pub(super) line: usize,
}

impl<'a> Tokenizer<'a> {
    pub(super) const fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub(super) const fn next_token(&mut self) -> Option<&'a str> {
        let mut rest = self.rest.as_bytes();
        let mut in_comment = false;
        let (from_start, mut after) = loop {
            let [first, tail @ ..] = rest else {
                self.rest = "";
                return None;
            };
            match first {
                b'\n' => {
                    self.line += 1;
                    in_comment = false;
                }
                b';' => in_comment = true,
                // 0x80..=0xbf are the UTF-8 continuation bytes of a non-ASCII space.
                b' ' | b'\t'..=b'\r' | 0x80..=0xbf => {}
                _ if in_comment => {}
                0xc0.. if starts_with_unicode_space(rest) => {}
                _ => break (rest, tail),
            }
            rest = tail;
        };
        while let [next, tail @ ..] = after {
            match (from_start[0], next) {
                (b'[', _) | (_, b'[' | b']' | b';' | b' ' | b'\t'..=b'\r') => break,
                (_, 0xc0..) if starts_with_unicode_space(after) => break,
                _ => after = tail,
            }
        }
        let text = self.rest.split_at(self.rest.len() - from_start.len()).1;
        let (token, rest) = text.split_at(from_start.len() - after.len());
        self.rest = rest;
        Some(token)
    }
}

/// Returns whether `bytes` starts with non-ASCII whitespace, such as a no-break space pasted from a web page.
const fn starts_with_unicode_space(bytes: &[u8]) -> bool {
    let code = match *bytes {
        [a @ 0xc0..0xe0, b, ..] => (a as u32 & 0x1f) << 6 | b as u32 & 0x3f,
        [a @ 0xe0..0xf0, b, c, ..] => (a as u32 & 0xf) << 12 | (b as u32 & 0x3f) << 6 | c as u32 & 0x3f,
        _ => return false,
    };
    matches!(char::from_u32(code), Some(letter) if letter.is_whitespace())
}

/// Splits `token` at the first occurrence of `separator`.
pub(super) const fn split_once(token: &str, separator: u8) -> Option<(&str, &str)> {
    let mut rest = token.as_bytes();
    let mut index = 0;
    while let [first, tail @ ..] = rest {
        if *first == separator {
            return Some((token.split_at(index).0, token.split_at(index + 1).1));
        }
        rest = tail;
        index += 1;
    }
    None
}

pub(super) const fn parse_pitch(token: &str) -> Option<i32> {
    let [name @ .., octave @ b'0'..=b'8'] = token.as_bytes() else { return None };
    let Some(semitone) = parse_semitone(name) else { return None };
    Some(((*octave - b'0') as i32 * 12 + semitone) * STEPS_PER_SEMITONE)
}

const fn parse_semitone(name: &[u8]) -> Option<i32> {
    let (letter, shift) = match *name {
        [letter] => (letter, 0),
        [letter, b'#'] => (letter, 1),
        [letter, b'b' | b'B'] => (letter, -1),
        _ => return None,
    };
    match letter.to_ascii_lowercase() {
        letter @ b'a'..=b'g' => Some([9, 11, 0, 2, 4, 5, 7][(letter - b'a') as usize] + shift),
        _ => None,
    }
}

/// An error in note text. The message is stored in fragments, because `format!` is unavailable at compile time.
#[derive(Clone, Copy, Debug)]
pub(super) struct NoteParseError<'a> {
    pub(super) line: usize,
    token: &'a str,
    message: &'static str,
    hint: [&'a str; 3],
}

impl<'a> NoteParseError<'a> {
    pub(super) const fn new(token: &'a str, message: &'static str, hint: &'static str) -> Self {
        Self { line: 1, token, message, hint: [hint, "", ""] }
    }

    /// Creates the error for a `token` whose note part `name` is invalid, with a hint for the likely intent.
    pub(super) const fn invalid_note(token: &'a str, name: &'a str) -> Self {
        let hint = match name.as_bytes() {
            letters if parse_semitone(letters).is_some() => ["give it an octave from 0 to 8, as in ", name, "4"],
            [_, _, third, ..] if third.is_ascii_alphabetic() => {
                ["the waves are pulse, triangle and noise, and a setting is written as step=6", "", ""]
            }
            _ => ["write notes as c4, f#3 or bb5, a slide as c4>g4, a rest as '.' and a hold as '-'", "", ""],
        };
        Self { line: 1, token, message: "is not a note", hint }
    }

    pub(super) fn into_problem(self) -> Problem {
        let problem = Problem::new(format!("{} {}", Problem::quote(self.token), self.message)).at_line(self.line);
        if self.hint[0].is_empty() { problem } else { problem.hint(self.hint.concat()) }
    }

    /// Panics with the formatted message. During constant evaluation, this is a compile error.
    #[track_caller]
    pub(super) const fn panic_with_message(self) -> ! {
        self.panic_with_location("line ", " of the notes: '")
    }

    /// Panics with a message that starts with `prefix`, the line number and `suffix`, which opens the token's quotation.
    /// `prefix` and `suffix` have at most 150 bytes together.
    #[track_caller]
    #[inline(always)] // A browser's module has one caller, and is smaller with it inlined.
    pub(super) const fn panic_with_location(self, prefix: &str, suffix: &str) -> ! {
        let mut buffer = [0; 400];
        let mut length = 0;
        let mut digits = [b'0'; 20];
        let mut first = digits.len();
        let mut line = self.line;
        while line > 0 {
            first -= 1;
            digits[first] = b'0' + (line % 10) as u8;
            line /= 10;
        }
        let Ok(line) = str::from_utf8(digits.split_at(first).1) else { unreachable!() };
        let token = self.token.split_at(self.token.floor_char_boundary(40)).0;
        let [a, b, c] = self.hint;
        let pieces = [prefix, line, suffix, token, "' ", self.message, "\n  ", a, b, c];
        let mut piece = 0;
        while piece < pieces.len() {
            let bytes = pieces[piece].as_bytes();
            buffer.split_at_mut(length).1.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
            length += bytes.len();
            piece += 1;
        }
        let Ok(message) = str::from_utf8(buffer.split_at(length).0) else { unreachable!() };
        panic!("{}", message.trim_ascii_end())
    }
}
