use oxcade::prelude::*;
use oxcade::testing::Harness;

use crate::Fireflies;
use crate::game::Game;

#[test]
fn golden_frames_match() {
    Harness::of::<Fireflies>().check_folder("tests/golden");
}

#[test]
fn playtest_finds_no_failure() {
    Harness::of::<Fireflies>().playtest(5_000);
}

#[test]
fn map_has_more_fireflies_than_lanterns_require() {
    let game = Game::new(&mut Rng::new(1));
    assert_eq!(game.fireflies.len(), 250);
    assert!(game.lanterns.iter().map(|lantern| lantern.required_count).sum::<i32>() < 200);
}

#[test]
fn bell_attracts_fireflies_beyond_interaction_radius() {
    let count_following = |script: &str| Harness::of::<Fireflies>().state(script)["following"].as_u64();
    assert_eq!(count_following("tap a\nwait 60"), Some(0));
    assert!(count_following("tap a\nwait 30\ntap a\nwait 29") > Some(10));
}
