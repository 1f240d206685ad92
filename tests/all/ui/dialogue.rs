//! The dialogue box.

use oxcade::prelude::*;
use oxcade::ui::{Dialogue, Reply};
use oxcade_core::runtime_api::{ContextRuntimeExt, Event, ScreenRuntimeExt, SeatMap, TraceDetail};

use super::themes::{create_forest_theme, create_parchment_theme};
use super::widgets::create_context_and_screen;
use crate::support::assert_golden;

const LONG_TEXT: &str = "The ferry has not run since the storm. Its rope lies at the bottom of the river, and the only \
    smith who could forge a new chain left for the mountains. Señora Ibáñez says that he took the northern road, but \
    nobody who followed him has come back.";

static FACE: Sprite = Sprite::art(
    "
    ..uuuuuuuu..
    .uuuuuuuuuu.
    uubbbbbbbbuu
    ubb0bbbb0bbu
    ubb0bbbb0bbu
    .bbbbbbbbbb.
    .bbb8888bbb.
    ..bbbbbbbb..
    ....bbbb....
    .mmmmmmmmmm.
    mmmmmmmmmmmm
    mmmmmmmmmmmm",
);

/// A dialogue with the context and the screen of a cart.
struct Fixture {
    dialogue: Dialogue,
    ctx: Context,
    screen: Screen,
}

impl Fixture {
    /// Opens `dialogue` in `theme`, and runs its first tick.
    fn new(dialogue: Dialogue, theme: ui::Theme) -> Self {
        let (ctx, screen) = create_context_and_screen(theme);
        let mut fixture = Self { dialogue, ctx, screen };
        fixture.run_tick(&[]);
        fixture
    }

    fn run_tick(&mut self, events: &[Event]) -> Option<Reply> {
        for event in events {
            self.ctx.input_mut().apply_event(event);
        }
        let reply = self.dialogue.update(&mut self.ctx, Dialogue::AREA);
        self.ctx.end_tick();
        reply
    }

    fn tap(&mut self, pad: u8, button: Button) -> Option<Reply> {
        self.run_tick(&[Event::Press(pad, button), Event::Release(pad, button)])
    }

    fn click(&mut self, point: Point) -> Option<Reply> {
        self.run_tick(&[Event::PointerMove(point), Event::PointerButton(true), Event::PointerButton(false)])
    }

    fn draw(&mut self) -> &Screen {
        self.screen.clear(Color::FOREST);
        self.dialogue.draw(&mut self.screen, Dialogue::AREA);
        &self.screen
    }

    /// Returns each text on screen that is not an arrow, with its pixels.
    fn trace_text(&mut self) -> Vec<(String, Vec<Point>)> {
        let calls = self.screen.trace_calls(TraceDetail::Full, |screen| self.dialogue.draw(screen, Dialogue::AREA));
        let to_point = |&(index, _): &(u16, Color)| Point::new(i32::from(index) % WIDTH, i32::from(index) / WIDTH);
        let texts = calls.into_iter().filter(|call| call.name == "text").map(|call| {
            (call.arguments[0].1.trim_matches('"').to_owned(), call.written_pixels.iter().map(to_point).collect())
        });
        texts.filter(|(text, _)| !["▲", "▼"].contains(&text.as_str())).collect()
    }

    /// Completes and turns every page, and returns their texts. Asserts that each stays within the box.
    fn read_pages(&mut self) -> Vec<String> {
        let mut pages = Vec::new();
        loop {
            if self.dialogue.is_typing() {
                assert_eq!(self.tap(0, Button::A), None);
            }
            let (lines, points): (Vec<_>, Vec<_>) = self.trace_text().into_iter().unzip();
            assert!(points.concat().iter().all(|&point| Dialogue::AREA.inset(3).contains(point)), "{lines:?}");
            pages.push(lines.join(" "));
            if self.tap(0, Button::A) == Some(Reply::Closed) {
                return pages;
            }
        }
    }
}

#[test]
fn pages_show_all_of_a_long_text_in_any_font() {
    for theme in [ui::Theme::new(), create_parchment_theme(), create_forest_theme(), ui::Theme::new().font(Font::Large)]
    {
        let text = [LONG_TEXT; 2].join(" ");
        let pages = Fixture::new(Dialogue::new(&text).portrait(&FACE), theme).read_pages();
        assert!(pages.len() > 1);
        assert_eq!(pages.join(" "), text);
    }
    let word = "W".repeat(400);
    assert_eq!(Fixture::new(Dialogue::new(&word), ui::Theme::new()).read_pages().concat().replace(' ', ""), word);
}

#[test]
fn blank_line_starts_a_page_with_any_line_ending() {
    for (text, expected) in [
        ("One\ntwo\n\nThree", &["One two", "Three"][..]),
        ("\u{feff}One\r\n  two \r\n \r\n\r\nThree\r\n", &["One two", "Three"]),
        ("1\n2\n3\n4\n\n5", &["1 2 3 4", "5"]),
        ("", &[""]),
    ] {
        assert_eq!(Fixture::new(Dialogue::new(text), ui::Theme::new()).read_pages(), expected);
    }
}

#[test]
fn typed_pixels_never_move() {
    let mut fixture = Fixture::new(Dialogue::new(LONG_TEXT).speed(180), create_parchment_theme());
    let mut previous_points = Vec::new();
    let mut tick_count = 0;
    while fixture.dialogue.is_typing() {
        let screen = fixture.draw();
        let is_text = |point: &Point| screen.get_pixel(point.x, point.y) == Some(Color::BARK);
        assert!(previous_points.iter().all(is_text));
        previous_points = Dialogue::AREA.inset(4).points().filter(is_text).collect();
        fixture.run_tick(&[]);
        tick_count += 1;
    }
    assert!(tick_count > 30 && previous_points.len() > 1000);
}

#[test]
fn typing_follows_the_speed_pauses_after_a_sentence_and_plays_a_sound() {
    for (text, expected_ticks) in [("Hi, there", 18), ("Hi. There", 34)] {
        let mut fixture = Fixture::new(Dialogue::new(text).speed(30), ui::Theme::new());
        let mut has_sounded = false;
        while fixture.dialogue.is_typing() {
            fixture.run_tick(&[]);
            has_sounded |= fixture.ctx.get_audio_frame().chip.iter().any(|voice| voice.volume > 0);
        }
        assert_eq!((fixture.ctx.ticks(), has_sounded), (expected_ticks, true));
    }
}

#[test]
fn press_that_opens_the_dialogue_is_ignored() {
    let mut fixture = Fixture::new(Dialogue::new(""), ui::Theme::new());
    fixture.dialogue = Dialogue::new("Hello there");
    fixture.tap(0, Button::A);
    assert!(fixture.dialogue.is_typing());
}

#[test]
fn choices_respond_to_buttons_and_clicks_once_the_text_is_complete() {
    let open = || Fixture::new(Dialogue::new("Cross?").choices(["Yes", "Later", "No"]), create_forest_theme());
    for (buttons, expected_index) in [(&[][..], 0), (&[Button::Down], 1), (&[Button::B], 2)] {
        let mut fixture = open();
        assert_eq!(fixture.tap(1, Button::A), None);
        for &button in buttons {
            assert_eq!(fixture.tap(1, button), None);
        }
        assert_eq!(fixture.tap(1, Button::A), Some(Reply::Pick(expected_index)));
    }
    let mut fixture = open();
    assert_eq!([fixture.click(Point::ZERO), fixture.click(Point::ZERO)], [None; 2]);
    let texts = fixture.trace_text();
    assert_eq!(texts.len(), 4);
    for (index, (_, points)) in texts[1..].iter().enumerate() {
        assert_eq!(fixture.click(points[0]), Some(Reply::Pick(index)));
    }
}

#[test]
fn many_long_choices_scroll_and_stay_on_screen() {
    let choices = (0..40).map(|index| format!("{index} {LONG_TEXT}"));
    let mut fixture = Fixture::new(Dialogue::new("").choices(choices), ui::Theme::new());
    fixture.tap(0, Button::Up);
    assert!(fixture.trace_text().iter().flat_map(|text| &text.1).all(|&point| SCREEN.inset(4).contains(point)));
    assert_eq!(fixture.tap(0, Button::A), Some(Reply::Pick(39)));
}

#[test]
fn only_its_seat_operates_a_dialogue_until_the_seat_is_vacant() {
    for (seats, expected) in [([1, 2, 0, 0], None), ([1, 0, 0, 0], Some(Reply::Closed))] {
        let mut fixture = Fixture::new(Dialogue::new("").for_seat(1), ui::Theme::new());
        fixture.run_tick(&[Event::SetSeats(Some(SeatMap(seats)))]);
        assert_eq!([fixture.tap(0, Button::A), fixture.click(Point::ZERO)], [expected; 2]);
        assert_eq!(fixture.tap(1, Button::A), Some(Reply::Closed));
    }
}

#[test]
fn serialized_dialogue_resumes_in_mid_sentence() {
    let open = |dialogue| Fixture::new(dialogue, create_parchment_theme());
    let mut original = open(Dialogue::new(LONG_TEXT).speaker("Ada").portrait(&FACE).choices(["Yes", "No"]));
    original.tap(0, Button::A);
    original.tap(0, Button::A);
    for _ in 0..20 {
        original.run_tick(&[]);
    }
    let mut restored = open(serde_json::from_str(&serde_json::to_string(&original.dialogue).unwrap()).unwrap());
    original.run_tick(&[]);
    for _ in 0..20 {
        assert!(restored.dialogue.is_typing());
        assert_eq!(restored.draw().hash(), original.draw().hash());
        restored.run_tick(&[]);
        original.run_tick(&[]);
    }
}

#[test]
fn edited_offsets_do_not_panic() {
    for (page_start, typed_length) in [(1, 0), (0, 1), (u32::MAX, u32::MAX)] {
        let mut value = serde_json::to_value(Dialogue::new("ééé")).unwrap();
        value["page_start"] = page_start.into();
        value["typed_length"] = typed_length.into();
        let mut fixture = Fixture::new(serde_json::from_value(value).unwrap(), ui::Theme::new());
        assert_eq!(fixture.read_pages().len(), 1);
    }
}

#[test]
fn dialogue_matches_goldens() {
    for (name, theme) in [("plain", ui::Theme::new()), ("parchment", create_parchment_theme())] {
        let dialogue =
            Dialogue::new("Señora Ibáñez says that the smith took the northern road. Will you follow him? Ⓐ");
        let mut fixture =
            Fixture::new(dialogue.speaker("Ferryman").portrait(&FACE).choices(["At once", "Not now"]), theme);
        fixture.tap(0, Button::A);
        assert_golden(&format!("themes/{name}-dialogue"), fixture.draw());
    }
}
