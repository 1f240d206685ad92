//! The page that rebinds console buttons to keys or pad buttons, for one player or for two on one keyboard.

use oxcade_core::prelude::*;
use oxcade_core::ui::{Choice, Menu, Row};

use super::{Dialog, MENU_PROMPTS, PROMPTS_Y, Page, PageAction, Services};
use crate::screen_state::InputMode;
use oxcade_runtime::save_data::bindings::labels::get_control_label;
use oxcade_runtime::save_data::bindings::shared::{can_bind_shared_key, can_inherit_bindings};
use oxcade_runtime::save_data::bindings::{self, Bindings, KeyboardMode, REMAPPABLE_BUTTONS};

const LABELS: [&str; REMAPPABLE_BUTTONS.len()] =
    ["Up", "Down", "Left", "Right", "A (confirm)", "B (back)", "X", "Y", "Rewind"];
/// The number of rows, the last of which resets the bindings.
const ROW_COUNT: usize = REMAPPABLE_BUTTONS.len() + 1;
/// How long the page waits for a control, so that it cannot block a player who has no pad.
const BINDING_TIMEOUT_TICKS: i32 = 5 * TICKS_PER_SECOND;

pub(super) struct ControlsPage {
    device: Device,
    /// On the page for a shared keyboard: the index of the player whose keys are shown.
    player_index: Option<usize>,
    menu: Menu,
    binding_timer: Timer,
    /// A description of the last rebinding's side effects.
    status_text: String,
}

impl ControlsPage {
    pub(super) fn new(device: Device) -> Self {
        Self {
            device,
            player_index: None,
            menu: Menu::default(),
            binding_timer: Timer::default(),
            status_text: String::new(),
        }
    }

    pub(super) fn for_two_players() -> Self {
        Self { player_index: Some(0), ..Self::new(Device::Keyboard) }
    }

    /// Returns the button of `row`, if it has one. For two players, the first row selects the player and none is Rewind.
    fn get_row_button(&self, row: usize) -> Option<Button> {
        let index = row.checked_sub(self.player_index.is_some().into())?;
        (row < ROW_COUNT - 1).then(|| REMAPPABLE_BUTTONS[index])
    }

    fn compute_layout(&self, services: &Services) -> (Dialog, [Row<'static>; ROW_COUNT]) {
        let settings = services.save_data.settings();
        let get_control = |button| match self.player_index {
            Some(player_index) => settings.get_shared_keyboard().get_key(player_index, button),
            None => settings.bindings(self.device).get_primary_control(self.device, button),
        };
        let rows = std::array::from_fn(|row| match self.get_row_button(row) {
            None if row == 0 => Row::setting("Player", if self.player_index == Some(0) { "1" } else { "2" }),
            None => Row::action("Reset to defaults"),
            Some(button) if self.binding_timer.running() && row == self.menu.cursor => {
                Row::detail(get_row_label(button), "press one…")
            }
            Some(button) => {
                Row::detail(get_row_label(button), get_control_label(get_control(button), services.pad_family))
            }
        });
        (Dialog::for_menu(services.theme(), 160, &rows), rows)
    }

    fn reset_bindings(&mut self, services: &mut Services) {
        services.update_settings(|settings| {
            match self.player_index {
                Some(_) => settings.shared_keys = Default::default(),
                None => settings.bindings_mut(self.device).reset(),
            }
            if self.device == Device::Pad {
                settings.layouts = Default::default();
            }
        });
    }
}

impl Page for ControlsPage {
    fn name(&self) -> &'static str {
        "controls"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        if self.binding_timer.running() {
            self.binding_timer.tick();
            return PageAction::Stay;
        }
        if !services.ctx.input().menu_presses().is_empty() || services.ctx.pointer().clicked {
            self.status_text.clear();
        }
        let (dialog, rows) = self.compute_layout(services);
        match dialog.update_menu(&mut self.menu, &mut services.ctx, &rows) {
            Some(Choice::Pick(row)) if self.get_row_button(row).is_some() => {
                self.binding_timer = Timer::new(BINDING_TIMEOUT_TICKS)
            }
            Some(Choice::Pick(_)) => self.reset_bindings(services),
            Some(Choice::Adjust(..)) => self.player_index = self.player_index.map(|player_index| 1 - player_index),
            Some(Choice::Back) => return PageAction::Close,
            None => {}
        }
        PageAction::Stay
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, rows) = self.compute_layout(services);
        let heading = match (self.device, self.player_index) {
            (Device::Pad, _) => "Gamepad",
            (_, None) => "Keyboard",
            (_, Some(_)) => "Keyboard for two",
        };
        let prompts = if self.binding_timer.running() { &[(Hint::Start, "Cancel")] } else { MENU_PROMPTS };
        dialog.draw(screen, heading, if self.status_text.is_empty() { prompts } else { &[] });
        screen.text(&self.status_text, WIDTH / 2, PROMPTS_Y, Style::small(Color::GOLD).centered());
        self.menu.draw(screen, dialog.body, &rows);
    }

    fn handle_start_button(&mut self) -> PageAction {
        if std::mem::take(&mut self.binding_timer).running() { PageAction::Stay } else { PageAction::Close }
    }

    fn get_input_mode(&self) -> InputMode {
        if self.binding_timer.running() { InputMode::Binding } else { InputMode::Menu }
    }

    fn bind_control(&mut self, control: &str, services: &mut Services) {
        let Some(button) = self.get_row_button(self.menu.cursor).filter(|_| self.binding_timer.running()) else {
            return;
        };
        let status_text = match self.player_index {
            Some(player_index) => bind_shared_key(player_index, button, control, services),
            None => bind_single_control(self.device, button, control, services),
        };
        let Some(status_text) = status_text else { return services.ctx.play(&ui::REFUSE) };
        self.status_text = status_text.trim_end().into();
        services.ctx.play(&ui::CONFIRM);
        self.binding_timer = Timer::default();
    }
}

fn get_row_label(button: Button) -> &'static str {
    LABELS[REMAPPABLE_BUTTONS.iter().position(|&other| other == button).unwrap_or(0)]
}

/// Says that a swap has bound `control` to `button`, of the player that `prefix` names.
fn describe_swap(prefix: &str, button: Button, control: &str, services: &Services) -> String {
    let name = get_row_label(button).split(' ').next().unwrap_or_default();
    format!("Swapped: {prefix}{name} is now {}. ", get_control_label(control, services.pad_family))
}

/// Binds `control` to `button` for one player. Returns the side effects as text, or `None` if `control` is reserved.
fn bind_single_control(device: Device, button: Button, control: &str, services: &mut Services) -> Option<String> {
    if !bindings::can_bind(device, control) {
        return None;
    }
    let before = services.save_data.settings().bindings(device);
    let mut after = before.clone();
    let swapped = after.bind(device, button, control);
    let swap_text = swapped.map(|other| describe_swap("", other, after.get_primary_control(device, other), services));
    let conflict = if device == Device::Keyboard { describe_conflict(before, &after) } else { "" };
    services.update_settings(|settings| *settings.bindings_mut(device) = after);
    Some(swap_text.unwrap_or_default() + conflict)
}

/// Like [`bind_single_control`], for the player at `player_index` on a shared keyboard.
fn bind_shared_key(player_index: usize, button: Button, key: &str, services: &mut Services) -> Option<String> {
    if !can_bind_shared_key(key) {
        return None;
    }
    let mut keyboard = services.save_data.settings().get_shared_keyboard();
    let takes_rewind_key = keyboard.get_rewind_key() == key;
    let status_text = match keyboard.bind(player_index, button, key) {
        Some((other_index, other)) => {
            describe_swap(["P1 ", "P2 "][other_index], other, keyboard.get_key(other_index, other), services)
        }
        None if takes_rewind_key => "Two players now rewind with F8.".into(),
        None => String::new(),
    };
    let keys = keyboard.to_stored_keys();
    services.update_settings(|settings| settings.shared_keys = keys);
    Some(status_text)
}

/// Describes the keyboard modes that `after` no longer supports, in which the default keys apply instead.
fn describe_conflict(before: &Bindings, after: &Bindings) -> &'static str {
    let breaks_typing = before.supports(KeyboardMode::Typing) && !after.supports(KeyboardMode::Typing);
    match (breaks_typing, can_inherit_bindings(before) && !can_inherit_bindings(after)) {
        (true, true) => "Typing and 2P keep the usual keys.",
        (true, false) => "While you type, the usual keys apply.",
        (false, true) => "Two players keep the usual keys.",
        (false, false) => "",
    }
}
