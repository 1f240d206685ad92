//! Tracks the model of each pad, and maps the raw inputs of an unknown model to the standard pad's controls.

use std::fmt;

use oxcade_runtime::save_data::bindings::labels::PadFamily;

use super::host_input::PadMapping;
use crate::console::Console;
use crate::event::ConsoleEvent;
use crate::screen_state::InputMode;

/// The deflection, in percent, at which an axis presses a direction.
pub(super) const STICK_PRESS_PERCENT: i32 = 50;
/// The deflection, in percent, below which it releases the direction.
pub(super) const STICK_RELEASE_PERCENT: i32 = 35;

/// A digital input of an unknown pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RawInput {
    Button(u32),
    /// An axis, and the sign of one of its extremes.
    AxisEnd(u32, i32),
    /// An axis that encodes a hat raw_input, and one of its four directions, clockwise from the top.
    Hat(u32, i32),
}

/// Formats the input's name in a stored layout.
impl fmt::Display for RawInput {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Button(number) => write!(formatter, "b{number}"),
            Self::AxisEnd(axis, sign) => write!(formatter, "a{axis}{}", if sign < 0 { '-' } else { '+' }),
            Self::Hat(axis, side) => write!(formatter, "h{axis}.{side}"),
        }
    }
}

#[derive(Debug)]
struct PadState {
    id: u32,
    model: String,
    mapping: PadMapping,
    was_setup_offered: bool,
    hats: Vec<u32>,
    /// The active axis inputs, each with its axis number.
    down: Vec<(u32, RawInput)>,
}

#[derive(Debug, Default)]
pub(super) struct PadModels(Vec<PadState>);

impl PadModels {
    pub(super) fn insert(&mut self, id: u32, model: String, mapping: PadMapping) {
        self.remove(id);
        self.0.push(PadState { id, model, mapping, was_setup_offered: false, hats: Vec::new(), down: Vec::new() });
    }

    pub(super) fn remove(&mut self, id: u32) {
        self.0.retain(|pad| pad.id != id);
    }

    pub(super) fn release_all(&mut self) {
        for pad in &mut self.0 {
            pad.down.clear();
        }
    }

    fn find_pad(&mut self, id: u32) -> Option<&mut PadState> {
        self.0.iter_mut().find(|pad| pad.id == id)
    }

    /// Returns the family whose labels the pad `id` uses. A pad with a recorded layout uses the default labels.
    pub(super) fn get_family(&mut self, id: u32) -> PadFamily {
        let known_pad = self.find_pad(id).filter(|pad| pad.mapping == PadMapping::Known);
        known_pad.map(|pad| PadFamily::from_model(&pad.model)).unwrap_or_default()
    }

    /// Moves `axis` to `percent`. Returns the released inputs and then the pressed ones, each with its new state.
    pub(super) fn move_axis(&mut self, id: u32, axis: u32, percent: i32) -> Vec<(RawInput, bool)> {
        let Some(pad) = self.find_pad(id) else { return Vec::new() };
        // Some browsers report a hat as one axis: eight directions from -100 to 100, and a larger value at rest.
        if percent > 110 && !pad.hats.contains(&axis) {
            pad.hats.push(axis);
        }
        let previous: Vec<RawInput> = pad.down.extract_if(.., |down| down.0 == axis).map(|down| down.1).collect();
        let current: Vec<RawInput> = if pad.hats.contains(&axis) {
            let direction = ((percent.clamp(-100, 200) + 100) * 7 + 100) / 200;
            let is_near = |side: &i32| direction < 8 && (direction - 2 * side + 1).rem_euclid(8) <= 2;
            (0..4).filter(is_near).map(|side| RawInput::Hat(axis, side)).collect()
        } else {
            let end = RawInput::AxisEnd(axis, percent.signum());
            let threshold = if previous.contains(&end) { STICK_RELEASE_PERCENT } else { STICK_PRESS_PERCENT };
            (percent.saturating_abs() >= threshold).then_some(end).into_iter().collect()
        };
        pad.down.extend(current.iter().map(|&raw_input| (axis, raw_input)));
        let released =
            previous.iter().filter(|raw_input| !current.contains(raw_input)).map(|&raw_input| (raw_input, false));
        released
            .chain(current.iter().filter(|raw_input| !previous.contains(raw_input)).map(|&raw_input| (raw_input, true)))
            .collect()
    }

    /// Returns the index of the standard control that `raw_input` is mapped to.
    pub(super) fn find_control_index(&mut self, id: u32, raw_input: RawInput, console: &Console) -> Option<usize> {
        console.save_data().settings().layouts.control_index(&self.find_pad(id)?.model, &raw_input.to_string())
    }

    /// Handles a press on a pad that has no layout. Returns true if the press opened or advanced the setup page.
    pub(super) fn handle_unmapped_press(&mut self, id: u32, raw_input: RawInput, console: &mut Console) -> bool {
        let Some(pad) = self.find_pad(id).filter(|pad| !console.save_data().settings().layouts.contains(&pad.model))
        else {
            return false;
        };
        match (console.get_input_mode(), raw_input) {
            (InputMode::Binding, _) if pad.was_setup_offered => {
                console.receive(ConsoleEvent::Bind(format!("{raw_input} {}", pad.model)))
            }
            // A trigger at rest is indistinguishable from a held axis.
            (_, RawInput::AxisEnd(..) | RawInput::Hat(..)) => return false,
            // A player who has declined the setup is not interrupted again during a game.
            (InputMode::Buttons(_) | InputMode::Text, _) if pad.was_setup_offered => return false,
            _ => {
                pad.was_setup_offered = true;
                console.receive(ConsoleEvent::UnknownPad(pad.model.clone()));
            }
        }
        true
    }
}
