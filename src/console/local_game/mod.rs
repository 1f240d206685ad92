//! A cart that runs on this console alone: its timeline, rewind, origin and link to the save data.

mod eligibility;
mod input;
mod origin;
mod persistence;
mod rewind;

pub(crate) use eligibility::Attempt;
use eligibility::{PracticeReason, decide_eligibility, is_calendar_result};
pub(crate) use input::clear_seat_map;
pub(crate) use origin::GameOrigin;
use oxcade_core::runtime_api::{AudioFrame, BootConfig, CartCommand, Event};
use oxcade_core::{Button, Input, PADS, Screen, TICKS_PER_SECOND, Timer};
use oxcade_runtime::CartRun;
use oxcade_runtime::script::write_suspended_replay;
use oxcade_runtime::timeline::Timeline;
pub(crate) use persistence::{Persistence, PersistencePolicy, build_save_view};
use persistence::{PlayedTick, has_daily_saves};
use rewind::Rewind;

use crate::command::{Command, ShelfCommand};
use crate::hud;
use crate::race::Race;
use crate::screen_state::InputMode;
use crate::services::Services;

/// How long a game is frozen after a pause or a rewind, if its cart asks for a ready beat.
const READY_BEAT_TICKS: i32 = 3 * TICKS_PER_SECOND / 4;
/// How long the practice badge stays over the result of a practice game.
const PRACTICE_BADGE_TICKS: i32 = 5 * TICKS_PER_SECOND;
/// The presses buffered during a ready beat. With those of the next tick, they fit in one tick of a replay.
const MAX_BUFFERED_PRESSES: usize = Input::MAX_EVENTS_PER_TICK / 4;

/// The effects of one tick on the rest of the console.
#[derive(Default)]
pub(crate) struct TickOutcome {
    /// A command that the cart issued for the console.
    pub(crate) command: Option<Command>,
    /// The keys of the options that the player changed.
    pub(crate) changed_options: Vec<&'static str>,
    /// The id and the replay of the game that a pause row left, which stays suspended.
    pub(crate) suspended_game: Option<(u64, String)>,
}

impl From<Command> for TickOutcome {
    fn from(command: Command) -> Self {
        Self { command: Some(command), ..Self::default() }
    }
}

pub(crate) struct LocalGame {
    pub(crate) timeline: Timeline,
    pub(crate) rewind: Rewind,
    pub(crate) origin: GameOrigin,
    pub(crate) persistence: Persistence,
    ready_beat: Timer,
    practice_badge: Timer,
    /// The first reason why the current game is practice or, on a title, why the next would be.
    practice_reason: Option<PracticeReason>,
    /// Whether the player has given any input in the current game.
    has_input: bool,
    /// The tick that started a game while a suspended one was on offer, and the title's noun for what it would
    /// discard. The game waits for the player's answer.
    unconfirmed_tick: Option<(PlayedTick, &'static str)>,
    /// The player's options when the current game was continued, which a rewind must not undo.
    resumed_options: Option<Vec<(String, String)>>,
}

impl LocalGame {
    /// Plays on from the position of `timeline`.
    pub(crate) fn new(timeline: Timeline, origin: GameOrigin, persistence: Persistence) -> Self {
        let mut rewind = Rewind::default();
        rewind.reset_limits(timeline.run());
        Self {
            timeline,
            rewind,
            origin,
            persistence,
            ready_beat: Timer::default(),
            practice_badge: Timer::default(),
            practice_reason: None,
            has_input: false,
            unconfirmed_tick: None,
            resumed_options: None,
        }
    }

    pub(crate) fn run(&self) -> &CartRun {
        self.timeline.run()
    }

    /// Runs one console tick, which rewinds, waits out the ready beat, or advances the cart with `events`.
    pub(crate) fn update(&mut self, events: &[Event], services: &mut Services) -> TickOutcome {
        if let Some((_, subject)) = self.unconfirmed_tick {
            return Command::ConfirmNewGame(subject).into();
        }
        let has_row_pick = events.iter().any(Event::is_row_pick);
        let is_rewind_held = (0..PADS).any(|pad| services.ctx.input().pad(pad).held(Button::Rewind));
        if is_rewind_held && !has_row_pick && self.rewind.step_back(&mut self.timeline) {
            self.seek_ghost(true);
            return TickOutcome::default();
        }
        if self.rewind.is_active() {
            self.truncate_timeline(services);
            input::forward_held_directions(&mut self.timeline, services.ctx.input());
            self.start_ready_beat();
        }
        let is_frozen = self.ready_beat.running() && !has_row_pick;
        if is_frozen {
            self.ready_beat.tick();
            let capacity = MAX_BUFFERED_PRESSES.saturating_sub(self.run().input().presses().count());
            let presses = events.iter().filter(|event| matches!(event, Event::Press(..)));
            let presses: Vec<_> = presses.take(capacity).cloned().collect();
            input::forward_events(&mut self.timeline, services.ctx.input(), &presses);
        } else {
            input::forward_events(&mut self.timeline, services.ctx.input(), events);
        }
        self.persistence.sync_from_save_data(&mut self.timeline, &services.save_data);
        let suspended_game = if has_row_pick { self.forward_row_picks(events, services) } else { None };
        let outcome = if is_frozen { TickOutcome::default() } else { self.advance(services) };
        self.seek_ghost(false);
        TickOutcome { suspended_game, ..outcome }
    }

    /// Forwards the pause rows in `events`. If they will leave the game unfinished, it is first suspended as it stands,
    /// and its id and replay are returned.
    fn forward_row_picks(&mut self, events: &[Event], services: &Services) -> Option<(u64, String)> {
        let mut suspended_game = None;
        if self.persistence.game_id().is_some() && input::predict_unfinished_exit(self.run(), events) {
            suspended_game = self.write_suspended_game();
            self.persistence.offer_current_game(&mut self.timeline, &services.save_data);
        }
        for event in events.iter().filter(|event| event.is_row_pick()) {
            self.timeline.push_event(event.clone());
        }
        suspended_game
    }

    /// Advances the cart by one tick, and stores its commands.
    pub(crate) fn advance(&mut self, services: &mut Services) -> TickOutcome {
        let run = self.timeline.run();
        let previous_counts = run.game_counts();
        let was_practice = run.is_practice();
        let was_title = run.cart().is_title();
        let unfinished_subject = run.cart().describe_unfinished();
        let day = self.origin.get_unfinished_day(run);
        self.has_input |= !run.input().is_quiet();
        self.timeline.advance();
        self.practice_badge.tick();

        let mut commands = self.timeline.take_commands();
        let run = self.timeline.run();
        let has_started = run.game_counts().started != previous_counts.started;
        let has_ended = run.game_counts().ended != previous_counts.ended;
        let is_new_instance = run.instance_start_tick() == run.ticks();
        let is_new_game = has_started || is_new_instance;
        services.scene_count += u32::from(has_ended || is_new_instance);
        self.rewind.update_limits(run, is_new_game);
        // A cart that has read another player's saves, or a daily game's, is rebooted before the player's own games.
        let reboot_command = match has_started {
            true if self.persistence.is_tainted(run) => Some(Command::Restart),
            true if !is_new_instance && run.game_counts().ended > 0 && has_daily_saves(run) => Some(Command::Start),
            _ => None,
        };

        if matches!(self.origin, GameOrigin::TakeOver) {
            // The replayed game's data is not stored for the current player, so `commands` is kept only for a new instance.
            commands.retain(|command| is_new_instance && !matches!(command, CartCommand::FinishGame { .. }));
        }
        if let Some(race) = self.origin.race().filter(|_| has_ended) {
            services.show_toast(race.format_verdict(run.last_score()));
        }
        // In a cart that never calls `begin`, each game starts when the previous one ends.
        if is_new_game || has_ended && run.game_counts().started == 0 {
            self.origin = std::mem::take(&mut self.origin).into_next(run);
        }
        if is_new_game {
            self.practice_badge = Timer::default();
            self.practice_reason = None;
            self.ready_beat = Timer::default();
            self.has_input = false;
            self.resumed_options = None;
            // A new instance must not draw its first frame with the default prompts.
            self.sync_prefs(services.ctx.input());
        } else if has_ended && was_practice {
            self.practice_badge = Timer::new(PRACTICE_BADGE_TICKS);
        }

        if self.persistence.policy != PersistencePolicy::Store {
            return TickOutcome { command: reboot_command, ..TickOutcome::default() };
        }
        let is_in_calendar = day.is_some_and(|day| is_calendar_result(day, was_practice, services));
        let tick = PlayedTick { commands, day, is_in_calendar, is_new_game, has_ended };
        if has_started && (was_title || is_new_instance) && self.persistence.offered_game_id.is_some() {
            self.unconfirmed_tick = Some((tick, unfinished_subject));
            return Command::ConfirmNewGame(unfinished_subject).into();
        }
        let outcome = self.store_tick(tick, services);
        TickOutcome { command: outcome.command.or(reboot_command), ..outcome }
    }

    /// Stores the start of the game that replaces the suspended one, once the player has confirmed it.
    pub(crate) fn accept_new_game(&mut self, services: &mut Services) -> TickOutcome {
        self.unconfirmed_tick.take().map(|(tick, _)| self.store_tick(tick, services)).unwrap_or_default()
    }

    fn store_tick(&mut self, tick: PlayedTick, services: &mut Services) -> TickOutcome {
        self.persistence.store_tick(&mut self.timeline, &tick, services);
        if tick.is_new_game || tick.has_ended {
            self.persistence.discard_game(services);
        }
        self.register_game(services);
        let mut outcome = TickOutcome::default();
        for command in tick.commands {
            match command {
                CartCommand::SetOption(key, _) => outcome.changed_options.push(key),
                CartCommand::ContinueGame => outcome.command = Some(Command::Continue),
                CartCommand::ShowShelf => outcome.command = Some(Command::Shelf(ShelfCommand::Show)),
                _ => {}
            }
        }
        // A title must know of a suspended game on its first frame.
        if tick.is_new_game {
            self.persistence.offer_saved_game(self.timeline.run(), &services.save_data);
        }
        outcome
    }

    /// Stores the current game as a suspended game, if it is in progress and not yet stored.
    fn register_game(&mut self, services: &mut Services) {
        let run = self.timeline.run();
        let is_worth_resuming = run.is_game_in_progress() && (self.has_input || run.get_game_boot().is_some());
        if is_worth_resuming && !matches!(self.origin, GameOrigin::TakeOver) {
            self.persistence.register_game(run, &self.origin, services);
        }
    }

    /// Stores the current game under a new id, so that a copy with the old id is known to be out of date.
    pub(crate) fn renew_sitting(&mut self, services: &mut Services) {
        if let Some(game_id) = self.persistence.game_id() {
            self.persistence.continue_game(self.timeline.run(), &self.origin, game_id, services);
        }
    }

    /// Marks the current game as practice if it is no longer eligible for a best score.
    pub(crate) fn update_eligibility(&mut self, services: &mut Services) {
        // During a rewind the timeline is not at its end, so it cannot take an event.
        // A game that the player may still decline must not use up an attempt.
        if !self.rewind.is_active() && self.unconfirmed_tick.is_none() {
            self.apply_eligibility(false, services);
        }
    }

    fn apply_eligibility(&mut self, was_truncated: bool, services: &mut Services) {
        let reason = decide_eligibility(self.run(), &self.origin, &self.persistence, was_truncated, services);
        let is_first_reason = self.practice_reason.is_none();
        let is_title = self.run().cart().is_title();
        if is_first_reason || is_title {
            self.practice_reason = reason;
        }
        let Some(reason) = reason else { return };
        match reason {
            PracticeReason::ContinuedElsewhere => self.persistence.release_game(),
            PracticeReason::EarlyAnswer(day) if !is_title => {
                self.persistence.forfeit_day(self.run().info().id, day, services);
            }
            _ => {}
        }
        if (is_first_reason || reason == PracticeReason::ContinuedElsewhere)
            && let Some(text) = reason.describe()
        {
            services.show_run_toast(text);
        }
        // After a truncation the event is needed even in a practice game, since `result_stored` may have changed.
        if reason == PracticeReason::Truncated || !is_title && !self.run().is_practice() {
            self.timeline.push_event(Event::Practice { result_stored: self.rewind.has_undone_ending(self.run()) });
        }
    }

    /// Discards the ticks after the timeline's position, which makes the game practice.
    pub(crate) fn truncate_timeline(&mut self, services: &mut Services) {
        self.rewind.truncate_timeline(&mut self.timeline);
        clear_seat_map(&mut self.timeline);
        if let Some(options) = &self.resumed_options {
            self.timeline.push_event(Event::SetOptions(options.clone()));
        }
        self.persistence.invalidate();
        self.apply_eligibility(true, services);
        // Another console may have continued this game during the rewind, when no other reason is checked.
        self.apply_eligibility(false, services);
    }

    /// Brings a game that is not being updated to a resumable state: ends any rewind, and follows the save data.
    pub(crate) fn suspend(&mut self, services: &mut Services) {
        if self.unconfirmed_tick.is_some() {
            return;
        }
        if self.rewind.is_active() {
            self.truncate_timeline(services);
        }
        self.update_eligibility(services);
        self.persistence.sync_from_save_data(&mut self.timeline, &services.save_data);
        self.register_game(services);
    }

    /// Returns the id and the replay of the current game, if it is stored as a suspended game.
    pub(crate) fn write_suspended_game(&self) -> Option<(u64, String)> {
        let game_id = self.persistence.game_id()?;
        Some((game_id, self.origin.format_header() + &write_suspended_replay(&self.timeline).ok()?))
    }

    /// Discards the current game, so that it cannot be continued.
    pub(crate) fn discard_game(&mut self, services: &mut Services) {
        self.persistence.discard_game(services);
    }

    /// Replays the dealt game in `game` on top of the title that is on screen.
    pub(crate) fn append_game(&mut self, game: &Timeline) {
        self.timeline.append_game(game);
        self.rewind.reset_limits(self.timeline.run());
        self.persistence.invalidate();
    }

    /// Takes over the suspended game `game_id`, which the timeline has just replayed. The player now has `options`.
    pub(crate) fn resume(
        &mut self,
        game_id: u64,
        race: Option<Box<Race>>,
        options: Vec<(String, String)>,
        services: &mut Services,
    ) {
        self.origin = GameOrigin::new(self.run(), race);
        self.practice_reason = None;
        self.persistence.offered_game_id = None;
        self.sync_prefs(services.ctx.input());
        self.timeline.push_event(Event::SetOptions(options.clone()));
        self.resumed_options = Some(options);
        self.persistence.continue_game(self.timeline.run(), &self.origin, game_id, services);
        self.seek_ghost(true);
        self.start_ready_beat();
    }

    /// Makes the game that has just started a race or, with `dealt_boot`, deals that race in place of the title that
    /// is on screen. Any suspended game stays resumable.
    pub(crate) fn start_race(&mut self, race: Box<Race>, dealt_boot: Option<BootConfig>, services: &mut Services) {
        services.show_run_toast(race.format_introduction());
        self.origin = GameOrigin::new(self.run(), Some(race));
        if let Some(boot) = dealt_boot {
            self.persistence.offered_game_id = None;
            self.timeline.push_event(Event::StartGame(Box::new(boot)));
            self.advance(services);
        }
        self.seek_ghost(true);
        self.start_ready_beat();
    }

    /// Moves the ghost to the same elapsed time as the game.
    fn seek_ghost(&mut self, always_sample: bool) {
        if let GameOrigin::Race { race, .. } = &mut self.origin {
            race.seek_ghost(self.timeline.run().get_game_ticks(), always_sample);
        }
    }

    /// Freezes the game briefly, if its cart asks for that.
    pub(crate) fn start_ready_beat(&mut self) {
        self.ready_beat = Timer::new(if self.run().cart().needs_ready_beat() { READY_BEAT_TICKS } else { 0 });
    }

    /// Forwards the preferences in the console's `input` to the cart.
    pub(crate) fn sync_prefs(&mut self, input: &Input) {
        input::forward_prefs(&mut self.timeline, input);
    }

    /// Whether the game is labelled as practice on screen.
    pub(crate) fn is_practice(&self) -> bool {
        self.run().is_practice()
            || self.practice_badge.running()
            || self.practice_reason.is_some() && self.run().cart().is_title()
            || self.persistence.policy == PersistencePolicy::Discard
    }

    /// Whether the frame depends only on the run and the practice label, with no other indicator over it.
    pub(crate) fn has_plain_frame(&self) -> bool {
        !self.rewind.is_active() && !self.ready_beat.running() && self.origin.race().is_none()
    }

    pub(crate) fn get_input_mode(&self) -> InputMode {
        let cart = self.run().cart();
        if cart.typing() { InputMode::Text } else { InputMode::Buttons(cart.players()) }
    }

    pub(crate) fn get_audio_frame(&self) -> AudioFrame {
        if self.ready_beat.running() { AudioFrame::default() } else { self.run().get_audio_frame() }
    }

    /// Draws the cart, the ghost and the console's indicators.
    pub(crate) fn draw(&self, screen: &mut Screen) {
        self.run().draw(screen);
        if let Some(race) = self.origin.race() {
            self.run().instance().draw_ghost(race.ghost.run().instance(), screen);
        }
        if self.rewind.is_active() {
            return hud::draw_rewind_bar(screen, &self.timeline, self.rewind.earliest_tick());
        }
        let badge = if self.ready_beat.running() { Some("READY…") } else { self.is_practice().then_some("PRACTICE") };
        if let Some(race) = self.origin.race() {
            hud::draw_overlay(screen, &mut |screen| {
                hud::draw_ghost_score(screen, race.get_ghost_score(), badge.is_some())
            });
        }
        if let Some(badge) = badge {
            hud::draw_overlay(screen, &mut |screen| hud::draw_badge(screen, badge));
        }
    }
}
