//! The "How to play" page: the cart's help text and its controls.

use arrayvec::ArrayVec;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{ActiveTheme, ScreenRuntimeExt};
use oxcade_core::{Label, PADS, Prefs, Seat};

use super::{Dialog, Page, PageAction, Services, measure_height, poll_dismissal, truncate_text};

const TEXT_WIDTH: i32 = 280;
const KEY_GAP: i32 = 2;
const ACTION_GAP: i32 = 5;
/// The controls that several players see if the cart lists none.
const DEFAULT_CONTROLS: Controls =
    &[(Hint::Move, "Move"), (Hint::A, "A"), (Hint::B, "B"), (Hint::X, "X"), (Hint::Y, "Y")];
/// The controls that the console adds to a cart's own.
const CONSOLE_CONTROLS: Controls = &[(Hint::Rewind, "Hold to rewind")];

type Controls = &'static [(Hint, &'static str)];

fn get_row_pitch(theme: ActiveTheme) -> i32 {
    theme.row_height() + 1
}

/// Controls and their actions, in two columns.
pub(super) struct ControlList {
    pub(super) cart: Controls,
    pub(super) console: Controls,
}

impl ControlList {
    fn count_rows(&self) -> i32 {
        (self.cart.len() + self.console.len()).div_ceil(2) as i32
    }

    pub(super) fn compute_height(&self, theme: ActiveTheme) -> i32 {
        self.count_rows() * get_row_pitch(theme)
    }

    /// Draws each action after the names that it has in the `prefs` of each player, of whom there is at least one.
    pub(super) fn draw(&self, screen: &mut Screen, area: Rect, player_prefs: &[Prefs]) {
        let screen_prefs = *screen.prefs();
        let row_count = self.count_rows() as usize;
        let get_column = |column: usize| self.cart.iter().chain(self.console).skip(column * row_count).take(row_count);
        let mut key_widths = [0; 2];
        let mut widths = [0; 2];
        for column in 0..2 {
            let mut action_width = 0;
            for &(hint, action) in get_column(column) {
                key_widths[column] = key_widths[column].max(lay_out_keys(screen, hint, player_prefs, None));
                action_width = action_width.max(screen.theme().font.width(action));
            }
            widths[column] = key_widths[column] + action_width + 2 * ACTION_GAP;
        }
        // The first column takes any width that it needs and the second does not.
        let (left, right) = area.split_left(widths[0].min(area.w - widths[1]).max(area.w / 2));
        for (column, area) in [left, right].into_iter().enumerate() {
            let action_x = area.x + key_widths[column] + ACTION_GAP;
            for (row, &(hint, action)) in (0..).zip(get_column(column)) {
                let y = area.y + row * get_row_pitch(screen.theme());
                let x = action_x - ACTION_GAP - lay_out_keys(screen, hint, player_prefs, None);
                lay_out_keys(screen, hint, player_prefs, Some(Point::new(x, y)));
                screen.text(truncate_text(action, area.right() - action_x - 1), action_x, y, Color::MIST);
            }
        }
        screen.set_prefs(&screen_prefs);
    }
}

/// Returns the width of the players' distinct key caps for `hint`, and draws them if `position` is given.
///
/// It leaves one of `player_prefs` on `screen`.
fn lay_out_keys(screen: &mut Screen, hint: Hint, player_prefs: &[Prefs], position: Option<Point>) -> i32 {
    let mut width = 0;
    for (index, prefs) in player_prefs.iter().enumerate() {
        if player_prefs[..index].iter().all(|earlier| earlier.name(hint) != prefs.name(hint)) {
            screen.set_prefs(prefs);
            if let Some(position) = position {
                ui::key(screen, hint, position.x + width, position.y);
            }
            width += ui::key_width(screen, hint) + KEY_GAP;
        }
    }
    width - KEY_GAP
}

pub(super) struct HelpPage {
    /// The seat of each player on this console. With two or more, the page shows each one's controls.
    seats: Vec<u8>,
}

impl HelpPage {
    /// Creates the page for this console's seats in a match, or else for `player_count` players.
    pub(super) fn new(player_count: usize, services: &Services) -> Self {
        match services.room.as_ref().and_then(|room| room.local_member.as_ref()) {
            Some(member) => Self { seats: member.seats.clone() },
            None => Self { seats: (0..player_count.min(PADS) as u8).collect() },
        }
    }

    /// Draws each player's device. They are not spread over the width, where they would read as the columns' captions.
    fn draw_seats(&self, screen: &mut Screen, area: Rect) {
        let (mut x, y) = (area.x, area.y + 6);
        for (pad, seat) in self.seats.iter().enumerate() {
            let name = Label::new(format_args!("P{}", seat + 1));
            let seat = screen.prefs().seat(pad, self.seats.len());
            screen.text(name, x, y, Color::GOLD);
            x += screen.theme().font.width(name) + ACTION_GAP;
            let color = if seat == Seat::Empty { Color::CORAL } else { Color::WHITE };
            screen.text(seat, x, y, color);
            x += screen.theme().font.width(seat) + 2 * ACTION_GAP;
        }
    }

    /// Returns `prefs` with the control names of each player who has a device.
    fn list_player_prefs(&self, prefs: &Prefs) -> ArrayVec<Prefs, PADS> {
        let player_count = self.seats.len().max(1);
        let pads = (0..player_count).filter(|&pad| prefs.seat(pad, player_count) != Seat::Empty);
        pads.map(|pad| prefs.for_pad(pad, player_count)).collect()
    }
}

impl Page for HelpPage {
    fn name(&self) -> &'static str {
        "help"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        if poll_dismissal(services) { PageAction::Close } else { PageAction::Stay }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let info = services.get_selected_info();
        let theme = services.theme();
        let style = Style::small(Color::CLOUD).wrap(TEXT_WIDTH);
        let is_watcher = services.room.as_ref().is_some_and(|room| room.get_local_seat_count() == 0);
        let controls = ControlList {
            cart: match info.controls {
                _ if is_watcher => &[],
                [] if self.seats.len() > 1 => DEFAULT_CONTROLS,
                controls => controls,
            },
            console: if services.can_rewind() { CONSOLE_CONTROLS } else { &[] },
        };
        let text_height = if info.help.is_empty() { 2 } else { measure_height(theme, style, info.help) + 11 };
        let seats_height = if self.seats.len() > 1 { get_row_pitch(theme) + 2 } else { 0 };
        let dialog = Dialog::new(TEXT_WIDTH, text_height + controls.compute_height(theme) - 4 + seats_height);
        dialog.draw(screen, info.title, &[(Hint::Start, "Back")]);
        let (body, seats) = dialog.body.split_top(dialog.body.h - seats_height);
        if self.seats.len() > 1 {
            self.draw_seats(screen, seats);
        }
        let (text, keys) = body.split_top(body.h - controls.compute_height(theme) + 4);
        screen.with_clip(text.moved(0, -3), |screen| screen.text(info.help, text.x, text.y, style));
        controls.draw(screen, keys, &self.list_player_prefs(screen.prefs()));
    }

    fn shows_cart_bindings(&self) -> bool {
        true
    }
}
