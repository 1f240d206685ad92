//! The Challenges page: the daily game, a race against a best score, and challenge codes.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ActiveTheme;
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_runtime::save_data::Score;

use super::daily::DailyPage;
use super::{Dialog, MENU_PROMPTS, Page, PageAction, Services, scale_width, truncate_text};
use crate::command::Command;
use crate::host::{FileSource, HostRequest};
use crate::race::Rival;
use crate::request::Request;

const MENU_WIDTH: i32 = 220;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuItem {
    Today,
    Race,
    Challenge,
    Accept,
}

pub(super) struct ChallengesPage {
    items: Vec<MenuItem>,
    /// Whether the game on screen has ended. If so, a challenge shares that game instead of the best one.
    has_result: bool,
    best: Option<Score>,
    menu: Menu,
}

/// Finds the current player's best score with a replay in `mode` or, if they have none, any player's.
pub(super) fn find_best_with_replay(services: &Services, mode: &str) -> Option<Score> {
    let with_replay = || {
        services
            .save_data
            .iter_scores_in_mode(services.get_selected_info().id, mode)
            .filter(|game| game.replay.is_some())
    };
    let own_best = Score::find_best(with_replay().filter(|game| game.player == services.save_data.current_player()));
    own_best.or_else(|| Score::find_best(with_replay())).cloned()
}

/// Builds the request to race `best`, if it has a replay.
pub(super) fn build_race_request(best: &Score, services: &Services) -> Option<Request> {
    let rival = if best.player == services.save_data.current_player() { Rival::OwnBest } else { Rival::LocalBest };
    Some(Request::LoadRace { name: best.replay.clone()?, rival })
}

/// Finds the score to race in the mode that the current player finished most recently.
fn find_best_in_latest_mode(services: &Services) -> Option<Score> {
    let cart = services.get_selected_info().id;
    let player = services.save_data.current_player();
    let latest = services.save_data.scores().iter().rfind(|score| score.cart == cart && score.player == player)?;
    find_best_with_replay(services, &latest.mode)
}

/// Returns the height of the note under the menu. It has a second line if the dialog cannot grow as wide as the font.
fn get_note_height(theme: ActiveTheme) -> i32 {
    let has_second_line = scale_width(theme, MENU_WIDTH) == scale_width(theme, MENU_WIDTH + 10);
    9 + theme.font.height() + if has_second_line { theme.font.line_height() } else { 0 }
}

impl ChallengesPage {
    pub(super) fn new(services: &Services, has_result: bool) -> Self {
        let items = services.today.map(|_| MenuItem::Today).into_iter();
        let items: Vec<_> = items.chain([MenuItem::Race, MenuItem::Challenge, MenuItem::Accept]).collect();
        let cursor = items.iter().position(|&item| has_result && item == MenuItem::Challenge).unwrap_or(0);
        Self { items, has_result, best: find_best_in_latest_mode(services), menu: Menu::at(cursor) }
    }

    fn build_rows(&self) -> Vec<Row<'static>> {
        let label = |item: &MenuItem| match item {
            MenuItem::Today => "Today's game…",
            MenuItem::Race => "Race your best",
            MenuItem::Challenge => "Challenge a friend",
            MenuItem::Accept => "Paste a friend's challenge",
        };
        self.items.iter().map(label).map(Row::action).collect()
    }

    fn create_dialog(&self, theme: ActiveTheme) -> Dialog {
        let note_height = get_note_height(theme);
        Dialog::new(scale_width(theme, MENU_WIDTH), self.items.len() as i32 * theme.row_height() + note_height)
    }

    fn describe_selection(&self) -> String {
        match (self.items[self.menu.cursor], &self.best) {
            (MenuItem::Today, _) => "One game a day, the same for everyone.".into(),
            (MenuItem::Accept, _) => "Copy their link or code first.".into(),
            (MenuItem::Challenge, _) if self.has_result => "They race the game that has just ended.".into(),
            (_, Some(best)) => format!("{} in {}", best.score, best.mode),
            (_, None) => "Finish a game with some points first.".into(),
        }
    }

    fn activate_item(&self, item: MenuItem, services: &mut Services) -> PageAction {
        let best = self.best.as_ref();
        let request = match item {
            MenuItem::Today => {
                return services.today.map_or(PageAction::Stay, |today| PageAction::open(DailyPage::new(today)));
            }
            MenuItem::Race => best.and_then(|best| build_race_request(best, services)),
            MenuItem::Challenge if self.has_result => return Command::ShareChallenge.into(),
            MenuItem::Challenge => best.and_then(|best| best.replay.clone()).map(Request::ShareStoredChallenge),
            MenuItem::Accept => Some(HostRequest::OpenFile(FileSource::Clipboard).into()),
        };
        match request {
            Some(request) => services.push_request(request),
            None => services.ctx.play(&ui::REFUSE),
        }
        PageAction::Stay
    }
}

impl Page for ChallengesPage {
    fn name(&self) -> &'static str {
        "challenges"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let rows = self.build_rows();
        match self.create_dialog(services.theme()).update_menu(&mut self.menu, &mut services.ctx, &rows) {
            Some(Choice::Pick(row)) => self.activate_item(self.items[row], services),
            Some(Choice::Back) => PageAction::Close,
            _ => PageAction::Stay,
        }
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        self.best = find_best_in_latest_mode(services);
        true
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let dialog = self.create_dialog(services.theme());
        dialog.draw(screen, "Challenges", MENU_PROMPTS);
        self.menu.draw(screen, dialog.body, &self.build_rows());
        let note = dialog.body.split_top(dialog.body.h - get_note_height(services.theme()) + 3).1;
        screen.fill_rect(Rect { h: 1, ..note }, Color::DUSK);
        let text = self.describe_selection();
        screen.text(
            truncate_text(&text, MENU_WIDTH),
            WIDTH / 2,
            note.y + 5,
            Style::small(Color::MIST).centered().wrap(note.w),
        );
    }
}
