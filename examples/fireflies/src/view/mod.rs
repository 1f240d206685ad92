//! Draws the title, gameplay and game-over screens.

mod billboards;
mod flyover;
mod top_down;

use oxcade::prelude::*;

use crate::art::{AMBER, BERRY, DEEP, FLAME, FONT, GLOW, LANTERN_DARK, LANTERN_LIT, MIST, POPPY, SEA};
use crate::game::{Game, GameOutcome};

const TEXT_STYLE: Style = Style::new(FONT, FLAME).outline(Color::INK);
const HEADING_STYLE: Style = Style::new(FONT, GLOW).shadow(BERRY).centered();

pub fn draw_title(screen: &mut Screen, game: &Game, best: Option<i32>) {
    flyover::draw_flyover(screen, game, flyover::NIGHT_SKY);
    screen.text("Fireflies", WIDTH / 2, 12, HEADING_STYLE.scale(3));
    screen.text("Light the lanterns before dawn", WIDTH / 2, 45, TEXT_STYLE.color(MIST).centered());
    if let Some(best) = best {
        screen.text(format_args!("Best {best}"), WIDTH - 6, HEIGHT - 13, TEXT_STYLE.right());
    }
    draw_prompt(screen, "Play");
}

pub fn draw_playing(screen: &mut Screen, game: &Game) {
    top_down::draw_top_down(screen, game);
    for (index, lantern) in (0..).zip(&game.lanterns) {
        let sprite = if lantern.is_lit() { &LANTERN_LIT[0] } else { &LANTERN_DARK[0] };
        screen.sprite_part(sprite, Rect::new(0, 0, 16, 14), 4 + 17 * index, 3);
    }
    let seconds = (game.time_limit.left() + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    let clock_style = TEXT_STYLE.color(if seconds <= 20 { POPPY } else { FLAME }).right();
    screen.text(format_args!("Dawn {}:{:02}", seconds / 60, seconds % 60), WIDTH - 6, 6, clock_style);
    billboards::draw_glow(screen, Point::new(9, HEIGHT - 10), 2, true);
    screen.text(game.count_following(), 16, HEIGHT - 14, TEXT_STYLE);

    let gauge = Rect::new(WIDTH - 46, HEIGHT - 12, 40, 4);
    screen.fill_round_rect(gauge.inset(-1), 2, Color::INK);
    screen.fill_rect(gauge, SEA);
    let (filled_width, color) = if game.bell_cooldown.running() {
        (game.bell_cooldown.ease(Ease::Linear, 0, gauge.w), AMBER)
    } else {
        (gauge.w, GLOW)
    };
    screen.fill_rect(Rect { w: filled_width, ..gauge }, color);
    screen.text("Bell", gauge.x - 5, HEIGHT - 14, TEXT_STYLE.right());
    if game.time_limit.elapsed() < 4 * TICKS_PER_SECOND {
        ui::prompts(screen, WIDTH / 2, HEIGHT - 30, &[(Hint::Move, "Walk"), (Hint::A, "Ring")]);
    }
}

pub fn draw_game_over(screen: &mut Screen, game: &Game, outcome: GameOutcome, is_best: bool) {
    let (sky, heading) = match outcome {
        GameOutcome::AllLit => (flyover::NIGHT_SKY, "All alight!"),
        GameOutcome::Dawn => (flyover::DAWN_SKY, "Dawn has come"),
    };
    flyover::draw_flyover(screen, game, sky);
    screen.text(heading, WIDTH / 2, 16, HEADING_STYLE.shadow(DEEP).scale(2));
    let label = if is_best { "New best" } else { "Score" };
    screen.text(format_args!("{label} {}", game.score()), WIDTH / 2, 42, TEXT_STYLE.centered());
    draw_prompt(screen, "Again");
}

fn draw_prompt(screen: &mut Screen, action: &str) {
    let panel = Rect::new(0, HEIGHT - 21, WIDTH, 17).centered(68, 17);
    ui::panel(screen, panel);
    ui::prompts(screen, WIDTH / 2, panel.y + 5, &[(Hint::A, action)]);
}
