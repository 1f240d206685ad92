//! How goldens tell a change of rules from a change of art: failure messages, blessing and review.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_headless::review::PendingFailure;
use tempfile::TempDir;

use crate::support::TestPlayer;

// Each flag is one edit of `DungeonCart`.
const ORIGINAL: u32 = 0;
const NEW_ART: u32 = 1;
const WRONG_ROOM: u32 = 1 << 1;
const EARLY_DOOR: u32 = 1 << 2;
const WRONG_TILE: u32 = 1 << 3;
const WRONG_SWARM: u32 = 1 << 4;
const EXTRA_ROLL: u32 = 1 << 5;
const WRONG_SCORE: u32 = 1 << 6;
const NEW_NOTE_TEXT: u32 = 1 << 7;
const ADDED_VALUE: u32 = 1 << 8;
const REMOVED_ROOM: u32 = 1 << 9;
const ROOM_AS_NOTE: u32 = 1 << 10;
const BRIEF_DETOUR: u32 = 1 << 11;

const DOOR_TICK: u32 = 76;
const END_TICK: u32 = 130;

/// Enters room 4 on [`DOOR_TICK`]. `tiles` is a large value with small changes, and all of `swarm` changes every tick.
#[derive(Clone)]
struct DungeonCart<const EDITS: u32> {
    ticks: u32,
    room: i32,
}

impl<const EDITS: u32> DungeonCart<EDITS> {
    const fn has_edit(edit: u32) -> bool {
        EDITS & edit != 0
    }

    fn is_active(&self, edit: u32) -> bool {
        Self::has_edit(edit) && self.ticks >= DOOR_TICK
    }
}

impl<const EDITS: u32> Cart for DungeonCart<EDITS> {
    const INFO: Info = Info::new("dungeon", "Dungeon");

    fn new(_: &mut Context) -> Self {
        Self { ticks: 0, room: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.ticks += 1;
        if self.ticks >= DOOR_TICK - u32::from(Self::has_edit(EARLY_DOOR)) {
            self.room = if Self::has_edit(WRONG_ROOM) { 1 } else { 4 };
        }
        if self.is_active(BRIEF_DETOUR) && self.ticks == 80 {
            self.room = 9;
        }
        if self.is_active(EXTRA_ROLL) {
            ctx.rng().bits();
        }
        if self.ticks == 100 {
            ctx.finish("Dungeon", if Self::has_edit(WRONG_SCORE) { 5 } else { 3 });
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let color = if Self::has_edit(NEW_ART) { Color::SKY } else { Color::GOLD };
        screen.fill_rect(Rect::new(10 * self.room, 20, 4, 3), color);
    }

    fn state(&self, state: &mut State) {
        if Self::has_edit(ROOM_AS_NOTE) {
            state.note("room", self.room);
        } else if !Self::has_edit(REMOVED_ROOM) {
            state.add("room", self.room);
        }
        if Self::has_edit(ADDED_VALUE) {
            state.add("keys", 0);
        }
        let mut tiles = vec![0; 200];
        tiles[57] = self.ticks + u32::from(self.is_active(WRONG_TILE));
        state.add("tiles", tiles);
        let phase = self.ticks + u32::from(self.is_active(WRONG_SWARM));
        state.add("swarm", (0..50).map(|index| f64::from(phase + index) / 7.0).collect::<Vec<_>>());
        state.note("sign", if self.is_active(NEW_NOTE_TEXT) { "Go west" } else { "Go east" });
    }
}

/// A golden of the unedited cart, in a temporary directory.
struct GoldenFixture {
    directory: TempDir,
    path: PathBuf,
}

impl GoldenFixture {
    fn new(name: &str, text: &str) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let fixture = Self { path: directory.path().join(name), directory };
        fs::write(&fixture.path, text).unwrap();
        fixture.bless::<ORIGINAL>().unwrap();
        fixture
    }

    fn with_script() -> Self {
        Self::new("run.txt", &format!("wait {END_TICK}\n"))
    }

    fn with_replay() -> Self {
        let mut player = TestPlayer::with_recording(&[Cartridge::of::<DungeonCart<ORIGINAL>>()], "");
        player.run_ticks(END_TICK);
        Self::new("run.replay", &player.platform().recordings[0])
    }

    fn check<const EDITS: u32>(&self) -> Result<(), Problem> {
        Harness::of::<DungeonCart<EDITS>>().with_blessing(false).check_file(&self.path)
    }

    fn bless<const EDITS: u32>(&self) -> Result<(), Problem> {
        Harness::of::<DungeonCart<EDITS>>().with_blessing(true).check_file(&self.path)
    }

    fn bless_rules<const EDITS: u32>(&self) {
        Harness::of::<DungeonCart<EDITS>>().with_rules_blessing().check_file(&self.path).unwrap();
    }

    /// Returns the message with which plain blessing refuses `EDITS`.
    fn get_refusal<const EDITS: u32>(&self) -> String {
        self.bless::<EDITS>().unwrap_err().message
    }

    fn get_log_path(&self) -> PathBuf {
        self.path.with_extension("state")
    }

    fn read_failure(&self) -> PendingFailure {
        PendingFailure::read(&self.path.with_extension("diff.png")).unwrap().unwrap()
    }

    /// Returns the contents of each file that is not an artifact of a failure.
    fn read_golden_files(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = self.directory.path().read_dir().unwrap().map(Result::unwrap);
        let files = entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()));
        files.filter(|(name, _)| !name.contains(".new.") && !name.contains(".diff.")).collect()
    }
}

#[test]
fn changed_rule_is_named_with_its_tick_and_only_blessing_rules_accepts_it() {
    const EDITS: u32 = WRONG_ROOM | NEW_ART;
    for golden in [GoldenFixture::with_script(), GoldenFixture::with_replay()] {
        let original_files = golden.read_golden_files();
        for problem in [golden.check::<EDITS>().unwrap_err(), golden.bless::<EDITS>().unwrap_err()] {
            assert_eq!(problem.message, "`room` is 1, expected 4, from tick 76");
            let text = problem.to_string();
            assert!(text.contains("OXCADE_BLESS=rules") && !text.contains(file!()), "{text}");
        }
        assert_eq!(golden.read_golden_files(), original_files);
        golden.bless_rules::<EDITS>();
        golden.check::<EDITS>().unwrap();
        assert_eq!(golden.check::<NEW_ART>().unwrap_err().message, "`room` is 4, expected 1, from tick 76");
    }
}

#[test]
fn review_accepts_changed_rules_only_explicitly() {
    const EDITS: u32 = WRONG_ROOM | NEW_ART;
    for golden in [GoldenFixture::with_script(), GoldenFixture::with_replay()] {
        let original_files = golden.read_golden_files();
        golden.check::<EDITS>().unwrap_err();
        let failure = golden.read_failure();
        assert_eq!(failure.report.state_changes, ["`room` is 1, expected 4, from tick 76"]);
        assert_eq!((failure.report.tick, failure.report.lines.len()), (DOOR_TICK, 0));
        assert!(failure.accept().unwrap_err().message.starts_with("the rules changed"));
        assert_eq!(golden.read_golden_files(), original_files);
        failure.accept_rules().unwrap();
        golden.check::<EDITS>().unwrap();
    }
}

#[test]
fn new_art_is_blessed_without_a_change_to_the_state_log() {
    let golden = GoldenFixture::with_script();
    let original_log = fs::read(golden.get_log_path()).unwrap();
    let failure = golden.check::<NEW_ART>().unwrap_err().to_string();
    assert!(failure.contains(file!()) && !failure.contains("rules"), "{failure}");
    golden.bless::<NEW_ART>().unwrap();
    golden.check::<NEW_ART>().unwrap();
    assert_eq!(fs::read(golden.get_log_path()).unwrap(), original_log);
}

#[test]
fn each_kind_of_changed_rule_is_described() {
    let golden = GoldenFixture::with_script();
    assert_eq!(golden.get_refusal::<EARLY_DOOR>(), "`room` is 4, expected 0, from tick 75");
    assert_eq!(golden.get_refusal::<WRONG_TILE>(), "`tiles.57` is 77, expected 76, from tick 76");
    assert_eq!(golden.get_refusal::<EXTRA_ROLL>(), "the random number generator differs, from tick 76");
    assert_eq!(
        golden.get_refusal::<WRONG_SCORE>(),
        r#"the result of `finish` is {"games":1,"score":5}, expected {"games":1,"score":3}, from tick 100"#
    );
    let message = golden.get_refusal::<WRONG_SWARM>();
    assert!(message.starts_with("`swarm` is [11.0,") && message.ends_with("to store), from tick 76"), "{message}");
    assert_eq!(golden.get_refusal::<REMOVED_ROOM>(), "`room` is no longer in the state");
    assert_eq!(golden.get_refusal::<ROOM_AS_NOTE>(), "`room` is now a note");
}

#[test]
fn difference_between_two_checksums_is_found() {
    assert_eq!(GoldenFixture::with_replay().get_refusal::<BRIEF_DETOUR>(), "`room` is 9, expected 4, from tick 80");
}

#[test]
fn new_values_and_changed_notes_are_reported_and_accepted_like_art() {
    const EDITS: u32 = NEW_NOTE_TEXT | ADDED_VALUE;
    let expected_changes =
        [r#"the note `sign` is "Go west", expected "Go east", from tick 76"#, "`keys` is new in the state"];
    for golden in [GoldenFixture::with_script(), GoldenFixture::with_replay()] {
        assert_eq!(golden.check::<EDITS>().unwrap_err().message, expected_changes[0]);
        let failure = golden.read_failure();
        assert_eq!(failure.report.state_changes, expected_changes);
        failure.accept().unwrap();
        golden.check::<EDITS>().unwrap();
        // The new value does not hide a changed rule.
        assert_eq!(golden.get_refusal::<{ ADDED_VALUE | WRONG_ROOM }>(), "`room` is 1, expected 4, from tick 76");
        golden.bless::<ADDED_VALUE>().unwrap();
        golden.check::<ADDED_VALUE>().unwrap();
    }
}

#[test]
fn golden_without_a_state_log_passes_and_gets_one_from_plain_blessing() {
    for golden in [GoldenFixture::with_script(), GoldenFixture::with_replay()] {
        let original_files = golden.read_golden_files();
        fs::remove_file(golden.get_log_path()).unwrap();
        golden.check::<ORIGINAL>().unwrap();
        let failure = golden.check::<NEW_ART>().unwrap_err().to_string();
        assert!(failure.contains("run.state, the cause may be a change of rules"), "{failure}");
        assert!(!golden.get_log_path().exists());
        golden.bless::<ORIGINAL>().unwrap();
        assert_eq!(golden.read_golden_files(), original_files);
    }
}

#[test]
fn replay_with_only_checksums_reports_the_tick_range_and_the_current_values() {
    let golden = GoldenFixture::with_replay();
    fs::remove_file(golden.get_log_path()).unwrap();
    let problem = golden.bless::<{ WRONG_ROOM | NEW_ART }>().unwrap_err();
    assert_eq!(problem.message, "the replay no longer matches at tick 120: it diverged between ticks 60 and 120");
    let text = problem.to_string();
    assert!(text.contains("`room` is 1\n") && !text.contains(file!()) && !golden.get_log_path().exists(), "{text}");
    let text = golden.check::<REMOVED_ROOM>().unwrap_err().to_string();
    assert!(text.contains("covers `room`, which the state does not have now"), "{text}");
}

#[test]
fn edited_script_needs_plain_blessing_unless_only_comments_changed() {
    let golden = GoldenFixture::with_script();
    fs::write(&golden.path, format!("# Enters room 4.\r\n\r\nwait {END_TICK}")).unwrap();
    golden.check::<ORIGINAL>().unwrap();
    fs::write(&golden.path, "wait 90").unwrap();
    let message = golden.check::<ORIGINAL>().unwrap_err().message;
    assert!(message.ends_with("run.state was not recorded from the current text of this script"), "{message}");
    golden.bless::<ORIGINAL>().unwrap();
    golden.check::<ORIGINAL>().unwrap();
}

#[test]
fn state_log_holds_only_the_ticks_that_remain_after_a_seek() {
    let golden = GoldenFixture::new("run.txt", "wait 100\nseek 70\nwait 2");
    golden.check::<WRONG_ROOM>().unwrap();
}

#[test]
fn state_log_is_readable_and_its_size_does_not_follow_the_size_of_the_state() {
    let log = fs::read_to_string(GoldenFixture::with_script().get_log_path()).unwrap();
    assert!(log.contains("add \"room\"\n  0=0\n  76=4\n"), "{log}");
    // The state has about 1,300 bytes of JSON on each tick.
    assert!(log.len() < 30 * END_TICK as usize + 5000, "{} bytes", log.len());
}

#[test]
fn resaved_state_log_passes_and_an_invalid_one_is_replaced_only_explicitly() {
    let golden = GoldenFixture::with_script();
    let log = fs::read_to_string(golden.get_log_path()).unwrap();
    fs::write(golden.get_log_path(), format!("\u{feff}{}", log.replace('\n', " \r\n"))).unwrap();
    golden.check::<ORIGINAL>().unwrap();
    fs::write(golden.get_log_path(), log.replacen("add", "<<<<<<< HEAD\nadd", 1)).unwrap();
    let problem = golden.bless::<ORIGINAL>().unwrap_err().to_string();
    assert!(problem.contains("run.state:3: '<<<<<<< HEAD' is not valid here"), "{problem}");
    golden.bless_rules::<ORIGINAL>();
    assert_eq!(fs::read_to_string(golden.get_log_path()).unwrap(), log);
}
