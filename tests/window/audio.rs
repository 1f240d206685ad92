//! Audio output tests. ALSA's file plugin writes to a FIFO, which the test reads at the rate of a real device.

use std::fs::File;
use std::io::Read;
use std::time::Duration;

use crate::fixture::{ChildGuard, DisplayFixture, wait_until};

const SAMPLE_RATE: usize = 48_000;
const BLOCK_FRAME_COUNT: usize = SAMPLE_RATE / 100;

/// Creates a display whose default audio device writes stereo `f32` samples to the FIFO `card`.
pub fn create_audio_fixture() -> DisplayFixture {
    let fixture = DisplayFixture::new();
    assert!(fixture.build_command("mkfifo").arg("card").status().unwrap().success());
    fixture
        .write_file("alsa.conf", "pcm.!default { type file; slave.pcm { type null }; file \"card\"; format \"raw\" }");
    fixture
}

/// Reads 10 ms of stereo `f32` frames from `pipe`, sleeps for that long, and returns the left channel.
fn read_block(pipe: &mut File) -> Vec<f32> {
    let mut bytes = [0; BLOCK_FRAME_COUNT * 8];
    pipe.read_exact(&mut bytes).unwrap();
    std::thread::sleep(Duration::from_millis(10));
    bytes.as_chunks::<4>().0.iter().step_by(2).map(|&sample| f32::from_le_bytes(sample)).collect()
}

/// Moves the picker's cursor, and returns the frequency of the resulting sound in hertz.
///
/// Returns `None` if fewer than ten periods were captured, since the console drops audio when the reader falls behind.
fn measure_cursor_sound_pitch(fixture: &DisplayFixture, pipe: &mut File) -> Option<usize> {
    let _key = ChildGuard::spawn(fixture.build_command("xdotool").args(["key", "Right"]));
    let samples: Vec<f32> = (0..60).flat_map(|_| read_block(pipe)).collect();
    assert!(samples.iter().all(|sample| sample.abs() < 0.25));
    let mut notes = samples.split(|&sample| sample == 0.0).map(|note| {
        (1..note.len()).filter(|&index| note[index - 1] > 0.0 && note[index] < 0.0).collect::<Vec<usize>>()
    });
    notes
        .find(|falling_edges| falling_edges.len() >= 10)
        .map(|falling_edges| SAMPLE_RATE * 8 / (falling_edges[9] - falling_edges[1]))
}

#[test]
fn audio_output_is_silent_then_plays_expected_pitch() {
    let fixture = create_audio_fixture();
    let _game = fixture.open_console("--scale 1");
    // Opening the FIFO blocks until the console opens the device, so another thread does it under a timeout.
    let (sender, receiver) = std::sync::mpsc::channel();
    let path = fixture.path("card");
    std::thread::spawn(move || sender.send(File::open(path).unwrap()));
    let mut pipe = receiver.recv_timeout(Duration::from_secs(60)).expect("the device was never opened");
    for _ in 0..30 {
        assert!(read_block(&mut pipe).iter().all(|&sample| sample == 0.0));
    }
    let pitch = wait_until("a measurable tone", || measure_cursor_sound_pitch(&fixture, &mut pipe));
    assert!(pitch.abs_diff(659) <= 3, "{pitch} Hz is not e5");
}

#[test]
fn mute_never_opens_the_device() {
    let fixture = DisplayFixture::new();
    fixture.write_file(
        "alsa.conf",
        "pcm.!default { type file; slave.pcm { type null }; file \"out.raw\"; format \"raw\" }",
    );
    let game = fixture.open_console("snake --mute --scale 1 --record run.replay");
    fixture.run_xdotool("key Return sleep 0.2 key Escape");
    game.wait_for_frame("tap start", 1);
    assert!(!fixture.path("out.raw").exists());
}
