//! Input sequences, which can be applied to a run directly or formatted as script lines.

use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxcade_core::runtime_api::{BootConfig, CartCommand, Cartridge, Event};
use oxcade_core::{Button, Point};
use oxcade_runtime::CartRun;
use oxcade_runtime::script::format_boot_header;

use crate::playtest::fault::Episode;
use crate::playtest::fixed_options::FixedOptions;

/// A boot configuration and the input actions that follow it.
#[derive(Clone, Debug)]
pub(in crate::playtest) struct Trajectory {
    pub(in crate::playtest) boot: Box<BootConfig>,
    /// The number of leading entries in `boot.options` that were chosen at random.
    pub(in crate::playtest) random_option_count: usize,
    pub(in crate::playtest) fixed_options: FixedOptions,
    pub(in crate::playtest) actions: Vec<InputAction>,
}

impl Trajectory {
    /// Formats the trajectory as the lines of a script for `cartridge`.
    pub(in crate::playtest) fn to_episode(&self, cartridge: Cartridge) -> Episode {
        let header = format!("cart {}\n{}", cartridge.info.id, format_boot_header(&self.boot));
        Episode { header, lines: self.actions.iter().map(ToString::to_string).collect() }
    }
}

/// One input action, equivalent to a script line. Each `u8` is a 0-based pad index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::playtest) enum InputAction {
    Wait(u32),
    Tap(u8, Button),
    Press(u8, Button),
    Release(u8, Button),
    Type(char),
    Click(Point),
    /// Picks the cart's pause row with this key.
    PickRow(&'static str),
    /// Makes the current game count as practice.
    MarkPractice,
}

/// The reason that an action stopped before its last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::playtest) enum StopReason {
    /// `Cart::check` returned an error.
    InvariantViolated,
    /// The input must not be part of a result. It changed a fixed option, picked a pause row that is not offered, or
    /// did something that only a console can simulate: opened a page, or suspended the game.
    InputRejected,
}

impl InputAction {
    pub(in crate::playtest) fn ticks(self) -> u32 {
        match self {
            InputAction::Wait(ticks) => ticks,
            InputAction::Press(..) | InputAction::Release(..) | InputAction::MarkPractice => 0,
            InputAction::Tap(..) | InputAction::Type(_) | InputAction::Click(_) | InputAction::PickRow(_) => 1,
        }
    }

    /// Applies the action's events to `run`, and advances it by the action's duration, stopping at a [`StopReason`].
    pub(in crate::playtest) fn apply_to(
        self,
        run: &mut CartRun,
        fixed_options: &FixedOptions,
    ) -> Result<(), StopReason> {
        let events: &[Event] = match self {
            InputAction::Wait(_) => &[],
            InputAction::Tap(pad, button) => &[Event::Press(pad, button), Event::Release(pad, button)],
            InputAction::Press(pad, button) => &[Event::Press(pad, button)],
            InputAction::Release(pad, button) => &[Event::Release(pad, button)],
            InputAction::Type(character) => &[Event::Type(character)],
            InputAction::PickRow(key) if run.instance().list_pause_rows().keys().any(|offered| offered == key) => {
                &[Event::PickRow(key.into())]
            }
            InputAction::PickRow(_) => return Err(StopReason::InputRejected),
            InputAction::MarkPractice => &[Event::Practice { result_stored: false }],
            InputAction::Click(position) => {
                &[Event::PointerMove(position), Event::PointerButton(true), Event::PointerButton(false)]
            }
        };
        for event in events {
            run.apply(event);
        }
        let opens_page = |command: &CartCommand| matches!(command, CartCommand::ShowShelf | CartCommand::ContinueGame);
        let is_pick = matches!(self, InputAction::PickRow(_));
        for _ in 0..self.ticks() {
            let fixed_values = fixed_options.read_values(run);
            run.tick();
            if fixed_options.has_changed(run, &fixed_values) {
                return Err(StopReason::InputRejected);
            }
            run.instance().check().map_err(|_| StopReason::InvariantViolated)?;
            if run.take_commands().iter().any(opens_page) || is_pick && run.instance_start_tick() == run.ticks() {
                return Err(StopReason::InputRejected);
            }
        }
        Ok(())
    }
}

impl fmt::Display for InputAction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (keyword, pad, button) = match *self {
            InputAction::Wait(ticks) => return write!(formatter, "wait {ticks}"),
            InputAction::Type(' ') => return write!(formatter, "char 32\nwait 1"),
            InputAction::Type(character) => return write!(formatter, "type {character}"),
            InputAction::Click(position) => return write!(formatter, "click {} {}", position.x, position.y),
            InputAction::PickRow(key) => return write!(formatter, "pick {key}\nwait 1"),
            InputAction::MarkPractice => return write!(formatter, "practice"),
            InputAction::Tap(pad, button) => ("tap", pad, button),
            InputAction::Press(pad, button) => ("press", pad, button),
            InputAction::Release(pad, button) => ("release", pad, button),
        };
        write!(formatter, "{keyword} {}{}", ["", "2:", "3:", "4:"][usize::from(pad)], button.name())
    }
}

/// A node in a tree of input sequences. Paths with a common prefix share its nodes.
pub(super) struct PathNode {
    /// The index of the explorer's start state from which the path begins.
    pub(super) start_index: usize,
    /// Identifies the node, and so the state that it reaches, in a cache.
    pub(super) id: usize,
    parent: Option<Rc<PathNode>>,
    pub(super) actions: Box<[InputAction]>,
}

impl PathNode {
    fn new(start_index: usize, parent: Option<Rc<Self>>, actions: &[InputAction]) -> Rc<Self> {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Rc::new(Self { start_index, id: NEXT_ID.fetch_add(1, Ordering::Relaxed), parent, actions: actions.into() })
    }

    pub(super) fn new_root(start_index: usize) -> Rc<Self> {
        Self::new(start_index, None, &[])
    }

    pub(super) fn new_child(self: &Rc<Self>, actions: &[InputAction]) -> Rc<Self> {
        Self::new(self.start_index, Some(self.clone()), actions)
    }

    /// Iterates from this node to the root.
    pub(super) fn iter_ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| node.parent.as_deref())
    }

    pub(super) fn collect_actions(&self) -> Vec<InputAction> {
        let nodes: Vec<_> = self.iter_ancestors().collect();
        nodes.iter().rev().flat_map(|node| &node.actions).copied().collect()
    }
}

/// Drops the ancestors iteratively, because a recursive drop would overflow the stack on a long path.
impl Drop for PathNode {
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut node) = parent.and_then(Rc::into_inner) {
            parent = node.parent.take();
        }
    }
}
