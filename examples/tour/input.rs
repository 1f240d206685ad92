//! The page for pad, pointer and text input.

use oxcade::prelude::*;

use super::cards::{CardGrid, PAGE_AREA};

/// The last input. Only `update` can read input, so it stores the values that `draw` displays.
#[derive(Clone, Default)]
pub struct InputPage {
    held: [bool; 4],
    press_count: i32,
    release_count: i32,
    direction: Point,
    pointer: Pointer,
    name: String,
    entry: Option<ui::TextEntry>,
}

const BUTTONS: [(Button, Hint); 4] =
    [(Button::A, Hint::A), (Button::B, Hint::B), (Button::X, Hint::X), (Button::Y, Hint::Y)];
const ENTRY_AREA: Rect = PAGE_AREA.centered(ui::TextEntry::SIZE.x, ui::TextEntry::SIZE.y);

impl InputPage {
    pub fn is_typing(&self) -> bool {
        self.entry.is_some()
    }

    pub fn update(&mut self, open_entry: bool, ctx: &mut Context) {
        let pad = ctx.pad(0);
        self.held = BUTTONS.map(|(button, _)| pad.held(button));
        for (button, _) in BUTTONS {
            self.press_count += i32::from(pad.pressed(button));
            self.release_count += i32::from(pad.released(button));
        }
        self.direction = Point::new(pad.dx(), pad.dy());
        self.pointer = ctx.pointer();
        // `TextEntry::update` reads `ctx.typed()` and the pad.
        match self.entry.as_mut().map(|entry| entry.update(ctx, ENTRY_AREA.corner())) {
            Some(Some(ui::Entered::Text(name))) => {
                self.name = name;
                self.entry = None;
            }
            Some(Some(ui::Entered::Cancelled)) => self.entry = None,
            None if open_entry => self.entry = Some(ui::TextEntry::new(8)),
            _ => {}
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        const VALUE_STYLE: Style = Style::large(Color::WHITE).centered();
        let mut cards = CardGrid::new(screen, 3, 2);
        cards.draw_card("held, ui::key", |screen| {
            for (((_, hint), held), y) in BUTTONS.into_iter().zip(self.held).zip((-22..).step_by(13)) {
                screen.fill_circle(-26, y + 3, 3, if held { Color::LIME } else { Color::DUSK });
                ui::key(screen, hint, -16, y);
            }
        });
        cards.draw_card("pressed, released", |screen| {
            screen.text(format_args!("↓ {}  ↑ {}", self.press_count, self.release_count), 0, -5, VALUE_STYLE);
        });
        cards.draw_card("dx, dy", |screen| {
            screen.circle(0, 0, 18, Color::SLATE);
            screen.fill_circle(self.direction.x * 8, self.direction.y * 8, 6, Color::CORAL);
        });
        cards.draw_card("pointer", |screen| {
            let Pointer { at, held, .. } = self.pointer;
            screen.text(
                format_args!("{}, {}", at.x, at.y),
                0,
                -5,
                if held { VALUE_STYLE.color(Color::LIME) } else { VALUE_STYLE },
            );
        });
        cards.draw_card("prefs().name", |screen| screen.text(screen.prefs().name(Hint::Start), 0, -5, VALUE_STYLE));
        cards.draw_card("ui::TextEntry", |screen| {
            screen.text(if self.name.is_empty() { "No name" } else { &self.name }, 0, -5, VALUE_STYLE);
        });
        if let Some(entry) = &self.entry {
            screen.darken(SCREEN);
            ui::panel(screen, ENTRY_AREA.inset(-8));
            entry.draw(screen, ENTRY_AREA.corner());
        }
    }
}
