//! The game's rules and state.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::art::ISLAND;
use crate::audio;
use crate::firefly::{Firefly, FireflyState};
use crate::terrain::{Terrain, get_base_position};
use crate::thistle::Thistle;

/// The distance, in pixels, within which the fox attracts a firefly or delivers to a lantern.
const INTERACTION_RADIUS: i32 = 26;
/// The final radius of the bell's wave in pixels, and the ticks that the wave takes to reach it.
const BELL_RADIUS: i32 = 84;
const BELL_WAVE_TICKS: i32 = 24;
/// How long the fox cannot move after a thistle hits it.
const STUN_TICKS: i32 = 30;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameOutcome {
    AllLit,
    Dawn,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lantern {
    pub position: Point,
    pub firefly_count: i32,
    pub required_count: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub terrain: Terrain,
    pub fox: Mover,
    pub faces_left: bool,
    /// The time until the bell can be rung again.
    pub bell_cooldown: Timer,
    /// The time until a thistle can hit the fox again.
    pub invulnerability: Timer,
    pub time_limit: Timer,
    pub fireflies: Vec<Firefly>,
    pub lanterns: Vec<Lantern>,
    pub thistles: Vec<Thistle>,
}

impl Lantern {
    pub fn is_lit(&self) -> bool {
        self.firefly_count >= self.required_count
    }
}

impl Game {
    pub fn new(rng: &mut Rng) -> Self {
        let get_property = |object: &MapObject, name| object.properties.number(name).unwrap_or(30);
        let spawn_areas =
            ISLAND.find("glade").flat_map(|glade| (0..get_property(glade, "fireflies")).map(|_| glade.area));
        let make_lantern = |object| Lantern {
            position: get_base_position(object),
            firefly_count: 0,
            required_count: get_property(object, "needs"),
        };
        Self {
            terrain: Terrain::new(),
            fox: Mover::new(Rect::new(0, 0, 8, 5).centered_on(get_base_position(ISLAND.object("start")))),
            faces_left: false,
            bell_cooldown: Timer::new(0),
            invulnerability: Timer::new(0),
            time_limit: Timer::new(ISLAND.properties.number("seconds").unwrap_or(90) * TICKS_PER_SECOND),
            fireflies: spawn_areas.map(|glade| Firefly::new(glade, rng)).collect(),
            lanterns: ISLAND.find("lantern").map(make_lantern).collect(),
            thistles: ISLAND.find("thistle").map(Thistle::new).collect(),
        }
    }

    /// Advances the fireflies and thistles by one tick.
    pub fn update_actors(&mut self) {
        let fox = self.fox.area.center();
        for firefly in &mut self.fireflies {
            firefly.update(fox);
        }
        for thistle in &mut self.thistles {
            thistle.update();
        }
    }

    /// Advances the game by one tick, and returns its outcome if it has ended.
    pub fn update(&mut self, ctx: &mut Context) -> Option<GameOutcome> {
        self.move_fox(ctx);
        self.update_actors();
        self.attract_fireflies(ctx);
        self.handle_thistle_hits(ctx);
        self.deliver_firefly(ctx);
        self.play_fox_effects(ctx);
        if self.count_lit() == self.lanterns.len() {
            return Some(GameOutcome::AllLit);
        }
        self.time_limit.tick().then_some(GameOutcome::Dawn)
    }

    pub fn count_following(&self) -> usize {
        self.fireflies.iter().filter(|firefly| firefly.state == FireflyState::Following).count()
    }

    pub fn count_lit(&self) -> usize {
        self.lanterns.iter().filter(|lantern| lantern.is_lit()).count()
    }

    /// Returns 1 point for each delivered firefly and, if all lanterns are lit, 10 for each second left.
    pub fn score(&self) -> i32 {
        let seconds_left =
            if self.count_lit() == self.lanterns.len() { self.time_limit.left() / TICKS_PER_SECOND } else { 0 };
        self.lanterns.iter().map(|lantern| lantern.firefly_count).sum::<i32>() + 10 * seconds_left
    }

    /// Returns the radius of the bell's wave in pixels, or `None` if no wave is expanding.
    pub fn compute_bell_wave_radius(&self) -> Option<i32> {
        let elapsed_ticks = self.bell_cooldown.elapsed();
        (self.bell_cooldown.running() && elapsed_ticks <= BELL_WAVE_TICKS)
            .then(|| Ease::Out.between(0, BELL_RADIUS, elapsed_ticks, BELL_WAVE_TICKS))
    }

    fn move_fox(&mut self, ctx: &Context) {
        let direction = Point::new(ctx.pad(0).dx(), ctx.pad(0).dy());
        let speed = match direction {
            _ if self.invulnerability.running() && self.invulnerability.elapsed() < STUN_TICKS => 0,
            Point { x: 0, .. } | Point { y: 0, .. } => 130,
            _ => 100,
        };
        self.fox.speed = direction * speed;
        self.fox.slide(|area| self.terrain.is_blocked(area));
        if direction.x != 0 {
            self.faces_left = direction.x < 0;
        }
    }

    /// Plays the fox's bark on the side that it faces, and the hum of the swarm behind it.
    fn play_fox_effects(&self, ctx: &mut Context) {
        let pan = if self.faces_left { -40 } else { 40 };
        if ctx.pad(0).pressed(Button::B) {
            let pitch = ctx.decor_rng().range(90..=115);
            ctx.play_effect(audio::BARK.pan(pan).pitch(pitch));
        }
        match self.count_following().min(60) as i32 {
            0 => ctx.stop_effect(audio::HUM.fade(20)),
            count => ctx.play_effect(audio::HUM.looped().volume(10 + count / 2).pitch(100 + count).pan(-pan).fade(20)),
        }
    }

    fn attract_fireflies(&mut self, ctx: &mut Context) {
        self.bell_cooldown.tick();
        if ctx.pad(0).pressed(Button::A) && !self.bell_cooldown.running() {
            self.bell_cooldown = Timer::new(5 * TICKS_PER_SECOND);
            ctx.play_effect(&audio::BELL);
        }
        let fox = self.fox.area.center();
        let wave_radius = self.compute_bell_wave_radius().unwrap_or(0);
        for thistle in self.thistles.iter_mut().filter(|thistle| thistle.position().distance(fox) < wave_radius) {
            thistle.freeze_timer = Timer::new(2 * TICKS_PER_SECOND);
        }
        for firefly in &mut self.fireflies {
            if firefly.state == (FireflyState::Wild { cooldown_ticks: 0 })
                && firefly.get_pixel_position().distance(fox) < wave_radius.max(INTERACTION_RADIUS)
            {
                firefly.state = FireflyState::Following;
                ctx.play(&audio::FOLLOW_SOUND);
            }
        }
    }

    fn handle_thistle_hits(&mut self, ctx: &mut Context) {
        self.invulnerability.tick();
        let is_hit = |position, radius| self.thistles.iter().any(|thistle| thistle.collides_with(position, radius));
        let is_fox_hit = !self.invulnerability.running() && is_hit(self.fox.area.center(), 11);
        if is_fox_hit {
            self.invulnerability = Timer::new(2 * TICKS_PER_SECOND);
            ctx.play(&audio::HIT_SOUND);
            ctx.shake(10);
        }
        for firefly in self.fireflies.iter_mut().filter(|firefly| firefly.state == FireflyState::Following) {
            if is_fox_hit || is_hit(firefly.get_pixel_position(), 7) {
                firefly.scatter();
            }
        }
    }

    /// On every second tick, transfers one following firefly to an unlit lantern within `INTERACTION_RADIUS`.
    fn deliver_firefly(&mut self, ctx: &mut Context) {
        let fox = self.fox.area.center();
        let lantern = self
            .lanterns
            .iter_mut()
            .find(|lantern| !lantern.is_lit() && lantern.position.distance(fox) < INTERACTION_RADIUS);
        let firefly = self.fireflies.iter_mut().find(|firefly| firefly.state == FireflyState::Following);
        if let (Some(lantern), Some(firefly), 0) = (lantern, firefly, self.time_limit.left() % 2) {
            firefly.state = FireflyState::Settled(lantern.position);
            lantern.firefly_count += 1;
            // The pitch rises by an octave as the lantern fills.
            let pitch = lerp(100, 200, lantern.firefly_count, lantern.required_count);
            ctx.play_effect(audio::CHIME.volume(30).pitch(pitch).pan(3 * (lantern.position.x - fox.x)));
            if lantern.is_lit() {
                ctx.play(&audio::LANTERN_LIT_SOUND);
            }
        }
    }
}
