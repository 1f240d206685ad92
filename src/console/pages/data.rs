//! The "Your data" page: export, import, and the host's storage warning.

use oxcade_core::prelude::*;
use oxcade_core::ui::{Choice, Menu, Row};

use super::{Dialog, MENU_PROMPTS, Page, PageAction, Services, measure_height, scale_width};
use crate::host::{FileSource, HostRequest};
use crate::request::Request;

const TEXT_WIDTH: i32 = 250;
const STYLE: Style = Style::small(Color::CLOUD).wrap(TEXT_WIDTH);
const GAP: i32 = 9;
const ABOUT: &str = "Export saves every player's scores, progress, lists and settings in one file. Import it in any \
    oxcade, in a browser or on a desktop, to add them there. Nothing counts twice.";
const ROWS: [Row; 2] = [Row::action("Export"), Row::action("Import…")];

#[derive(Default)]
pub(super) struct DataPage(Menu);

/// Returns the dialog and the area of its menu.
fn compute_layout(services: &Services) -> (Dialog, Rect) {
    let theme = services.theme();
    let style = STYLE.wrap(scale_width(theme, TEXT_WIDTH));
    let menu_height = ROWS.len() as i32 * theme.row_height();
    let warning =
        services.capabilities.storage_warning.as_ref().map_or(0, |warning| measure_height(theme, style, warning) + GAP);
    let dialog =
        Dialog::new(scale_width(theme, TEXT_WIDTH), measure_height(theme, style, ABOUT) + GAP + warning + menu_height);
    (dialog, dialog.body.split_top(dialog.body.h - menu_height).1.centered(100, menu_height))
}

impl Page for DataPage {
    fn name(&self) -> &'static str {
        "data"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (dialog, row) = compute_layout(services);
        match (Dialog { body: row, ..dialog }).update_menu(&mut self.0, &mut services.ctx, &ROWS) {
            Some(Choice::Pick(0)) => services.push_request(Request::Export),
            Some(Choice::Pick(_)) => services.push_request(HostRequest::OpenFile(FileSource::Dialog)),
            Some(Choice::Back) => return PageAction::Close,
            _ => {}
        }
        PageAction::Stay
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, row) = compute_layout(services);
        dialog.draw(screen, "Your data", MENU_PROMPTS);
        let Rect { x, y, .. } = dialog.body;
        let style = STYLE.wrap(dialog.body.w);
        screen.text(ABOUT, x, y, style);
        if let Some(warning) = &services.capabilities.storage_warning {
            screen.text(
                warning,
                x,
                y + measure_height(services.theme(), style, ABOUT) + GAP,
                style.color(Color::CORAL),
            );
        }
        self.0.draw(screen, row, &ROWS);
    }
}
