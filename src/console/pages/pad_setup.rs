//! The page that records the layout of an unknown pad, one button at a time.

use oxcade_core::prelude::*;
use oxcade_runtime::save_data::bindings::layouts::PadLayout;

use super::{Dialog, Page, PageAction, Services};
use crate::screen_state::InputMode;

const WIDTH: i32 = 220;
/// The outline of the pad in the diagram, relative to its centre.
const BODY: Rect = Rect::new(-60, -24, 120, 48);

/// A control to record: its name in a layout, the instruction, and its area in the diagram.
struct SetupStep(&'static str, &'static str, Rect);

const STEPS: [SetupStep; 10] = [
    SetupStep("DPadUp", "Press up", Rect::new(-39, -14, 9, 10)),
    SetupStep("DPadDown", "Press down", Rect::new(-39, 5, 9, 10)),
    SetupStep("DPadLeft", "Press left", Rect::new(-49, -4, 10, 9)),
    SetupStep("DPadRight", "Press right", Rect::new(-30, -4, 10, 9)),
    SetupStep("South", "Press the button for A (confirm)", Rect::new(30, 6, 11, 11)),
    SetupStep("East", "Press the button for B (back)", Rect::new(41, -5, 11, 11)),
    SetupStep("Start", "Press the button for the menu", Rect::new(-7, 3, 14, 5)),
    SetupStep("West", "Press the button for X", Rect::new(19, -5, 11, 11)),
    SetupStep("North", "Press the button for Y", Rect::new(30, -16, 11, 11)),
    SetupStep("LeftShoulder", "Press the button for rewind", Rect::new(-48, -29, 28, 5)),
];
const DIRECTION_STEP_COUNT: usize = 4;
/// The number of leading steps that cannot be skipped.
const REQUIRED_STEP_COUNT: usize = 5;

pub(crate) struct PadSetupPage {
    model: String,
    /// The index of the current step, or `None` until the player starts the setup.
    step: Option<usize>,
    layout: PadLayout,
}

impl PadSetupPage {
    pub(crate) fn new(model: &str) -> Self {
        Self { model: model.into(), step: None, layout: PadLayout::new() }
    }

    fn create_dialog() -> Dialog {
        Dialog::new(WIDTH, 96)
    }

    fn draw_pad(&self, screen: &mut Screen, center: Point, blink: bool) {
        let offset = |area: Rect| area.moved(center.x, center.y);
        screen.fill_round_rect(offset(BODY).moved(0, 2), 22, Color::INK);
        screen.fill_round_rect(offset(BODY), 22, Color::DUSK);
        screen.round_rect(offset(BODY), 22, Color::SLATE);
        screen.fill_rect(offset(Rect::new(-39, -4, 9, 9)), Color::STEEL);
        for (index, &SetupStep(control, _, area)) in STEPS.iter().enumerate() {
            let color = match self.step {
                Some(step) if step == index && blink => Color::CREAM,
                Some(step) if step == index => Color::GOLD,
                _ if self.layout.contains_key(control) => Color::SKY,
                _ => Color::STEEL,
            };
            screen.fill_round_rect(offset(area), if area.w == area.h { 5 } else { 0 }, color);
        }
    }
}

impl Page for PadSetupPage {
    fn name(&self) -> &'static str {
        "pad-setup"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        if self.step == Some(STEPS.len()) {
            services.update_settings(|settings| settings.layouts.insert(&self.model, std::mem::take(&mut self.layout)));
            return PageAction::Close;
        }
        if Self::create_dialog().is_clicked_outside(&services.ctx) { PageAction::Close } else { PageAction::Stay }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let dialog = Self::create_dialog();
        dialog.draw(screen, "New gamepad", &[(Hint::Start, if self.step.is_some() { "Cancel" } else { "Not now" })]);
        let x = dialog.body.center().x;
        let top = dialog.body.y;
        self.draw_pad(screen, Point::new(x, top + 34), services.ctx.ticks() / 20 % 2 == 1);
        let (instruction, note) = match self.step {
            None => ("Press a button on it to set it up", "It takes ten presses, and is remembered."),
            Some(step @ ..DIRECTION_STEP_COUNT) => (STEPS[step].1, "Use its d-pad or a stick."),
            Some(step @ ..REQUIRED_STEP_COUNT) => (STEPS[step].1, ""),
            Some(step) => (STEPS[step.min(STEPS.len() - 1)].1, "None to spare? Press your A again to skip."),
        };
        screen.text(instruction, x, top + 71, Style::small(Color::WHITE).centered());
        screen.text(note, x, top + 84, Style::small(Color::STEEL).centered());
    }

    fn get_input_mode(&self) -> InputMode {
        InputMode::Binding
    }

    /// For an unknown pad, `control` is the raw input's name and the pad's model, separated by a space.
    fn bind_control(&mut self, control: &str, services: &mut Services) {
        let Some((raw_input, _)) = control.split_once(' ').filter(|&(_, model)| model == self.model) else { return };
        let is_button = raw_input.starts_with('b');
        let is_used = self.layout.values().any(|used| used == raw_input);
        match self.step {
            None if is_button => {}
            // A trigger is an axis that passes both extremes on each pull, so axes are accepted only as directions.
            Some(step) if step < STEPS.len() && !is_used && (is_button || step < DIRECTION_STEP_COUNT) => {
                self.layout.insert(STEPS[step].0.into(), raw_input.into());
            }
            Some(step) if (REQUIRED_STEP_COUNT..STEPS.len()).contains(&step) && is_button => {}
            _ if is_button => return services.ctx.play(&ui::REFUSE),
            _ => return,
        }
        self.step = Some(self.step.map_or(0, |step| step + 1));
        services.ctx.play(&ui::CONFIRM);
    }
}
