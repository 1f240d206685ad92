//! The shelf page of a cart: its files, the ways to add one, and a guide to their format.

mod file;

use file::FileMenu;
use oxcade_core::FileKind;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ScreenRuntimeExt;
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_runtime::save_data::FileId;

pub(crate) use self::file::FileNamePage;
use super::{Dialog, MENU_PROMPTS, Page, PageAction, Services, measure_height, relocate_cursor, truncate_text};
use crate::command::{Command, ShelfCommand};
use crate::host::{FileSource, HostRequest};

const MENU_WIDTH: i32 = 150;
const GUIDE_WIDTH: i32 = 138;
const GAP: i32 = 8;
/// The size in pixels of one character of an example that is a map.
const CELL_SIZE: i32 = 7;
const ROW_COUNT: i32 = 10;
const SOURCES: [(&str, FileSource); 2] = [("+ Open a file…", FileSource::Dialog), ("+ Paste", FileSource::Clipboard)];
/// The rows above the files: one for each source, and one for the built-in content.
const FIXED_ROW_COUNT: usize = SOURCES.len() + 1;
/// The description for a cart that declares no file kind.
const ANY_FILES: FileKind = FileKind { name: "Files", built_in: "No file", format: "", example: "" };

pub(crate) struct ShelfPage {
    menu: Menu,
    /// The names of the listed files.
    file_names: Vec<String>,
    /// The file that the cart has open.
    open_file: Option<FileId>,
}

fn list_file_names(services: &Services) -> impl Iterator<Item = &str> {
    services.get_selected_shelf().files().iter().map(|file| file.name.as_str())
}

fn get_file_kind(services: &Services) -> FileKind {
    services.get_selected_info().files.unwrap_or(ANY_FILES)
}

fn create_dialog() -> Dialog {
    Dialog::new(MENU_WIDTH + GAP + GUIDE_WIDTH, ROW_COUNT * Menu::ROW_HEIGHT)
}

fn get_menu_area() -> Rect {
    Rect { w: MENU_WIDTH, ..create_dialog().body }
}

impl ShelfPage {
    pub(crate) fn new(services: &Services, open_file: Option<FileId>) -> Self {
        let file_names: Vec<String> = list_file_names(services).map(String::from).collect();
        let open_index = services.get_selected_shelf().files().iter().position(|file| Some(file.id) == open_file);
        let menu = Menu::at(open_index.map_or(0, |index| FIXED_ROW_COUNT + index));
        Self { menu, file_names, open_file }
    }

    /// Builds each row's label, with whether that row is the open file.
    fn build_labels(&self, services: &Services) -> Vec<(String, bool)> {
        let sources = SOURCES.iter().map(|source| (source.0.into(), false));
        let files = services
            .get_selected_shelf()
            .files()
            .iter()
            .map(|file| (truncate_text(&file.name, MENU_WIDTH - 22).to_string(), self.open_file == Some(file.id)));
        sources.chain([(get_file_kind(services).built_in.into(), self.open_file.is_none())]).chain(files).collect()
    }
}

fn build_rows(labels: &[(String, bool)]) -> Vec<Row<'_>> {
    labels.iter().map(|(label, is_open)| Row::detail(label, if *is_open { "✓" } else { "" })).collect()
}

impl Page for ShelfPage {
    fn name(&self) -> &'static str {
        "shelf"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let labels = self.build_labels(services);
        match (Dialog { body: get_menu_area(), ..create_dialog() }).update_menu(
            &mut self.menu,
            &mut services.ctx,
            &build_rows(&labels),
        ) {
            Some(Choice::Pick(row)) => match row.checked_sub(SOURCES.len()) {
                None => {
                    services.push_request(HostRequest::OpenFile(SOURCES[row].1));
                    PageAction::Stay
                }
                Some(0) => Command::Shelf(ShelfCommand::Play(None)).into(),
                Some(index) => list_file_names(services)
                    .nth(index - 1)
                    .map_or(PageAction::Stay, |name| PageAction::open(FileMenu::new(name))),
            },
            Some(Choice::Back) => PageAction::Close,
            _ => PageAction::Stay,
        }
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        let file_names: Vec<String> = list_file_names(services).map(String::from).collect();
        if let Some(index) = self.menu.cursor.checked_sub(FIXED_ROW_COUNT) {
            let cursor = FIXED_ROW_COUNT + relocate_cursor(index, &self.file_names, &file_names);
            self.menu.cursor = cursor.min(FIXED_ROW_COUNT + file_names.len() - 1);
        }
        self.file_names = file_names;
        true
    }
    fn draw(&self, services: &Services, screen: &mut Screen) {
        create_dialog().draw(screen, get_file_kind(services).name, MENU_PROMPTS);
        self.menu.draw(screen, get_menu_area(), &build_rows(&self.build_labels(services)));
        draw_guide(
            screen,
            get_file_kind(services),
            Rect { w: GUIDE_WIDTH, ..create_dialog().body.moved(MENU_WIDTH + GAP, 0) },
        );
    }
}

fn draw_guide(screen: &mut Screen, kind: FileKind, area: Rect) {
    let style = Style::small(Color::MIST).wrap(area.w);
    screen.text(kind.format, area.x, area.y + 2, style);
    // A map is drawn as a grid. Its rows are the lines that have no space and are as long as the last line.
    let width = kind.example.lines().last().map(str::len);
    let map: Vec<_> = kind.example.lines().filter(|line| !line.contains(' ') && Some(line.len()) == width).collect();
    let is_map = map.len() > 2;
    let (lines, pitch) =
        if is_map { (map, CELL_SIZE) } else { (kind.example.lines().collect(), screen.theme().font.line_height()) };
    let available_height = area.h - measure_height(screen.theme(), style, kind.format) - 14;
    let line_count = (lines.len() as i32).min(available_height / pitch);
    screen.require_fit(line_count > 0 || lines.is_empty());
    if line_count <= 0 {
        return;
    }
    let height = line_count * pitch + 8;
    let background = Rect { y: area.bottom() - height, h: height, ..area };
    screen.fill_round_rect(background, 2, Color::INK);
    for (row, line) in (0..line_count).zip(lines) {
        let (x, y) = (background.x + 5, background.y + 4 + row * pitch);
        if is_map {
            let cells = (x + CELL_SIZE / 2..background.right() - 4).step_by(CELL_SIZE as usize).zip(line.chars());
            for (x, cell) in cells {
                screen.text(cell, x, y, Style::small(Color::CREAM).centered());
            }
        } else {
            screen.text(truncate_text(line, background.w - 10), x, y, Color::CREAM);
        }
    }
}
