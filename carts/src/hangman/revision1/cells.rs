//! Splits lines into cells. The CSV reader receives one row at a time, so an unclosed quote invalidates only that row.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Terminator};

/// The maximum number of lines in one quoted cell.
const MAX_CELL_LINES: usize = 10;

/// An iterator over lines that end with LF, CRLF or CR.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    rest: &'a str,
    /// The 1-based number of the last line returned.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// Consumes the lines up to the end of a quoted cell, if its closing quote is followed by `separator` or a line
    /// end.
    fn take_cell_continuation(&mut self, separator: u8) -> Option<&'a str> {
        let mut lookahead = *self;
        let line = lookahead
            .by_ref()
            .take(MAX_CELL_LINES - 1)
            .map(|line| line.replace("\"\"", ""))
            .find(|line| line.contains('"'))?;
        let after = line.split_once('"')?.1.trim_start_matches(' ');
        if after.bytes().next().is_some_and(|next| next != separator) {
            return None;
        }
        let consumed = &self.rest[..self.rest.len() - lookahead.rest.len()];
        *self = lookahead;
        Some(consumed.trim_end())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest);
        self.number += 1;
        Some(line)
    }
}

/// Parses one row at a time into `row`.
#[derive(Default)]
pub struct RowParser {
    pub row: StringRecord,
    /// One cached reader per separator, because building a reader is slow.
    readers: Vec<(u8, Reader<Cursor<Vec<u8>>>)>,
}

impl RowParser {
    /// Parses `line`, consuming lines from `following` while a quoted cell is open. Returns false if a quote is never
    /// closed.
    pub fn parse_row(&mut self, line: &str, following: &mut Lines, separator: u8) -> bool {
        let line = if separator == b'\t' { line.trim_matches(' ') } else { line.trim() };
        if self.split_line(line, separator) {
            return true;
        }
        let mut text = line.to_owned();
        let mut lookahead = *following;
        while let Some(more) =
            lookahead.take_cell_continuation(separator).filter(|_| lookahead.number < following.number + MAX_CELL_LINES)
        {
            text = text + " " + &more.replace(['\r', '\n'], " ");
            if self.split_line(&text, separator) {
                *following = lookahead;
                return true;
            }
        }
        false
    }

    fn split_line(&mut self, line: &str, separator: u8) -> bool {
        let reader_index =
            self.readers.iter().position(|&(reader_index, _)| reader_index == separator).unwrap_or_else(|| {
                let mut builder = ReaderBuilder::new();
                builder.delimiter(separator).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
                self.readers.push((separator, builder.from_reader(Cursor::default())));
                self.readers.len() - 1
            });
        let reader = &mut self.readers[reader_index].1;
        let input = reader.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(line.as_bytes());
        input.push(b'\n');
        let read =
            reader.seek_raw(SeekFrom::Start(0), Position::new()).and_then(|()| reader.read_record(&mut self.row));
        // If a quote is still open, the line terminator becomes part of the last cell.
        read.is_ok() && !self.row.as_slice().ends_with('\n')
    }
}
