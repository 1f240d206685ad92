//! A rhythm game: press each arrow as it reaches its ring. `cargo run --example rhythm --features ogg`
//!
//! The song and the clap are model-made: a script synthesized them, and `oggenc -q 0` encoded the song.

#[cfg(test)]
mod tests;

use oxcade::prelude::*;

assets! {
    static SONG: Track = import("examples/rhythm/song.ogg").bpm(120);
    static CLAP: Track = import("examples/rhythm/clap.wav");
}

/// The lane of the note on each beat, or `.` for a rest. The first four beats are the count-in.
const CHART: &[u8] = b"....1.0.2.21123.321.0123321.2302321.";
/// Each lane's button, colour, and the angle of its arrow in degrees.
const LANES: [(Button, Color, i32); 4] = [
    (Button::Left, Color::PINK, 180),
    (Button::Down, Color::SKY, 90),
    (Button::Up, Color::LIME, 270),
    (Button::Right, Color::GOLD, 0),
];
/// The largest error of a hit, in ticks.
const MAX_ERROR: u32 = 6;

#[derive(Clone, Default)]
struct Rhythm {
    /// The lane and the tick of each note that has not been hit.
    notes: Vec<(usize, u32)>,
    /// The music's position in ticks, while it plays.
    song_tick: Option<u32>,
    beat_flash: Timer,
    hit_flashes: [Timer; 4],
    score: i32,
}

impl Rhythm {
    fn start_song(&mut self, ctx: &mut Context) {
        ctx.begin();
        ctx.play_music(SONG.once());
        let notes = (0..).zip(CHART).filter(|(_, lane)| lane.is_ascii_digit());
        let notes = notes.filter_map(|(beat, lane)| Some((usize::from(lane - b'0'), SONG.get_beat_tick(beat)?)));
        *self = Self { notes: notes.collect(), song_tick: Some(0), ..Self::default() };
    }

    fn judge_press(&mut self, lane: usize, song_tick: u32, ctx: &mut Context) {
        let is_hit = |note: &(usize, u32)| note.0 == lane && note.1.abs_diff(song_tick) <= MAX_ERROR;
        let Some(index) = self.notes.iter().position(is_hit) else {
            self.score = (self.score - 50).max(0);
            return ctx.play_effect(CLAP.pitch(50).volume(40));
        };
        self.score += 100 - 10 * self.notes.remove(index).1.abs_diff(song_tick) as i32;
        self.hit_flashes[lane] = Timer::new(14);
        ctx.play_effect(CLAP.pan(40 * lane as i32 - 60));
    }
}

impl Cart for Rhythm {
    const INFO: Info = Info::new("rhythm", "Rhythm").help("Press each arrow as it reaches its ring.");

    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        for timer in self.hit_flashes.iter_mut().chain([&mut self.beat_flash]) {
            timer.tick();
        }
        let Some(position) = ctx.music_position() else {
            if self.song_tick.take().is_some() {
                ctx.stop_music();
                ctx.finish("Song", self.score);
            } else if ctx.pad(0).pressed(Button::A) {
                self.start_song(ctx);
            }
            return;
        };
        self.song_tick = Some(position.ticks);
        if position.is_beat_start {
            self.beat_flash = Timer::new(24);
        }
        for (lane, &(button, ..)) in LANES.iter().enumerate() {
            if ctx.pad(0).pressed(button) {
                self.judge_press(lane, position.ticks, ctx);
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let pulse = if screen.prefs().calm { 0 } else { self.beat_flash.left() };
        for (radius, color) in [(170, Color::NIGHT), (125, Color::NAVY), (90, Color::PLUM)] {
            screen.fill_circle(WIDTH / 2, HEIGHT, radius + pulse / 3, color);
        }
        let highway = Rect::new(84, -1, 153, HEIGHT + 2);
        screen.darken(highway);
        screen.rect(highway, if pulse > 16 { Color::PINK } else { Color::VIOLET });
        for (lane, &(_, color, angle)) in LANES.iter().enumerate() {
            let x = 106 + 36 * lane as i32;
            screen.circle(x, 150, 14, color);
            draw_arrow(screen, Point::new(x, 150), angle, Color::SLATE);
            if self.hit_flashes[lane].running() {
                screen.circle(x, 150, self.hit_flashes[lane].ease(Ease::Out, 14, 26), Color::WHITE);
                draw_arrow(screen, Point::new(x, 150), angle, Color::WHITE);
            }
            for (_, note_tick) in self.notes.iter().filter(|note| note.0 == lane) {
                let y = 150 + 3 * (self.song_tick.unwrap_or(SONG.ticks()) as i32 - *note_tick as i32) / 2;
                screen.fill_circle(x, y, 12, color);
                draw_arrow(screen, Point::new(x, y), angle, Color::INK);
            }
        }
        screen.text("Score", 8, 8, Color::MIST);
        screen.text(self.score, 8, 20, Style::large(Color::WHITE).shadow(Color::VIOLET));
        if self.song_tick.is_none() {
            screen.text("Rhythm", WIDTH / 2, 44, Style::large(Color::GOLD).scale(2).shadow(Color::CRIMSON).centered());
            ui::prompts(screen, WIDTH / 2, 90, &[(Hint::A, "Play")]);
        }
    }

    fn state(&self, state: &mut State) {
        state.add("score", self.score);
    }
}

fn draw_arrow(screen: &mut Screen, center: Point, angle: i32, color: Color) {
    let [tip, left, right] = [0, 120, 240].map(|turn| center + Point::new(cos(angle + turn, 7), sin(angle + turn, 7)));
    screen.fill_triangle(tip, left, right, color);
}

fn main() -> ExitCode {
    oxcade::run::<Rhythm>()
}
