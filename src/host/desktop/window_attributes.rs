//! The title, icon, size and position of a new window.

use std::fmt;

use oxcade_console::{ICON_SIZE, render_icon};
use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{HEIGHT, WIDTH};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::window::{Icon, Window, WindowAttributes};

/// Logical pixels per console pixel when `--scale` is not given.
const DEFAULT_SCALE: f64 = 3.0;

/// Returns the size of a new window: at `requested_scale`, or else at the default scale times `display_scale`.
pub(super) fn compute_initial_size(requested_scale: Option<u8>, display_scale: f64) -> PhysicalSize<u32> {
    let scale = requested_scale.map_or((DEFAULT_SCALE * display_scale).round() as u32, u32::from);
    PhysicalSize::new(WIDTH as u32 * scale, HEIGHT as u32 * scale)
}

/// Returns window attributes with the title, icon and application ID for `carts`.
pub(super) fn build_attributes(carts: &[Cartridge]) -> WindowAttributes {
    let title = match carts {
        [only_cart] => only_cart.info.title,
        _ => "oxcade",
    };
    let attributes = Window::default_attributes().with_title(title);
    // This sets `WM_CLASS` on X11 and `app_id` on Wayland, which match the window to `oxcade.desktop`.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "oxcade", "oxcade");
    attributes.with_window_icon(Icon::from_rgba(render_icon(carts), ICON_SIZE, ICON_SIZE).ok())
}

/// The geometry and focus state of a window, to apply to the window that replaces it.
#[derive(Clone, Copy, Debug)]
pub(super) struct WindowPlacement {
    position: PhysicalPosition<i32>,
    /// In logical pixels, because a Wayland window does not know its scale factor at creation.
    size: LogicalSize<f64>,
    /// If false, the new window must not take the focus, which is probably in the author's editor.
    pub(super) focused: bool,
}

impl WindowPlacement {
    pub(super) fn from_window(window: &Window) -> Self {
        let size = window.inner_size().to_logical(window.scale_factor());
        Self { position: window.outer_position().unwrap_or_default(), size, focused: window.has_focus() }
    }

    /// Parses the [`fmt::Display`] form from `line`, ignoring tokens that are not numbers.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let numbers: Vec<f64> = line.split(' ').filter_map(|token| token.parse().ok()).collect();
        let [x, y, width, height, focused] = numbers.try_into().ok()?;
        Some(Self {
            position: PhysicalPosition::new(x, y).cast(),
            size: LogicalSize::new(width, height),
            focused: focused > 0.0,
        })
    }

    pub(super) fn apply_to(self, attributes: WindowAttributes) -> WindowAttributes {
        attributes.with_position(self.position).with_inner_size(self.size).with_active(self.focused)
    }
}

impl fmt::Display for WindowPlacement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { position, size, focused } = *self;
        write!(formatter, "{} {} {} {} {}", position.x, position.y, size.width, size.height, u8::from(focused))
    }
}
