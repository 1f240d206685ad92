//! The pages of an import: its plan, and then a question about each player whose name is taken.

use std::rc::Rc;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ActiveTheme;
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_runtime::save_data::{Export, ImportChoices, ImportPlan, Namesake};

use super::{Dialog, MENU_PROMPTS, Page, PageAction, Services, measure_height, scale_width};
use crate::request::Request;

const TEXT_WIDTH: i32 = 280;
const MENU_WIDTH: i32 = 170;
const STYLE: Style = Style::small(Color::CLOUD).wrap(TEXT_WIDTH);
const GAP: i32 = 7;
/// The number of lines of the plan that fit above the longest menu.
const VISIBLE_LINE_COUNT: usize = 6;

#[derive(Clone, Copy)]
enum MenuItem {
    Import,
    More,
    Settings,
    Cancel,
    /// Answers the question about one namesake, or about all that remain.
    Answer {
        is_same: bool,
        count: usize,
    },
}

pub(crate) struct ImportPage {
    export: Rc<Export>,
    choices: ImportChoices,
    /// The number of the export's stored files that this console lacks.
    missing_file_count: usize,
    /// The description of the plan, wrapped.
    lines: Vec<String>,
    first_visible_line: usize,
    has_other_settings: bool,
    namesakes: Vec<Namesake>,
    /// The index of the namesake that the page asks about, or `None` while it shows the plan.
    question_index: Option<usize>,
    menu: Menu,
}

impl ImportPage {
    pub(crate) fn new(export: Export, missing_file_count: usize, services: &Services) -> Self {
        let mut page = Self {
            export: Rc::new(export),
            choices: ImportChoices::default(),
            missing_file_count,
            lines: Vec::new(),
            first_visible_line: 0,
            has_other_settings: false,
            namesakes: Vec::new(),
            question_index: None,
            menu: Menu::default(),
        };
        page.update_plan(services);
        page
    }

    fn update_plan(&mut self, services: &Services) {
        let plan = ImportPlan::new(&services.save_data, &self.export, &self.choices, 0);
        let text = plan.describe(&services.save_data, &self.export, self.missing_file_count).join("\n");
        self.lines = STYLE.lines(&text).map(|line| line.trim().into()).collect();
        self.first_visible_line =
            self.first_visible_line.min((self.lines.len() - 1) / VISIBLE_LINE_COUNT * VISIBLE_LINE_COUNT);
        self.has_other_settings = plan.has_other_settings();
        if self.namesakes != plan.namesakes {
            self.namesakes = plan.namesakes;
            self.show_plan();
        }
    }

    fn show_plan(&mut self) {
        self.question_index = None;
        self.choices.same_players.clear();
        self.menu = Menu::default();
    }

    fn build_rows(&self) -> (Vec<MenuItem>, Vec<Row<'static>>) {
        let mut rows = Vec::new();
        if let Some(index) = self.question_index {
            let remaining_count = self.namesakes.len() - index;
            rows.push((MenuItem::Answer { is_same: false, count: 1 }, Row::action("No, keep both")));
            rows.push((MenuItem::Answer { is_same: true, count: 1 }, Row::action("Yes, the same person")));
            if remaining_count > 1 {
                for (is_same, label) in [(false, "No, for every name"), (true, "Yes, for every name")] {
                    rows.push((
                        MenuItem::Answer { is_same, count: remaining_count },
                        Row::detail(label, remaining_count),
                    ));
                }
            }
        } else {
            rows.push((MenuItem::Import, Row::action("Import")));
            if self.lines.len() > VISIBLE_LINE_COUNT {
                let page_number = self.first_visible_line / VISIBLE_LINE_COUNT + 1;
                let page_count = self.lines.len().div_ceil(VISIBLE_LINE_COUNT);
                rows.push((MenuItem::More, Row::detail("Read on", format_args!("{page_number}/{page_count}"))));
            }
            if self.has_other_settings {
                let value = if self.choices.takes_settings { "Imported" } else { "Mine" };
                rows.push((MenuItem::Settings, Row::setting("Settings", value)));
            }
            rows.push((MenuItem::Cancel, Row::action("Cancel")));
        }
        rows.into_iter().unzip()
    }

    fn format_text(&self) -> String {
        match self.question_index.map(|index| &self.namesakes[index].name) {
            Some(name) => format!(
                "This console has a player called {name}, and so does the file. If they are one person, their scores \
                 are put together, and the newer of two saves is kept."
            ),
            None => {
                self.lines[self.first_visible_line..].chunks(VISIBLE_LINE_COUNT).next().unwrap_or_default().join("\n")
            }
        }
    }

    /// Returns the dialog and the area of its menu.
    fn compute_layout(&self, theme: ActiveTheme, row_count: usize) -> (Dialog, Rect) {
        let mut text_height = measure_height(theme, STYLE, &self.format_text());
        if self.question_index.is_none() {
            // The menu stays where it is on a short last page.
            text_height = text_height.max(self.lines.len().min(VISIBLE_LINE_COUNT) as i32 * theme.font.line_height());
        }
        let menu_height = row_count as i32 * theme.row_height();
        let dialog = Dialog::new(TEXT_WIDTH, text_height + GAP + menu_height);
        (
            dialog,
            dialog
                .body
                .split_top(text_height + GAP)
                .1
                .centered(scale_width(theme, MENU_WIDTH).min(TEXT_WIDTH), menu_height),
        )
    }

    /// Asks about the namesake at `index`, or starts the import if there is none.
    fn ask_or_import(&mut self, index: usize, services: &mut Services) -> PageAction {
        if index < self.namesakes.len() {
            self.question_index = Some(index);
            self.menu = Menu::default();
            return PageAction::Stay;
        }
        services.push_request(Request::Import(Rc::clone(&self.export), self.choices.clone()));
        PageAction::Close
    }
}

impl Page for ImportPage {
    fn name(&self) -> &'static str {
        if self.question_index.is_some() { "same-player" } else { "import" }
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (items, rows) = self.build_rows();
        let (dialog, body) = self.compute_layout(services.theme(), rows.len());
        let item = match (Dialog { body, ..dialog }).update_menu(&mut self.menu, &mut services.ctx, &rows) {
            Some(Choice::Pick(row) | Choice::Adjust(row, _)) => items[row],
            Some(Choice::Back) => MenuItem::Cancel,
            None => return PageAction::Stay,
        };
        match (item, self.question_index) {
            (MenuItem::Import, _) => return self.ask_or_import(0, services),
            (MenuItem::More, _) => {
                let next_line = self.first_visible_line + VISIBLE_LINE_COUNT;
                self.first_visible_line = if next_line < self.lines.len() { next_line } else { 0 };
            }
            (MenuItem::Settings, _) => {
                self.choices.takes_settings = !self.choices.takes_settings;
                self.update_plan(services);
            }
            (MenuItem::Answer { is_same, count }, Some(index)) => {
                let answered = self.namesakes[index..index + count].iter().filter(|_| is_same);
                self.choices.same_players.extend(answered.map(|namesake| namesake.imported));
                return self.ask_or_import(index + count, services);
            }
            (_, Some(_)) => self.show_plan(),
            (_, None) => return PageAction::Close,
        }
        PageAction::Stay
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        self.update_plan(services);
        true
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (_, rows) = self.build_rows();
        let (dialog, menu) = self.compute_layout(services.theme(), rows.len());
        let heading = if self.question_index.is_some() { "The same person?" } else { "Import this?" };
        dialog.draw(screen, heading, MENU_PROMPTS);
        screen.text(self.format_text(), dialog.body.x, dialog.body.y, STYLE);
        self.menu.draw(screen, menu, &rows);
    }
}
