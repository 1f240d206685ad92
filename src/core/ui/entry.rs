//! A text input widget, operated by keyboard or through an on-screen key grid.

use super::key_grid::{DEFAULT_KEYS, DONE, ERASE, KEY_HEIGHT, KeyGrid, MAX_KEY_COUNT, WIDTH, build_name_keys};
use super::{BACK, CONFIRM, MOVE, REFUSE};
use crate::text::accents::{Repertoire, is_combining_accent};
use crate::{Button, Color, Context, Device, Font, Keys, Mark, Point, Rect, Screen, Style, TICKS_PER_SECOND, Timer};

const BOX_HEIGHT: i32 = 20;
/// The distance from the widget's top to the first row of keys, in pixels.
const GRID_TOP: i32 = BOX_HEIGHT + 6;
/// The largest cap heights that fit in the field and on a key, in pixels.
const MAX_FIELD_FONT_HEIGHT: i32 = 12;
const MAX_KEY_FONT_HEIGHT: i32 = 10;

/// The result of a completed [`TextEntry`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Entered {
    /// The player submitted this text, which is trimmed and not empty.
    Text(String),
    /// The player pressed `b` while the text was empty.
    Cancelled,
}

/// A text field above a key grid. [`Cart::typing`](crate::Cart::typing) should return true while it is active.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct TextEntry {
    text: String,
    max_length: usize,
    is_secret: bool,
    /// The index of the selected key. Typing or touching selects the submit key, so that `a` then submits.
    #[serde(deserialize_with = "crate::snapshot::fields::clamp_integer::<_, _, 0, { MAX_KEY_COUNT as i64 + 1 }>")]
    cursor: usize,
    /// Runs while the rejection message is shown. Masked text would otherwise hide that a character was rejected.
    rejection_timer: Timer,
    is_ascii_only: bool,
    has_touch_cursor: bool,
    /// The argument of [`TextEntry::with_keys`].
    #[serde(default)]
    custom_keys: Option<String>,
    /// Whether a direction was pressed after the last typed character or click.
    #[serde(default)]
    is_navigating: bool,
}

impl TextEntry {
    /// The width and height of the widget with the default keys, in pixels.
    pub const SIZE: Point = Point::new(WIDTH, GRID_TOP + 3 * KEY_HEIGHT);
    /// A to Z, the digits, a hyphen and a space, for [`TextEntry::with_keys`].
    pub const NAME_KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- ";

    /// Creates an empty field that accepts up to `max_length` characters.
    pub fn new(max_length: usize) -> Self {
        Self {
            text: String::new(),
            max_length,
            is_secret: false,
            cursor: 0,
            rejection_timer: Timer::default(),
            is_ascii_only: false,
            has_touch_cursor: false,
            custom_keys: None,
            is_navigating: false,
        }
    }

    /// Masks letters with asterisks, and accepts only letters, spaces and hyphens.
    #[must_use]
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    /// Rejects every non-ASCII character, including combining accents.
    #[must_use]
    pub fn ascii_only(self) -> Self {
        Self { is_ascii_only: true, ..self }
    }

    /// Leaves the cursor on a touched key, as for a mouse click. By default, a touch selects the submit key.
    #[must_use]
    pub fn with_touch_cursor(self) -> Self {
        Self { has_touch_cursor: true, ..self }
    }

    /// Replaces the grid's characters with the first 73 of `keys`. The erase key and the submit key follow them.
    ///
    /// Unlike the default grid, this one accepts typed Vietnamese letters, and on a keyboard or a touch screen `a`
    /// submits until a direction is pressed.
    #[must_use]
    pub fn with_keys(self, keys: &str) -> Self {
        Self { custom_keys: Some(keys.into()), ..self }
    }

    /// Calls [`TextEntry::with_keys`] with [`TextEntry::NAME_KEYS`] and the other letters that `sample` contains.
    /// After [`TextEntry::secret`], the digits are omitted.
    #[must_use]
    pub fn with_name_keys(self, sample: &str) -> Self {
        let (latin_letters, symbols) = Self::NAME_KEYS.split_at(26);
        let symbols = symbols.trim_start_matches(|symbol: char| self.is_secret && symbol.is_ascii_digit());
        self.with_keys(&build_name_keys(latin_letters, symbols, sample))
    }

    /// Starts with `text` in the field. Call it after the other builders, which decide what the field accepts.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// Replaces the text with the characters of `text` that are accepted and fit, and selects the submit key.
    pub fn set_text(&mut self, text: &str) {
        self.text.clear();
        for character in text.chars() {
            self.push_char(character);
        }
        self.cursor = self.grid().count_keys() - 1;
    }

    /// Returns the current text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the width and height of the widget, in pixels.
    pub fn size(&self) -> Point {
        Point::new(WIDTH, GRID_TOP + self.grid().count_rows() * KEY_HEIGHT)
    }

    /// Appends the grid's characters to the on-screen keyboard. Call it from [`Cart::keys`](crate::Cart::keys).
    pub fn add_keys(&self, keys: &mut Keys) {
        // Beside a Turkish İ, the key I must not type i.
        let has_dotted_capital = self.grid().iter_characters().any(|character| character == 'İ');
        for character in self.grid().iter_characters() {
            if character.is_lowercase() || character == 'I' && has_dotted_capital {
                keys.add_exact(character, Mark::Plain)
            } else {
                keys.add(character, Mark::Plain)
            }
        }
    }

    fn grid(&self) -> KeyGrid<'_> {
        KeyGrid(self.custom_keys.as_deref().unwrap_or(DEFAULT_KEYS))
    }

    /// Returns the index of the key that `a` presses on `device`.
    fn get_selected_index(&self, device: Device) -> usize {
        let submit_index = self.grid().count_keys() - 1;
        let uses_cursor = self.custom_keys.is_none() || self.is_navigating || device == Device::Pad;
        if uses_cursor { self.cursor.min(submit_index) } else { submit_index }
    }

    /// Processes this tick's input. `corner` is the widget's top left position on the screen.
    pub fn update(&mut self, ctx: &mut Context, corner: Point) -> Option<Entered> {
        self.rejection_timer.tick();
        let device = ctx.input().prefs().device;
        let submit_index = self.grid().count_keys() - 1;
        for index in 0..ctx.typed().len() {
            self.insert_char(ctx.typed()[index], ctx);
            self.cursor = submit_index;
            self.is_navigating = false;
        }
        let pointer = ctx.pointer();
        let grid_corner = corner + Point::new(0, GRID_TOP);
        if pointer.clicked
            && let Some(index) =
                (0..=submit_index).find(|&index| self.grid().get_key_area(grid_corner, index).contains(pointer.at))
        {
            // Touch input needs no cursor, so select the submit key: the on-screen `a` button then submits.
            self.cursor = if device == Device::Touch && !self.has_touch_cursor { submit_index } else { index };
            self.is_navigating = false;
            return self.press_key(self.grid().get_key(index), ctx);
        }
        ctx.input().menu_presses().into_iter().find_map(|button| match button {
            Button::A => self.press_key(self.grid().get_key(self.get_selected_index(device)), ctx),
            Button::B if self.text.is_empty() => {
                ctx.play(&BACK);
                Some(Entered::Cancelled)
            }
            Button::B => self.press_key(ERASE, ctx),
            Button::X => self.press_key(DONE, ctx),
            _ => {
                self.cursor = self.grid().find_neighbor(self.get_selected_index(device), button.direction()?);
                self.is_navigating = true;
                ctx.play(&MOVE);
                None
            }
        })
    }

    fn press_key(&mut self, key: char, ctx: &mut Context) -> Option<Entered> {
        match key {
            DONE if self.text.trim().is_empty() => ctx.play(&REFUSE),
            DONE => {
                ctx.play(&CONFIRM);
                return Some(Entered::Text(self.text.trim().into()));
            }
            ERASE => ctx.play(if self.text.pop().is_some() { &BACK } else { &REFUSE }),
            character => self.insert_char(character, ctx),
        }
        None
    }

    /// The default grid's repertoire is fixed, because replays contain the characters that it rejected.
    fn get_repertoire(&self) -> Repertoire {
        if self.custom_keys.is_some() { Repertoire::Full } else { Repertoire::European }
    }

    /// Returns whether the field's options and the font permit `character`.
    fn accepts_char(&self, character: char) -> bool {
        if !character.is_ascii() && self.is_ascii_only {
            return false;
        }
        let is_on_grid = self.grid().iter_characters().any(|key| key.eq_ignore_ascii_case(&character));
        let is_valid = if self.is_secret { character.is_alphabetic() } else { !character.is_control() };
        is_on_grid || is_valid && Font::Large.has(character) && self.get_repertoire().allows(character)
    }

    /// Appends `character`, or composes it if it is a combining accent. Returns false if it is rejected.
    fn push_char(&mut self, character: char) -> bool {
        let is_accepted = is_combining_accent(character) && !self.is_ascii_only
            || self.accepts_char(character) && self.text.chars().count() < self.max_length;
        if is_accepted {
            self.get_repertoire().push_composed(&mut self.text, character);
        }
        is_accepted
    }

    fn insert_char(&mut self, character: char, ctx: &mut Context) {
        if !self.push_char(character) {
            self.rejection_timer = Timer::new(2 * TICKS_PER_SECOND);
            ctx.play(&REFUSE);
        } else if !is_combining_accent(character) {
            ctx.play(&MOVE);
        }
    }

    /// Draws the text field and the key grid, with the top left at `corner`.
    #[track_caller]
    pub fn draw(&self, screen: &mut Screen, corner: Point) {
        let screen = &mut *screen.open_ui_scope();
        // The widget has one size in every theme, so each part decides for itself whether a theme's font fits it.
        let fit_check = screen.fit_check.take();
        let field = Rect::new(corner.x, corner.y, Self::SIZE.x - 2, BOX_HEIGHT);
        self.draw_field(screen, field);
        if self.rejection_timer.running() {
            self.draw_rejection(screen, field);
        }
        self.draw_keys(screen, corner + Point::new(0, GRID_TOP));
        screen.fit_check = fit_check;
    }

    #[track_caller]
    fn draw_field(&self, screen: &mut Screen, field: Rect) {
        let screen = &mut *screen.open_ui_scope();
        if screen.theme.heading_font.height() > MAX_FIELD_FONT_HEIGHT {
            screen.theme = screen.theme.without_fonts();
        }
        let font = screen.theme.heading_font;
        screen.fill_round_rect(field, 2, Color::INK);
        screen.round_rect(field, 2, Color::STEEL);
        let display_text = std::fmt::from_fn(|formatter| {
            let mask = |character: char| if self.is_secret && character.is_alphabetic() { '*' } else { character };
            self.text.chars().try_for_each(|character| write!(formatter, "{}", mask(character)))
        });
        let width = font.width(&display_text);
        let top = field.centered(0, font.height()).y;
        // Overflowing text is clipped on the left, so that its end stays visible.
        let overflow = (field.center().x + width / 2 + 6 - field.right()).max(0);
        let center_x = field.center().x - overflow;
        screen.with_clip(field.inset(1), |screen| {
            screen.text(&display_text, center_x - width / 2, top, Style::large(Color::WHITE));
        });
        screen.fill_rect(Rect::new(center_x + width / 2 + 3, top - 1, 1, font.height() + 2), Color::GOLD);
    }

    #[track_caller]
    fn draw_rejection(&self, screen: &mut Screen, field: Rect) {
        let reason = if self.text.chars().count() < self.max_length {
            "That character cannot be used"
        } else {
            "That is all that fits"
        };
        let screen = &mut *screen.open_ui_scope();
        if screen.theme.font.height() > Font::Small.height() || screen.theme.font.width(reason) + 8 > field.w {
            screen.theme = screen.theme.without_fonts();
        }
        let tooltip =
            field.centered(screen.theme.font.width(reason) + 8, Font::Small.line_height()).moved(0, field.h / 2 + 1);
        screen.fill_round_rect(tooltip, 2, Color::CRIMSON);
        screen.text(reason, tooltip.x + 4, tooltip.y + 1, Color::WHITE);
    }

    #[track_caller]
    fn draw_keys(&self, screen: &mut Screen, corner: Point) {
        let screen = &mut *screen.open_ui_scope();
        let font = screen.theme.font;
        if font.height() > MAX_KEY_FONT_HEIGHT || font.widest_letter() > self.grid().get_key_area(corner, 0).w - 3 {
            screen.theme = screen.theme.without_fonts();
        }
        let selected_index = self.get_selected_index(screen.prefs().device);
        for (index, key) in self.grid().iter_keys().enumerate() {
            let area = self.grid().get_key_area(corner, index);
            let area = Rect { w: area.w - 2, h: area.h - 2, ..area };
            // On a remote console, the cursor would reveal the letters of masked text.
            let is_selected = index == selected_index && !(self.is_secret && screen.prefs().looking_on);
            let color = match key {
                _ if is_selected => Color::INK,
                DONE => Color::LIME,
                ERASE => Color::CORAL,
                _ => Color::CLOUD,
            };
            screen.fill_round_rect(area, 2, if is_selected { Color::GOLD } else { Color::DUSK });
            screen.text(
                if key == ' ' { '_' } else { key },
                area.center().x,
                area.y + (area.h - screen.theme.font.height()) / 2,
                Style::small(color).centered(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::ContextRuntimeExt;
    use crate::input::Event;
    use crate::{Info, Prefs};

    static INFO: Info = Info::new("entry", "Entry");

    /// Applies `events` and runs one tick of `entry`.
    fn run_tick(entry: &mut TextEntry, ctx: &mut Context, events: &[Event]) -> Option<Entered> {
        for event in events {
            ctx.input_mut().apply_event(event);
        }
        let result = entry.update(ctx, Point::ZERO);
        ctx.end_tick();
        result
    }

    #[test]
    fn ascii_only_rejects_accented_letters_and_combining_accents() {
        let events: Vec<Event> = "ñe\u{301}-1".chars().map(Event::Type).collect();
        for (mut entry, expected) in [
            (TextEntry::new(9), "ñé-1"),
            (TextEntry::new(9).secret(), "ñé-"),
            (TextEntry::new(9).ascii_only(), "e-1"),
            (TextEntry::new(9).secret().ascii_only(), "e-"),
        ] {
            run_tick(&mut entry, &mut Context::new(&INFO, 0), &events);
            assert_eq!(entry.text(), expected);
        }
    }

    #[test]
    fn touch_selects_submit_key_unless_touch_cursor_is_enabled() {
        let touch_b = [
            Event::Prefs(Box::new(Prefs::new(Device::Touch))),
            Event::PointerMove(TextEntry::new(9).grid().get_key_area(Point::new(0, GRID_TOP), 1).center()),
            Event::PointerButton(true),
        ];
        for (mut entry, expected_result, expected_text) in [
            (TextEntry::new(9), Some(Entered::Text("B".into())), "B"),
            (TextEntry::new(9).with_touch_cursor(), None, "BB"),
        ] {
            let mut ctx = Context::new(&INFO, 0);
            run_tick(&mut entry, &mut ctx, &touch_b);
            assert_eq!(run_tick(&mut entry, &mut ctx, &[Event::Press(0, Button::A)]), expected_result);
            assert_eq!(entry.text(), expected_text);
        }
    }

    /// Presses each of `buttons` on `device` in a tick of its own, and returns the last result.
    fn press_buttons(entry: &mut TextEntry, device: Device, buttons: &[Button]) -> Option<Entered> {
        let mut ctx = Context::new(&INFO, 0);
        let mut result = run_tick(entry, &mut ctx, &[Event::Prefs(Box::new(Prefs::new(device)))]);
        for &button in buttons {
            result = run_tick(entry, &mut ctx, &[Event::Press(0, button), Event::Release(0, button)]);
        }
        result
    }

    #[test]
    fn only_custom_keys_accept_vietnamese_letters() {
        let events: Vec<Event> = "ơe\u{323}\u{302}".chars().map(Event::Type).collect();
        for (mut entry, expected) in [(TextEntry::new(9), "ê"), (TextEntry::new(9).with_keys("AB"), "ơệ")] {
            run_tick(&mut entry, &mut Context::new(&INFO, 0), &events);
            assert_eq!(entry.text(), expected);
        }
    }

    #[test]
    fn button_a_types_no_letter_on_custom_keys_without_navigation() {
        for (device, expected) in [(Device::Keyboard, ""), (Device::Touch, ""), (Device::Pad, "A")] {
            let mut entry = TextEntry::new(9).with_keys(TextEntry::NAME_KEYS);
            press_buttons(&mut entry, device, &[Button::A]);
            assert_eq!(entry.text(), expected, "{device:?}");
        }
        let mut default_entry = TextEntry::new(9);
        press_buttons(&mut default_entry, Device::Keyboard, &[Button::A]);
        assert_eq!(default_entry.text(), "A");
    }

    #[test]
    fn cursor_wraps_within_a_short_last_row() {
        use Button::{A, Down, Left, Right, Up};
        let mut entry = TextEntry::new(9).with_keys("0123456789XY");
        let result =
            press_buttons(&mut entry, Device::Pad, &[Left, A, Down, Right, A, Right, Up, A, Up, Left, Left, A]);
        assert_eq!(result, Some(Entered::Text("9X1".into())));
    }

    #[test]
    fn name_keys_have_digits_and_the_letters_of_the_sample() {
        for (sample, expected) in [
            ("", TextEntry::NAME_KEYS),
            ("niño, Größe, 語", "ABCDEFGHIJKLMNOPQRSTUVWXYZÑÖß0123456789- "),
            ("кот", "КОТABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- "),
            ("àáâãèéêì", "ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÂÃÈÉ0123456789- ÊÌ"),
        ] {
            assert_eq!(TextEntry::new(9).with_name_keys(sample).grid().iter_characters().collect::<String>(), expected);
        }
    }

    #[test]
    fn starting_text_is_filtered_and_can_be_edited() {
        let mut entry = TextEntry::new(6).with_keys(TextEntry::NAME_KEYS).with_text("Week\n 12");
        assert_eq!(entry.text(), "Week 1");
        let result = press_buttons(&mut entry, Device::Pad, &[Button::B, Button::A]);
        assert_eq!(result, Some(Entered::Text("Week".into())));
    }
}
