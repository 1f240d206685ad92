//! Word difficulty, measured as the miss count of a player who guesses letters in order of frequency.

use super::alphabet::{Alphabet, MAX_KEY_COUNT};
use super::word::Word;
use crate::spelling::Script;

/// Returns the letters of `script` in descending order of how many words contain them. Latin uses English frequencies.
const fn get_letters_by_frequency(script: Script) -> &'static str {
    match script {
        Script::Latin => "EARIOTNLSCUDPMHGBYFWKVXZJQ",
        Script::Greek => "ΑΟΙΕΤΣΝΡΗΚΜΠΥΛΩΓΔΧΦΘΒΖΞΨ",
        Script::Cyrillic => "ОАЕИНТРСЛКВПМДУЯЫЬЗБГЙЧХЖШЮЦЩФЭЪ",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    pub fn of(word: &Word) -> Self {
        match count_misses_until_readable(word) {
            ..=5 => Difficulty::Easy,
            6..=9 => Difficulty::Normal,
            _ => Difficulty::Hard,
        }
    }

    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// Counts the misses until at most a quarter of `word`'s letters are hidden, at which point a person can infer the
/// rest.
fn count_misses_until_readable(word: &Word) -> i32 {
    let alphabet = Alphabet::parse(get_letters_by_frequency(word.script()));
    let mut counts = [0; MAX_KEY_COUNT];
    for key in word.letters().filter_map(|letter| alphabet.find_key_index(*alphabet.get_keys_for(letter).first()?)) {
        counts[key] += 1;
    }
    let total: i32 = counts.iter().sum();
    let mut hidden_count = total;
    let mut miss_count = 0;
    for occurrence_count in counts {
        if hidden_count <= total / 4 {
            break;
        }
        hidden_count -= occurrence_count;
        miss_count += i32::from(occurrence_count == 0);
    }
    miss_count
}
