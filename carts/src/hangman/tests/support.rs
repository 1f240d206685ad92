//! Shared test helpers, and a driver that feeds input to the whole cart.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{
    BootConfig, CartCommand, Cartridge, Event, ResultMetadata, SaveUpdate, ScreenRuntimeExt, TraceDetail,
};
use oxcade_runtime::CartRun;

use crate::hangman::Hangman;
use crate::hangman::alphabet::Alphabet;
use crate::hangman::grid::KeyGrid;
use crate::hangman::word::Word;

pub fn parse_word(text: &str) -> Word {
    Word::new(text).unwrap()
}

/// Returns the screen area of the ASCII capital `letter` in the default Latin grid.
pub fn get_key_area(letter: u8) -> Rect {
    KeyGrid::new(&Alphabet::latin()).key_area(usize::from(letter - b'A'))
}

pub fn create_boot_config(options: &[(&str, &str)], file: Option<&str>) -> BootConfig {
    let options = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    BootConfig { options, file: file.map(Into::into), ..BootConfig::default() }
}

/// Runs the cart, checks its invariants after every tick, and collects its results and saved values.
pub struct TestDriver {
    pub run: CartRun,
    /// The initial configuration, updated with each saved value and document so that a test can reboot from it.
    pub boot: BootConfig,
    pub results: Vec<(String, i32)>,
    pub result_metadata: Vec<ResultMetadata>,
}

impl TestDriver {
    pub fn new(boot: BootConfig) -> Self {
        Self {
            run: CartRun::new(Cartridge::of::<Hangman>(), &boot).unwrap().0,
            boot,
            results: Vec::new(),
            result_metadata: Vec::new(),
        }
    }

    /// Boots with the word list `file` and starts the first game.
    pub fn start_with_list(file: &str) -> Self {
        Self::start_game(create_boot_config(&[], Some(file)))
    }

    pub fn start_game(boot: BootConfig) -> Self {
        let mut driver = Self::new(boot);
        driver.tap(&[Button::A]);
        driver
    }

    pub fn tick(&mut self, events: &[Event]) {
        for event in events {
            self.run.apply(event);
        }
        self.run.tick();
        assert_eq!(self.run.cart().check(), Ok(()));
        for command in self.run.take_commands() {
            match command {
                CartCommand::FinishGame { mode, score, metadata, .. } => {
                    self.results.push((mode, score));
                    self.result_metadata.push(metadata);
                }
                CartCommand::SetSavedValue(key, value) | CartCommand::RaiseSavedValue(key, value) => {
                    self.boot.save_view.saved.insert(key, value);
                }
                CartCommand::SaveDocument { key, json, .. } => {
                    self.boot.save_view.apply_update(SaveUpdate::Document(key, json));
                }
                _ => {}
            }
        }
    }

    pub fn run_ticks(&mut self, ticks: i32) {
        for _ in 0..ticks {
            self.tick(&[]);
        }
    }

    pub fn tap(&mut self, buttons: &[Button]) {
        let taps = buttons.iter().flat_map(|&button| [Event::Press(0, button), Event::Release(0, button)]);
        self.tick(&taps.collect::<Vec<_>>());
    }

    pub fn click(&mut self, area: Rect) {
        self.tick(&[Event::PointerMove(area.center()), Event::PointerButton(true), Event::PointerButton(false)]);
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.tick(&[Event::Type(letter)]);
        }
    }

    /// Types and submits each of `letters`, stopping when the game ends.
    pub fn guess_letters(&mut self, letters: &str) {
        for letter in letters.chars() {
            if self.run.cart().typing() {
                self.tick(&[Event::Type(letter)]);
                self.tap(&[Button::A]);
            }
        }
    }

    /// Wins the current game, starts the next one, and returns the word that was won.
    pub fn win_word(&mut self) -> String {
        let word = self.get_text("word");
        self.guess_letters(&word);
        self.tap(&[Button::A]);
        word
    }

    /// Loses the current game, starts the next one, and returns the word that was lost.
    pub fn lose_word(&mut self) -> String {
        let word = self.get_text("word");
        self.guess_letters(&('A'..='Z').filter(|&letter| !word.contains(letter)).collect::<String>());
        self.tap(&[Button::A]);
        word
    }

    pub fn get_text(&self, name: &str) -> String {
        self.run.state()[name].as_str().unwrap_or_default().into()
    }

    /// Returns the state values of the space-separated `names`, as JSON without quotes.
    pub fn format_state(&self, names: &str) -> String {
        let state = self.run.state();
        names.split(' ').map(|name| state[name].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
    }

    /// Returns whether the current frame has a string that contains `substring`.
    pub fn is_text_drawn(&self, substring: &str) -> bool {
        let calls = Screen::new().trace_calls(TraceDetail::Full, |screen| self.run.draw(screen));
        calls.iter().flat_map(|call| &call.arguments).any(|(name, value)| *name == "text" && value.contains(substring))
    }

    pub fn render(&self) -> Screen {
        let mut screen = Screen::new();
        self.run.draw(&mut screen);
        screen
    }
}
