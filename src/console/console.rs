//! The console: a mode with a stack of pages over it, driven by events and ticks.

use oxcade_core::runtime_api::{
    AudioFrame, Cartridge, ContextRuntimeExt, DrawCall, Event, SaveView, ScreenRuntimeExt, TraceDetail,
};
use oxcade_core::{Button, Device, Input, Keys, PauseRows, Problem, Rect, Rng, Screen, State};
use oxcade_net::MatchClient;
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::save_data::bindings::KeyboardMode;
use oxcade_runtime::save_data::{SaveData, Timestamp};
use oxcade_runtime::script::ScriptHeader;
use oxcade_runtime::timeline::Timeline;

use crate::capabilities::Capabilities;
use crate::command::Command;
use crate::compositor::{Framebuffers, locate_toast_strip};
use crate::dispatcher::Dispatcher;
use crate::event::ConsoleEvent;
use crate::launcher::Launcher;
use crate::local_game::{GameOrigin, LocalGame, Persistence, PersistencePolicy};
use crate::mixer::mix_audio_frame;
use crate::mode::Mode;
use crate::navigator::Navigator;
use crate::network_game::{NetworkGame, Pace};
use crate::page_theme::select_page_theme;
use crate::pages::{IncomingPage, PageStack};
use crate::request::Request;
use crate::screen_state::{InputMode, ScreenKind, Snapshot};
use crate::services::Services;
use crate::toasts::ToastQueue;

/// The whole console. It has no clock, files, threads or window: events go in, and requests come out.
pub struct Console {
    mode: Mode,
    pages: PageStack,
    services: Services,
    launcher: Launcher,
    framebuffers: Framebuffers,
    /// The input events since the last tick.
    input_events: Vec<Event>,
    /// The mode's input mode, cached so that reading it runs no cart code.
    cart_input_mode: InputMode,
    pace: Pace,
    /// The tick on which this console started, which is 0 except in a preview.
    first_tick: u32,
}

impl Console {
    /// Creates a console at the picker. The first run gets `seed`, and later runs get seeds derived from it.
    pub fn new(carts: &[Cartridge], seed: u64, save_data: SaveData) -> Self {
        Self {
            mode: Mode::default(),
            pages: PageStack::default(),
            services: Services::new(carts, seed, save_data),
            launcher: Launcher::new(seed),
            framebuffers: Framebuffers::default(),
            input_events: Vec::new(),
            cart_input_mode: InputMode::Menu,
            pace: Pace::Clock,
            first_tick: 0,
        }
    }

    /// Configures the console for a session, with `id_seed` as the seed of its journal ids.
    pub(crate) fn with_session_settings(mut self, id_seed: u64, pace: Pace) -> Self {
        self.services.ids = Rng::new(id_seed);
        self.pace = pace;
        self
    }

    /// Creates a read-only console that shows `timeline` as the console's tick `first_tick`.
    pub(crate) fn new_preview(carts: &[Cartridge], timeline: Timeline, first_tick: u32, is_practice: bool) -> Self {
        let policy = if is_practice { PersistencePolicy::Discard } else { PersistencePolicy::Recorded };
        let game = LocalGame::new(timeline, GameOrigin::Normal, Persistence::new(policy, SaveView::default()));
        Self { mode: Mode::Local(Box::new(game)), first_tick, ..Self::new(carts, 0, SaveData::default()) }
    }

    /// Runs `operation`, which may call the running cart. If the cart panics, the console recovers and returns `None`.
    pub(crate) fn guard<T>(&mut self, operation: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let result = catch_panic(|| {
            let value = operation(self);
            self.cart_input_mode = self.mode.get_input_mode();
            value
        });
        if let Err(message) = &result {
            self.navigator().recover_from_panic(message.clone());
            self.cart_input_mode = InputMode::Menu;
        }
        result.ok()
    }

    fn navigator(&mut self) -> Navigator<'_> {
        let Self { mode, pages, launcher, services, pace, .. } = self;
        Navigator { mode, pages, launcher, services, pace: *pace }
    }

    fn dispatcher(&mut self) -> Dispatcher<'_> {
        Dispatcher { navigator: self.navigator() }
    }

    /// Starts the cart that `header` names, if any, and returns the cart's warnings about the user's file.
    pub fn boot(&mut self, header: ScriptHeader) -> Result<Vec<Problem>, Problem> {
        let Some(launched) = self.launcher.launch_header(header, &mut self.services)? else { return Ok(Vec::new()) };
        Ok(self.guard(|console| console.navigator().enter_launched_game(launched)).unwrap_or_default())
    }

    /// Adds an event to the input of the next tick.
    pub fn send_input(&mut self, event: Event) {
        let visible_game = match &mut self.mode {
            Mode::Local(game) if self.pages.is_empty() && !game.rewind.is_active() => Some(game),
            _ => None,
        };
        if !event.is_input() {
            if let Some(game) = visible_game {
                game.timeline.push_event(event);
            }
            return;
        }
        self.services.ctx.input_mut().apply_event(&event);
        // A change of prompts applies to the next frame, even before the next tick.
        if let (Event::Prefs(_), Some(game)) = (&event, visible_game) {
            game.sync_prefs(self.services.ctx.input());
        }
        self.input_events.push(event);
    }

    /// Applies `event` immediately.
    pub(crate) fn receive(&mut self, event: ConsoleEvent) {
        self.guard(|console| console.dispatcher().dispatch_event(event));
    }

    /// Sets the time that dates new journal lines, and that selects the daily game.
    pub(crate) fn set_wall_time(&mut self, now: Option<Timestamp>) {
        self.services.now = now;
        if let Some(today) = now.map(Timestamp::day)
            && let Some(previous_day) = self.services.today.replace(today)
        {
            self.launcher.follow_date(previous_day, today);
        }
    }

    /// Sets the features that the menus offer. A new storage warning is shown as a toast.
    pub fn set_capabilities(&mut self, capabilities: Capabilities) {
        if let Some(warning) = &capabilities.storage_warning
            && self.capabilities().storage_warning.as_ref() != Some(warning)
        {
            self.services.show_toast(format!("{warning} Settings can export them."));
        }
        self.services.capabilities = capabilities;
    }

    /// Runs `command`, and returns its error instead of showing a message page.
    pub(crate) fn run_command(&mut self, command: Command) -> Result<(), Problem> {
        self.guard(|console| console.dispatcher().dispatch_command(command)).unwrap_or(Ok(()))
    }

    /// Opens `page`, or returns why it cannot open now.
    pub(crate) fn open_page(&mut self, page: IncomingPage) -> Result<(), Problem> {
        self.guard(|console| console.dispatcher().dispatch_page(page)).unwrap_or(Ok(()))
    }

    /// Runs one tick. Only one screen gets its input, so a press that closes a screen never acts on the next.
    pub fn tick(&mut self) {
        self.guard(|Self { mode, pages, launcher, services, pace, input_events, .. }| {
            let navigator = Navigator { mode, pages, launcher, services, pace: *pace };
            Dispatcher { navigator }.dispatch_tick(input_events);
        });
        self.input_events.clear();
        self.services.ctx.end_tick();
    }

    /// Draws the frame from scratch, without toasts. The caller may draw over it.
    pub fn draw(&mut self) -> &mut Screen {
        let compose = |console: &mut Self| {
            select_page_theme(&console.mode, &mut console.pages, &mut console.services);
            console.framebuffers.compose_frame(&mut console.mode, &console.pages, &console.services);
        };
        // Two runs can panic in turn: the replay viewer's, and then the game's underneath it.
        for _ in 0..3 {
            if self.guard(compose).is_some() {
                break;
            }
        }
        &mut self.framebuffers.output
    }

    /// Returns the frame that was drawn last.
    pub fn get_last_frame(&self) -> &Screen {
        &self.framebuffers.output
    }

    /// Draws the toast strip over the frame from [`Console::draw`].
    pub(crate) fn draw_toast_strip(&mut self) -> &Screen {
        self.guard(|Self { framebuffers, mode, pages, services, .. }| {
            framebuffers.draw_toast_strip(mode, pages, services, locate_toast_strip(mode, pages));
        });
        &self.framebuffers.output
    }

    /// Returns the draw calls that produce the frame, in order.
    pub fn trace_draw_calls(&mut self, detail: TraceDetail) -> Vec<DrawCall> {
        Screen::new().trace_calls(detail, |traced| {
            std::mem::swap(traced, &mut self.framebuffers.output);
            self.draw();
            std::mem::swap(traced, &mut self.framebuffers.output);
        })
    }

    /// Returns the audio of the last tick, at the player's volume settings.
    pub fn get_audio_frame(&self) -> AudioFrame {
        mix_audio_frame(&self.mode, &self.pages, &self.services)
    }

    /// Draws the frame, and returns the console's state with the frame's hash.
    pub fn capture_snapshot(&mut self) -> Snapshot {
        let frame = format!("{:016x}", self.draw().hash());
        let state = self.state();
        let cart = self.timeline().map(|timeline| timeline.run().info().id);
        let tick = self.mode.as_network().and_then(NetworkGame::run).map_or(self.ticks(), CartRun::ticks);
        Snapshot { tick, screen: self.get_screen_name(), cart, frame, state }
    }

    /// Returns the named values of the cart on screen.
    pub fn state(&mut self) -> State {
        let state = self.guard(|console| {
            console.pages.replay_timeline().map(Timeline::run).or(console.mode.run()).map(CartRun::state)
        });
        state.flatten().unwrap_or_default()
    }

    /// Returns the keys that a touch screen shows in [`InputMode::Text`].
    pub fn get_touch_keys(&mut self) -> Keys {
        let mut keys = Keys::default();
        self.guard(|console| match console.mode.run().filter(|_| console.pages.is_empty()) {
            Some(run) => run.cart().keys(&mut keys),
            None => match console.pages.top().and_then(|page| page.text_entry()) {
                Some(entry) => entry.add_keys(&mut keys),
                None => keys.add_plain(),
            },
        });
        keys
    }

    /// Returns the pause rows of the local game on screen, which a script's `pick` line can name.
    pub fn list_pause_rows(&mut self) -> PauseRows {
        let rows = self.guard(|console| {
            let game = console.mode.as_local().filter(|_| console.pages.is_empty())?;
            Some(game.run().instance().list_pause_rows())
        });
        rows.flatten().unwrap_or_default()
    }

    /// Removes and returns the queued requests.
    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.services.requests)
    }

    /// Removes and returns the message of the latest cart panic.
    pub fn take_panic(&mut self) -> Option<String> {
        self.services.panic_message.take()
    }

    /// Whether [`Console::take_panic`] has a message.
    pub fn has_panicked(&self) -> bool {
        self.services.panic_message.is_some()
    }

    /// The category of the current screen.
    pub fn get_screen_kind(&self) -> ScreenKind {
        self.pages.top().map_or_else(|| self.mode.get_screen_kind(), |page| page.kind())
    }

    /// The name of the current screen, as scripts see it.
    pub fn get_screen_name(&self) -> &'static str {
        match (self.pages.top(), self.mode.get_screen_kind()) {
            (Some(page), _) => page.name(),
            (None, ScreenKind::Rewind) => "rewind",
            (None, ScreenKind::Cart) => "cart",
            (None, _) => "picker",
        }
    }

    /// How keys and pad buttons are interpreted in the next tick.
    pub fn get_input_mode(&self) -> InputMode {
        self.pages.top().map_or(self.cart_input_mode, |page| page.get_input_mode())
    }

    /// How the running cart uses the keyboard, even while a page covers it.
    pub(crate) fn get_keyboard_mode(&self) -> KeyboardMode {
        match self.cart_input_mode {
            InputMode::Text => KeyboardMode::Typing,
            InputMode::Buttons(count) if self.input().prefs().is_keyboard_shared(count) => KeyboardMode::Shared,
            _ => KeyboardMode::Buttons,
        }
    }

    /// Returns the player's index on the keyboard and the button that the running cart has for the key `code`.
    pub fn find_key_binding(&self, code: &str) -> Option<(usize, Button)> {
        let settings = self.save_data().settings();
        match self.get_keyboard_mode() {
            KeyboardMode::Shared => settings.get_shared_keyboard().find_button(code),
            mode => Some((0, settings.bindings(Device::Keyboard).resolve(mode).find_button(Device::Keyboard, code)?)),
        }
    }

    /// The timeline on screen: the replay viewer's, a local game's, or the confirmed ticks of a match.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.pages.replay_timeline().or(self.mode.timeline())
    }

    /// Frees the clones that a local game keeps for fast rewinding.
    pub fn discard_snapshots(&mut self) {
        if let Mode::Local(game) = &mut self.mode {
            game.timeline.discard_snapshots();
        }
    }

    /// Consumes the console, and returns the timeline of its local game.
    pub(crate) fn into_timeline(self) -> Option<Timeline> {
        if let Mode::Local(game) = self.mode { Some(game.timeline) } else { None }
    }

    /// The client of the network game, if there is one.
    pub fn get_match_client(&self) -> Option<&MatchClient> {
        self.mode.as_network().map(|game| &game.client)
    }

    /// Whether the console is in a room, where other consoles depend on it to keep running.
    pub fn is_online(&self) -> bool {
        self.mode.as_network().is_some_and(NetworkGame::is_online)
    }

    /// Whether the console is in a running match without a seat.
    pub fn is_watching_match(&self) -> bool {
        self.get_match_client().is_some_and(|client| client.rollback().is_some() && client.seats().is_empty())
    }

    /// Whether the rewind button works for the selected cart in the current mode.
    pub fn can_rewind(&self) -> bool {
        self.services.can_rewind()
    }

    /// Whether a local game is labelled as practice.
    pub fn is_practice(&self) -> bool {
        self.mode.as_local().is_some_and(LocalGame::is_practice)
    }

    /// The ghost's displayed score, during a race.
    pub fn get_ghost_score(&self) -> Option<i64> {
        Some(self.mode.as_local()?.origin.race()?.get_ghost_score())
    }

    /// The code of the challenge that waits for the player to start it. Nothing else holds it, so a host that can be
    /// reloaded must keep it and open it again.
    pub fn get_offered_challenge(&self) -> Option<&str> {
        self.pages.find_challenge_code()
    }

    /// The queued toasts, starting with the one on screen.
    pub fn toasts(&self) -> impl Iterator<Item = &str> {
        self.services.toasts.iter()
    }

    /// The area that the toast on screen covers, if there is one.
    pub fn get_toast_area(&self) -> Option<Rect> {
        self.services.toasts.get_current_line().map(|_| locate_toast_strip(&self.mode, &self.pages))
    }

    /// The toast queue, whose timing belongs to the session, since toasts expire even while no tick runs.
    pub(crate) fn toasts_mut(&mut self) -> &mut ToastQueue {
        &mut self.services.toasts
    }

    /// The carts in the picker.
    pub fn carts(&self) -> &[Cartridge] {
        &self.services.carts
    }

    /// The players, saves, scores and settings.
    pub fn save_data(&self) -> &SaveData {
        &self.services.save_data
    }

    /// The features of the host.
    pub fn capabilities(&self) -> &Capabilities {
        &self.services.capabilities
    }

    /// The console's input for the next tick.
    pub fn input(&self) -> &Input {
        self.services.ctx.input()
    }

    /// The number of ticks that the console has run.
    pub fn ticks(&self) -> u32 {
        self.first_tick + self.services.ctx.ticks()
    }

    pub(crate) fn mode(&self) -> &Mode {
        &self.mode
    }

    /// The mode, and a screen to draw on that is never shown.
    pub(crate) fn split_mode_and_scratch(&mut self) -> (&Mode, &mut Screen) {
        (&self.mode, &mut self.framebuffers.scratch)
    }

    pub(crate) fn services(&self) -> &Services {
        &self.services
    }

    pub(crate) fn launcher(&self) -> &Launcher {
        &self.launcher
    }
}
