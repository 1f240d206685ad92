//! Runs a script on a console.

use oxcade_core::Problem;
use oxcade_core::runtime_api::{CartInstance, Cartridge, Event, ValueEdit};
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::script::format1::PracticeGames;
use oxcade_runtime::script::{ScriptHeader, ScriptParser, ScriptQuery, ScriptStep, format_suggestion};

use super::checksums::{ChecksumLog, ChecksumMismatch};
use super::history::{RequestHandler, ScriptHistory, ScriptInput, TickObserver};
use super::monitor::{FailureMonitor, StopReason};
use crate::console::Console;
use crate::launcher::find_cart;
use crate::screen_state::ScreenKind;
use crate::trial::run_trial;
use crate::verifier::RunVerifier;

/// The reason why a script calls its observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptEvent {
    /// A tick has run.
    Tick,
    /// The script has a `show` line.
    Show,
    /// A checksum was compared. The value is true if it matched.
    Check(bool),
}

/// Inspects the console while a script runs. An error stops the script.
type ScriptObserver<'a> = dyn FnMut(ScriptEvent, &mut Console) -> Result<(), Problem> + 'a;

/// Handles a `why` or `ask` line.
pub type QueryHandler = fn(&mut ScriptPlayer, &ScriptQuery) -> Result<(), Problem>;

/// Drives a console from a script. A panic or a broken invariant in the cart is an error.
pub struct ScriptPlayer {
    carts: Vec<Cartridge>,
    overrides: ScriptHeader,
    serve_requests: RequestHandler,
    save_data: SaveData,
    parser: ScriptParser,
    steps: Vec<ScriptStep>,
    /// The console at the last tick that has run.
    console: Option<Console>,
    /// The console at the tick of the last `seek`, if that is an earlier tick.
    seek_console: Option<Console>,
    history: Option<ScriptHistory>,
    query_handler: Option<QueryHandler>,
    warnings: Vec<Problem>,
    checksums: ChecksumLog,
    covered_names: Vec<String>,
    practice_games: PracticeGames,
    monitor: FailureMonitor,
    failure: Option<String>,
    last_tick: u32,
}

impl ScriptPlayer {
    pub(super) fn with_request_handler(
        carts: &[Cartridge],
        overrides: ScriptHeader,
        serve_requests: RequestHandler,
    ) -> Self {
        Self {
            carts: carts.into(),
            overrides,
            serve_requests,
            save_data: SaveData::default(),
            parser: ScriptParser::default(),
            steps: Vec::new(),
            console: None,
            seek_console: None,
            history: None,
            query_handler: None,
            warnings: Vec::new(),
            checksums: ChecksumLog::default(),
            covered_names: Vec::new(),
            practice_games: PracticeGames::default(),
            monitor: FailureMonitor { stop_reason: None, is_strict: true },
            failure: None,
            last_tick: u32::MAX,
        }
    }

    /// Boots the console with `save_data` instead of empty save data.
    #[must_use]
    pub fn with_save_data(self, save_data: SaveData) -> Self {
        Self { save_data, ..self }
    }

    /// Sets the handler for `why` and `ask` lines, which are otherwise ignored.
    #[must_use]
    pub fn with_query_handler(self, query_handler: QueryHandler) -> Self {
        Self { query_handler: Some(query_handler), ..self }
    }

    /// Disables the checking of the cart's invariants.
    pub(super) fn without_invariants(self) -> Self {
        Self { monitor: FailureMonitor { is_strict: false, ..self.monitor }, ..self }
    }

    /// Ignores the rest of the script after `tick`.
    pub(crate) fn stop_at(&mut self, tick: u32) {
        self.last_tick = tick;
    }

    /// Runs a whole script. It is parsed first, so that a syntax error is reported before any output is written.
    pub fn play(&mut self, text: &str, observer: &mut ScriptObserver) -> Result<(), Problem> {
        let mut parser = ScriptParser::default();
        text.lines().try_for_each(|line| parser.parse_line(line, &mut self.steps))?;
        text.lines().try_for_each(|line| self.play_line(line, observer))?;
        self.finish()
    }

    /// Runs the next line of a script.
    pub fn play_line(&mut self, text: &str, observer: &mut ScriptObserver) -> Result<(), Problem> {
        let mut steps = std::mem::take(&mut self.steps);
        self.parser.parse_line(text, &mut steps)?;
        let result = steps.drain(..).try_for_each(|step| self.run_step(step, observer));
        self.steps = steps;
        result
    }

    /// Ends a script that was run line by line. The last frame is drawn, to detect a panic in drawing.
    pub fn finish(&mut self) -> Result<(), Problem> {
        self.truncate_at_seek()?;
        self.console()?.draw();
        let console = self.console.as_mut().expect("console() booted it");
        self.monitor.check_failure(console)
    }

    fn run_step(&mut self, step: ScriptStep, observer: &mut ScriptObserver) -> Result<(), Problem> {
        let line = self.parser.line_number();
        self.console()?;
        match step {
            _ if self.end_tick() >= self.last_tick => return Ok(()),
            ScriptStep::Seek(tick) if tick <= self.end_tick() => return self.seek_back(tick),
            ScriptStep::Seek(tick) => {
                self.seek_console = None;
                return self.run_step(ScriptStep::Wait(tick - self.end_tick()), observer);
            }
            ScriptStep::Ask(query) => {
                let at_line = |problem: Problem| problem.at_line(line);
                self.query_handler.map_or(Ok(()), |handler| handler(self, &query)).map_err(at_line)?;
                return self
                    .seek_console
                    .iter_mut()
                    .chain(&mut self.console)
                    .try_for_each(|console| self.monitor.check_panic(console))
                    .map_err(at_line);
            }
            ScriptStep::Show => {
                // The invariants of an earlier tick were checked when it first ran.
                if let Some(seek_console) = &mut self.seek_console {
                    return observer(ScriptEvent::Show, seek_console).and_then(|()| {
                        self.monitor.check_panic(seek_console).map_err(|problem| problem.at_line(line))
                    });
                }
            }
            _ => self.truncate_at_seek()?,
        }
        let (Some(console), Some(history)) = (&mut self.console, &mut self.history) else {
            return Ok(());
        };
        let mut observe = |event, console: &mut Console| {
            self.monitor.check_failure(console).map_err(|problem| problem.at_line(line))?;
            observer(event, console)?;
            self.monitor.check_panic(console).map_err(|problem| problem.at_line(line))
        };
        match step {
            ScriptStep::Seek(_) | ScriptStep::Ask(_) => {}
            ScriptStep::Event(event) => {
                validate_event(console, &event).map_err(|problem| problem.at_line(line))?;
                history.send_input(ScriptInput::Event(event), console);
            }
            ScriptStep::Bind(control) => history.send_input(ScriptInput::Bind(control), console),
            ScriptStep::Wait(ticks) => {
                for _ in 0..ticks.min(self.last_tick - console.ticks()) {
                    console.tick();
                    (self.serve_requests)(console);
                    history.record_tick(console);
                    let practice =
                        console.timeline().and_then(|timeline| self.practice_games.poll_event(timeline.run()));
                    if let Some(event) = practice {
                        history.send_input(ScriptInput::Event(event), console);
                    }
                    observe(ScriptEvent::Tick, console)?;
                }
            }
            ScriptStep::Show => observe(ScriptEvent::Show, console)?,
            ScriptStep::Covers(names) => self.covered_names = names,
            ScriptStep::PracticeGames(count) => {
                let games = console.timeline().map(|timeline| PracticeGames::new(count, timeline.run()));
                self.practice_games = games.unwrap_or_default();
            }
            ScriptStep::Check(expected) => {
                let is_frame = self.parser.format() == Some(1);
                let actual = match is_frame {
                    true => RunVerifier::new(console).compute_frame_checksum(),
                    false => RunVerifier::new(console).compute_state_checksum(&self.covered_names),
                };
                let tick = console.ticks();
                let actual = actual.unwrap_or(!expected);
                observe(ScriptEvent::Check(actual == expected), console)?;
                self.checksums.record(is_frame, tick, line, expected, actual);
            }
        }
        Ok(())
    }

    /// Returns the console at the script's current tick, booting it on first use.
    pub fn console(&mut self) -> Result<&mut Console, Problem> {
        if self.console.is_none() {
            let mut history = ScriptHistory::new(
                &self.carts,
                self.parser.header().with_overrides(&self.overrides),
                self.save_data.clone(),
                self.serve_requests,
            );
            let (console, warnings) = history.boot()?;
            history.record_tick(&console);
            self.console = Some(console);
            self.history = Some(history);
            self.warnings = warnings;
        }
        Ok(self.seek_console.as_mut().or(self.console.as_mut()).expect("it has booted"))
    }

    /// Consumes the player, and returns the console if it has booted.
    pub fn into_console(self) -> Option<Console> {
        self.console
    }

    /// Removes and returns the cart's warnings about the user's file.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }

    /// The state checksums that did not match.
    pub fn mismatches(&self) -> &[ChecksumMismatch] {
        &self.checksums.state_mismatches
    }

    /// The frame checksums of a format 1 replay that did not match. A change of art is enough to cause one.
    pub fn frame_mismatches(&self) -> &[ChecksumMismatch] {
        &self.checksums.frame_mismatches
    }

    /// The number of checksums compared.
    pub fn checksum_count(&self) -> usize {
        self.checksums.count
    }

    /// The tick of the last checksum compared.
    pub fn last_checksum_tick(&self) -> u32 {
        self.checksums.last_tick
    }

    /// The cart failure that stopped the script, if any.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.monitor.stop_reason
    }

    /// The replay's revision and the cart's current revision, if they differ.
    pub fn revisions(&self) -> Option<(u32, u32)> {
        let header = self.parser.header();
        let now = self.carts[find_cart(&self.carts, &header.cart?).ok()?].info.revision;
        Some((header.boot.revision?, now)).filter(|(then, now)| then != now)
    }

    /// Returns the first mismatched state checksum as an error.
    pub fn check_mismatches(&self) -> Result<(), Problem> {
        let Some(&ChecksumMismatch { tick, previous_tick, line, .. }) = self.mismatches().first() else {
            return Ok(());
        };
        let hint = match self.revisions() {
            Some((then, now)) => {
                format!("it was recorded with revision {then} of the cart, and this is revision {now}")
            }
            None => "the cart plays differently now, or a flag or an edit has changed the replay".into(),
        };
        let message = format!(
            "the replay no longer matches at tick {tick}: it diverged between ticks {previous_tick} and {tick}"
        );
        Err(Problem::new(message).at_line(line).hint(hint))
    }

    fn history_mut(&mut self) -> Result<&mut ScriptHistory, Problem> {
        self.console()?;
        Ok(self.history.as_mut().expect("console() created the history"))
    }

    /// The last tick that has run.
    pub fn end_tick(&self) -> u32 {
        self.console.as_ref().map_or(0, |console| console.ticks())
    }

    /// Each input so far, with the number of ticks that preceded it.
    pub fn inputs(&self) -> &[(u32, ScriptInput)] {
        self.history.as_ref().map_or(&[], |history| &history.inputs)
    }

    /// Seeks to `tick`, which has already run.
    fn seek_back(&mut self, tick: u32) -> Result<(), Problem> {
        let (Some(history), Some(latest)) = (&self.history, &self.console) else { return Ok(()) };
        self.seek_console = Some(history.restore_console(tick, latest)?);
        Ok(())
    }

    /// Discards the ticks after the last seek, so that the script continues from there.
    fn truncate_at_seek(&mut self) -> Result<(), Problem> {
        if let Some(tick) = self.seek_console.take().map(|sought| sought.ticks()).filter(|&tick| tick < self.end_tick())
        {
            self.console = Some(self.history_mut()?.truncate(tick)?);
        }
        Ok(())
    }

    /// Replays all the input so far on a new console, calling `observer` after each tick.
    pub fn replay(&mut self, observer: &mut TickObserver) -> Result<(), Problem> {
        let end_tick = self.end_tick();
        self.history_mut()?.replay(end_tick, observer).map(drop)
    }

    /// Writes a script without checksums that ends on the current tick.
    pub fn write_script(&mut self) -> Result<String, Problem> {
        let tick = self.console()?.ticks();
        Ok(self.history_mut()?.write_script(tick, None))
    }

    /// Writes the whole run as a script without checksums, with `edit` at the current tick. It runs on for at least
    /// five seconds after the edit.
    pub fn write_edited_script(&mut self, edit: &ValueEdit) -> Result<String, Problem> {
        const MIN_TICKS_AFTER_EDIT: u32 = 300;
        let event = Event::Edit(Box::new(edit.clone()));
        let console = self.console()?;
        validate_event(console, &event)?;
        let tick = console.ticks();
        let end_tick = self.end_tick().max(tick + MIN_TICKS_AFTER_EDIT);
        Ok(self.history_mut()?.write_script(end_tick, Some((tick, ScriptInput::Event(event)))))
    }

    /// Recovers from `problem` if the cart caused it, so that the run can be inspected. A tick that panicked is dropped.
    pub fn recover(&mut self, problem: Problem) -> Result<(), Problem> {
        let Some(stop_reason) = self.monitor.stop_reason.take() else { return Err(problem) };
        if let Some(sought) = self.seek_console.take() {
            return self.seek_back(sought.ticks());
        }
        if stop_reason == StopReason::Panic {
            let last_good = self.end_tick().saturating_sub(1);
            self.console = Some(self.history_mut()?.truncate(last_good)?);
        }
        self.failure = Some(problem.message);
        self.seek_back(self.end_tick())
    }

    /// The failure at the end of the run that [`ScriptPlayer::recover`] recovered from.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

/// Rejects a `game`, `edit` or `pick` line that the cart would refuse, so that it is reported as a script error.
fn validate_event(console: &mut Console, event: &Event) -> Result<(), Problem> {
    if let (_, Event::PickRow(key)) = event.split_seat() {
        let keys: Vec<&str> = console.list_pause_rows().keys().collect();
        if !keys.contains(&key.as_str()) {
            let problem = Problem::new(format!("the screen has no pause row {}", Problem::quote(key)));
            return Err(problem.hint(match keys.is_empty() {
                true => "'pick' needs a cart on screen that adds rows in Cart::pause_rows".into(),
                false => format_suggestion(key, "rows", &keys),
            }));
        }
    }
    if let Event::Edit(edit) = event {
        let game = console.mode().as_local().filter(|_| console.get_screen_kind() == ScreenKind::Cart);
        let game = game.ok_or_else(|| Problem::new("an edit needs a game on screen"))?;
        return run_trial("the cart", || game.run().instance().clone().apply_edit(edit));
    }
    let (Event::StartGame(boot), Some(timeline)) = (event, console.timeline()) else { return Ok(()) };
    if boot.deal.is_none() {
        return Err(Problem::new("this game has no deal").hint("is the file damaged?"));
    }
    run_trial("the cart", || CartInstance::new(timeline.cartridge(), boot, None))?;
    Ok(())
}
