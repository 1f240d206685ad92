//! The review page: shows how a user's file was imported, and lets the player override the detected settings.

mod paginator;

use std::sync::Arc;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{ImportOverrides, ImportResult, Importer, ScreenRuntimeExt, draw_padded_panel};
use oxcade_core::ui::{Choice, Menu, Row};
use paginator::{Paginator, ReviewTab};

use super::{MessagePage, PROMPTS_Y, Page, PageAction, Services};
use crate::command::{Command, ImportedFile};

const HEADER_AREA: Rect = Rect::new(6, 5, WIDTH - 12, 16);
const BODY_AREA: Rect = Rect::new(4, HEADER_AREA.bottom(), WIDTH - 8, PROMPTS_Y - 7 - HEADER_AREA.bottom());
const MENU_AREA: Rect = BODY_AREA.split_left(124).0;
const LIST_AREA: Rect = BODY_AREA.split_left(127).1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuItem {
    Use,
    Setting(usize),
    Show,
    Page,
    Cancel,
}

pub(crate) struct ReviewPage {
    /// The index of the cart that will open the file.
    cart_index: usize,
    importer: Importer,
    name: String,
    bytes: Vec<u8>,
    overrides: ImportOverrides,
    result: ImportResult,
    paginator: Paginator,
    menu: Menu,
}

impl ReviewPage {
    pub(crate) fn new(file: ImportedFile) -> Self {
        let ImportedFile { cart_index, importer, name, bytes, result } = file;
        let paginator = Paginator::new(&result, ReviewTab::Entries, LIST_AREA.inset(5));
        Self {
            cart_index,
            importer,
            name,
            bytes,
            overrides: ImportOverrides::new(),
            result,
            paginator,
            menu: Menu::default(),
        }
    }

    fn list_items(&self) -> Vec<MenuItem> {
        let settings = (0..self.result.settings.len()).map(MenuItem::Setting);
        let show = ReviewTab::has_skipped_tab(&self.result).then_some(MenuItem::Show);
        let page = self.paginator.has_multiple_pages().then_some(MenuItem::Page);
        [MenuItem::Use].into_iter().chain(settings).chain(show).chain(page).chain([MenuItem::Cancel]).collect()
    }

    fn build_rows(&self) -> Vec<Row<'_>> {
        let row = |item| match item {
            MenuItem::Use => Row::action("Use these words"),
            MenuItem::Setting(index) => {
                let setting = &self.result.settings[index];
                Row::setting(&setting.label, Font::Small.fitted(&setting.choices[setting.selected_index], 52))
            }
            MenuItem::Show if self.paginator.tab == ReviewTab::Entries => Row::setting("Show", "words"),
            MenuItem::Show => Row::setting("Show", "left out"),
            MenuItem::Page => Row::setting("Page", self.paginator.page_number()),
            MenuItem::Cancel => Row::action("Cancel"),
        };
        self.list_items().into_iter().map(row).collect()
    }

    fn change_setting(&mut self, index: usize, step: i32) -> Result<(), Problem> {
        let setting = &self.result.settings[index];
        let choice = (setting.selected_index as i32 + step).rem_euclid(setting.choices.len() as i32);
        let mut overrides = self.overrides.clone();
        // Later settings depend on this one, so they are detected again.
        for later in &self.result.settings[index..] {
            overrides.remove(&later.key);
        }
        overrides.insert(setting.key.clone(), choice as usize);
        self.result = (self.importer)(&self.bytes, &overrides)?;
        self.overrides = overrides;
        self.paginator = Paginator::new(&self.result, ReviewTab::Entries, LIST_AREA.inset(5));
        Ok(())
    }
}

impl Page for ReviewPage {
    fn name(&self) -> &'static str {
        "review"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let mut menu = self.menu;
        let pointer = services.ctx.pointer();
        let choice = menu.update(&mut services.ctx, MENU_AREA.inset(4), &self.build_rows());
        self.menu = menu;
        if pointer.clicked && LIST_AREA.contains(pointer.at) {
            self.paginator.change_page(&self.result, 1);
        }
        let Some(choice) = choice else { return PageAction::Stay };
        let step = if let Choice::Adjust(_, step) = choice { step } else { 1 };
        match (choice, self.list_items()[self.menu.cursor]) {
            (Choice::Back, _) | (_, MenuItem::Cancel) => return PageAction::Close,
            (_, MenuItem::Use) if self.result.entry_count == 0 => services.ctx.play(&ui::REFUSE),
            (_, MenuItem::Use) => {
                let text = Arc::from(&*self.result.text);
                return Command::OpenFileIn { cart_index: self.cart_index, name: self.name.clone(), text }.into();
            }
            (_, MenuItem::Setting(index)) => {
                if let Err(problem) = self.change_setting(index, step) {
                    return PageAction::open(MessagePage::new("That did not open", &problem.to_string()));
                }
            }
            (_, MenuItem::Show) => {
                self.paginator = Paginator::new(&self.result, self.paginator.tab.other(), LIST_AREA.inset(5));
            }
            (_, MenuItem::Page) => self.paginator.change_page(&self.result, step),
        }
        PageAction::Stay
    }

    fn draw(&self, _: &Services, screen: &mut Screen) {
        screen.fill_rect(SCREEN, Color::INK);
        let ImportResult { entry_count, left_out_count, ref skipped, .. } = self.result;
        let clue_count = skipped.len().saturating_sub(left_out_count);
        let counts = [
            (clue_count, if clue_count == 1 { "clue cut" } else { "clues cut" }, Color::GOLD),
            (left_out_count, "left out", Color::CORAL),
            (entry_count, if entry_count == 1 { "word" } else { "words" }, Color::LIME),
        ];
        let mut right = HEADER_AREA.right();
        for (count, label, color) in counts.into_iter().filter(|&(count, ..)| count > 0) {
            let text = format!("{count} {label}");
            screen.text(&text, right, HEADER_AREA.y + 3, Style::small(color).right());
            right -= screen.theme().font.width(&text) + 8;
        }
        let heading = Style::large(Color::CREAM).shadow(Color::RUST);
        screen.text(Font::Large.fitted(&self.name, right - HEADER_AREA.x), HEADER_AREA.x, HEADER_AREA.y, heading);
        draw_padded_panel(screen, MENU_AREA, 4);
        draw_padded_panel(screen, LIST_AREA, 4);
        self.menu.draw(screen, MENU_AREA.inset(4), &self.build_rows());
        self.paginator.draw(screen);
        let action = if matches!(self.list_items()[self.menu.cursor], MenuItem::Use | MenuItem::Cancel) {
            "Choose"
        } else {
            "Change"
        };
        ui::prompts(screen, WIDTH / 2, PROMPTS_Y, &[(Hint::Move, "Move"), (Hint::A, action), (Hint::B, "Cancel")]);
    }
}
