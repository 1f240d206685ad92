//! Draws a finished game's result: the outcome, the score breakdown and the end buttons.

use oxcade_core::prelude::*;

use super::widgets::{compute_centered_y, draw_end_buttons, is_spectator};
use crate::hangman::game::Game;
use crate::hangman::layout::{self, ALPHABET, MESSAGE};
use crate::hangman::round::RoundStatus;
use crate::hangman::seats::to_seat;

/// The delay between the end of the game and the result card sliding over the grid.
const CARD_DELAY_TICKS: i32 = 45;
const CARD: Rect = ALPHABET.inset(4);

pub fn draw_result(screen: &mut Screen, game: &Game) {
    let is_won = game.round.status() == RoundStatus::Won;
    let guesser_seat = to_seat(game.puzzle.progress.guesser);
    // "You" is unambiguous only on a console that plays the guesser's seat and not the other.
    let is_only_guesser = screen.is_local_seat(guesser_seat) && !screen.is_local_seat(1 - guesser_seat);
    let guesser_name = (screen.is_match() && !is_only_guesser).then(|| screen.seat_name(guesser_seat));
    let result_text = std::fmt::from_fn(|out| match (guesser_name, is_won) {
        (None, true) => out.write_str("You win!"),
        (None, false) => out.write_str("You lose. The word was:"),
        (Some(name), true) => write!(out, "{name} wins!"),
        (Some(name), false) => write!(out, "{name} loses. The word was:"),
    });
    let style = Style::small(if is_won { Color::GOLD } else { Color::CLOUD }).centered();
    screen.text(result_text, MESSAGE.center().x, compute_centered_y(MESSAGE, Font::Small), style);
    if !screen.is_match() {
        // The rewind hint uses the unused left end of the message line.
        let y = compute_centered_y(MESSAGE, Font::Small);
        let key_width = ui::key(screen, Hint::Rewind, layout::MARGIN, y);
        // A touch screen's button is itself labelled Rewind.
        let action = if screen.prefs().device == Device::Touch { "Hold" } else { "Rewind" };
        screen.text(action, layout::MARGIN + key_width + 4, y, Color::MIST);
    }
    let label = match game.puzzle.lesson {
        Some(position) if position.number == position.length => "Finish",
        Some(_) => "Next word",
        None => "Play again",
    };
    draw_end_buttons(screen, label, game.hover_position);
    screen.with_camera(Ease::Out.between(-ALPHABET.w, 0, game.ticks_since_guess - CARD_DELAY_TICKS, 16), 0, |screen| {
        ui::panel(screen, CARD);
        if is_won { draw_win_card(screen, game) } else { draw_loss_card(screen, game) }
    });
}

fn draw_win_card(screen: &mut Screen, game: &Game) {
    let heading = match game.round.miss_count() {
        _ if game.is_new_best => "★ New best! ★",
        0 => "Flawless!",
        _ if game.round.get_lives_left() == 1 => "That was close!",
        _ if is_spectator(screen) => "Word found!",
        _ => "Well done!",
    };
    draw_card_heading(screen, heading, Color::GOLD, Color::RUST);
    let score = game.compute_potential_score();
    let parts = [("Word", score.word), ("Lives left", score.lives), ("Clue", score.clue), ("Streak", score.streak)];
    for (row, (name, points)) in (0..).zip(parts) {
        let color = match points {
            ..0 => Color::CORAL,
            0 => Color::STEEL,
            1.. => Color::LIME,
        };
        draw_card_row(screen, row, name, format_args!("{points:+}"), color);
    }
    draw_card_footer(screen, score.total());
}

fn draw_loss_card(screen: &mut Screen, game: &Game) {
    draw_card_heading(screen, "Out of guesses", Color::RED, Color::WINE);
    let letters = game.round.word().letters().count();
    draw_card_row(
        screen,
        0,
        "Letters found",
        format_args!("{} of {letters}", letters - game.round.hidden_count()),
        Color::CLOUD,
    );
    let wrong = std::fmt::from_fn(|out| {
        game.round
            .wrong_letters()
            .chars()
            .try_for_each(|miss| write!(out, " {}", game.options.case.apply(miss, game.round.word().casing())))
    });
    draw_card_row(screen, 1, "Missed", wrong, Color::CORAL);
    draw_card_row(screen, 2, "Streak was", game.puzzle.progress.streak, Color::CLOUD);
    // A match has no player's scores.
    if !screen.is_match() {
        draw_card_row(screen, 3, "Best score", game.previous_best.unwrap_or(0), Color::CLOUD);
    }
    draw_card_footer(screen, 0);
}

fn draw_card_heading(screen: &mut Screen, heading: &str, color: Color, shadow: Color) {
    screen.text(heading, CARD.center().x, CARD.y + 7, Style::large(color).centered().shadow(shadow));
}

fn draw_card_row(screen: &mut Screen, row: i32, name: &str, value: impl std::fmt::Display, color: Color) {
    let area = CARD.inset(12);
    let y = CARD.y + Font::Large.line_height() + 9 + row * Font::Small.line_height();
    screen.text(name, area.x, y, Color::MIST);
    screen.text(value, area.right(), y, Style::small(color).right());
}

fn draw_card_footer(screen: &mut Screen, points: i32) {
    let area = CARD.inset(12);
    let y = CARD.bottom() - Font::Large.height() - 4;
    screen.fill_rect(Rect { y: y - 4, h: 1, ..area }, Color::SLATE);
    screen.text("Score", area.x, y + 2, Color::WHITE);
    screen.text(points, area.right(), y, Style::large(Color::GOLD).right());
}
