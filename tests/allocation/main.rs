//! Bounds the heap allocations of a session's frames, where a frame is one tick and one draw.
//!
//! Each test runs 600 frames with an arrow key press every 30, after a warm-up:
//!
//! - At the picker and in the pause menu, no frame allocates or reallocates.
//! - In a game, a frame that autosaves or computes a replay checksum is not measured, and at most
//!   `MAX_EXEMPT_FRAME_COUNT` frames may do either. Any other frame allocates only for a timeline snapshot, at most as
//!   often as one clone of the run does. Together those frames reallocate at most `MAX_REALLOCATION_COUNT` times.
//!
//! The audio callback must neither allocate nor deallocate, which `audio_callback` tests.
//!
//! This is a separate test binary because it replaces the global allocator.

mod audio_callback;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use oxcade::Problem;
use oxcade::{Cartridge, Color, Font, ui};
use oxcade_console::{DataStore, HostInput, JournalRewrite, Launch, NullStore, Platform, Session, SessionConfig};
use oxcade_core::runtime_api::AudioFrame;
use oxcade_lists::CARTS;
use oxcade_runtime::save_data::{JournalSource, Timestamp};
use oxcade_runtime::script::ScriptHeader;

const FRAME_COUNT: u32 = 600;
/// The maximum number of a game's frames that autosave or compute a checksum.
const MAX_EXEMPT_FRAME_COUNT: u32 = 120;
/// The timeline's vectors of events, checksums and snapshots each double in capacity a few times during a game.
const MAX_REALLOCATION_COUNT: u32 = 8;
/// The timeline takes snapshots only on ticks that are a multiple of this.
const SNAPSHOT_INTERVAL_TICKS: u32 = 120;

thread_local! {
    static ALLOCATION_COUNT: Cell<u32> = const { Cell::new(0) };
    static REALLOCATION_COUNT: Cell<u32> = const { Cell::new(0) };
    static DEALLOCATION_COUNT: Cell<u32> = const { Cell::new(0) };
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: every call is forwarded unchanged to the system allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATION_COUNT.set(ALLOCATION_COUNT.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        REALLOCATION_COUNT.set(REALLOCATION_COUNT.get() + 1);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        DEALLOCATION_COUNT.set(DEALLOCATION_COUNT.get().wrapping_add(1));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Runs `operation`, and returns the number of allocations and of reallocations that it made on this thread.
fn count_allocations<T>(operation: impl FnOnce() -> T) -> (u32, u32) {
    ALLOCATION_COUNT.set(0);
    REALLOCATION_COUNT.set(0);
    std::hint::black_box(operation());
    (ALLOCATION_COUNT.get(), REALLOCATION_COUNT.get())
}

/// Runs `operation`, and returns the number of calls of any kind that it made to the allocator on this thread.
fn count_allocator_calls(operation: impl FnOnce()) -> u32 {
    DEALLOCATION_COUNT.set(0);
    let (allocations, reallocations) = count_allocations(operation);
    allocations + reallocations + DEALLOCATION_COUNT.get()
}

/// A platform with a manual clock, which discards all output.
#[derive(Default)]
struct StubPlatform {
    micros: u64,
    /// Set when the session appends to the replay of the game in progress.
    has_autosaved: bool,
}

impl Platform for StubPlatform {
    fn now_micros(&self) -> u64 {
        self.micros
    }
    fn get_wall_time(&self) -> Option<Timestamp> {
        None
    }
    fn random_u64(&mut self) -> u64 {
        0
    }
    fn play_audio(&mut self, _: AudioFrame) {}
    fn store(&mut self) -> &mut dyn DataStore {
        self
    }
}

impl DataStore for StubPlatform {
    fn append_journal(&mut self, _: &str) -> Result<(), Problem> {
        Ok(())
    }
    fn open_journal(&mut self) -> Result<Box<dyn JournalSource>, Problem> {
        NullStore.open_journal()
    }
    fn rewrite_journal(&mut self, rewrite: JournalRewrite) -> Result<(), Problem> {
        NullStore.rewrite_journal(rewrite)
    }
    fn write_file(&mut self, _: &str, _: &str) -> Result<(), Problem> {
        Ok(())
    }
    fn append_file(&mut self, _: &str, _: &str) -> Result<(), Problem> {
        self.has_autosaved = true;
        Ok(())
    }
    fn remove_file(&mut self, _: &str) {}
    fn read_file(&mut self, _: &str) -> Result<String, Problem> {
        Err(Problem::new("the file does not exist"))
    }
}

fn run_frame(session: &mut Session<StubPlatform>) {
    session.platform().micros = session.get_next_tick_time().unwrap();
    assert!(session.advance());
    session.take_requests();
    session.draw();
}

fn tap_key(session: &mut Session<StubPlatform>, code: &str) {
    session.receive(HostInput::KeyDown(code.into(), None));
    session.receive(HostInput::KeyUp(code.into()));
}

/// Runs `FRAME_COUNT` frames, and returns the indexes of those that exceed the bounds in the module documentation.
fn find_unexpected_allocations(session: &mut Session<StubPlatform>) -> Vec<u32> {
    let is_in_game = session.console().get_screen_name() == "cart";
    let mut remaining_reallocations = if is_in_game { MAX_REALLOCATION_COUNT } else { 0 };
    let mut exempt_frame_count = 0;
    let mut frame_indexes = Vec::new();
    for frame_index in 0..FRAME_COUNT {
        if frame_index % 30 == 0 {
            tap_key(session, if frame_index % 60 == 0 { "ArrowDown" } else { "ArrowRight" });
        }
        let (allocations, reallocations) = count_allocations(|| run_frame(session));
        let has_autosaved = std::mem::take(&mut session.platform().has_autosaved);
        let mut snapshot_allocations = 0;
        if is_in_game {
            let timeline = session.console().timeline().unwrap();
            let has_checksum = timeline.checksums().last().is_some_and(|checksum| checksum.tick == timeline.end_tick());
            if has_autosaved || has_checksum {
                exempt_frame_count += 1;
                continue;
            }
            if timeline.run().ticks().is_multiple_of(SNAPSHOT_INTERVAL_TICKS) {
                snapshot_allocations = count_allocations(|| timeline.run().clone()).0;
            }
        }
        if allocations > snapshot_allocations || reallocations > remaining_reallocations {
            frame_indexes.push(frame_index);
        }
        remaining_reallocations = remaining_reallocations.saturating_sub(reallocations);
    }
    println!("{exempt_frame_count} of {FRAME_COUNT} frames autosaved or computed a checksum");
    assert!(exempt_frame_count <= MAX_EXEMPT_FRAME_COUNT);
    frame_indexes
}

/// Boots `cart` with `options` and taps `keys`, which must lead to `screen` and `phase`. Then checks the bounds.
fn assert_no_unexpected_allocations(
    carts: &[Cartridge],
    cart: Option<&str>,
    options: &[(&str, &str)],
    keys: &[&str],
    screen: &str,
    phase: Option<&str>,
) {
    let run_scenario = || {
        let mut header = ScriptHeader { cart: cart.map(String::from), ..ScriptHeader::default() };
        header.boot.options = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let launch = Launch::Cart { header, source_file: None };
        let config = SessionConfig { seed: Some(1), launch, ..SessionConfig::new(carts) };
        let (mut session, launch_result) = Session::start(config, StubPlatform::default());
        launch_result.unwrap();
        for key in keys {
            tap_key(&mut session, key);
            for _ in 0..130 {
                run_frame(&mut session);
            }
        }
        let frame_indexes = find_unexpected_allocations(&mut session);
        assert_eq!(session.console().get_screen_name(), screen);
        assert_eq!(session.console_mut().state()["phase"].as_str(), phase);
        frame_indexes
    };
    // The first run is a warm-up: sprites, fonts and sounds are decoded once per process, on first use.
    run_scenario();
    assert_eq!(run_scenario(), [0; 0], "the frames at these indexes allocated");
}

#[test]
fn allocator_counts_allocations_and_reallocations() {
    assert_eq!(count_allocations(|| std::hint::black_box(vec![1_u8]).reserve(100)), (1, 1));
    assert_eq!(count_allocator_calls(|| std::hint::black_box(vec![1_u8]).reserve(100)), 3);
}

#[test]
fn picker_frames_do_not_allocate() {
    assert_no_unexpected_allocations(CARTS, None, &[], &["ArrowRight", "ArrowLeft"], "picker", None);
}

#[test]
fn pause_menu_frames_do_not_allocate() {
    assert_no_unexpected_allocations(CARTS, Some("snake"), &[], &["ArrowDown", "Escape"], "paused", Some("title"));
}

#[test]
fn themed_pause_menu_frames_do_not_allocate() {
    static THEME: ui::Theme = ui::Theme::new().font(Font::Large).colors(Color::CREAM, Color::BARK, Color::RED);
    let mut snake = CARTS[0];
    snake.info = Box::leak(Box::new(snake.info.theme(&THEME)));
    assert_no_unexpected_allocations(&[snake], Some("snake"), &[], &["ArrowDown", "Escape"], "paused", Some("title"));
}

#[test]
fn snake_frames_allocate_only_for_autosave_checksums_and_timeline() {
    assert_no_unexpected_allocations(CARTS, Some("snake"), &[("edges", "wrap")], &["Enter"], "cart", Some("playing"));
}

#[test]
fn hangman_frames_allocate_only_for_autosave_checksums_and_timeline() {
    assert_no_unexpected_allocations(CARTS, Some("hangman"), &[], &["Enter"], "cart", Some("playing"));
}
