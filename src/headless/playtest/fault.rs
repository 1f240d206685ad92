//! The faults that a playtest detects, and the scripts that reproduce them.

/// The category of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The cart panicked.
    Panic,
    /// `Cart::check` returned an error.
    Invariant,
    /// The same seed and input produced a different state or frame.
    Nondeterminism,
    /// A clone of the cart diverged from the original under the same input.
    CloneDivergence,
    /// The cart failed to serialize, or diverged from the original after it was serialized and deserialized.
    SnapshotDivergence,
    /// The same seed and input produced a different state or frame after a one-second delay.
    ClockDependence,
}

impl FaultKind {
    /// Returns a hint that lists common causes, or `None` if the fault's message already identifies the cause.
    pub fn list_likely_causes(self) -> Option<&'static str> {
        match self {
            FaultKind::Panic | FaultKind::Invariant => None,
            FaultKind::Nondeterminism => Some(
                "likely causes: the order of a HashMap or HashSet (use BTreeMap); a static or thread_local that \
                 changes (keep it in the cart); a clock (count ticks); randomness that is not from ctx.rng()",
            ),
            FaultKind::CloneDivergence => Some(
                "likely causes: an Rc or Arc around a Cell, RefCell or Mutex, which clones share; a Clone written by \
                 hand that omits a field",
            ),
            FaultKind::SnapshotDivergence => Some(
                "likely causes: a #[serde(skip)] field that Cart::restored does not rebuild; a Cart::restored that \
                 changes the game; a comparison by address of an asset that snapshots! does not name",
            ),
            FaultKind::ClockDependence => Some(
                "likely cause: a clock, such as SystemTime::now or Instant::elapsed; count ctx.ticks() or use a \
                 Timer, at 60 ticks a second",
            ),
        }
    }
}

/// A defect detected in a cart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The category of the defect.
    pub kind: FaultKind,
    /// A description that includes the tick.
    pub message: String,
}

/// A fault with a minimized script that reproduces it.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The fault as the minimized script triggers it.
    pub fault: Fault,
    /// The script, including its header.
    pub script: String,
    /// The number of input lines before minimization.
    pub original_line_count: usize,
    /// The number of input lines in `script`.
    pub line_count: usize,
}

impl Failure {
    pub(super) fn new(fault: Fault, episode: &Episode, original_line_count: usize) -> Self {
        let comment_lines = fault.message.lines().chain(fault.kind.list_likely_causes());
        let script = comment_lines.map(|line| format!("# {line}\n")).collect::<String>() + &episode.to_script();
        Self { fault, script, original_line_count, line_count: episode.lines.len() }
    }
}

/// One run, as a script header and input lines.
#[derive(Clone)]
pub(super) struct Episode {
    pub(super) header: String,
    pub(super) lines: Vec<String>,
}

impl Episode {
    pub(super) fn to_script(&self) -> String {
        self.lines.iter().fold(self.header.clone(), |script, line| script + line + "\n")
    }
}
