//! The picker: a row of cards, each with a live preview of its cart.

use arrayvec::ArrayVec;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::BootConfig;

use oxcade_runtime::{CartRun, Day};

use super::daily::DailyPage;
use super::players::{PlayersPage, draw_player_name};
use super::scores::ScoresPage;
use super::{MainMenu, PROMPTS_Y, PageAction, Services, truncate_text};
use crate::command::Command;
use crate::logo::LOGO;
use crate::trial::{inspect_cart, run_trial};

const BAR: Rect = Rect::new(0, 0, WIDTH, 23);
const MENU_BUTTON: Rect = Rect::new(WIDTH - 24, 0, 24, BAR.h);
const PLAYER_BUTTON: Rect = Rect::new(WIDTH / 2, 0, WIDTH / 2 - MENU_BUTTON.w, BAR.h);
/// The area of a card: the framed preview and the label below it.
const CARD: Rect = Rect::new(0, BAR.h + 9, COVER.w + 4, COVER.h + 38);
const CARD_PITCH: i32 = CARD.w + 8;
const VISIBLE_CARD_COUNT: usize = 2;

static START_SOUND: Sound = Sound::new("step=3 duty=25 vol=9 decay=14 c5 e5 g5 c6*4");

#[derive(Default)]
pub(crate) struct Picker {
    /// A run of each cart, booted on first use. A cart that panicked has `None`.
    previews: Vec<Option<CartRun>>,
    /// The index of the leftmost fully visible card.
    first_visible: usize,
}

impl Picker {
    /// Boots the previews, unless that has been done. A console that starts in a cart never needs them.
    fn load_previews(&mut self, services: &Services) {
        if self.previews.is_empty() {
            let boot_preview = |&cart| inspect_cart(cart, &BootConfig::default(), |run| run).ok();
            self.previews = services.carts.iter().map(boot_preview).collect();
            self.first_visible = (services.selected + 1).saturating_sub(VISIBLE_CARD_COUNT);
        }
    }

    pub(crate) fn update(&mut self, services: &mut Services) -> PageAction {
        self.load_previews(services);
        let previous = services.selected;
        let action = self.handle_input(services);
        match action {
            PageAction::Run(_) => services.ctx.play(&START_SOUND),
            PageAction::Stay if services.selected == previous => {}
            PageAction::Stay => services.ctx.play(&ui::MOVE),
            _ => services.ctx.play(&ui::CONFIRM),
        }
        self.first_visible =
            self.first_visible.clamp((services.selected + 1).saturating_sub(VISIBLE_CARD_COUNT), services.selected);
        for preview in self.previews.iter_mut().skip(self.first_visible).take(VISIBLE_CARD_COUNT) {
            preview.take_if(|run| call_preview(|| run.tick()).is_err());
        }
        action
    }

    fn handle_input(&self, services: &mut Services) -> PageAction {
        let pointer = services.ctx.pointer();
        let count = self.previews.len();
        if let Some(index) = (0..count).find(|&index| self.get_card_area(index).contains(pointer.at)) {
            let is_visible = self.get_visible_range().contains(&index);
            if pointer.clicked || pointer.moved && is_visible {
                services.selected = index;
            }
            if let Some(today) = get_daily_date(services, index).filter(|_| {
                pointer.clicked && get_today_tab_area(self.get_card_area(index)).inset(-4).contains(pointer.at)
            }) {
                return PageAction::open(DailyPage::new(today));
            }
            if pointer.clicked && is_visible {
                let is_new_game = get_button_areas(self.get_card_area(index))[1].contains(pointer.at);
                return if is_new_game { Command::Start.into() } else { get_default_action(services) };
            }
        }
        if pointer.clicked && MENU_BUTTON.contains(pointer.at) {
            return PageAction::open(MainMenu::for_picker());
        }
        if pointer.clicked && PLAYER_BUTTON.contains(pointer.at) {
            return PageAction::open(PlayersPage::new(services));
        }
        for button in services.ctx.input().menu_presses() {
            match button {
                Button::Up if let Some(today) = get_daily_date(services, services.selected) => {
                    return PageAction::open(DailyPage::new(today));
                }
                Button::Left | Button::Up => services.selected = (services.selected + count - 1) % count,
                Button::Right | Button::Down => services.selected = (services.selected + 1) % count,
                Button::A => return get_default_action(services),
                Button::Y if can_continue(services, services.selected) => return Command::Start.into(),
                Button::X if services.has_scores() => return PageAction::open(ScoresPage::new(services)),
                _ => {}
            }
        }
        PageAction::Stay
    }

    fn get_visible_range(&self) -> std::ops::Range<usize> {
        self.first_visible..self.previews.len().min(self.first_visible + VISIBLE_CARD_COUNT)
    }

    fn get_card_area(&self, index: usize) -> Rect {
        let row = SCREEN.centered((self.get_visible_range().len() as i32 - 1) * CARD_PITCH + CARD.w, 0);
        let offset = index as i32 - self.first_visible as i32;
        // The cards beside the visible range are moved inwards, so that their edges show.
        let inset = if self.get_visible_range().contains(&index) { 0 } else { -4 * offset.signum() };
        CARD.moved(row.x + offset * CARD_PITCH + inset, 0)
    }

    pub(crate) fn draw(&mut self, services: &Services, screen: &mut Screen, scratch: &mut Screen, is_active: bool) {
        self.load_previews(services);
        screen.clear(Color::NIGHT);
        draw_bar(services, screen);
        for index in self.first_visible.saturating_sub(1)..self.previews.len().min(self.get_visible_range().end + 1) {
            let info = services.carts[index].info;
            let is_selected = index == services.selected;
            let card = self.get_card_area(index);
            let card = card.moved(0, -2 * i32::from(is_selected));
            let (frame, label) = card.split_top(COVER.h + 4);
            screen.fill_round_rect(card.moved(0, 2 + 2 * i32::from(is_selected)), 4, Color::INK);
            screen.fill_round_rect(card, 4, if is_selected { Color::GOLD } else { Color::DUSK });
            let picture = frame.inset(2);
            match &self.previews[index] {
                Some(run) if call_preview(|| run.draw_cover(scratch)).is_ok() => {
                    screen.copy(scratch, COVER, picture.x, picture.y)
                }
                _ => {
                    screen.fill_rect(picture, Color::INK);
                    screen.text(
                        "No picture",
                        picture.center().x,
                        picture.center().y,
                        Style::small(Color::STEEL).centered(),
                    );
                }
            }
            if let Some(today) = get_daily_date(services, index) {
                draw_today(services, screen, get_today_tab_area(card), (info.id, today), is_selected);
            }
            let (title, about) = if is_selected { (Color::INK, Color::BARK) } else { (Color::CLOUD, Color::MIST) };
            let x = label.center().x;
            screen.with_clip(label, |screen| screen.text(info.title, x, label.y + 3, Style::large(title).centered()));
            if can_continue(services, index) {
                draw_buttons(screen, card, is_selected);
            } else {
                screen.text(truncate_text(info.about, COVER.w), x, label.y + 20, Style::small(about).centered());
            }
        }
        if is_active {
            let [first, second] = match can_continue(services, services.selected) {
                true => [(Hint::A, "Continue"), (Hint::Y, "New game")],
                false => [(Hint::Move, "Choose"), (Hint::A, "Play")],
            };
            let mut prompts = ArrayVec::from([first, second, (Hint::X, "Scores"), (Hint::Start, "Menu")]);
            prompts.retain(|prompt| prompt.0 != Hint::X || services.has_scores());
            ui::prompts(screen, WIDTH / 2, PROMPTS_Y, &prompts);
        }
    }
}

/// Runs `operation` on a preview, and returns an error if its cart panics.
fn call_preview(operation: impl FnOnce()) -> Result<(), Problem> {
    run_trial("the preview", || {
        operation();
        Ok(())
    })
}

/// Returns today's date, if the cart at `index` has a daily game.
fn get_daily_date(services: &Services, index: usize) -> Option<Day> {
    services.today.filter(|_| services.carts[index].info.has_scores)
}

fn can_continue(services: &Services, index: usize) -> bool {
    services.find_offered_game(index, None).is_some()
}

fn get_default_action(services: &Services) -> PageAction {
    if can_continue(services, services.selected) { Command::Continue.into() } else { Command::Start.into() }
}

/// Returns the areas of the Continue and New game buttons of a `card` with a suspended game.
fn get_button_areas(card: Rect) -> [Rect; 2] {
    card.split_top(card.h - 19).1.inset(2).split_columns().into()
}

/// Returns the area of the tab that opens the daily page, in the corner of the preview.
fn get_today_tab_area(card: Rect) -> Rect {
    Rect::new(card.x + 2, card.y + 2, 66, 15)
}

fn draw_today(services: &Services, screen: &mut Screen, tab: Rect, (cart, today): (&str, Day), is_selected: bool) {
    screen.with_clip(tab, |screen| {
        screen.fill_round_rect(Rect::new(tab.x - 4, tab.y - 4, tab.w + 4, tab.h + 4), 4, Color::INK)
    });
    let y = tab.y + 4;
    let is_done = services.save_data.get_daily_result(cart, today).is_some();
    screen.text('▲', tab.x + 4, y, if is_selected { Color::GOLD } else { Color::SLATE });
    screen.text("Today", tab.x + 14, y, if is_done { Color::MIST } else { Color::WHITE });
    let style = Style::small(if is_done { Color::LIME } else { Color::GOLD }).right();
    let is_unfinished = services.save_data.find_unfinished_daily_attempt(cart, today).is_some();
    match services.save_data.compute_daily_streak(cart, today) {
        _ if is_unfinished => screen.text("open", tab.right() - 4, y, style),
        0 => screen.text("new", tab.right() - 4, y, style),
        streak => screen.text(format_args!("★{streak}"), tab.right() - 4, y, style),
    }
}

fn draw_buttons(screen: &mut Screen, card: Rect, is_selected: bool) {
    let styles = [
        ("▶ Continue", Color::INK, Color::GOLD),
        (
            "New game",
            if is_selected { Color::SAND } else { Color::NIGHT },
            if is_selected { Color::INK } else { Color::MIST },
        ),
    ];
    for (area, (label, background, foreground)) in get_button_areas(card).into_iter().zip(styles) {
        screen.fill_round_rect(area.inset(1), 2, background);
        screen.text(label, area.center().x, area.y + 4, Style::small(foreground).centered());
    }
}

fn draw_bar(services: &Services, screen: &mut Screen) {
    const STRIPES: [Color; 4] = [Color::CRIMSON, Color::ORANGE, Color::GOLD, Color::TEAL];
    screen.fill_rect(BAR, Color::INK);
    screen.sprite(&LOGO, 8, 4);
    screen.text("oxcade", 29, 5, Style::large(Color::CREAM).shadow(Color::RUST));
    for (index, color) in (0..).zip(STRIPES) {
        for row in 0..BAR.h {
            screen.fill_rect(Rect::new(98 + index * 6 - row / 2, row, 4, 1), color);
        }
    }
    let name = truncate_text(services.save_data.current_player_name(), PLAYER_BUTTON.w - 20);
    draw_player_name(screen, name, PLAYER_BUTTON.right() - 4, 8);
    for line in 0..3 {
        screen.fill_rect(Rect::new(MENU_BUTTON.x + 6, 8 + line * 3, 10, 1), Color::STEEL);
    }
}
