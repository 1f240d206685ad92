//! A lesson: a fixed number of words and the outcome of each. `saves::lesson` stores it.

pub const MAX_LESSON_LENGTH: usize = 30;

/// The outcome of one word. Only the highest value is saved, so a rewind can turn a win into a miss but not the
/// reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordOutcome {
    Found = 1,
    Missed = 2,
}

impl WordOutcome {
    /// Returns the saved form of `outcome`, which is 0 for `None`.
    pub fn encode(outcome: Option<Self>) -> i32 {
        outcome.map_or(0, |outcome| outcome as i32)
    }

    pub fn decode(code: i32) -> Option<Self> {
        match code {
            ..=0 => None,
            1 => Some(Self::Found),
            2.. => Some(Self::Missed),
        }
    }
}

/// One word of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The index in the word source, or `None` until the turn starts.
    pub word_index: Option<usize>,
    /// The number of the guessing player, 1 or 2.
    pub guesser: i32,
    pub outcome: Option<WordOutcome>,
}

/// Identifies one turn of one lesson. A game receives it in its deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonPosition {
    /// The value of [`Lesson::id`] when the turn was dealt.
    pub lesson_id: i32,
    /// The 1-based number of the turn.
    pub number: i32,
    pub length: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// Matches a game to the lesson that dealt it. In a document it changes with each word, so that two copies of a
    /// lesson that continue on different consoles never accept each other's results.
    pub id: i32,
    /// The fingerprint of the word source that the word indices refer to.
    pub source_fingerprint: i32,
    pub turns: Vec<Turn>,
}

impl Lesson {
    /// Creates `length` turns with no word assigned. With `two_players`, the guesser alternates.
    pub fn create_turns(length: usize, two_players: bool) -> Vec<Turn> {
        let guesser = |index| if two_players { 1 + index as i32 % 2 } else { 1 };
        (0..length).map(|index| Turn { word_index: None, guesser: guesser(index), outcome: None }).collect()
    }

    /// Returns the index of the first turn with no outcome.
    pub fn next_turn_index(&self) -> Option<usize> {
        self.turns.iter().position(|turn| turn.outcome.is_none())
    }

    pub fn get_position(&self, index: usize) -> LessonPosition {
        LessonPosition { lesson_id: self.id, number: index as i32 + 1, length: self.turns.len() as i32 }
    }

    /// Returns the position of the first turn with no outcome. If there is none, its number exceeds its length.
    pub fn get_next_position(&self) -> LessonPosition {
        self.get_position(self.next_turn_index().unwrap_or(self.turns.len()))
    }

    pub fn list_turns_with_outcome(&self, outcome: WordOutcome) -> impl Iterator<Item = Turn> {
        self.turns.iter().copied().filter(move |turn| turn.outcome == Some(outcome))
    }

    /// Returns the number of words found by player 1 and by player 2.
    pub fn count_found_per_player(&self) -> [i32; 2] {
        [1, 2].map(|player| {
            self.list_turns_with_outcome(WordOutcome::Found).filter(|turn| turn.guesser == player).count() as i32
        })
    }
}
