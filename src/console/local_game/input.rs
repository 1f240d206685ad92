//! Filters the console's input, and forwards to a local game's timeline the events that affect the cart.

use oxcade_core::runtime_api::{Event, Stick};
use oxcade_core::{Button, Input, PADS, Point};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::timeline::Timeline;

/// Every pad index with every button that a cart can read.
fn list_cart_buttons() -> impl Iterator<Item = (usize, Button)> {
    (0..PADS).flat_map(|pad| Button::ALL[..Button::Start as usize].iter().map(move |&button| (pad, button)))
}

fn is_down(timeline: &Timeline, pad: usize, button: Button) -> bool {
    timeline.run().input().pad(pad).is_down(button)
}

fn is_pointer_at(timeline: &Timeline, position: Point) -> bool {
    timeline.run().input().pointer().at == position
}

/// Presses each direction that is held in `input` but not in the run, so that it applies when a rewind ends.
pub(super) fn forward_held_directions(timeline: &mut Timeline, input: &Input) {
    for (pad, button) in list_cart_buttons().filter(|(_, button)| button.direction().is_some()) {
        if input.pad(pad).is_down(button) && !input.pad(pad).pressed(button) && !is_down(timeline, pad, button) {
            timeline.push_event(Event::Press(pad as u8, button));
        }
    }
}

/// Forwards the preferences in `input` if they differ from the run's.
pub(super) fn forward_prefs(timeline: &mut Timeline, input: &Input) {
    if timeline.run().input().prefs() != input.prefs() {
        timeline.push_event(Event::Prefs(Box::new(*input.prefs())));
    }
}

/// Forwards this tick's `events`, and the releases that occurred while the cart was paused. `input` is the console's
/// input after `events`. A press made in a menu is never forwarded, so closing a menu does not act on the game.
pub(super) fn forward_events(timeline: &mut Timeline, input: &Input, events: &[Event]) {
    forward_prefs(timeline, input);
    let is_pointer_move = |event: &Event| matches!(event, Event::PointerMove(_));
    for (index, event) in events.iter().enumerate() {
        // The pointer may have moved while the cart was paused.
        if matches!(event, Event::PointerButton(true) | Event::PointerRightButton(true) | Event::Wheel(_))
            && !is_pointer_at(timeline, input.pointer().at)
            && !events[..index].iter().any(is_pointer_move)
        {
            timeline.push_event(Event::PointerMove(input.pointer().at));
        }
        let run = timeline.run();
        let affects_cart = match *event {
            // The caller forwards it, after it has stored the game that the row may leave.
            _ if event.is_row_pick() => false,
            Event::Press(_, button) => button < Button::Start,
            Event::Release(pad, button) => is_down(timeline, pad.into(), button),
            Event::PointerMove(position) => {
                !is_pointer_at(timeline, position) && !events.get(index + 1).is_some_and(is_pointer_move)
            }
            Event::PointerButton(down) => down || run.input().pointer().held,
            Event::PointerRightButton(down) => down || run.input().pointer().right_held,
            Event::StickMove(pad, stick, position) => {
                !run.info().buttons_only && run.input().get_stick_position(pad.into(), stick) != position
            }
            Event::Type(_) | Event::Wheel(_) | Event::FromSeat(..) => true,
            _ => false,
        };
        if affects_cart {
            timeline.push_event(event.clone());
        }
    }
    release_stale_inputs(timeline, input);
}

/// Releases each button and stick that the run still holds but `input` does not.
fn release_stale_inputs(timeline: &mut Timeline, input: &Input) {
    if !timeline.run().input().has_same_held_buttons(input) {
        for (pad, button) in list_cart_buttons() {
            if is_down(timeline, pad, button) && !input.pad(pad).is_down(button) {
                timeline.push_event(Event::Release(pad as u8, button));
            }
        }
    }
    if timeline.run().input().pointer().held && !input.pointer().held {
        timeline.push_event(Event::PointerButton(false));
    }
    if timeline.run().input().pointer().right_held && !input.pointer().right_held {
        timeline.push_event(Event::PointerRightButton(false));
    }
    for (pad, stick) in (0..PADS).flat_map(|pad| Stick::ALL.map(|stick| (pad, stick))) {
        let is_deflected = timeline.run().input().get_stick_position(pad, stick) != Point::ZERO;
        if is_deflected && input.get_stick_position(pad, stick) == Point::ZERO {
            timeline.push_event(Event::StickMove(pad as u8, stick, Point::ZERO));
        }
    }
}

/// Returns whether the next tick of `run`, with the pause rows in `events`, leaves its game without finishing it.
pub(super) fn predict_unfinished_exit(run: &CartRun, events: &[Event]) -> bool {
    let mut trial_run = run.clone();
    for event in events.iter().filter(|event| event.is_row_pick()) {
        trial_run.apply(event);
    }
    // A panic recurs in the recorded tick, which then becomes part of the crash replay.
    catch_panic(|| trial_run.tick()).is_ok()
        && trial_run.instance_start_tick() == trial_run.ticks()
        && trial_run.game_counts().ended == run.game_counts().ended
}

/// Gives every seat to this console, if `timeline` comes from the replay of a match.
pub(crate) fn clear_seat_map(timeline: &mut Timeline) {
    if timeline.run().input().seat_map().is_some() {
        timeline.push_event(Event::SetSeats(None));
    }
}
