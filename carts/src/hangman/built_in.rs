//! The built-in words, their selection, and the saved set of words that a player has already been dealt.

use std::sync::LazyLock;

use oxcade_core::Label;
use oxcade_core::prelude::*;

use super::difficulty::Difficulty;
use super::rules::Rules;
use super::word::Word;

macro_rules! categories {
    ($($name:literal,)*) => {
        /// The values of the `category` option: `any`, then the name of each file in `words`.
        pub const CATEGORIES: &[&str] = &["any", $($name),*];
        const CATEGORY_FILES: &[&str] = &[$(include_str!(concat!("words/", $name, ".tsv"))),*];
    };
}

categories! {
    "animals",
    "birds",
    "body",
    "clothes",
    "fairy-tales",
    "feelings",
    "food",
    "fruit-and-veg",
    "home",
    "jobs",
    "kitchen",
    "landscape",
    "music",
    "plants",
    "school",
    "science",
    "sea-life",
    "space",
    "sport",
    "tools",
    "town",
    "toys-and-games",
    "transport",
    "weather",
    "pets",
    "colors",
    "numbers",
    "days",
    "family",
    "first-words",
}

/// The number of categories after `any` that are not starter categories. Revision 1 has only these.
pub const GENERAL_CATEGORY_COUNT: usize = 24;

/// One built-in word.
#[derive(Debug)]
pub struct BuiltInWord {
    pub word: Word,
    pub clue: &'static str,
    /// The index in [`CATEGORIES`].
    pub category: usize,
    /// The difficulty computed from letter frequency alone.
    letter_difficulty: Difficulty,
}

impl BuiltInWord {
    /// Returns whether the word is in a category for young children and language learners.
    pub fn is_starter(&self) -> bool {
        self.category > GENERAL_CATEGORY_COUNT
    }

    /// Returns the difficulty by letter frequency, except that a starter word is always easy and a long word may not
    /// be.
    pub fn difficulty(&self, rules: Rules) -> Difficulty {
        const MAX_EASY_LENGTH: usize = 8;
        let is_too_long_for_easy = rules.limits_easy_word_length && self.word.as_str().len() > MAX_EASY_LENGTH;
        match self.letter_difficulty {
            _ if self.is_starter() => Difficulty::Easy,
            Difficulty::Easy if is_too_long_for_easy => Difficulty::Normal,
            difficulty => difficulty,
        }
    }
}

/// Every built-in word. Save data refers to words by index, so only append to this list.
pub static WORDS: LazyLock<Vec<BuiltInWord>> = LazyLock::new(|| {
    let parse_line = |line: &'static str, category| {
        let (word, clue) = line.split_once('\t').expect("each built-in word has a tab before its clue");
        let word = Word::new(word).expect("each built-in word is valid");
        BuiltInWord { word, clue, category, letter_difficulty: Difficulty::of(&word) }
    };
    CATEGORY_FILES
        .iter()
        .zip(1..)
        .flat_map(|(file, category)| file.lines().map(move |line| parse_line(line, category)))
        .collect()
});

/// Returns the display name of the category at index `category`.
pub fn format_category_name(category: usize) -> Label {
    Label::new(CATEGORIES[category].replace('-', " "))
}

/// The subset of the built-in words that matches the difficulty and category options.
#[derive(Clone, Copy, Debug)]
pub struct WordPool {
    pub difficulty: Option<Difficulty>,
    category: Option<usize>,
    rules: Rules,
}

impl WordPool {
    pub fn new(difficulty: Option<Difficulty>, category: Option<usize>, rules: Rules) -> Self {
        // A starter category has only easy words, so it ignores any other difficulty instead of being empty.
        let is_starter_category = category.is_some_and(|category| category > GENERAL_CATEGORY_COUNT);
        let difficulty = difficulty.filter(|&selected| selected == Difficulty::Easy || !is_starter_category);
        Self { difficulty, category, rules }
    }

    /// Returns the indices in [`WORDS`] of the pool's words.
    pub fn iter_word_indices(self) -> impl Iterator<Item = usize> {
        let is_member = move |entry: &BuiltInWord| {
            self.difficulty.is_none_or(|selected| selected == entry.difficulty(self.rules))
                && self.category.is_none_or(|selected| selected == entry.category)
                && (self.rules.has_starter_words || !entry.is_starter())
        };
        WORDS.iter().enumerate().filter(move |(_, entry)| is_member(entry)).map(|(index, _)| index)
    }

    /// Returns the index of a random unused word and marks it as used. If all are used, it first marks the pool's words
    /// as unused, except for those in `excluded`.
    pub fn pick_word(self, excluded: &[usize], ctx: &mut Context) -> usize {
        let mut used = UsedWordSet::load(ctx);
        let mut candidates: Vec<usize> = self.iter_word_indices().filter(|&index| !used.contains(index)).collect();
        if candidates.is_empty() {
            let is_all_excluded = self.iter_word_indices().all(|index| excluded.contains(&index));
            for index in self.iter_word_indices() {
                used.set(index, excluded.contains(&index) && !is_all_excluded);
            }
            candidates.extend(self.iter_word_indices().filter(|&index| !used.contains(index)));
            if candidates.len() > 1 {
                candidates.retain(|&index| index as i32 != ctx.saved(LAST_WORD_KEY));
            }
        }
        let index = *ctx.rng().pick(&candidates).expect("every pool has several words");
        used.set(index, true);
        used.save(ctx);
        ctx.save(LAST_WORD_KEY, index as i32);
        index
    }
}

/// The save key of the last word's index, which prevents an immediate repeat when a pool is reset.
const LAST_WORD_KEY: &str = "last-word";

/// A bit set of indices in [`WORDS`], saved as 32 bits per key.
struct UsedWordSet(Vec<i32>);

impl UsedWordSet {
    fn format_key(chunk_index: usize) -> Label {
        Label::new(format_args!("used-{chunk_index}"))
    }

    fn load(ctx: &Context) -> Self {
        Self((0..WORDS.len().div_ceil(32)).map(|chunk_index| ctx.saved(&Self::format_key(chunk_index))).collect())
    }

    fn save(&self, ctx: &mut Context) {
        for (chunk_index, &bits) in self.0.iter().enumerate() {
            ctx.save(&Self::format_key(chunk_index), bits);
        }
    }

    fn contains(&self, index: usize) -> bool {
        self.0[index / 32] >> (index % 32) & 1 != 0
    }

    fn set(&mut self, index: usize, is_used: bool) {
        let mask = 1 << (index % 32);
        if is_used {
            self.0[index / 32] |= mask;
        } else {
            self.0[index / 32] &= !mask;
        }
    }
}
