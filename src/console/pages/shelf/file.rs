//! The menu for one file on a shelf, and the page that renames it.

use oxcade_core::prelude::*;
use oxcade_core::ui::{Choice, Entered, Menu, Row, TextEntry};
use oxcade_runtime::save_data::MAX_FILE_NAME_LENGTH;

use crate::command::{Command, ShelfCommand};
use crate::pages::{ConfirmPage, Dialog, MENU_PROMPTS, Page, PageAction, Services};
use crate::screen_state::InputMode;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuItem {
    Play,
    Share,
    Rename,
    Remove,
}

const ITEMS: [(MenuItem, &str); 4] = [
    (MenuItem::Play, "Play"),
    (MenuItem::Share, "Share…"),
    (MenuItem::Rename, "Rename…"),
    (MenuItem::Remove, "Remove…"),
];

pub(super) struct FileMenu {
    file: String,
    menu: Menu,
}

impl FileMenu {
    pub(super) fn new(file: &str) -> Self {
        Self { file: file.into(), menu: Menu::default() }
    }

    fn compute_layout(&self, services: &Services) -> (Dialog, Vec<MenuItem>, Vec<Row<'static>>) {
        let offered =
            ITEMS.into_iter().filter(|(item, _)| *item != MenuItem::Share || services.capabilities.can_share_files);
        let (items, rows): (Vec<_>, Vec<_>) = offered.map(|(item, label)| (item, Row::action(label))).unzip();
        (Dialog::for_menu(services.theme(), Font::Large.width(&self.file).clamp(120, WIDTH - 24), &rows), items, rows)
    }
}

impl Page for FileMenu {
    fn name(&self) -> &'static str {
        "shelf-file"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (dialog, items, rows) = self.compute_layout(services);
        let file = self.file.clone();
        match dialog.update_menu(&mut self.menu, &mut services.ctx, &rows) {
            Some(Choice::Pick(row)) => match items[row] {
                MenuItem::Play => Command::Shelf(ShelfCommand::Play(Some(file))).into(),
                MenuItem::Share => Command::Shelf(ShelfCommand::Share(file)).into(),
                MenuItem::Rename => Command::Shelf(ShelfCommand::AskName(file)).into(),
                MenuItem::Remove => PageAction::open(ConfirmPage::for_file_removal(&file)),
            },
            Some(Choice::Back) => PageAction::Close,
            _ => PageAction::Stay,
        }
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        services.get_selected_shelf().find(&self.file).is_some()
    }
    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, _, rows) = self.compute_layout(services);
        dialog.draw(screen, &self.file, MENU_PROMPTS);
        self.menu.draw(screen, dialog.body, &rows);
    }
}

pub(crate) struct FileNamePage {
    file: String,
    entry: TextEntry,
    is_taken: bool,
}

impl FileNamePage {
    /// Creates the page for the file named `file`, with a key for each letter of `file_text`.
    pub(crate) fn new(file: String, file_text: &str) -> Self {
        let entry = TextEntry::new(MAX_FILE_NAME_LENGTH).with_name_keys(file_text).with_text(&file);
        Self { file, entry, is_taken: false }
    }
}

impl Page for FileNamePage {
    fn name(&self) -> &'static str {
        "rename-file"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let dialog = Dialog::for_entry(&self.entry);
        match self.entry.update(&mut services.ctx, dialog.body.corner()) {
            Some(Entered::Text(name)) => {
                self.is_taken = services.get_selected_shelf().find(&name).is_some_and(|file| file.name != self.file);
                if self.is_taken {
                    services.ctx.play(&ui::REFUSE);
                    return PageAction::Stay;
                }
                Command::Shelf(ShelfCommand::Rename { from: self.file.clone(), to: name }).into()
            }
            None if !dialog.is_clicked_outside(&services.ctx) => PageAction::Stay,
            _ => PageAction::Close,
        }
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        services.get_selected_shelf().find(&self.file).is_some()
    }
    fn draw(&self, _: &Services, screen: &mut Screen) {
        let dialog = Dialog::for_entry(&self.entry);
        dialog.draw(
            screen,
            if self.is_taken { "That name is taken" } else { "Its new name" },
            crate::pages::ENTRY_PROMPTS,
        );
        self.entry.draw(screen, dialog.body.corner());
    }

    fn get_input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn text_entry(&self) -> Option<&TextEntry> {
        Some(&self.entry)
    }
}
