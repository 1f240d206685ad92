//! The title and the ending.

use oxcade::prelude::*;

use super::actors::draw_frog;
use super::weather::draw_weather;
use crate::art::{self, WORLD};
use crate::frog::Frog;
use crate::progress::Progress;
use crate::title::Title;

pub fn draw_title(screen: &mut Screen, title: &Title) {
    draw_landscape(screen, title.is_raining, title.player_count as usize);
    screen.sprite(&art::LOGO, (WIDTH - art::LOGO.size().x) / 2, 6);
    let area = title.get_menu_area();
    ui::panel(screen, area.inset(-6));
    title.menu.draw(screen, area, &title.get_rows());
    if let Some(message) = &title.slot_error {
        screen.text(message, 6, 148, Style::new(art::FONT, art::WHITE).outline(art::INK).wrap(160));
    }
}

pub fn draw_ending(screen: &mut Screen, progress: &Progress, player_count: usize, input_delay: Timer) {
    draw_landscape(screen, true, player_count);
    let style = Style::new(art::FONT, art::WHITE).outline(art::INK).centered();
    screen.text("And it rained.", WIDTH / 2, 28, style.scale(2));
    let total: usize = WORLD.levels.iter().map(|level| level.find("Dewdrop").count()).sum();
    let seconds = progress.elapsed_ticks / TICKS_PER_SECOND;
    ui::panel(screen, Rect::new(172, 126, 142, 50));
    screen.text(format_args!("{} of {total} dewdrops", progress.dewdrop_count), 243, 135, style);
    screen.text(format_args!("Time {}:{:02}", seconds / 60, seconds % 60), 243, 147, style.color(art::CREAM));
    if !input_delay.running() {
        ui::prompts(screen, 243, 160, &[(Hint::A, "The end")]);
    }
    screen.fade(art::WHITE, input_delay.ease(Ease::Out, 100, 0));
}

fn draw_landscape(screen: &mut Screen, is_raining: bool, player_count: usize) {
    screen.set_palette(if is_raining { art::RAINBOW_PALETTE } else { art::SUNSET_PALETTE });
    screen.sprite(if is_raining { &art::RAINBOW } else { &art::SUNSET }, 0, 0);
    for (index, x) in [92, 72].into_iter().enumerate().take(player_count) {
        draw_frog(screen, &Frog::new(Point::new(x, 136), Point::new(1, 0)), index);
    }
    if is_raining {
        screen.sprite(&art::MOTH[screen.ticks() / 40 % 2], 12, 93);
    }
    draw_weather(screen, if is_raining { "Rain" } else { "Leaves" });
}
