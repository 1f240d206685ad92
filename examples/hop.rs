//! A scrolling platformer: `cargo run --example hop`. The file has three parts: rules, rendering and assets.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

// Speeds are in hundredths of a pixel per tick, and accelerations in those units per tick.
const RUN_SPEED: i32 = 160;
const RUN_ACCELERATION: i32 = 20;
const JUMP_SPEED: i32 = 440;
const GRAVITY: i32 = 20;
const BEETLE_SPEED: i32 = 40;
const START_LIVES: i32 = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Phase {
    Playing,
    Hurt(Timer),
    GameOver { won: bool, new_best: bool },
}

/// The game state: a rabbit must reach a carrot.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hop {
    phase: Phase,
    map: TileMap,
    rabbit: Mover,
    faces_left: bool,
    /// Runs for 6 ticks after the rabbit leaves the ground, during which it can still jump.
    jump_grace: Timer,
    /// The cell of the last signpost touched, where the rabbit respawns.
    checkpoint: Point,
    beetles: Vec<Mover>,
    score: i32,
    lives: i32,
}

impl Cart for Hop {
    const INFO: Info = Info::new("hop", "Hop")
        .about("Reach the carrot.")
        .help("Reach the carrot. A coin is worth 10, a beetle that you land on 50, and each life that you keep 100.")
        .controls(&[(Hint::Move, "Run"), (Hint::A, "Jump (hold for higher)")]);
    snapshots!(TILES, MUSIC);

    fn new(ctx: &mut Context) -> Self {
        ctx.begin();
        ctx.music(&MUSIC);
        let map = TileMap::new(&TILES, LEGEND, LEVEL);
        let checkpoint = map.find('!').min().unwrap_or_default();
        Self {
            phase: Phase::Playing,
            rabbit: spawn_rabbit(&map, checkpoint),
            faces_left: false,
            jump_grace: Timer::default(),
            checkpoint,
            beetles: map.find('B').map(|cell| create_mover(&map, cell, 12, 8).with_speed(-BEETLE_SPEED, 0)).collect(),
            score: 0,
            lives: START_LIVES,
            map,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        match &mut self.phase {
            Phase::Playing => {
                self.apply_input(ctx);
                self.move_actors();
                self.handle_collisions(ctx);
            }
            Phase::Hurt(timer) => {
                // The rabbit falls off the screen without collision.
                self.rabbit.speed.y += GRAVITY;
                self.rabbit.fly();
                if timer.tick() {
                    self.respawn_rabbit(ctx);
                }
            }
            Phase::GameOver { .. } if ctx.pad(0).pressed(Button::A) => *self = Self::new(ctx),
            Phase::GameOver { .. } => {}
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let view = SCREEN.centered_on(self.rabbit.area.center()).kept_inside(self.map.bounds());
        draw_background(screen, view.x);
        screen.with_camera(view.x, view.y, |screen| self.draw_world(screen, view));
        self.draw_hud(screen);
    }

    fn state(&self, state: &mut State) {
        state.add("at", self.rabbit.area.corner());
        state.add("score", self.score);
        state.add("lives", self.lives);
        state.add("won", matches!(self.phase, Phase::GameOver { won: true, .. }));
    }

    fn check(&self) -> Result<(), String> {
        match (self.phase, self.map.touching(self.rabbit.area, SOLID_TILES)) {
            (Phase::Playing, Some(cell)) => Err(format!("the rabbit overlaps the solid tile at {cell:?}")),
            _ => Ok(()),
        }
    }
}

// ---- Rules ----

/// Creates a mover of `w` by `h` pixels at the bottom centre of `cell`.
fn create_mover(map: &TileMap, cell: Point, w: i32, h: i32) -> Mover {
    let tile = map.cell_rect(cell);
    Mover::new(Rect { y: tile.bottom() - h, ..tile.centered(w, h) })
}

fn spawn_rabbit(map: &TileMap, cell: Point) -> Mover {
    let mut rabbit = create_mover(map, cell, 8, 12);
    rabbit.bumped.y = 1;
    rabbit
}

impl Hop {
    fn apply_input(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        let speed = &mut self.rabbit.speed;
        self.jump_grace.tick();
        if self.rabbit.bumped.y > 0 {
            self.jump_grace = Timer::new(6);
        }
        if pad.pressed(Button::A) && self.jump_grace.running() {
            speed.y = -JUMP_SPEED;
            self.jump_grace = Timer::default();
            ctx.play(&JUMP_SOUND);
        }
        // Releasing the button doubles gravity during the ascent, which shortens the jump.
        let gravity = if speed.y < 0 && !pad.held(Button::A) { 2 * GRAVITY } else { GRAVITY };
        *speed = Point::new(
            approach(speed.x, pad.dx() * RUN_SPEED, RUN_ACCELERATION),
            approach(speed.y, JUMP_SPEED, gravity),
        );
        if pad.dx() != 0 {
            self.faces_left = pad.dx() < 0;
        }
    }

    fn move_actors(&mut self) {
        let map = &self.map;
        let rabbit_bottom = self.rabbit.area.bottom();
        // A plank is a one-way platform: it is solid only if the rabbit starts above it.
        let is_solid =
            |(cell, letter)| SOLID_TILES.contains(letter) || (letter == '=' && map.cell_rect(cell).y >= rabbit_bottom);
        self.rabbit.slide(|area| area.x < 0 || area.right() > map.bounds().w || map.under(area).any(is_solid));
        for beetle in &mut self.beetles {
            beetle.bounce(100, |area| map.touching(area, "#%^").is_some());
        }
    }

    fn handle_collisions(&mut self, ctx: &mut Context) {
        let area = self.rabbit.area;
        self.checkpoint = self.map.touching(area, "!").unwrap_or(self.checkpoint);
        if let Some(cell) = self.map.touching(area, "o") {
            self.map.set(cell, TileMap::EMPTY);
            self.score += 10;
            ctx.play(&COIN_SOUND);
        }
        // Spikes fill only the lower half of their tile.
        let touches_spikes = self.map.touching(area.inset(2).moved(0, -3), "^").is_some();
        let beetle = self.beetles.iter().position(|beetle| beetle.area.inset(1).overlaps(area));
        if let Some(index) = beetle.filter(|_| self.rabbit.speed.y > 0) {
            self.beetles.remove(index);
            self.rabbit.speed.y = -JUMP_SPEED;
            self.score += 50;
            ctx.play(&STOMP_SOUND);
        } else if beetle.is_some() || touches_spikes || area.y > self.map.bounds().h {
            self.phase = Phase::Hurt(Timer::new(60));
            self.lives -= 1;
            self.rabbit.speed = Point::new(0, -JUMP_SPEED * 3 / 4);
            ctx.play(&HURT_SOUND);
            ctx.shake(10);
        } else if let Some(cell) = self.map.touching(area, "C") {
            self.map.set(cell, TileMap::EMPTY);
            self.rabbit = spawn_rabbit(&self.map, cell);
            self.score += 100 * self.lives;
            self.end_game(true, ctx);
        }
    }

    fn respawn_rabbit(&mut self, ctx: &mut Context) {
        if self.lives == 0 {
            self.end_game(false, ctx);
            return;
        }
        self.phase = Phase::Playing;
        self.rabbit = spawn_rabbit(&self.map, self.checkpoint);
    }

    fn end_game(&mut self, won: bool, ctx: &mut Context) {
        self.phase = Phase::GameOver { won, new_best: ctx.finish("Meadow", self.score) };
        ctx.stop_music();
        ctx.play(if won { &WIN_SOUND } else { &LOSE_SOUND });
    }
}

// ---- Rendering ----

/// Draws the sky, clouds and hills, with parallax for a camera at x = `scroll`.
fn draw_background(screen: &mut Screen, scroll: i32) {
    screen.clear(Color::SKY);
    for band in 1..=4 {
        let sky = Rect::new(0, 68 + 8 * band, WIDTH, HEIGHT);
        screen.with_dither(Dither::level(4 * band), |screen| screen.fill_rect(sky, Color::AQUA));
    }
    for index in 0..6 {
        let (x, y) = (index * 105 + 36 - scroll / 6, 40 + index * 22 % 35);
        screen.fill_round_rect(Rect::new(x - 18, y, 40, 9), 4, Color::CLOUD);
        screen.fill_circle(x - 3, y, 7, Color::CLOUD);
        screen.fill_circle(x + 8, y + 2, 5, Color::CLOUD);
    }
    for (depth, color, height) in [(4, Color::TEAL, 58), (2, Color::FOREST, 32)] {
        for index in 0..8 {
            screen.fill_ellipse(index * 125 - depth * 15 - scroll / depth, HEIGHT, 90, height + index * 13 % 22, color);
        }
    }
}

impl Hop {
    fn draw_world(&self, screen: &mut Screen, view: Rect) {
        let ticks = screen.ticks();
        screen.map(&self.map, 0, 0);
        if !matches!(self.phase, Phase::GameOver { .. }) {
            // The title and prompts are in world coordinates, so they scroll with the level.
            screen.text("Hop", WIDTH / 2, 24, Style::large(Color::GOLD).scale(3).outline(Color::BARK).centered());
            ui::panel(screen, Rect::new(90, 161, 140, 17));
            ui::prompts(screen, WIDTH / 2, 166, &[(Hint::Move, "Run"), (Hint::A, "Jump")]);
        }
        for (cell, letter) in self.map.under(view) {
            let Rect { x, y, .. } = self.map.cell_rect(cell);
            match letter {
                'o' => screen.sprite(&COIN[ticks / 8 + cell.x], x + 2, y + 2),
                'C' => screen.sprite(&CARROT, x, y - 3 + sin(ticks * 4, 2)),
                _ => {}
            }
        }
        for Mover { area, speed, .. } in &self.beetles {
            screen.sprite_with(&BEETLE[ticks / 10], area.x, area.y, Pose::UPRIGHT.flip_x(speed.x < 0));
        }
        let Mover { area, speed, bumped, .. } = self.rabbit;
        let frame = match (speed.x, bumped.y) {
            (0, 1) => 0,
            (_, 1) => 1 + ticks / 6 % 2,
            _ => 3,
        };
        let pose = Pose::UPRIGHT.flip_x(self.faces_left).flip_y(matches!(self.phase, Phase::Hurt(_)));
        // The sprite is slightly larger than the hitbox. Three offset copies in a dark colour form its outline.
        let draw_rabbit =
            |screen: &mut Screen, dx, dy| screen.sprite_with(&RABBIT[frame], area.x - 1 + dx, area.y - 2 + dy, pose);
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1)] {
            screen.with_color(Color::DUSK, |screen| draw_rabbit(screen, dx, dy));
        }
        draw_rabbit(screen, 0, 0);
    }

    fn draw_hud(&self, screen: &mut Screen) {
        screen.text(self.score, 8, 8, Style::large(Color::WHITE).outline(Color::NAVY));
        for life in 0..START_LIVES {
            let color = if life < self.lives { Color::RED } else { Color::SLATE };
            screen.text('♥', WIDTH - 15 - 11 * life, 9, Style::small(color).outline(Color::WHITE));
        }
        if let Phase::GameOver { won, new_best } = self.phase {
            let panel = SCREEN.centered(140, 66).moved(0, -20);
            let x = panel.center().x;
            let heading = if won { "Lunch at last!" } else { "Game over" };
            ui::panel(screen, panel);
            screen.text(heading, x, panel.y + 10, Style::large(Color::GOLD).centered());
            let label = if new_best { "New best" } else { "Score" };
            screen.text(
                format_args!("{label}: {}", self.score),
                x,
                panel.y + 29,
                Style::small(Color::WHITE).centered(),
            );
            ui::prompts(screen, x, panel.y + 48, &[(Hint::A, "Play again")]);
        }
    }
}

// ---- Assets ----

const SOLID_TILES: &str = "#%";
/// The character of each sprite in `TILES`: grass, earth, plank, spikes, flowers and signpost.
const LEGEND: &str = "#%=^,!";
/// `o` is a coin, `B` a beetle and `C` the carrot. They are animated, so they are not in `LEGEND`.
const LEVEL: &str = "
    ................................................................................................................
    ................................................................................................................
    ................................................................................................................
    ................................................................................................................
    ..................................................oooo..........................................................
    ..........................ooo...................................................................................
    ..................................................====.........................................ooo..............
    .........................=====....................................................o.............................
    ............ooo...................ooo........................................o.............oo...........o.......
    .............................................===..........ooo....oo............................===....o....,.C.,
    ...............,.....===..............,.!........................................===......................######
    ............####.....................#####..................................===.......,.,...............##%%%%%%
    ..,.!..,..##%%%%...^^..,....B...##...%%%%%..,..B.....B..##....,..^^...,.!............#####.^^...B...,###%%%%%%%%
    ##########%%%%%%################%%...%%%%%##############%%...#############...........%%%%%###########%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%...%%%%%%%%%%%%%%%%%%%%%...%%%%%%%%%%%%%...........%%%%%%%%%%%%%%%%%%%%%%%%%%%";

static TILES: Sheet = Sheet::art(
    12,
    12,
    "
    kkkkkkkkkkkk uuuuuuuuuuuu vvvvvvvvvvvu ............ ............ ............
    jkjjjkkjjjkj uuuuuuuvuuuu vuuuuuuuuuut ............ ............ vvvvvvvvvvu.
    jjjjjjjjjjjj uutuuuuuuuuu utuuuuuuutut ............ ............ vvvvvvtvvvu.
    ijjiijjijjji uuuuuuuuuuuu tttttttttttt ............ ............ vvttttttvvu.
    tiittiiitiit uuuuuuuuuuuu ............ ............ ............ vvvvvvtvvvu.
    uttuutttuttu uuuuuuuuttuu ............ ..7.....7... ....s....... vvvvvvvvvvu.
    uuuuuuuuuuuu uuuuuuuuuuuu ............ ..74....74.. ...sfs...... uuuuuuuuuut.
    uuuuuuuuvuuu uuuvuuuuuuuu ............ .763...763.. ....s....7.. ....tt......
    uuuuuuuuuuuu uuuuuuuuuuuu ............ .7643..7643. ....i...7e7. ....ut......
    uuttuuuuuuuu uuuuuuuuuuuu ............ 76643.76643. ..j.i....7.. ....ut......
    uuuuuuuuuuuu uuuuuutuuuuu ............ 765443765443 ...ji....i.. ....ut......
    uuuuuuuuuuuu uuuuuuuuuuuu ............ 333333333333 ....i....i.. ....ut......",
);
static CARROT: Sprite = Sprite::art(
    "
    ...k..k.j...
    ....kjkj....
    .....ji.....
    ...eedddc...
    ..efeddddc..
    ..eeddcccc..
    ...eddddc...
    ...ccdddc...
    ....eddc....
    ....edcc....
    .....dc.....
    .....c......",
);
static COIN: Sheet = Sheet::art(
    8,
    8,
    "
    ..eeee.. ...ee... ...fd... ...ee...
    .effeed. ..efed.. ...fd... ..defe..
    efeeeeed ..feed.. ...ed... ..deef..
    efeedeed ..fedd.. ...ed... ..ddef..
    eeeedeed ..eedd.. ...ed... ..ddee..
    eeeeeedd ..eeed.. ...ed... ..deee..
    .deeddc. ..dedc.. ...dc... ..cded..
    ..dddc.. ...dc... ...dc... ...cd...",
);
/// Frames: idle, two running frames, and airborne.
static RABBIT: Sheet = Sheet::art(
    10,
    14,
    "
    ..77.77... .......... .77.77.... ..........
    ..7s.7s... .77.77.... .7s.7s.... 777.77....
    ..7s.7s... .7s77s7... ..7s.7s... .7s77s7...
    ..77777... ..7s.7s... ..77777... ..77777...
    .7777777.. ..77777... .7777777.. .7777777..
    .77717717. .7777777.. .77717717. .77717717.
    .77717717. .77717717. .77717717. .77717717.
    .67b77s77. .77717717. .67b77s77. .67b77s77.
    ..aaaaaa.. .67b77s77. aaaaaaaa.. a.aaaaaa..
    .a967777.. aaaaaaaa.. ..967777.. .a9677777.
    77677777.. 77677777.. 77677777.. 77677777..
    66667776.. 66667776.. 66667776.. 666677777.
    ..66.66... .766.6677. ...666.... .766...66.
    ..777777.. .77....... ...7777... .7........",
);
static BEETLE: Sheet = Sheet::art(
    12,
    8,
    "
    ...rrrr..... ............
    .rrssrrr.... ...rrrr.....
    .rssrrrrq..b .rrssrrr...b
    rrrrrrqrqbb. .rssrrrrqbb.
    rrqrrrrqbb1b rrrrrrqrbb1b
    qrrrrqqqbbbb rrqrrrqqbbbb
    .qqqqqqq.bb. qqqqqqqq.bb.
    .b..b..b.... ..b..b..b...",
);

static JUMP_SOUND: Sound = Sound::new("step=8 duty=25 vol=7 decay=10 c4>c5");
static COIN_SOUND: Sound = Sound::new("step=4 duty=25 decay=16 b5 e6*4");
static STOMP_SOUND: Sound = Sound::new("step=4 decay=8 g3>c3 c4>g4");
static HURT_SOUND: Sound = Sound::new("step=20 noise decay=20 c5>c2");
static WIN_SOUND: Sound = Sound::new("step=6 1: duty=25 decay=40 g4 c5 e5 g5*2 e5 c6*6 2: triangle c3*3 g3*3 c4*6");
static LOSE_SOUND: Sound = Sound::new("step=14 triangle vol=15 e4 d4 b3 c4>c3*3");
static MUSIC: Sound = Sound::new(
    "step=9
    1: duty=25 vol=5 decay=18
       c5 . e5 g5 . e5 g5 . | a5 . f5 a5 g5 - . . | f5 . d5 f5 e5 . c5 e5 | d5 . g4 b4 d5 - . .
       c5 . e5 g5 . e5 g5 . | a5 . f5 a5 c6 - . . | b5 . g5 f5 e5 . d5 . | c5 - g4 . c5 - . .
    2: triangle vol=11
       [c3 . g3 .]2 f3 . c4 . c3 . g3 . d3 . a3 . c3 . g3 . [g2 . d3 .]2
       [c3 . g3 .]2 [f3 . c4 .]2 [g2 . d3 .]2 [c3 . g3 .]2",
);

fn main() -> ExitCode {
    oxcade::run::<Hop>()
}
