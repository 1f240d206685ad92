//! Documents and `Event::SetOptions`, in runs, scripts and replays.

use std::collections::BTreeMap;

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_console::script::{Replay, ScriptPlayer};
use oxcade_core::runtime_api::{BootConfig, CartCommand, Event};
use oxcade_runtime::script::{ScriptHeader, write_game_replay, write_run_replay};
use oxcade_runtime::timeline::Timeline;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Slot {
    text: String,
    #[serde(default)]
    chests: BTreeMap<(i32, i32), f32>,
}

/// A title that deals a game on A. In the game, A loads the slot, B saves it, X removes it and Y saves too much.
#[derive(Clone, Default)]
struct SlotCart {
    is_game: bool,
    slot: Slot,
    error: Option<String>,
    options: [i32; 2],
}

impl Cart for SlotCart {
    const INFO: Info = Info::new("slots", "Slots")
        .options(&[Opt::number("speed", "Speed", 0, 9), Opt::number("skin", "Skin", 0, 9).personal()]);

    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn is_title(&self) -> bool {
        !self.is_game
    }

    fn dealt(_: &Deal, _: &mut Context) -> Result<Self, Problem> {
        Ok(Self { is_game: true, ..Self::default() })
    }

    fn update(&mut self, ctx: &mut Context) {
        self.options = [ctx.option("speed"), ctx.option("skin")];
        match ctx.pad(0).presses().next() {
            Some(Button::A) if !self.is_game => ctx.start_game(Deal::new()),
            Some(Button::A) => match ctx.load_data("slot") {
                Ok(slot) => self.slot = slot.unwrap_or_default(),
                Err(problem) => self.error = Some(problem.message),
            },
            Some(Button::B) => ctx.save_data("slot", &Slot { text: "new".into(), chests: [((1, 2), f32::NAN)].into() }),
            Some(Button::X) => ctx.remove_data("slot"),
            Some(Button::Y) => ctx.save_data("slot", &"x".repeat(Context::MAX_DOCUMENT_SIZE)),
            _ => {}
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("length", self.slot.text.len());
        state.add("chests", self.slot.chests.len());
        state.add("error", &self.error);
        state.add("options", self.options);
    }
}

const CARTS: &[Cartridge] = &[Cartridge::of::<SlotCart>()];

/// Plays `script` as a recorded replay, and asserts that its checksums match.
fn play_replay(script: &str) -> Timeline {
    let header = if script.starts_with("replay") { "" } else { "replay 3\n" };
    let replay = Replay::open(CARTS, &format!("{header}{script}"), ScriptHeader::default()).unwrap();
    assert_eq!(replay.warning, None);
    replay.timeline
}

#[test]
fn only_changed_documents_issue_commands() {
    let (mut timeline, _) = Timeline::new(CARTS[0], BootConfig::default()).unwrap();
    for button in [Button::X, Button::B, Button::B, Button::X] {
        timeline.push_event(Event::Press(0, button));
        timeline.advance();
    }
    let create_command =
        |json: Option<&str>| CartCommand::SaveDocument { key: "slot".into(), json: json.map(Into::into), rank: 0 };
    let json = r#"{"text":"new","chests":{"$map":[[[1,2],{"$float":"NaN"}]]}}"#;
    assert_eq!(timeline.take_commands(), [create_command(Some(json)), create_command(None)]);
}

#[test]
fn document_that_does_not_decode_is_an_error_and_is_kept() {
    let timeline = play_replay("document \"slot\" {\"text\":7}\ntap a\ntap a");
    let expected = "cannot load 'slot': invalid type: integer `7`, expected a string, in 'text'";
    assert_eq!(timeline.run().state()["error"], expected);
    assert_eq!(&*timeline.run().instance().save_view().documents["slot"], r#"{"text":7}"#);
}

#[test]
fn oversized_document_keeps_the_stored_one_and_fails_a_script() {
    let mut player = ScriptPlayer::new(CARTS, ScriptHeader::default());
    let problem = player.play("tap b\ntap y", &mut |_, _| Ok(())).unwrap_err();
    assert!(problem.message.ends_with("cannot save 'slot': it has 2097158 bytes, and the limit is 2097152"));
    let console = player.console().unwrap();
    assert!(console.timeline().unwrap().run().instance().save_view().documents["slot"].contains("new"));
}

#[test]
fn value_that_fails_to_serialize_keeps_the_stored_document() {
    let mut ctx = Context::new(&SlotCart::INFO, 0);
    ctx.save_data("slot", &1);
    let cell = std::cell::RefCell::new(2);
    let _exclusive_borrow = cell.borrow_mut();
    assert!(ctx.try_save_data("slot", &cell).unwrap_err().message.starts_with("cannot save 'slot': "));
    assert_eq!(ctx.load_data("slot"), Ok(Some(1)));
}

#[test]
fn total_size_and_count_of_documents_are_limited() {
    let mut ctx = Context::new(&SlotCart::INFO, 0);
    let text = "x".repeat(Context::MAX_DOCUMENT_SIZE - 100);
    assert_eq!(
        ["a", "b", "c", "d", "a"].map(|key| ctx.try_save_data(key, &text).is_ok()),
        [true, true, true, false, true]
    );
    let mut ctx = Context::new(&SlotCart::INFO, 0);
    let saved_count = (0..300).filter(|index| ctx.try_save_data(&index.to_string(), index).is_ok()).count();
    assert_eq!(saved_count, Context::MAX_DOCUMENT_COUNT);
}

#[test]
fn megabyte_documents_replay_from_header_learn_and_game_lines() {
    let create_slot = |length| format!("{{\"text\":\"{}\"}}", "x".repeat(length));
    let script = format!(
        "document \"slot\" {}\ntap a\nlearn document \"slot\" {}\ntap a",
        create_slot(1 << 20),
        create_slot(1_500_000)
    );
    let game = play_replay(&write_game_replay(&play_replay(&script), false).unwrap());
    let mut run = play_replay("wait 1");
    run.append_game(&game);
    let replay = write_run_replay(&run, false).unwrap();
    assert!(replay.starts_with("replay 3\n"));
    assert_eq!(play_replay(&replay).run().state()["length"], 1_500_000);
}

#[test]
fn shared_replay_holds_only_the_stored_documents_that_its_game_read() {
    let share = |input: &str| {
        let script = format!("document \"slot\" {{\"text\":\"old\"}}\ndocument \"diary\" \"secret\"\ntap a\n{input}");
        let replay = write_game_replay(&play_replay(&script), false).unwrap();
        play_replay(&replay);
        (replay.contains("old"), replay.contains("secret"), replay.starts_with("replay 3"))
    };
    assert_eq!(share("tap a"), (true, false, true));
    assert_eq!(share("learn document \"diary\" \"secret 2\"\nwait 1"), (false, false, false));
    assert_eq!(share("tap b\ntap a"), (false, false, false));
}

#[test]
fn malformed_document_line_is_a_script_error() {
    let result = Replay::open(CARTS, "document \"slot\" {text}", ScriptHeader::default());
    assert_eq!(result.err().unwrap().message, "the document 'slot' is not valid JSON");
}

#[test]
fn set_options_applies_personal_options_now_and_others_to_the_next_game() {
    let script = "set speed 1\ntap a\noptions [[\"speed\",\"5\"],[\"skin\",\"2\"],[\"unknown\",\"1\"]]\nwait 1\n";
    for (ending, expected) in [("", [1, 2]), ("restart\nwait 2", [5, 2])] {
        let replay = write_run_replay(&play_replay(&format!("{script}{ending}")), false).unwrap();
        assert_eq!(play_replay(&replay).run().state()["options"], serde_json::json!(expected));
    }
}
