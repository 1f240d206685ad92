//! Validates the rows of a revision 1 list and collects its entries.

use std::collections::HashMap;

use oxcade_core::prelude::*;

use super::clue::append_clue;
use super::table::TableReader;
use crate::hangman::list::ListEntries;
use crate::hangman::word::Word;
use crate::spelling::create_duplicate_error;

/// Parses `text`, and returns its entries with a problem for each one that was rejected or shortened, in line order.
pub fn parse_list(text: &str) -> Result<(ListEntries, Vec<Problem>), Problem> {
    let mut entries = ListEntries::default();
    let mut problems = Vec::new();
    let mut first_lines = HashMap::new();
    let mut reader = TableReader::new(text)?;
    while let Some((line, row)) = reader.next_row() {
        let result = row.and_then(|(word, clue)| {
            let word = parse_ascii_word(word)?;
            let first_line = *first_lines.entry(word.as_str().to_owned()).or_insert(line);
            if first_line != line {
                return Err(create_duplicate_error(word.as_str(), first_line));
            }
            let mut fitted_clue = String::new();
            let warning = append_clue(&mut fitted_clue, clue, &word);
            entries.push(word.as_str(), &fitted_clue)?;
            Ok(warning)
        });
        match result {
            Ok(None) => {}
            Ok(Some(warning)) => problems.push(warning.at_line(line)),
            Err(problem) => {
                entries.skipped_count += 1;
                problems.push(problem.at_line(line));
            }
        }
    }
    Ok((entries, problems))
}

/// Normalizes `text`, rejecting any letter outside A to Z.
fn parse_ascii_word(text: &str) -> Result<Word, Problem> {
    let is_allowed = |letter: char| {
        let is_punctuation = matches!(letter, '-' | '\'' | '‘' | '’' | '‐'..='—' | '\u{ad}' | '\u{200b}' | '\u{feff}');
        is_punctuation || letter.is_ascii_alphabetic() || letter.is_whitespace()
    };
    match text.chars().find(|&letter| !is_allowed(letter)) {
        None => Word::new(text),
        Some(letter) => Err(Problem::new(format!("{} has {letter:?}, which cannot be guessed", Problem::quote(text)))),
    }
}
