//! The execution of one cart: a pure function of its boot configuration and the events before each tick.
//!
//! A cart with a title screen starts each game as a new instance with its own boot configuration, so that the game can
//! be replayed, saved or shared independently. A cart without one plays all of its games in a single instance.

use std::rc::Rc;

use oxcade_core::runtime_api::{
    AnyCart, AudioFrame, BootConfig, CartCommand, CartInstance, Cartridge, ContextRuntimeExt, Event, GameCounts,
    GameProgress, SceneTransition,
};
use oxcade_core::{Back, Deal, Info, Input, Problem, Screen, State};

use crate::Day;

/// A running cart. A clone is independent of the original.
#[derive(Clone)]
pub struct CartRun {
    cartridge: Cartridge,
    /// The active instance: a title screen or a game.
    instance: CartInstance,
    /// If a title screen started the active instance: the game's boot configuration, and the suspended title instance.
    dealt_game: Option<Rc<(BootConfig, CartInstance)>>,
    instance_start_tick: u32,
    ticks: u32,
    game_counts: GameCounts,
    last_score: i32,
    game_start_tick: u32,
    game_end_tick: Option<u32>,
    /// An [`Event::StartGame`] or [`Event::Restart`] that is applied instead of the next tick's update.
    pending_transition: Option<Event>,
    commands: Vec<CartCommand>,
}

impl CartRun {
    /// Boots `cartridge`. Also returns a warning for each part of the user file that the cart skipped.
    pub fn new(cartridge: Cartridge, boot: &BootConfig) -> Result<(Self, Vec<Problem>), Problem> {
        let mut first_boot = boot.clone();
        // The snapshot of a dealt game is not the title's.
        if first_boot.deal.take().is_some() {
            first_boot.snapshot = None;
        }
        let (instance, warnings) = CartInstance::new(cartridge, &first_boot, None)?;
        let mut run = Self {
            cartridge,
            game_counts: instance.game_counts(),
            instance,
            dealt_game: None,
            last_score: 0,
            instance_start_tick: 0,
            ticks: 0,
            game_start_tick: 0,
            game_end_tick: None,
            pending_transition: None,
            commands: Vec::new(),
        };
        run.instance.drain_commands(&mut run.commands);
        if run.instance.restored_progress().is_some() {
            run.game_counts = GameCounts { started: run.game_counts.started.min(1), ended: 0 };
            run.adopt_restored_ending();
        }
        if boot.deal.is_some() {
            run.start_game(BootConfig { file: None, ..boot.clone() })?;
        }
        Ok((run, warnings))
    }

    /// Applies `event` before the next tick.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::StartGame(_) | Event::Restart => self.pending_transition = Some(event.clone()),
            event => self.instance.apply_event(event),
        }
    }

    /// Advances the run by one tick.
    ///
    /// # Panics
    /// If the cart panics, or rejects a deal made by its own title screen.
    pub fn tick(&mut self) {
        let result = match self.pending_transition.take() {
            Some(Event::StartGame(boot)) => {
                self.ticks += 1;
                self.start_game(*boot)
            }
            Some(_) => {
                self.ticks += 1;
                self.restart()
            }
            None => self.tick_instance(),
        };
        if let Err(problem) = result {
            panic!("{problem}");
        }
    }

    fn tick_instance(&mut self) -> Result<(), Problem> {
        let before = self.instance.game_counts();
        self.instance.tick();
        self.ticks += 1;
        let after = self.instance.game_counts();
        self.game_counts.started += after.started - before.started;
        self.game_counts.ended += after.ended - before.ended;
        if after.ended > before.ended {
            self.last_score = self.instance.last_score();
        }
        if after.started > before.started {
            self.game_start_tick = self.ticks;
            self.game_end_tick = None;
        } else if after.ended > before.ended {
            // If the cart never calls `begin`, each game starts on the tick where the previous one ended.
            self.game_start_tick = self.game_end_tick.replace(self.ticks).unwrap_or(self.game_start_tick);
        }
        self.apply_transition()
    }

    fn apply_transition(&mut self) -> Result<(), Problem> {
        self.instance.drain_commands(&mut self.commands);
        match self.instance.take_transition() {
            Some(SceneTransition::StartGame(deal)) => self.start_game(self.instance.create_game_config(deal)),
            Some(SceneTransition::LeaveGame(deal)) => self.return_to_title(Back::Left(deal)),
            None => Ok(()),
        }
    }

    fn start_game(&mut self, boot: BootConfig) -> Result<(), Problem> {
        let (game, _) = CartInstance::new(self.cartridge, &boot, Some(&self.instance))?;
        let previous = self.replace_instance(game);
        let title = self.dealt_game.take().map_or(previous, |dealt_game| Rc::unwrap_or_clone(dealt_game).1);
        self.dealt_game = Some(Rc::new((boot, title)));
        self.game_counts.started += 1;
        self.adopt_restored_ending();
        self.instance.drain_commands(&mut self.commands);
        Ok(())
    }

    /// Marks the game of a new instance as ended, if it had ended in the snapshot that it was created from.
    fn adopt_restored_ending(&mut self) {
        if self.instance.restored_progress().is_some_and(|progress| progress.has_ended) {
            self.game_end_tick = Some(self.ticks);
            self.last_score = self.instance.last_score();
        }
    }

    fn restart(&mut self) -> Result<(), Problem> {
        self.return_to_title(Back::Restart(self.get_game_boot().and_then(|boot| boot.deal.clone()).unwrap_or_default()))
    }

    fn return_to_title(&mut self, back: Back) -> Result<(), Problem> {
        let Some((_, title)) = self.dealt_game.take().map(Rc::unwrap_or_clone) else { return Ok(()) };
        let game = self.replace_instance(title);
        self.instance.resume_title(&game, back);
        self.apply_transition()
    }

    /// Makes `instance` the active instance, and returns the previous one.
    fn replace_instance(&mut self, instance: CartInstance) -> CartInstance {
        self.instance_start_tick = self.ticks;
        self.game_start_tick = self.ticks;
        self.game_end_tick = None;
        std::mem::replace(&mut self.instance, instance)
    }

    /// Draws the whole frame onto `screen`.
    pub fn draw(&self, screen: &mut Screen) {
        self.instance.draw(screen);
    }

    /// Draws the cart's cover image for the picker onto `screen`.
    pub fn draw_cover(&self, screen: &mut Screen) {
        self.instance.draw_cover(screen);
    }

    /// Returns the active instance: a title screen or a game.
    pub fn instance(&self) -> &CartInstance {
        &self.instance
    }

    /// Replaces the cart with the result of encoding and decoding it, as a snapshot does.
    pub fn round_trip_cart(&mut self) -> Result<(), Problem> {
        self.instance.decode_cart(&self.instance.encode_cart()?)
    }

    /// Returns a configuration that continues the active instance from a snapshot. `boot` is the run's own.
    pub(crate) fn capture_boot(&self, boot: &BootConfig) -> Result<BootConfig, Problem> {
        let progress = GameProgress { elapsed_ticks: self.get_game_ticks(), has_ended: self.game_end_tick.is_some() };
        self.instance.capture_boot(self.get_game_boot().unwrap_or(boot), progress)
    }

    /// Returns how far the latest game had come, if it began before the snapshot that this run continues.
    pub fn get_restored_progress(&self) -> Option<GameProgress> {
        self.instance.restored_progress().filter(|_| self.game_start_tick == self.instance_start_tick)
    }

    /// Returns the number of ticks since the latest game began, including those before a snapshot.
    pub fn get_game_ticks(&self) -> u32 {
        let earlier_ticks = self.get_restored_progress().map_or(0, |progress| progress.elapsed_ticks);
        (self.ticks - self.game_start_tick).saturating_add(earlier_ticks)
    }

    /// Returns the cart of the active instance.
    pub fn cart(&self) -> &dyn AnyCart {
        self.instance.cart()
    }

    /// Returns the tick on which the active instance became active.
    pub fn instance_start_tick(&self) -> u32 {
        self.instance_start_tick
    }

    /// Returns the boot configuration of the active game, if a title screen started it.
    pub fn get_game_boot(&self) -> Option<&BootConfig> {
        self.dealt_game.as_ref().map(|dealt_game| &dealt_game.0)
    }

    /// Returns an error if a replay would reveal other games' answers, as in old revisions with no instance per game,
    /// or private text, which cannot be removed from a snapshot.
    pub fn check_shareable(&self) -> Result<(), Problem> {
        let is_old = self.instance.context().revision() < self.info().revision;
        if is_old && self.info().has_answer && self.dealt_game.is_none() {
            return Err(Problem::new(
                "this game is from an earlier release, whose replays hold more than the one game",
            ));
        }
        let deal = self.get_game_boot().and_then(|boot| boot.deal.as_ref());
        let has_private_text =
            deal.is_some_and(Deal::has_private_text) || !self.instance.save_view().players.is_empty();
        if has_private_text && self.instance.restored_progress().is_some() {
            return Err(Problem::new("this game was continued from a snapshot, which may hold players' names"));
        }
        Ok(())
    }

    /// Returns the tick on which the latest game began.
    pub fn game_start_tick(&self) -> u32 {
        self.game_start_tick
    }

    /// Returns the tick on which the latest game ended, if its result is still displayed.
    pub fn game_end_tick(&self) -> Option<u32> {
        self.game_end_tick.filter(|_| self.instance.game_counts().started > 0)
    }

    /// Returns whether a game has begun and has not ended.
    pub fn is_game_in_progress(&self) -> bool {
        self.instance.game_counts().started > 0 && self.game_end_tick.is_none()
    }

    /// Returns the score of the last finished game.
    pub fn last_score(&self) -> i32 {
        self.last_score
    }

    /// Returns the date, if the active instance is a daily game or its title screen.
    pub fn day(&self) -> Option<Day> {
        self.instance.context().day().map(Day::from_epoch_days)
    }

    /// Returns the number of games begun and ended in this run.
    pub fn game_counts(&self) -> GameCounts {
        self.game_counts
    }

    /// Returns the cart's metadata.
    pub fn info(&self) -> &'static Info {
        self.cartridge.info
    }

    /// Returns the number of ticks executed.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Returns the input state that the next tick will read.
    pub fn input(&self) -> &Input {
        self.instance.context().input()
    }

    /// Takes the commands that the cart has issued since the last call.
    pub fn take_commands(&mut self) -> Vec<CartCommand> {
        std::mem::take(&mut self.commands)
    }

    /// Returns the audio output of the last tick.
    pub fn get_audio_frame(&self) -> AudioFrame {
        self.instance.context().get_audio_frame()
    }

    /// Returns whether the current game counts as practice, for example after a rewind.
    pub fn is_practice(&self) -> bool {
        self.instance.context().is_practice()
    }

    /// Returns the values that the cart reports in `Cart::state`.
    pub fn state(&self) -> State {
        self.instance.state()
    }
}
