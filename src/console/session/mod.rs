//! Connects a console to a host in real time: paces its ticks, maps its input, and performs its requests.

mod captures;
mod config;
mod debug_overlay;
mod hot_reload;
mod io;
mod opening;
mod pacer;
mod recorder;
mod startup;
mod storage;

pub use config::{Launch, NetworkLaunch, SessionConfig};
use debug_overlay::{FrameTimings, draw_debug_overlay};
use io::SessionIo;
pub use opening::{ImportSupport, find_importer};
use oxcade_core::runtime_api::Filter;
use oxcade_core::{Problem, Screen};
use oxcade_runtime::save_data::bindings::Shortcut;
pub use pacer::Pacer;

use crate::capture::CaptureKind;
use crate::command::{Command, MatchCommand};
use crate::console::Console;
use crate::event::ConsoleEvent;
use crate::host::{HostEvent, HostRequest, Platform};
use crate::hud;
use crate::input::{HostInput, InputMapper};
use crate::network_game::Pace;

/// The time that each call to [`Session::advance`] may spend on encoding a GIF.
const GIF_BUDGET_MICROS: u64 = 4000;

/// A console that a host drives: the host sends it [`HostEvent`]s, advances it, and drains its [`HostRequest`]s.
pub struct Session<P: Platform> {
    console: Console,
    io: SessionIo<P>,
    input_mapper: InputMapper,
    pace: Pace,
    /// `None` while no ticks run: with script pacing, or without focus outside a match.
    pacer: Option<Pacer>,
    is_focused: bool,
    /// Whether a hot-reloaded game is frozen until the player presses something.
    is_held: bool,
    timings: FrameTimings,
}

impl<P: Platform> Session<P> {
    /// Starts a session. If the launch fails, its error is returned beside a session that is still usable.
    pub fn start(config: SessionConfig, mut platform: P) -> (Self, Result<(), Problem>) {
        let SessionConfig { carts, mut save_data, launch, pace, .. } = config;
        let header_seed = if let Launch::Cart { header, .. } = &launch { header.seed } else { None };
        // A seed has 32 bits, so that it is easy to retype from a replay.
        let seed = config.seed.or(header_seed).unwrap_or_else(|| platform.random_u64() >> 32);
        save_data.override_display(config.display);
        let mut session = Self {
            console: Console::new(&carts, seed, save_data).with_session_settings(platform.random_u64(), pace),
            pacer: (pace == Pace::Clock).then(|| Pacer::new(platform.now_micros())),
            io: SessionIo::new(platform, config.record, config.import_support),
            input_mapper: InputMapper::default(),
            pace,
            is_focused: true,
            is_held: false,
            timings: FrameTimings::default(),
        };
        session.read_clock();
        session.console.set_capabilities(config.capabilities);
        session.io.resume_erasure(&session.console);
        session.io.compact_if_due(true, &mut session.console);
        if let Some(name) = config.player {
            startup::select_player(&mut session.console, name);
        }
        let result = session.launch(launch, config.network);
        startup::announce_player(&mut session.console);
        if let Some((errors, journal_name)) = config.journal_errors
            && let Some(message) = startup::report_journal_errors(&mut session.console, &errors, &journal_name)
        {
            session.io.push_request(HostRequest::Log(format!("warning: {message}")));
        }
        session.serve_requests();
        (session, result)
    }

    fn launch(&mut self, launch: Launch, network: Option<NetworkLaunch>) -> Result<(), Problem> {
        let report = startup::launch_console(&mut self.console, launch, self.io.import_support, &mut self.io.platform)?;
        self.is_held = report.is_held;
        self.io.crash_replay = report.crash_replay;
        for diagnostic in report.diagnostics {
            self.io.push_request(diagnostic);
        }
        network.map_or(Ok(()), |network| startup::launch_match(&mut self.console, network, &mut self.io.platform))
    }

    /// Handles one event from the host. Input and socket events are queued until the next tick.
    pub fn receive(&mut self, event: impl Into<HostEvent>) {
        self.read_clock();
        let console = &mut self.console;
        match event.into() {
            HostEvent::Input(input) => self.queue_input(input),
            HostEvent::ScriptInput(event) => console.send_input(event),
            HostEvent::Shortcut(shortcut) => self.run_shortcut(shortcut),
            HostEvent::Focus(is_focused) => self.set_focus(is_focused),
            HostEvent::Fullscreen(is_on) => console.receive(ConsoleEvent::SetFullscreen(is_on)),
            HostEvent::Pause => console.receive(ConsoleEvent::Pause),
            HostEvent::Closing => {
                console.receive(ConsoleEvent::Suspend);
                self.flush_pending_work();
            }
            HostEvent::FileOpened(file) => self.io.open_file(file, console),
            HostEvent::SharedFileOpened(file) => self.io.open_shared_file(file, console),
            HostEvent::TextPasted(text) => console.receive(ConsoleEvent::Paste(text)),
            HostEvent::JournalAppended(lines) => console.receive(ConsoleEvent::JournalAppended(lines)),
            HostEvent::JournalReplaced => {
                self.io.reload_journal(true, console);
                self.io.compact_if_due(false, console);
            }
            HostEvent::Socket(event) => self.io.socket_events.push(event),
            HostEvent::RelayStarted(Ok(relay)) => {
                console.receive(ConsoleEvent::Command(Command::Match(MatchCommand::HostAt(relay))));
            }
            HostEvent::RelayStarted(Err(problem)) => {
                console.receive(ConsoleEvent::Message { heading: "No match", text: problem.to_string() });
            }
            HostEvent::CapabilitiesChanged(capabilities) => console.set_capabilities(capabilities),
            HostEvent::Toast(text) => console.receive(ConsoleEvent::Toast(text)),
            HostEvent::Message { heading, text } => console.receive(ConsoleEvent::Message { heading, text }),
            HostEvent::Panicked(message) => console.receive(ConsoleEvent::Panicked(message)),
        }
        self.serve_requests();
    }

    fn queue_input(&mut self, input: HostInput) {
        if let HostInput::KeyDown(code, _) = &input
            && let Some(shortcut) = Shortcut::from_key_code(code)
        {
            return self.run_shortcut(shortcut);
        }
        if self.is_focused && input.is_press() {
            self.is_held = false;
        }
        if self.is_focused && !self.is_held || input.is_hotplug() || matches!(input, HostInput::Mouse(..)) {
            self.input_mapper.push(input);
        }
    }

    fn run_shortcut(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Screenshot => self.io.request_capture(CaptureKind::Screenshot, &mut self.console),
            Shortcut::Gif => self.io.request_capture(CaptureKind::Gif, &mut self.console),
            Shortcut::Overlay => self.console.receive(ConsoleEvent::ToggleOverlay),
            Shortcut::Fullscreen => self.console.receive(ConsoleEvent::SetFullscreen(!self.is_fullscreen())),
        }
    }

    fn set_focus(&mut self, is_focused: bool) {
        if self.is_focused == is_focused {
            return;
        }
        self.is_focused = is_focused;
        if is_focused {
            self.input_mapper.handle_focus(&self.console, P::REPORTS_FOCUS_CLICK);
            self.pacer = Some(Pacer::new(self.io.platform.now_micros()));
        } else {
            self.input_mapper.release_all(&mut self.console);
            self.suspend_if_unfocused();
        }
    }

    /// Pauses the game and stops the ticks while the window has no focus. A match keeps running.
    fn suspend_if_unfocused(&mut self) {
        if self.is_focused || self.console.is_online() || self.pacer.is_none() {
            return;
        }
        self.pacer = None;
        if !self.is_held {
            self.console.receive(ConsoleEvent::Pause);
        }
        self.flush_pending_work();
    }

    fn flush_pending_work(&mut self) {
        self.serve_requests();
        self.io.encode_gif(u64::MAX, &mut self.console);
        self.io.write_progress(&mut self.console, true);
    }

    fn read_clock(&mut self) {
        self.console.set_wall_time(self.io.platform.get_wall_time());
    }

    fn serve_requests(&mut self) {
        self.io.serve_requests(&mut self.console);
        // A script has no screen on which to show toasts.
        while self.pace == Pace::Script
            && let Some(text) = self.console.toasts_mut().pop()
        {
            self.io.push_request(HostRequest::Log(text));
        }
    }

    /// Runs the ticks that are due. Returns false if there were none.
    pub fn advance(&mut self) -> bool {
        let now = self.io.platform.now_micros();
        let tick_count = self.pacer.as_mut().map_or(0, |pacer| pacer.take_due_ticks(now));
        for _ in 0..tick_count {
            self.console.toasts_mut().tick();
            if self.is_held {
                self.io.write_progress(&mut self.console, false);
                continue;
            }
            self.sync_network();
            self.input_mapper.flush_input(&mut self.console);
            self.step();
        }
        if tick_count > 0 {
            self.io.encode_gif(GIF_BUDGET_MICROS, &mut self.console);
        }
        self.suspend_if_unfocused();
        tick_count > 0
    }

    /// Runs exactly one tick. Only a host with [`Pace::Script`] needs to call this.
    pub fn step(&mut self) {
        self.read_clock();
        let start_time = self.io.platform.now_micros();
        self.console.tick();
        self.timings.update = self.io.platform.now_micros() - start_time;
        self.io.platform.play_audio(self.console.get_audio_frame());
        self.serve_requests();
        self.io.poll_deferred_captures(&mut self.console);
        self.io.write_progress(&mut self.console, false);
    }

    /// Delivers the queued socket events to the match. Only a host with [`Pace::Script`] needs to call this.
    pub fn sync_network(&mut self) {
        let events = std::mem::take(&mut self.io.socket_events);
        if self.console.get_match_client().is_some() {
            self.console.receive(ConsoleEvent::Network { now_micros: self.io.platform.now_micros(), events });
            self.serve_requests();
        }
    }

    /// Moves a script that joined a match late to the tick that the other consoles are on.
    pub fn skip_to_match_tick(&mut self) {
        self.console.receive(ConsoleEvent::SkipToMatchTick);
        self.serve_requests();
    }

    /// Draws the frame, with the debug overlay and the toast.
    pub fn draw(&mut self) -> &Screen {
        let console = &mut self.console;
        let overlay =
            console.services().shows_overlay.then(|| (console.ticks(), console.input().clone(), console.state()));
        let start_time = self.io.platform.now_micros();
        let screen = console.draw();
        self.timings.draw = self.io.platform.now_micros() - start_time;
        if let Some((tick, input, state)) = overlay {
            hud::draw_overlay(screen, &mut |screen| draw_debug_overlay(screen, tick, self.timings, &input, &state));
        }
        console.draw_toast_strip()
    }

    /// Removes and returns the requests for the host, oldest first.
    pub fn take_requests(&mut self) -> Vec<HostRequest> {
        self.io.take_requests()
    }

    /// Saves the game in progress, finishes any capture and disconnects. Fails if results remain unstored.
    ///
    /// A script leaves its match. A player's seats stay reserved, as they do when a browser tab is closed.
    pub fn close(&mut self) -> Result<(), Problem> {
        self.receive(HostEvent::Closing);
        self.io.flush_storage()?;
        self.io.compact_if_due(true, &mut self.console);
        Ok(())
    }

    /// The time at which the next tick is due, by [`Platform::now_micros`]. It is `None` while no ticks run.
    pub fn get_next_tick_time(&self) -> Option<u64> {
        self.pacer.as_ref().map(Pacer::get_next_tick_time)
    }

    /// Whether the window has focus.
    pub fn is_focused(&self) -> bool {
        self.is_focused
    }

    /// Returns the filter through which the host presents frames.
    pub fn get_filter(&self) -> Filter {
        self.console.save_data().settings().filter
    }

    /// Whether the fullscreen setting is on.
    pub fn is_fullscreen(&self) -> bool {
        self.console.save_data().settings().fullscreen
    }

    /// The console.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The console, for the queries that call the cart, such as [`Console::capture_snapshot`].
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    /// The host's platform.
    pub fn platform(&mut self) -> &mut P {
        &mut self.io.platform
    }
}
