//! A confirmation dialog with two choices.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ActiveTheme;
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_runtime::save_data::Player;

use super::{Dialog, MENU_PROMPTS, Page, PageAction, Services, measure_height, scale_width, take_lines, truncate_text};
use crate::command::{Command, MatchCommand, PlayerCommand, ShelfCommand};

const TEXT_WIDTH: i32 = 200;
const STYLE: Style = Style::small(Color::CLOUD).wrap(TEXT_WIDTH).centered();

pub(crate) struct ConfirmPage {
    name: &'static str,
    heading: &'static str,
    text: String,
    labels: [&'static str; 2],
    actions: [PageAction; 2],
    /// The index of the non-destructive choice, which cancelling also selects.
    cancel_index: usize,
    menu: Menu,
}

impl ConfirmPage {
    fn new(name: &'static str, heading: &'static str, text: String, actions: [(&'static str, PageAction); 2]) -> Self {
        let labels = actions.each_ref().map(|answer| answer.0);
        Self {
            name,
            heading,
            text,
            labels,
            actions: actions.map(|answer| answer.1),
            cancel_index: 0,
            menu: Menu::default(),
        }
    }

    /// Offers a suspended game, in a cart that has no title on which to offer it.
    pub(crate) fn for_continue() -> Self {
        let actions = [("Continue", Command::Continue.into()), ("New game", PageAction::Close)];
        Self::new("continue", "Welcome back", "You left a game in the middle.".into(), actions)
    }

    pub(super) fn for_restart() -> Self {
        let text = "This game and its score will be thrown away.".into();
        Self::new(
            "restart",
            "Restart?",
            text,
            [("Keep this game", PageAction::Close), ("Restart", Command::Restart.into())],
        )
    }

    /// Asks before a game that a title has started replaces the suspended one, which is part of a `subject`.
    pub(crate) fn for_new_game(subject: &str) -> Self {
        let text = format!("You have an unfinished {subject}.\nA new one throws it away.");
        let actions = [("Keep my game", Command::Reboot.into()), ("New game", Command::AcceptNewGame.into())];
        Self::new("new-game", "Start a new game?", text, actions)
    }

    pub(crate) fn for_unplayable_game(game_id: u64, reason: &str) -> Self {
        let reason = take_lines(STYLE, reason, 4);
        let text = format!("{reason}\nIf you keep it, the version that began it can still continue it.");
        let actions = [("Keep it", PageAction::Close), ("Throw it away", Command::DiscardGame(game_id).into())];
        Self::new("message", "That game cannot go on", text, actions)
    }

    pub(super) fn for_player_removal(player: &Player) -> Self {
        let text = format!("{}'s scores, progress and unfinished games will be gone for good.", player.name);
        let remove = Command::Player(PlayerCommand::Remove(player.id)).into();
        Self::new("remove-player", "Remove this player?", text, [("Keep them", PageAction::Close), ("Remove", remove)])
    }

    pub(super) fn for_taken_name(player: &Player) -> Self {
        let text = format!("Somebody here is already called {}.\nIs that you?", player.name);
        let select = Command::Player(PlayerCommand::Select(player.id)).into();
        let actions = [("No, another name", PageAction::Close), ("Yes, that is me", select)];
        Self::new("name-taken", "That name is taken", text, actions)
    }

    pub(super) fn for_player_merge(from: &Player, into: &Player) -> Self {
        let text = format!(
            "{} and {1} will be one player, called {1}. Of two saves, the newer is kept. This cannot be undone.",
            from.name, into.name
        );
        let merge = Command::Player(PlayerCommand::Merge { from: from.id, into: into.id }).into();
        Self::new("merge-players", "Merge them?", text, [("Keep both", PageAction::Close), ("Merge", merge)])
    }

    pub(crate) fn for_switching_cart(file: &str, title: &str, open: Command) -> Self {
        let open = open.into();
        let text =
            format!("{} is for {title}. A game in progress here will wait for you.", truncate_text(file, TEXT_WIDTH));
        Self {
            cancel_index: 1,
            ..Self::new("open", "Open this file?", text, [("Open it", open), ("Stay here", PageAction::Close)])
        }
    }

    pub(crate) fn for_file_replacement(name: &str, replace: ShelfCommand, keep_both: ShelfCommand) -> Self {
        let [replace, keep_both] = [replace, keep_both].map(|command| Command::Shelf(command).into());
        let text = format!("The shelf has another file called {name}.");
        Self::new("replace-file", "Replace it?", text, [("Keep both", keep_both), ("Replace it", replace)])
    }

    pub(super) fn for_file_removal(name: &str) -> Self {
        let text = format!("{name} will leave the shelf, with everyone's progress in it. Its scores stay.");
        let actions =
            [("Keep it", PageAction::Close), ("Remove", Command::Shelf(ShelfCommand::Remove(name.into())).into())];
        Self::new("remove-file", "Remove this file?", text, actions)
    }

    /// Asks before the host leaves its lobby.
    pub(super) fn for_room_closure() -> Self {
        let text = "Everyone in it will have to leave, and its link will stop working.".into();
        let actions = [("Keep it open", PageAction::Close), ("Close it", Command::Match(MatchCommand::Leave).into())];
        Self::new("close-room", "Close this room?", text, actions)
    }

    /// Returns the dialog and the area of its menu.
    fn compute_layout(&self, theme: ActiveTheme) -> (Dialog, Rect) {
        let text_height = measure_height(theme, STYLE.wrap(scale_width(theme, TEXT_WIDTH)), &self.text) + 8;
        let dialog = Dialog::new(scale_width(theme, TEXT_WIDTH), text_height + 2 * theme.row_height());
        (dialog, dialog.body.split_top(text_height).1.centered(scale_width(theme, 120), 2 * theme.row_height()))
    }

    fn take_action(&mut self, index: usize) -> PageAction {
        std::mem::replace(&mut self.actions[index], PageAction::Close)
    }
}

impl Page for ConfirmPage {
    fn name(&self) -> &'static str {
        self.name
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (dialog, body) = self.compute_layout(services.theme());
        match (Dialog { body, ..dialog }).update_menu(&mut self.menu, &mut services.ctx, &self.labels.map(Row::action))
        {
            Some(Choice::Pick(row)) => self.take_action(row),
            Some(_) => self.handle_start_button(),
            None => PageAction::Stay,
        }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, menu) = self.compute_layout(services.theme());
        dialog.draw(screen, self.heading, &MENU_PROMPTS[..2]);
        screen.text(&self.text, WIDTH / 2, dialog.body.y, STYLE.wrap(dialog.body.w));
        self.menu.draw(screen, menu, &self.labels.map(Row::action));
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        // A change is cancelled if its subject no longer has the name that the page shows.
        let is_shown = |id| services.save_data.get_player(id).is_some_and(|player| self.text.contains(&player.name));
        match &self.actions[1] {
            &PageAction::Run(Command::Player(PlayerCommand::Remove(id) | PlayerCommand::Select(id))) => is_shown(id),
            &PageAction::Run(Command::Player(PlayerCommand::Merge { from, into })) => is_shown(from) && is_shown(into),
            PageAction::Run(Command::Shelf(ShelfCommand::Remove(name))) => {
                services.get_selected_shelf().find(name).is_some()
            }
            _ => true,
        }
    }
    fn handle_start_button(&mut self) -> PageAction {
        self.take_action(self.cancel_index)
    }
}
