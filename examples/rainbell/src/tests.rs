use std::collections::BTreeSet;

use oxcade::prelude::*;
use oxcade::testing::Harness;

use crate::Rainbell;
use crate::art::WORLD;
use crate::fixture::Fixture;
use crate::frog::Frog;
use crate::room::Room;

/// Starts a new game, and accepts the elder's request.
const START: &str = "tap a\nwait 240\ntap a\nwait 30\n";
/// Confirms the question that the console asks before a game replaces a suspended one.
const DISCARD_SUSPENDED_GAME: &str = "tap up a\nwait 30\n";
/// Walks from the start into Fernwood, which saves the game.
const WALK_TO_WOOD: &str = "press right\nwait 170\nrelease right\nwait 1\n";

fn play(script: &str) -> State {
    Harness::of::<Rainbell>().state(script)
}

/// Returns the script that loads a slot with the JSON `fields`.
fn load_slot(fields: &str) -> String {
    format!("document \"slot\" {{{fields}}}\ntap a\nwait 1\n")
}

#[test]
fn golden_frames_match() {
    Harness::of::<Rainbell>().check_folder("tests/golden");
}

#[test]
fn playtest_finds_no_failure() {
    Harness::of::<Rainbell>().playtest(5_000);
}

#[test]
fn won_golden_reaches_ending() {
    assert_eq!(play(include_str!("../tests/golden/won.txt"))["phase"], "won");
}

#[test]
fn entering_room_saves_slot_that_title_loads() {
    let quit = format!("{START}{WALK_TO_WOOD}pick quit\nwait 30\n");
    assert_eq!(play(&quit)["slot"], "Fernwood");
    let state = play(&format!("{quit}tap down a\nwait 30\n{DISCARD_SUSPENDED_GAME}"));
    assert_eq!(state["room"], "Wood");
    assert_eq!(state["frogs"][0][0], 325);
}

#[test]
fn slot_restores_items_and_position() {
    let state = play(&load_slot(r#""level_name":"Marsh","entrance":[5,120],"has_key":true,"has_extra_heart":true"#));
    assert_eq!(state["room"], "Marsh");
    assert_eq!(state["has_key"], true);
    assert_eq!(state["hearts"], 5);
}

#[test]
fn slot_with_unknown_level_or_blocked_entrance_starts_in_village() {
    for location in [r#""level_name":"Atlantis""#, r#""level_name":"Marsh","entrance":[8,8]"#] {
        let state = play(&load_slot(&format!(r#"{location},"dewdrop_count":3"#)));
        assert_eq!(state["room"], "Village");
        assert_eq!(state["dewdrops"], 3);
    }
}

#[test]
fn continue_resumes_from_snapshot() {
    let walk = format!("{START}{WALK_TO_WOOD}");
    let continued = play(&format!("{walk}pick quit\nwait 30\ntap a\nwait 30"));
    assert_eq!(continued["phase"], "playing");
    assert_eq!(continued["frogs"], play(&walk)["frogs"]);
}

#[test]
fn each_player_moves_one_frog_locally_and_in_match() {
    for header in ["set players 2", "set players 2\nmatch 1 2"] {
        let start = format!("{header}\n{START}");
        let before = play(&start);
        let after = play(&format!("{start}press 2:up\nwait 10"));
        assert_eq!(after["frogs"][0], before["frogs"][0]);
        assert!(after["frogs"][1][1].as_i64() < before["frogs"][1][1].as_i64());
    }
}

#[test]
fn second_player_takes_both_frogs_to_next_room() {
    let state = play(&format!("set players 2\n{START}press 2:right\nwait 160"));
    assert_eq!(state["room"], "Wood");
    assert!(state["frogs"][0][0].as_i64() > Some(320));
}

#[test]
fn every_entity_is_recognized() {
    for entity in WORLD.levels.iter().flat_map(|level| level.objects).filter(|object| object.layer == "Entities") {
        let is_actor = ["Start", "Beetle", "Ember", "Moth"].contains(&entity.name);
        assert!(is_actor || Fixture::from_entity(entity).is_some(), "{entity:?}");
    }
}

#[test]
fn every_exit_leads_to_open_ground() {
    let mut exit_count = 0;
    for level in WORLD.levels {
        let room = Room::new(level, &BTreeSet::new());
        let edge_points = level.bounds.inset(-1).points().filter(|&point| !level.bounds.contains(point));
        for point in edge_points.filter(|point| point.x % 16 == 8 || point.y % 16 == 8) {
            if !room.blocks_walk(Frog::SIZE.centered_on(point).kept_inside(level.bounds)) {
                let next = level.neighbour_at(point).unwrap_or_else(|| panic!("{level:?} is open at {point:?}"));
                let area = Frog::SIZE.centered_on(point + level.area.corner() - next.area.corner());
                assert!(
                    !Room::new(next, &BTreeSet::new()).blocks_walk(area.kept_inside(next.bounds)),
                    "{level:?} {point:?}"
                );
                exit_count += 1;
            }
        }
    }
    assert_eq!(exit_count, 20);
}
