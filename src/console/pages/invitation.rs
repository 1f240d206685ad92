//! The page that presents a friend's challenge, and waits for the player to start it.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{ActiveTheme, Cartridge};
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_runtime::Day;

use super::help::ControlList;
use super::{Dialog, Page, PageAction, Services, measure_height, take_lines, truncate_text};
use crate::command::Command;
use crate::local_game::Attempt;
use crate::race::Race;

const BODY_WIDTH: i32 = 280;
const SCORE_HEIGHT: i32 = 20;
const MENU_WIDTH: i32 = 120;
const STYLE: Style = Style::small(Color::CLOUD).wrap(BODY_WIDTH).centered();
const PARAGRAPH_GAP: i32 = 6;
/// Longer twists and lists of controls are cut, so that the menu stays on screen.
const MAX_TWIST_LINE_COUNT: usize = 2;
const MAX_CONTROL_COUNT: usize = 6;
const ROWS: [Row; 2] = [Row::action("Start"), Row::action("Not now")];

pub(crate) struct InvitationPage {
    /// `None` once the player has started it.
    race: Option<Box<Race>>,
    code: String,
    info: &'static Info,
    score_text: String,
    day: Option<Day>,
    twist: Option<String>,
    menu: Menu,
}

impl InvitationPage {
    /// Presents `race`, which was loaded from the challenge `code` and plays `cart`.
    pub(crate) fn new(race: Box<Race>, code: String, cart: Cartridge) -> Self {
        let day = race.day;
        let twist = day
            .and_then(|day| cart.describe_day(day.epoch_days()))
            .map(|twist| take_lines(STYLE, &twist, MAX_TWIST_LINE_COUNT));
        let qualifier = if race.ghost.is_practice { " (practice)" } else { "" };
        let score_text = format!("Score to beat: {}{qualifier}", race.ghost.score);
        Self { race: Some(race), code, info: cart.info, score_text, day, twist, menu: Menu::default() }
    }

    /// Says whether the game would count if it were started now.
    fn describe_eligibility(&self, services: &Services) -> (String, Color) {
        let first_id = self.day.and_then(|day| services.save_data.find_unfinished_daily_attempt(self.info.id, day));
        let has_begun = first_id.is_some();
        let attempt = Attempt { info: self.info, day: self.day, is_race: true, first_id, has_begun };
        let text = match attempt.find_practice_reason(services) {
            Some(reason) => return (reason.describe().unwrap_or_default(), Color::CORAL),
            None if has_begun => "This continues your try at the daily game.",
            None if self.day.is_some() => "This is today's game. Your first try counts.",
            None => "You play the same game as your friend did.",
        };
        (text.into(), Color::LIME)
    }

    fn list_controls(&self) -> ControlList {
        ControlList { cart: &self.info.controls[..self.info.controls.len().min(MAX_CONTROL_COUNT)], console: &[] }
    }

    /// Returns the dialog, and the areas of the controls and the menu.
    fn compute_layout(&self, theme: ActiveTheme) -> (Dialog, Rect, Rect) {
        let twist_height = self.twist.as_ref().map_or(0, |twist| measure_height(theme, STYLE, twist) + PARAGRAPH_GAP);
        let text_height = SCORE_HEIGHT + theme.font.height() + PARAGRAPH_GAP + twist_height + 2;
        let controls_height = self.list_controls().compute_height(theme);
        let menu_height = ROWS.len() as i32 * theme.row_height();
        let dialog = Dialog::new(BODY_WIDTH, text_height + controls_height + menu_height);
        let (controls, menu) = dialog.body.split_top(text_height).1.split_top(controls_height);
        (dialog, controls, menu.centered(MENU_WIDTH, menu_height))
    }
}

impl Page for InvitationPage {
    fn name(&self) -> &'static str {
        "invitation"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (.., menu_area) = self.compute_layout(services.theme());
        // A click outside the panel is ignored, since a browser has no other copy of the challenge.
        match self.menu.update(&mut services.ctx, menu_area, &ROWS) {
            Some(Choice::Pick(0)) => self.race.take().map_or(PageAction::Close, |race| Command::Race(race).into()),
            Some(_) => PageAction::Close,
            None => PageAction::Stay,
        }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, controls, menu) = self.compute_layout(services.theme());
        let heading = format!("{} challenge", self.info.title);
        dialog.draw(screen, Font::Large.fitted(&heading, BODY_WIDTH), &[(Hint::A, "Choose"), (Hint::Start, "Not now")]);
        let x = dialog.body.center().x;
        screen.text(&self.score_text, x, dialog.body.y + 1, Style::large(Color::GOLD).centered());
        let y = dialog.body.y + SCORE_HEIGHT;
        let (eligibility, color) = self.describe_eligibility(services);
        screen.text(truncate_text(&eligibility, BODY_WIDTH), x, y, STYLE.color(color));
        if let Some(twist) = &self.twist {
            screen.text(twist, x, y + services.theme().font.height() + PARAGRAPH_GAP, STYLE);
        }
        self.list_controls().draw(screen, controls, &[*screen.prefs()]);
        self.menu.draw(screen, menu, &ROWS);
    }

    fn shows_cart_bindings(&self) -> bool {
        true
    }

    fn challenge_code(&self) -> Option<&str> {
        self.race.as_ref().map(|_| self.code.as_str())
    }
}
