//! Fireflies: a game about leading fireflies to the island's lanterns before dawn.

// On Windows, this prevents a console window from opening with the game.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod art;
mod audio;
mod firefly;
mod game;
mod terrain;
#[cfg(test)]
mod tests;
mod thistle;
mod view;

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use game::{Game, GameOutcome};

/// The duration of each half of the fade from the top-down view to the flyover.
const FADE_TICKS: i32 = 50;

#[derive(Clone, Serialize, Deserialize)]
struct Fireflies {
    game: Game,
    scene: Scene,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Scene {
    Title { best: Option<i32> },
    Playing,
    GameOver { outcome: GameOutcome, is_best: bool, elapsed_ticks: i32 },
}

impl Cart for Fireflies {
    const INFO: Info = Info::new("fireflies", "Fireflies")
        .about("Light the lanterns before dawn")
        .help(
            "Fireflies follow you when you come near. Lead them to the five lanterns before dawn. Thistles scatter \
             them. The bell calls fireflies from afar, and stills thistles for a moment.",
        )
        .controls(&[(Hint::Move, "Walk"), (Hint::A, "Ring the bell"), (Hint::B, "Bark")])
        .palette(&art::PALETTE)
        .icon(&art::ICON);
    snapshots!(art::ISLAND, audio::MUSIC, audio::HUM);

    fn new(ctx: &mut Context) -> Self {
        Self { game: Game::new(ctx.rng()), scene: Scene::Title { best: ctx.best("Island") } }
    }

    fn update(&mut self, ctx: &mut Context) {
        ctx.play_music(&audio::MUSIC);
        let pressed = ctx.pad(0).pressed(Button::A);
        match &mut self.scene {
            Scene::Title { .. } if pressed => self.start_new_game(ctx),
            Scene::GameOver { elapsed_ticks, .. } if pressed && *elapsed_ticks > 2 * FADE_TICKS => {
                self.start_new_game(ctx)
            }
            Scene::Title { .. } => self.game.update_actors(),
            Scene::GameOver { elapsed_ticks, .. } => {
                *elapsed_ticks = elapsed_ticks.saturating_add(1);
                self.game.update_actors();
            }
            Scene::Playing => {
                if let Some(outcome) = self.game.update(ctx) {
                    ctx.stop_effect(audio::HUM.fade(30));
                    self.scene =
                        Scene::GameOver { outcome, is_best: ctx.finish("Island", self.game.score()), elapsed_ticks: 0 };
                }
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        match self.scene {
            Scene::Title { best } => view::draw_title(screen, &self.game, best),
            Scene::Playing => view::draw_playing(screen, &self.game),
            Scene::GameOver { elapsed_ticks, .. } if elapsed_ticks < FADE_TICKS => {
                view::draw_playing(screen, &self.game);
                screen.fade(Color::INK, lerp(0, 100, elapsed_ticks, FADE_TICKS));
            }
            Scene::GameOver { outcome, is_best, elapsed_ticks } => {
                view::draw_game_over(screen, &self.game, outcome, is_best);
                screen.fade(Color::INK, lerp(100, 0, elapsed_ticks - FADE_TICKS, FADE_TICKS));
            }
        }
    }

    fn state(&self, state: &mut State) {
        let phase = match self.scene {
            Scene::Title { .. } => "title",
            Scene::Playing => "playing",
            Scene::GameOver { outcome: GameOutcome::AllLit, .. } => "won",
            Scene::GameOver { outcome: GameOutcome::Dawn, .. } => "lost",
        };
        state.add("phase", phase);
        state.add("fox", self.game.fox.area.center());
        state.add("following", self.game.count_following());
        state.add("lit", self.game.count_lit());
        state.add("score", self.game.score());
        // Hash every bit of every position, so that a replay detects any floating-point difference.
        let bits = self.game.fireflies.iter().flat_map(|firefly| firefly.position.map(f32::to_bits));
        state.add("swarm", bits.fold(0, |hash: u32, bits| hash.wrapping_mul(31).wrapping_add(bits)));
    }

    fn check(&self) -> Result<(), String> {
        if self.game.terrain.is_blocked(self.game.fox.area) {
            Err("the fox overlaps a solid tile or a collider".into())
        } else {
            Ok(())
        }
    }
}

impl Fireflies {
    fn start_new_game(&mut self, ctx: &mut Context) {
        ctx.begin();
        // Music that is already playing would continue, so it is stopped to repeat the intro.
        ctx.fade_out_music(20);
        ctx.play_music(&audio::MUSIC);
        *self = Self { game: Game::new(ctx.rng()), scene: Scene::Playing };
    }
}

fn main() -> ExitCode {
    oxcade::run::<Fireflies>()
}
