//! Runs [`Command`]s. This is the only code that changes the console's mode.

mod files;
mod matches;
mod players;
mod races;

use oxcade_core::Problem;
use oxcade_core::runtime_api::{BootConfig, Cartridge, Event, SaveView};
use oxcade_runtime::Day;
use oxcade_runtime::save_data::{ShelfFile, format_game_file_name};
use oxcade_runtime::script::{write_game_replay, write_run_replay};
use oxcade_runtime::timeline::Timeline;

use crate::command::{Command, ShelfCommand, SuspendedGame};
use crate::launcher::{LaunchedGame, Launcher, find_cart};
use crate::local_game::{GameOrigin, LocalGame, Persistence, PersistencePolicy, TickOutcome};
use crate::mode::Mode;
use crate::network_game::{NetworkGame, Pace};
use crate::pages::{ConfirmPage, IncomingPage, PageAction, PageStack, ReplayViewer};
use crate::race::Race;
use crate::request::Request;
use crate::services::Services;
use crate::trial::{has_title, run_trial};

/// Borrows the parts of the console that a command can change.
pub(crate) struct Navigator<'a> {
    pub(crate) mode: &'a mut Mode,
    pub(crate) pages: &'a mut PageStack,
    pub(crate) launcher: &'a mut Launcher,
    pub(crate) services: &'a mut Services,
    /// The pace of any network game that a command starts.
    pub(crate) pace: Pace,
}

impl Navigator<'_> {
    /// Applies a page's `action`. A command that fails opens a message page.
    pub(crate) fn apply_action(&mut self, action: PageAction) {
        let had_page = !self.pages.is_empty();
        match action {
            PageAction::Stay => return,
            PageAction::Open(page) => self.pages.push_boxed(page),
            PageAction::Close => self.pages.pop(),
            PageAction::CloseAll => self.pages.clear(),
            PageAction::Run(command) => {
                let heading = command.get_failure_heading();
                if let Err(problem) = self.run_command(command) {
                    self.pages.show_message(heading, &problem.to_string());
                }
            }
        }
        if had_page && self.pages.is_empty() {
            match self.mode {
                // A program with one cart has no picker to return to after a replay, a match or a panic.
                Mode::Picker(_) if self.services.has_single_cart() => self.apply_action(Command::Start.into()),
                Mode::Local(game) => game.start_ready_beat(),
                _ => {}
            }
        }
    }

    /// Applies the effects of a local game's tick.
    pub(crate) fn apply_outcome(&mut self, outcome: TickOutcome) {
        // An option that the player changes is no longer overridden by the command line.
        for key in outcome.changed_options {
            self.launcher.preset.options.retain(|(preset_key, _)| !preset_key.eq_ignore_ascii_case(key));
        }
        self.store_suspended_game(outcome.suspended_game);
        if let Some(command) = outcome.command {
            self.apply_action(command.into());
        }
    }

    /// Opens `page`. One that would lead to another game is refused during a match.
    pub(crate) fn open_page(&mut self, page: IncomingPage) -> Result<(), Problem> {
        if !matches!(page, IncomingPage::ImportPlan(_)) {
            self.require_no_match()?;
        }
        if matches!(page, IncomingPage::Invitation(_)) {
            self.pages.close_invitation();
        }
        let (IncomingPage::Invitation(page) | IncomingPage::Review(page) | IncomingPage::ImportPlan(page)) = page;
        self.pages.push_boxed(page);
        Ok(())
    }

    fn require_no_match(&self) -> Result<(), Problem> {
        let is_online = self.mode.as_network().is_some_and(NetworkGame::is_online);
        if is_online { Err(Problem::new("a match is on").hint("leave it first")) } else { Ok(()) }
    }

    /// Runs `command`. If it needs a shelf file that has not been read, it is deferred until the file arrives.
    pub(crate) fn run_command(&mut self, command: Command) -> Result<(), Problem> {
        if command.replaces_game() {
            self.require_no_match()?;
        }
        if let Some(name) = self.find_required_file(&command)
            && let Some(storage_key) = self.launcher.files.find_unread_key(self.cart(), name, &self.services.save_data)
        {
            self.services.push_request(Request::ReadShelfFile { storage_key, command });
            return Ok(());
        }
        match command {
            Command::Start => self.start_with_selected_file(Vec::new(), self.launcher.picker_day)?,
            Command::StartDaily(day) => self.start_with_selected_file(Vec::new(), Some(day.epoch_days()))?,
            Command::Continue => self.request_suspended_game(None)?,
            Command::Resume(game) => self.resume_game(*game)?,
            Command::ReportUnplayableGame { game_id, reason } => self.report_unplayable_game(game_id, &reason),
            Command::DiscardGame(game_id) => {
                self.services.discard_game(self.cart().info.id, game_id);
                self.apply_action(PageAction::Close);
            }
            Command::ConfirmNewGame(subject) => self.pages.push(ConfirmPage::for_new_game(subject)),
            Command::AcceptNewGame => {
                self.pages.clear();
                if let Mode::Local(game) = self.mode {
                    let outcome = game.accept_new_game(self.services);
                    self.apply_outcome(outcome);
                }
            }
            Command::Reboot => self.reboot()?,
            Command::Restart => self.restart_game()?,
            Command::PickRow(key) => self.pick_row(key),
            Command::ExitToPicker => self.set_mode(Mode::default()),
            Command::Player(command) => self.run_player_command(command)?,
            Command::Race(race) => self.start_race(race)?,
            Command::ShareChallenge => {
                let game = self.mode.as_local().ok_or_else(|| Problem::new("no game is on screen"))?;
                let replay = run_trial("the cart", || write_game_replay(&game.timeline, false))?;
                self.services.push_request(Request::ShareChallenge(replay));
            }
            Command::Watch { replay, tick } => {
                self.pages.push(run_trial("it", || Ok(ReplayViewer::new(*replay, tick)))?)
            }
            Command::WatchBest { replay, best } => {
                let name = self.services.save_data.get_player_name(best.player);
                self.pages.push(run_trial("it", || Ok(ReplayViewer::for_best_score(*replay, &best, name)))?);
            }
            Command::TakeOver => {
                if let Some(timeline) = self.pages.take_replay_timeline() {
                    self.take_over(timeline, PersistencePolicy::Store)?;
                }
            }
            Command::HotReload(replay) => self.take_over(replay.timeline, PersistencePolicy::Discard)?,
            Command::OpenFile { name, text } => self.open_file(name, text)?,
            Command::OpenFileIn { cart_index, name, text } => self.open_file_in(cart_index, &name, text)?,
            Command::Shelf(command) => self.run_shelf_command(command)?,
            Command::Match(command) => self.run_match_command(command)?,
        }
        Ok(())
    }

    /// Reboots a title that is on screen, if it deals the daily game and the date has changed since its boot.
    pub(crate) fn replace_outdated_title(&mut self) {
        if let Some(game) = self.mode.as_local().filter(|_| self.pages.is_empty())
            && let (Some(shown_day), Some(day)) = (game.run().day(), self.launcher.preset.day)
            && shown_day.epoch_days() != day
            && game.run().cart().is_title()
        {
            self.apply_action(Command::Reboot.into());
        }
    }

    /// The selected cart.
    fn cart(&self) -> Cartridge {
        self.services.carts[self.services.selected]
    }

    /// Returns the name of the file on the selected cart's shelf that `command` reads.
    fn find_required_file<'a>(&'a self, command: &'a Command) -> Option<&'a str> {
        let selected = self.services.get_selected_shelf().selected().map(|file| file.name.as_str());
        match command {
            Command::Start if self.launcher.picker_day.is_none() => selected,
            Command::Resume(game) if game.get_epoch_day().is_none() => selected,
            Command::Shelf(ShelfCommand::Play(name)) => name.as_deref(),
            Command::Shelf(
                ShelfCommand::Share(name) | ShelfCommand::AskName(name) | ShelfCommand::Rename { from: name, .. },
            ) => Some(name),
            _ => None,
        }
    }

    /// Returns the shelf's entry for the file that the running cart has open.
    fn get_open_file(&self) -> Option<&ShelfFile> {
        self.mode.as_local()?;
        self.services.get_selected_shelf().find(self.launcher.preset.file_name.as_deref()?)
    }

    /// Closes every page and replaces the mode. A local game is suspended, and a match is left.
    fn set_mode(&mut self, mode: Mode) {
        self.pages.clear();
        match self.mode {
            Mode::Picker(_) => {}
            Mode::Local(game) => {
                game.suspend(self.services);
                let suspended_game = game.write_suspended_game();
                self.store_suspended_game(suspended_game);
            }
            Mode::Network(game) => game.leave(self.services),
        }
        self.services.toasts.remove_run_toasts();
        *self.mode = mode;
    }

    /// Stores the replay of a game that is no longer on screen under its id, for Continue.
    fn store_suspended_game(&mut self, game: Option<(u64, String)>) {
        let Some((game_id, replay)) = game else { return };
        let name = format_game_file_name(game_id);
        let replay = self.services.redact_removed_names(replay);
        self.services.push_request(Request::WriteReplay { name, replay: replay.clone() });
        self.launcher.suspended_replays.insert(game_id, replay);
    }

    /// Closes the menu, and gives the cart its pause row `key` as input.
    fn pick_row(&mut self, key: &str) {
        self.pages.clear();
        let event = Event::PickRow(key.into());
        match self.mode {
            Mode::Picker(_) => {}
            Mode::Local(game) => {
                let outcome = game.update(&[event], self.services);
                self.apply_outcome(outcome);
            }
            Mode::Network(game) => game.send_menu_input(&event, self.services),
        }
    }

    fn enter_local_game(&mut self, game: Box<LocalGame>) -> &mut LocalGame {
        self.set_mode(Mode::Local(game));
        self.services.count_new_run();
        let Mode::Local(game) = self.mode else { unreachable!("set_mode stored a local game") };
        game.sync_prefs(self.services.ctx.input());
        game
    }

    /// Shows a newly booted game, and returns the cart's warnings about the user's file.
    pub(crate) fn enter_launched_game(&mut self, launched: LaunchedGame) -> Vec<Problem> {
        let game = self.enter_local_game(launched.game);
        // A title offers Continue by itself.
        if game.persistence.offered_game_id.is_some() && !game.run().cart().is_title() {
            self.pages.push(ConfirmPage::for_continue());
        }
        launched.warnings
    }

    /// Boots the selected cart from `preset`. A failure is also reported as a cart failure, which stops a script.
    fn start_cart(&mut self, preset: BootConfig) -> Result<(), Problem> {
        let launched = self.launcher.launch(self.services.selected, preset, PersistencePolicy::Store, self.services);
        let launched = launched.inspect_err(|problem| self.services.panic_message = Some(problem.message.clone()))?;
        self.enter_launched_game(launched);
        Ok(())
    }

    /// Boots the selected cart again with the same options, file and day.
    fn reboot(&mut self) -> Result<(), Problem> {
        self.start_cart(self.launcher.preset.clone())
    }

    fn start_with_selected_file(&mut self, options: Vec<(String, String)>, day: Option<i32>) -> Result<(), Problem> {
        let mut preset = BootConfig { options, day, ..BootConfig::default() };
        self.launcher.files.attach_selected_file(self.cart(), &mut preset, self.services);
        self.start_cart(preset)
    }

    /// The preset's options if the cart at `cart_index` is running, and otherwise none.
    fn inherit_options(&self, cart_index: usize) -> Vec<(String, String)> {
        let is_running = self.mode.as_local().is_some() && cart_index == self.services.selected;
        if is_running { self.launcher.preset.options.clone() } else { Vec::new() }
    }

    /// Requests the suspended game that is on offer. It resumes against `race` if that is a race of the same game.
    fn request_suspended_game(&mut self, race: Option<Box<Race>>) -> Result<(), Problem> {
        let game_id = match self.mode.as_local() {
            Some(game) => game.persistence.offered_game_id,
            None => {
                let day = self.launcher.picker_day.map(Day::from_epoch_days);
                self.services.find_offered_game(self.services.selected, day)
            }
        };
        self.pages.clear();
        match game_id {
            Some(game_id) => {
                let cached_replay = self.launcher.suspended_replays.remove(&game_id);
                self.services.push_request(Request::LoadGame { game_id, cached_replay, race });
                Ok(())
            }
            None if self.mode.as_local().is_none() => self.run_command(Command::Start),
            None => Ok(()),
        }
    }

    /// Shows the `reason` why a suspended game cannot be resumed. It is kept, for a build that can play it.
    fn report_unplayable_game(&mut self, game_id: u64, reason: &str) {
        // In a cart without a title, the next key press starts a game, which must not discard this one.
        if let Mode::Local(game) = self.mode
            && !game.run().cart().is_title()
        {
            game.persistence.offered_game_id = None;
        }
        self.pages.push(ConfirmPage::for_unplayable_game(game_id, reason));
    }

    /// Resumes a game under a title with the game's own day, so that Play again deals the same kind of game.
    fn resume_game(&mut self, suspended: SuspendedGame) -> Result<(), Problem> {
        let day = suspended.get_epoch_day();
        let SuspendedGame { game_id, timeline, race } = suspended;
        let is_dealt = timeline.boot().deal.is_some();
        if self.mode.as_local().is_none() || self.launcher.preset.day != day {
            self.start_with_selected_file(self.inherit_options(self.services.selected), day)?;
        }
        match self.mode {
            Mode::Local(game) if is_dealt => {
                game.append_game(&timeline);
                self.services.scene_count += 1;
            }
            _ => {
                let mut persistence = Persistence::new(PersistencePolicy::Store, SaveView::default());
                persistence.has_foreign_saves = race.is_some() && !has_title(self.cart());
                self.enter_local_game(Box::new(LocalGame::new(timeline, GameOrigin::Normal, persistence)));
            }
        }
        let file_name = self.launcher.preset.file_name.as_deref();
        let mut options = self.services.save_data.get_options_for_file(self.cart().info, file_name);
        options.extend(self.launcher.preset.options.clone());
        if let Mode::Local(game) = self.mode {
            game.resume(game_id, race, options, self.services);
        }
        Ok(())
    }

    fn restart_game(&mut self) -> Result<(), Problem> {
        let Mode::Local(game) = self.mode else { return Ok(()) };
        self.pages.clear();
        if game.origin.race().is_none() && game.run().get_game_boot().is_some() {
            game.timeline.push_event(Event::Restart);
            let outcome = game.advance(self.services);
            self.apply_outcome(outcome);
            return Ok(());
        }
        game.discard_game(self.services);
        let race = std::mem::take(&mut game.origin).into_race();
        *self.mode = Mode::default();
        match race {
            Some(race) => self.start_race(race),
            None => self.reboot(),
        }
    }

    /// Continues from the position of a replay's `timeline`. That game is not stored, but later games follow `policy`.
    fn take_over(&mut self, timeline: Timeline, policy: PersistencePolicy) -> Result<(), Problem> {
        self.services.selected = find_cart(&self.services.carts, timeline.cartridge().info.id)?;
        let BootConfig { options, file, file_name, .. } = timeline.boot().clone();
        let file_name = file_name.filter(|_| file.is_some());
        self.launcher.preset = BootConfig { options, file, file_name, ..BootConfig::default() };
        let mut persistence = Persistence::new(policy, SaveView::default());
        persistence.has_foreign_saves = !has_title(self.cart());
        let is_title = run_trial("the cart", || Ok(timeline.run().cart().is_title()))?;
        let origin = if is_title { GameOrigin::new(timeline.run(), None) } else { GameOrigin::TakeOver };
        let mut game = Box::new(LocalGame::new(timeline, origin, persistence));
        game.truncate_timeline(self.services);
        self.enter_local_game(game);
        Ok(())
    }

    /// Drops the run that panicked with `message`, requests its replay, and shows the message.
    pub(crate) fn recover_from_panic(&mut self, message: String) {
        // A panic in the replay viewer leaves the game underneath it intact.
        if self.pages.replay_timeline().is_none() {
            match std::mem::take(self.mode) {
                Mode::Picker(_) => {}
                Mode::Local(game) => save_crash(&game.timeline, self.services),
                Mode::Network(mut game) => {
                    game.save_crash(self.services);
                    game.leave(self.services);
                }
            }
        }
        self.pages.clear();
        self.pages.show_message("The cart stopped", &message);
        self.services.panic_message = Some(message);
    }
}

fn save_crash(timeline: &Timeline, services: &mut Services) {
    let Ok(run_replay) = write_run_replay(timeline, true) else { return };
    let game_replay =
        run_trial("the cart", || write_game_replay(timeline, true)).unwrap_or_else(|_| run_replay.clone());
    services.push_request(Request::SaveCrash { cart: timeline.cartridge().info.id, game_replay, run_replay });
}
