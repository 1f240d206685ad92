//! Audio output through cpal. A background thread opens and reopens the device, so the game loop never blocks on it.

mod stream;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use cpal::Stream;
use cpal::traits::StreamTrait;
use oxcade_core::runtime_api::AudioFrame;
use oxcade_headless::output::print_diagnostic;
use oxcade_headless::playback::FrameRouter;

/// The delay before the device is reopened after a failure.
const RETRY_DELAY: Duration = Duration::from_secs(2);
/// The time that the stream stays open after a suspend, so that the output fades out without a click.
const FADE_OUT_DURATION: Duration = Duration::from_millis(150);

/// The router that the game loop and the device thread share. The audio callback never accesses it.
#[derive(Clone, Default)]
struct SharedRouter(Arc<Mutex<FrameRouter>>);

impl SharedRouter {
    fn lock(&self) -> MutexGuard<'_, FrameRouter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game loop's handle to the default output device.
pub(super) struct AudioOutput {
    router: SharedRouter,
    device_thread: Thread,
    is_game_paused: bool,
}

impl AudioOutput {
    pub(super) fn spawn() -> Self {
        let router = SharedRouter::default();
        let thread_router = router.clone();
        let device_thread = thread::spawn(move || run_device_loop(&thread_router)).thread().clone();
        Self { router, device_thread, is_game_paused: false }
    }

    /// Queues one tick of audio.
    ///
    /// After one second of silence in a paused game, the stream is paused too: writing silence to the device uses twice
    /// as much CPU time as the rest of a paused console.
    pub(super) fn queue_frame(&mut self, frame: &AudioFrame) {
        let mut router = self.router.lock();
        let was_idle = router.is_idle();
        router.queue_frame(frame, self.is_game_paused);
        if router.is_idle() != was_idle {
            self.device_thread.unpark();
        }
        if let Some(problem) = router.take_decoder_error() {
            print_diagnostic(format_args!("warning: {problem}"));
        }
    }

    pub(super) fn set_game_paused(&mut self, is_paused: bool) {
        self.is_game_paused = is_paused;
    }

    /// Closes the device while `is_suspended`, and reopens it afterwards.
    pub(super) fn set_suspended(&self, is_suspended: bool) {
        self.router.lock().set_suspended(is_suspended);
        self.device_thread.unpark();
    }
}

/// Opens, pauses and closes the stream according to the state of `router`. The thread is parked between changes.
fn run_device_loop(router: &SharedRouter) {
    loop {
        while router.lock().is_suspended() {
            thread::park();
        }
        if run_default_device(router).is_none() {
            thread::sleep(RETRY_DELAY);
            // Discard the frames that were queued while no device was open.
            router.lock().reset();
        }
    }
}

/// Opens the default device, and uses it until output is suspended. Returns `None` if the device fails first.
fn run_default_device(router: &SharedRouter) -> Option<()> {
    let has_failed = Arc::new(AtomicBool::new(false));
    let (stream, connection) = stream::open_default_stream(&has_failed)?;
    router.lock().connect(connection);
    let result = run_stream(&stream, router, &has_failed);
    router.lock().reset();
    result
}

/// Plays or pauses `stream` until output is suspended. Returns `None` if it `has_failed` first.
fn run_stream(stream: &Stream, router: &SharedRouter, has_failed: &AtomicBool) -> Option<()> {
    while !has_failed.load(Ordering::Relaxed) {
        if router.lock().is_suspended() {
            thread::sleep(FADE_OUT_DURATION);
            return Some(());
        }
        if router.lock().is_idle() {
            // A device that does not support pausing continues to receive silence.
            let _ = stream.pause();
        } else {
            stream.play().ok()?;
        }
        thread::park();
    }
    None
}
