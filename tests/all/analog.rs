//! Sticks, the right mouse button and the wheel, from host input to replay. Also audio goldens.

use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_console::HostInput;
use oxcade_runtime::script::write_run_replay;
use serde_json::json;

use crate::support::TestPlayer;

/// Accumulates all analog input. Plays a music track if `MUSIC` is true.
#[derive(Clone, Default)]
struct AnalogSumCart<const MUSIC: bool = false> {
    left: Point,
    right: Point,
    total_displacement: Point,
    wheel: i32,
    right_clicks: i32,
    right_held: bool,
    presses: i32,
}

impl<const MUSIC: bool> Cart for AnalogSumCart<MUSIC> {
    const INFO: Info = Info::new("sum", "Sum");

    fn new(ctx: &mut Context) -> Self {
        static MUSIC_TRACK: Sound = Sound::new("step=30 1: c4 f#4 a2*2");
        if MUSIC {
            ctx.music(&MUSIC_TRACK);
        }
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        let pointer = ctx.pointer();
        self.left = pad.stick();
        self.right = pad.right_stick();
        self.right_held = pointer.right_held;
        self.total_displacement += self.left + self.right * 3;
        self.wheel += pointer.wheel;
        self.right_clicks += i32::from(pointer.right_clicked) * pointer.at.x;
        self.presses += i32::from(pad.pressed(Button::A));
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("sticks", [self.left, self.right]);
        state.add("travelled", self.total_displacement);
        state.add("mouse", (self.wheel, self.right_clicks, self.right_held));
        state.add("presses", self.presses);
    }
}

fn tick_and_get_value(player: &mut TestPlayer, name: &str) -> serde_json::Value {
    player.run_ticks(1);
    player.get_state()[name].clone()
}

#[test]
fn stick_has_dead_zone_and_clamped_magnitude_and_keys_emulate_it() {
    let mut player = TestPlayer::with_cart::<AnalogSumCart>("");
    for (position, expected) in
        [((9, -9), [0, 0]), ((55, 0), [50, 0]), ((56, 0), [50, 0]), ((-100, 100), [-71, 71]), ((0, 0), [0, 0])]
    {
        player.send_inputs([
            HostInput::Stick(0, position.0, position.1),
            HostInput::RightStick(0, position.0, position.1),
        ]);
        assert_eq!(tick_and_get_value(&mut player, "sticks"), json!([expected, expected]), "{position:?}");
    }
    assert_eq!(Harness::of::<AnalogSumCart>().state("press up right\nwait 1")["sticks"], json!([[71, -71], [0, 0]]));
}

#[test]
fn stick_position_is_resynchronized_after_pause_or_disconnect() {
    let mut player = TestPlayer::with_cart::<AnalogSumCart>("");
    player.send_inputs([HostInput::RightStick(0, 100, 0)]);
    for position in [(0, 100), (0, 0), (-100, 0)] {
        player.tap_keys("Escape");
        player.send_inputs([HostInput::RightStick(0, position.0, position.1)]);
        player.tap_keys("Escape");
        assert_eq!(tick_and_get_value(&mut player, "sticks")[1], json!(position));
    }
    player.send_inputs([HostInput::Plugged(0, false)]);
    if player.get_screen_name() != "cart" {
        player.tap_keys("Escape");
    }
    assert_eq!(tick_and_get_value(&mut player, "sticks")[1], json!([0, 0]));
}

#[test]
fn wheel_deltas_accumulate_to_notches_and_z_maps_to_button_a() {
    let mut player = TestPlayer::with_cart::<AnalogSumCart>("");
    player.send_inputs([60, 60, 90, -50, -60].map(HostInput::Wheel));
    player.send_inputs([HostInput::Mouse(7, 7), HostInput::RightButton(true)]);
    assert_eq!(tick_and_get_value(&mut player, "mouse"), json!([1, 7, true]));
    player.tap_keys("KeyZ");
    assert_eq!(tick_and_get_value(&mut player, "presses"), 1);
}

#[test]
fn scripts_support_analog_input_and_report_invalid_arguments() {
    let script =
        "stick left 10 -20\nstick right 0 100\nstick 2:left 5 5\nwheel -2\nrightclick 30 4\ntouch right down\nwait 1";
    let state = Harness::of::<AnalogSumCart>().state(script);
    assert_eq!((&state["sticks"], &state["mouse"]), (&json!([[10, -20], [0, 100]]), &json!([-2, 60, true])));
    for (line, message) in [
        ("stick 10 20", "stick left 100 0"),
        ("stick left 101 0", "-100 to 100"),
        ("stick up 0 0", "'left' or 'right'"),
    ] {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("a.txt"), line).unwrap();
        let problem =
            Harness::of::<AnalogSumCart>().check_file(&directory.path().join("a.txt")).unwrap_err().to_string();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn random_analog_input_with_pauses_and_rewinds_replays_exactly() {
    let mut replays = String::new();
    for seed in 0..10 {
        let mut player = TestPlayer::with_cart::<AnalogSumCart>("");
        let mut rng = Rng::new(seed);
        for _ in 0..150 {
            let [x, y] = [(); 2].map(|()| rng.range(-100..=100) * rng.below(2));
            match rng.below(12) {
                0..3 => player.send_inputs([HostInput::Stick(rng.below(2) as u32, x, y)]),
                3..6 => player.send_inputs([HostInput::RightStick(0, x, y)]),
                6..8 => player.send_inputs([HostInput::Mouse(x, y), HostInput::RightButton(rng.chance(50))]),
                8 => player.send_inputs([HostInput::Wheel(x * 3)]),
                9 => player.tap_keys("Escape"),
                10 => player.hold_key("KeyR", 3),
                _ => player.run_ticks(5),
            }
        }
        let replay = write_run_replay(player.console().timeline().unwrap(), false).unwrap();
        assert_eq!(Harness::of::<AnalogSumCart>().state(&replay), player.get_state(), "{replay}");
        replays += &replay;
    }
    assert!(["@l", "@r", "wheel", "touch right down"].iter().all(|word| replays.contains(word)));
}

#[test]
fn audio_golden_fails_when_music_is_removed() {
    let directory = tempfile::tempdir().unwrap();
    let script = directory.path().join("hum.txt");
    let recording = directory.path().join("hum.new.wav");
    std::fs::write(&script, "wait 120").unwrap();
    let with_music = Harness::of::<AnalogSumCart<true>>().with_blessing(false);
    let without_music = Harness::of::<AnalogSumCart>().with_blessing(false);
    with_music.clone().with_blessing(true).check_file(&script).unwrap();
    let missing = with_music.clone().with_sound().check_file(&script).unwrap_err();
    assert!(missing.message.contains("no record") && recording.exists(), "{missing}");

    with_music.clone().with_sound().with_blessing(true).check_file(&script).unwrap();
    with_music.with_sound().check_file(&script).unwrap();
    assert!(!recording.exists());
    let deleted = without_music.check_file(&script).unwrap_err().message;
    assert!(deleted.contains("from tick 0 ") && deleted.ends_with("| c4 f#4 | . | . | .\n  now silence"), "{deleted}");
}
