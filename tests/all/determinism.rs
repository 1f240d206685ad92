//! A seed determines its games, and rewind stays within the current game.

use crate::support::create_harness;

#[test]
fn seeded_games_are_independent_of_time_spent_on_title() {
    for (cart, game) in [("snake\nset obstacles on", "wait 400\ntap a\nwait 120"), ("hangman", "type e\ntap a")] {
        let get_state_after =
            |title: &str| create_harness().state(&format!("cart {cart}\nseed 7\n{title}\ntap a\n{game}"));
        assert_eq!(get_state_after("wait 5000\ntap down down right\ntap left\ntap up up"), get_state_after(""));
    }
}

#[test]
fn snake_title_state_matches_next_game() {
    let get_apple =
        |script: &str| create_harness().state(&format!("cart snake\nseed 3\nwait 99\n{script}"))["apple"].clone();
    assert_eq!(get_apple(""), get_apple("tap a"));
}

#[test]
fn revision_1_header_selects_original_rules() {
    let get_apple = |revision| {
        create_harness().state(&format!("cart snake\n{revision}\nseed 7\nwait 500\ntap a\nwait 500\ntap a"))["apple"]
            .clone()
    };
    assert_eq!(get_apple("revision 1"), serde_json::json!([11, 9]));
    assert_ne!(get_apple(""), get_apple("revision 1"));
}

#[test]
fn rewind_stops_at_game_start() {
    let second_game = "cart snake\nwait 50\ntap a\nwait 500\ntap a";
    let rewound = create_harness().state(&format!("{second_game}\nwait 150\npress rewind\nwait 900"));
    assert_eq!(rewound, create_harness().state(second_game));
}

#[test]
fn rewind_skips_idle_ticks_on_result_screen() {
    assert_eq!(create_harness().state("cart snake\ntap a\nwait 9000\ntap rewind")["phase"], "playing");
}

#[test]
fn rewind_is_ignored_on_title() {
    let mut console = create_harness().play("cart snake\ntap down right\npress rewind\nwait 60");
    assert_eq!((console.get_screen_name(), &console.state()["mode"]), ("cart", &"levels".into()));
}
