//! The rules of a game in progress: travel, combat, items and conversations.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::art::WORLD;
use crate::audio;
use crate::combat::update_combat;
use crate::enemy::Species;
use crate::fixture::{Fixture, Kind, Lock};
use crate::frog::{Frog, SWING_TICKS};
use crate::progress::Progress;
use crate::room::Room;
use crate::story::{Topic, get_speech};

/// How long a frog must walk into a block before it moves.
const PUSH_TICKS: i32 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub progress: Progress,
    pub room: Room,
    /// One frog for each player. They share `heart_count`.
    pub frogs: Vec<Frog>,
    pub heart_count: i32,
    pub conversation: Option<(Topic, ui::Dialogue)>,
    /// Runs after a room is entered, for the fade and the room's name.
    pub arrival: Timer,
    pub is_won: bool,
    damage_per_hit: i32,
}

impl Game {
    /// Resumes `progress`. If its entrance does not exist, as in a new game, the frogs begin at the `Start` entity.
    pub fn new(progress: Progress, player_count: usize, is_hard: bool) -> Self {
        let is_open = |level: &&'static Level| {
            let room = Room::new(level, &progress.removed_ids);
            let area = Frog::SIZE.centered_on(progress.entrance);
            room.is_inside(area) && !room.blocks_walk(area)
        };
        let saved_level = WORLD.find_level(&progress.level_name).filter(is_open);
        let find_start = |level: &'static Level| Some((level, level.find("Start").next()?.area.center()));
        let (level, entrance) = saved_level
            .map(|level| (level, progress.entrance))
            .or_else(|| WORLD.levels.iter().find_map(find_start))
            .expect("world.ldtk has a Start entity");
        let mut game = Self {
            room: Room::new(level, &progress.removed_ids),
            frogs: vec![Frog::new(entrance, Point::new(0, -1)); player_count],
            heart_count: progress.get_max_hearts(),
            conversation: None,
            arrival: Timer::default(),
            is_won: false,
            damage_per_hit: if is_hard { 2 } else { 1 },
            progress,
        };
        game.enter_level(level, entrance, Point::new(0, -1));
        if saved_level.is_none() {
            game.start_conversation(Topic::Elder);
        }
        game
    }

    pub fn update(&mut self, ctx: &mut Context) {
        let is_moth_fight = self.room.find_moth().is_some_and(|moth| moth.health > 0);
        ctx.play_music(if is_moth_fight { &audio::MOTH_MUSIC } else { &audio::MAIN_MUSIC }.fade(45));
        self.progress.elapsed_ticks = self.progress.elapsed_ticks.saturating_add(1);
        self.arrival.tick();
        self.room.update_animations();
        if self.conversation.is_some() {
            return self.update_conversation(ctx);
        }
        for index in 0..self.frogs.len() {
            self.update_frog(index, ctx);
        }
        self.heart_count -= self.damage_per_hit * update_combat(&mut self.room, &mut self.frogs, ctx);
        if self.room.find_moth().is_some_and(|moth| moth.health <= 0) {
            self.room.enemies.retain(|enemy| enemy.species == Species::Moth);
            self.heart_count = self.progress.get_max_hearts();
            self.start_conversation(Topic::MothDefeated);
        }
        self.open_solved_gates(ctx);
        if self.heart_count <= 0 {
            self.heart_count = self.progress.get_max_hearts();
            self.enter_level(self.room.level, self.progress.entrance, Point::new(0, 1));
        }
        self.follow_exit(ctx);
    }

    /// Returns the topic that A starts for `frog`, if it is facing something that speaks.
    pub fn find_topic(&self, frog: &Frog) -> Option<Topic> {
        let area = frog.body.area.moved(frog.facing.x * 8, frog.facing.y * 8);
        self.room.fixtures.iter().filter(|fixture| fixture.area.overlaps(area)).find_map(|fixture| match fixture.kind {
            Kind::Npc(Topic::Snail) if self.progress.has_extra_heart => Some(Topic::SnailAfterReward),
            Kind::Npc(topic) => Some(topic),
            Kind::Gate(_) => Some(Topic::Locked),
            Kind::Bell if self.room.find_moth().is_none() => Some(Topic::Bell),
            _ => None,
        })
    }

    fn enter_level(&mut self, level: &'static Level, entrance: Point, facing: Point) {
        self.room = Room::new(level, &self.progress.removed_ids);
        self.progress.level_name = level.name.into();
        self.progress.entrance = entrance;
        self.arrival = Timer::new(2 * TICKS_PER_SECOND);
        self.frogs.fill(Frog::new(entrance, facing));
        if let [_, second] = &mut self.frogs[..] {
            let mut beside =
                [(12, 0), (-12, 0), (0, 10), (0, -10)].map(|(x, y)| second.body.area.moved(x, y)).into_iter();
            let free_area = beside.find(|&area| self.room.is_inside(area) && !self.room.blocks_walk(area));
            second.body.area = free_area.unwrap_or(second.body.area);
        }
        if self.room.find_moth().is_some() {
            self.start_conversation(Topic::MothChallenge);
        }
    }

    /// If a frog has crossed the level's edge, moves all frogs to the neighbour there, and saves.
    fn follow_exit(&mut self, ctx: &mut Context) {
        let level = self.room.level;
        let Some(frog) = self.frogs.iter().find(|frog| !level.bounds.contains(frog.position())) else { return };
        if let Some(next) = level.neighbour_at(frog.position()) {
            let position = frog.position() + level.area.corner() - next.area.corner();
            let area = Frog::SIZE.centered_on(position).kept_inside(next.bounds);
            self.enter_level(next, area.center(), frog.facing);
            self.progress.save(ctx);
        }
    }

    fn update_frog(&mut self, index: usize, ctx: &mut Context) {
        self.frogs[index].update(index, &mut self.room, ctx);
        let frog = self.frogs[index].clone();
        if ctx.pad(index).pressed(Button::A) && !frog.swing.running() && !frog.hop.running() {
            match self.find_topic(&frog) {
                Some(topic) => self.start_conversation(topic),
                None => self.swing_leaf(index, ctx),
            }
        }
        if let Some(contact_area) = frog.body.bumped_into().filter(|_| frog.push_ticks > 0) {
            // A frog in the air may return to where it took off, so no block moves until it has landed.
            if frog.push_ticks % PUSH_TICKS == 0 && !self.frogs.iter().any(|frog| frog.hop.running()) {
                let frog_areas: Vec<Rect> = self.frogs.iter().map(|frog| frog.body.area).collect();
                self.room.push_block(contact_area, frog.facing, &frog_areas, ctx);
            }
        }
        let has_key = self.progress.has_key;
        let touched = self.remove_fixtures(|fixture| match fixture.kind {
            Kind::Dewdrop | Kind::Heart | Kind::Key => fixture.area.overlaps(frog.body.area),
            Kind::Gate(Lock::Key) => has_key && fixture.area.inset(-2).overlaps(frog.body.area),
            _ => false,
        });
        for fixture in touched {
            self.apply_touch(fixture.kind, ctx);
        }
    }

    fn apply_touch(&mut self, kind: Kind, ctx: &mut Context) {
        match kind {
            Kind::Dewdrop => self.progress.dewdrop_count += 1,
            Kind::Heart => self.heart_count = self.progress.get_max_hearts().min(self.heart_count + 1),
            Kind::Key => {
                self.progress.has_key = true;
                self.start_conversation(Topic::KeyFound);
            }
            _ => self.progress.has_key = false,
        }
        ctx.play(if matches!(kind, Kind::Dewdrop | Kind::Heart) { &audio::COLLECT } else { &audio::FANFARE });
    }

    /// Removes the fixtures that match `predicate`, and returns them. They do not respawn.
    fn remove_fixtures(&mut self, predicate: impl Fn(&Fixture) -> bool) -> Vec<Fixture> {
        let removed: Vec<Fixture> = self.room.fixtures.extract_if(.., |fixture| predicate(fixture)).collect();
        for fixture in &removed {
            self.room.add_puff(fixture.area.center());
            self.progress.removed_ids.extend(fixture.id);
            self.progress.opened_gate_count += usize::from(matches!(fixture.kind, Kind::Gate(_)));
        }
        removed
    }

    fn swing_leaf(&mut self, index: usize, ctx: &mut Context) {
        let frog = &mut self.frogs[index];
        frog.swing = Timer::new(SWING_TICKS);
        let reach = frog.get_reach();
        ctx.play(&audio::SWING);
        self.remove_fixtures(|fixture| fixture.kind == Kind::Bramble && fixture.area.overlaps(reach));
        let mut struck = self.room.fixtures.iter().filter(|fixture| fixture.area.overlaps(reach));
        if let Some(order) =
            struck.find_map(|fixture| if let Kind::Chime(order) = fixture.kind { Some(order) } else { None })
        {
            self.room.strike_chime(order, ctx);
        }
    }

    fn open_solved_gates(&mut self, ctx: &mut Context) {
        for lock in [Lock::Plates, Lock::Chimes] {
            if self.room.is_solved(lock) && !self.remove_fixtures(|gate| gate.kind == Kind::Gate(lock)).is_empty() {
                ctx.play(&audio::FANFARE);
                ctx.shake(12);
            }
        }
    }

    fn start_conversation(&mut self, topic: Topic) {
        self.conversation = Some((topic, get_speech(topic).create_dialogue()));
    }

    fn update_conversation(&mut self, ctx: &mut Context) {
        let Some((topic, dialogue)) = &mut self.conversation else { return };
        let Some(reply) = dialogue.update(ctx, ui::Dialogue::AREA) else { return };
        let topic = *topic;
        self.conversation = None;
        match topic {
            Topic::SnailReward => {
                self.progress.has_extra_heart = true;
                self.heart_count = self.progress.get_max_hearts();
                ctx.play(&audio::FANFARE);
            }
            Topic::MothSheltered => {
                self.progress.removed_ids.extend(self.room.level.find("Moth").map(|moth| moth.id));
                for moth in std::mem::take(&mut self.room.enemies) {
                    self.room.add_puff(moth.position());
                }
                self.progress.save(ctx);
            }
            Topic::BellRung => self.is_won = true,
            _ => {}
        }
        if let ui::Reply::Pick(index) = reply
            && let Some(&(_, Some(next_topic))) = get_speech(topic).choices.get(index)
        {
            if next_topic == Topic::BellRung {
                ctx.play(&audio::BELL);
                ctx.shake(40);
            }
            self.start_conversation(next_topic);
        }
    }
}
