//! Synchronizes a local game with the save data, and tracks its entry as a suspended game.

use oxcade_core::runtime_api::{CartCommand, Event, SaveUpdate, SaveView};
use oxcade_runtime::save_data::{FileId, GameState, JournalEntry, SaveData, SavedGame, Scope};
use oxcade_runtime::timeline::Timeline;
use oxcade_runtime::{CartRun, Day};

use super::origin::GameOrigin;
use crate::request::Request;
use crate::results::{CommandSource, FinishedReplay, Participation, SavePolicy, store_commands};
use crate::services::Services;

/// Whether a run reads and writes the save data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PersistencePolicy {
    /// The run belongs to the current player.
    Store,
    /// The run is a recorded replay, which already contains every save update that it received.
    Recorded,
    /// Nothing is stored, and the run is labelled as practice.
    Discard,
}

/// Returns the current player's view of `cart` with `file` open. `defaults` fills in what was never stored.
///
/// A daily game must be the same for everyone, so its view has no saves but `defaults`.
pub(crate) fn build_save_view(
    save_data: &SaveData,
    cart: &str,
    file: Option<(FileId, &str)>,
    defaults: &SaveView,
    is_daily: bool,
) -> SaveView {
    let view = save_data.save_view_for_file(cart, file, defaults);
    if is_daily {
        SaveView { saved: defaults.saved.clone(), documents: defaults.documents.clone(), ..view }
    } else {
        view
    }
}

/// Whether `run` is cut off from the player's saves, as a daily game and its title are.
///
/// A cart without a title stays so after its daily game if it has read a save, until it is booted again.
pub(super) fn has_daily_saves(run: &CartRun) -> bool {
    let instance = run.instance();
    let is_in_daily_game = run.get_game_boot().is_some() || instance.game_counts().ended == 0;
    run.day().is_some() && (is_in_daily_game || instance.accessed_keys().has_saved_keys())
}

/// What is to be stored of one tick.
pub(super) struct PlayedTick {
    pub(super) commands: Vec<CartCommand>,
    /// The day, if the tick belongs to an attempt at a daily game.
    pub(super) day: Option<Day>,
    /// Whether a result of that attempt is also stored as the day's result.
    pub(super) is_in_calendar: bool,
    pub(super) is_new_game: bool,
    pub(super) has_ended: bool,
}

pub(crate) struct Persistence {
    pub(crate) policy: PersistencePolicy,
    /// The suspended game that Continue would resume. The player must confirm another game, which discards it.
    pub(crate) offered_game_id: Option<u64>,
    /// Whether the cart booted from another player's saves, as a cart without a title does in a race or a take-over.
    pub(crate) has_foreign_saves: bool,
    /// The names of the players who have taken part in the run, if the cart knows names.
    pub(crate) participant_names: Vec<String>,
    /// The saves and best scores that a script starts from.
    default_view: SaveView,
    /// The version of the save data that the run has received, or `None` if it needs an update.
    synced_version: Option<u64>,
    /// Whether the cart has asked for the players' names.
    shares_player_names: bool,
    /// The file that each name in the run stands for. A game keeps the name that its file had when it started.
    file_ids: Vec<(String, FileId)>,
    /// The current game's entry as a suspended game, with its cart's id.
    game: Option<(&'static str, SavedGame)>,
    /// Whether another console has taken over the current game since its last tick here.
    is_superseded: bool,
}

impl Persistence {
    pub(crate) fn new(policy: PersistencePolicy, default_view: SaveView) -> Self {
        Self {
            policy,
            offered_game_id: None,
            has_foreign_saves: false,
            participant_names: Vec::new(),
            default_view,
            synced_version: None,
            shares_player_names: false,
            file_ids: Vec::new(),
            game: None,
            is_superseded: false,
        }
    }

    /// The id under which the current game is stored as a suspended game.
    pub(crate) fn game_id(&self) -> Option<u64> {
        Some(self.game()?.id)
    }

    pub(super) fn game(&self) -> Option<&SavedGame> {
        self.game.as_ref().map(|(_, game)| game)
    }

    /// Returns the state that the save data has for the current game.
    pub(super) fn get_game_state(&self, save_data: &SaveData) -> Option<GameState> {
        self.game.as_ref().map(|(cart, game)| save_data.get_game_state(cart, game))
    }

    /// Whether the values that `run` saves may derive from another player's saves.
    pub(super) fn is_tainted(&self, run: &CartRun) -> bool {
        self.has_foreign_saves && run.instance().accessed_keys().has_saved_keys()
    }

    /// Makes the next [`Self::sync_from_save_data`] compare the whole view, as is needed after a seek.
    pub(super) fn invalidate(&mut self) {
        self.synced_version = None;
    }

    /// Returns the id and the name of the file that `run` has open.
    fn identify_file<'a>(&mut self, run: &'a CartRun, save_data: &SaveData) -> Option<(FileId, &'a str)> {
        let cart = run.info().id;
        let name = run.instance().file_name()?;
        self.file_ids.retain(|(_, id)| save_data.shelf(cart).get(*id).is_some());
        if self.file_ids.iter().all(|known| known.0 != name) {
            self.file_ids.push((name.into(), save_data.identify_file(cart, name)));
        }
        Some((self.file_ids.iter().rfind(|known| known.0 == name)?.1, name))
    }

    /// Selects the suspended game to offer, if `run` is at its title.
    pub(crate) fn offer_saved_game(&mut self, run: &CartRun, save_data: &SaveData) {
        if !run.cart().is_title() || self.policy != PersistencePolicy::Store {
            return;
        }
        let file = self.identify_file(run, save_data).map(|file| file.0);
        self.offered_game_id = save_data.find_saved_game(run.info().id, file, run.day());
    }

    /// Makes the current game the one that Continue resumes, and tells the cart so before its title's `back` runs.
    pub(super) fn offer_current_game(&mut self, timeline: &mut Timeline, save_data: &SaveData) {
        if let Some((cart, game)) = self.game.take() {
            self.offered_game_id = Some(game.id);
            let update = SaveUpdate::SuspendedGame(true, save_data.is_open_challenge(cart, game.id));
            timeline.push_event(Event::UpdateSave(Box::new(update)));
        }
    }

    /// Pushes to `timeline` the events that bring the cart's view of the save data up to date.
    pub(super) fn sync_from_save_data(&mut self, timeline: &mut Timeline, save_data: &SaveData) {
        let version_changed = self.synced_version.replace(save_data.version()) != Some(save_data.version());
        if !version_changed || self.policy != PersistencePolicy::Store {
            return;
        }
        let run = timeline.run();
        let cart = run.info().id;
        if self.get_game_state(save_data) != Some(GameState::Open) {
            self.game = None;
        }
        self.offered_game_id.take_if(|game_id| save_data.get_open_game(cart, *game_id).is_none());
        let current_view = run.instance().save_view();
        let players = if self.shares_player_names {
            save_data.list_players_current_first()
        } else {
            current_view.players.clone()
        };
        let file = self.identify_file(run, save_data);
        let offered_game_id = self.offered_game_id.filter(|_| run.cart().is_title());
        let mut view = SaveView {
            has_suspended_game: offered_game_id.is_some(),
            is_suspended_challenge: offered_game_id.is_some_and(|game_id| save_data.is_open_challenge(cart, game_id)),
            players,
            ..save_data.save_view_for_file(cart, file, &self.default_view)
        };
        if has_daily_saves(run) {
            view.saved.clone_from(&current_view.saved);
            view.documents.clone_from(&current_view.documents);
        }
        for update in current_view.diff_to(&view) {
            timeline.push_event(Event::UpdateSave(Box::new(update)));
        }
    }

    /// Stores the commands of `tick`, which is the last tick of `timeline`.
    pub(super) fn store_tick(&mut self, timeline: &mut Timeline, tick: &PlayedTick, services: &mut Services) {
        let PlayedTick { ref commands, day, is_in_calendar, is_new_game, .. } = *tick;
        self.is_superseded = false;
        let requests_names = commands.contains(&CartCommand::RequestPlayerNames);
        let was_synced = self.synced_version == Some(services.save_data.version());
        self.shares_player_names |= requests_names;
        let has_finished = commands.iter().any(|command| matches!(command, CartCommand::FinishGame { .. }));
        if is_new_game || has_finished || requests_names {
            self.add_participants(timeline.run(), commands, &services.save_data);
        }
        if !commands.is_empty() {
            let run = timeline.run();
            let saves = if self.is_tainted(run) {
                SavePolicy::Nothing
            } else if day.is_some() || has_daily_saves(run) {
                SavePolicy::Maximums
            } else {
                SavePolicy::All
            };
            let game = self.game().map(|game| (game.id, game.first_id));
            let source = CommandSource {
                cart: run.info().id,
                file: self.identify_file(run, &services.save_data).map(|(id, name)| (id, name.into())),
                participation: Participation::Local { game, day: day.filter(|_| is_in_calendar), saves },
            };
            let mut write_replay = || {
                // If the next game has already started, the finished game is on screen one tick earlier.
                let end_tick = timeline.end_tick();
                timeline.seek(end_tick - u32::from(is_new_game));
                let replay = FinishedReplay::write(timeline);
                timeline.seek(end_tick);
                replay
            };
            store_commands(commands, source, &mut write_replay, services);
        }
        if has_finished {
            self.game = None;
        }
        // The run has already applied its own commands, so it stays in sync, unless its daily game has just ended.
        let has_finished_daily = has_finished && day.is_some();
        let stays_synced = was_synced && !is_new_game && !requests_names && !has_finished_daily;
        self.synced_version = stays_synced.then(|| services.save_data.version());
    }

    /// Adds the current player to `participant_names`, with those whom `commands` credit or the game's deal names.
    fn add_participants(&mut self, run: &CartRun, commands: &[CartCommand], save_data: &SaveData) {
        let deal = run.get_game_boot().map(|boot| serde_json::to_string(&boot.deal).unwrap_or_default());
        let is_dealt =
            |name: &str| deal.as_ref().is_some_and(|deal| deal.contains(&serde_json::json!(name).to_string()));
        let is_credited = |name: &str| {
            commands.iter().any(|command| match command {
                CartCommand::FinishGame { metadata, .. } => metadata.player.as_deref() == Some(name),
                _ => false,
            })
        };
        for player in save_data.players() {
            let takes_part =
                player.id == save_data.current_player() || is_dealt(&player.name) || is_credited(&player.name);
            if takes_part && !self.participant_names.contains(&player.name) {
                self.participant_names.push(player.name.clone());
            }
        }
    }

    /// Stores the current game of `run` as a suspended game, unless it is one already.
    ///
    /// A superseded copy is stored only once it is played again. Otherwise Continue would offer it as the newest game.
    pub(super) fn register_game(&mut self, run: &CartRun, origin: &GameOrigin, services: &mut Services) {
        if self.game.is_none() && !self.is_superseded && !self.is_tainted(run) {
            self.open_sitting(run, origin, None, services);
        }
    }

    /// Stores the current game of `run` under a new id, which supersedes the suspended game `previous_id`.
    pub(super) fn continue_game(
        &mut self,
        run: &CartRun,
        origin: &GameOrigin,
        previous_id: u64,
        services: &mut Services,
    ) {
        let previous = services.save_data.get_open_game(run.info().id, previous_id);
        let previous = previous.map(|(scope, game)| (scope.clone(), game.clone()));
        if let Some((Scope { file: Some(id), .. }, SavedGame { file_name: Some(name), .. })) = &previous {
            self.file_ids.push((name.clone(), *id));
        }
        self.open_sitting(run, origin, previous.as_ref().map(|(_, game)| game.first_id), services);
        if let Some((scope, game)) = previous {
            services.close_game(scope, game, GameState::Superseded);
        }
    }

    fn open_sitting(&mut self, run: &CartRun, origin: &GameOrigin, first_id: Option<u64>, services: &mut Services) {
        if self.policy != PersistencePolicy::Store {
            return;
        }
        let id = services.generate_id();
        let (file, file_name) =
            self.identify_file(run, &services.save_data).map(|(id, name)| (id, name.into())).unzip();
        let scope = services.build_scope(run.info().id, file);
        let game = SavedGame {
            id,
            first_id: first_id.unwrap_or(id),
            day: origin.get_unfinished_day(run),
            is_race: origin.race().is_some(),
            file_name,
            state: GameState::Open,
        };
        self.game = Some((run.info().id, game.clone()));
        // In this order, a resumable game exists no matter when the process is killed.
        services.push_request(Request::FlushGame);
        services.store_entry(scope, JournalEntry::Game(game));
        if let Some(offered_id) = self.offered_game_id.take() {
            services.discard_game(run.info().id, offered_id);
        }
    }

    /// Records an abandoned attempt at the daily game of `day`, which outlasts the entry of the current game.
    pub(super) fn forfeit_day(&self, cart: &str, day: Day, services: &mut Services) {
        if !services.save_data.has_other_daily_attempt(cart, day, self.game().map(|game| game.first_id)) {
            let id = services.generate_id();
            let game = SavedGame {
                id,
                first_id: id,
                day: Some(day),
                is_race: false,
                file_name: None,
                state: GameState::Discarded,
            };
            services.store_entry(services.build_scope(cart, None), JournalEntry::Game(game));
        }
    }

    /// Discards the current game's entry as a suspended game.
    pub(super) fn discard_game(&mut self, services: &mut Services) {
        if let Some((cart, game)) = self.game.take() {
            services.discard_game(cart, game.id);
        }
    }

    /// Releases the current game's entry, which another console has taken over.
    pub(super) fn release_game(&mut self) {
        self.game = None;
        self.is_superseded = true;
    }
}
