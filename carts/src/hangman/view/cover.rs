//! Draws the picker's cover: a scripted, looping game. It is shown to every player, so it always uses the gentle
//! picture.

use std::sync::LazyLock;

use oxcade_core::prelude::*;

use super::board;
use super::picture::draw_picture;
use super::scene::Scene;
use crate::hangman::alphabet::Alphabet;
use crate::hangman::layout::BlankLayout;
use crate::hangman::options::PictureStyle;
use crate::hangman::round::{DEFAULT_LIVES, Round};
use crate::hangman::word::{Case, Word};

const GUESSES: &str = "EOATRSIDW";
/// The number of guesses applied before the first frame, so that it shows a game in progress.
const INITIAL_GUESS_COUNT: usize = 5;
const TICKS_PER_GUESS: i32 = 70;
const TICKS_PER_GAME: i32 = 600;
const WORD_PANEL: Rect = Rect::new(COVER.w - 70, COVER.h - 27, 67, 23);

pub fn draw_cover(screen: &mut Screen, ticks: i32) {
    static WORD: LazyLock<Word> = LazyLock::new(|| Word::new("word").expect("the literal is a valid word"));
    let mut round = Round::new(*WORD, Alphabet::latin(), DEFAULT_LIVES);
    let mut last_guess = None;
    let mut ticks_since_guess = ticks % TICKS_PER_GAME;
    for (index, letter) in GUESSES.chars().enumerate() {
        let delay = if index < INITIAL_GUESS_COUNT { 0 } else { TICKS_PER_GUESS };
        if ticks_since_guess < delay {
            break;
        }
        last_guess = round.guess_letter(letter).filter(|_| delay > 0);
        ticks_since_guess -= delay;
    }
    screen.with_clip(COVER, |screen| {
        let scene = Scene { round: &round, last_guess, ticks_since_guess, ticks };
        screen.with_camera(20, 0, |screen| draw_picture(screen, PictureStyle::Gentle, &scene));
        screen.fill_round_rect(WORD_PANEL.inset(-1), 3, Color::INK);
        screen.fill_round_rect(WORD_PANEL, 2, Color::PINE);
        screen.round_rect(WORD_PANEL, 2, Color::SAND);
        board::draw_word(
            screen,
            &round,
            &BlankLayout::new(&WORD, WORD_PANEL.moved(0, 6)),
            Case::Upper,
            last_guess,
            ticks_since_guess,
        );
    });
}
