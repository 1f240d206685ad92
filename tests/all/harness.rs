//! Failure reports, blessing and review in the golden test harness.

use std::fs;

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_headless::review::{LineAttribution, PendingFailure};

use crate::support::TestPlayer;

/// If `BROKEN` is true, draws its rectangle in the background color from tick 100 on.
#[derive(Clone)]
struct BadgeCart<const BROKEN: bool>(u32);

const BADGE_LINE: u32 = line!() + 16;

impl<const BROKEN: bool> Cart for BadgeCart<BROKEN> {
    const INFO: Info = Info::new("badge", "Badge");

    fn new(_: &mut Context) -> Self {
        Self(0)
    }

    fn update(&mut self, _: &mut Context) {
        self.0 += 1;
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NIGHT);
        let color = if BROKEN && self.0 >= 100 { Color::NIGHT } else { Color::GOLD };
        screen.fill_rect(Rect::new(10, 20, 4, 3), color);
        screen.text(self.0 / 100, 0, 100, Color::WHITE);
    }
}

fn format_expected_failure(tick: u32) -> String {
    format!(
        "at tick {tick}, 12 pixels differ, from (10, 20) to (13, 22)\n  \
         the first, (10, 20), is #1a1c38 and should be #ffc83d; it was painted by {}:{BADGE_LINE}\n",
        file!()
    )
}

#[test]
fn missing_or_mismatched_golden_fails_until_blessed() {
    let directory = tempfile::tempdir().unwrap();
    let script = directory.path().join("badge.txt");
    let exists = |name| directory.path().join(name).exists();
    let passing = Harness::of::<BadgeCart<false>>().with_blessing(false);
    let failing = Harness::of::<BadgeCart<true>>().with_blessing(false);
    fs::write(&script, "wait 100").unwrap();

    assert!(passing.check_file(&script).unwrap_err().to_string().ends_with("OXCADE_BLESS=1 cargo test"));
    assert!(exists("badge.new.png") && !exists("badge.png"));
    passing.clone().with_blessing(true).check_file(&script).unwrap();
    passing.check_file(&script).unwrap();
    assert!(!exists("badge.new.png"));

    let failure = failing.check_file(&script).unwrap_err().to_string();
    assert!(failure.contains(&format_expected_failure(100)), "{failure}");
    let diff = image::open(directory.path().join("badge.diff.png")).unwrap().into_rgb8();
    let get_panel_pixel = |index: u32| diff[((index * 324 + 10) * 2, 40)].0;
    assert_eq!(
        [get_panel_pixel(0), get_panel_pixel(1), get_panel_pixel(2)],
        [[0xff, 0xc8, 0x3d], [0x1a, 0x1c, 0x38], [0xff, 0, 0xff]]
    );
}

#[test]
fn replay_golden_failure_reports_source_line() {
    let mut player = TestPlayer::with_recording(&[Cartridge::of::<BadgeCart<false>>()], "");
    player.run_ticks(300);
    let directory = tempfile::tempdir().unwrap();
    let replay = directory.path().join("run.replay");
    fs::write(&replay, &player.platform().recordings[0]).unwrap();
    let passing = Harness::of::<BadgeCart<false>>().with_blessing(false);
    let failing = Harness::of::<BadgeCart<true>>().with_blessing(false);

    // A replay's checksums cover only the rules, which are equal in both carts. Only blessing writes the golden GIF.
    failing.check_folder(directory.path());
    assert_eq!(directory.path().read_dir().unwrap().count(), 1);
    passing.clone().with_blessing(true).check_folder(directory.path());
    let gif_bytes = fs::read(directory.path().join("run.gif")).unwrap();
    let resaved = [&gif_bytes[..], b"trailing bytes from another encoder"].concat();
    fs::write(directory.path().join("run.gif"), &resaved).unwrap();
    passing.check_folder(directory.path());
    assert_eq!(fs::read(directory.path().join("run.gif")).unwrap(), resaved);
    let failure = failing.check_file(&replay).unwrap_err().to_string();
    assert!(failure.contains(&format_expected_failure(120)), "{failure}");
    failing.clone().with_blessing(true).check_folder(directory.path());
    failing.check_folder(directory.path());
    assert!(passing.check_file(&replay).is_err());
}

#[test]
#[should_panic(expected = "holds no .txt or .replay file")]
fn empty_golden_directory_fails() {
    Harness::of::<BadgeCart<false>>().check_folder(tempfile::tempdir().unwrap().path());
}

#[test]
fn single_failure_can_be_rejected_or_accepted() {
    let mut player = TestPlayer::with_recording(&[Cartridge::of::<BadgeCart<false>>()], "");
    player.run_ticks(200);
    let passing = Harness::of::<BadgeCart<false>>().with_blessing(true);
    let failing = Harness::of::<BadgeCart<true>>().with_blessing(false);
    for (name, text) in [("a.b.txt", "wait 100"), ("run.replay", &player.platform().recordings[0])] {
        let directory = tempfile::tempdir().unwrap();
        let script = directory.path().join(name);
        fs::write(&script, text).unwrap();
        passing.check_file(&script).unwrap();
        let produce_failure = || {
            failing.check_file(&script).unwrap_err();
            PendingFailure::read(&script.with_extension("diff.png")).unwrap().unwrap()
        };

        let pending = produce_failure();
        let LineAttribution { line, differing_pixel_count: pixels, ref call, .. } = pending.report.lines[0];
        assert_eq!(
            (line, pixels, &**call, pending.find_script_path()),
            (BADGE_LINE, 12, "fill_rect", Some(script.clone()))
        );
        pending.reject().unwrap();
        assert!(pending.accept().is_err() && directory.path().read_dir().unwrap().count() == 3);

        produce_failure().accept().unwrap();
        assert_eq!(directory.path().read_dir().unwrap().count(), 3);
        failing.check_file(&script).unwrap();
    }
}
