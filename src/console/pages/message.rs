//! A page that shows a message until the player dismisses it.

use oxcade_core::prelude::*;

use super::{Dialog, Page, PageAction, Services, measure_height, poll_dismissal, take_lines};

const TEXT_WIDTH: i32 = 270;
const STYLE: Style = Style::small(Color::CLOUD).wrap(TEXT_WIDTH);

pub(crate) struct MessagePage {
    heading: &'static str,
    text: String,
}

impl MessagePage {
    pub(crate) fn new(heading: &'static str, text: &str) -> Self {
        const MAX_LINE_COUNT: usize = 12;
        Self { heading, text: take_lines(STYLE, text, MAX_LINE_COUNT) }
    }
}

impl Page for MessagePage {
    fn name(&self) -> &'static str {
        "message"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        if poll_dismissal(services) { PageAction::Close } else { PageAction::Stay }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let dialog = Dialog::new(TEXT_WIDTH, measure_height(services.theme(), STYLE, &self.text) + 2);
        dialog.draw(screen, self.heading, &[(Hint::A, "Close")]);
        screen.text(&self.text, dialog.body.x, dialog.body.y, STYLE);
    }
}
