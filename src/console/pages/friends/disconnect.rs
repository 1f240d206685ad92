//! The page that explains why this console left a match, and suggests a fix.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ActiveTheme;
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_net::DisconnectReason;

use crate::command::{Command, MatchCommand};
use crate::pages::{Dialog, MENU_PROMPTS, Page, PageAction, Services, measure_height, take_lines};
use crate::request::Request;

const TEXT_WIDTH: i32 = 250;
const STYLE: Style = Style::small(Color::CLOUD).wrap(TEXT_WIDTH);
const MAX_LINE_COUNT: usize = 8;
const ROWS: [Row; 2] = [Row::action("Close"), Row::action("Save the replay")];
/// Input is ignored for this long, so that a player who is still steering does not close the page unread.
const INPUT_DELAY_TICKS: i32 = TICKS_PER_SECOND / 2;

pub(crate) struct DisconnectPage {
    heading: &'static str,
    text: String,
    /// The replay of the match, if it had started and has not been saved.
    replay: Option<String>,
    menu: Menu,
    input_delay: Timer,
}

/// Capitalizes the English `text` and adds a full stop. `char::to_uppercase` would add 8 KiB to a site's download.
fn format_sentence(text: &str) -> String {
    let mut characters = text.chars();
    let initial = characters.next().map(|character| character.to_ascii_uppercase());
    initial.into_iter().chain(characters).chain(['.']).collect()
}

impl DisconnectPage {
    pub(crate) fn new(reason: &DisconnectReason, replay: Option<String>, is_saved: bool) -> Self {
        let Problem { message, hint, .. } = reason.to_problem();
        let saved = if is_saved { "\nEach console has saved its replay." } else { "" };
        let text = format!("{}\n{}{saved}", format_sentence(&message), format_sentence(&hint.unwrap_or_default()));
        let text = take_lines(STYLE, &text, MAX_LINE_COUNT);
        let heading = if replay.is_some() { "The match has stopped" } else { "No match" };
        let input_delay = Timer::new(if replay.is_some() { INPUT_DELAY_TICKS } else { 0 });
        Self { heading, text, replay: replay.filter(|_| !is_saved), menu: Menu::default(), input_delay }
    }

    fn compute_layout(&self, theme: ActiveTheme) -> (Dialog, Rect, &'static [Row<'static>]) {
        let rows = &ROWS[..1 + usize::from(self.replay.is_some())];
        let top = measure_height(theme, STYLE, &self.text) + 8;
        let dialog = Dialog::new(TEXT_WIDTH, top + rows.len() as i32 * theme.row_height());
        (dialog, dialog.body.split_top(top).1, rows)
    }
}

impl Page for DisconnectPage {
    fn name(&self) -> &'static str {
        "match-over"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        self.input_delay.tick();
        if self.input_delay.running() {
            return PageAction::Stay;
        }
        let (_, area, rows) = self.compute_layout(services.theme());
        match self.menu.update(&mut services.ctx, area, rows) {
            Some(Choice::Pick(1)) => {
                let cart = services.get_selected_info().id;
                if let Some(replay) = self.replay.take() {
                    services.push_request(Request::SaveMatch { cart, suffix: String::new(), replay });
                }
                self.menu = Menu::default();
                PageAction::Stay
            }
            Some(_) => Command::Match(MatchCommand::Leave).into(),
            None => PageAction::Stay,
        }
    }

    fn handle_start_button(&mut self) -> PageAction {
        Command::Match(MatchCommand::Leave).into()
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, area, rows) = self.compute_layout(services.theme());
        dialog.draw(screen, self.heading, MENU_PROMPTS);
        screen.text(&self.text, dialog.body.x, dialog.body.y, STYLE);
        self.menu.draw(screen, area, rows);
    }
}
