//! The pages of network play: host or join, code entry, the lobby, and disconnection.

mod disconnect;
mod join;
mod lobby;
mod qr;

pub(crate) use disconnect::DisconnectPage;
pub(crate) use join::JoinPage;
pub(crate) use lobby::LobbyPage;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ActiveTheme;
use oxcade_core::ui::{Choice, Menu, Row};

use super::{Dialog, MENU_PROMPTS, Page, PageAction, Services, measure_height, scale_width, truncate_text};
use crate::command::{Command, MatchCommand};

const WIDTH: i32 = 190;
const ABOUT: &str = "Friends play on desktops, browsers and phones. Others can watch.";
const STYLE: Style = Style::small(Color::MIST).wrap(WIDTH).centered();

/// The page that offers to host or to join a match.
#[derive(Default)]
pub(super) struct FriendsPage(Menu);

impl FriendsPage {
    fn compute_layout(theme: ActiveTheme) -> (Dialog, Rect) {
        let width = scale_width(theme, WIDTH);
        let top = measure_height(theme, STYLE.wrap(width), ABOUT) + 8;
        let dialog = Dialog::new(width, top + 2 * theme.row_height());
        (dialog, dialog.body.split_top(top).1)
    }

    fn build_rows(host: &str) -> [Row<'_>; 2] {
        [Row::action(host), Row::action("Join with a code")]
    }
}

impl Page for FriendsPage {
    fn name(&self) -> &'static str {
        "friends"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (dialog, menu) = Self::compute_layout(services.theme());
        match self.0.update(&mut services.ctx, menu, &Self::build_rows("")) {
            Some(Choice::Pick(0)) => Command::Match(MatchCommand::Host).into(),
            Some(Choice::Pick(_)) => PageAction::open(JoinPage::new(services)),
            Some(Choice::Back) => PageAction::Close,
            _ if dialog.is_clicked_outside(&services.ctx) => PageAction::Close,
            _ => PageAction::Stay,
        }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, menu) = Self::compute_layout(services.theme());
        dialog.draw(screen, "Play with friends", MENU_PROMPTS);
        screen.text(ABOUT, dialog.body.center().x, dialog.body.y, STYLE.wrap(dialog.body.w));
        self.0.draw(
            screen,
            menu,
            &Self::build_rows(&format!("Host {}", truncate_text(services.get_selected_info().title, WIDTH - 50))),
        );
    }
}
