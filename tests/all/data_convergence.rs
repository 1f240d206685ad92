//! A property test: three consoles play, export, import, rename, remove, compact and are killed, at random.
//!
//! `OXCADE_DATA_SEED_COUNT` sets the number of seeds.

use std::collections::{BTreeMap, BTreeSet};

use oxcade::{Cartridge, Rng};
use oxcade_console::transfer::compact_store;
use oxcade_runtime::save_data::SaveData;

use crate::support::{InputLogCart, ProgressCart, Storage, TestPlayer, create_config};

const CARTS: &[Cartridge] = &[Cartridge::of::<ProgressCart>(), Cartridge::of::<InputLogCart>()];
const NAMES: [&str; 4] = ["Guest", "ada", "bo", "cy"];
const STEP_COUNT: usize = 70;

type GameIds = BTreeSet<u64>;

fn list_game_ids(save_data: &SaveData) -> GameIds {
    let ids: GameIds = save_data.scores().iter().map(|score| score.order.1).collect();
    assert_eq!(ids.len(), save_data.scores().len(), "a result is doubled");
    ids
}

/// Calls `visit` with the save data as each player sees it.
fn for_each_player(mut save_data: SaveData, mut visit: impl FnMut(&SaveData)) {
    for player in save_data.players().to_vec() {
        save_data.select_player(player.id);
        visit(&save_data);
    }
}

/// Returns every player's record for every file, and for no file.
fn list_records(save_data: SaveData) -> Vec<BTreeMap<String, i32>> {
    let mut records = Vec::new();
    for_each_player(save_data, |save_data| {
        let files = save_data.iter_shelf_files().map(|(_, file)| Some(file.id)).chain([None]);
        records.extend(files.map(|file| save_data.get_record("progress", file)));
    });
    records
}

/// Describes everything that a player can see of the console's data.
fn describe_data(player: &mut TestPlayer) -> Vec<String> {
    let save_data = player.load_stored_data();
    let mut lines = vec![format!("{:?} {:?}", save_data.players(), save_data.shelf("progress").files())];
    lines.extend(save_data.scores().iter().map(|score| format!("{score:?}")));
    lines.extend(save_data.iter_open_games().map(|game| format!("{game:?}")));
    lines.extend(save_data.list_referenced_files().iter().map(|name| format!("{:?}", player.get_stored_files()[name])));
    for_each_player(save_data, |save_data| {
        for file in save_data.iter_shelf_files().map(|(_, file)| Some((file.id, &*file.name))).chain([None]) {
            lines.push(format!("{:?}", save_data.save_view_for_file("progress", file, &Default::default())));
        }
    });
    lines
}

struct Simulation {
    rng: Rng,
    consoles: Vec<TestPlayer>,
    /// Each export, with the ids of its results.
    exports: Vec<(Vec<u8>, GameIds)>,
    /// Every record that any game has left behind.
    played_records: BTreeSet<BTreeMap<String, i32>>,
    click_count: i32,
}

impl Simulation {
    /// Plays one game from the picker, in part or to its end. Returns the id of its result.
    fn play_game(&mut self, index: usize) -> Option<u64> {
        let player = &mut self.consoles[index];
        while player.get_state_value("in_game") != true {
            player.wait_and_tap_keys("Enter");
        }
        self.click_count += 1;
        player.run_ticks(30);
        player.click(self.click_count, 50);
        self.played_records.extend(list_records(player.console().save_data().clone()));
        let before = list_game_ids(player.console().save_data());
        let finishes = self.rng.chance(60);
        if finishes {
            player.wait_and_tap_keys("Backspace");
        }
        player.wait_and_tap_keys("Escape ArrowUp Enter");
        let new_ids: Vec<u64> = list_game_ids(player.console().save_data()).difference(&before).copied().collect();
        assert_eq!(new_ids.len(), usize::from(finishes));
        new_ids.first().copied()
    }

    /// Runs one random operation on a console, and returns the ids of the results that it should then have.
    fn run_operation(&mut self, index: usize, mut expected_ids: GameIds) -> GameIds {
        let name = *self.rng.pick(&NAMES).unwrap();
        let player = &mut self.consoles[index];
        let save_data = player.console().save_data().clone();
        let is_guest = save_data.current_player_name() == "Guest";
        let action_count = if is_guest { 1 } else { 2 + usize::from(save_data.players().len() > 2) };
        match self.rng.below(14) {
            0..4 => expected_ids.extend(self.play_game(index)),
            4 | 5 if !save_data.scores().is_empty() => self.exports.push((player.export_data(), expected_ids.clone())),
            6..9 if !self.exports.is_empty() => {
                let (export, ids) = self.rng.pick(&self.exports).unwrap();
                player.open_file("data.jsonl", export.as_slice());
                player.wait_and_tap_keys("Enter");
                while player.get_screen_name() == "same-player" {
                    player.wait_and_tap_keys(if self.rng.chance(50) { "ArrowDown Enter" } else { "Enter" });
                }
                expected_ids.extend(ids);
            }
            9 if save_data.find_player(name).is_none() => {
                player.select_players_action(action_count);
                player.enter_name(name);
            }
            10 if !is_guest => {
                player.remove_current_player();
                let own_scores = save_data.scores().iter().filter(|score| score.player == save_data.current_player());
                for score in own_scores {
                    expected_ids.remove(&score.order.1);
                }
            }
            11 => compact_store(player.platform(), &save_data).unwrap(),
            12 => {
                player.open_file(&format!("Week {}.txt", self.rng.below(2)), format!("list {}", self.rng.below(4)));
                if player.get_screen_name() == "replace-file" {
                    player.wait_and_tap_keys("Enter");
                }
                // Rename the file, remove it, or leave it.
                match self.rng.below(4) {
                    0 => {
                        for keys in ["KeyX", "Enter", "ArrowDown Enter"] {
                            player.wait_and_tap_keys(keys);
                        }
                        player.enter_name(&format!("list{}", char::from(b'a' + self.rng.below(26) as u8)));
                    }
                    1 => {
                        for keys in ["KeyX", "Enter", "ArrowUp Enter", "ArrowDown Enter"] {
                            player.wait_and_tap_keys(keys);
                        }
                    }
                    _ => {}
                }
                while player.get_screen_name() != "cart" {
                    player.wait_and_tap_keys("Escape");
                }
                player.wait_and_tap_keys("Escape ArrowUp Enter");
            }
            _ if player.platform().remaining_write_count.is_none() => player.restart_as(name),
            _ => {}
        }
        expected_ids
    }

    fn run_step(&mut self, step: usize) {
        let index = self.rng.below(3) as usize;
        let is_killed = self.rng.chance(20);
        let player = &mut self.consoles[index];
        // The consoles' clocks differ by up to two minutes.
        player.storage().elapsed_millis = (step as i64 + 4 * index as i64) * 15_000;
        player.platform().remaining_write_count = is_killed.then(|| self.rng.below(8) as u32);
        let previous_ids = list_game_ids(&player.load_stored_data());
        let export_count = self.exports.len();
        let expected_ids = self.run_operation(index, previous_ids.clone());

        let player = &mut self.consoles[index];
        if is_killed {
            self.exports.truncate(export_count);
            *player = TestPlayer::from_storage_of(player, CARTS, "");
        }
        player.run_ticks(1);
        assert_eq!((player.get_screen_name(), &player.panics), ("picker", &Vec::new()));
        let stored = player.load_stored_data();
        let ids = list_game_ids(&stored);
        assert!(ids == expected_ids || is_killed && ids == previous_ids, "a result is lost, or an import is partial");
        assert_eq!(stored.scores(), player.console().save_data().scores());
        assert_eq!(stored.players(), player.console().save_data().players());
        assert!(!stored.has_removed_lines());
        let files = player.get_stored_files();
        for name in stored.list_referenced_files() {
            assert!(files.contains_key(&name), "{name} is missing");
        }
        for record in list_records(stored) {
            assert!(record.is_empty() || self.played_records.contains(&record), "{record:?} is a mixture");
        }
    }

    /// Imports every export into copies of a console, in several orders and twice over.
    fn assert_imports_commute(&mut self, storage: Storage) {
        let mut descriptions = Vec::new();
        for _ in 0..3 {
            let mut player = TestPlayer::start(create_config(CARTS, ""), storage.clone());
            for _ in 0..2 {
                self.rng.shuffle(&mut self.exports);
                for (export, _) in &self.exports {
                    player.import_data(export.as_slice());
                }
                descriptions.push(describe_data(&mut player));
            }
        }
        for description in &descriptions {
            let difference = description.iter().zip(&descriptions[0]).find(|(first, second)| first != second);
            assert_eq!((difference, description.len()), (None, descriptions[0].len()));
        }
    }
}

#[test]
fn consoles_lose_and_double_nothing_and_imports_commute() {
    let seed_count = std::env::var("OXCADE_DATA_SEED_COUNT").map_or(12, |count| count.parse().unwrap());
    let mut result_count = 0;
    for seed in 0..seed_count {
        println!("seed {seed}");
        let consoles = (0..3).map(|_| TestPlayer::with_carts(CARTS, "")).collect();
        let mut simulation = Simulation {
            rng: Rng::new(seed),
            consoles,
            exports: Vec::new(),
            played_records: BTreeSet::new(),
            click_count: 0,
        };
        for step in 0..STEP_COUNT {
            simulation.run_step(step);
        }
        result_count += simulation.exports.iter().map(|export| export.1.len()).sum::<usize>();
        let storage = simulation.consoles[0].storage().clone();
        simulation.assert_imports_commute(storage);
    }
    assert!(result_count as u64 > 10 * seed_count, "the exports hold too few results to test anything");
}
