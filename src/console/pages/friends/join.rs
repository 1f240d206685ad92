//! The page for entering a room code, preceded by the relay's address if the host has none.

use oxcade_core::prelude::*;
use oxcade_core::ui::{Entered, TextEntry};
use oxcade_net::protocol::RefusalReason;
use oxcade_net::{DisconnectReason, JoinLink, RelayAddress, RoomCode};

use crate::command::{Command, JoinTarget, MatchCommand};
use crate::host::HostRequest;
use crate::pages::{Dialog, ENTRY_PROMPTS, Page, PageAction, Services};
use crate::request::Request;
use crate::screen_state::InputMode;

const NOTE_HEIGHT: i32 = 14;
const PASTE_BUTTON_SIZE: Point = Point::new(96, 15);
const MAX_ADDRESS_LENGTH: usize = 21;
const ADDRESS_KEYS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ.:";
/// A room code has eight letters and an optional separator.
const MAX_CODE_LENGTH: usize = 9;

pub(crate) struct JoinPage {
    /// While this is `None`, `entry` is for the address.
    relay: Option<RelayAddress>,
    /// Whether the host has only one relay, so that the address in a pasted link is ignored.
    is_relay_fixed: bool,
    entry: TextEntry,
    /// The text that the code's entry starts with, once the address is known.
    pending_code: String,
    /// What is wrong with the text in `entry`.
    error: Option<&'static str>,
    /// Whether the page is over the client of a failed attempt, which closing it must drop.
    follows_attempt: bool,
}

fn create_code_entry(text: &str) -> TextEntry {
    TextEntry::new(MAX_CODE_LENGTH).with_keys(RoomCode::ALPHABET).with_text(text)
}

fn create_address_entry(text: &str) -> TextEntry {
    TextEntry::new(MAX_ADDRESS_LENGTH.max(text.len())).with_keys(ADDRESS_KEYS).with_text(text)
}

impl JoinPage {
    pub(super) fn new(services: &Services) -> Self {
        let relay = services.capabilities.relay.address().cloned();
        let entry = if relay.is_some() { create_code_entry("") } else { create_address_entry("") };
        Self {
            is_relay_fixed: relay.is_some(),
            relay,
            entry,
            pending_code: String::new(),
            error: None,
            follows_attempt: false,
        }
    }

    /// Reopens the page on the part of `link` that caused `reason`. Returns `None` if neither part did.
    pub(crate) fn for_wrong_link(link: JoinLink, reason: &DisconnectReason, services: &Services) -> Option<Self> {
        let mut page = Self { follows_attempt: true, ..Self::new(services) };
        page.show_link(link.clone());
        page.error = Some(match reason {
            DisconnectReason::Refused(RefusalReason::RoomNotFound) => "No match has this code. Check it.",
            DisconnectReason::Refused(RefusalReason::TooManyFailedJoins) => "Too many tries. Wait a few seconds.",
            DisconnectReason::Unreachable(..) if !page.is_relay_fixed => {
                page.relay = None;
                page.entry = create_address_entry(link.relay.without_scheme());
                page.pending_code = link.code.to_string();
                "No host answers at this address"
            }
            _ => return None,
        });
        Some(page)
    }

    fn show_link(&mut self, link: JoinLink) {
        if !self.is_relay_fixed {
            self.relay = Some(link.relay);
        }
        self.entry = create_code_entry(&link.code.to_string());
    }

    /// Returns the dialog, the entry's top left corner and the area of the Paste button.
    fn compute_layout(&self) -> (Dialog, Point, Rect) {
        let size = self.entry.size();
        let dialog = Dialog::new(size.x - 2, NOTE_HEIGHT + size.y + PASTE_BUTTON_SIZE.y + 1);
        let footer = dialog.body.split_top(dialog.body.h - PASTE_BUTTON_SIZE.y).1;
        (dialog, dialog.body.moved(0, NOTE_HEIGHT).corner(), footer.centered(PASTE_BUTTON_SIZE.x, PASTE_BUTTON_SIZE.y))
    }

    fn submit_text(&mut self, text: &str, services: &mut Services) {
        self.error = None;
        match (self.relay.clone(), text.parse::<RoomCode>(), text.parse()) {
            (Some(relay), Ok(code), _) => {
                let target = JoinTarget { link: JoinLink { relay, code }, cart: None, is_typed: true };
                services.push_request(Request::JoinRoom(Box::new(target)));
            }
            (Some(_), Err(_), _) => self.error = Some("A code has eight letters, no vowels"),
            (None, Err(_), Ok(relay)) => {
                self.relay = Some(relay);
                self.entry = create_code_entry(&self.pending_code);
            }
            (None, code, _) => {
                if code.is_ok() {
                    self.pending_code = text.into();
                    self.entry.set_text("");
                }
                self.error = Some("First the address: 192.168.1.5:8642");
            }
        }
        if self.error.is_some() {
            services.ctx.play(&ui::REFUSE);
        }
    }
}

impl Page for JoinPage {
    fn name(&self) -> &'static str {
        "join"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (dialog, corner, paste_button) = self.compute_layout();
        let pointer = services.ctx.pointer();
        if services.ctx.input().pressed(Button::Y) || pointer.clicked && paste_button.contains(pointer.at) {
            services.push_request(HostRequest::PasteText);
        }
        match self.entry.update(&mut services.ctx, corner) {
            Some(Entered::Text(text)) => self.submit_text(&text, services),
            None if !dialog.is_clicked_outside(&services.ctx) => {}
            _ => return self.handle_start_button(),
        }
        PageAction::Stay
    }

    fn handle_start_button(&mut self) -> PageAction {
        if self.follows_attempt { Command::Match(MatchCommand::Leave).into() } else { PageAction::Close }
    }

    fn paste_text(&mut self, text: &str) {
        self.error = None;
        // A link or a code may come with the rest of a message.
        if let Some(link) = text.split_whitespace().find_map(|word| word.parse().ok()) {
            return self.show_link(link);
        }
        let code = text.split_whitespace().find(|word| word.parse::<RoomCode>().is_ok());
        self.entry.set_text(code.unwrap_or(text.trim()));
    }

    fn draw(&self, _: &Services, screen: &mut Screen) {
        let (heading, note) = match &self.relay {
            None => ("Host's address", "Type it, as in 192.168.1.5:8642"),
            Some(_) => ("Code", "The eight letters on the host's screen"),
        };
        let (dialog, corner, paste_button) = self.compute_layout();
        dialog.draw(screen, heading, ENTRY_PROMPTS);
        let style = Style::small(if self.error.is_some() { Color::CORAL } else { Color::MIST }).centered();
        screen.text(self.error.unwrap_or(note), dialog.body.center().x, dialog.body.y, style);
        self.entry.draw(screen, corner);
        draw_paste_button(screen, paste_button);
    }

    fn text_entry(&self) -> Option<&TextEntry> {
        Some(&self.entry)
    }

    fn get_input_mode(&self) -> InputMode {
        InputMode::Text
    }
}

fn draw_paste_button(screen: &mut Screen, area: Rect) {
    let (x, y) = (area.center().x, area.y + 4);
    screen.fill_round_rect(area, 2, Color::DUSK);
    let label = match screen.prefs().device {
        Device::Pad => return ui::prompts(screen, x, y, &[(Hint::Y, "Paste")]),
        Device::Keyboard => "Paste (Ctrl+V)",
        Device::Touch => "Paste",
    };
    screen.text(label, x, crate::hud::center_text_y(screen, y), Style::small(Color::CLOUD).centered());
}
