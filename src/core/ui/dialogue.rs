//! A dialogue box: text that is typed out one page at a time, and then optional choices.

use std::fmt::Display;

use super::theme::compute_descent;
use super::{ActiveTheme, CONFIRM, Choice, MOVE, Menu, Row, TYPE, draw_padded_panel, draw_symbol};
use crate::context::ContextRuntimeExt;
use crate::snapshot::fields::clamp_integer;
use crate::text::accents::compose_text;
use crate::{
    Button, Color, Context, Font, HEIGHT, Point, Rect, SCREEN, Screen, Sprite, Style, TICKS_PER_SECOND, WIDTH,
};

/// The distance from the edge of a panel to its content, in pixels.
const PADDING: i32 = 8;
/// The width that is reserved beside the text for the arrow that asks for a press.
const ARROW_WIDTH: i32 = 8;
/// The distance between the box and the panel of choices.
const CHOICES_GAP: i32 = 2;
const DEFAULT_SPEED: i32 = 40;
/// The speed at which any page is complete on its first tick, in characters per second.
const MAX_SPEED: i32 = 1 << 20;
/// The pause after a sentence, as a number of characters.
const SENTENCE_PAUSE: i32 = 8;
/// The shortest interval between two typing sounds.
const SOUND_PERIOD_TICKS: u32 = 4;

/// How a [`Dialogue`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Reply {
    /// The player dismissed the last page of a dialogue without choices.
    Closed,
    /// The player selected the choice with this index.
    Pick(usize),
}

/// A box of text that is typed out, with an optional speaker, portrait and choices.
///
/// `a`, `b` or a click completes the page that is being typed, and then turns it.
///
/// ```
/// # use oxcade_core::prelude::*; static INFO: Info = Info::new("a", "A"); let mut ctx = Context::new(&INFO, 0);
/// let mut dialogue = ui::Dialogue::new("The bridge is out. Will you mend it?").speaker("Ada").choices(["Yes", "No"]);
/// assert_eq!(dialogue.update(&mut ctx, ui::Dialogue::AREA), None);
/// assert!(dialogue.is_typing());
/// ```
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Dialogue {
    text: String,
    speaker: String,
    portrait: Option<&'static Sprite>,
    choices: Vec<String>,
    seat: Option<usize>,
    /// Characters per second.
    #[serde(deserialize_with = "clamp_integer::<_, _, 1, { MAX_SPEED as i64 }>")]
    speed: i32,
    /// The byte offset in `text` of the current page.
    page_start: usize,
    /// The number of bytes of the page that are visible.
    typed_length: usize,
    is_page_complete: bool,
    /// The progress towards the next character, which costs `TICKS_PER_SECOND`.
    #[serde(deserialize_with = "clamp_integer::<_, _, { -MAX_SPEED as i64 }, { MAX_SPEED as i64 }>")]
    progress: i32,
    ticks_until_sound: u32,
    has_started: bool,
    menu: Menu,
}

/// The positions of a dialogue's parts, for one area and one theme.
struct Layout {
    font: Font,
    /// The cap line of the speaker's name.
    speaker_y: i32,
    text_area: Rect,
    line_pitch: i32,
    line_count: usize,
}

/// The part of a dialogue's text that the box shows.
struct TextPage<'a> {
    text: &'a str,
    /// The byte offset of the next page in the dialogue's text.
    next_start: Option<usize>,
}

impl Layout {
    fn wrap_text<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        Style::new(self.font, Color::WHITE).wrap(self.text_area.w).lines(text).take(self.line_count)
    }
}

/// Returns the byte offset of `part`, which is a slice of `text`.
fn get_offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

impl Dialogue {
    /// An area along the bottom of the screen, which holds a name and three lines of the small font.
    pub const AREA: Rect = Rect::new(8, HEIGHT - 64, WIDTH - 16, 58);

    /// Creates a dialogue that types out `text`. A newline starts a line, and a blank line starts a page.
    pub fn new(text: impl Display) -> Self {
        let text = text.to_string();
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').trim().lines().map(str::trim).collect();
        Self {
            text: compose_text(&lines.join("\n")).into_owned(),
            speaker: String::new(),
            portrait: None,
            choices: Vec::new(),
            seat: None,
            speed: DEFAULT_SPEED,
            page_start: 0,
            typed_length: 0,
            is_page_complete: false,
            progress: 0,
            ticks_until_sound: 0,
            has_started: false,
            menu: Menu::default(),
        }
    }

    /// Shows `name` above the text.
    #[must_use]
    pub fn speaker(self, name: impl Display) -> Self {
        Self { speaker: name.to_string(), ..self }
    }

    /// Shows `sprite` to the left of the text. One that is taller than the box extends above it.
    #[must_use]
    pub fn portrait(self, sprite: &'static Sprite) -> Self {
        Self { portrait: Some(sprite), ..self }
    }

    /// Offers `choices` once the last page is complete. `b` moves the cursor to the last one.
    #[must_use]
    pub fn choices(self, choices: impl IntoIterator<Item = impl Display>) -> Self {
        Self { choices: choices.into_iter().map(|choice| choice.to_string()).collect(), ..self }
    }

    /// Sets the typing speed in `characters_per_second`, at least 1. The default is 40.
    #[must_use]
    pub fn speed(self, characters_per_second: i32) -> Self {
        Self { speed: characters_per_second.clamp(1, MAX_SPEED), ..self }
    }

    /// In a network match, accepts input only from the console that plays `seat`, until that seat is vacant.
    #[must_use]
    pub fn for_seat(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// Returns whether the current page is still being typed.
    pub fn is_typing(&self) -> bool {
        !self.is_page_complete
    }

    /// Types for one tick and processes its input. `area` is the box, as for [`Dialogue::draw`].
    ///
    /// The first call ignores input, so that the press that opened the dialogue does not also skip its first page.
    pub fn update(&mut self, ctx: &mut Context, area: Rect) -> Option<Reply> {
        self.seat = self.seat.filter(|&seat| ctx.is_seat_occupied(seat));
        match self.seat {
            Some(seat) => ctx.with_seat(seat, |ctx| self.advance_tick(ctx, area)),
            None => self.advance_tick(ctx, area),
        }
    }

    fn advance_tick(&mut self, ctx: &mut Context, area: Rect) -> Option<Reply> {
        let theme = ctx.get_theme();
        let page = self.find_page(&self.compute_layout(theme, area));
        let (page_length, next_start) = (page.text.len(), page.next_start);
        let input = ctx.input();
        let is_pressed = input.pressed(Button::A) || input.pressed(Button::B) || input.pointer().clicked;
        let is_pressed = std::mem::replace(&mut self.has_started, true) && is_pressed;
        if !self.is_page_complete {
            if is_pressed {
                self.typed_length = page_length;
            } else {
                self.type_characters(ctx, page_length);
            }
            self.is_page_complete = self.typed_length >= page_length;
            return None;
        }
        match next_start {
            None if !self.choices.is_empty() => return self.update_choices(ctx, self.locate_choices(theme, area)),
            _ if !is_pressed => {}
            Some(start) => {
                self.page_start = start;
                self.typed_length = 0;
                self.is_page_complete = false;
                self.progress = 0;
                ctx.play(&MOVE);
            }
            None => {
                ctx.play(&CONFIRM);
                return Some(Reply::Closed);
            }
        }
        None
    }

    /// Reveals the characters that are due on this tick, in a page of `page_length` bytes.
    fn type_characters(&mut self, ctx: &mut Context, page_length: usize) {
        self.progress += self.speed;
        self.ticks_until_sound = self.ticks_until_sound.saturating_sub(1);
        let page = self.text.get(self.page_start..).and_then(|rest| rest.get(self.typed_length..page_length));
        let mut characters = page.unwrap_or_default().chars();
        while self.progress >= TICKS_PER_SECOND
            && let Some(character) = characters.next()
        {
            let ends_sentence =
                matches!(character, '.' | '!' | '?' | '…') && characters.as_str().starts_with([' ', '\n']);
            self.progress -= TICKS_PER_SECOND * if ends_sentence { 1 + SENTENCE_PAUSE } else { 1 };
            if self.ticks_until_sound == 0 && !character.is_whitespace() {
                self.ticks_until_sound = SOUND_PERIOD_TICKS;
                ctx.play(&TYPE);
            }
        }
        self.typed_length = page_length - characters.as_str().len();
    }

    fn update_choices(&mut self, ctx: &mut Context, panel: Rect) -> Option<Reply> {
        let rows: Vec<Row> = self.choices.iter().map(|choice| Row::action(choice)).collect();
        match self.menu.update(ctx, panel.inset(PADDING), &rows)? {
            Choice::Pick(index) => return Some(Reply::Pick(index)),
            _ => self.menu.cursor = rows.len() - 1,
        }
        None
    }

    fn compute_layout(&self, theme: ActiveTheme, area: Rect) -> Layout {
        let font = theme.font;
        let glyph_height = font.height() + compute_descent(font);
        let line_pitch = font.line_height().clamp(glyph_height + 1, glyph_height + 3);
        let portrait_width = self.portrait.map_or(0, |sprite| sprite.size().x + PADDING);
        let content = area.inset(PADDING).split_left(portrait_width).1;
        let text_area = content.split_top(if self.speaker.is_empty() { 0 } else { line_pitch + 2 }).1;
        // The descenders of the last line may extend into the padding.
        let line_count = 1 + (text_area.h - font.height()).max(0) / line_pitch;
        let text_area = Rect { w: text_area.w - ARROW_WIDTH, ..text_area };
        Layout { font, speaker_y: content.y, text_area, line_pitch, line_count: line_count as usize }
    }

    fn find_page(&self, layout: &Layout) -> TextPage<'_> {
        let rest = self.text.get(self.page_start..).unwrap_or_default();
        let lines = layout.wrap_text(rest).take_while(|line| !line.is_empty());
        let length = lines.last().map_or(0, |line| get_offset(rest, line) + line.len());
        let remainder = rest[length..].trim_start();
        TextPage {
            text: &rest[..length],
            next_start: (!remainder.is_empty()).then(|| self.text.len() - remainder.len()),
        }
    }

    /// Returns the panel of choices. It is right-aligned with `area`, on the side that has more room.
    fn locate_choices(&self, theme: ActiveTheme, area: Rect) -> Rect {
        let widest = self.choices.iter().map(|choice| theme.font.width(choice)).max().unwrap_or(0);
        let width = (widest.min(WIDTH) + 4 * PADDING).min(WIDTH);
        let (room_above, room_below) = (area.y, HEIGHT.saturating_sub(area.bottom()));
        let room = room_above.max(room_below).clamp(0, HEIGHT) - CHOICES_GAP - 2 * PADDING;
        let row_count = self.choices.len().min((room / theme.row_height()).max(1) as usize);
        let height = row_count as i32 * theme.row_height() + 2 * PADDING;
        let offset_y =
            if room_above >= room_below { -height - CHOICES_GAP } else { area.h.saturating_add(CHOICES_GAP) };
        Rect::new(area.right(), area.y, width, height).moved(-width, offset_y).kept_inside(SCREEN)
    }

    /// Draws the box in `area`, such as [`Dialogue::AREA`], and the choices above or below it.
    #[track_caller]
    pub fn draw(&self, screen: &mut Screen, area: Rect) {
        let theme = screen.theme;
        let layout = self.compute_layout(theme, area);
        let page = self.find_page(&layout);
        draw_padded_panel(screen, area, PADDING);
        if let Some(sprite) = self.portrait {
            let Point { x: width, y: height } = sprite.size();
            let top = area.centered(width, height).y.min(area.bottom().saturating_sub(PADDING / 2 + height));
            screen.sprite(sprite, area.inset(PADDING).x, top);
        }
        let screen = &mut *screen.open_ui_scope();
        self.draw_speaker(screen, &layout);
        // The whole page is wrapped, so a word that is being typed is already on its final line.
        for (index, line) in (0..).zip(layout.wrap_text(page.text)) {
            let visible_length = self.typed_length.saturating_sub(get_offset(page.text, line));
            let corner = layout.text_area.moved(0, index * layout.line_pitch);
            screen.text(line.get(..visible_length).unwrap_or(line), corner.x, corner.y, Color::WHITE);
        }
        if !self.is_page_complete {
            return;
        }
        if page.next_start.is_some() || self.choices.is_empty() {
            let bounce = if screen.prefs().calm { 0 } else { screen.ticks() / 20 % 2 };
            let content = area.inset(PADDING);
            let y = content.bottom().saturating_add(bounce - Font::Small.height());
            return draw_symbol(screen, '▼', content.right(), y, Style::small(Color::GOLD).right());
        }
        let panel = self.locate_choices(theme, area);
        let fit_choice = |choice: &String| Row::formatted(theme.font.fitted(choice, panel.w - 3 * PADDING));
        draw_padded_panel(screen, panel, PADDING);
        self.menu.draw(screen, panel.inset(PADDING), &self.choices.iter().map(fit_choice).collect::<Vec<_>>());
    }

    /// Draws the speaker's name and, on the other consoles of a match, whose input the dialogue waits for.
    #[track_caller]
    fn draw_speaker(&self, screen: &mut Screen, layout: &Layout) {
        let Layout { font, speaker_y, text_area, .. } = *layout;
        if self.speaker.is_empty() {
            return;
        }
        screen.text(font.fitted(&self.speaker, text_area.w), text_area.x, speaker_y, Color::GOLD);
        if let Some(seat) = self.seat.filter(|&seat| !screen.is_local_seat(seat)) {
            let name = screen.seat_name(seat);
            if font.width(format_args!("{}  to {name}", self.speaker)) <= text_area.w {
                screen.text(format_args!("to {name}"), text_area.right(), speaker_y, Style::small(Color::MIST).right());
            }
        }
    }
}
