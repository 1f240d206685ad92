//! The input history of a script, from which the console can be restored at any earlier tick.
//!
//! A tick on which only the cart is on screen is restored from its timeline's snapshots. A tick on a console page is
//! restored by replaying the input from the start.

use std::ops::ControlFlow;

use oxcade_core::runtime_api::{Cartridge, Event};
use oxcade_core::{Button, Problem};
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::script::{ReplayWriter, ScriptHeader, format_boot_header};

use crate::console::Console;
use crate::event::ConsoleEvent;
use crate::screen_state::ScreenKind;

/// An input that a script sends to the console between two ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptInput {
    /// An input event.
    Event(Event),
    /// The name of a control, for the page that rebinds buttons.
    Bind(String),
}

impl ScriptInput {
    fn send_to(&self, console: &mut Console) {
        match self {
            ScriptInput::Event(event) => console.send_input(event.clone()),
            ScriptInput::Bind(control) => console.receive(ConsoleEvent::Bind(control.clone())),
        }
    }
}

/// Identifies the frame of a local game that has nothing drawn over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FrameId {
    run_count: u32,
    truncation_count: u32,
    /// The run's tick.
    tick: u32,
    /// The number of events that the run has received for its next tick.
    pending_event_count: usize,
    is_practice: bool,
}

impl FrameId {
    /// Returns `None` if `console` shows anything other than a plain local game.
    fn new(console: &Console) -> Option<Self> {
        let is_uncovered = console.get_screen_kind() == ScreenKind::Cart;
        let game = console.mode().as_local().filter(|game| is_uncovered && game.has_plain_frame())?;
        let tick = game.run().ticks();
        Some(Self {
            run_count: console.services().run_count,
            truncation_count: game.rewind.truncation_count(),
            tick,
            pending_event_count: game.timeline.events().iter().rev().take_while(|event| event.0 == tick).count(),
            is_practice: game.is_practice(),
        })
    }

    /// Builds a console that shows this frame as its tick `console_tick`, from the timeline of `latest`.
    fn build_preview(self, console_tick: u32, latest: &Console) -> Option<Console> {
        let game = latest.mode().as_local().filter(|_| latest.services().run_count == self.run_count)?;
        let timeline = game.timeline.fork_at(self.tick, self.pending_event_count)?;
        Some(Console::new_preview(latest.carts(), timeline, console_tick, self.is_practice))
    }
}

/// A range of console ticks whose frames differ only in the run's tick.
struct TickSpan {
    first_tick: u32,
    length: u32,
    frame: FrameId,
}

impl TickSpan {
    fn get_frame_after(&self, ticks: u32) -> FrameId {
        let mut frame = self.frame;
        frame.tick += ticks;
        frame
    }
}

/// Inspects the console after each tick, and decides whether to continue.
pub type TickObserver<'a> = dyn FnMut(&mut Console) -> ControlFlow<()> + 'a;

/// Performs a console's requests after each tick.
pub(super) type RequestHandler = fn(&mut Console);

pub(super) struct ScriptHistory {
    carts: Vec<Cartridge>,
    header: ScriptHeader,
    serve_requests: RequestHandler,
    save_data: SaveData,
    /// Each input, with the number of ticks that preceded it.
    pub(super) inputs: Vec<(u32, ScriptInput)>,
    spans: Vec<TickSpan>,
}

impl ScriptHistory {
    pub(super) fn new(
        carts: &[Cartridge],
        header: ScriptHeader,
        save_data: SaveData,
        serve_requests: RequestHandler,
    ) -> Self {
        Self { carts: carts.into(), header, serve_requests, save_data, inputs: Vec::new(), spans: Vec::new() }
    }

    /// Creates the console at tick 0, and returns it with the cart's warnings about the user's file.
    pub(super) fn boot(&self) -> Result<(Console, Vec<Problem>), Problem> {
        let mut console = Console::new(&self.carts, self.header.seed.unwrap_or(0), self.save_data.clone());
        let warnings = console.boot(self.header.clone())?;
        Ok((console, warnings))
    }

    pub(super) fn send_input(&mut self, input: ScriptInput, console: &mut Console) {
        input.send_to(console);
        self.inputs.push((console.ticks(), input));
    }

    /// Records the frame that `console` shows after a tick.
    pub(super) fn record_tick(&mut self, console: &Console) {
        let Some(frame) = FrameId::new(console) else { return };
        let tick = console.ticks();
        if let Some(last) = self.spans.last_mut() {
            if last.first_tick + last.length == tick && last.get_frame_after(last.length) == frame {
                last.length += 1;
                return;
            }
            if (last.frame.run_count, last.frame.truncation_count) != (frame.run_count, frame.truncation_count) {
                // A rewind truncated the timeline, which may have advanced by one tick since then.
                self.spans.retain_mut(|span| {
                    span.length = span.length.min(frame.tick.saturating_sub(span.frame.tick + 1));
                    span.frame.run_count == frame.run_count && span.length > 0
                });
            }
        }
        self.spans.push(TickSpan { first_tick: tick, length: 1, frame });
    }

    /// Returns a console that shows what `latest` showed on `tick`.
    pub(super) fn restore_console(&self, tick: u32, latest: &Console) -> Result<Console, Problem> {
        let truncation_count = latest.mode().as_local().map(|game| game.rewind.truncation_count());
        let is_recorded = self.spans.last().is_some_and(|last| Some(last.frame.truncation_count) == truncation_count);
        let span = self.spans[..self.spans.partition_point(|span| span.first_tick <= tick)].last();
        let span = span.filter(|span| is_recorded && tick - span.first_tick < span.length);
        let preview = span.and_then(|span| span.get_frame_after(tick - span.first_tick).build_preview(tick, latest));
        preview.map_or_else(|| self.replay(tick, &mut |_| ControlFlow::Continue(())), Ok)
    }

    /// Replays the input on a new console until the tick `end`, or until `observer` breaks. It also sees tick 0.
    pub(super) fn replay(&self, end: u32, observer: &mut TickObserver) -> Result<Console, Problem> {
        let (mut console, _) = self.boot()?;
        let mut inputs = self.inputs.iter().peekable();
        while observer(&mut console).is_continue() && console.ticks() < end {
            while let Some((_, input)) = inputs.next_if(|input| input.0 == console.ticks()) {
                input.send_to(&mut console);
            }
            console.tick();
            (self.serve_requests)(&mut console);
        }
        Ok(console)
    }

    /// Discards the history after `tick`, and returns a console that can continue from there.
    pub(super) fn truncate(&mut self, tick: u32) -> Result<Console, Problem> {
        self.inputs.retain(|input| input.0 < tick);
        let mut history = ScriptHistory::new(&[], ScriptHeader::default(), SaveData::default(), self.serve_requests);
        let console = self.replay(tick, &mut |console| {
            history.record_tick(console);
            ControlFlow::Continue(())
        })?;
        self.spans = history.spans;
        Ok(console)
    }

    /// Writes a script without checksums that ends on `tick`. `inserted` follows the other input of its tick.
    pub(super) fn write_script(&self, tick: u32, inserted: Option<(u32, ScriptInput)>) -> String {
        let insertion_tick = inserted.as_ref().map_or(tick, |input| input.0);
        let (earlier, later) = self.inputs.split_at(self.inputs.partition_point(|input| input.0 <= insertion_tick));
        let mut boot = self.header.boot.clone();
        boot.seed = self.header.seed.unwrap_or(0);
        let cart = self.header.cart.iter().map(|id| format!("cart {id}\n")).collect::<String>();
        let mut script = String::new();
        let mut writer = ReplayWriter::with_header(cart + &format_boot_header(&boot));
        for (input_tick, input) in earlier.iter().chain(&inserted).chain(later).take_while(|input| input.0 < tick) {
            writer.write_wait_until(*input_tick);
            // The compact replay syntax has no tokens for the console's own buttons.
            let line = match input {
                ScriptInput::Event(Event::Press(pad, button)) if *button >= Button::Start => {
                    format!("press {}:{}\n", pad + 1, button.name())
                }
                ScriptInput::Event(Event::Release(pad, button)) if *button >= Button::Start => {
                    format!("release {}:{}\n", pad + 1, button.name())
                }
                ScriptInput::Bind(control) => format!("bind {control}\n"),
                ScriptInput::Event(event) => {
                    writer.write_event(event);
                    continue;
                }
            };
            script += &(writer.take_text() + &line);
        }
        writer.write_wait_until(tick);
        script + &writer.take_text()
    }
}
