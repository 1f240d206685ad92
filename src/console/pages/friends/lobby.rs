//! The lobby page: a room's link, code and seats. It can be reopened during the match.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{ActiveTheme, ScreenRuntimeExt};
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_net::protocol::Member;
use oxcade_net::{JoinLink, RelayAddress};

use super::qr::QrImage;
use crate::command::{Command, MatchCommand};
use crate::host::HostRequest;
use crate::pages::{ConfirmPage, Dialog, MENU_PROMPTS, Page, PageAction, Services, scale_width, truncate_text};
use crate::room_view::RoomView;

const QR_SIZE: i32 = 111;
const BODY: Point = Point::new(292, QR_SIZE + 12);
const CODE_GAP: i32 = 8;
const SEAT_HEIGHT: i32 = 11;
/// The distance by which the column of seats and rows extends above the QR code.
const COLUMN_OVERHANG: i32 = 3;
const MAX_ROW_COUNT: usize = 5;

#[derive(Clone, Copy)]
enum MenuItem {
    Start,
    TakeSeat,
    CopyLink,
    ShareLink,
    LocalSeats,
    Leave,
    Back,
}

/// Returns the number of seats to list. A room that starts when it is full lists only the seats that it waits for.
fn count_visible_seats(room: &RoomView) -> usize {
    let occupied_count =
        (0..room.seat_count).rfind(|&seat| room.find_occupant(seat).is_some()).map_or(0, |last| last + 1);
    room.required_seat_count.filter(|_| !room.has_started).unwrap_or(room.seat_count).max(occupied_count)
}

fn list_items(room: &RoomView, services: &Services) -> ArrayVec<MenuItem, MAX_ROW_COUNT> {
    let is_in_lobby = !room.has_started;
    let items = [
        (MenuItem::Start, is_in_lobby && room.is_host),
        (MenuItem::TakeSeat, !is_in_lobby && room.get_local_seat_count() == 0),
        (MenuItem::CopyLink, true),
        (MenuItem::ShareLink, services.capabilities.can_share_links),
        (MenuItem::LocalSeats, is_in_lobby),
        (MenuItem::Leave, is_in_lobby),
        (MenuItem::Back, !is_in_lobby),
    ];
    items.into_iter().filter_map(|(item, is_offered)| is_offered.then_some(item)).collect()
}

/// Builds the row of `item`. A row that cannot be used yet stays in the menu with the reason, so that no row moves.
fn build_row(item: MenuItem, room: &RoomView) -> Row<'static> {
    let free_seat_count = room.get_free_seat_count();
    let is_full = free_seat_count == 0;
    match (item, room.get_local_seat_count()) {
        (MenuItem::Start, _) if room.can_start_match || !room.is_connected => Row::action("Start"),
        (MenuItem::Start, _) if free_seat_count == room.seat_count => Row::detail("Start", "needs a player"),
        (MenuItem::Start, _) => Row::detail("Start", "needs a friend"),
        (MenuItem::TakeSeat, _) if room.can_take_seat => Row::detail("Take a seat", ""),
        (MenuItem::TakeSeat, _) => Row::detail("Take a seat", if is_full { "none is free" } else { "after this game" }),
        (MenuItem::CopyLink, _) => Row::action("Copy the link"),
        (MenuItem::ShareLink, _) => Row::action("Share the link"),
        (MenuItem::LocalSeats, 0) if is_full => Row::detail("Playing here", "no free seat"),
        (MenuItem::LocalSeats, 0) => Row::setting("Playing here", "watch"),
        (MenuItem::LocalSeats, count) => Row::setting("Playing here", count),
        (MenuItem::Leave, _) => Row::action("Leave"),
        (MenuItem::Back, _) => Row::detail("Back", ""),
    }
}

fn build_rows(room: &RoomView, services: &Services) -> ArrayVec<Row<'static>, MAX_ROW_COUNT> {
    list_items(room, services).into_iter().map(|item| build_row(item, room)).collect()
}

fn format_status(room: &RoomView) -> String {
    let status = match room {
        RoomView { is_connected: false, .. } => return "Connection lost. Trying again…".into(),
        RoomView { is_host: false, .. } if room.get_local_seat_count() == 0 => return "You are watching.".into(),
        RoomView { has_started: true, .. } => "The match is on.",
        RoomView { is_host: false, .. } => "The host starts.",
        RoomView { required_seat_count: Some(_), .. } => "Starts when full.",
        _ if room.members.len() == 1 => "Waiting for friends…",
        _ => "Start when all are in.",
    };
    match room.members.iter().filter(|member| member.seats.is_empty()).count() {
        0 => status.into(),
        watcher_count => format!("{status} {watcher_count} watching"),
    }
}

#[derive(Default)]
pub(crate) struct LobbyPage {
    menu: Menu,
    qr: OnceCell<QrImage>,
    has_started: bool,
    /// Whether leaving would close the room, as of the last update.
    is_host: bool,
    /// Whether the player has chosen to take a seat. The page closes once the relay has assigned it.
    has_requested_seat: bool,
}

impl LobbyPage {
    pub(crate) fn during_match() -> Self {
        Self { has_started: true, ..Self::default() }
    }

    fn activate_item(&mut self, item: MenuItem, link: JoinLink, services: &mut Services) -> PageAction {
        let is_allowed = |predicate: fn(&RoomView) -> bool| services.room.as_ref().is_some_and(predicate);
        match item {
            MenuItem::Start if is_allowed(|room| room.can_start_match) => {
                return Command::Match(MatchCommand::Start).into();
            }
            MenuItem::TakeSeat if is_allowed(|room| room.can_take_seat) => {
                self.has_requested_seat = true;
                return Command::Match(MatchCommand::RequestSeats(1)).into();
            }
            MenuItem::Leave | MenuItem::Back => return self.handle_start_button(),
            MenuItem::CopyLink => services.push_request(HostRequest::CopyLink(link)),
            MenuItem::ShareLink => services.push_request(HostRequest::ShareLink(link)),
            MenuItem::Start | MenuItem::TakeSeat | MenuItem::LocalSeats => services.ctx.play(&ui::REFUSE),
        }
        PageAction::Stay
    }
}

/// Returns the dialog and the areas of the QR code and of the column beside it.
fn compute_layout() -> (Dialog, Rect, Rect) {
    let dialog = Dialog::new(BODY.x, BODY.y);
    let qr = Rect { w: QR_SIZE, h: QR_SIZE, ..dialog.body };
    (dialog, qr, Rect::new(qr.right() + 10, qr.y - COLUMN_OVERHANG, BODY.x - QR_SIZE - 10, QR_SIZE + COLUMN_OVERHANG))
}

fn get_menu_area(theme: ActiveTheme, column: Rect, row_count: usize) -> Rect {
    column.split_top(column.h - row_count as i32 * theme.row_height()).1
}

impl Page for LobbyPage {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let Some(room @ RoomView { link: Some(link), local_member: Some(_), .. }) = &services.room else {
            return if services.ctx.input().pressed(Button::B) || services.ctx.pointer().clicked {
                Command::Match(MatchCommand::Leave).into()
            } else {
                PageAction::Stay
            };
        };
        if self.has_requested_seat && room.get_local_seat_count() > 0 {
            return PageAction::CloseAll;
        }
        self.is_host = room.is_host;
        let rows = build_rows(room, services);
        let local_count = room.get_local_seat_count() as i32;
        let choice_count = local_count + room.get_free_seat_count() as i32 + 1;
        let menu_area = get_menu_area(services.theme(), compute_layout().2, rows.len());
        match self.menu.update(&mut services.ctx, menu_area, &rows) {
            Some(Choice::Adjust(_, step)) => {
                Command::Match(MatchCommand::RequestSeats((local_count + step).rem_euclid(choice_count) as u8)).into()
            }
            Some(Choice::Pick(row)) => self.activate_item(list_items(room, services)[row], link.clone(), services),
            Some(Choice::Back) => self.handle_start_button(),
            None => PageAction::Stay,
        }
    }

    fn handle_start_button(&mut self) -> PageAction {
        match self {
            Self { has_started: true, .. } => PageAction::Close,
            Self { is_host: true, .. } => PageAction::open(ConfirmPage::for_room_closure()),
            _ => Command::Match(MatchCommand::Leave).into(),
        }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let Some(room) = &services.room else { return };
        let (Some(link), Some(_)) = (&room.link, &room.local_member) else {
            return draw_connecting(screen, &room.relay);
        };
        let (dialog, qr, column) = compute_layout();
        dialog.draw(screen, "", MENU_PROMPTS);
        let theme = services.theme();
        let heading_y = dialog.get_heading_y(theme);
        let title = Font::Large.fitted(services.get_selected_info().title, QR_SIZE);
        screen.text(title, qr.center().x, heading_y, Style::large(Color::CREAM).shadow(Color::RUST).centered());
        screen.text("Code", column.x, heading_y + theme.heading_font.height() - theme.font.height(), Color::MIST);
        screen.text(link.code, column.x + theme.font.width("Code") + CODE_GAP, heading_y, Style::large(Color::GOLD));
        let url = link.to_string();
        self.qr.get_or_init(|| QrImage::new(&url)).draw(screen, qr);
        screen.text(truncate_text(&url, BODY.x), dialog.body.x, qr.bottom() + 5, Color::CLOUD);
        let seat_count = count_visible_seats(room);
        let get_row_y = |index: usize| column.y + index as i32 * SEAT_HEIGHT;
        for seat in 0..seat_count {
            draw_seat(screen, Rect { y: get_row_y(seat), h: SEAT_HEIGHT - 1, ..column }, room, seat);
        }
        let color = if room.is_connected { Color::MIST } else { Color::CORAL };
        screen.text(truncate_text(&format_status(room), column.w), column.x, get_row_y(seat_count) + 1, color);
        let rows = build_rows(room, services);
        self.menu.draw(screen, get_menu_area(services.theme(), column, rows.len()), &rows);
    }
}

fn draw_seat(screen: &mut Screen, area: Rect, room: &RoomView, seat: usize) {
    let member = room.find_occupant(seat);
    let y = area.y + 1;
    let number = Rect { w: 11, ..area };
    screen.fill_round_rect(area, 2, if member.is_some() { Color::DUSK } else { Color::INK });
    screen.fill_round_rect(number, 2, if member.is_some() { Color::TEAL } else { Color::DUSK });
    screen.text(seat + 1, number.center().x, y, Style::small(Color::WHITE).centered());
    let Some(member) = member else {
        screen.text("Free", number.right() + 4, y, Color::STEEL);
        return;
    };
    let (note, color) = match member {
        Member { is_disconnected: true, .. } => ("dropped", Color::CORAL),
        _ if Some(member) == room.local_member.as_ref() => ("you", Color::GOLD),
        Member { id: 0, .. } => ("host", Color::MIST),
        _ => ("", Color::MIST),
    };
    screen.text(truncate_text(&member.name, area.w - 62), number.right() + 4, y, Color::WHITE);
    screen.text(note, area.right() - 3, y, Style::small(color).right());
}

fn draw_connecting(screen: &mut Screen, relay: &RelayAddress) {
    let dialog = Dialog::new(scale_width(screen.theme(), 200), screen.theme().font.line_height());
    dialog.draw(screen, "Connecting…", &[(Hint::B, "Cancel")]);
    let style = Style::small(Color::CLOUD).centered();
    screen.text(truncate_text(relay.without_scheme(), dialog.body.w), dialog.body.center().x, dialog.body.y, style);
}
