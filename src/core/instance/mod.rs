//! A running cart with its context: a title screen, a game, or a cart that has no title screen.

mod snapshot;

use std::cell::Ref;
use std::rc::Rc;
use std::sync::Arc;

use crate::boot_config::BootConfig;
use crate::cart::{AnyCart, Cartridge};
use crate::context::{CartCommand, ContextRuntimeExt, GameCounts, SceneTransition};
use crate::input::Event;
use crate::save_view::{AccessedKeys, SaveUpdate, SaveView};
use crate::screen::{ScreenRuntimeExt, SeatNames};
use crate::{Back, Context, Deal, Input, PauseRows, Prefs, Problem, Rng, Screen, Snapshots, State};

/// A running cart with its context. A clone is independent of the original.
pub struct CartInstance {
    cart: Box<dyn AnyCart>,
    ctx: Context,
    snapshots: Option<&'static Snapshots>,
    /// The seat and the key of each pause row that was picked since the last tick.
    picked_rows: Vec<(u8, &'static str)>,
}

impl Clone for CartInstance {
    fn clone(&self) -> Self {
        Self {
            cart: self.cart.clone_box(),
            ctx: self.ctx.clone(),
            snapshots: self.snapshots,
            picked_rows: self.picked_rows.clone(),
        }
    }
}

impl CartInstance {
    /// Creates an instance of `cartridge` from `boot`. Audio playback continues from `previous`, if given.
    ///
    /// Also returns one problem for each part of the user file that the cart skipped.
    pub fn new(
        cartridge: Cartridge,
        boot: &BootConfig,
        previous: Option<&CartInstance>,
    ) -> Result<(Self, Vec<Problem>), Problem> {
        let info = cartridge.info;
        let mut ctx = Context::new(info, boot.seed);
        let snapshots = cartridge.factory.snapshots;
        ctx.assets = snapshots.map_or(&[], |snapshots| snapshots.assets);
        ctx.has_snapshots = snapshots.is_some();
        ctx.revision = boot.revision.map_or(info.revision, |revision| revision.min(info.revision));
        for (key, value) in &boot.options {
            let (index, value) = info.parse_option_for_revision(ctx.revision, key, value)?;
            ctx.options[index] = value;
        }
        ctx.save_view = Rc::new(boot.save_view.clone());
        ctx.day = boot.day;
        ctx.input.set_seat_map(boot.seats);
        if boot.day.is_some() {
            // A daily game uses the same rules for every player.
            for (value, option) in ctx.options.iter_mut().zip(info.options) {
                if !option.personal {
                    *value = option.default;
                }
            }
        }
        // During a game's replay, the title screen has a file name in its configuration but no open file.
        ctx.file_name = boot.file_name.as_deref().filter(|_| boot.file.is_some() || boot.deal.is_some()).map(Arc::from);
        if let Some(previous) = previous {
            ctx.copy_audio_from(&previous.ctx);
        }
        let mut skipped = Vec::new();
        let cart = if let Some(snapshot) = &boot.snapshot {
            (snapshot::get_functions(snapshots, &ctx)?.restore)(snapshot, &mut ctx)?
        } else if let Some(deal) = &boot.deal {
            ctx.begin();
            (cartridge.factory.create_from_deal)(deal, &mut ctx)?
        } else {
            let mut cart = (cartridge.factory.create)(&mut ctx);
            if let Some(text) = &boot.file {
                skipped = cart.open(text, &mut ctx)?;
            }
            cart
        };
        Ok((Self { cart, ctx, snapshots, picked_rows: Vec::new() }, skipped))
    }

    /// Returns the configuration of the game that this title screen starts with `deal`.
    pub fn create_game_config(&self, deal: Deal) -> BootConfig {
        let save_view = SaveView {
            has_suspended_game: false,
            is_suspended_challenge: false,
            ..SaveView::clone(&self.ctx.save_view)
        };
        BootConfig {
            seed: self.ctx.next_seed,
            save_view,
            deal: Some(deal),
            day: self.ctx.day,
            seats: self.ctx.input.seat_map(),
            file_name: self.file_name().map(Into::into),
            ..self.to_options_config()
        }
    }

    /// Returns a configuration with this instance's revision and options, and defaults for the other fields.
    pub fn to_options_config(&self) -> BootConfig {
        let options = self.ctx.info.options.iter().zip(&self.ctx.options);
        let options = options.filter(|(option, _)| option.since <= self.ctx.revision);
        let options =
            options.map(|(option, &value)| (option.key.into(), option.display_value(value).to_string())).collect();
        BootConfig { revision: Some(self.ctx.revision), options, ..BootConfig::default() }
    }

    /// Resumes this title screen after `game` exits, copying the save data, options and audio state from it.
    pub fn resume_title(&mut self, game: &CartInstance, back: Back) {
        self.ctx.save_view = Rc::clone(&game.ctx.save_view);
        self.ctx.written_documents = Rc::default();
        if let Some(options) = &game.ctx.next_options {
            self.ctx.overwrite_options(options);
        } else if game.ctx.day.is_none() {
            self.ctx.options.clone_from(&game.ctx.options);
        }
        self.ctx.input = Input::default();
        self.ctx.input.set_seat_map(game.ctx.input.seat_map());
        if self.ctx.day.is_none() {
            // A 32-bit seed is short enough to copy from a replay by hand.
            self.ctx.next_seed = Rng::new(self.ctx.next_seed).bits() >> 32;
        }
        self.ctx.copy_audio_from(&game.ctx);
        self.cart.back(back, &mut self.ctx);
    }

    /// Applies `event` before the next tick.
    pub fn apply_event(&mut self, event: &Event) {
        match event {
            Event::Practice { result_stored } => {
                self.ctx.practice = true;
                self.ctx.result_stored = *result_stored;
            }
            Event::UpdateSave(update) => {
                if let SaveUpdate::Document(..) = **update {
                    self.ctx.written_documents = Rc::default();
                }
                Rc::make_mut(&mut self.ctx.save_view).apply_update(update.as_ref().clone());
            }
            Event::SetOptions(options) => self.ctx.receive_options(options, self.cart.is_title()),
            // A script rejects an edit that fails, before it reaches a timeline.
            Event::Edit(edit) => _ = self.apply_edit(edit),
            event if let (seat, Event::PickRow(key)) = event.split_seat() => {
                if let Some(key) = self.find_pause_row(key) {
                    self.picked_rows.push((seat, key));
                }
            }
            event => self.ctx.input.apply_event(event),
        }
    }

    /// Collects the cart's rows with [`Cart::pause_rows`](crate::Cart::pause_rows).
    pub fn list_pause_rows(&self) -> PauseRows {
        let mut rows = PauseRows::default();
        self.cart.pause_rows(&mut rows);
        rows
    }

    fn find_pause_row(&self, key: &str) -> Option<&'static str> {
        self.list_pause_rows().keys().find(|&offered_key| offered_key == key)
    }

    /// Advances the cart by one tick.
    pub fn tick(&mut self) {
        let mut is_leaving = false;
        for (seat, key) in std::mem::take(&mut self.picked_rows) {
            // In a match, another seat's row can precede this one on the same tick, and change what the cart offers.
            if !is_leaving && self.find_pause_row(key).is_some() {
                self.cart.pause_row_picked(key, seat.into(), &mut self.ctx);
                is_leaving = self.ctx.transition.is_some();
            }
        }
        if !is_leaving {
            self.cart.update(&mut self.ctx);
        }
        self.ctx.end_tick();
    }

    /// Resets `screen` and draws the current frame.
    pub fn draw(&self, screen: &mut Screen) {
        self.draw_with_prefs(screen, self.ctx.input.prefs());
    }

    /// Draws the current frame with `prefs` instead of the instance's own preferences.
    pub fn draw_with_prefs(&self, screen: &mut Screen, prefs: &Prefs) {
        self.draw_for_viewer(screen, prefs, &SeatNames::default());
    }

    /// Draws the current frame for one console of a match, with its `prefs` and the players' `seat_names`.
    pub fn draw_for_viewer(&self, screen: &mut Screen, prefs: &Prefs, seat_names: &SeatNames) {
        const SHAKE_OFFSETS: [(i32, i32); 4] = [(1, 0), (-1, 1), (0, -1), (-1, 0)];
        self.prepare_screen(screen, prefs);
        screen.seat_names = self.ctx.is_match().then_some(*seat_names);
        // Text input uses the whole keyboard, and the replay of a match does not record who shared one.
        let is_match_replay = self.ctx.is_match() && !prefs.remote.contains(&true);
        screen.player_count = if is_match_replay || self.cart.typing() { 1 } else { self.cart.players() };
        let strength = if screen.prefs().calm { 0 } else { (self.ctx.shake_ticks.min(12) + 3) / 4 };
        let (x, y) = SHAKE_OFFSETS[(self.ctx.shake_ticks / 2 % 4) as usize];
        screen.with_camera(x * strength, y * strength, |screen| self.cart.draw(screen));
    }

    /// Draws `ghost` over the current frame.
    pub fn draw_ghost(&self, ghost: &CartInstance, screen: &mut Screen) {
        self.cart.draw_ghost(&*ghost.cart, screen);
    }

    /// Resets `screen` and draws the picker's preview.
    pub fn draw_cover(&self, screen: &mut Screen) {
        self.prepare_screen(screen, self.ctx.input.prefs());
        self.cart.draw_cover(screen);
    }

    fn prepare_screen(&self, screen: &mut Screen, prefs: &Prefs) {
        screen.reset(prefs);
        screen.set_palette(*self.ctx.info.palette);
        screen.theme = self.ctx.get_theme();
        screen.ticks = self.ctx.ticks() as i32 & i32::MAX;
    }

    /// Returns the cart's context.
    pub fn context(&self) -> &Context {
        &self.ctx
    }

    /// Returns the name of the user file that is open, or that this game was started from.
    pub fn file_name(&self) -> Option<&str> {
        self.ctx.file_name.as_deref()
    }

    /// Returns the error of a document or track that cannot be stored, or else the result of [`Cart::check`](crate::Cart::check).
    pub fn check(&self) -> Result<(), String> {
        self.ctx.save_failure.as_deref().map_or_else(|| self.cart.check(), |message| Err(message.into()))
    }

    /// Returns the type-erased cart.
    pub fn cart(&self) -> &dyn AnyCart {
        &*self.cart
    }

    /// Moves the cart's pending commands to the end of `commands`.
    pub fn drain_commands(&mut self, commands: &mut Vec<CartCommand>) {
        commands.append(&mut self.ctx.commands);
    }

    /// Removes and returns the pending scene transition, if any.
    pub fn take_transition(&mut self) -> Option<SceneTransition> {
        self.ctx.transition.take()
    }

    /// Returns the numbers of started and ended games.
    pub fn game_counts(&self) -> GameCounts {
        self.ctx.game_counts
    }

    /// Returns the score of the most recently finished game.
    pub fn last_score(&self) -> i32 {
        self.ctx.last_score
    }

    /// Returns whether the current game's result was already stored before a rewind.
    pub fn is_result_stored(&self) -> bool {
        self.ctx.result_stored
    }

    /// Returns the save data visible to the cart.
    pub fn save_view(&self) -> &SaveView {
        &self.ctx.save_view
    }

    /// Returns the keys of the save data that the cart has read.
    pub fn accessed_keys(&self) -> Ref<'_, AccessedKeys> {
        self.ctx.accessed_keys.borrow()
    }

    /// Collects the cart's named values with [`Cart::state`](crate::Cart::state).
    pub fn state(&self) -> State {
        let mut state = State::default();
        self.cart.state(&mut state);
        state
    }

    /// Returns the next output of the cart's random number generator, without advancing it.
    pub fn peek_random_bits(&self) -> u64 {
        self.ctx.rng.clone().bits()
    }

    /// Hashes the generator state, the ended game count, the last score, and the values of `state` listed in `names`.
    pub fn compute_checksum(&self, state: &State, names: &[impl AsRef<str>]) -> u32 {
        let values: Vec<_> = names.iter().map(|name| &state[name.as_ref()]).collect();
        let checked_state = (self.peek_random_bits(), self.ctx.game_counts.ended, self.ctx.last_score, values);
        xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(&checked_state).expect("integers and JSON values serialize"))
            as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cart, Color, Info};

    #[derive(Clone)]
    struct TickCart;

    impl Cart for TickCart {
        const INFO: Info = Info::new("clock", "Clock");
        fn new(_: &mut Context) -> Self {
            Self
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, screen: &mut Screen) {
            screen.pixel(screen.ticks(), 0, Color::RED);
        }
    }

    #[test]
    fn screen_ticks_match_the_drawing_instance() {
        let cartridge = Cartridge::of::<TickCart>();
        let (mut instance, _) = CartInstance::new(cartridge, &BootConfig::default(), None).unwrap();
        let mut screen = Screen::new();
        let snapshot = instance.clone();
        for _ in 0..3 {
            instance.tick();
        }
        instance.draw(&mut screen);
        assert_eq!(screen.get_pixel(3, 0), Some(Color::RED));
        snapshot.draw_cover(&mut screen);
        assert_eq!(screen.ticks(), 0);
    }
}
