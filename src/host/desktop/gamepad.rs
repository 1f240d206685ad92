//! Reads gamepads through gilrs, and translates their events into [`HostInput`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SendError, Sender};

use gilrs::ev::filter::{Jitter, axis_dpad_to_button, deadzone};
use gilrs::{Axis, Button, Event, EventType, Filter, Gamepad, Gilrs, GilrsBuilder, MappingSource};
use oxcade_console::{HostInput, PadMapping};

/// The gilrs buttons in the order of `PAD_CONTROLS`. `axis_dpad_to_button` converts a hat to the last four.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

/// Receives gamepad input from a background thread that blocks on gilrs.
///
/// On Linux, gilrs handles only one hotplug event per wake-up and never processes a backlog. So it must be polled
/// continuously, even while the event loop is suspended.
pub(super) struct GamepadReader {
    receiver: Receiver<HostInput>,
    suspended: Arc<AtomicBool>,
}

impl GamepadReader {
    /// Starts the thread. If gilrs cannot be initialised, the reader yields no input.
    pub(super) fn spawn() -> Self {
        let (sender, receiver) = mpsc::channel();
        let suspended = Arc::new(AtomicBool::new(false));
        let thread_suspended = Arc::clone(&suspended);
        std::thread::spawn(move || forward_inputs(&sender, &thread_suspended));
        Self { receiver, suspended }
    }

    /// Returns the inputs that have arrived since the previous call, without blocking.
    pub(super) fn drain_inputs(&self) -> impl Iterator<Item = HostInput> {
        self.receiver.try_iter()
    }

    /// While `is_suspended`, all inputs except hotplug events are discarded.
    pub(super) fn set_suspended(&self, is_suspended: bool) {
        self.suspended.store(is_suspended, Ordering::Relaxed);
    }
}

/// Sends the connected gamepads and then each input to `sender`, until its receiver is dropped.
fn forward_inputs(sender: &Sender<HostInput>, suspended: &AtomicBool) -> Result<(), SendError<HostInput>> {
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
    let Ok(mut gilrs) = builder.build() else { return Ok(()) };
    for input in gilrs.gamepads().flat_map(|(_, pad)| build_connect_inputs(&pad)) {
        sender.send(input)?;
    }
    loop {
        let Some(Event { id, event, .. }) = wait_for_event(&mut gilrs) else { continue };
        for input in translate_event(&gilrs.gamepad(id), event) {
            if input.is_hotplug() || !suspended.load(Ordering::Relaxed) {
                sender.send(input)?;
            }
        }
    }
}

/// Blocks until the next event, and applies gilrs's default filters. The jitter and dead zone filters are applied only
/// to axes, because on buttons they drop the first Up press of a retro gamepad.
fn wait_for_event(gilrs: &mut Gilrs) -> Option<Event> {
    let mut event = gilrs.next_event_blocking(None).filter_ev(&axis_dpad_to_button, gilrs);
    if matches!(event?.event, EventType::AxisChanged(..)) {
        event = event.filter_ev(&Jitter::new(), gilrs).filter_ev(&deadzone, gilrs);
    }
    let event = event?;
    gilrs.update(&event);
    Some(event)
}

fn get_pad_id(pad: &Gamepad) -> u32 {
    usize::from(pad.id()) as u32
}

fn build_connect_inputs(pad: &Gamepad) -> [HostInput; 2] {
    let [vendor, product] = [pad.vendor_id(), pad.product_id()].map(Option::unwrap_or_default);
    let model = format!("{vendor:04x}-{product:04x}-{}", pad.name());
    [HostInput::Plugged(get_pad_id(pad), true), HostInput::PadModel(get_pad_id(pad), model, detect_layout(pad))]
}

fn detect_layout(pad: &Gamepad) -> PadMapping {
    let has_system_mapping = if cfg!(target_os = "linux") {
        [Button::South, Button::Start].into_iter().all(|button| pad.button_code(button).is_some())
    } else {
        // gilrs reports a nil UUID for gamepads whose layout Windows provides.
        cfg!(windows) && pad.uuid() == [0; 16]
    };
    if pad.mapping_source() == MappingSource::SdlMappings || has_system_mapping {
        PadMapping::Known
    } else {
        PadMapping::Unknown
    }
}

fn translate_event(pad: &Gamepad, event: EventType) -> Vec<HostInput> {
    let id = get_pad_id(pad);
    let to_percent = |value: f32| (value * 100.0) as i32;
    let button_input =
        |button, down| Some(HostInput::PadButton(id, BUTTONS.iter().position(|&candidate| candidate == button)?, down));
    let input = match (event, detect_layout(pad)) {
        (EventType::Connected, _) => return build_connect_inputs(pad).into(),
        (EventType::Disconnected, _) => Some(HostInput::Plugged(id, false)),
        (EventType::ButtonPressed(_, code), PadMapping::Unknown) => {
            Some(HostInput::NumberedButton(id, code.into_u32(), true))
        }
        (EventType::ButtonReleased(_, code), PadMapping::Unknown) => {
            Some(HostInput::NumberedButton(id, code.into_u32(), false))
        }
        (EventType::AxisChanged(_, value, code), PadMapping::Unknown) => {
            Some(HostInput::NumberedAxis(id, code.into_u32(), to_percent(value)))
        }
        (_, PadMapping::Unknown) => None,
        (EventType::ButtonChanged(button, value, _), _) if let Some([low, high]) = find_axis_buttons(pad, button) => {
            return [button_input(low, value < 0.25), button_input(high, value > 0.75)].into_iter().flatten().collect();
        }
        (EventType::ButtonPressed(button, _), _) if find_axis_buttons(pad, button).is_none() => {
            button_input(button, true)
        }
        (EventType::ButtonReleased(button, _), _) if find_axis_buttons(pad, button).is_none() => {
            button_input(button, false)
        }
        (EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..), _) => Some(HostInput::RightStick(
            id,
            to_percent(pad.value(Axis::RightStickX)),
            -to_percent(pad.value(Axis::RightStickY)),
        )),
        (EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..), _) => Some(HostInput::Stick(
            id,
            to_percent(pad.value(Axis::LeftStickX)),
            -to_percent(pad.value(Axis::LeftStickY)),
        )),
        _ => None,
    };
    input.into_iter().collect()
}

/// If `button` is backed by an entire d-pad axis, returns the buttons for the low and high ends of that axis.
///
/// SDL mappings of retro gamepads bind half-axes, as in `dpup:-a1,dpdown:+a1`. gilrs ignores the signs, so one button
/// of the pair reports the entire axis as 0 to 1, and the other reports nothing.
fn find_axis_buttons(pad: &Gamepad, button: Button) -> Option<[Button; 2]> {
    let pairs = [[Button::DPadUp, Button::DPadDown], [Button::DPadLeft, Button::DPadRight]];
    let pair = pairs.into_iter().find(|pair| pair.contains(&button))?;
    pair.iter().all(|&end| pad.button_code(end).is_some() == (end == button)).then_some(pair)
}
