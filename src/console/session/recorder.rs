//! Writes a timeline to a file incrementally: the whole run for `--record`, or the game in progress for Continue.

use oxcade_core::Problem;
use oxcade_runtime::script::{ReplayWriter, SuspendedGameWriter};
use oxcade_runtime::timeline::{MAX_TICK_COUNT, Timeline};

use crate::console::Console;
use crate::host::RecordingChunk;
use crate::local_game::LocalGame;
use crate::screen_state::ScreenKind;

/// Identifies the timeline that a writer follows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TimelineId {
    /// The run's number or the game's id.
    id: u64,
    truncation_count: u32,
}

/// The constructor of a [`RecordingChunk`] variant.
type ChunkKind = fn(String) -> RecordingChunk;

impl TimelineId {
    /// Returns the kind of chunk that begins this timeline's file, after the file of `previous`.
    fn select_first_chunk(self, previous: Option<TimelineId>) -> ChunkKind {
        if previous.is_some_and(|previous| previous.id == self.id) {
            RecordingChunk::Replace
        } else {
            RecordingChunk::Start
        }
    }
}

#[derive(Default)]
pub(super) struct Recorder {
    current: Option<(TimelineId, ReplayWriter)>,
    suspended_game: Option<(TimelineId, SuspendedGameWriter)>,
}

impl Recorder {
    /// Wraps the whole `replay` of the run that has just panicked, which may be a run with no chunks yet.
    pub(super) fn build_crash_chunk(&self, console: &Console, replay: String) -> RecordingChunk {
        let run_id = u64::from(console.services().run_count);
        let is_current = self.current.as_ref().is_some_and(|(current, _)| current.id == run_id);
        if is_current { RecordingChunk::Replace(replay) } else { RecordingChunk::Start(replay) }
    }

    /// Returns the unwritten part of the console's run. A running game is written at each checksum, or with `force`.
    pub(super) fn poll_run(&mut self, console: &Console, force: bool) -> Result<Option<RecordingChunk>, Problem> {
        let Some(timeline) = console.mode().timeline() else { return Ok(None) };
        let truncation_count = console.mode().as_local().map_or(0, |game| game.rewind.truncation_count());
        let timeline_id = TimelineId { id: console.services().run_count.into(), truncation_count };
        let tick = timeline.run().ticks();
        let has_checksum = timeline.checksums().last().is_some_and(|checksum| checksum.tick == tick);
        let is_flush_point = force || has_checksum || console.get_screen_kind() != ScreenKind::Cart;
        let (kind, writer) = match self.select_writer(timeline_id, timeline)? {
            (None, writer) if tick <= writer.tick() || !is_flush_point => return Ok(None),
            selected => selected,
        };
        if tick > MAX_TICK_COUNT || timeline.start_tick() > 0 {
            return Err(Problem::new("the run is too long for a replay"));
        }
        writer.write_until(timeline, tick);
        writer.write_current_checksum(timeline);
        Ok(Some(kind.unwrap_or(RecordingChunk::Append)(writer.take_text())))
    }

    /// Returns the unwritten part of the suspended game `game_id`. Input is written on the tick in which it occurs.
    pub(super) fn poll_game(
        &mut self,
        game: &LocalGame,
        game_id: u64,
        force: bool,
    ) -> Result<Option<RecordingChunk>, Problem> {
        let timeline = &game.timeline;
        let timeline_id = TimelineId { id: game_id, truncation_count: game.rewind.truncation_count() };
        if let Some((current, writer)) = &mut self.suspended_game
            && *current == timeline_id
            && !writer.needs_rewrite()
        {
            return Ok(writer.poll_lines(timeline, force).map(RecordingChunk::Append));
        }
        let (writer, text) = SuspendedGameWriter::new(timeline)?;
        let previous = self.suspended_game.replace((timeline_id, writer)).map(|(previous, _)| previous);
        Ok(Some(timeline_id.select_first_chunk(previous)(game.origin.format_header() + &text)))
    }

    /// Makes the next chunk a whole file, after a chunk failed to be written.
    pub(super) fn reset(&mut self) {
        *self = Self::default();
    }

    /// Returns the writer for `timeline_id`. If it had to be created, also returns the kind of its first chunk.
    fn select_writer(
        &mut self,
        timeline_id: TimelineId,
        timeline: &Timeline,
    ) -> Result<(Option<ChunkKind>, &mut ReplayWriter), Problem> {
        let previous = self.current.as_ref().map(|(previous, _)| *previous);
        let kind = (previous != Some(timeline_id)).then(|| timeline_id.select_first_chunk(previous));
        if kind.is_some() {
            self.current = Some((timeline_id, ReplayWriter::for_run(timeline)?.with_latest_format()));
        }
        let (_, writer) = self.current.as_mut().expect("a writer was found or created");
        Ok((kind, writer))
    }
}
