//! Pixel-exact golden tests. `cargo bless` accepts new frames and audio, and `cargo bless-rules` changed rules too.

use std::fs;

use oxcade::Cartridge;
use oxcade::testing::Harness;
use oxcade_carts::snake::Snake;
use oxcade_lists::CARTS;
use oxcade_runtime::save_data::SaveData;

use crate::support::{TestPlayer, assert_golden, create_harness};

// The `main` functions of these modules are unused here.
#[allow(dead_code)]
#[path = "../../examples/hop.rs"]
mod hop;
#[allow(dead_code)]
#[path = "../../tools/template/main.rs"]
pub mod template;
#[allow(dead_code)]
#[path = "../../examples/tour/main.rs"]
pub mod tour;

#[test]
fn scripted_screens_match_goldens() {
    Harness::new(CARTS).check_folder("screens");
}

#[test]
fn recorded_replays_match_goldens() {
    create_harness().with_sound().check_folder("replays");
}

#[test]
fn cart_template_matches_goldens() {
    Harness::of::<template::Game>().with_sound().check_folder("../tools/template/golden");
}

#[test]
fn hop_example_matches_goldens_and_passes_playtest() {
    Harness::of::<hop::Hop>().with_sound().check_folder("hop");
    Harness::of::<hop::Hop>().playtest(20_000);
}

#[test]
fn tour_example_matches_goldens_and_passes_playtest() {
    let tour = Harness::new(&[Cartridge::of::<tour::Tour>()]);
    let open_page = |page_index: usize| tour.play(&format!("{}wait 40", "tap right\n".repeat(page_index)));
    let first = open_page(0).state()["page"].clone();
    for page_index in (0..).take_while(|&page_index| page_index == 0 || open_page(page_index).state()["page"] != first)
    {
        assert_golden(&format!("tour-{:02}", page_index + 1), open_page(page_index).draw());
    }
    tour.playtest(10_000);
}

#[test]
fn scores_page_matches_golden() {
    let save_data = SaveData::from_journal(&fs::read("fixtures/data-1/journal.jsonl").unwrap()).0;
    assert_golden("console-scores", create_harness().with_save_data(save_data).play("tap x\ntap up").draw());
}

#[test]
fn best_replay_continue_and_open_pages_match_goldens() {
    let mut player = TestPlayer::boot("cart snake");
    player.tap_keys("Enter");
    player.play_snake_until("score", 20);
    player.run_until_game_over();
    player.run_ticks(30);
    player.select_pause_menu_row(3);
    player.tap_keys("Enter");
    player.run_ticks(1000);
    assert_golden("console-replay-best", player.draw());
    let mut player = TestPlayer::with_cart::<template::Game>("");
    player.hold_key("ArrowLeft", 100);
    assert_golden(
        "console-continue",
        TestPlayer::from_storage_of(&mut player, &[Cartridge::of::<template::Game>()], "").draw(),
    );
    let mut player = TestPlayer::boot_without_importer("cart snake");
    player.open_file("animals.csv", b"otter,It floats\nbadger,It digs");
    assert_golden("console-open-elsewhere", player.draw());
}

#[test]
fn replay_viewer_matches_goldens() {
    let mut player = TestPlayer::with_carts(CARTS, "");
    player.open_file("run.txt", b"cart snake\ntap a\nwait 130\ntap up\nwait 900");
    player.run_ticks(160);
    player.tap_keys("ArrowUp");
    assert_golden("console-replay", player.draw());
    player.open_file("run.txt", b"cart snake\nrevision 0\ntap a\nwait 900\ncheck 00000000");
    player.run_ticks(200);
    assert_golden("console-replay-mismatch", player.draw());
}

#[test]
fn message_toast_and_debug_overlay_match_goldens() {
    let mut player = TestPlayer::with_cart::<Snake>("");
    player.open_file("maze.txt", b"....\n..>.\n.@..\n....");
    assert_golden("console-message", player.draw());
    player.tap_keys("Enter");
    player.wait_and_tap_keys("Enter F9");
    player.run_ticks(130);
    player.send_inputs([crate::support::create_key_down("ArrowUp")]);
    assert_golden("console-overlay", player.draw());
    player.tap_keys("F9");
    player.platform().is_disk_full = true;
    player.run_ticks(150);
    assert_golden("console-notice", player.draw());
}
