//! Draws the world map: the world tabs, the selected world's road, and the selected level's information panel.

use oxcade_core::Label;
use oxcade_core::prelude::*;

use super::labels::format_duration;
use super::map_terrain::{self, MapTerrain};
use super::network::is_watcher;
use crate::snake::graphics::layout::BORDER_WIDTH;
use crate::snake::graphics::scene::Scene;
use crate::snake::graphics::skin::SKINS;
use crate::snake::graphics::{art, thumbnail};
use crate::snake::levels::{self, LEVEL_COUNT};
use crate::snake::progress::CampaignProgress;
use crate::snake::round::StepRate;
use crate::snake::world::World;
use crate::snake::world_map::{MapTarget, WorldMap};

pub const INFO_PANEL: Rect = Rect {
    y: map_terrain::TERRAIN_AREA.bottom() + BORDER_WIDTH + 2,
    h: 46,
    ..map_terrain::TERRAIN_AREA.inset(-BORDER_WIDTH)
};
const MARKER_SIZE: Point = Point::new(17, 13);

fn get_world_icon_area(world: World) -> Rect {
    Rect::new(INFO_PANEL.x + world as i32 * 32, 2, 20, 20)
}

/// Returns the element at screen `position` while the map displays `world`.
pub fn hit_test_map(position: Point, world: World) -> Option<MapTarget> {
    let level_index = (0..levels::LEVELS_PER_WORLD)
        .find(|&index| map_terrain::get_marker_position(world, index).distance(position) < MARKER_SIZE.x);
    level_index.map(MapTarget::Level).or(World::ALL
        .into_iter()
        .find(|&world| get_world_icon_area(world).inset(-4).contains(position))
        .map(MapTarget::World))
}

pub fn draw_world_map(
    screen: &mut Screen,
    map: &WorldMap,
    progress: &CampaignProgress,
    round: &Scene,
    step_rate: StepRate,
) {
    let world = levels::get_world(map.level);
    let terrain = MapTerrain::for_world(world);
    terrain.draw(screen);
    let [from, to] =
        [map.previous_index, levels::get_index_in_world(map.level)].map(|index| terrain.distance_to_level(index));
    terrain.draw_snake(screen, &SKINS[0], map.move_timer.ease(Ease::Out, from, to), 3);
    for number in levels::get_world_levels(world) {
        draw_level_marker(screen, number, progress, number == map.level);
    }
    draw_world_tabs(screen, world, progress);
    draw_level_info(screen, map.level, progress, round, step_rate);
    if !is_watcher(screen) {
        ui::prompts(screen, WIDTH / 2, HEIGHT - 10, &[(Hint::Move, "Choose"), (Hint::A, "Play"), (Hint::B, "Back")]);
    }
}

pub fn draw_level_marker(screen: &mut Screen, number: i32, progress: &CampaignProgress, is_selected: bool) {
    let position = map_terrain::get_marker_position(levels::get_world(number), levels::get_index_in_world(number));
    let marker = Rect::new(0, 0, MARKER_SIZE.x, MARKER_SIZE.y).centered_on(position);
    let (fill, border, text) = match (is_selected, progress.stars(number).cleared) {
        (true, _) => (Color::GOLD, Color::WHITE, Color::INK),
        (false, true) => (Color::MOSS, Color::GREEN, Color::WHITE),
        (false, false) => {
            (Color::NIGHT, if progress.is_unlocked(number) { Color::CLOUD } else { Color::SLATE }, Color::WHITE)
        }
    };
    screen.fill_round_rect(marker.inset(-1), 4, Color::INK);
    screen.fill_round_rect(marker, 3, fill);
    screen.round_rect(marker, 3, border);
    if progress.is_unlocked(number) || is_selected {
        screen.text(number, marker.center().x, marker.y + 3, Style::small(text).centered());
        map_terrain::draw_stars(screen, progress.stars(number), Point::new(position.x, marker.bottom() + 6));
    } else {
        art::draw_centered(screen, &art::PADLOCK, position, 0);
    }
}

fn draw_world_tabs(screen: &mut Screen, selected: World, progress: &CampaignProgress) {
    for world in World::ALL {
        let area = get_world_icon_area(world);
        screen.fill_round_rect(area, 3, if world == selected { Color::SLATE } else { Color::DUSK });
        if world == selected {
            screen.round_rect(area, 3, Color::GOLD);
        }
        art::draw_centered(screen, &art::WORLD_ICONS[world as i32], area.center(), 0);
        // One indicator for each level, coloured by its star count.
        for number in levels::get_world_levels(world) {
            let index = levels::get_index_in_world(number);
            let stars = progress.stars(number).count();
            let indicator = Rect::new(area.right() + 1 + index % 2 * 4, area.y + 8 + index / 2 * 4, 3, 3);
            screen.fill_rect(indicator, [Color::DUSK, Color::GREEN, Color::GREEN, Color::GOLD][stars as usize]);
        }
        if progress.has_cleared(levels::get_world_levels(world)) {
            screen.sprite(&art::CROWN, area.right() + 1, area.y + 1);
        }
    }
    let total =
        Label::new(format_args!("{}/{}", progress.count_stars(1..=LEVEL_COUNT), CampaignProgress::MAX_STAR_COUNT));
    screen.text(total, INFO_PANEL.right(), 9, Style::small(Color::CREAM).right());
    art::draw_centered(
        screen,
        &art::LEVEL_STARS[1],
        Point::new(INFO_PANEL.right() - Font::Small.width(total) - 8, 12),
        0,
    );
}

fn draw_level_info(screen: &mut Screen, number: i32, progress: &CampaignProgress, round: &Scene, step_rate: StepRate) {
    ui::panel(screen, INFO_PANEL);
    let (thumbnail_area, text_area) = INFO_PANEL.inset(2).split_left(82);
    thumbnail::draw_thumbnail(screen, &round.game.board, thumbnail_area);
    let (summary_area, goals) = text_area.inset(4).split_left(104);
    let row_y = |row: i32| summary_area.y + 1 + row * 12;
    screen.text(levels::get_world(number).name(), summary_area.x, row_y(0), Color::SKY);
    screen.text(round.name, summary_area.x, row_y(1), Color::WHITE);
    match progress.best_score(number) {
        Some(best) => screen.text(format_args!("Best {best}"), summary_area.x, row_y(2), Color::GOLD),
        None => screen.text("No best yet", summary_area.x, row_y(2), Color::STEEL),
    }
    draw_star_goals(screen, number, progress.stars(number).to_array(), goals.corner(), step_rate.ticks_per_step);
}

/// Draws the conditions for the three stars of level `number`, and highlights those in `earned`.
fn draw_star_goals(screen: &mut Screen, number: i32, earned: [bool; 3], corner: Point, ticks_per_step: i32) {
    let goals = [
        Label::new(format_args!("Eat {} apples", levels::get_apple_target(number))),
        Label::new("Eat a bonus fruit"),
        Label::new(format_args!("Finish in {}", format_duration(levels::get_par_steps(number) * ticks_per_step))),
    ];
    for ((row, goal), is_earned) in (0..).zip(goals).zip(earned) {
        screen.sprite(&art::LEVEL_STARS[i32::from(is_earned)], corner.x - 1, corner.y - 1 + row * 12);
        screen.text(goal, corner.x + 13, corner.y + 1 + row * 12, if is_earned { Color::CREAM } else { Color::STEEL });
    }
}
