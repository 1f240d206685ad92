//! Applies the player's bindings to keys, pads, the mouse and touches, and sends the resulting events to the console.

use std::collections::VecDeque;

use oxcade_core::runtime_api::{Event, Stick};
use oxcade_core::{Button, Device, Input, PADS, Point, Seat, TICKS_PER_SECOND, Timer};
use oxcade_runtime::save_data::bindings::labels::ActiveDevice;
use oxcade_runtime::save_data::bindings::{KeyboardMode, PAD_CONTROLS, get_default_button, is_non_character_key};

use super::debouncer::{InputDebouncer, ScreenId};
use super::host_input::{HostInput, TouchPhase};
use super::pad_models::{PadModels, RawInput, STICK_PRESS_PERCENT, STICK_RELEASE_PERCENT};
use super::sticks::{StickPositions, WheelAccumulator};
use crate::console::Console;
use crate::event::ConsoleEvent;
use crate::screen_state::{InputMode, ScreenKind};

/// A touch that moves this many pixels is a swipe instead of a tap.
const SWIPE_DISTANCE: i32 = 18;
/// The swipe distance in text mode, which is larger than an on-screen letter key.
const TEXT_MODE_SWIPE_DISTANCE: i32 = 40;

/// A physical control that can hold a console button down.
#[derive(Clone, Debug, PartialEq, Eq)]
enum PressSource {
    Key(String),
    PadButton(u32, usize),
    Stick(u32, Button),
    OnScreen(Button),
}

#[derive(Debug)]
struct HeldButton {
    source: PressSource,
    pad: u8,
    button: Button,
}

/// A touch in progress.
#[derive(Clone, Copy, Debug)]
struct Gesture {
    /// The position at the start of the touch, or at its last swipe.
    origin: Point,
    last_swipe: Option<Button>,
}

/// Queues raw input until the next tick, because the meaning of a key depends on the screen at that time.
#[derive(Debug, Default)]
pub(crate) struct InputMapper {
    queue: VecDeque<HostInput>,
    held_buttons: Vec<HeldButton>,
    /// The ids of the gamepads, in the order of connection.
    gamepad_ids: Vec<u32>,
    models: PadModels,
    /// The most recently used device.
    device: Device,
    gesture: Option<Gesture>,
    sticks: StickPositions,
    wheel: WheelAccumulator,
    debouncer: InputDebouncer,
    /// Runs for a second after text mode ends, during which a stray letter key must not rewind the game.
    typing_cooldown: Timer,
    /// Whether this tick has input that may change the screen. If so, later presses wait for the next tick.
    is_tick_full: bool,
}

impl InputMapper {
    /// Queues `input` for the next tick.
    pub(crate) fn push(&mut self, input: HostInput) {
        // Consecutive mouse moves are coalesced.
        if let (HostInput::Mouse(..), Some(HostInput::Mouse(..))) = (&input, self.queue.back()) {
            self.queue.pop_back();
        }
        self.queue.push_back(input);
    }

    /// Records that the window gained focus. With `expects_click`, the click that caused it is ignored.
    pub(crate) fn handle_focus(&mut self, console: &Console, expects_click: bool) {
        self.debouncer.handle_focus(console.ticks(), expects_click);
    }

    /// Releases every control, since a window that has lost focus receives no release events.
    pub(crate) fn release_all(&mut self, console: &mut Console) {
        self.queue.retain(HostInput::is_hotplug);
        self.models.release_all();
        self.release_buttons(console, |_| true);
        self.gesture = None;
        self.sticks.remove_gamepads(|_| true);
        self.send_event(Event::PointerButton(false), console);
        self.send_event(Event::PointerRightButton(false), console);
    }

    /// Sends `console` the events for its next tick.
    pub(crate) fn flush_input(&mut self, console: &mut Console) {
        self.is_tick_full = false;
        self.typing_cooldown.tick();
        if console.get_input_mode() == InputMode::Text {
            self.typing_cooldown = Timer::new(TICKS_PER_SECOND);
        }
        while let Some(input) = self.queue.pop_front_if(|input| !self.is_tick_full || input.is_release()) {
            self.translate_input(input, console);
            self.is_tick_full |= console.input().presses().count() >= Input::MAX_EVENTS_PER_TICK / 2;
        }
        let keyboard_mode = console.get_keyboard_mode();
        let active_device =
            ActiveDevice { device: self.device, keyboard_mode, ..console.services().get_active_device() };
        let prefs = console.save_data().settings().to_prefs(active_device, self.gamepad_ids.len().min(PADS) as u8);
        if prefs != *console.input().prefs() {
            self.send_event(Event::Prefs(Box::new(prefs)), console);
        }
        self.send_stick_positions(console);
    }

    fn send_event(&mut self, event: Event, console: &mut Console) {
        let screen = ScreenId { scene_count: console.services().scene_count, kind: console.get_screen_kind() };
        for event in self.debouncer.filter_event(event, console.ticks(), screen) {
            console.send_input(event);
        }
    }

    /// Sends each deflected stick on every tick, so that a game also receives it after a pause or a rewind.
    fn send_stick_positions(&mut self, console: &mut Console) {
        for (pad, stick) in (0..PADS as u8).flat_map(|pad| Stick::ALL.map(|stick| (pad, stick))) {
            let position = self.sticks.get_position(stick, |id| find_pad_index(self.get_seat(id), console) == pad);
            if position != Point::ZERO || console.input().get_stick_position(pad.into(), stick) != Point::ZERO {
                self.send_event(Event::StickMove(pad, stick, position), console);
            }
        }
    }

    fn translate_input(&mut self, input: HostInput, console: &mut Console) {
        match input {
            HostInput::KeyDown(code, text) => self.press_key(code, text, console),
            HostInput::KeyUp(code) => {
                self.release_buttons(console, |source| matches!(source, PressSource::Key(held) if *held == code));
            }
            HostInput::Plugged(id, true) => self.connect_gamepad(id),
            HostInput::Plugged(id, false) => self.disconnect_gamepad(id, console),
            HostInput::PadModel(id, model, mapping) => self.models.insert(id, model, mapping),
            HostInput::NumberedButton(id, number, is_down) => {
                self.translate_raw_input(id, RawInput::Button(number), is_down, console);
            }
            HostInput::NumberedAxis(id, number, percent) => {
                for (raw_input, is_down) in self.models.move_axis(id, number, percent) {
                    self.translate_raw_input(id, raw_input, is_down, console);
                }
            }
            HostInput::PadButton(id, control, true) => self.press_pad_button(id, control, console),
            HostInput::PadButton(id, control, false) => {
                self.release_buttons(console, |source| *source == PressSource::PadButton(id, control));
            }
            HostInput::Stick(id, x, y) => self.move_left_stick(id, clamp_stick(x, y), console),
            HostInput::RightStick(id, x, y) => {
                self.connect_gamepad(id);
                self.sticks.update(id, Stick::Right, clamp_stick(x, y));
            }
            HostInput::Mouse(x, y) => self.send_event(Event::PointerMove(Point::new(x, y)), console),
            HostInput::MouseButton(is_down) => {
                self.device = Device::Keyboard;
                self.is_tick_full |= is_down;
                self.send_event(Event::PointerButton(is_down), console);
            }
            HostInput::RightButton(is_down) => self.send_event(Event::PointerRightButton(is_down), console),
            HostInput::Wheel(hundredths) => match self.wheel.accumulate(hundredths) {
                0 => {}
                notches => self.send_event(Event::Wheel(notches), console),
            },
            HostInput::Finger(phase, x, y) => self.handle_touch(phase, Point::new(x, y), console),
            HostInput::OnScreen(name, is_down) => match Button::ALL.into_iter().find(|button| button.name() == name) {
                Some(button) if is_down => {
                    self.press_button(PressSource::OnScreen(button), 0, button, Device::Touch, console)
                }
                Some(button) => self.release_buttons(console, |source| *source == PressSource::OnScreen(button)),
                None => {}
            },
            HostInput::OnScreenKey(character) => self.type_character(character, Device::Touch, console),
        }
    }

    fn press_key(&mut self, code: String, text: Option<char>, console: &mut Console) {
        if let Some(character) = text.filter(|character| !character.is_control())
            && console.get_input_mode() == InputMode::Text
        {
            return self.type_character(character, Device::Keyboard, console);
        }
        let (player_index, bound) = console.find_key_binding(&code).unzip();
        let Some(button) = self.resolve_binding(Device::Keyboard, &code, bound, console) else { return };
        let typing_bindings = console.save_data().settings().bindings(Device::Keyboard).resolve(KeyboardMode::Typing);
        let rewinds_while_typing =
            is_non_character_key(&code) && typing_bindings.find_button(Device::Keyboard, &code) == Some(Button::Rewind);
        if button == Button::Rewind && self.typing_cooldown.running() && !rewinds_while_typing {
            return;
        }
        // The players on the keyboard have the first pads. A page has only pad 0.
        let pad = player_index.filter(|_| matches!(console.get_input_mode(), InputMode::Buttons(_))).unwrap_or(0);
        self.press_button(PressSource::Key(code), pad as u8, button, Device::Keyboard, console);
    }

    fn translate_raw_input(&mut self, id: u32, raw_input: RawInput, is_down: bool, console: &mut Console) {
        match self.models.find_control_index(id, raw_input, console) {
            Some(control) => self.translate_input(HostInput::PadButton(id, control, is_down), console),
            None if is_down => self.is_tick_full |= self.models.handle_unmapped_press(id, raw_input, console),
            None => {}
        }
    }

    /// Makes the prompts use the labels of the gamepad `id`, and returns the index of the pad that it controls.
    fn activate_gamepad(&mut self, id: u32, console: &mut Console) -> u8 {
        console.receive(ConsoleEvent::PadUsed(self.models.get_family(id)));
        self.connect_gamepad(id);
        find_pad_index(self.get_seat(id), console)
    }

    fn press_pad_button(&mut self, id: u32, control: usize, console: &mut Console) {
        let pad = self.activate_gamepad(id, console);
        let Some(name) = PAD_CONTROLS.get(control) else { return };
        let bound = console.save_data().settings().bindings(Device::Pad).find_button(Device::Pad, name);
        if let Some(button) = self.resolve_binding(Device::Pad, name, bound, console) {
            self.press_button(PressSource::PadButton(id, control), pad, button, Device::Pad, console);
        }
    }

    /// Returns the button that `control` presses on this screen, given the one that it is `bound` to in a cart. In
    /// binding mode, it sends the control's name instead.
    fn resolve_binding(
        &mut self,
        device: Device,
        control: &str,
        bound: Option<Button>,
        console: &mut Console,
    ) -> Option<Button> {
        let default = get_default_button(device, control);
        match console.get_input_mode() {
            InputMode::Binding if default != Some(Button::Start) => {
                console.receive(ConsoleEvent::Bind(control.into()));
                self.is_tick_full = true;
                None
            }
            InputMode::Buttons(_) | InputMode::Text if console.get_screen_kind() != ScreenKind::Page => bound,
            _ => default.or(bound),
        }
    }

    fn type_character(&mut self, character: char, device: Device, console: &mut Console) {
        self.device = device;
        self.is_tick_full = true;
        self.send_event(Event::Type(character), console);
    }

    fn press_button(&mut self, source: PressSource, pad: u8, button: Button, device: Device, console: &mut Console) {
        if self.held_buttons.iter().all(|held| held.source != source) {
            self.device = device;
            self.is_tick_full |= button.direction().is_none();
            self.held_buttons.push(HeldButton { source, pad, button });
            self.send_event(Event::Press(pad, button), console);
        }
    }

    /// Releases each source that satisfies `is_released`. A button stays down while another source holds it.
    fn release_buttons(&mut self, console: &mut Console, is_released: impl Fn(&PressSource) -> bool) {
        while let Some(index) = self.held_buttons.iter().position(|held| is_released(&held.source)) {
            let HeldButton { pad, button, .. } = self.held_buttons.remove(index);
            if self.held_buttons.iter().all(|held| (held.pad, held.button) != (pad, button)) {
                self.send_event(Event::Release(pad, button), console);
            }
        }
    }

    fn connect_gamepad(&mut self, id: u32) {
        if !self.gamepad_ids.contains(&id) {
            self.gamepad_ids.push(id);
        }
    }

    fn get_seat(&self, id: u32) -> Seat {
        Seat::Gamepad(self.gamepad_ids.iter().take_while(|&&other_id| other_id != id).count() as u8)
    }

    fn disconnect_gamepad(&mut self, id: u32, console: &mut Console) {
        self.sticks.remove_gamepads(|other_id| other_id == id);
        self.gamepad_ids.retain(|&other_id| other_id != id);
        self.models.remove(id);
        self.release_buttons(
            console,
            |source| matches!(*source, PressSource::PadButton(pad, _) | PressSource::Stick(pad, _) if pad == id),
        );
        if self.device == Device::Pad || matches!(console.get_input_mode(), InputMode::Buttons(2..)) {
            console.receive(ConsoleEvent::Pause);
        }
        if self.gamepad_ids.is_empty() && self.device == Device::Pad {
            self.device = Device::Keyboard;
        }
    }

    /// Records the left stick's `position`, and presses or releases the directions that it implies.
    fn move_left_stick(&mut self, id: u32, position: Point, console: &mut Console) {
        self.connect_gamepad(id);
        self.sticks.update(id, Stick::Left, position);
        for (button, direction) in list_directions() {
            let parallel = position.x * direction.x + position.y * direction.y;
            let perpendicular = (position.x * direction.y + position.y * direction.x).abs();
            // The diagonal sectors are narrow, so that a slightly angled push presses only one direction.
            if parallel >= STICK_PRESS_PERCENT && parallel * 10 >= perpendicular * 7 {
                let pad = self.activate_gamepad(id, console);
                self.press_button(PressSource::Stick(id, button), pad, button, Device::Pad, console);
            } else if parallel < STICK_RELEASE_PERCENT {
                self.release_buttons(console, |source| *source == PressSource::Stick(id, button));
            }
        }
    }

    /// Turns a swipe into a direction press, and a tap into a click.
    fn handle_touch(&mut self, phase: TouchPhase, position: Point, console: &mut Console) {
        self.device = Device::Touch;
        if phase == TouchPhase::Down {
            self.gesture = Some(Gesture { origin: position, last_swipe: None });
        }
        let Some(gesture) = &mut self.gesture else { return };
        let offset = position - gesture.origin;
        let project = |axis: Point| i64::from(offset.x) * i64::from(axis.x) + i64::from(offset.y) * i64::from(axis.y);
        let threshold =
            if console.get_input_mode() == InputMode::Text { TEXT_MODE_SWIPE_DISTANCE } else { SWIPE_DISTANCE };
        if let Some((button, direction)) = list_directions().max_by_key(|&(_, direction)| project(direction))
            && project(direction) >= threshold.into()
        {
            // Moving the origin lets one continuous touch swipe again in another direction.
            gesture.origin = position;
            if gesture.last_swipe.replace(button) != Some(button) {
                self.send_event(Event::Press(0, button), console);
                self.send_event(Event::Release(0, button), console);
            }
        }
        if phase == TouchPhase::Up
            && let Some(Gesture { origin, last_swipe: None }) = self.gesture.take()
        {
            for event in [Event::PointerMove(origin), Event::PointerButton(true), Event::PointerButton(false)] {
                self.send_event(event, console);
            }
            self.is_tick_full = true;
        }
    }
}

fn clamp_stick(x: i32, y: i32) -> Point {
    Point::new(x.clamp(-100, 100), y.clamp(-100, 100))
}

/// The four direction buttons, each with its unit vector.
fn list_directions() -> impl Iterator<Item = (Button, Point)> {
    Button::ALL.into_iter().filter_map(|button| Some((button, button.direction()?)))
}

/// Returns the index of the pad that `seat` controls. A device without a pad of its own controls pad 0.
fn find_pad_index(seat: Seat, console: &Console) -> u8 {
    let InputMode::Buttons(player_count @ 2..) = console.get_input_mode() else { return 0 };
    (0..player_count.min(PADS)).find(|&pad| console.input().prefs().seat(pad, player_count) == seat).unwrap_or(0) as u8
}
