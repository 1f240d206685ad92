//! The pages that select, add, rename, merge and remove players.

use std::fmt::Display;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ScreenRuntimeExt;
use oxcade_core::ui::{Choice, Entered, Menu, Row, TextEntry};
use oxcade_runtime::save_data::{PlayerId, SaveData};

use super::{ConfirmPage, Dialog, ENTRY_PROMPTS, MENU_PROMPTS, Page, PageAction, Services};
use crate::command::{Command, PlayerCommand};
use crate::screen_state::InputMode;

static PLAYER_ICON: Sprite = Sprite::art(
    "
    ..nnn..
    ..nnn..
    ..nnn..
    .......
    .nnnnn.
    nnnnnnn
    nnnnnnn",
);

/// Draws the player icon and `name`, right-aligned at `right`.
pub(super) fn draw_player_name(screen: &mut Screen, name: impl Display, right: i32, y: i32) {
    let left = right - screen.theme().font.width(&name);
    screen.text(name, left, crate::hud::center_text_y(screen, y), Style::small(Color::CLOUD).shadow(Color::INK));
    screen.sprite(&PLAYER_ICON, left - 11, y);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuItem {
    Player(PlayerId),
    New,
    Rename,
    Merge,
    Remove,
}

pub(super) struct PlayersPage {
    menu: Menu,
    /// The item of each row.
    items: Vec<MenuItem>,
    /// Whether the page lists the players with whom the current one can be merged.
    is_merging: bool,
}

impl PlayersPage {
    pub(super) fn new(services: &Services) -> Self {
        let items = list_items(&services.save_data, false);
        let cursor = items.iter().position(|&item| item == MenuItem::Player(services.save_data.current_player()));
        Self { menu: Menu::at(cursor.unwrap_or(0)), items, is_merging: false }
    }

    fn build_rows<'a>(&self, save_data: &'a SaveData) -> Vec<Row<'a>> {
        let build_row = |item: &MenuItem| match *item {
            MenuItem::Player(id) => {
                Row::detail(save_data.get_player_name(id), if id == save_data.current_player() { "✓" } else { "" })
            }
            MenuItem::New => Row::action("New player…"),
            MenuItem::Rename => Row::action("Rename this player…"),
            MenuItem::Merge => Row::action("Merge with another…"),
            MenuItem::Remove => Row::action("Remove this player…"),
        };
        self.items.iter().map(build_row).collect()
    }

    fn activate_item(&self, item: MenuItem, services: &Services) -> Option<PageAction> {
        let save_data = &services.save_data;
        let current = save_data.get_player(save_data.current_player())?;
        Some(match item {
            MenuItem::Player(id) if self.is_merging => {
                PageAction::open(ConfirmPage::for_player_merge(current, save_data.get_player(id)?))
            }
            MenuItem::Player(id) => Command::Player(PlayerCommand::Select(id)).into(),
            MenuItem::New => PageAction::open(PlayerNamePage::new(None, services)),
            MenuItem::Rename => PageAction::open(PlayerNamePage::new(Some(current.id), services)),
            MenuItem::Merge => {
                PageAction::open(Self { menu: Menu::default(), items: list_items(save_data, true), is_merging: true })
            }
            MenuItem::Remove => PageAction::open(ConfirmPage::for_player_removal(current)),
        })
    }
}

/// Lists the players followed by the actions, or only the candidates for a merge. Guest is never merged or removed.
fn list_items(save_data: &SaveData, is_merging: bool) -> Vec<MenuItem> {
    let current = save_data.current_player();
    let is_candidate = |id: &PlayerId| *id != current && *id != PlayerId::GUEST && current != PlayerId::GUEST;
    let ids = save_data.players().iter().map(|player| player.id);
    let mut items: Vec<_> = ids.clone().filter(|id| !is_merging || is_candidate(id)).map(MenuItem::Player).collect();
    if !is_merging {
        items.extend([MenuItem::New, MenuItem::Rename]);
        items.extend(ids.into_iter().find(is_candidate).map(|_| MenuItem::Merge));
        items.extend((current != PlayerId::GUEST).then_some(MenuItem::Remove));
    }
    items
}

impl Page for PlayersPage {
    fn name(&self) -> &'static str {
        if self.is_merging { "merge-with" } else { "players" }
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let rows = self.build_rows(&services.save_data);
        match Dialog::for_menu(services.theme(), 170, &rows).update_menu(&mut self.menu, &mut services.ctx, &rows) {
            Some(Choice::Pick(row)) => self.activate_item(self.items[row], services).unwrap_or(PageAction::Stay),
            Some(Choice::Back) => PageAction::Close,
            _ => PageAction::Stay,
        }
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        let items = list_items(&services.save_data, self.is_merging);
        let cursor = self.items.get(self.menu.cursor).and_then(|old| items.iter().position(|item| item == old));
        self.menu.cursor = cursor.unwrap_or(self.menu.cursor).min(items.len().saturating_sub(1));
        self.items = items;
        !self.items.is_empty()
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let rows = self.build_rows(&services.save_data);
        let dialog = Dialog::for_menu(services.theme(), 170, &rows);
        dialog.draw(screen, if self.is_merging { "Merge with whom?" } else { "Who is playing?" }, MENU_PROMPTS);
        self.menu.draw(screen, dialog.body, &rows);
    }
}

struct PlayerNamePage {
    entry: TextEntry,
    /// The player being renamed, or `None` for a new player.
    renaming: Option<PlayerId>,
    is_taken: bool,
}

impl PlayerNamePage {
    fn new(renaming: Option<PlayerId>, services: &Services) -> Self {
        let mut entry = TextEntry::new(16).with_name_keys(services.open_file_text.as_deref().unwrap_or_default());
        // Guest is a placeholder, which the new name replaces entirely.
        if let Some(id) = renaming.filter(|&id| id != PlayerId::GUEST) {
            entry.set_text(services.save_data.get_player_name(id));
        }
        Self { entry, renaming, is_taken: false }
    }

    fn submit_name(&mut self, name: String, services: &mut Services) -> PageAction {
        match (self.renaming, services.save_data.find_player(&name)) {
            (None, None) => Command::Player(PlayerCommand::Create(name)).into(),
            (None, Some(other)) => PageAction::open(ConfirmPage::for_taken_name(other)),
            (Some(id), Some(other)) if other.id != id || id == PlayerId::GUEST => {
                self.is_taken = true;
                services.ctx.play(&ui::REFUSE);
                PageAction::Stay
            }
            (Some(id), _) => Command::Player(PlayerCommand::Rename(id, name)).into(),
        }
    }
}

impl Page for PlayerNamePage {
    fn name(&self) -> &'static str {
        if self.renaming.is_some() { "rename-player" } else { "new-player" }
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let dialog = Dialog::for_entry(&self.entry);
        match self.entry.update(&mut services.ctx, dialog.body.corner()) {
            Some(Entered::Text(name)) => self.submit_name(name, services),
            None if !dialog.is_clicked_outside(&services.ctx) => PageAction::Stay,
            _ => PageAction::Close,
        }
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        self.renaming.is_none_or(|id| id == services.save_data.current_player())
    }

    fn draw(&self, _: &Services, screen: &mut Screen) {
        let heading = match self.renaming {
            _ if self.is_taken => "That name is taken",
            Some(_) => "Your new name",
            None => "Your name",
        };
        let dialog = Dialog::for_entry(&self.entry);
        dialog.draw(screen, heading, ENTRY_PROMPTS);
        self.entry.draw(screen, dialog.body.corner());
    }

    fn get_input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn text_entry(&self) -> Option<&TextEntry> {
        Some(&self.entry)
    }
}
