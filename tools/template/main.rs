//! Catch the falling stars. Three that get past you end the game.

// On Windows, this prevents a console window from opening next to the game.
#![cfg_attr(not(test), windows_subsystem = "windows")]

use oxcade::prelude::*;

// Each character is one pixel: `.` is transparent, and 0-9 and a-v are the 32 palette indices.
static STAR: Sprite = Sprite::art(
    "
    ....f....
    ...fee...
    ffffeeeed
    .feeeeed.
    ..eeeed..
    .eed.edd.
    .ed...dd.",
);
static BASKET: Sprite = Sprite::art(
    "
    vvvvvvvvvvvvvvvvvvvvvvvv
    uuuuuuuuuuuuuuuuuuuuuuuu
    .vvuuvvuuvvuuvvuuvvuuvv.
    .uuvvuuvvuuvvuuvvuuvvuu.
    ..vuuvvuuvvuuvvuuvvuuv..
    ...tttttttttttttttttt...",
);

// A sound is note text: optional settings, followed by notes.
static CATCH: Sound = Sound::new("step=3 duty=25 decay=12 e5 b5*3");
static MISS: Sound = Sound::new("step=12 noise decay=12 c4>c2");

const GROUND: i32 = HEIGHT - 16;
const LIVES: i32 = 3;

/// All of the game's state. The console rewinds by cloning it, so keep no mutable state in globals.
#[derive(Clone)]
pub struct Game {
    basket: Rect,
    stars: Vec<Point>,
    next_star: Timer,
    score: i32,
    lives: i32,
    new_best: bool,
}

impl Cart for Game {
    const INFO: Info = Info::new("my-game", "My Game")
        .about("Catch the falling stars.")
        .help("Catch the falling stars. Three that get past you end the game.")
        .controls(&[(Hint::Move, "Move the basket")])
        .icon(&STAR)
        .version(env!("CARGO_PKG_VERSION"))
        // The unique storage name of the save data. If you change it, players lose their existing scores.
        .saved_in("my-game-0000000000");

    fn new(ctx: &mut Context) -> Self {
        ctx.begin();
        let size = BASKET.size();
        Self {
            basket: Rect::new((WIDTH - size.x) / 2, GROUND - size.y, size.x, size.y),
            stars: Vec::new(),
            next_star: Timer::new(1),
            score: 0,
            lives: LIVES,
            new_best: false,
        }
    }

    /// Runs 60 times per second. Use `ctx` for all input, random numbers and sound.
    fn update(&mut self, ctx: &mut Context) {
        if self.lives == 0 {
            if ctx.pad(0).pressed(Button::A) {
                *self = Self::new(ctx);
            }
            return;
        }
        self.basket.x = (self.basket.x + 3 * ctx.pad(0).dx()).clamp(0, WIDTH - self.basket.w);
        if self.next_star.tick() {
            self.stars.push(Point::new(ctx.rng().range(20..=WIDTH - 20), -4));
            self.next_star = Timer::new((70 - self.score).max(25));
        }
        for star in &mut self.stars {
            star.y += 1;
        }
        if self.stars.first().is_some_and(|star| star.y >= self.basket.y) {
            let star = self.stars.remove(0);
            self.catch_or_miss(star, ctx);
        }
    }

    /// Draws the entire frame. It cannot modify the state, so the console may skip calls to it.
    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NIGHT);
        screen.fill_circle(270, 44, 14, Color::CREAM);
        screen.fill_circle(264, 40, 12, Color::NIGHT);
        screen.fill_ellipse(70, GROUND, 130, 26, Color::PINE);
        screen.fill_ellipse(260, GROUND, 110, 16, Color::FOREST);
        screen.fill_rect(Rect::new(0, GROUND, WIDTH, HEIGHT - GROUND), Color::MOSS);
        for star in &self.stars {
            screen.sprite(&STAR, star.x - 4, star.y - 4);
        }
        screen.sprite(&BASKET, self.basket.x, self.basket.y);
        screen.text(self.score, 8, 8, Style::large(Color::WHITE));
        for life in 0..LIVES {
            screen.text('♥', WIDTH - 15 - 10 * life, 8, if life < self.lives { Color::RED } else { Color::DUSK });
        }
        if self.lives == 0 {
            let heading = if self.new_best { "New best!" } else { "Game over" };
            screen.text(heading, WIDTH / 2, 60, Style::large(Color::GOLD).scale(2).shadow(Color::RUST).centered());
            ui::prompts(screen, WIDTH / 2, 96, &[(Hint::A, "Play again"), (Hint::Rewind, "Hold to rewind")]);
        }
    }

    /// Requests a short delay before play continues after a pause or a rewind.
    fn needs_ready_beat(&self) -> bool {
        self.lives > 0
    }

    /// Exposes values to tests and to the debug overlay (F9).
    fn state(&self, state: &mut State) {
        state.add("score", self.score);
        state.add("lives", self.lives);
    }

    /// Checks the game's invariants. The playtester searches for input that makes this fail.
    fn check(&self) -> Result<(), String> {
        if (0..=LIVES).contains(&self.lives) { Ok(()) } else { Err(format!("{} lives", self.lives)) }
    }
}

impl Game {
    fn catch_or_miss(&mut self, star: Point, ctx: &mut Context) {
        if self.basket.inset(-4).contains(star) {
            self.score += 1;
            ctx.play(&CATCH);
            return;
        }
        self.lives -= 1;
        ctx.play(&MISS);
        ctx.shake(8);
        if self.lives == 0 {
            // The console stores the score, and also its replay if it is a new best.
            self.new_best = ctx.finish("Stars", self.score);
        }
    }
}

fn main() -> ExitCode {
    oxcade::run::<Game>()
}
