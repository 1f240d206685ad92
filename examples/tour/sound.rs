//! The page for sound effects and music, with their note text.

use oxcade::prelude::*;

use super::cards::PAGE_AREA;

/// Declares each sound as a static, and lists its label and note text in `SOUNDS`.
macro_rules! sounds {
    ($($name:ident $label:literal $notes:literal)*) => {
        $(pub static $name: Sound = Sound::new($notes);)*
        static SOUNDS: [(&str, &str, &Sound); [$($label),*].len()] = [$(($label, $notes, &$name)),*];
    };
}

sounds! {
    COIN "Pulse" "step=4 duty=25 decay=16 b5 e6*4"
    BASS "Triangle" "triangle vol=15 step=8 c3 g2 c3*2"
    BLAST "Noise" "noise vol=14 decay=30 c5>c2*5"
    JUMP "Slide" "step=10 duty=12 vol=7 decay=12 g4>g5"
    SWELL "Envelope" "attack=20 decay=40 a4*10"
    WOBBLE "Vibrato" "duty=25 vibrato=12 decay=50 e5*8"
    MUSIC "Music" "step=10\n1: duty=25 vol=6 decay=24\ne5 g5 a5 - g5 e5 d5 -\nc5 d5 e5 g5 d5 - . .\ne5 g5 a5 - c6 a5 g5 -\ne5 d5 e5 d5 c5 - . .\n2: triangle a2*8 g2*8 f2*8 c3*8\n4: noise vol=3 decay=4 c5 c8"
}

const MENU_AREA: Rect = Rect::new(12, 50, 96, 7 * ui::Menu::ROW_HEIGHT);

/// A menu that plays the sounds.
#[derive(Clone, Default)]
pub struct SoundPage {
    menu: ui::Menu,
    is_music_on: bool,
}

impl SoundPage {
    fn build_rows(&self) -> [ui::Row<'static>; 7] {
        SOUNDS.map(|(label, _, sound)| match std::ptr::eq(sound, &MUSIC) {
            true => ui::Row::detail(label, if self.is_music_on { "on" } else { "off" }),
            false => ui::Row::action(label),
        })
    }

    pub fn update(&mut self, ctx: &mut Context) {
        let Some(ui::Choice::Pick(row)) = self.menu.update(ctx, MENU_AREA, &self.build_rows()) else { return };
        let sound = SOUNDS[row].2;
        if std::ptr::eq(sound, &MUSIC) {
            self.is_music_on = !self.is_music_on;
            if self.is_music_on { ctx.music(sound) } else { ctx.stop_music() }
        } else {
            // An effect preempts the music's drums on channel 4 until it ends.
            ctx.play(sound);
        }
        if std::ptr::eq(sound, &BLAST) {
            ctx.shake(12);
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let (left, right) = PAGE_AREA.split_left(MENU_AREA.w + 16);
        ui::panel(screen, left.inset(2));
        ui::panel(screen, right.inset(2));
        screen.text("ctx.play, ctx.music", MENU_AREA.x + 4, left.y + 12, Color::SKY);
        self.menu.draw(screen, MENU_AREA, &self.build_rows());

        let (_, notes, sound) = SOUNDS[self.menu.cursor];
        let content = right.inset(12);
        screen.text("Sound::new", content.x, content.y, Color::SKY);
        let length = format_args!("♪ {} ticks", sound.ticks());
        screen.text(length, content.right(), content.y, Style::small(Color::STEEL).right());
        screen.text(notes, content.x, MENU_AREA.y + 2, Style::small(Color::CREAM).wrap(content.w));
    }
}
