//! Detects a list's separator, header and columns, and reads its rows.

use oxcade_core::prelude::*;

use super::cells::{Lines, RowParser};
use crate::spelling::{MAX_LINE_COUNT, create_line_limit_error};

/// The maximum number of non-blank lines above the header.
const MAX_TITLE_LINES: usize = 5;
/// The number of lines sampled to detect the separator and the word column.
const SAMPLE_LINE_COUNT: usize = 200;
/// The candidate separators. On a tie, the later one wins.
const SEPARATORS: [u8; 3] = *b",;\t";

/// The word headings that are accepted even if there is no clue heading.
const UNAMBIGUOUS_WORD_HEADINGS: &[&str] = &["word", "words"];
const WORD_HEADINGS: &[&str] = &["word", "words", "phrase", "word or phrase", "term", "answer", "vocabulary"];
const CLUE_HEADINGS: &[&str] = &["clue", "clues", "hint", "hints", "definition", "meaning", "description"];
const OTHER_HEADINGS: &[&str] = &["#", "id", "no", "no.", "number", "category", "topic", "level", "notes"];

/// An unnormalized word and clue, or the reason that the row is invalid.
pub type RowResult<'a> = Result<(&'a str, &'a str), Problem>;

#[derive(Clone, Copy)]
struct ColumnLayout {
    word: usize,
    clue: Option<usize>,
    /// The expected cell count. Extra cells are parts of an unquoted clue that contains the separator.
    count: usize,
}

/// Reads the rows below a list's title and header.
pub struct TableReader<'a> {
    lines: Lines<'a>,
    row_parser: RowParser,
    separator: u8,
    /// Whether a `sep=` line or a header fixes the separator for every line.
    is_separator_declared: bool,
    columns: ColumnLayout,
    /// The number of a first line such as `Word` above lower-case words. It may be an entry, so it is reported.
    ambiguous_heading_line: Option<usize>,
    clue: String,
}

impl<'a> TableReader<'a> {
    pub fn new(text: &'a str) -> Result<Self, Problem> {
        let mut lines = Lines::new(text);
        if text.len() > MAX_LINE_COUNT && lines.clone().nth(MAX_LINE_COUNT).is_some() {
            return Err(create_line_limit_error());
        }
        let declared = take_excel_separator(&mut lines);
        let count_uses =
            |&separator: &u8| sample_lines(lines).filter(|line| find_first_separator(line) == Some(separator)).count();
        let most_common = SEPARATORS.into_iter().filter(|separator| count_uses(separator) > 0).max_by_key(count_uses);
        let mut table = Self {
            lines,
            row_parser: RowParser::default(),
            separator: declared.or(most_common).unwrap_or(b','),
            is_separator_declared: declared.is_some(),
            columns: ColumnLayout { word: 0, clue: Some(1), count: 2 },
            ambiguous_heading_line: None,
            clue: String::new(),
        };
        if !table.skip_header() {
            table.detect_columns();
        }
        Ok(table)
    }

    /// Advances past the title and header and returns true, or returns false if there is no header.
    fn skip_header(&mut self) -> bool {
        let mut lookahead = self.lines;
        for _ in 0..=MAX_TITLE_LINES {
            let Some(line) = lookahead.find(|line| !is_blank(line)) else { break };
            let separator =
                find_first_separator(line).filter(|_| !self.is_separator_declared).unwrap_or(self.separator);
            if self.row_parser.parse_row(line, &mut lookahead, separator)
                && let Some(columns) = self.parse_header()
            {
                self.lines = lookahead;
                self.separator = separator;
                self.is_separator_declared = true;
                self.columns = columns;
                return true;
            }
        }
        false
    }

    /// Parses the current row as a header. It needs two known headings, because "word" alone is a valid entry.
    fn parse_header(&self) -> Option<ColumnLayout> {
        let find = |names| self.row_parser.row.iter().position(|cell| is_heading(cell, names));
        let word = find(WORD_HEADINGS)?;
        let clue = find(CLUE_HEADINGS);
        let other = find(UNAMBIGUOUS_WORD_HEADINGS).and(find(OTHER_HEADINGS));
        clue.or(other).map(|_| ColumnLayout { word, clue, count: self.row_parser.row.len() })
    }

    /// Detects the columns of a list with no header: the words are in the first non-empty column.
    fn detect_columns(&mut self) {
        let indent = |line: &str| line.bytes().take_while(|&byte| byte == self.separator).count();
        let word = sample_lines(self.lines).map(indent).min().unwrap_or(0);
        self.columns = ColumnLayout { word, clue: Some(word + 1), count: word + 2 };
        let mut lookahead = self.lines;
        let first = lookahead.find(|line| !is_blank(line)).unwrap_or_default().trim_matches(is_padding);
        let is_lower = |line: &str| line.trim_matches(is_padding).starts_with(char::is_lowercase);
        if is_heading(first, UNAMBIGUOUS_WORD_HEADINGS)
            && !is_lower(first)
            && sample_lines(lookahead).next().is_some_and(is_lower)
        {
            self.ambiguous_heading_line = Some(lookahead.number);
        }
    }

    /// Returns the separator for `line`. A word contains no separator, so the first one in the line is used. A comma
    /// can be part of a phrase, so the file's separator takes precedence over it.
    fn select_separator(&self, line: &str) -> u8 {
        match find_first_separator(line).filter(|_| !self.is_separator_declared) {
            Some(b',') if line.as_bytes().contains(&self.separator) => self.separator,
            first => first.unwrap_or(self.separator),
        }
    }

    /// Returns the next non-blank row and its line number.
    pub fn next_row(&mut self) -> Option<(usize, RowResult<'_>)> {
        loop {
            let line = self.lines.find(|line| !is_blank(line))?;
            let number = self.lines.number;
            let separator = self.select_separator(line);
            let reject = |reason, hint| {
                Some((number, Err(Problem::new(format!("{} {reason}", Problem::quote(line))).hint(hint))))
            };
            if !self.row_parser.parse_row(line, &mut self.lines, separator) {
                return reject("has a quote that is not closed", "close it, or remove it");
            }
            if self.ambiguous_heading_line == Some(number) {
                return reject("was taken for a heading", "to play it, write it in lower case or give it a clue");
            }
            let word = self.join_clue(separator);
            match self.row_parser.row.get(word).map(str::trim).unwrap_or_default() {
                "" => return reject("has no word", "write the word, or remove the line"),
                // Concatenated lists repeat their header.
                cell if self.is_separator_declared
                    && is_heading(cell, WORD_HEADINGS)
                    && is_heading(&self.clue, CLUE_HEADINGS) => {}
                _ => return Some((number, Ok((unquote(&self.row_parser.row[word]), unquote(&self.clue))))),
            }
        }
    }

    /// Joins the clue's cells into `self.clue`, and returns the index of the word's cell.
    fn join_clue(&mut self, separator: u8) -> usize {
        let ColumnLayout { word, clue, count } = self.columns;
        self.clue.clear();
        let Some(clue) = clue else { return word };
        // Trailing empty cells are padding and do not shift the columns.
        let used_cell_count = self.row_parser.row.iter().rev().skip_while(|cell| cell.trim().is_empty()).count();
        let extra_cell_count = used_cell_count.saturating_sub(count);
        let pieces =
            self.row_parser.row.iter().skip(clue).take(1 + extra_cell_count).filter(|piece| !piece.trim().is_empty());
        // A clue never contains a tab, so text after one is another column.
        for piece in pieces.take(if separator == b'\t' { 1 } else { usize::MAX }) {
            if !self.clue.is_empty() {
                self.clue.push(char::from(separator));
            }
            self.clue.push_str(piece);
        }
        if word > clue { word + extra_cell_count } else { word }
    }
}

/// Consumes a leading Excel `sep=;` line, if there is one, and returns its separator.
fn take_excel_separator(lines: &mut Lines) -> Option<u8> {
    let mut lookahead = *lines;
    let line = lookahead.find(|line| !is_blank(line))?.trim_matches([' ', '"']);
    let (name, value) = line.split_once('=')?;
    let separator = value.bytes().next().filter(|&first| first == b'\t' || first.is_ascii_punctuation())?;
    if !name.eq_ignore_ascii_case("sep") || !is_blank(&value[1..]) {
        return None;
    }
    *lines = lookahead;
    Some(separator)
}

fn sample_lines(lines: Lines<'_>) -> impl Iterator<Item = &str> {
    lines.filter(|line| !is_blank(line)).take(SAMPLE_LINE_COUNT)
}

/// Returns the first separator in `line`, skipping a leading quoted cell.
fn find_first_separator(line: &str) -> Option<u8> {
    let line = line.trim();
    let rest = line.strip_prefix('"').and_then(|quoted| quoted.split_once('"')).map_or(line, |(_, rest)| rest);
    rest.bytes().find(|byte| SEPARATORS.contains(byte))
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '"')
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_padding)
}

fn is_heading(cell: &str, names: &[&str]) -> bool {
    let cell = unquote(cell).trim_end_matches(':');
    names.iter().any(|name| name.eq_ignore_ascii_case(cell))
}

/// Trims `cell` and removes the quotes that the CSV reader keeps after a space, as in `cat, "A pet"`.
fn unquote(cell: &str) -> &str {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|_| cell.starts_with(' ')).unwrap_or(cell).trim()
}
