//! Drops accidental input: the second half of a double press, the click that focuses a window, and a stationary mouse
//! over a menu that has just opened. Scripts bypass it.

use arrayvec::ArrayVec;
use oxcade_core::runtime_api::Event;
use oxcade_core::{Button, Point};

use crate::screen_state::ScreenKind;

/// A confirmation within this many ticks of the previous one may be half of a double press.
const DOUBLE_PRESS_TICKS: u32 = 24;
/// A click within this many ticks of gaining focus is the click that focused the window.
const FOCUS_CLICK_TICKS: u32 = 12;
/// A stationary mouse must move further than this many pixels before its movement is forwarded.
const MOVE_THRESHOLD: u32 = 2;
/// The maximum distance in pixels between the two halves of a double click.
const DOUBLE_CLICK_DISTANCE: u32 = 16;

/// Identifies the screen, for detecting that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScreenId {
    /// The number of titles, games and results shown so far.
    pub(super) scene_count: u32,
    pub(super) kind: ScreenKind,
}

#[derive(Clone, Copy, Debug, Default)]
enum MouseState {
    /// The next report gives the initial position, and is not a movement.
    #[default]
    Unknown,
    Stationary(Point),
    Moving,
}

/// A press of the A button, or a click.
#[derive(Clone, Copy, Debug)]
struct Confirmation {
    tick: u32,
    scene_count: u32,
    click_position: Option<Point>,
}

#[derive(Debug, Default)]
pub(super) struct InputDebouncer {
    screen: Option<ScreenId>,
    mouse: MouseState,
    pointer_position: Option<Point>,
    /// The last confirmation, unless other input has followed it.
    last_confirmation: Option<Confirmation>,
    /// The tick on which focus was gained, while its click is still expected.
    focus_tick: Option<u32>,
}

fn are_within(distance: u32, first: Point, second: Point) -> bool {
    first.x.abs_diff(second.x).max(first.y.abs_diff(second.y)) <= distance
}

impl InputDebouncer {
    /// Records that the window gained focus on `tick`. With `expects_click`, the focusing click is still to come.
    pub(super) fn handle_focus(&mut self, tick: u32, expects_click: bool) {
        self.mouse = MouseState::Unknown;
        self.focus_tick = expects_click.then_some(tick);
    }

    /// Returns the events to forward in place of `event`.
    pub(super) fn filter_event(&mut self, event: Event, tick: u32, screen: ScreenId) -> ArrayVec<Event, 2> {
        if self.screen.replace(screen) != Some(screen) && matches!(self.mouse, MouseState::Moving) {
            self.mouse = self.pointer_position.map_or(MouseState::Unknown, MouseState::Stationary);
        }
        let press = Confirmation { tick, scene_count: screen.scene_count, click_position: None };
        let click = Confirmation { click_position: Some(self.pointer_position.unwrap_or_default()), ..press };
        let mut events = ArrayVec::new();
        let is_intended = match event {
            Event::PointerMove(position) => self.track_movement(position),
            Event::PointerButton(true) if self.take_focus_click(tick) || !self.accept_confirmation(click) => false,
            Event::PointerButton(true) | Event::PointerRightButton(true) | Event::Wheel(_) => {
                events.extend(self.pointer_position.map(Event::PointerMove));
                self.mouse = MouseState::Moving;
                true
            }
            Event::Press(_, Button::A) => self.accept_confirmation(press),
            Event::Press(..) | Event::Type(_) => {
                self.last_confirmation = None;
                true
            }
            _ => true,
        };
        if is_intended {
            events.push(event);
        }
        events
    }

    /// Returns true if a click on `tick` is the one that focused the window.
    fn take_focus_click(&mut self, tick: u32) -> bool {
        self.focus_tick.take().is_some_and(|focus_tick| tick - focus_tick < FOCUS_CLICK_TICKS)
    }

    /// Records the mouse's `position`, and returns true if the mouse is moving.
    fn track_movement(&mut self, position: Point) -> bool {
        self.pointer_position = Some(position);
        self.mouse = match self.mouse {
            MouseState::Unknown => MouseState::Stationary(position),
            MouseState::Stationary(origin) if are_within(MOVE_THRESHOLD, origin, position) => self.mouse,
            _ => MouseState::Moving,
        };
        matches!(self.mouse, MouseState::Moving)
    }

    /// Records `confirmation`. Returns false if it repeats the one that has just opened the current scene.
    fn accept_confirmation(&mut self, confirmation: Confirmation) -> bool {
        let is_repeat = self.last_confirmation.is_some_and(|last| {
            let is_same_input = match (last.click_position, confirmation.click_position) {
                (Some(first), Some(second)) => are_within(DOUBLE_CLICK_DISTANCE, first, second),
                (first, second) => first == second,
            };
            let is_recent = confirmation.tick - last.tick < DOUBLE_PRESS_TICKS;
            is_same_input && is_recent && last.scene_count != confirmation.scene_count
        });
        if !is_repeat {
            self.last_confirmation = Some(confirmation);
        }
        !is_repeat
    }
}
