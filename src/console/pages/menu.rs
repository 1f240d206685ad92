//! The menus that Start opens over the picker, a local game or a match.

use arrayvec::ArrayVec;
use oxcade_core::prelude::*;
use oxcade_core::ui::{Choice, Menu, Row};

use super::challenges::ChallengesPage;
use super::friends::FriendsPage;
use super::help::HelpPage;
use super::players::PlayersPage;
use super::scores::ScoresPage;
use super::settings::SettingsPage;
use super::{ConfirmPage, Dialog, LobbyPage, MENU_PROMPTS, Page, PageAction, Services};
use crate::capabilities::RelayAccess;
use crate::capture::CaptureKind;
use crate::command::{Command, MatchCommand};
use crate::host::HostRequest;
use crate::request::Request;
use crate::screen_state::ScreenKind;

const MAX_ITEM_COUNT: usize = 12 + PauseRows::MAX_COUNT;
const MIN_WIDTH: i32 = 120;
const MAX_WIDTH: i32 = 280;
/// The width that the menu adds to its widest label, in pixels.
const LABEL_PADDING: i32 = 12;
/// The player's name is omitted if the menu leaves less width than this beside it.
const MIN_NAME_WIDTH: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuItem {
    Resume,
    /// The row with this index among those that the cart adds.
    CartRow(usize),
    Restart,
    Help,
    Scores,
    Challenges,
    Captures,
    Settings,
    Players,
    Friends,
    Lobby,
    Leave,
    LeaveDaily,
    Picker,
    Quit,
    Capture(&'static str, CaptureKind),
}

const PAUSE_ITEMS: &[MenuItem] = &[
    MenuItem::Resume,
    MenuItem::Restart,
    MenuItem::Help,
    MenuItem::Scores,
    MenuItem::Challenges,
    MenuItem::Friends,
    MenuItem::Captures,
    MenuItem::Settings,
    MenuItem::Players,
    MenuItem::LeaveDaily,
    MenuItem::Picker,
    MenuItem::Quit,
];
const PICKER_ITEMS: &[MenuItem] =
    &[MenuItem::Players, MenuItem::Scores, MenuItem::Challenges, MenuItem::Friends, MenuItem::Settings, MenuItem::Quit];
const MATCH_ITEMS: &[MenuItem] = &[
    MenuItem::Resume,
    MenuItem::Lobby,
    MenuItem::Help,
    MenuItem::Scores,
    MenuItem::Captures,
    MenuItem::Settings,
    MenuItem::Leave,
];
const CAPTURE_ITEMS: &[MenuItem] = &[
    MenuItem::Capture("Replay", CaptureKind::Replay),
    MenuItem::Capture("Screenshot", CaptureKind::Screenshot),
    MenuItem::Capture("GIF of the last 10 s", CaptureKind::Gif),
];

impl MenuItem {
    fn label(self, cart_rows: &PauseRows) -> &str {
        match self {
            MenuItem::Resume => "Resume",
            MenuItem::CartRow(index) => &cart_rows.as_slice()[index].1,
            MenuItem::Restart => "Restart",
            MenuItem::Help => "How to play",
            MenuItem::Scores => "Scores",
            MenuItem::Challenges => "Challenges…",
            MenuItem::Captures => "Capture…",
            MenuItem::Settings => "Settings",
            MenuItem::Players => "Players",
            MenuItem::Friends => "Play with friends",
            MenuItem::Lobby => "Link and seats",
            MenuItem::Leave => "Leave the match",
            MenuItem::LeaveDaily => "Leave the daily game",
            MenuItem::Picker => "Back to the picker",
            MenuItem::Quit => "Quit",
            MenuItem::Capture(label, _) => label,
        }
    }

    /// Whether the item works on this host and in this `menu`.
    fn is_offered(self, menu: &MainMenu, services: &Services) -> bool {
        match self {
            MenuItem::Scores | MenuItem::Challenges => services.has_scores(),
            MenuItem::Players => menu.kind != ScreenKind::Paused || offers_players(services),
            MenuItem::Friends => services.capabilities.relay != RelayAccess::None,
            // Without a picker, this is the only way from the daily game to the cart's other modes.
            MenuItem::LeaveDaily => menu.is_daily && services.has_single_cart(),
            MenuItem::Picker => !services.has_single_cart(),
            // If there is a picker, a running cart is exited through it.
            MenuItem::Quit => {
                services.capabilities.can_quit && (menu.kind != ScreenKind::Paused || services.has_single_cart())
            }
            _ => true,
        }
    }
}

/// Whether the running cart's menu offers Players, and names the current one.
fn offers_players(services: &Services) -> bool {
    services.get_selected_info().has_players || services.save_data.players().len() > 1
}

pub(crate) struct MainMenu {
    name: &'static str,
    heading: &'static str,
    kind: ScreenKind,
    items: &'static [MenuItem],
    /// The cart's rows when the menu opened. They follow Resume.
    cart_rows: PauseRows,
    is_daily: bool,
    /// Whether a restart would discard a game in progress.
    is_game_in_progress: bool,
    has_result: bool,
    player_count: usize,
    menu: Menu,
}

impl MainMenu {
    fn new(name: &'static str, heading: &'static str, items: &'static [MenuItem]) -> Self {
        Self {
            name,
            heading,
            kind: ScreenKind::Page,
            items,
            cart_rows: PauseRows::default(),
            is_daily: false,
            is_game_in_progress: false,
            has_result: false,
            player_count: 1,
            menu: Menu::default(),
        }
    }

    pub(crate) fn for_picker() -> Self {
        Self::new("menu", "Menu", PICKER_ITEMS)
    }

    pub(crate) fn for_local_game(run: &oxcade_runtime::CartRun) -> Self {
        let is_game_in_progress = run.is_game_in_progress();
        let has_result = !is_game_in_progress && run.instance().game_counts().ended > 0;
        Self {
            kind: ScreenKind::Paused,
            cart_rows: run.instance().list_pause_rows(),
            is_daily: run.day().is_some(),
            is_game_in_progress,
            has_result,
            player_count: run.cart().players(),
            ..Self::new("paused", "Paused", PAUSE_ITEMS)
        }
    }

    pub(crate) fn for_match(cart_rows: PauseRows) -> Self {
        Self { kind: ScreenKind::Paused, cart_rows, ..Self::new("match-menu", "Still playing", MATCH_ITEMS) }
    }

    fn list_offered_items(&self, services: &Services) -> ArrayVec<MenuItem, MAX_ITEM_COUNT> {
        let mut items = ArrayVec::new();
        for &item in self.items.iter().filter(|item| item.is_offered(self, services)) {
            items.push(item);
            if item == MenuItem::Resume {
                items.extend((0..self.cart_rows.as_slice().len()).map(MenuItem::CartRow));
            }
        }
        items
    }

    fn compute_layout(&self, services: &Services) -> (Dialog, ArrayVec<Row<'_>, MAX_ITEM_COUNT>) {
        let rows: ArrayVec<Row, _> = self
            .list_offered_items(services)
            .into_iter()
            .map(|item| Row::action(item.label(&self.cart_rows)))
            .collect();
        let label_width = self.cart_rows.as_slice().iter().map(|row| Font::Small.width(&row.1)).max().unwrap_or(0);
        (Dialog::for_menu(services.theme(), (label_width + LABEL_PADDING).clamp(MIN_WIDTH, MAX_WIDTH), &rows), rows)
    }

    fn activate_item(&self, item: MenuItem, services: &mut Services) -> PageAction {
        match item {
            MenuItem::Resume => PageAction::CloseAll,
            MenuItem::CartRow(index) => Command::PickRow(self.cart_rows.as_slice()[index].0).into(),
            MenuItem::Restart if self.is_game_in_progress => PageAction::open(ConfirmPage::for_restart()),
            MenuItem::Restart => Command::Restart.into(),
            MenuItem::Help => PageAction::open(HelpPage::new(self.player_count, services)),
            MenuItem::Scores => PageAction::open(ScoresPage::new(services)),
            MenuItem::Challenges => PageAction::open(ChallengesPage::new(services, self.has_result)),
            MenuItem::Captures => PageAction::open(Self::new("save", "Capture", CAPTURE_ITEMS)),
            MenuItem::Settings => PageAction::open(SettingsPage::new(services)),
            MenuItem::Players => PageAction::open(PlayersPage::new(services)),
            MenuItem::Friends => PageAction::open(FriendsPage::default()),
            MenuItem::Lobby => PageAction::open(LobbyPage::during_match()),
            MenuItem::Leave => Command::Match(MatchCommand::Leave).into(),
            MenuItem::LeaveDaily => Command::Start.into(),
            MenuItem::Picker => Command::ExitToPicker.into(),
            MenuItem::Quit => {
                services.push_request(HostRequest::Quit);
                PageAction::Stay
            }
            MenuItem::Capture(_, capture) => {
                services.push_request(Request::Capture(capture));
                PageAction::Close
            }
        }
    }
}

impl Page for MainMenu {
    fn name(&self) -> &'static str {
        self.name
    }

    fn kind(&self) -> ScreenKind {
        self.kind
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let mut menu = self.menu;
        let choice = {
            let (dialog, rows) = self.compute_layout(services);
            dialog.update_menu(&mut menu, &mut services.ctx, &rows)
        };
        self.menu = menu;
        match choice {
            Some(Choice::Pick(row)) => MainMenu::activate_item(self, self.list_offered_items(services)[row], services),
            Some(Choice::Back) => PageAction::Close,
            _ => PageAction::Stay,
        }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, rows) = self.compute_layout(services);
        dialog.draw(screen, self.heading, MENU_PROMPTS);
        self.menu.draw(screen, dialog.body, &rows);
        let name_width = dialog.panel.x - 28;
        if self.kind == ScreenKind::Paused && offers_players(services) && name_width >= MIN_NAME_WIDTH {
            super::players::draw_player_name(
                screen,
                services.theme().font.fitted(services.save_data.current_player_name(), name_width),
                WIDTH - 10,
                7,
            );
        }
    }
}
