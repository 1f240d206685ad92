//! The `seek` script command: restoring any tick, and branching from it.

use std::fs;

use oxcade::prelude::*;
use oxcade_console::Snapshot;
use oxcade_console::script::{ScriptEvent, ScriptPlayer};
use oxcade_lists::CARTS;
use oxcade_runtime::script::ScriptHeader;

fn play_script(script: &str) -> ScriptPlayer {
    let mut player = ScriptPlayer::new(CARTS, ScriptHeader::default());
    player.play(script, &mut |_, _| Ok(())).unwrap();
    player
}

fn get_final_snapshot(script: &str) -> Snapshot {
    play_script(script).console().unwrap().capture_snapshot()
}

fn seek_to_tick(player: &mut ScriptPlayer, tick: u32) -> Snapshot {
    player.play_line(&format!("seek {tick}"), &mut |_, _| Ok(())).unwrap();
    player.console().unwrap().capture_snapshot()
}

#[test]
fn seek_reproduces_snapshots_across_menus_rewinds_and_restarts() {
    const LINES: [&str; 12] = [
        "tap a",
        "tap a",
        "tap up",
        "tap down",
        "tap left",
        "wait 9",
        "wait 70",
        "type e",
        "prompts pad",
        "tap start",
        "tap start\nwait 2\ntap start",
        "press rewind\nwait 12\nrelease rewind",
    ];
    for (seed, header) in (0..6).zip(["cart snake\n", "cart hangman\n", ""].into_iter().cycle()) {
        let mut rng = Rng::new(seed);
        let script = (0..70).fold(format!("{header}tap a\n"), |script, _| script + rng.pick(&LINES).unwrap() + "\n");
        let mut player = ScriptPlayer::new(CARTS, ScriptHeader::default());
        let mut snapshots = vec![get_final_snapshot(header)];
        let mut collect_snapshot = |event, console: &mut oxcade_console::Console| {
            if event == ScriptEvent::Tick {
                snapshots.push(console.capture_snapshot());
            }
            Ok(())
        };
        player.play(&script, &mut collect_snapshot).unwrap();
        rng.shuffle(&mut snapshots);
        for snapshot in snapshots.iter().take(60) {
            assert_eq!(seek_to_tick(&mut player, snapshot.tick), *snapshot, "{script}");
        }
        assert_eq!(get_final_snapshot(&player.write_script().unwrap()), player.console().unwrap().capture_snapshot());
    }
}

#[test]
fn input_after_seek_branches_and_seek_past_end_idles() {
    let start = "cart snake\ntap a\nwait 169\n";
    let branched =
        get_final_snapshot(&format!("{start}tap down\nwait 50\nseek 170\ntap up\nwait 30\nseek 3\nseek 230"));
    assert_eq!(branched, get_final_snapshot(&format!("{start}tap up\nwait 59")));
    assert_ne!(branched, get_final_snapshot(&format!("{start}tap down\nwait 59")));
}

#[test]
fn prefix_of_released_replay_can_be_saved_as_script() {
    let paths = fs::read_dir("fixtures/replays-1").unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().unwrap() == "replay") {
        let mut player = play_script(&fs::read_to_string(&path).unwrap());
        let tick = player.end_tick() * 9 / 10;
        let expected = seek_to_tick(&mut player, tick);
        assert_eq!(get_final_snapshot(&player.write_script().unwrap()), expected, "{}", path.display());
    }
}
