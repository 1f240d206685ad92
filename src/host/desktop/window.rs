//! The console's window: its surface, its visibility and its fullscreen state.

use std::sync::Arc;

use oxcade_core::runtime_api::{Cartridge, Filter};
use oxcade_core::{Problem, Screen};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Window};

use super::present::{PresentError, Surface};
use super::user_event::UserEvent;
use super::window_attributes::{WindowPlacement, build_attributes, compute_initial_size};
use super::window_system::{self, WindowSystem};
use crate::window_args::Presenter;

/// The settings for a new window.
#[derive(Clone, Copy)]
pub(super) struct WindowConfig {
    pub(super) scale: Option<u8>,
    /// `None` selects a backend automatically, and allows a fallback to the CPU.
    pub(super) presenter: Option<Presenter>,
    /// The placement of the window that this one replaces. It overrides `scale`.
    pub(super) placement: Option<WindowPlacement>,
    pub(super) fullscreen: bool,
}

pub(super) struct ConsoleWindow {
    surface: Surface,
    pub(super) system: Option<Box<dyn WindowSystem>>,
    pub(super) handle: Arc<Window>,
    /// Whether the initial size assumed a scale factor that the compositor has not confirmed yet.
    pub(super) size_is_provisional: bool,
    /// `None` until the window first gains the focus, which never happens without a window manager.
    focused: Option<bool>,
    pub(super) is_hidden: bool,
    /// The fullscreen state that was last requested from the window system.
    requested_fullscreen: bool,
    /// The fullscreen state that the window system last reported.
    reported_fullscreen: bool,
    /// The hash and the filter of the last presented frame, which are used to skip identical frames.
    presented_frame: Option<(u64, Filter)>,
}

impl ConsoleWindow {
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<UserEvent>,
        carts: &[Cartridge],
        config: WindowConfig,
    ) -> Result<Self, Problem> {
        let display_scale = event_loop.primary_monitor().map_or(1.0, |monitor| monitor.scale_factor());
        let mut attributes = build_attributes(carts)
            .with_inner_size(compute_initial_size(config.scale, display_scale))
            .with_fullscreen(config.fullscreen.then_some(Fullscreen::Borderless(None)));
        if let Some(placement) = config.placement {
            attributes = placement.apply_to(attributes);
        }
        let (handle, system) = window_system::create_window(event_loop, attributes, proxy)
            .map_err(|error| Problem::new(format!("cannot create the window: {error}")))?;
        let mut window = Self {
            surface: Surface::new(&handle, config.presenter)?,
            system,
            handle,
            size_is_provisional: false,
            focused: None,
            is_hidden: false,
            requested_fullscreen: config.fullscreen,
            reported_fullscreen: false,
            presented_frame: None,
        };
        window.size_is_provisional =
            window.is_compositor_controlled() && config.placement.is_none() && !config.fullscreen;
        Ok(window)
    }

    /// See [`WindowSystem::compositor_controls_window`].
    pub(super) fn is_compositor_controlled(&self) -> bool {
        self.system.as_ref().is_some_and(|system| system.compositor_controls_window())
    }

    /// Records a focus change. A loss of focus before the first gain is ignored.
    pub(super) fn set_focused(&mut self, focused: bool) {
        if focused || self.focused.is_some() {
            self.focused = Some(focused);
        }
    }

    /// Returns whether the window is visible and has not lost the focus.
    pub(super) fn is_active(&self) -> bool {
        self.focused != Some(false) && !self.is_hidden
    }

    /// Presents `screen` if it differs from the previous frame or `full_redraw` is set.
    pub(super) fn present_frame(
        &mut self,
        screen: &Screen,
        filter: Filter,
        full_redraw: bool,
    ) -> Result<(), PresentError> {
        let frame = Some((screen.hash(), filter));
        if self.presented_frame == frame && !full_redraw {
            return Ok(());
        }
        self.presented_frame = frame;
        self.surface.present_frame(screen, filter, full_redraw)
    }

    /// Returns the new fullscreen state if the window system has changed it without a request from the console.
    pub(super) fn poll_fullscreen_change(&mut self) -> Option<bool> {
        let is_fullscreen = self.handle.fullscreen().is_some();
        let has_changed = self.reported_fullscreen != is_fullscreen;
        self.reported_fullscreen = is_fullscreen;
        if !has_changed || self.requested_fullscreen == is_fullscreen {
            return None;
        }
        self.requested_fullscreen = is_fullscreen;
        Some(is_fullscreen)
    }

    pub(super) fn set_fullscreen(&mut self, fullscreen: bool) {
        if self.requested_fullscreen != fullscreen {
            self.requested_fullscreen = fullscreen;
            self.handle.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }
}
