//! The guessing logic for one word, independent of input and rendering.

use arrayvec::ArrayString;

use super::alphabet::{Alphabet, KeySet};
use super::word::Word;

/// The default number of misses that ends a round.
pub const DEFAULT_LIVES: i32 = 6;
pub const MAX_LIVES: i32 = 10;

/// The result of a guess. Each `char` is a key of the round's alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuessResult {
    Hit(char),
    Miss(char),
    Repeat(char),
    NotALetter,
    RightWord,
    WrongWord,
    /// A whole-word guess whose length cannot match the word. It costs no life.
    WrongLength,
}

/// Whether a key has been guessed, and with what result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyStatus {
    Untried,
    Hit,
    Miss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundStatus {
    Playing,
    Won,
    Lost,
}

/// A word and the guesses made so far.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    word: Word,
    alphabet: Alphabet,
    /// The keys that reveal at least one letter.
    word_keys: KeySet,
    tried_keys: KeySet,
    /// Bit `i` is set while the character at index `i` is hidden.
    hidden_mask: u64,
    wrong_letters: ArrayString<{ 2 * MAX_LIVES as usize }>,
    wrong_word_count: i32,
    max_lives: i32,
}

impl Round {
    pub fn new(word: Word, alphabet: Alphabet, lives: i32) -> Self {
        let word_keys =
            word.letters().fold(KeySet::default(), |set, letter| set.union(alphabet.get_key_set_for(letter)));
        let hidden_mask = word.chars().rev().fold(0, |bits, letter| bits << 1 | u64::from(letter.is_alphabetic()));
        Self {
            word,
            alphabet,
            word_keys,
            tried_keys: KeySet::default(),
            hidden_mask,
            wrong_letters: ArrayString::new(),
            wrong_word_count: 0,
            max_lives: lives,
        }
    }

    /// Guesses `letter`, ignoring case. Returns `None` if the round has ended.
    pub fn guess_letter(&mut self, letter: char) -> Option<GuessResult> {
        if self.status() != RoundStatus::Playing {
            return None;
        }
        match self.alphabet.get_keys_for(letter).first() {
            Some(&key) => Some(self.guess_key(key)),
            None => Some(GuessResult::NotALetter),
        }
    }

    fn guess_key(&mut self, key: char) -> GuessResult {
        let pressed = self.alphabet.get_key_set_for(key);
        if self.tried_keys.intersects(pressed) {
            return GuessResult::Repeat(key);
        }
        self.tried_keys = self.tried_keys.union(pressed);
        if !self.word_keys.intersects(pressed) {
            self.wrong_letters.push(key);
            return GuessResult::Miss(key);
        }
        for (char_index, letter) in self.word.chars().enumerate() {
            if self.alphabet.get_key_set_for(letter).intersects(pressed) {
                self.hidden_mask &= !(1 << char_index);
            }
        }
        GuessResult::Hit(key)
    }

    /// Guesses the whole word, ignoring spaces, punctuation and accents that have no key. Returns `None` if the round
    /// has ended.
    pub fn guess_word(&mut self, text: &str) -> Option<GuessResult> {
        if self.status() != RoundStatus::Playing {
            return None;
        }
        let guessed = || self.alphabet.transliterate(text);
        let expected = || self.alphabet.transliterate(self.word.as_str());
        if guessed().eq(expected()) {
            self.tried_keys = self.tried_keys.union(self.word_keys);
            self.hidden_mask = 0;
            return Some(GuessResult::RightWord);
        }
        if !(self.word.letters().count()..=expected().count()).contains(&guessed().count()) {
            return Some(GuessResult::WrongLength);
        }
        self.wrong_word_count += 1;
        Some(GuessResult::WrongWord)
    }

    /// Repeats the guesses of an earlier round of the same word. A guess that would end this round is skipped, which
    /// happens if it has fewer lives.
    pub fn restore_guesses(&mut self, letters: &str, wrong_word_count: i32) {
        for letter in letters.chars() {
            let mut next = *self;
            next.guess_letter(letter);
            if next.status() == RoundStatus::Playing {
                *self = next;
            }
        }
        self.wrong_word_count += wrong_word_count.clamp(0, self.get_lives_left() - 1);
    }

    pub fn status(&self) -> RoundStatus {
        match (self.get_lives_left(), self.hidden_mask) {
            (0, _) => RoundStatus::Lost,
            (_, 0) => RoundStatus::Won,
            _ => RoundStatus::Playing,
        }
    }

    pub fn word(&self) -> &Word {
        &self.word
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn get_key_status(&self, key: char) -> KeyStatus {
        let key = self.alphabet.get_key_set_for(key);
        match (self.tried_keys.intersects(key), self.word_keys.intersects(key)) {
            (false, _) => KeyStatus::Untried,
            (true, true) => KeyStatus::Hit,
            (true, false) => KeyStatus::Miss,
        }
    }

    /// Returns whether the character at `char_index` is revealed. Spaces and punctuation always are.
    pub fn is_revealed(&self, char_index: usize) -> bool {
        self.hidden_mask >> char_index & 1 == 0
    }

    /// Returns the number of hidden letters.
    pub fn hidden_count(&self) -> usize {
        self.hidden_mask.count_ones() as usize
    }

    /// Returns the word with `_` in place of each hidden letter.
    pub fn format_masked_word(&self) -> String {
        self.word
            .chars()
            .enumerate()
            .map(|(char_index, letter)| if self.is_revealed(char_index) { letter } else { '_' })
            .collect()
    }

    /// Returns the missed letters in the order guessed.
    pub fn wrong_letters(&self) -> &str {
        &self.wrong_letters
    }

    pub fn wrong_word_count(&self) -> i32 {
        self.wrong_word_count
    }

    pub fn miss_count(&self) -> i32 {
        self.wrong_letters.chars().count() as i32 + self.wrong_word_count
    }

    pub fn get_lives_left(&self) -> i32 {
        self.max_lives - self.miss_count()
    }

    pub fn max_lives(&self) -> i32 {
        self.max_lives
    }

    /// Returns an error that describes the first violated invariant, if any.
    pub fn check_invariants(&self) -> Result<(), &'static str> {
        let is_missed =
            |&(index, _): &(usize, char)| self.tried_keys.contains(index) && !self.word_keys.contains(index);
        let missed = self.alphabet.keys().enumerate().filter(is_missed).map(|(_, key)| key);
        if missed.clone().any(|key| !self.wrong_letters.contains(key)) {
            Err("a tried key that is not in the word is missing from wrong_letters")
        } else if missed.count() != self.wrong_letters.chars().count() {
            Err("wrong_letters contains a duplicate or a letter of the word")
        } else if self.get_lives_left() == 0 && self.hidden_mask == 0 {
            Err("the word is fully revealed with no lives left")
        } else {
            Ok(())
        }
    }
}
