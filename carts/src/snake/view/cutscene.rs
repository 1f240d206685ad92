//! Draws the cutscenes: the road of one world, or of all eight in sequence.

use oxcade_core::prelude::*;

use super::map_terrain::{self, MapTerrain};
use super::network::is_watcher;
use super::world_map::{self, INFO_PANEL};
use crate::snake::cutscene::{Cutscene, CutsceneKind, TICKS_PER_WORLD};
use crate::snake::graphics::art;
use crate::snake::graphics::layout::CELL_SIZE;
use crate::snake::graphics::skin::SKINS;
use crate::snake::levels::{self, LEVEL_COUNT, LEVELS_PER_WORLD};
use crate::snake::progress::CampaignProgress;
use crate::snake::world::World;

const HEADING_STYLE: Style = Style::large(Color::GOLD).centered().shadow(Color::RUST);
const TEXT_STYLE: Style = Style::small(Color::CLOUD).centered();

pub fn draw_cutscene(screen: &mut Screen, cutscene: Cutscene, progress: &CampaignProgress, score: i32) {
    let (stars, max_stars) = match cutscene.kind {
        CutsceneKind::World(world) => {
            draw_world_ending(screen, world, cutscene.ticks, progress);
            (progress.count_stars(levels::get_world_levels(world)), 3 * LEVELS_PER_WORLD)
        }
        CutsceneKind::Game => {
            draw_game_ending(screen, cutscene.ticks);
            (progress.count_stars(1..=LEVEL_COUNT), CampaignProgress::MAX_STAR_COUNT)
        }
    };
    draw_confetti(screen, map_terrain::TERRAIN_AREA, cutscene.ticks);
    ui::panel(screen, INFO_PANEL);
    let [first, second] = get_cutscene_text(cutscene.kind);
    screen.text(first, WIDTH / 2, INFO_PANEL.y + 6, TEXT_STYLE);
    screen.text(second, WIDTH / 2, INFO_PANEL.y + 17, TEXT_STYLE);
    screen.text(
        format_args!("★ {stars} of {max_stars}"),
        WIDTH / 2 - 10,
        INFO_PANEL.y + 32,
        Style::small(Color::GOLD).right(),
    );
    screen.text(format_args!("Score {score}"), WIDTH / 2 + 10, INFO_PANEL.y + 32, Color::SKY);
    if cutscene.is_skippable() && !is_watcher(screen) {
        ui::prompts(screen, WIDTH / 2, HEIGHT - 10, &[(Hint::A, "Go on")]);
    }
}

fn get_cutscene_text(kind: CutsceneKind) -> [&'static str; 2] {
    match kind {
        CutsceneKind::World(World::Garden) => {
            ["Not a windfall is left in the grass.", "Fern slips under the hedge, on to warm sand."]
        }
        CutsceneKind::World(World::Dunes) => {
            ["The last tomb had the sweetest apple.", "Something cold glitters to the north."]
        }
        CutsceneKind::World(World::Glacier) => {
            ["Even frozen apples go down in the end.", "A crack in the ice leads into the dark."]
        }
        CutsceneKind::World(World::Caverns) => {
            ["The crystals ring as Fern slides by.", "Further down, the rock is getting warm."]
        }
        CutsceneKind::World(World::Volcano) => {
            ["Baked apples, every one!", "Then the mountain coughs, and Fern goes up."]
        }
        CutsceneKind::World(World::Stars) => {
            ["Fern has been in two places at once.", "The last portal opens over a drawbridge."]
        }
        CutsceneKind::World(World::Castle) => {
            ["Every lock is undone, and the larder is bare.", "What is that humming behind the throne?"]
        }
        CutsceneKind::World(_) => ["The queen bows, and the wasps stand aside.", "Apples are even better with honey."],
        CutsceneKind::Game => ["Eight worlds, and not one apple left. Fern is full at last.", "Thank you for playing!"],
    }
}

fn draw_world_ending(screen: &mut Screen, world: World, ticks: i32, progress: &CampaignProgress) {
    let terrain = MapTerrain::for_world(world);
    terrain.draw(screen);
    for number in levels::get_world_levels(world) {
        world_map::draw_level_marker(screen, number, progress, false);
    }
    draw_crowned_snake(screen, &terrain, ticks * 5 / 4, 12);
    let heading = format_args!("{} cleared!", world.name());
    screen.text(heading, WIDTH / 2, 7, HEADING_STYLE);
    for side in [-1, 1] {
        let position = Point::new(WIDTH / 2 + side * (Font::Large.width(heading) / 2 + 14), 12);
        art::draw_centered(screen, &art::WORLD_ICONS[world as i32], position, 0);
    }
}

fn draw_game_ending(screen: &mut Screen, ticks: i32) {
    let current_world = World::ALL[(ticks / TICKS_PER_WORLD) as usize % World::ALL.len()];
    let terrain = MapTerrain::for_world(current_world);
    terrain.draw(screen);
    // The other three snakes follow the first. All four leave the screen before the world changes.
    let distance = lerp(0, terrain.road_length() + 28 * CELL_SIZE, ticks % TICKS_PER_WORLD, TICKS_PER_WORLD);
    for (index, skin) in (0..).zip(&SKINS).skip(1) {
        terrain.draw_snake(screen, skin, distance - (4 + index * 6) * CELL_SIZE, 4);
    }
    draw_crowned_snake(screen, &terrain, distance, 8);
    screen.text("The End", WIDTH / 2, 7, HEADING_STYLE);
    for world in World::ALL {
        let index = world as i32;
        let x = WIDTH / 2 + (index - 4) * 24 + 12 + if index < 4 { -40 } else { 40 };
        let bounce = if world == current_world { sin(ticks * 6, 3).abs() } else { 0 };
        art::draw_centered(screen, &art::WORLD_ICONS[index], Point::new(x, 14 - bounce), 0);
    }
}

fn draw_crowned_snake(screen: &mut Screen, terrain: &MapTerrain, distance: i32, length: i32) {
    let head = terrain.draw_snake(screen, &SKINS[0], distance, length);
    screen.with_clip(map_terrain::TERRAIN_AREA, |screen| {
        art::draw_centered(screen, &art::CROWN, head - Point::new(0, 9), 0)
    });
}

/// Draws confetti in `area`, `ticks` after it started to fall. Draws nothing if `Prefs::calm` is set.
pub fn draw_confetti(screen: &mut Screen, area: Rect, ticks: i32) {
    const COLORS: [Color; 5] = [Color::GOLD, Color::PINK, Color::SKY, Color::LIME, Color::WHITE];
    if screen.prefs().calm {
        return;
    }
    let mut rng = Rng::new(3);
    let ticks = ticks % (600 * TICKS_PER_SECOND);
    screen.with_clip(area, |screen| {
        for color in COLORS.into_iter().cycle().take(area.w as usize / 6) {
            let x = rng.below(area.w);
            let fall_distance = ticks * rng.range(3..=6) / 8 - rng.below(area.h);
            let (width, height) = if (fall_distance / 5) % 2 == 0 { (2, 1) } else { (1, 2) };
            screen.fill_rect(
                Rect::new(area.x + x + sin(fall_distance * 9, 3), area.y + fall_distance % area.h, width, height),
                color,
            );
        }
    });
}
