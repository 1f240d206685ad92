//! Draws a round's board with its snakes, fruit, features and effects.

use oxcade_core::prelude::*;

use super::art::{self, Expression};
use super::colors::{WALL, WALL_DARK, WALL_LIGHT};
use super::layout::{CELL_SIZE, get_cell_center};
use super::scene::Scene;
use super::skin::SKINS;
use super::snake_renderer::SnakeRenderer;
use super::{background, features};
use crate::snake::game::{BONUS_LIFETIME_STEPS, Bonus, Crash, CrashCause, Fruit, StepResult};

/// Draws the board of `round` with its top left corner at `corner`, and the first snake of `ghost` if that is set.
pub fn draw_board(screen: &mut Screen, round: &Scene, ghost: Option<&Scene>, corner: Point) {
    let game = &round.game;
    let bounds = round.background.bounds();
    screen.with_camera(-corner.x, -corner.y, |screen| {
        round.background.draw(screen);
        let step_progress = if round.last_results[0] == StepResult::Crashed {
            CELL_SIZE
        } else {
            round.step_timer.ease(Ease::Linear, 0, CELL_SIZE)
        };
        features::draw_floor_layer(screen, game, round.last_results[0], step_progress);
        let is_open = game.board.wraps || !game.board.features.open_edges.is_empty();
        // Heads and bulges can overlap a solid border, but must be clipped at a wrapping edge.
        screen.with_clip(bounds.inset(if is_open { 0 } else { -CELL_SIZE }), |screen| {
            if let Some(ghost) = ghost {
                draw_ghost(screen, ghost);
            }
            for index in (0..game.players.len()).rev() {
                draw_snake(screen, round, index);
            }
        });
        if let Some(apple) = game.apple {
            let bounce = Point::new(0, -(game.step_count / 4 % 2));
            art::draw_fruit(screen, Fruit::Apple, get_cell_center(apple) + bounce);
        }
        if let Some(bonus) = game.bonus {
            draw_bonus(screen, bonus);
        }
        features::draw_top_layer(screen, game, step_progress);
        round.effects.draw(screen, bounds);
        for (player, result) in game.players.iter().zip(round.last_results) {
            if let Some(crash) = player.crash.filter(|_| result == StepResult::Crashed) {
                draw_crash(screen, round, player.body.head, crash);
            }
        }
    });
}

/// Draws the first snake of `ghost` dithered, in a single colour.
fn draw_ghost(screen: &mut Screen, ghost: &Scene) {
    let Some((0, body)) = ghost.game.list_living_snakes().next() else { return };
    let board = &*ghost.game.board;
    let skin = &SKINS[0];
    let step_progress = ghost.step_timer.ease(Ease::Linear, 0, CELL_SIZE);
    let renderer =
        SnakeRenderer { board, body, skin, step_progress, expression: Expression::Neutral, facing: body.heading() };
    screen.with_dither(Dither::CHECKS, |screen| {
        skin.with_flat_color(screen, Color::CLOUD, |screen| renderer.draw(screen))
    });
}

fn draw_snake(screen: &mut Screen, round: &Scene, index: usize) {
    let game = &round.game;
    let result = round.last_results[index];
    let board = &*game.board;
    let body = &game.players[index].body;
    let skin = &SKINS[index];
    if let Some(crash) = game.players[index].crash {
        let crashed_renderer = SnakeRenderer {
            board,
            body,
            skin,
            step_progress: CELL_SIZE,
            expression: Expression::Crashed,
            facing: crash.heading,
        };
        let fade_ticks_left = round.effects.get_fade_ticks_left(index);
        if result == StepResult::Crashed {
            crashed_renderer.draw(screen);
        } else if fade_ticks_left > 0 {
            // A crashed snake has no collision, so it fades immediately.
            let fade_color = if fade_ticks_left > 14 { Color::SLATE } else { Color::DUSK };
            skin.with_flat_color(screen, fade_color, |screen| crashed_renderer.draw(screen));
        }
        return;
    }
    let step_progress = round.step_timer.ease(Ease::Linear, 0, CELL_SIZE);
    let ahead = board.next_cell(body.head, body.heading());
    let fruit_is_next = ahead.is_some() && (ahead == game.apple || ahead == game.bonus.map(|bonus| bonus.cell));
    let expression = match result {
        // The simulation has removed the fruit, but the interpolated head has not reached it yet.
        StepResult::Ate(fruit, _) if step_progress < CELL_SIZE - 2 => {
            art::draw_fruit(screen, fruit, get_cell_center(body.head));
            Expression::MouthOpen
        }
        _ if fruit_is_next => Expression::MouthOpen,
        _ if (game.step_count + index as i32 * 5) % 14 < 2 => Expression::TongueOut,
        _ => Expression::Neutral,
    };
    SnakeRenderer { board, body, skin, step_progress, expression, facing: body.heading() }.draw(screen);
}

/// Draws `bonus` inside a ring of dots that shows its remaining lifetime.
fn draw_bonus(screen: &mut Screen, bonus: Bonus) {
    const DOT_COUNT: i32 = 12;
    let center = get_cell_center(bonus.cell);
    art::draw_fruit(screen, bonus.fruit, center);
    for dot in (0..DOT_COUNT).take_while(|dot| dot * BONUS_LIFETIME_STEPS < bonus.steps_left * DOT_COUNT) {
        let angle = dot * 360 / DOT_COUNT;
        screen.fill_rect(
            Rect::new(center.x - 1 + sin(angle, 8), center.y - 1 - cos(angle, 8), 2, 2),
            get_bonus_timer_color(bonus),
        );
    }
}

pub fn get_bonus_timer_color(bonus: Bonus) -> Color {
    if bonus.steps_left * 4 > BONUS_LIFETIME_STEPS { Color::GOLD } else { Color::RED }
}

/// Marks the cell that `crash` hit, and draws stars beside `head`.
fn draw_crash(screen: &mut Screen, round: &Scene, head: Point, crash: Crash) {
    let forward = crash.heading.to_offset();
    let side = crash.heading.rotated(1).to_offset();
    if let Some(cell) = round.game.board.next_cell(head, crash.heading) {
        art::draw_centered(screen, &art::CRASH_MARKER, get_cell_center(cell), 0);
    }
    for (back_offset, side_offset) in [(3, 10), (6, -10)] {
        art::draw_centered(screen, &art::STAR, get_cell_center(head) - forward * back_offset + side * side_offset, 0);
    }
}

/// Highlights the border around `area` wherever a snake crashed into it on the last step.
pub fn draw_edge_crashes(screen: &mut Screen, round: &Scene, area: Rect) {
    for (index, player) in round.game.players.iter().enumerate() {
        if round.last_results[index] == StepResult::Crashed
            && player.crash.is_some_and(|crash| crash.cause == CrashCause::Edge)
        {
            let highlight_area = Rect::new(0, 0, 0, 0)
                .centered_on(round.get_head_position(index))
                .inset(-2 * CELL_SIZE * round.get_board_scale());
            let highlight_remap = [(WALL_DARK, Color::RED), (WALL_LIGHT, Color::WHITE), (WALL, Color::RED)];
            screen.with_clip(highlight_area, |screen| {
                screen.with_remap(&highlight_remap, |screen| background::draw_solid_border(screen, area))
            });
        }
    }
}
