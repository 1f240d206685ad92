//! Minimal bots that score in Snake, and win or lose in Hangman.

use std::collections::VecDeque;

use serde_json::Value;

use super::player::TestPlayer;

fn parse_cell(value: &Value) -> (i64, i64) {
    (value[0].as_i64().unwrap(), value[1].as_i64().unwrap())
}

impl TestPlayer {
    pub fn is_game_over(&mut self) -> bool {
        ["lost", "won"].map(Value::from).contains(&self.get_state_value("phase"))
    }

    /// Returns the first step of the shortest path to the apple (breadth-first search), if Snake must turn for it.
    pub fn find_turn_toward_apple(&mut self) -> Option<&'static str> {
        const DIRECTIONS: [(&str, i64, i64); 4] = [("up", 0, -1), ("down", 0, 1), ("left", -1, 0), ("right", 1, 0)];
        let state = self.get_state();
        if state["apple"].is_null() || state["phase"] != "playing" {
            return None;
        }
        let parse_cells = |name| state[name].as_array().unwrap().iter().map(parse_cell);
        let apple = parse_cell(&state["apple"]);
        let (width, height) = parse_cell(&state["board"]);
        let mut is_visited = vec![false; (width * height) as usize];
        let mut try_visit = |(x, y): (i64, i64)| {
            x >= 0
                && x < width
                && y >= 0
                && y < height
                && !std::mem::replace(&mut is_visited[(y * width + x) as usize], true)
        };
        for cell in parse_cells("snake").chain(parse_cells("walls")) {
            try_visit(cell);
        }
        let mut queue = VecDeque::from([(parse_cell(&state["snake"][0]), None)]);
        while let Some(((x, y), first_direction)) = queue.pop_front() {
            if (x, y) == apple {
                return first_direction.filter(|&direction| state["heading"] != direction);
            }
            for (direction, dx, dy) in DIRECTIONS {
                let next = (x + dx, y + dy);
                if try_visit(next) {
                    queue.push_back((next, first_direction.or(Some(direction))));
                }
            }
        }
        None
    }

    /// Runs one tick of Snake, pressing an arrow key if the path to the apple needs a turn.
    pub fn steer_toward_apple(&mut self) {
        match self.find_turn_toward_apple() {
            Some(direction) => self.tap_keys(&format!("Arrow{}{}", direction[..1].to_uppercase(), &direction[1..])),
            None => self.run_ticks(1),
        }
    }

    /// Steers toward apples until the state value `name` equals `value`. Panics if the game ends first.
    pub fn play_snake_until(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        while self.get_state_value(name) != value {
            assert!(!self.is_game_over(), "the game ended before the state value '{name}' reached {value}");
            assert_eq!(self.get_screen_name(), "cart");
            self.steer_toward_apple();
        }
    }

    /// Runs ticks without input until the game ends.
    pub fn run_until_game_over(&mut self) {
        const MAX_TICK_COUNT: u32 = 10_000;
        for _ in 0..MAX_TICK_COUNT {
            if self.is_game_over() {
                return;
            }
            self.run_ticks(1);
        }
        panic!("the game did not end in {MAX_TICK_COUNT} ticks; the screen is '{}'", self.get_screen_name());
    }

    /// Guesses each uppercase ASCII letter of `letters` in Hangman, stopping if the game ends.
    pub fn guess_letters(&mut self, letters: &str) {
        for letter in letters.chars().filter(char::is_ascii_uppercase) {
            if !self.is_game_over() {
                self.tap_keys(&format!("Key{letter} Enter"));
            }
        }
    }

    pub fn get_secret_word(&mut self) -> String {
        self.get_state_value("word").as_str().unwrap().into()
    }

    /// Guesses `count` letters that are not in the secret word and have not been guessed yet.
    pub fn guess_wrong_letters(&mut self, count: usize) {
        let excluded = self.get_secret_word() + self.get_state_value("wrong").as_str().unwrap();
        self.guess_letters(&('A'..='Z').filter(|&letter| !excluded.contains(letter)).take(count).collect::<String>());
    }

    /// Guesses every letter of the secret word, and returns the word.
    pub fn solve_word(&mut self) -> String {
        let word = self.get_secret_word();
        self.guess_letters(&word);
        word
    }

    /// Returns the highest best score in the running cart's save view.
    pub fn get_cart_best_score(&mut self) -> Option<i32> {
        self.console().timeline().unwrap().run().instance().save_view().bests.values().copied().max()
    }
}
