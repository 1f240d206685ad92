//! A tour of the cart API: `cargo run --example tour`.
//!
//! Left and right change the page. Each page is a function or type in a module of this directory, written to be
//! copied. Most pages are a grid of cards, and each card is drawn with (0, 0) at its centre.

mod cards;
mod colors;
mod helpers;
mod input;
mod map;
mod motion;
mod random;
mod scopes;
mod shapes;
mod sound;
mod sprites;
mod storage;
mod text;

use std::rc::Rc;

use cards::PAGE_AREA;
use oxcade::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Colors,
    Fonts,
    Shapes,
    Text,
    Sprites,
    Map,
    Scopes,
    Palettes,
    Helpers,
    Sounds,
    Motion,
    Effects,
    Random,
    Input,
    Storage,
}

/// Each page with its title, and the prompt for button A if it has an action.
const PAGES: [(Page, &str, Option<&str>); 15] = [
    (Page::Colors, "Colours", None),
    (Page::Fonts, "Fonts", None),
    (Page::Shapes, "Shapes", None),
    (Page::Text, "Text", None),
    (Page::Sprites, "Sprites", None),
    (Page::Map, "Tile maps", Some("Jump")),
    (Page::Scopes, "Scopes", None),
    (Page::Palettes, "Palettes", Some("Fade")),
    (Page::Helpers, "Helpers", Some("Roll")),
    (Page::Sounds, "Sound", Some("Play")),
    (Page::Motion, "Motion", None),
    (Page::Effects, "Effects", None),
    (Page::Random, "Chance and layout", Some("Deal")),
    (Page::Input, "Input", Some("Type a name")),
    (Page::Storage, "Options and scores", Some("Choose")),
];

/// The cart. All mutable state is in these fields, because `draw` takes `&self`.
#[derive(Clone)]
pub struct Tour {
    page_index: usize,
    /// Ticks since the page changed. Most animations are a function of this value.
    page_ticks: i32,
    map_page: map::MapPage,
    /// Large constant data is in an `Rc`, so that snapshots share it.
    background: Rc<Screen>,
    fade_timer: Timer,
    slide_timer: Timer,
    dice: [i32; 3],
    sound_page: sound::SoundPage,
    motion_page: motion::MotionPage,
    random_page: random::RandomPage,
    input_page: input::InputPage,
    storage_page: storage::StoragePage,
}

impl Cart for Tour {
    const INFO: Info = Info::new("tour", "Tour")
        .about("Every call, on show")
        .help("Each page shows some of the calls that a cart can make. Its code is in examples/tour.")
        .controls(&[(Hint::Move, "Turn the page"), (Hint::A, "Try what is on it")])
        .options(storage::OPTIONS);

    fn new(ctx: &mut Context) -> Self {
        // A cart can own an offscreen `Screen`, draw to it once, and copy from it in `draw`.
        let mut background = Screen::new();
        map::draw_landscape(&mut background);
        Self {
            page_index: 0,
            page_ticks: 0,
            map_page: map::MapPage::new(),
            background: Rc::new(background),
            fade_timer: Timer::default(),
            slide_timer: Timer::new(90),
            dice: [3, 5, 2],
            sound_page: sound::SoundPage::default(),
            motion_page: motion::MotionPage::new(),
            random_page: random::RandomPage::new(&mut Rng::new(3)),
            input_page: input::InputPage::default(),
            storage_page: storage::StoragePage::new(ctx),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        // Every animation period divides one hour, so wrapping there is seamless and prevents overflow.
        self.page_ticks = (self.page_ticks + 1) % (3600 * TICKS_PER_SECOND);
        let pointer = ctx.pointer();
        let is_clicked = |area: Rect| pointer.clicked && area.contains(pointer.at);
        let is_activated = ctx.pad(0).pressed(Button::A) || is_clicked(PAGE_AREA);
        match PAGES[self.page_index].0 {
            Page::Map => self.map_page.update(is_activated, ctx),
            Page::Palettes if is_activated && !self.fade_timer.running() => self.fade_timer = Timer::new(120),
            Page::Helpers if is_activated => self.dice = [(); 3].map(|()| ctx.rng().range(1..=6)),
            Page::Sounds => self.sound_page.update(ctx),
            Page::Motion => self.motion_page.update(ctx),
            Page::Random if is_activated => self.random_page = random::RandomPage::new(ctx.rng()),
            Page::Input => self.input_page.update(is_activated, ctx),
            Page::Storage => self.storage_page.update(ctx),
            _ => {}
        }
        self.fade_timer.tick();
        self.slide_timer.repeat();

        // `presses` yields every press in order, so two presses in one tick advance two pages.
        let pad_delta: i32 = ctx.pad(0).presses().filter_map(Button::direction).map(|step| step.x).sum();
        let is_option_selected = PAGES[self.page_index].0 == Page::Storage && self.storage_page.is_option_selected();
        let page_delta = if is_option_selected { 0 } else { pad_delta } + i32::from(is_clicked(NEXT_BUTTON))
            - i32::from(is_clicked(PREVIOUS_BUTTON));
        if page_delta != 0 && !self.typing() {
            self.page_index = (self.page_index as i32 + page_delta).rem_euclid(PAGES.len() as i32) as usize;
            self.page_ticks = 0;
            ctx.play(&ui::MOVE);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let (page, title, action) = PAGES[self.page_index];
        screen.clear(Color::INK);
        screen.text(title, PAGE_AREA.x + 2, 5, Style::large(Color::GOLD).shadow(Color::WINE));
        let centered = Style::small(Color::MIST).centered();
        screen.text(
            format_args!("{} / {}", self.page_index + 1, PAGES.len()),
            (PREVIOUS_BUTTON.right() + NEXT_BUTTON.x) / 2,
            7,
            centered,
        );
        screen.text('◀', PREVIOUS_BUTTON.center().x, 7, centered.color(Color::GOLD));
        screen.text('▶', NEXT_BUTTON.center().x, 7, centered.color(Color::GOLD));
        let prompts = [(Hint::Move, "Turn the page"), (Hint::A, action.unwrap_or_default())];
        ui::prompts(screen, WIDTH / 2, 169, &prompts[..1 + usize::from(action.is_some())]);

        match page {
            Page::Colors => colors::draw_colors_page(screen),
            Page::Fonts => text::draw_fonts_page(screen),
            Page::Shapes => shapes::draw_shapes_page(screen, self.page_ticks),
            Page::Text => text::draw_text_page(screen, self.page_ticks),
            Page::Sprites => sprites::draw_sprites_page(screen, self.page_ticks),
            Page::Map => self.map_page.draw(screen),
            Page::Scopes => scopes::draw_scopes_page(screen, self.page_ticks, &self.background),
            Page::Palettes => colors::draw_palettes_page(screen, self.fade_timer),
            Page::Helpers => helpers::draw_helpers_page(screen, self.page_ticks, self.slide_timer, self.dice),
            Page::Sounds => self.sound_page.draw(screen),
            Page::Motion => self.motion_page.draw(screen, self.page_ticks),
            Page::Effects => scopes::draw_effects_page(screen, &self.background),
            Page::Random => self.random_page.draw(screen),
            Page::Input => self.input_page.draw(screen),
            Page::Storage => self.storage_page.draw(screen),
        }
    }

    fn draw_cover(&self, screen: &mut Screen) {
        screen.copy(&self.background, COVER.moved(48, 36), 0, 0);
    }

    fn typing(&self) -> bool {
        self.input_page.is_typing()
    }

    fn state(&self, state: &mut State) {
        state.add("page", PAGES[self.page_index].1);
        state.add("coins", self.map_page.coins);
    }
}

/// The pointer targets for changing the page.
const NEXT_BUTTON: Rect = Rect::new(WIDTH - 20, 0, 20, PAGE_AREA.y);
const PREVIOUS_BUTTON: Rect = NEXT_BUTTON.moved(-50, 0);

fn main() -> ExitCode {
    oxcade::run::<Tour>()
}
