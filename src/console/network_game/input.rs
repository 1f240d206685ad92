//! Filters and throttles the console's input, and sends it to a match.

use arrayvec::ArrayVec;
use oxcade_core::runtime_api::{Event, Stick};
use oxcade_core::{Button, Input, PADS, Point, Timer};
use oxcade_net::{InputAction, MatchClient, RollbackSession};

/// The minimum ticks between pointer moves, which would otherwise be most of the traffic. A click has its own position.
const POINTER_INTERVAL_TICKS: i32 = 8;
/// The minimum ticks between stick moves. The first move and the return to rest are sent immediately.
const STICK_INTERVAL_TICKS: i32 = 4;

/// The latest event of an analog input, held until its send interval has elapsed.
#[derive(Default)]
struct ThrottledEvent {
    latest: Option<Event>,
    cooldown: Timer,
}

impl ThrottledEvent {
    /// Counts one tick, and returns the held event if it may be sent now.
    fn poll_event(&mut self, interval_ticks: i32) -> Option<Event> {
        self.cooldown.tick();
        if self.cooldown.running() {
            return None;
        }
        let event = self.latest.take()?;
        self.cooldown = Timer::new(interval_ticks);
        Some(event)
    }
}

#[derive(Default)]
pub(super) struct InputSender {
    pointer: ThrottledEvent,
    sticks: [[ThrottledEvent; 2]; PADS],
}

impl InputSender {
    /// Sends this tick's `events`, and releases whatever `input` no longer holds, such as a button released in a menu.
    pub(super) fn send_input(&mut self, client: &mut MatchClient, events: &[Event], input: &Input) {
        let Some(run) = client.rollback().map(RollbackSession::predicted) else { return };
        let device = input.prefs().device;
        let pointer = input.pointer();
        let uses_sticks = !client.cart().info.buttons_only;
        let get_sticks = |&seat: &u8| Stick::ALL.map(|stick| run.input().get_stick_position(seat.into(), stick));
        let predicted_sticks: ArrayVec<_, PADS> = client.seats().iter().map(get_sticks).collect();
        let mut send_event = |event: &Event| {
            let player_index = match *event {
                Event::Press(pad, _) | Event::Release(pad, _) | Event::StickMove(pad, ..) => pad.into(),
                _ => 0,
            };
            if let Some(action) = InputAction::from_event(event, pointer.at) {
                client.add_local_input(player_index, device, action);
            }
        };
        for event in events {
            match *event {
                Event::PointerMove(_) => self.pointer.latest = Some(event.clone()),
                Event::StickMove(pad, stick, position) => {
                    let predicted = predicted_sticks.get(usize::from(pad)).map(|sticks| sticks[stick as usize]);
                    let has_moved = uses_sticks && predicted.is_some_and(|predicted| predicted != position);
                    self.sticks[usize::from(pad) % PADS][stick as usize].latest = has_moved.then(|| event.clone());
                }
                Event::PointerButton(true) | Event::PointerRightButton(true) => {
                    self.pointer.latest = None;
                    send_event(event);
                }
                _ => send_event(event),
            }
        }
        let stick_events = self.sticks.iter_mut().flatten().filter_map(|stick| stick.poll_event(STICK_INTERVAL_TICKS));
        for event in stick_events.chain(self.pointer.poll_event(POINTER_INTERVAL_TICKS)) {
            send_event(&event);
        }
        for player_index in 0..PADS {
            client.release_stale_inputs(player_index, device, |release| match release {
                InputAction::Release(index) => input.pad(player_index).is_down(Button::ALL[usize::from(index)]),
                InputAction::StickMove(is_right, ..) => {
                    input.get_stick_position(player_index, Stick::ALL[usize::from(is_right)]) != Point::ZERO
                }
                InputAction::RightButtonUp => pointer.right_held,
                _ => pointer.held,
            });
        }
    }
}
