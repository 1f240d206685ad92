//! Routes each event, command and tick to the page, the mode or the service that handles it.

use oxcade_core::runtime_api::Event;
use oxcade_core::{Button, Problem, ui};
use oxcade_runtime::save_data::Scope;

use crate::command::Command;
use crate::event::ConsoleEvent;
use crate::mode::Mode;
use crate::navigator::Navigator;
use crate::page_theme::select_page_theme;
use crate::pages::{IncomingPage, MainMenu, PadSetupPage, PageAction};
use crate::request::Request;

/// Borrows the console for one call. It calls the running cart, so it is used only within `Console::guard`.
pub(crate) struct Dispatcher<'a> {
    pub(crate) navigator: Navigator<'a>,
}

impl Dispatcher<'_> {
    /// Applies `event`, and refreshes the pages if it changed the save data.
    pub(crate) fn dispatch_event(&mut self, event: ConsoleEvent) {
        let Navigator { mode, pages, services, launcher, .. } = &mut self.navigator;
        match (event, &mut **mode) {
            (ConsoleEvent::Bind(control), _) => pages.bind_control(&control, services),
            (ConsoleEvent::Paste(text), _) => pages.paste_text(&text),
            (ConsoleEvent::PadUsed(family), _) => services.pad_family = family,
            (ConsoleEvent::UnknownPad(model), _) => pages.push(PadSetupPage::new(&model)),
            (ConsoleEvent::Pause, Mode::Local(game)) if pages.is_empty() => {
                pages.push(MainMenu::for_local_game(game.run()));
            }
            (ConsoleEvent::Pause, _) => pages.pause_top(),
            (ConsoleEvent::Suspend, Mode::Local(game)) => game.suspend(services),
            (ConsoleEvent::Suspend, Mode::Network(game)) => game.close(services),
            (ConsoleEvent::ToggleOverlay, _) => services.shows_overlay = !services.shows_overlay,
            (ConsoleEvent::SetFullscreen(is_on), _) => services.update_settings(|settings| settings.fullscreen = is_on),
            (ConsoleEvent::Store(entry), _) => services.store_entry(Scope::default(), entry),
            (ConsoleEvent::JournalAppended(lines), _) => self.navigator.change_save_data(|services| {
                if !services.save_data.apply_external_lines(&lines) {
                    services.push_request(Request::Reload);
                }
            }),
            (ConsoleEvent::JournalReloaded(save_data), _) => {
                self.navigator.change_save_data(|services| services.save_data = *save_data);
                // An import may have added a suspended game.
                if let Mode::Local(game) = self.navigator.mode {
                    game.persistence.offer_saved_game(game.timeline.run(), &self.navigator.services.save_data);
                }
            }
            (ConsoleEvent::GameExported, Mode::Local(game)) => game.renew_sitting(services),
            (ConsoleEvent::Toast(text), _) => services.show_toast(text),
            (ConsoleEvent::Message { heading, text }, _) => pages.show_message(heading, &text),
            (ConsoleEvent::Network { now_micros, events }, Mode::Network(game)) => {
                game.receive_events(now_micros, events);
                game.sync_with_client(pages, services);
            }
            (ConsoleEvent::SkipToMatchTick, Mode::Network(game)) => game.skip_to_target_tick(),
            (ConsoleEvent::ShelfFileRead { storage_key, text, command }, _) => {
                launcher.files.insert(storage_key, text);
                if let Some(command) = command {
                    self.apply_action(command.into());
                }
            }
            (ConsoleEvent::Command(command), _) => self.apply_action(command.into()),
            (ConsoleEvent::Panicked(message), _) => self.navigator.recover_from_panic(message),
            (
                ConsoleEvent::Suspend
                | ConsoleEvent::GameExported
                | ConsoleEvent::Network { .. }
                | ConsoleEvent::SkipToMatchTick,
                _,
            ) => {}
        }
        self.navigator.pages.sync_from_save_data(self.navigator.services);
    }

    /// Runs `command`, and returns its error instead of showing a message page.
    pub(crate) fn dispatch_command(&mut self, command: Command) -> Result<(), Problem> {
        self.navigator.run_command(command)?;
        self.update_eligibility();
        Ok(())
    }

    pub(crate) fn dispatch_page(&mut self, page: IncomingPage) -> Result<(), Problem> {
        self.navigator.open_page(page)?;
        self.update_eligibility();
        Ok(())
    }

    /// Runs one tick. The top page gets `input_events` if there is one, and otherwise the mode does.
    pub(crate) fn dispatch_tick(&mut self, input_events: &[Event]) {
        self.navigator.replace_outdated_title();
        self.update_eligibility();
        let Navigator { mode, pages, services, .. } = &mut self.navigator;
        match mode {
            Mode::Network(game) => {
                game.update(input_events, !pages.is_empty(), services);
                game.sync_with_client(pages, services);
            }
            Mode::Local(game) if !pages.is_empty() => game.suspend(services),
            _ => {}
        }
        pages.sync_from_save_data(services);
        select_page_theme(mode, pages, services);
        let action = match mode {
            _ if !pages.is_empty() => pages.update_top(services),
            _ if services.ctx.input().pressed(Button::Start) => {
                services.ctx.play(&ui::CONFIRM);
                PageAction::open(match mode {
                    Mode::Picker(_) => MainMenu::for_picker(),
                    Mode::Local(game) => MainMenu::for_local_game(game.run()),
                    Mode::Network(game) => MainMenu::for_match(game.list_pause_rows()),
                })
            }
            Mode::Picker(picker) => picker.update(services),
            Mode::Local(game) => {
                let outcome = game.update(input_events, services);
                self.navigator.apply_outcome(outcome);
                PageAction::Stay
            }
            Mode::Network(_) => PageAction::Stay,
        };
        self.apply_action(action);
    }

    fn apply_action(&mut self, action: PageAction) {
        self.navigator.apply_action(action);
        self.update_eligibility();
    }

    fn update_eligibility(&mut self) {
        if let Mode::Local(game) = self.navigator.mode {
            game.update_eligibility(self.navigator.services);
        }
    }
}
