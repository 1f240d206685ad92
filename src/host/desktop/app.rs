//! The winit event loop: forwards window and gamepad events to the session, runs its ticks and presents its frames.

use std::path::Path;

use oxcade_console::{HostEvent, HostInput, InputMode};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Viewport;
use oxcade_headless::output::print_diagnostic;
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::file_request::{read_pasted_text, read_user_file};
use super::gamepad::GamepadReader;
use super::host::DesktopHost;
use super::hot_reload;
use super::idle_inhibitor::IdleInhibitor;
use super::keyboard::KeyboardState;
use super::present::{PresentError, print_fallback_warning};
use super::user_event::UserEvent;
use super::window::{ConsoleWindow, WindowConfig};
use super::window_attributes::{WindowPlacement, compute_initial_size};
use crate::window_args::{Presenter, WindowArgs};

/// The interval at which a window without focus checks the journal.
const SUSPENDED_POLL_INTERVAL: std::time::Duration = std::time::Duration::from_secs(1);

struct App<'a> {
    host: &'a mut DesktopHost,
    /// The `--hand-over` file.
    hot_reload_path: Option<&'a Path>,
    window_config: WindowConfig,
    window: Option<ConsoleWindow>,
    proxy: EventLoopProxy<UserEvent>,
    keyboard: KeyboardState,
    gamepads: GamepadReader,
    idle_inhibitor: IdleInhibitor,
    /// The first error, which ends the event loop.
    error: Option<Problem>,
}

/// Opens the window, at `placement` if it is given, and runs `host` until the user quits or the window fails.
pub(super) fn run_event_loop(
    event_loop: EventLoop<UserEvent>,
    host: &mut DesktopHost,
    args: &WindowArgs,
    placement: Option<WindowPlacement>,
) -> Result<(), Problem> {
    if args.hand_over.is_some() {
        hot_reload::spawn_stdin_watcher(event_loop.create_proxy());
    }
    let fullscreen = host.session.is_fullscreen();
    let mut app = App {
        host,
        hot_reload_path: args.hand_over.as_deref(),
        window_config: WindowConfig { scale: args.scale, presenter: args.presenter, placement, fullscreen },
        window: None,
        proxy: event_loop.create_proxy(),
        keyboard: KeyboardState::default(),
        gamepads: GamepadReader::spawn(),
        idle_inhibitor: IdleInhibitor::default(),
        error: None,
    };
    let result = event_loop.run_app(&mut app);
    match app.error {
        Some(problem) => Err(problem),
        None => result.map_err(|error| Problem::new(format!("the event loop failed: {error}"))),
    }
}

impl App<'_> {
    /// Creates a window from `window_config`, replacing any current one, and presents the first frame.
    fn create_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let carts = self.host.session.console().carts();
        let window = ConsoleWindow::new(event_loop, self.proxy.clone(), carts, self.window_config)?;
        let may_steal_focus = self.window_config.placement.is_some_and(|placement| !placement.focused);
        if may_steal_focus && window.is_compositor_controlled() {
            self.keyboard.suppress_until_typing_pauses();
        }
        self.window = Some(window);
        // A Wayland window is not mapped until it has presented a frame.
        self.present_frame(event_loop, true)
    }

    fn present_frame(&mut self, event_loop: &ActiveEventLoop, full_redraw: bool) -> Result<(), Problem> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let filter = self.host.session.get_filter();
        match window.present_frame(self.host.session.draw(), filter, full_redraw) {
            Err(PresentError::Gpu(reason)) if self.window_config.presenter.is_none() => {
                print_fallback_warning(&reason);
                self.window_config.presenter = Some(Presenter::Cpu);
                self.window_config.placement = Some(WindowPlacement::from_window(&window.handle));
                self.window_config.fullscreen = self.host.session.is_fullscreen();
                // Key releases that go to the old window would be lost, so pause the game and release all input.
                self.host.session.receive(HostEvent::Focus(false));
                // The window is replaced because GDI cannot draw to one that has had a flip-model swapchain, and
                // because wgpu may have leaked the swapchain of a lost device.
                self.create_window(event_loop)
            }
            result => result.map_err(Problem::from),
        }
    }

    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Problem>) {
        if let Err(problem) = result {
            self.error.get_or_insert(problem);
            event_loop.exit();
        }
    }

    fn poll_gamepads(&mut self) {
        for input in self.gamepads.drain_inputs() {
            if !input.is_hotplug() {
                self.idle_inhibitor.record_pad_input();
            }
            self.host.session.receive(input);
        }
    }

    fn open_dropped_file(&mut self, path: &Path) {
        self.host.session.receive(HostEvent::FileOpened(read_user_file(path)));
        if let Some(window) = &self.window {
            window.handle.focus_window();
            window.handle.request_redraw();
        }
    }

    /// Suspends or resumes the session, the gamepads and the audio if the window's focus or visibility has changed.
    fn sync_focus(&mut self) {
        let Some(window) = &self.window else { return };
        let is_active = window.is_active();
        if is_active != self.host.session.is_focused() {
            window.handle.request_redraw();
            self.poll_gamepads();
            self.gamepads.set_suspended(!is_active);
            self.host.set_focused(is_active);
        }
    }
}

impl ApplicationHandler<UserEvent> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let result = self.create_window(event_loop);
            self.exit_on_error(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window_id: WindowId, event: WindowEvent) {
        // Ignore the events of a window that has been replaced.
        let Some(window) = self.window.as_mut().filter(|window| window.handle.id() == window_id) else { return };
        let session = &mut self.host.session;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let result = self.present_frame(event_loop, true);
                self.exit_on_error(event_loop, result);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if self.keyboard.is_paste_shortcut(&event) && session.console().get_input_mode() == InputMode::Text =>
            {
                session.receive(read_pasted_text());
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if let Some(event) = self.keyboard.translate_event(&event, is_synthetic) {
                    session.receive(event);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.set_modifiers(modifiers.state()),
            WindowEvent::CursorMoved { position, .. } => {
                let point = Viewport::new(window.handle.inner_size().into()).to_screen_point(position.into());
                session.receive(HostInput::Mouse(point.x, point.y));
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                session.receive(HostInput::MouseButton(state.is_pressed()));
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => {
                session.receive(HostInput::RightButton(state.is_pressed()));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                session.receive(HostInput::Wheel(convert_scroll_delta(delta, window.handle.scale_factor())));
            }
            WindowEvent::DroppedFile(path) => self.open_dropped_file(&path),
            WindowEvent::Focused(focused) => window.set_focused(focused),
            WindowEvent::Occluded(is_hidden) => {
                window.is_hidden = is_hidden;
                // macOS silently discards a frame that is presented before the window is visible.
                window.handle.request_redraw();
            }
            WindowEvent::ScaleFactorChanged { scale_factor, mut inner_size_writer } if window.size_is_provisional => {
                window.size_is_provisional = false;
                // This fails only if it is called after the event handler has returned.
                let _ =
                    inner_size_writer.request_inner_size(compute_initial_size(self.window_config.scale, scale_factor));
            }
            WindowEvent::Resized(size) => {
                window.is_hidden = size.width == 0 || size.height == 0;
                window.handle.request_redraw();
            }
            _ => {}
        }
        self.sync_focus();
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::FileDropped(path) => self.open_dropped_file(&path),
            UserEvent::StdinClosed => {
                if let (Some(path), Some(window)) = (self.hot_reload_path, &self.window)
                    && let Err(problem) = hot_reload::save_state(path, &self.host.session, &window.handle)
                {
                    print_diagnostic(format_args!("warning: {problem}"));
                }
                event_loop.exit();
            }
        }
    }

    /// Flushes the session here too, because on macOS Cmd+Q ends the process without returning from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Where the event loop does return, its caller closes the host again and reports any error.
        let _ = self.host.close();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.poll_gamepads();
        if self.host.advance() {
            let result = self.present_frame(event_loop, false);
            self.exit_on_error(event_loop, result);
        }
        let next_tick_time = self.host.get_next_tick_time();
        if let Some(window) = &mut self.window {
            if let Some(is_fullscreen) = window.poll_fullscreen_change() {
                self.host.session.receive(HostEvent::Fullscreen(is_fullscreen));
            }
            window.set_fullscreen(self.host.session.is_fullscreen());
            if let Some(system) = &mut window.system {
                self.idle_inhibitor.update(system.as_mut(), next_tick_time.is_some());
            }
        }
        if self.host.is_quit_requested() {
            event_loop.exit();
        }
        // A timer paces the loop. Vsync cannot: its rate varies by display, and it stops while the window is hidden.
        event_loop.set_control_flow(
            next_tick_time.map_or_else(|| ControlFlow::wait_duration(SUSPENDED_POLL_INTERVAL), ControlFlow::WaitUntil),
        );
    }
}

/// Converts `delta` to hundredths of a wheel notch, positive downwards. A notch is 100 logical pixels, as in browsers.
fn convert_scroll_delta(delta: MouseScrollDelta, scale_factor: f64) -> i32 {
    match delta {
        MouseScrollDelta::LineDelta(_, lines_up) => (lines_up * -100.0) as i32,
        MouseScrollDelta::PixelDelta(pixels) => (-pixels.y / scale_factor).round() as i32,
    }
}
